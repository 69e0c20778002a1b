"""Ratto Zakko's named measures."""

import polars as pl

from ..protocol import Measure
from .answers import rules_in_play
from .rules import Rules
from .terms import RULE_NAMES

# Stored narrow to save room, and widened before any sum.
RESPONSES = pl.col("responses").cast(pl.Int64)
ERRORS = pl.col("errors").cast(pl.Int64)
JACKPOTS = pl.col("jackpots").cast(pl.Int64)
DECISION_TIME = pl.col("decision_time").cast(pl.Float64)
RIGHT = RESPONSES - ERRORS


def measures(rules: Rules) -> list[Measure]:
    turns = pl.col("turns")
    named = [
        *_reaction_measures(None),
        Measure(
            "jackpot_rate",
            "Share of cards that nobody wins outright",
            "games",
            pl.col("jackpots"),
            per=turns,
            unit="share",
            headline=True,
        ),
        Measure("game_minutes", "Minutes that a game takes", "games", pl.col("seconds") / 60, headline=True),
        Measure("penalties", "Cards paid as penalties in a game", "games", pl.col("penalties"), unit="score"),
        Measure(
            "unclaimed", "Cards left in the jackpot at the end", "games", pl.col("unclaimed"), unit="score"
        ),
    ]
    for rule in RULE_NAMES:
        if any(rule in rules_in_play(rules, course) for course in rules.courses):
            named += _reaction_measures(rule)
    return named


def _reaction_measures(rule: str | None) -> list[Measure]:
    suffix, scope = (f".{rule}", f", under the rule {rule}") if rule else ("", "")
    where = pl.col("rule") == rule if rule else None
    return [
        Measure(
            f"decision_time{suffix}",
            f"Seconds to decide on a right response{scope}",
            "reactions",
            DECISION_TIME,
            where,
            per=RIGHT,
            unit="seconds",
            headline=rule is None,
        ),
        Measure(
            f"error_rate{suffix}",
            f"Share of intended responses that are wrong{scope}",
            "reactions",
            ERRORS,
            where,
            per=RESPONSES,
            unit="share",
            headline=rule is None,
        ),
    ]
