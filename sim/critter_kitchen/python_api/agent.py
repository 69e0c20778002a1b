"""Runs the decisions that a user wrote in Python, at one match."""

import ctypes
from copy import copy
from typing import Any

from ...compiling import Struct
from ...compiling.structs import fields_of
from ...plugins import failure_in_words
from .answers import FORMS
from .context import Context
from .dice import Dice
from .items import items_under
from .mistakes import Refusal, StrategyFailure, defined_at
from .parts import failure_with_hint
from .strategy import DECISION_NAMES, KitchenStrategy
from .view import Snapshot, View


class PythonAgent:
    """Calls the methods of a copy of the strategy that lasts for one game."""

    def __init__(self, strategy: KitchenStrategy, context: Context, match: Struct) -> None:
        self._strategy = strategy
        self._context = context
        fields = fields_of(match)
        self._table, self._hand, self._choice = fields.shown.table, fields.shown.hand, fields.choice
        self._dice = [Dice(ctypes.addressof(seat.dice)) for seat in fields.seats]
        self._player: KitchenStrategy | None = None
        self._last: tuple[Any, Any] = (None, None)

    def begin_game(self) -> None:
        self._player = None

    def decide(self, seat: int, due: int) -> None:
        """Fill in `match.choice` from `match.shown`, or raise `StrategyFailure`."""
        if self._player is None:
            self._player = self._strategy.fresh()
            # A new context, so that a view kept from the last game still has its own critic's items.
            self._context = context = copy(self._context)
            context.item_table = items_under(self._table.effects[0], context.rules)
        view = View(Snapshot(self._table, self._hand, self._context.rules), self._context)
        method = getattr(self._player, DECISION_NAMES[due])
        try:
            answer = method(view, self._dice[seat])
        except (Exception, SystemExit) as error:
            raise StrategyFailure(_in_words(error, method)) from error
        self._last = method, answer
        try:
            FORMS[due].write(view, self._choice, answer)
        except Refusal as refusal:
            raise StrategyFailure(f"{self.last_answer()}, but {refusal}") from None
        except Exception as error:
            raise StrategyFailure(_in_words(error, method)) from error

    def last_answer(self) -> str:
        method, answer = self._last
        shown = " ".join(repr(answer).split())
        return f"{defined_at(method)} returned {shown[:300]}{'...' * (len(shown) > 300)}"


def _in_words(error: BaseException, method: Any) -> str:
    words = failure_with_hint(error)
    has_place = not failure_in_words(error).startswith(type(error).__name__)
    return words if has_place else f"{defined_at(method)}: {words}"
