"""What a user's strategy has at hand during a match, beside the position: names, items and built-ins."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np

from ...compiling import Struct, call_address, copy_struct, entry, jit, new_struct, struct_type
from ...compiling.addresses import struct_at
from ...compiling.structs import fields_of, pointer_to
from ...dice import DICE
from ..settings import Rules
from ..state.structs import CHOICE, STRATEGY, VIEW
from .items import Items
from .names import NAMES, all_names
from .strategy import KitchenStrategy

MOST_PARAMETERS = 128

CONTEXT = struct_type(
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


class Context:
    """A `CONTEXT` struct, as Python uses it."""

    #: For the critic of the game in progress.
    item_table: Items

    def __init__(self, rules: Rules, seats: int, packed_rules: Struct) -> None:
        self.struct = new_struct(CONTEXT)
        copy_struct(self.struct.trial.rules, packed_rules)
        self.pointer, self.choice = pointer_to(self.struct), fields_of(self.struct.choice)
        self.trial = fields_of(self.struct.trial)
        self.rules, self.names = self.trial.rules, all_names(rules, seats)

    @property
    def planner(self) -> "Packed":
        return _packed(KitchenStrategy._adviser, (), ())


class Packed:
    """A built-in's compiled decisions, with one set of parameters."""

    def __init__(self, strategy: KitchenStrategy) -> None:
        self.struct = new_struct(STRATEGY)
        strategy.pack(self.struct)
        self.pointer = pointer_to(self.struct)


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


def begin_trial(view: Any) -> Struct:
    """Copy this view to where a built-in will look."""
    trial, snapshot = view._context.trial, view._view
    trial.table, trial.hand = snapshot.table, snapshot.hand
    return trial


def consult(view: Any, built_in: Any, dice: Any) -> Struct:
    """A built-in's choice in the trial, with the player's dice or, for None, the same rolls each time."""
    _consult_at(view._context.pointer, built_in.pointer, 0 if dice is None else dice._pointer)
    return view._context.choice


@entry
def _consult_at(context_at: int, built_in_at: int, dice_at: int) -> None:
    context = struct_at(context_at, CONTEXT)
    context.spare_dice.counter = 0
    dice = struct_at(dice_at, DICE) if dice_at else context.spare_dice
    if not ask_built_in(struct_at(built_in_at, STRATEGY), context.trial, dice, context.choice):
        raise RuntimeError("a built-in strategy failed")


@jit
def ask_built_in(built_in: Struct, view: Struct, dice: Struct, choice: Struct) -> bool:
    return call_address(built_in.addresses[view.table.due], (view, built_in.parameters, dice, choice))
