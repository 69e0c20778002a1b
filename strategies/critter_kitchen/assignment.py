"""Sends each chef to a different location, for the most gain in all."""

import numpy as np

from ...sim.compiling import Struct, jit, struct_type
from ...sim.critter_kitchen.rulebook.locations import NOWHERE, count_locations
from ...sim.critter_kitchen.rulebook.rounds import count_chefs
from ...sim.critter_kitchen.state.kinds import CHEFS, ZOUS
from ...sim.critter_kitchen.state.structs import MOST_LOCATIONS

GAINS = struct_type(by_chef=(np.float64, (CHEFS, MOST_LOCATIONS)))


@jit
def send_chefs(table: Struct, gains: Struct, choice: Struct) -> None:
    gain, locations = gains.by_chef, count_locations(table)
    has_zous = count_chefs(table, table.seat) == CHEFS
    best, best_for_boar = -np.inf, -np.inf
    for location in range(locations):
        best_for_boar = max(best_for_boar, gain[2, location])
    for zous in range(0 if has_zous else NOWHERE, locations if has_zous else 0):
        for mouse in range(locations):
            for lizard in range(locations):
                so_far = (gain[ZOUS, zous] if has_zous else 0.0) + gain[0, mouse] + gain[1, lizard]
                if so_far + best_for_boar <= best or mouse == zous or lizard == zous or lizard == mouse:
                    continue
                for boar in range(locations):
                    if so_far + gain[2, boar] > best and boar != zous and boar != mouse and boar != lizard:
                        best = so_far + gain[2, boar]
                        choice.plan[0], choice.plan[1] = mouse, lizard
                        choice.plan[2], choice.plan[ZOUS] = boar, zous
