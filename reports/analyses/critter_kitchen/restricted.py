"""Restricted play, by a planner that gives up one part of the game."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import polars as pl

from ....sim.errors import InputError
from ....sim.names import match_name
from ....sim.protocol import Matchup
from ....sim.runs import StoredRun, StoredTrial
from ...content import wording
from ...content.document import Section, Verdict
from ...experiments.playing import PlayOptions, games_wanted, is_solo, make_matchup, open_play, share_of_time
from ...experiments.robustness import robust_mark, second_table
from ...statistics import (
    SHARE_MARGIN,
    Estimate,
    Quantity,
    estimate_in,
    figures,
    interval,
    may_be_small,
    mean,
    share,
)
from ..choices.restricted_section import Restriction, restricted_section
from ..choices.worth import Worth, scale_of
from .seats import NAME, basis, solo_caveats
from .trials import AS_GIVEN, opinion_trials, play_until_precise, trial_of

#: Each value of the planner's `without`, and what it forbids.
PARTS = {
    "spices": "spices",
    "rumors": "rumors",
    "zous-chefs": "zous-chefs",
    "merchant": "the Midnight Merchant",
    "truck": "the Soup Truck",
}


def play_without_parts(without: Sequence[str], play: PlayOptions) -> StoredRun:
    named = [match_name("part of Critter Kitchen", str(part), PARTS) for part in without]
    parts = [part for part in PARTS if part in named or not named]
    table = make_matchup(NAME, play)
    if table.rotate:
        raise InputError("Restricted play needs a table of equals. Give --strategy only once.")
    if not _can_be_restricted(table):
        raise InputError(
            f"The strategy {table.strategies[0].label} cannot be restricted. Give --strategy planner, "
            "or one of its styles or subclasses, and leave its parameter `without` alone."
        )
    tables = [each for each in (table, second_table(table)) if each is not None and _can_be_restricted(each)]
    games = games_wanted(play, share_of_time(table, 2 * (len(parts) + 1)))
    with open_play("restrict", play, without=named or None) as run:
        trials = opinion_trials((_experiments(each, parts) for each in tables), games)
        play_until_precise(run, trials, play, _effects)
    return run.stored


def _can_be_restricted(table: Matchup) -> bool:
    return table.strategies[0].parameters.get("without") == "nothing"


def _experiments(table: Matchup, parts: Sequence[str]) -> dict[str, Matchup]:
    if not is_solo(table):
        table = replace(table, rotate=True, games_per_deal=table.seats)
    free, *others = table.strategies
    experiments = {AS_GIVEN: table}
    for part in parts:
        restricted = copy(free)
        vars(restricted).update(free.checked(free.parameters | {"without": part}))
        experiments[f"without {part}"] = replace(table, strategies=(restricted, *others))
    return experiments


def parts_section(stored: StoredRun) -> Section:
    main, second = stored.main(), trial_of(stored, AS_GIVEN, 2)
    again = {part: worth.loss for part, worth in _worths(stored, 2).items()}
    parts = []
    for part, worth in _worths(stored).items():
        stars = wording.with_interval(*worth.score_loss.scaled(-1).with_ends, "+.2f", "stars")
        parts.append(
            Restriction(part, PARTS[part], worth, again.get(part), detail=f"Score changes by {stars}.")
        )
    scale = replace(scale_of(main), margin=SHARE_MARGIN)
    rests_on = basis(main, "for each part, on the same deals", second)
    note = "One player goes without, and meets each deal from every seat."
    section = restricted_section(parts, scale, main, second, rests_on, note, "star_change")
    caveat = "A part's worth is what these strategies make of it. A better player may make more."
    untried = [] if second else [robust_mark(None, None)]
    section = replace(section, verdicts=list(map(_verdict, section.tables[0].frame.to_dicts())))
    return section.extended(assumptions=[caveat, *untried, *solo_caveats(main)])


def _verdict(row: dict[str, Any]) -> Verdict:
    """A part that is not missed is the problem."""
    outcome, change = row["verdict"], estimate_in(row, "win_change")
    notes = [f"{wording.points_span(change.low, change.high)} in win rate without it"]
    if outcome in ("matters", "better without") and may_be_small(change, SHARE_MARGIN):
        notes.append("may be within the margin")
    notes += {"yes": ["robust"], "no": ["not shown to be robust"]}.get(row["robust"], [])
    return Verdict(
        wording.capitalised(PARTS[row["without"]].removeprefix("the ")),
        wording.capitalised(outcome),
        wording.points(change.value),
        "good" if outcome == "matters" else "undecided" if outcome == "undecided" else "problem",
        "; ".join(notes),
    )


def _worths(stored: StoredRun, opinion: int = 1) -> dict[str, Worth]:
    """In wins and stars, against the mean of the unrestricted equals. Empty if this table did not play."""

    def own(trial: StoredTrial) -> list[Quantity]:
        player = pl.col("strategy") == trial.strategies[0]
        return [share("win", player), mean("score", player)]

    free, worths = trial_of(stored, AS_GIVEN, opinion), {}
    for part in PARTS:
        if free and (trial := trial_of(stored, f"without {part}", opinion)):
            olds, news = figures([free.table("players"), trial.table("players")], [own(free), own(trial)])[()]
            wins, stars = (interval(old.minus(new)) for old, new in zip(olds, news, strict=True))
            worths[part] = Worth(wins, stars, left=interval(news[0]))
    return worths


def _effects(stored: StoredRun, unit: str) -> list[Estimate]:
    return [worth.loss if unit == "share" else worth.score_loss for worth in _worths(stored).values()]
