"""What the engine asks of a Critter Kitchen strategy."""

from typing import Any, Protocol

from ..compiling import Record
from ..strategy import Strategy


class StrategyFailure(Exception):
    """A user's own decision raised an exception or made no sense. The text names the file and line."""


class Agent(Protocol):
    """Runs a strategy's own decisions, those that no built-in makes, at one match."""

    def pack(self, packed: Record) -> None:
        """Put their addresses, or `driver.IN_PYTHON`, into the strategy's `driver.STRATEGY` record."""

    def begin_game(self) -> None:
        """Forget the last game."""

    def decide(self, seat: int, due: int) -> None:
        """Fill in `match.choice` from `match.shown`, or raise `StrategyFailure`."""

    def last_answer(self) -> str:
        """What the last decision made in Python returned, with its file and line."""


class KitchenStrategy(Strategy):
    """Each decision is either compiled, and packed as an address, or made in Python."""

    def pack(self, packed: Record) -> None:
        """Fill in a `driver.STRATEGY` record with the built-in decisions."""
        raise NotImplementedError

    def agent(self, rules: Any, seats: int, match: Record, in_python: bool) -> Agent | None:
        """Who runs its own decisions at this match, if it has any. `in_python` forbids compiling them."""
        return None

    def is_compiled(self) -> bool:
        """Whether every decision is compiled."""
        return True
