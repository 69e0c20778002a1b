"""Reaches OpenSpiel, which may not be installed, and words its errors."""

import importlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from ...errors import InputError

_LARGEST_INFORMATION_STATE = 6000
_DEALS_COMPARED = 30


class Loaded:
    """A game with its parameters. What it hides may depend on them, so this is who to ask."""

    def __init__(self, name: str, parameters: dict[str, Any]) -> None:
        if name not in pyspiel().registered_names():
            importlib.import_module("open_spiel.python.games")
        self.name, self.parameters = name, parameters
        self.game = pyspiel().load_game(name, parameters)
        self.kind = self.game.get_type()
        is_imperfect = self.kind.information == pyspiel().GameType.Information.IMPERFECT_INFORMATION
        # Such a game's information state is its history, which holds the secret.
        self._hides_undeclared = not is_imperfect and self._deals_unseen()
        self.hidden = is_imperfect or self._hides_undeclared
        #: For each seat, the names of the actions so far, if an action's name is always the same.
        self.names: list[dict[int, str]] = [{} for _ in range(self.game.num_players())]

    @cached_property
    def view_source(self) -> str | None:
        """The method of a state that says what a seat knows."""
        return self._first_provided("information_state_string", "observation_string", "observation_tensor")

    @cached_property
    def tensor_source(self) -> str | None:
        """The one that says it in numbers."""
        source = self._first_provided("information_state_tensor", "observation_tensor")
        if source == "information_state_tensor":
            if self.game.information_state_tensor_size() > _LARGEST_INFORMATION_STATE:
                return self._first_provided("observation_tensor")
        return source

    def _first_provided(self, *sources: str) -> str | None:
        safe = (each for each in sources if not self._hides_undeclared or each.startswith("observation"))
        return next((source for source in safe if getattr(self.kind, f"provides_{source}")), None)

    def _deals_unseen(self) -> bool:
        """Whether two different starts look alike. Hangman does that, yet claims to hide nothing."""
        start = self.game.new_initial_state()
        if not (start.is_chance_node() and self.kind.provides_observation_string):
            return False
        deals = [start.child(outcome) for outcome, _ in start.chance_outcomes()[:_DEALS_COMPARED]]
        deals = [deal for deal in deals if not deal.is_chance_node()]
        return len({deal.observation_string(0) for deal in deals}) < len(set(map(str, deals)))


def pyspiel() -> Any:
    """OpenSpiel's module."""
    try:
        import pyspiel as module
    except ImportError:
        raise InputError("OpenSpiel is not installed. Install it with: pip install open_spiel") from None
    return module


def refusal(what: str, cause: str) -> InputError:
    """One line, without the place in OpenSpiel's source."""
    cause = re.sub(r"\S+\.(cc|h):\d+ ", "", " ".join(cause.split()))
    return InputError(f"OpenSpiel cannot play {what}: {cause[:300]}")


@contextmanager
def refusals(what: str) -> Iterator[None]:
    """Turn OpenSpiel's errors into one line. It also prints each of them itself, which is kept quiet."""
    sys.stderr.flush()
    kept = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    except InputError:
        raise
    except Exception as error:
        raise refusal(what, str(error)) from None
    finally:
        os.dup2(kept, 2)
        os.close(kept)
