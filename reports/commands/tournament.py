"""`gamesim tournament`: which strategy is best?"""

from dataclasses import replace
from itertools import combinations
from typing import Any, Unpack

from ...sim.catalog import find_game
from ...sim.errors import InputError
from ...sim.protocol import Game, Matchup
from ...sim.runs import StoredRun, StoredTrial, Trial
from ...sim.strategy import Strategy
from ...strategies.catalog import load_strategies, roster
from ..document import Section
from ..experiments.precision import play_sized, read_precision
from ..playing import (
    PlayOptions,
    as_list,
    games_wanted,
    is_solo,
    make_matchup,
    open_play,
    report_wanted,
    searches,
    share_of_time,
    whole_deals,
)
from ..result import Result, finish
from ..sections.ranking import pairing_shares, ranking_section
from ..statistics import interval

MOST_ENTRANTS = 12


def tournament(game: Any, **play: Unpack[PlayOptions]) -> Result:
    """Play each pair of the strategies in `strategy` on the same deals, from every seat, and rank them.

    Without `strategy`, the game's built-in ones take part, except for searchers and the solo rival.
    """
    found = find_game(game)
    entrants = _entrants(found, as_list(play.get("strategy")))
    table = make_matchup(found, {**play, "strategy": entrants[0]})
    if table.seats < 2 or is_solo(table):
        raise InputError("A tournament needs two or more players at the table. Change --players.")
    tables = {
        (first, second): _tables(table, entrants[first], entrants[second])
        for first, second in combinations(range(len(entrants)), 2)
    }
    trials = []
    for pair, matchups in tables.items():
        games = games_wanted(play, share_of_time(matchups[0], _sharing(matchups[0], tables)))
        for matchup in matchups:
            name = " v ".join(strategy.label for strategy in matchup.strategies[:2])
            each = whole_deals(-(-games // len(matchups)), matchup)
            trials.append(Trial(matchup, each, name, {"pair": list(pair)}))
    labels = [entrant.label for entrant in entrants]
    precision = read_precision(play, trials[0].matchup, f"strategy_win_rate.{labels[0]}")
    if precision and "=" in str(play["precision"]):
        raise InputError(
            "A tournament's --precision is that of each pairing's share of the wins, such as 1%."
        )
    if precision:
        precision = replace(precision, measure=replace(precision.measure, words="least certain pairing"))

    def reached(stored: list[StoredTrial]) -> float:
        return max(interval(share).half_width for share in pairing_shares(stored, labels).values())

    with open_play("tournament", play, game=game) as run:
        run.notes["entrants"] = labels
        play_sized(run, trials, precision, reached)
    return finish(run.stored, report_wanted(play))


def analyse(stored: StoredRun) -> list[Section]:
    """The one section of a tournament."""
    return [ranking_section(stored)]


def _entrants(game: Game, given: list[Any]) -> tuple[Strategy, ...]:
    if len(given) > MOST_ENTRANTS:
        raise InputError(
            f"A tournament takes up to {MOST_ENTRANTS} strategies, not {len(given)}. Leave some out."
        )
    entrants = load_strategies(game, given or roster(game).strategies)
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
    """The two take turns round the table. With an odd seat, each has it at one of two tables."""
    orders = [(first, second), (second, first)][: 1 + table.seats % 2]
    return [
        replace(
            table, strategies=(order * table.seats)[: table.seats], rotate=True, games_per_deal=table.seats
        )
        for order in orders
    ]


def _sharing(matchup: Matchup, tables: dict[tuple[int, int], list[Matchup]]) -> int:
    """This pairing gets one in so many parts of a minute. Those that search share a half, if some do not."""
    slow = [any(map(searches, others[0].strategies)) for others in tables.values()]
    return slow.count(any(map(searches, matchup.strategies))) * len(set(slow))
