"""`gamesim tournament`: which strategy is best?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, Unpack

from ...sim.catalog import find_game
from ...sim.errors import InputError
from ...sim.protocol import Game, Matchup
from ...sim.runs import StoredRun, StoredTrial, Trial
from ...sim.strategy import Strategy
from ...strategies.catalog import load_strategies, roster
from ..content.document import Section
from ..experiments.changes import tagged
from ..experiments.playing import (
    PlayOptions,
    as_list,
    games_wanted,
    is_solo,
    learns,
    make_matchup,
    note_undeclared,
    open_play,
    searches,
    share_of_time,
    whole_deals,
)
from ..experiments.precision import Precision, play_sized, read_precision
from ..experiments.seating import mixed_table, whole_table
from ..measures.sides import may_be_together, sides_of
from ..result import Analysis, Result, finish
from ..sections.ranking import pairing_shares, ranking_section
from ..sections.whole_tables import leads, whole_table_ranking
from ..statistics import interval

MOST_ENTRANTS = 12
_LEAST_FIRST_GAMES = 20


def tournament(game: Any, **play: Unpack[PlayOptions]) -> Result:
    """Play each pair of the strategies in `strategy` on the same deals, from every seat, and rank them.

    Each team gets one strategy. In a co-operative or solo game, each strategy plays a table of its own.
    Without `strategy`, the game's built-in ones take part, but for searchers, `learned` and the solo rival.
    """
    found = find_game(game)
    entrants = _entrants(found, as_list(play.get("strategy")))
    table = make_matchup(found, {**play, "strategy": entrants[0]})
    note_undeclared(entrants[1:], play)
    if is_solo(table):
        raise InputError("A tournament needs two or more players at the table. Change --players.")
    if "=" in str(play.get("precision")):
        raise InputError("A tournament's --precision is that of each pairing, such as 1%. Name no measure.")
    labels = [entrant.label for entrant in entrants]
    pairings = _pairing_trials(table, entrants, play) if table.seats > 1 else []
    whole_tables = _whole_table_trials(table, entrants, play)
    by_table = "win_rate" if "outcome" in found.features else "score"
    by_pairing = f"strategy_win_rate.{labels[0]}"
    if not (pairings and may_be_together(found)):
        # Where the kind of table is known already, a mistake is refused before any play.
        _precision(play, (pairings or whole_tables)[0], by_pairing if pairings else by_table)

    def widest_share(stored: list[StoredTrial]) -> float:
        return max(interval(share).half_width for share in pairing_shares(stored, labels).values())

    def widest_lead(stored: list[StoredTrial]) -> float:
        return max(lead.half_width for lead in leads(combinations(stored, 2)))

    with open_play("tournament", play, game=game) as run:
        run.notes["entrants"] = labels
        together = not pairings
        if pairings and may_be_together(found):
            together = _all_together(run.play([_first_games(trial) for trial in pairings]))
        if together:
            precision = _precision(play, whole_tables[0], by_table)
            together = _all_together(play_sized(run, whole_tables, precision, widest_lead))
        if not together:
            play_sized(run, pairings, _precision(play, pairings[0], by_pairing), widest_share)
    return finish(run.stored)


def analyse(stored: StoredRun) -> list[Section]:
    """The one section of a tournament."""
    whole_tables = tagged(stored, part="whole table")
    if not (whole_tables and _all_together(whole_tables)):
        return [ranking_section(stored)]
    return [whole_table_ranking(whole_tables)]


def _pairing_trials(table: Matchup, entrants: Sequence[Strategy], play: PlayOptions) -> list[Trial]:
    tables = {
        (first, second): _tables(table, entrants[first], entrants[second])
        for first, second in combinations(range(len(entrants)), 2)
    }
    firsts, trials = [matchups[0] for matchups in tables.values()], []
    for pair, matchups in tables.items():
        games = games_wanted(play, share_of_time(matchups[0], _sharing(matchups[0], firsts)))
        for matchup in matchups:
            name = " v ".join(strategy.label for strategy in matchup.strategies[:2])
            each = whole_deals(-(-games // len(matchups)), matchup)
            trials.append(Trial(matchup, each, name, {"pair": list(pair)}))
    return trials


def _whole_table_trials(table: Matchup, entrants: Sequence[Strategy], play: PlayOptions) -> list[Trial]:
    tables = [whole_table(table, entrant) for entrant in entrants]
    sizes = [games_wanted(play, share_of_time(one, _sharing(one, tables))) for one in tables]
    return [
        Trial(one, games, f"all {one.strategies[0].label}", {"part": "whole table"})
        for one, games in zip(tables, sizes, strict=True)
    ]


def _first_games(trial: Trial) -> Trial:
    """Enough of a pairing to show whether the players have rivals."""
    games = min(trial.games, max(trial.games // 20, _LEAST_FIRST_GAMES))
    return replace(trial, games=whole_deals(games, trial.matchup))


def _all_together(trials: Sequence[StoredTrial]) -> bool:
    return all(sides_of(trial).together for trial in trials)


def _precision(play: PlayOptions, trial: Trial, main: str) -> Precision | None:
    if main == "score" and "%" in str(play.get("precision")):
        raise InputError("This table has no win rate. Give --precision as a width of the score, such as 0.1.")
    precision = read_precision(play, trial.matchup, main)
    return precision and replace(precision, measure=replace(precision.measure, words="least certain pairing"))


def _entrants(game: Game, given: list[Any]) -> tuple[Strategy, ...]:
    if len(given) > MOST_ENTRANTS:
        raise InputError(
            f"A tournament takes up to {MOST_ENTRANTS} strategies, not {len(given)}. Leave some out."
        )
    entrants = load_strategies(game, given or roster(game).strategies)
    entrants = tuple(each for each in entrants if given or not learns(each))
    quick = tuple(each for each in entrants if not searches(each) and each.label != roster(game).solo_rival)
    if not given:
        entrants = (quick if len(quick) > 1 else entrants)[:MOST_ENTRANTS]
    labels = [entrant.label for entrant in entrants]
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        raise InputError(f"{twice} is entered twice. Give --strategy once for each strategy.")
    if len(entrants) < 2:
        raise InputError("A tournament needs two or more strategies. Give --strategy once for each.")
    return entrants


def _tables(table: Matchup, first: Strategy, second: Strategy) -> list[Matchup]:
    """The two alternate by seat, or by team. With an odd seat, each has it at one of two tables."""
    has_odd_seat = table.seats % 2 and "team" not in table.game.features
    orders = [(first, second), (second, first)][: 1 + has_odd_seat]
    return [mixed_table(table, (order * table.seats)[: table.seats]) for order in orders]


def _sharing(matchup: Matchup, tables: Sequence[Matchup]) -> int:
    """This table gets one in so many parts of a minute. Those that search share a half, if some do not."""
    slow = [any(map(searches, other.strategies)) for other in tables]
    return slow.count(any(map(searches, matchup.strategies))) * len(set(slow))


ANALYSIS = Analysis(analyse)
