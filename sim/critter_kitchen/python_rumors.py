"""Scores the rumors that are written in Python, when compiled code asks through `rules.python_rumors`."""

import ctypes
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from ..compiling.fields import Memory, fields_at, fields_class, memory_of
from ..compiling.pointers import python_address
from ..plugins import failure_in_words
from .cards import MOST_STARS
from .decks import deck_of
from .kinds import NO_CARD
from .plain.blame import defined_at
from .plain.items import items_under
from .plain.meals import FinishedTable
from .settings import Rules
from .state import CARD, ENDING, RUMOR_CALL

_CARD, _ENDING, _CALL = map(fields_class, (CARD, ENDING, RUMOR_CALL))
# Compiled code cannot carry an exception, so it waits here for whoever started that code.
_waiting = threading.local()


def deals_python_rumors(rules: Rules) -> bool:
    return any(rules.rumors[name].function for name in deck_of(rules, "rumors").names)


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

    def __call__(self, card_at: int, ending_at: int, call_at: int) -> bool:
        try:
            return self._score(card_at, ending_at, call_at)
        except KeyboardInterrupt as interrupt:
            _waiting.failure = interrupt
            return False

    def _score(self, card_at: int, ending_at: int, call_at: int) -> bool:
        card, ending = _copied(_CARD, card_at), _copied(_ENDING, ending_at)
        call = fields_at(call_at, _CALL)
        name, function = self.rumors[card.number]
        critic = "" if ending.critic.kind == NO_CARD else self.critics[ending.critic.number]
        items = items_under(bytes(memory_of(ending.critic)), self.soup_worth, self.bisque_worth)
        table = FinishedTable(ending, call.seat, critic, items)
        try:
            call.stars = card.stars * _points(function, function(table))
        except (Exception, SystemExit) as error:
            why = str(error) if isinstance(error, _BadAnswer) else failure_in_words(error)
            vars(_waiting).setdefault("failure", (name, f"{why}\n{table}"))
            return False
        return True


class _BadAnswer(Exception):
    pass


@cache
def _address(scorer: _Scorer) -> int:
    return python_address(scorer, records=3)


def _copied(kind: Any, pointer: int) -> Any:
    return kind(Memory(B=memoryview(ctypes.string_at(pointer, kind._size))), 0)


def _points(function: Callable[..., Any], answer: Any) -> int:
    is_number = isinstance(answer, int | Real | np.bool_)
    if is_number and abs(answer) <= MOST_STARS and answer == int(answer):
        return int(answer)
    raise _BadAnswer(
        f"{defined_at(function)} returned {answer!r:.60}. "
        f"Return True, False or a whole number from {-MOST_STARS} to {MOST_STARS}."
    )
