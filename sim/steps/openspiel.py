"""`openspiel:NAME`: a game of OpenSpiel's as a `State`. Its parameters are the settings."""

import importlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from typing import Any, ClassVar

from pydantic import create_model

from ..copying import clone
from ..errors import InputError
from ..names import find_name, match_name
from ..protocol import Matchup
from ..settings import Settings, setting
from .declaration import MOST_PLAYERS
from .dice import Dice
from .game import StepGame
from .reading import random_choice, seats_to_decide
from .state import State

_PLAYER_PARAMETERS = ("players", "num_players")
_SEED_PARAMETERS = ("rng_seed", "seed")


class SpielState(State):
    """Wraps `self.spiel`, OpenSpiel's own state. Options are the names of its actions."""

    spiel_name: ClassVar[str]
    #: The parameters that were given in brackets after the name.
    fixed: ClassVar[dict[str, Any]]
    player_parameter: ClassVar[str | None]
    #: Set for the few games that roll their own dice instead of listing chance outcomes.
    seed_parameter: ClassVar[str | None]

    @classmethod
    def load(cls, rules: Any, players: int, seed: int = 0) -> Any:
        # Only changes are passed on, since some games work one default out from another.
        fields = cls.Rules.model_fields
        parameters = cls.fixed | {key: value for key, value in rules if value != fields[key].default}
        if cls.player_parameter:
            parameters[cls.player_parameter] = players
        if cls.seed_parameter:
            return _pyspiel().load_game(cls.spiel_name, parameters | {cls.seed_parameter: seed})
        return _load_once(cls.spiel_name, json.dumps(parameters))

    def setup(self, dice: Dice) -> None:
        self.spiel = self.load(self.rules, self.players, dice.roll(2**31 - 1)).new_initial_state()
        self._settle(dice)

    @property
    def scores(self) -> list[float]:
        return self.spiel.returns()

    def options(self, seat: int) -> list[str]:
        return list(self._actions(seat))

    def apply(self, choice: Any, dice: Dice) -> None:
        if isinstance(self.turn, list):
            seats = range(self.players)
            self.spiel.apply_actions([self._actions(s)[choice[s]] if s in choice else -1 for s in seats])
        else:
            self.spiel.apply_action(self._actions(self.turn)[choice])
        self._settle(dice)

    def _settle(self, dice: Dice) -> None:
        """Play chance's moves, then see whose turn it is."""
        spiel = self.spiel
        while spiel.is_chance_node():
            outcomes, chances = zip(*spiel.chance_outcomes(), strict=True)
            spiel.apply_action(dice.choices(outcomes, chances)[0])
        self._named: dict[int, dict[str, int]] = {}
        if spiel.is_terminal():
            self.turn = None
        elif spiel.is_simultaneous_node():
            self.turn = [seat for seat in range(self.players) if spiel.legal_actions(seat)]
        else:
            self.turn = spiel.current_player()

    def _actions(self, seat: int) -> dict[str, int]:
        if seat not in self._named:
            named = self._named[seat] = {}
            for action in self.spiel.legal_actions(seat):
                name = self.spiel.action_to_string(seat, action)
                named[f"{name} ({action})" if name in named else name] = action
        return self._named[seat]

    def __deepcopy__(self, memo: Any) -> "SpielState":
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), spiel=self.spiel.clone(), _named={})
        return copy

    def __str__(self) -> str:
        return str(self.spiel)


class HiddenSpielState(SpielState):
    """A game with hidden information. The view is OpenSpiel's description of what a player knows."""

    def view(self, seat: int) -> Any:
        kind = self.spiel.get_game().get_type()
        for source in ("information_state_string", "observation_string", "observation_tensor"):
            if getattr(kind, f"provides_{source}"):
                return getattr(self.spiel, source)(seat)
        return None

    def redeal(self, seat: int, dice: Dice) -> None:
        sampler = _pyspiel().UniformProbabilitySampler(dice.roll(2**31 - 1), 0.0, 1.0)
        self.spiel, self._named = self.spiel.resample_from_infostate(seat, sampler), {}


