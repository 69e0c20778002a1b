"""Makes a game from one of OpenSpiel's names."""

import importlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import create_model

from ...errors import InputError
from ...names import find_name, match_name
from ...protocol import Matchup
from ...settings import Settings, setting
from ..declaration import MOST_PLAYERS
from ..game import StepGame
from ..state import outcome, team
from .library import Loaded, pyspiel, refusals
from .states import SpielState
from .trials import names_are_fixed, survey, why_no_redeal

_PLAYER_PARAMETERS = ("players", "num_players", "numPlayers")
_SEED_PARAMETERS = ("rng_seed", "seed")
#: A game for several numbers of players often has partners at this one alone.
_PARTNERSHIP_PLAYERS = 4


class SpielGame(StepGame):
    """Adds what only OpenSpiel can say: whether it takes these parameters, and whether it can redeal."""

    state_class: type[SpielState]

    @property
    def hides_information(self) -> bool:
        return self._loaded(None).hidden

    def check(self, matchup: Matchup) -> None:
        state_class, seats = self.state_class, matchup.seats
        name, parameters = state_class.spiel_name, state_class.parameters(matchup.rules, seats)
        found = survey(name, parameters, f"{name} with these settings and players")
        if (players := sum(map(len, found.sides))) != seats:
            advice = f" Give --players {players}." if players in self.player_counts else ""
            raise InputError(f"With these settings {self.title} has {players} players.{advice}")
        sides = state_class.sides(seats)
        partners_differ = any(
            len({row[seat] for seat in side}) > 1 for row in found.returns for side in sides
        )
        is_graded = "outcome" in self.features and not found.is_won_or_lost and seats == self.usual_players
        if partners_differ or is_graded:
            given = pyspiel().game_parameters_to_string(parameters | {"name": name})
            raise InputError(
                f'These settings change who wins {self.title} together. Name the game as "openspiel:{given}".'
            )
        super().check(matchup)

    def why_no_search(self, matchup: Matchup | None = None) -> str | None:
        if self.state_class.seed_parameter:
            return "OpenSpiel rolls this game's dice itself, so a search would foresee them"
        loaded = self._loaded(matchup)
        return why_no_redeal(loaded.name, loaded.parameters) if loaded.hidden else None

    def _loaded(self, matchup: Matchup | None) -> Loaded:
        rules, seats = (matchup.rules, matchup.seats) if matchup else (self.Rules(), self.usual_players)
        return self.state_class.load(rules, seats)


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
    text = f"{name}{bracket}{rest}"
    with refusals(text):
        given = spiel.game_parameters_from_string(text)
    given.pop("name", None)
    _check_playable(next(kind for kind in spiel.registered_games() if kind.short_name == name), given)
    game = SpielGame(_state_class(name, given, text))
    game.reference = f"openspiel:{text}"
    game.usual_players = game.state_class.usual_players
    return game


def _check_playable(kind: Any, given: dict[str, Any]) -> None:
    name, parameters = kind.short_name, kind.parameter_specification
    if kind.dynamics == pyspiel().GameType.Dynamics.MEAN_FIELD:
        raise InputError(f"{name} is a mean-field game: it has a crowd, not seats, so it has no balance.")
    if kind.default_loadable:
        return
    if "filename" in parameters:
        if not (file := given.get("filename")):
            example = f"openspiel:{name}(filename=my_game.{name.removesuffix('_game')})"
            raise InputError(f'{name} reads its game from a file. Name one, as in "{example}".')
        if not Path(str(file)).is_file():
            raise InputError(f"There is no file {file!r} for {name} to read.")
    elif not given:
        inner = next((key for key, value in parameters.items() if isinstance(value, dict)), "game")
        raise InputError(
            f"{name} is built on another game. Give its parameters ({', '.join(parameters)}) "
            f'in brackets, as in "openspiel:{name}({inner}=NAME())".'
        )


def _state_class(name: str, given: dict[str, Any], text: str) -> type[SpielState]:
    found = survey(name, given, text)
    with refusals(text):
        loaded = Loaded(name, given)
    kind, players = loaded.kind, loaded.game.num_players()
    parameters = kind.parameter_specification | loaded.game.get_parameters() | given
    parameters.pop("name", None)
    player_parameter = next((key for key in _PLAYER_PARAMETERS if key in parameters), None)
    seeds = _SEED_PARAMETERS if kind.chance_mode == pyspiel().GameType.ChanceMode.SAMPLED_STOCHASTIC else ()
    seed_parameter = next((key for key in seeds if key in parameters), None)
    # numPlayers stays a setting too, because stored rules name it.
    no_settings = {player_parameter, seed_parameter} - {"numPlayers"}
    fields: dict[str, Any] = {
        key: (type(value), setting(value, f"OpenSpiel's parameter {key}"))
        for key, value in parameters.items()
        if isinstance(value, bool | int | float | str) and key not in no_settings
        if key.isidentifier() and not hasattr(Settings, key)
    }
    lowest, highest = min(kind.min_num_players, players), max(kind.max_num_players, players)
    counts = range(max(lowest, 1), min(highest, MOST_PLAYERS) + 1) if player_parameter else [players]
    attributes = {
        "__module__": __name__,
        "title": f"OpenSpiel {name}",
        "Rules": create_model("Rules", __base__=Settings, **fields),
        "player_counts": counts if player_parameter else players,
        "max_steps": 1_000_000,
        "spiel_name": name,
        "fixed": given,
        "player_parameter": player_parameter,
        "usual_players": players,
        "seed_parameter": seed_parameter,
        "names_are_fixed": names_are_fixed(loaded),
        "is_common_payoff": len(found.sides) == 1 < players,
    }
    state_class: type[SpielState] = type(name, (SpielState,), attributes)
    if found.is_won_or_lost:
        return type(name, (state_class,), attributes | {"won": _won})
    sides = {players: found.sides}
    if _PARTNERSHIP_PLAYERS in counts and not state_class.is_common_payoff:
        with suppress(InputError):
            at_four = state_class.parameters(state_class.Rules(), _PARTNERSHIP_PLAYERS)
            sides[_PARTNERSHIP_PLAYERS] = survey(name, at_four, text).sides
    partnerships = {
        count: teams for count, teams in sides.items() if 1 < len(teams) < count == sum(map(len, teams))
    }
    if partnerships or state_class.is_common_payoff:
        return type(name, (state_class,), attributes | {"partnerships": partnerships, "side": _side})
    return state_class


@outcome
def _won(state: SpielState, seat: int) -> bool:
    return bool(state.scores[seat] == 1)


@team
def _side(state: SpielState, seat: int) -> str:
    if state.is_common_payoff:
        return "everybody"
    *others, last = next(side for side in state.sides(state.players) if seat in side)
    return f"seats {', '.join(map(str, others))} and {last}" if others else f"seat {last}"
