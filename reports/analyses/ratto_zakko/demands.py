"""What the rules ask of a player. Nothing here needs a model of people."""

import polars as pl

from ....sim.ratto_zakko.answers import decision_table
from ....sim.ratto_zakko.rules import Rules


def answers(rules: Rules) -> pl.DataFrame:
    """The full decision table, for the courses that are played."""
    return _situations(rules).select("course", "card", "colour", "fly", "cup", "rule", "response")


def demands(rules: Rules) -> pl.DataFrame:
    """Each rule's overrides, lures and recalls, averaged over the cards that bring it about."""
    counts, copies = pl.col("overrides", "lures", "recalls"), pl.col("copies")
    return _situations(rules).group_by("course", "rule").agg((counts * copies).sum() / copies.sum())


def _situations(rules: Rules) -> pl.DataFrame:
    rows = [
        (
            course,
            *card,
            fly,
            cup,
            each.rule,
            each.response,
            each.overrides,
            len(each.lures),
            each.needs_recall,
            each.copies,
        )
        for (course, card, fly, cup), each in decision_table(rules).items()
        if course in rules.courses
    ]
    words = dict.fromkeys(("course", "card", "colour", "fly", "cup", "rule", "response"), pl.String)
    counts = dict.fromkeys(("overrides", "lures", "recalls", "copies"), pl.Int64)
    return pl.DataFrame(rows, schema=words | counts, orient="row")
