"""Statistics over result tables. The deal is the unit of every interval.

estimate(players, mean("score", where=pl.col("rank") == 1))
estimate_table(plates, {"quality": mean("quality"), "top": share(pl.col("stars") == 4)}, by="round")
difference(players, changed_players, spread("score"))
"""

from .adjusted import SeatAdjusted
from .blocks import Rows, derived, transformed
from .distributions import binned, distribution, quantiles
from .estimates import difference, estimate, estimate_in, estimate_table, interval
from .gaps import change_in_largest, largest, pairwise
from .intervals import CONFIDENCE, Estimate, simultaneous
from .quantities import Quantity, edge, mean, share, spread
from .ratings import ratings
from .totals import Figure, figures
from .verdicts import SCORE_MARGIN, SHARE_MARGIN, Verdict, by_direction, holm, verdict, verdicts
from .winners import any_game_differs, balance_by, luck_of_the_deal, winner_changes

__all__ = [
    "CONFIDENCE",
    "SCORE_MARGIN",
    "SHARE_MARGIN",
    "Estimate",
    "Figure",
    "Quantity",
    "Rows",
    "SeatAdjusted",
    "Verdict",
    "any_game_differs",
    "balance_by",
    "binned",
    "by_direction",
    "change_in_largest",
    "derived",
    "difference",
    "distribution",
    "edge",
    "estimate",
    "estimate_in",
    "estimate_table",
    "figures",
    "holm",
    "interval",
    "largest",
    "luck_of_the_deal",
    "mean",
    "pairwise",
    "quantiles",
    "ratings",
    "share",
    "simultaneous",
    "spread",
    "transformed",
    "verdict",
    "verdicts",
    "winner_changes",
]
