"""The options that every command that plays games shares, and from them a matchup and an open run."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, TypedDict

from pydantic import BaseModel

from ...sim.catalog import find_game
from ...sim.errors import InputError, unknown
from ...sim.inputs import parse_count
from ...sim.names import normalised
from ...sim.notices import say
from ...sim.option_survey import counting
from ...sim.protocol import Matchup
from ...sim.rules import load_rules
from ...sim.runs import Run, StoredRun, open_run
from ...sim.steps import StepGame
from ...sim.strategy import Strategy
from ...strategies.catalog import seat_strategies
from ...strategies.learning.learned import PolicyUser
from ..measures import measures_of

_LARGEST_SEED = 10**18


class PlayOptions(TypedDict, total=False):
    """As on the command line. `None` means the default."""

    games: int | str | None
    precision: float | str | None
    players: int | str | None
    strategy: Any
    rules: Any
    set: str | Sequence[str] | Mapping[str, Any] | None
    seed: int | str | None
    jobs: int | None
    out: str | os.PathLike[str] | None
    report: bool | None
    resume: bool | None
    scheduler: str | None
    time_limit: float | str | None


def check_options(play: PlayOptions) -> None:
    """Refuse an option that does not exist, and two that contradict each other."""
    for key in play:
        if key not in PlayOptions.__annotations__:
            raise unknown("option", key, PlayOptions.__annotations__)
    if not isinstance(play.get("out"), str | os.PathLike | None):
        raise InputError(f"--out takes a folder's name, not {play['out']!r:.40}.")
    if isinstance(play.get("scheduler"), int | float | list | tuple):
        raise InputError(f"--scheduler takes an address, not {play['scheduler']!r:.40}.")
    if play.get("games") is not None and play.get("precision") is not None:
        raise InputError("--games and --precision both say how long to play. Give only one.")


def make_matchup(game: Any, play: PlayOptions, paired: bool = False) -> Matchup:
    """The table that the options describe. If `paired`, a mixed table meets each deal from every seat."""
    check_options(play)
    found = find_game(game)
    rules = load_rules(found, play.get("rules"), play.get("set") or ())
    seed = parse_count(play.get("seed") or 0, "--seed", lowest=0, highest=_LARGEST_SEED)
    matchup = reseated(Matchup(found, rules, (), seed), play.get("players"), play.get("strategy"), paired)
    note_undeclared(matchup.strategies, play)
    measures_of(matchup)  # A fault in the game's measures must not wait until everything is played.
    return with_offers(matchup, [str(play.get("precision")).rpartition("=")[0]], play)


def with_offers(matchup: Matchup, measures: Iterable[object], play: PlayOptions) -> Matchup:
    """The same table, which counts its choices if one of these measures is `taken.NAME`."""
    parts = (str(name).partition(".") for name in measures)
    names = [name.strip() for prefix, _, name in parts if normalised(prefix) == "taken" and name.strip()]
    if not names or not isinstance(matchup.game, StepGame):
        return matchup
    return counting(matchup, names, play.get("time_limit"))


def reseated(matchup: Matchup, players: Any, given: Any, paired: bool = True) -> Matchup:
    """The same game, rules and deals with other players: one strategy for all, or one each."""
    strategies, rotate = seat_strategies(matchup.game, players, given)
    games_per_deal = len(strategies) if paired and rotate else 1
    return replace(matchup, strategies=strategies, rotate=rotate, games_per_deal=games_per_deal)


def is_solo(matchup: Matchup) -> bool:
    """Whether one player faces the game's own rival, who keeps the second seat."""
    return not matchup.rotate and len({strategy.label for strategy in matchup.strategies}) > 1


def players_at(matchup: Matchup) -> int:
    """The number that `--players` would give."""
    return 1 if is_solo(matchup) else matchup.seats


def searches(strategy: Strategy) -> bool:
    """Whether it plays games out before it decides, which is a thousand times slower than not."""
    return strategy._searches


def note_undeclared(strategies: Iterable[Strategy], play: PlayOptions) -> None:
    """Release 0.1 took any strategy with a `budget` for a searcher, so its author may count on few games."""
    names = {each.name for each in strategies if "budget" in each.parameters and not searches(each)}
    if names and play.get("strategy") and play.get("games") is None:
        say(
            f"Note: {', '.join(sorted(names))} gets as many games as a quick strategy. If its budget is for "
            "playing games out, put @gamesim.searches above its class, or give --games."
        )


def learns(strategy: Strategy) -> bool:
    """Whether it is trained for the table at which it sits."""
    return isinstance(strategy, PolicyUser) and strategy._course is not None


def games_per_minute(matchup: Matchup) -> int:
    """About what two cores play in a minute. It is never timed, so a command always gives the same rows."""
    if searchers := sum(map(searches, matchup.strategies)):
        return 120 // searchers
    if not matchup.game.runs_compiled(matchup):
        return 10_000 if any(strategy._needs_file for strategy in matchup.strategies) else 16_000
    return matchup.game.games_per_minute


def games_wanted(play: PlayOptions, default: int) -> int:
    """`--games`, or the command's default."""
    games = play.get("games")
    return default if games is None else parse_count(games, name="--games")


def share_of_time(matchup: Matchup, trials: float, most: int = 20_000, minutes: float = 1) -> int:
    """A default size: the round number of games that each of so many trials can have."""
    games = int(min(most, max(games_per_minute(matchup) * minutes / trials, 10)))
    step = 10 ** (len(str(games)) - 2)
    return games // step * step


def whole_deals(games: int, matchup: Matchup) -> int:
    """`games`, rounded up so that the last deal is played from every seat too."""
    return -(-games // matchup.games_per_deal) * matchup.games_per_deal


def open_play(command: str, play: PlayOptions, **arguments: Any) -> AbstractContextManager[Run]:
    """Open the run in `--out`. `arguments` are the command's own, which are stored with the options."""
    given = {**arguments, **play}
    if play.get("games") is not None:
        given["games"] = games_wanted(play, 0)
    return open_run(
        "results" if (out := play.get("out")) is None else out,
        command=command,
        options={key: as_json(value) for key, value in given.items() if value is not None},
        resume=bool(play.get("resume")),
        jobs=play.get("jobs"),
        scheduler=play.get("scheduler"),
        time_limit=play.get("time_limit"),
    )


def report_wanted(stored: StoredRun) -> bool:
    """False after `--no-report`."""
    return bool(stored.options.get("report", True))


def as_list(given: Any) -> list[Any]:
    """An option that may be repeated, whether it was given never, once or as a list."""
    if given is None:
        return []
    return list(given) if isinstance(given, list | tuple) else [given]


def as_json(value: Any) -> Any:
    """An option as it is stored."""
    if isinstance(value, bool | int | float | str | None):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [as_json(item) for item in value]
    if isinstance(value, Strategy):
        return value.reference or value.label
    return getattr(value, "name", None) or getattr(value, "__name__", None) or str(value)
