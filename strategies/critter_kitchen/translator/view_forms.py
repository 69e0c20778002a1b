"""Lets compiled code use the very attributes and methods that a view has in Python.

Only the few functions under them that touch memory have a second, compiled form.
"""

import inspect
from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any

from numba import types

from ....sim.compiling import Struct, copy_struct
from ....sim.critter_kitchen.python_api import advice, answers, items, view_parts
from ....sim.critter_kitchen.python_api.answers import listed
from ....sim.critter_kitchen.python_api.context import ask_built_in, begin_trial, consult
from ....sim.critter_kitchen.python_api.dice import Dice, next_uniform
from ....sim.critter_kitchen.python_api.items import Item, item_with, items_in
from ....sim.critter_kitchen.python_api.parts import name_at, public_names
from ....sim.critter_kitchen.python_api.view import View, table_at_pick
from ....sim.critter_kitchen.python_api.view_parts import Challenge, Chef, Location, Player
from ....sim.dice import uniform
from .linking import helper, overload, overload_attribute, overload_method
from .part_types import DiceType, PartType, context_struct, part_type, text_with, view_struct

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


def _view(part: Any) -> Struct:
    return view_struct(part)


def _context(part: Any) -> Struct:
    return context_struct(part)


@_compiled_form_of(name_at)
def _name_at(source: Any, place: int) -> Any:
    return text_with(source._context.names[place])


@_compiled_form_of(items.name_of)
def _name_of(item: Any) -> Any:
    return text_with(item._number)


@_compiled_form_of(item_with)
def _item_with(source: Any, code: int) -> Any:
    return Item(source, code)  # type: ignore[call-arg]


@_compiled_form_of(items_in)
def _items_in(source: Any, pile: Struct) -> Any:
    return [item_with(source, pile.tokens[place]) for place in range(pile.count)]


@_compiled_form_of(next_uniform)
def _next_uniform(dice: Any) -> float:
    return uniform(dice._struct)


@_compiled_form_of(begin_trial)
def _begin_trial(view: Any) -> Struct:
    trial = view._context.trial
    copy_struct(trial.table, view._view.table)
    copy_struct(trial.hand, view._view.hand)
    return trial


@helper
def _decided(context: Struct, built_in: Struct, dice: Struct) -> Struct:
    if not ask_built_in(built_in, context.trial, dice, context.choice):
        raise RuntimeError
    return context.choice


@overload(consult)
def _consult(view: Any, built_in: Any, dice: Any) -> Any:
    def with_own_dice(view: Any, built_in: Any, dice: Any) -> Struct:
        return _decided(view._context, built_in, dice._struct)

    def with_spare_dice(view: Any, built_in: Any, dice: Any) -> Struct:
        view._context.spare_dice.counter = 0
        return _decided(view._context, built_in, view._context.spare_dice)

    return with_spare_dice if dice == types.none else with_own_dice


@overload(listed)
def _listed(answer: Any) -> Any:
    def unchanged(answer: Any) -> Any:
        return answer

    return unchanged if isinstance(answer, types.List | types.UniTuple) else None


overload_attribute(PartType, "_view")(_always(_view))
overload_attribute(PartType, "_context")(_always(_context))
for _kind in PARTS:
    _share(_kind, type(part_type(_kind)))
_share(Dice, DiceType)
for _module in (advice, answers, view_parts):
    for _function in vars(_module).values():
        if isinstance(_function, FunctionType) and _function.__module__ == _module.__name__:
            if _function is not listed:
                helper(_function)
helper(items.token_of)
helper(table_at_pick)
