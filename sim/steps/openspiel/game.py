"""Makes a game from one of OpenSpiel's names."""

import importlib
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import create_model

from ...copying import clone
from ...errors import InputError
from ...names import find_name, match_name
from ...protocol import Matchup
from ...settings import Settings, setting
from ..declaration import MOST_PLAYERS
from ..dice import Dice
from ..game import StepGame
from ..reading import random_choice, seats_to_decide
from .library import pyspiel, refusals
from .states import HiddenSpielState, SpielState

_PLAYER_PARAMETERS = ("players", "num_players")
_SEED_PARAMETERS = ("rng_seed", "seed")


class SpielGame(StepGame):
    """Adds what only OpenSpiel can say: whether it takes these parameters, and whether it can redeal."""

    state_class: type[SpielState]
    reference: str
    usual_players: int

    def check(self, matchup: Matchup) -> None:
        with refusals(f"{self.state_class.spiel_name} with these settings and players"):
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
    spiel = pyspiel()
    name, bracket, rest = text.partition("(")
    if not name:
        raise InputError("Name one of OpenSpiel's games, as in openspiel:tic_tac_toe.")
    if not find_name(name, spiel.registered_names()):
        with suppress(ImportError):
            importlib.import_module("open_spiel.python.games")
    name = match_name("OpenSpiel game", name, spiel.registered_names())
    with refusals(f"{name}{bracket}{rest}"):
        given = spiel.game_parameters_from_string(f"{name}{bracket}{rest}")
        loaded = spiel.load_game(f"{name}{bracket}{rest}")
    if loaded.get_type().dynamics == spiel.GameType.Dynamics.MEAN_FIELD:
        raise InputError(f"{name} is a mean-field game: it has a crowd, not seats, so it has no balance.")
    game = SpielGame(_state_class(name, given, loaded))
    game.reference = f"openspiel:{name}{bracket}{rest}"
    game.usual_players = loaded.num_players()
    return game


def _state_class(name: str, given: dict[str, Any], loaded: Any) -> type[SpielState]:
    kind, kinds = loaded.get_type(), pyspiel().GameType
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
    with suppress(InputError), refusals(""):
        state = game.state_class(None, game.usual_players, dice)
        while state.turn is not None:
            for seat in seats_to_decide(state, state.players):
                clone(state).redeal(seat, dice)
            state.apply(random_choice(state, dice), dice)
        return True
    return False
