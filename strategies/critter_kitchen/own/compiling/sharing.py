"""Lets compiled code use the very attributes and methods that a view has in Python.

Only the few functions under them that touch memory have a second, compiled form.
"""

import inspect
from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any

from numba import types

from .....sim.compiling import Record, copy_record
from .....sim.critter_kitchen.plain import items
from .....sim.critter_kitchen.plain.items import Item, item_with, items_in
from .....sim.critter_kitchen.plain.parts import name_at, public_names
from .....sim.dice import uniform
from .. import advice, answers, surroundings
from ..answers import listed
from ..dice import Dice, next_uniform
from ..kit import ask_built_in, begin_trial, consult
from ..surroundings import Challenge, Chef, Location, Player
from ..view import View, table_at_pick
from .linking import helper, overload, overload_attribute, overload_method
from .part_types import DiceType, PartType, kit_record, part_type, text_with, view_record

PARTS = (View, Item, Location, Chef, Challenge, Player)


def _always(function: Any) -> Callable[..., Any]:
    """A typing function that offers this implementation, whatever the types."""

    def choose(*arguments: Any, **named: Any) -> Any:
        return function

    vars(choose)["__signature__"] = inspect.signature(function)
    return choose


def _share(kind: Any, numba_kind: type) -> None:
    for name in public_names(kind):
        member = vars(kind)[name]
        if isinstance(member, FunctionType):
            overload_method(numba_kind, name)(_always(member))
        else:
            getter = member.func if isinstance(member, cached_property) else inspect.unwrap(member.fget)
            overload_attribute(numba_kind, name)(_always(getter))


def _compiled_form_of(function: Callable[..., Any]) -> Callable[[Any], Any]:
    return lambda form: overload(function)(_always(form))


def _view(part: Any) -> Record:
    return view_record(part)


def _kit(part: Any) -> Record:
    return kit_record(part)


@_compiled_form_of(name_at)
def _name_at(source: Any, place: int) -> Any:
    return text_with(source._kit.names[place])


@_compiled_form_of(items.name_of)
def _name_of(item: Any) -> Any:
    return text_with(item._number)


@_compiled_form_of(item_with)
def _item_with(source: Any, code: int) -> Any:
    return Item(source, code)  # type: ignore[call-arg]


@_compiled_form_of(items_in)
def _items_in(source: Any, pile: Record) -> Any:
    return [item_with(source, pile.tokens[place]) for place in range(pile.count)]


@_compiled_form_of(next_uniform)
def _next_uniform(dice: Any) -> float:
    return uniform(dice._record)


@_compiled_form_of(begin_trial)
def _begin_trial(view: Any) -> Record:
    trial = view._kit.trial
    copy_record(trial.table, view._view.table)
    copy_record(trial.hand, view._view.hand)
    return trial


@helper
def _decided(kit: Record, built_in: Record, dice: Record) -> Record:
    if not ask_built_in(built_in, kit.trial, dice, kit.choice):
        raise RuntimeError
    return kit.choice


@overload(consult)
def _consult(view: Any, built_in: Any, dice: Any) -> Any:
    def with_own_dice(view: Any, built_in: Any, dice: Any) -> Record:
        return _decided(view._kit, built_in, dice._record)

    def with_spare_dice(view: Any, built_in: Any, dice: Any) -> Record:
        view._kit.spare_dice.counter = 0
        return _decided(view._kit, built_in, view._kit.spare_dice)

    return with_spare_dice if dice == types.none else with_own_dice


@overload(listed)
def _listed(answer: Any) -> Any:
    def unchanged(answer: Any) -> Any:
        return answer

    return unchanged if isinstance(answer, types.List | types.UniTuple) else None


overload_attribute(PartType, "_view")(_always(_view))
overload_attribute(PartType, "_kit")(_always(_kit))
for _kind in PARTS:
    _share(_kind, type(part_type(_kind)))
_share(Dice, DiceType)
for _module in (advice, answers, surroundings):
    for _function in vars(_module).values():
        if isinstance(_function, FunctionType) and _function.__module__ == _module.__name__:
            if _function is not listed:
                helper(_function)
helper(items.token_of)
helper(table_at_pick)
