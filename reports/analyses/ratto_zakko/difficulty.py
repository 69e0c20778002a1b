"""How hard each rule is for the simulated players, with intervals clustered by deal."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl

from ....sim.ratto_zakko.answers import action_for, deck_size
from ....sim.ratto_zakko.measures import DECISION_TIME, ERRORS, JACKPOTS, RESPONSES, RIGHT
from ....sim.ratto_zakko.packing import movement_time
from ....sim.ratto_zakko.terms import COURSES, RULE_NAMES, SLIP_COLUMNS, SLIP_WORDS
from ....sim.runs import StoredTrial
from ...statistics import (
    CONFIDENCE,
    Estimate,
    Figure,
    Quantity,
    Rows,
    derived,
    estimate_in,
    figures,
    interval,
    mean,
    share,
    simultaneous,
)
from ...statistics.intervals import normal_quantile
from ...statistics.rivals import paired_rivals
from .demands import demands

FORMATS = {
    **dict.fromkeys(("difficulty", "decision_time"), ".3f"),
    **dict.fromkeys(("frequency", "error_rate", "jackpot_rate", "share_of_errors"), ".1%"),
    **dict.fromkeys(("overrides", "lures", "recalls"), ".2g"),
    "movement_time": ".2f",
}
DEFINITION = "Difficulty is the mean decision time of right responses, in seconds, divided by accuracy."
IN_COURSE_ORDER = pl.col("course").cast(pl.Enum(COURSES))


def difficulties(reactions: Rows, by: Sequence[str] = ("course", "rule"), **more: Quantity) -> pl.DataFrame:
    """A row for each group with a response: difficulty, decision time, error rate and any `more`."""
    quantities = {
        "decision_time": mean(DECISION_TIME, per=RIGHT),
        "error_rate": share(ERRORS, per=RESPONSES),
        **more,
    }
    names = [column for name in ("difficulty", *quantities) for column in Estimate().columns(name)]
    rows = []
    for key, [found] in figures([reactions], [list(quantities.values())], by).items():
        time, errors, *_ = found
        if errors.deals:
            estimates = map(interval, (_time_over_accuracy(time, errors), *found))
            rows.append(
                (*key, *(cell for each in estimates for cell in each.columns("").values()), errors.deals)
            )
    schema = dict.fromkeys(by, pl.String) | dict.fromkeys(names, pl.Float64) | {"deals": pl.Int64}
    return pl.DataFrame(rows, schema=schema, orient="row")


def _time_over_accuracy(time: Figure, errors: Figure) -> Figure:
    if not time.deals:
        return time
    accuracy = 1 - errors.value
    gradient = time.gradient / accuracy + errors.gradient * time.value / accuracy**2
    return replace(time, value=time.value / accuracy, gradient=gradient)


def ranked(table: pl.DataFrame, *within: str) -> pl.DataFrame:
    """Course by course, the hardest rule first. A rule that nobody got right is hardest of all."""
    table = table.sort(
        IN_COURSE_ORDER,
        *within,
        -pl.col("difficulty").fill_null(float("inf")),
        pl.col("rule").cast(pl.Enum(RULE_NAMES)),
    )
    rank = pl.int_range(1, pl.len() + 1).over("course", *within)
    return table.select("course", *within, rank.alias("rank"), pl.exclude("course", *within))


def clearly_harder(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether the two rows' intervals of difficulty do not even overlap."""
    return estimate_in(one, "difficulty").low > estimate_in(other, "difficulty").high


def close_to_highest(trial: StoredTrial, rules: pl.DataFrame, top: str, column: str) -> list[str]:
    """Among one course's `rules`, those that `top` cannot be told from in `difficulty` or `error_rate`."""
    found = {row["rule"]: estimate_in(row, column) for row in rules.to_dicts()}
    pairs = math.comb(len(found), 2)
    widening = normal_quantile(simultaneous(CONFIDENCE, pairs)) / normal_quantile(CONFIDENCE)
    # Pairing cannot widen a difference's interval past the sum of the two, so most rules need no reading.
    lowest = found[top].value - widening * (found[top].value - found[top].low)
    near = [rule for rule, one in found.items() if not one.value + widening * (one.high - one.value) < lowest]
    if set(near) <= {top}:
        return []
    own = [pl.col("rule") == rule for rule in near]
    times, errors = (
        [mean(DECISION_TIME, where, per=RIGHT) for where in own],
        [share(ERRORS, where, per=RESPONSES) for where in own],
    )
    rows = trial.table("reactions").filter(pl.col("course") == rules["course"][0], pl.col("rule").is_in(near))
    [both] = figures([rows], [times + errors])[()]
    members = both[len(near) :]
    if column == "difficulty":
        members = list(map(_time_over_accuracy, both[: len(near)], members))
    return paired_rivals(dict(zip(near, members, strict=True)), top, among=len(found))


def rule_tables(trial: StoredTrial) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `rule_difficulty` and `wrong_responses`."""
    rules = trial.rules
    decks = {course: deck_size(rules, course) for course in COURSES}
    # A game has a row for each profile, and between them they hold a response by every seat to every card.
    row_share = (
        pl.col("course").replace_strict(decks, return_dtype=pl.Float64)
        * trial.seats
        / len(set(trial.strategies))
    )
    slips = {column: share(column, per=ERRORS) for column in SLIP_COLUMNS.values()}
    rates = {"frequency": share(RESPONSES, per=row_share), "jackpot_rate": share(JACKPOTS, per=RESPONSES)}
    # So many columns take much memory, so the courses are read one at a time.
    courses = (
        derived(partial(pl.LazyFrame.filter, course=name), trial.table("reactions")) for name in rules.courses
    )
    table = ranked(pl.concat(difficulties(rows, ("course", "rule"), **rates, **slips) for rows in courses))
    wrong = _wrong_responses(table)
    commonest = wrong.unique(["course", "rule"], keep="first", maintain_order=True).drop("deals")
    movement = {rule: movement_time(rules, action_for(rules, rule)) for rule in RULE_NAMES}
    for details in (demands(rules), commonest.rename({"wrong_response": "commonest_error"})):
        table = table.join(details, on=["course", "rule"], how="left", maintain_order="left")
    return table.select(
        *("course", "rank", "rule", "^difficulty.*$", "overrides", "lures", "recalls", "^frequency.*$"),
        "^decision_time.*$",
        pl.col("rule").replace_strict(movement).alias("movement_time"),
        *("^error_rate.*$", "commonest_error", "^share_of_errors.*$", "^jackpot_rate.*$", "deals"),
    ), wrong


def _wrong_responses(table: pl.DataFrame) -> pl.DataFrame:
    """A row for each kind of error that a rule draws, the commonest first."""
    kinds = [
        table.select(
            "course",
            "rank",
            "rule",
            pl.lit(SLIP_WORDS[slip]).alias("wrong_response"),
            *(pl.col(column + end).alias("share_of_errors" + end) for end in ("", "_low", "_high")),
            "deals",
        )
        for slip, column in SLIP_COLUMNS.items()
    ]
    drawn = pl.concat(kinds).filter(pl.col("share_of_errors") > 0)
    return drawn.sort(IN_COURSE_ORDER, "rank", -pl.col("share_of_errors"), maintain_order=True).drop("rank")
