"""Makes the audit's extra trials, and finds them again."""

from collections.abc import Sequence
from typing import Any

from ....sim.runs import Trial
from ...experiments.playing import reseated, whole_deals

NAME = "ratto-zakko"
#: Youngest first.
PROFILES = ("child-8", "child-10", "child-12", "adult", "senior")


def table_of(main: Trial, question: str, profiles: Sequence[str], **tags: Any) -> Trial:
    """The main trial's rules and deals with these profiles, the first of which the question is about."""
    matchup = reseated(main.matchup, main.matchup.seats, list(profiles))
    variant = f"ratto-{question}-{matchup.strategies[0].label}"
    return Trial(matchup, whole_deals(main.games, matchup), variant, {"ratto": question, **tags})


def among_adults(main: Trial, question: str, profile: str, **tags: Any) -> Trial:
    return table_of(main, question, [profile, *["adult"] * (main.matchup.seats - 1)], **tags)
