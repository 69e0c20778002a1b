"""`gamesim learn`: a strong player for any game, from its rules alone."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from ...sim.catalog import find_game
from ...sim.errors import InputError, unknown
from ...sim.inputs import parse_count
from ...sim.notices import say
from ...sim.parameters import converted
from ...sim.protocol import Matchup
from ...sim.runs import StoredRun, Trial
from ...sim.steps import StepGame
from ...sim.strategy import Strategy
from ...strategies.catalog import load_strategy, not_learnable
from ...strategies.general import Random
from ...strategies.learning.learned import PLAYER_FILE, SavedPlayer
from ..analyses.learning.curve import curve_section
from ..analyses.learning.habits import habits_section
from ..analyses.learning.hunt import hunt_section
from ..analyses.learning.trials import play_evaluation
from ..content.document import Section
from ..experiments.playing import PlayOptions, make_matchup, open_play, report_wanted
from ..experiments.seating import whole_table
from ..result import Analysis, Result, finish

DEFAULT_MINUTES = 2
_MINUTES = 0.001, 7 * 24 * 60
_OPTIONS = ("players", "rules", "set", "seed", "jobs", "out", "report", "time_limit")
_IN_THEIR_PLACE = {
    "strategy": "To train at a table of a strategy, give it as --against.",
    "resume": f"To train on, give --from DIR/{PLAYER_FILE}.",
    "precision": "Give --minutes or --games.",
    "scheduler": "It trains on this machine's cores.",
}


def learn(
    game: Any,
    minutes: float | str | None = None,
    games: int | str | None = None,
    against: Any = None,
    from_: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Result:
    """Train a player by self-play, save it as `player.npz` in `out`, and report how well and how it plays.

    Training ends after `minutes` or `games`, whichever comes first: two minutes if neither is given.
    With `against`, one seat trains at a table of that strategy. `from_` is a player to train on from.
    The other options are `players`, `rules`, `set`, `seed`, `jobs`, `out`, `report` and `time_limit`.
    """
    start_file = _start_file(from_, options.pop("from", None))
    play = _play_options(options)
    found = find_game(game)
    if not isinstance(found, StepGame):
        raise InputError(not_learnable(found))
    games = None if games is None else parse_count(games, "--games")
    minutes = None if minutes is None else converted("--minutes", minutes, float, _MINUTES, ())
    seconds = 60 * float(minutes or DEFAULT_MINUTES) if minutes or not games else None
    table = make_matchup(found, {**play, "strategy": Random})
    rival = None if against is None else _rival(table, against)
    start = SavedPlayer(file=start_file)._with_named_file() if start_file else None

    from ..analyses.learning.training import train_in_run

    own = {"minutes": minutes, "games": games, "against": against, "from": start_file}
    with open_play("learn", play, game=game, **own) as run:
        run.check([Trial(whole_table(table, rival) if rival else table, 1)], [PLAYER_FILE])
        if rival:
            rival = run.preparation.ready(whole_table(table, rival)).strategies[0]
        trained = train_in_run(run, table, rival, start, games, seconds)
        play_evaluation(run, table, rival, trained)
    if not report_wanted(run.stored):
        say(f"The player is in {run.stored.folder / PLAYER_FILE}.")
    return finish(run.stored)


def analyse(stored: StoredRun) -> list[Section]:
    """What it does to a rival, if it trained against one; how good it became; and how it plays."""
    main = stored.main()
    hunt = [hunt_section(stored, main)] if stored.notes["against"] else []
    return [*hunt, curve_section(stored, main), habits_section(main)]


def own_files(stored: StoredRun) -> dict[str, bytes]:
    """The player, from the run's copy. The report does without it if that is gone."""
    with suppress(InputError):
        return {PLAYER_FILE: stored.main().strategy_files()[0] or b""}
    return {}


def _play_options(options: dict[str, Any]) -> PlayOptions:
    for key, value in options.items():
        if key in _IN_THEIR_PLACE and value:
            raise InputError(f"learn has no --{key}. {_IN_THEIR_PLACE[key]}")
        if key not in _OPTIONS and key not in _IN_THEIR_PLACE:
            raise unknown("option", key, ("minutes", "games", "against", "from_", *_OPTIONS))
    return cast(PlayOptions, {key: value for key, value in options.items() if key in _OPTIONS})


def _start_file(*spellings: Any) -> str | None:
    given = [path for path in spellings if path is not None]
    if not given:
        return None
    if len(given) > 1 or not isinstance(given[0], str | os.PathLike) or not os.fspath(given[0]).strip():
        raise InputError(f"--from takes one file, such as results/{PLAYER_FILE}.")
    path = os.fspath(given[0])
    return str(Path(path) / PLAYER_FILE) if os.path.isdir(os.path.expanduser(path)) else path


def _rival(table: Matchup, given: Any) -> Strategy:
    if table.seats == 1:
        raise InputError(f"Alone at {table.game.title}, nobody takes the other seats. Leave out --against.")
    return load_strategy(table.game, given)


ANALYSIS = Analysis(analyse, own_files)