class SpielGame(StepGame):
    """Adds what only OpenSpiel can say: whether it takes these parameters, and whether it can redeal."""

    state_class: type[SpielState]
    reference: str
    usual_players: int

    def check(self, matchup: Matchup) -> None:
        with _refusals(f"{self.state_class.spiel_name} with these settings and players"):
            loaded = self.state_class.load(matchup.rules, matchup.seats)
            state = self.state_class(matchup.rules, matchup.seats)
            for seat in seats_to_decide(state, loaded.num_players()):
                state.options(seat)
        if loaded.num_players() != matchup.seats:
            raise InputError(f"With these settings {self.title} has {loaded.num_players()} players.")
        super().check(matchup)

    def why_no_search(self) -> str | None:
        if self.state_class.seed_parameter:
            return "OpenSpiel rolls this game's dice itself, so a search would foresee them"
        if self.hides_information and not _can_redeal(self):
            return "OpenSpiel cannot redeal its hidden information"
        return None


@cache
def openspiel_game(text: str) -> SpielGame:
    """The game for `tic_tac_toe`, or for `goofspiel(num_cards=5)`, whose parameters become the defaults."""
    pyspiel = _pyspiel()
    name, bracket, rest = text.partition("(")
    if not name:
        raise InputError("Name one of OpenSpiel's games, as in openspiel:tic_tac_toe.")
    if not find_name(name, pyspiel.registered_names()):
        with suppress(ImportError):
            importlib.import_module("open_spiel.python.games")
    name = match_name("OpenSpiel game", name, pyspiel.registered_names())
    with _refusals(f"{name}{bracket}{rest}"):
        given = pyspiel.game_parameters_from_string(f"{name}{bracket}{rest}")
        loaded = pyspiel.load_game(f"{name}{bracket}{rest}")
    if loaded.get_type().dynamics == pyspiel.GameType.Dynamics.MEAN_FIELD:
        raise InputError(f"{name} is a mean-field game: it has a crowd, not seats, so it has no balance.")
    game = SpielGame(_state_class(name, given, loaded))
    game.reference = f"openspiel:{name}{bracket}{rest}"
    game.usual_players = loaded.num_players()
    return game


def _state_class(name: str, given: dict[str, Any], loaded: Any) -> type[SpielState]:
    kind, kinds = loaded.get_type(), _pyspiel().GameType
    parameters = kind.parameter_specification | loaded.get_parameters() | given
    parameters.pop("name", None)
    player_parameter = next((key for key in _PLAYER_PARAMETERS if key in parameters), None)
    seeds = _SEED_PARAMETERS if kind.chance_mode == kinds.ChanceMode.SAMPLED_STOCHASTIC else ()
    seed_parameter = next((key for key in seeds if key in parameters), None)
    fields: dict[str, Any] = {
        key: (type(value), setting(value, f"OpenSpiel's parameter {key}"))
        for key, value in parameters.items()
        if isinstance(value, bool | int | float | str) and key not in (player_parameter, seed_parameter)
        if key.isidentifier() and not hasattr(Settings, key)
    }
    players = loaded.num_players()
    lowest, highest = min(kind.min_num_players, players), max(kind.max_num_players, players)
    hidden = kind.information == kinds.Information.IMPERFECT_INFORMATION
    attributes = {
        "__module__": __name__,
        "title": f"OpenSpiel {name}",
        "Rules": create_model("Rules", __base__=Settings, **fields),
        "player_counts": range(max(lowest, 1), min(highest, MOST_PLAYERS) + 1)
        if player_parameter
        else players,
        "max_steps": 1_000_000,
        "spiel_name": name,
        "fixed": {key: value for key, value in given.items() if key != "name"},
        "player_parameter": player_parameter,
        "seed_parameter": seed_parameter,
    }
    return type(name, (HiddenSpielState if hidden else SpielState,), attributes)


@cache
def _can_redeal(game: SpielGame) -> bool:
    """OpenSpiel does not say which games can, so one game is tried."""
    dice = Dice()
    with suppress(InputError), _refusals(""):
        state = game.state_class(None, game.usual_players, dice)
        while state.turn is not None:
            for seat in seats_to_decide(state, state.players):
                clone(state).redeal(seat, dice)
            state.apply(random_choice(state, dice), dice)
        return True
    return False


@lru_cache(maxsize=32)
def _load_once(name: str, parameters: str) -> Any:
    if name not in _pyspiel().registered_names():
        importlib.import_module("open_spiel.python.games")
    return _pyspiel().load_game(name, json.loads(parameters))


def _pyspiel() -> Any:
    try:
        import pyspiel
    except ImportError:
        raise InputError(
            'OpenSpiel is not installed. Install it with: pip install "gamesim[openspiel]"'
        ) from None
    return pyspiel


@contextmanager
def _refusals(what: str) -> Iterator[None]:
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
        raise InputError(f"OpenSpiel cannot play {what}: {' '.join(str(error).split())[:300]}") from None
    finally:
        os.dup2(kept, 2)
        os.close(kept)
