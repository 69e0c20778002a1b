"""Sends each chef to a different location, for the most gain in all."""

import numpy as np

from ...sim.compiling import Struct, jit, scratch, struct_type
from ...sim.critter_kitchen.rulebook.locations import NOWHERE, count_locations
from ...sim.critter_kitchen.rulebook.rounds import count_chefs
from ...sim.critter_kitchen.state.kinds import CHEFS, ZOUS
from ...sim.critter_kitchen.state.structs import MOST_LOCATIONS

GAINS = struct_type(by_chef=(np.float64, (CHEFS, MOST_LOCATIONS)))
_BEST = struct_type(gains=(np.float64, CHEFS))


@jit
def send_chefs(table: Struct, gains: Struct, choice: Struct) -> None:
    gain, locations, chefs = gains.by_chef, count_locations(table), count_chefs(table, table.seat)
    # A first plan to beat: each chef takes the best that the earlier ones leave.
    alone, best, taken, choice.plan[ZOUS] = scratch(_BEST).gains, 0.0, 0, NOWHERE
    for chef in range(chefs):
        most, most_left, chosen = -np.inf, -np.inf, 0
        for location in range(locations):
            better = (gain[chef, location] > most_left) & (taken >> location & 1 == 0)
            most_left, chosen = gain[chef, location] if better else most_left, location if better else chosen
            most = max(most, gain[chef, location])
        alone[chef], choice.plan[chef], best, taken = most, chosen, best + most_left, taken | 1 << chosen
    has_zous = chefs == CHEFS
    for zous in range(0 if has_zous else NOWHERE, locations if has_zous else 0):
        by_zous = gain[ZOUS, zous] if has_zous else 0.0
        for mouse in range(locations if by_zous + alone[0] + alone[1] + alone[2] > best else 0):
            by_mouse = by_zous + gain[0, mouse]
            for lizard in range(
                locations if (by_mouse + alone[1] + alone[2] > best) & (mouse != zous) else 0
            ):
                so_far, is_free = by_mouse + gain[1, lizard], (lizard != zous) & (lizard != mouse)
                for boar in range(locations if (so_far + alone[2] > best) & is_free else 0):
                    if (so_far + gain[2, boar] > best) & (boar != zous) & (boar != mouse) & (boar != lizard):
                        best = so_far + gain[2, boar]
                        choice.plan[0], choice.plan[1] = mouse, lizard
                        choice.plan[2], choice.plan[ZOUS] = boar, zous
