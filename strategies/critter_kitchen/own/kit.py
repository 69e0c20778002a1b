"""What a user's strategy has at hand during a match, beside the position: names, items and built-ins."""

from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

import numpy as np

from ....sim.compiling import Record, call_address, copy_record, entry, jit, new_record, record_type
from ....sim.compiling.fields import fields_of, memory_of, offset_of, pointer_to
from ....sim.compiling.pointers import record_at
from ....sim.critter_kitchen.driver import STRATEGY
from ....sim.critter_kitchen.plain.items import Items
from ....sim.critter_kitchen.plain.names import NAMES, all_names
from ....sim.critter_kitchen.settings import Rules
from ....sim.critter_kitchen.state import CHOICE, VIEW
from ....sim.dice import DICE
from ..built_in import BuiltIn

MOST_PARAMETERS = 128

KIT = record_type(
    # A built-in is asked about a copy of the view, which may be altered.
    trial=VIEW,
    choice=CHOICE,
    spare_dice=DICE,
    # The rest is filled in only for compiled code.
    inherited=STRATEGY,
    planner=STRATEGY,
    names=(np.int64, NAMES),
    whole_parameters=(np.int64, MOST_PARAMETERS),
    real_parameters=(np.float64, MOST_PARAMETERS),
)
#: The bytes of a view that change during a game. The rules come after them.
POSITION_SIZE = offset_of(VIEW, "rules")


class Kit:
    """A `KIT` record, as Python uses it."""

    #: For the critic of the game in progress.
    item_table: Items

    def __init__(self, rules: Rules, seats: int, packed_rules: Record) -> None:
        self.record = new_record(KIT)
        copy_record(self.record.trial.rules, packed_rules)
        fields = fields_of(self.record)
        self.pointer = pointer_to(fields)
        self.trial, self.choice, self.spare_dice = fields.trial, fields.choice, fields.spare_dice
        self.rules = self.trial.rules
        self.position = memory_of(self.trial)[:POSITION_SIZE]
        self.names = all_names(rules, seats)

    @property
    def planner(self) -> "Packed":
        return _packed_planner()


class Packed:
    """A built-in's compiled decisions, with one set of parameters."""

    def __init__(self, strategy: BuiltIn) -> None:
        self.record = new_record(STRATEGY)
        strategy.pack(self.record)
        self.pointer = pointer_to(fields_of(self.record))


def packed_built_in(strategy: Any) -> Packed:
    """What this strategy inherits, with its parameters as they are now: it may change them during a game."""
    kind, names, values_in = _built_in_base(strategy.__class__)
    values = values_in(strategy)
    try:
        return _packed(kind, names, values)
    except TypeError:
        # A list or the like has been stored under a parameter's name, and the check says which.
        return _packed.__wrapped__(kind, names, values)


@lru_cache(maxsize=256)
def _built_in_base(kind: Any) -> tuple[Any, tuple[str, ...], Any]:
    base = next(base for base in kind.__mro__ if base.__module__.startswith("gamesim."))
    names = tuple(base.defaults())
    # Two more, so that the getter always gives a tuple.
    return base, names, attrgetter(*names, "__module__", "__module__")


@lru_cache(maxsize=1024)
def _packed(kind: Any, names: tuple[str, ...], values: tuple[Any, ...]) -> Packed:
    return Packed(kind(**dict(zip(names, values, strict=False))))


@cache
def _packed_planner() -> Packed:
    from .. import ROSTER

    default: Any = next(kind for kind in ROSTER.strategies if kind.name == ROSTER.default)
    return Packed(default())


def begin_trial(view: Any) -> Record:
    """Copy this view to where a built-in will look."""
    kit = view._kit
    kit.position[:] = view._view.position
    return kit.trial


def consult(view: Any, built_in: Any, dice: Any) -> Record:
    """A built-in's choice in the trial, with the player's dice or, for None, the same rolls each time."""
    _consult_at(view._kit.pointer, built_in.pointer, 0 if dice is None else dice._pointer)
    return view._kit.choice


@entry
def _consult_at(kit_at: int, built_in_at: int, dice_at: int) -> None:
    kit = record_at(kit_at, KIT)
    kit.spare_dice.counter = 0
    dice = record_at(dice_at, DICE) if dice_at else kit.spare_dice
    if not ask_built_in(record_at(built_in_at, STRATEGY), kit.trial, dice, kit.choice):
        raise RuntimeError("a built-in strategy failed")


@jit
def ask_built_in(built_in: Record, view: Record, dice: Record, choice: Record) -> bool:
    return call_address(built_in.addresses[view.table.due], (view, built_in.parameters, dice, choice))
