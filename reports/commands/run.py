"""`gamesim run`: play many games and report how they went."""

from dataclasses import replace
from typing import Any, Unpack

from ...sim.catalog import BUILT_IN_GAMES
from ...sim.errors import InputError
from ...sim.preparation import Variants
from ...sim.protocol import Matchup
from ...sim.runs import StoredRun, StoredTrial, Trial
from ..analyses.catalog import analyses_of
from ..content.document import Section
from ..experiments.audit_parts import tables_by_count
from ..experiments.playing import (
    PlayOptions,
    check_options,
    games_wanted,
    make_matchup,
    open_play,
    searches,
    share_of_time,
)
from ..experiments.precision import play_sized, read_precision
from ..measures import sides_of
from ..result import Analysis, Result, finish

DEFAULT_GAMES = 10_000
_OTHER_COUNT_DIVISOR, _LEAST_OTHER_COUNT_GAMES = 5, 200


def run(game: Any = None, **play: Unpack[PlayOptions]) -> Result:
    """Play `game`, or both built-in games, and report how they went."""
    matchups = _built_in_matchups(play) if game is None else [make_matchup(game, play)]
    mains = [Trial(matchup, games_wanted(play, _default_games(matchup))) for matchup in matchups]
    precisions = [read_precision(play, matchup) for matchup in matchups]
    with open_play("run", play, game=game) as opened:
        if any(precisions):
            for main, precision in zip(mains, precisions, strict=True):
                play_sized(opened, [main], precision)
            # A resumed run keeps the games that it has, and with them the trials that so many call for.
            mains = [replace(main, games=opened.stored.main(main.key[0]).games) for main in mains]
        played = opened.play([trial for main in mains for trial in _with_own_trials(main)])
        if play.get("players") is None and (others := _other_counts(mains[0], played[0])):
            opened.preparation.variants = Variants(mains[0].matchup, len(others))
            opened.play(others)
    return finish(opened.stored)


def analyse(stored: StoredRun) -> list[Section]:
    """Each game's own sections, or else the general ones."""
    sections = []
    for main in (trial for trial in stored.trials if trial.variant is None):
        own = analyses_of(main.game)
        first, *rest = own.run_sections(stored, main)
        sections += [first.extended(assumptions=own.run_caveats(stored, main)), *rest]
    return sections


def _default_games(matchup: Matchup) -> int:
    return share_of_time(matchup, 1) if any(map(searches, matchup.strategies)) else DEFAULT_GAMES


def _with_own_trials(main: Trial) -> list[Trial]:
    return [main, *analyses_of(main.matchup.game).run_trials(main)]


def _other_counts(main: Trial, played: StoredTrial) -> list[Trial]:
    """A co-operative game's difficulty depends on the number of players, so each gets some games."""
    if not sides_of(played).together:
        return []
    games = min(main.games, max(main.games // _OTHER_COUNT_DIVISOR, _LEAST_OTHER_COUNT_GAMES))
    return [
        Trial(table, games, f"players={table.seats}", {"part": "count"})
        for table in tables_by_count(main.matchup, every_count=True, together=True)
        if table is not main.matchup
    ]


def _built_in_matchups(play: PlayOptions) -> list[Matchup]:
    check_options(play)
    for option in ("strategy", "rules", "set"):
        if play.get(option):
            example = f"gamesim run {BUILT_IN_GAMES[0]} --{option} ..."
            raise InputError(f"--{option} belongs to one game, so it needs GAME: {example}")
    matchups, refusals = [], []
    for name in BUILT_IN_GAMES:
        try:
            matchups.append(make_matchup(name, play))
        except InputError as refusal:
            refusals.append(refusal)
    if refusals and matchups and play.get("players") is not None:
        only = f"gamesim run {matchups[0].game.name} --players {play['players']}"
        raise InputError(f"{refusals[0]} Or play only {matchups[0].game.title}: {only}")
    if refusals:
        raise refusals[0]
    return matchups


ANALYSIS = Analysis(analyse)
