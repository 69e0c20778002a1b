"""Scores the rumors that are written in Python, when compiled code asks through `rules.python_rumors`."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from ...compiling.addresses import python_address
from ...compiling.structs import ctypes_class
from ..cards.models import MOST_STARS
from ..settings import Rules
from ..state.kinds import NO_CARD
from ..state.structs import CARD, EFFECTS, ENDING, RUMOR_CALL
from .finished_table import FinishedTable
from .items import items_under
from .mistakes import defined_at
from .parts import failure_with_hint

_CARD, _EFFECTS, _ENDING, _CALL = map(ctypes_class, (CARD, EFFECTS, ENDING, RUMOR_CALL))
# Compiled code cannot carry an exception, so it waits here for whoever started that code.
_waiting = threading.local()


def deals_python_rumors(rules: Rules) -> bool:
    return any(rules.rumors[name].function for name in rules.deck("rumors").names)


def python_rumors_address(rules: Rules) -> int:
    """The address that scores these rules' Python rumors, which are loaded now. 0 if there are none."""
    rumors = tuple((name, card.function and card.function.load()) for name, card in rules.rumors.items())
    if not any(function for _, function in rumors):
        return 0
    cooking = rules.cooking
    return _address(_Scorer(rumors, tuple(rules.critics), cooking.soup_worth, cooking.bisque_worth))


def take_rumor_failure() -> tuple[str, str] | None:
    """The name of the first Python rumor that failed in this thread since the last call, and why."""
    failure = vars(_waiting).pop("failure", None)
    if isinstance(failure, KeyboardInterrupt):
        raise failure
    return failure


@contextmanager
def interrupts_kept() -> Iterator[None]:
    """Ctrl-C just as compiled code calls Python would be dropped, and the rumor's stars with it."""

    def interrupt(number: int, frame: Any) -> None:
        if frame.f_globals.get("__name__") not in (__name__, python_address.__module__):
            raise KeyboardInterrupt
        _waiting.failure = KeyboardInterrupt()

    in_charge = threading.current_thread() is threading.main_thread()
    if not in_charge or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    take_rumor_failure()


@dataclass(frozen=True)
class _Scorer:
    #: By card number.
    rumors: tuple[tuple[str, Any], ...]
    critics: tuple[str, ...]
    soup_worth: int
    bisque_worth: int

    def __call__(self, *pointers: int) -> bool:
        try:
            return self._score(*pointers)
        except KeyboardInterrupt as interrupt:
            _waiting.failure = interrupt
            return False

    def _score(self, card_at: int, effects_at: int, ending_at: int, call_at: int) -> bool:
        card, call = _CARD.from_address(card_at), _CALL.from_address(call_at)
        # A copy, in case the function keeps the table.
        ending = _ENDING.from_buffer_copy(_ENDING.from_address(ending_at))
        name, function = self.rumors[card.number]
        critic = "" if ending.critic.kind == NO_CARD else self.critics[ending.critic.number]
        table = FinishedTable(ending, call.seat, critic, items_under(_EFFECTS.from_address(effects_at), self))
        try:
            call.stars = card.stars * _points(function, function(table))
        except (Exception, SystemExit) as error:
            why = str(error) if isinstance(error, _BadAnswer) else failure_with_hint(error)
            vars(_waiting).setdefault("failure", (name, f"{why}\n{table}"))
            return False
        return True


class _BadAnswer(Exception):
    pass


@cache
def _address(scorer: _Scorer) -> int:
    return python_address(scorer, structs=4)


def _points(function: Callable[..., Any], answer: Any) -> int:
    is_number = isinstance(answer, int | Real | np.bool_)
    if is_number and abs(answer) <= MOST_STARS and answer == int(answer):
        return int(answer)
    raise _BadAnswer(
        f"{defined_at(function)} returned {answer!r:.60}. "
        f"Return True, False or a whole number from {-MOST_STARS} to {MOST_STARS}."
    )
