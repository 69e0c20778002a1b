"""Runs a user's decisions at one match."""

from copy import copy
from types import FunctionType
from typing import Any

from ....sim.compiling import COMPILED, Record
from ....sim.compiling.fields import fields_of, memory_of
from ....sim.critter_kitchen.driver import IN_PYTHON
from ....sim.critter_kitchen.plain.blame import defined_at
from ....sim.critter_kitchen.plain.codes import Refusal
from ....sim.critter_kitchen.plain.items import items_under
from ....sim.critter_kitchen.player import Agent, StrategyFailure
from ....sim.critter_kitchen.settings import Rules
from ....sim.errors import InputError
from ....sim.names import nearest_name
from ....sim.plugins import failure_in_words
from ..built_in import DECISION_NAMES, BuiltIn, own_decisions
from .answers import FORMS
from .dice import Dice
from .kit import POSITION_SIZE, Kit
from .view import Snapshot, View


def agent_for(strategy: BuiltIn, rules: Rules, seats: int, match: Record, in_python: bool) -> Agent | None:
    _check_methods(strategy)
    if not own_decisions(strategy):
        return None
    kit = Kit(rules, seats, match.rules)
    if strategy.__to_compile__ is None or in_python or not COMPILED:
        return PythonAgent(strategy, kit, match)
    from .compiling import CompiledAgent

    return CompiledAgent(strategy, kit)


class PythonAgent:
    """Calls the methods of a copy of the strategy that lasts for one game."""

    def __init__(self, strategy: BuiltIn, kit: Kit, match: Record) -> None:
        self._strategy = strategy
        self._kit = kit
        fields = fields_of(match)
        self._position = memory_of(fields.shown)[:POSITION_SIZE]
        self._critic = memory_of(fields.shown.table.critic)
        self._choice = fields.choice
        self._dice = [Dice(seat.dice) for seat in fields.seats]
        self._player: BuiltIn | None = None
        self._last: tuple[Any, Any] = (None, None)

    def pack(self, packed: Record) -> None:
        for due in own_decisions(self._strategy):
            packed.addresses[due] = IN_PYTHON

    def begin_game(self) -> None:
        self._player = None

    def decide(self, seat: int, due: int) -> None:
        if self._player is None:
            self._player = self._strategy.fresh()
            # A new kit, so that a view kept from the last game still has its own critic's items.
            self._kit = kit = copy(self._kit)
            kit.item_table = items_under(bytes(self._critic), kit.rules.soup_worth, kit.rules.bisque_worth)
        view = View(Snapshot(bytes(self._position), self._kit.rules), self._kit)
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
    words = failure_in_words(error)
    if words.startswith(type(error).__name__):
        words = f"{defined_at(method)}: {words}"
    return words.replace(f"{Refusal.__name__}: ", "", 1)


def _check_methods(strategy: BuiltIn) -> None:
    """A misspelt decision would never be called, and the built-in's results would pass for the user's."""
    own = [base for base in type(strategy).__mro__[:-1] if not base.__module__.startswith("gamesim.")]
    members = {name: member for base in own for name, member in vars(base).items()}
    codes = [member.__code__ for member in members.values() if isinstance(member, FunctionType)]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, type(code))]
    used = {name for code in codes for name in code.co_names}
    for name, member in members.items():
        if name in DECISION_NAMES and not callable(getattr(strategy, name)):
            raise InputError(f"Strategy {strategy.name}: {name} is the name of a decision. Rename it.")
        if isinstance(member, FunctionType) and name not in {*DECISION_NAMES, *used} and name[0] != "_":
            if (near := nearest_name(name, DECISION_NAMES, likeness=0.7)) and near not in members:
                raise InputError(
                    f"Strategy {strategy.name}: {defined_at(member)} is never called. Did you mean {near!r}?"
                )
