"""Statistics over result tables. The deal is the unit of every interval.

estimate(players, mean("score", where=pl.col("rank") == 1))
estimate_table(plates, {"quality": mean("quality"), "top": share(pl.col("stars") == 4)}, by="round")
difference(players, changed_players, spread("score"))
"""

from .adjusted import SeatAdjusted
from .blocks import Rows, derived, transformed
from .distributions import binned, distribution, quantiles
from .estimates import difference, estimate, estimate_in, estimate_table, interval
from .gaps import change_in_largest, largest, pairwise, rivals_of_best
from .intervals import CONFIDENCE, SHARE_DIFFERENCE, UNLIMITED, Estimate, simultaneous
from .quantities import Quantity, edge, mean, share, spread
from .ratings import ratings
from .totals import Figure, figures
from .verdicts import SCORE_MARGIN, SHARE_MARGIN, Verdict, by_direction, holm, may_be_small, verdict, verdicts
from .winners import any_game_differs, balance_by, luck_of_the_deal, winner_changes

__all__ = [
    "CONFIDENCE",
    "SCORE_MARGIN",
    "SHARE_DIFFERENCE",
    "SHARE_MARGIN",
    "UNLIMITED",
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
    "may_be_small",
    "mean",
    "pairwise",
    "quantiles",
    "ratings",
    "rivals_of_best",
    "share",
    "simultaneous",
    "spread",
    "transformed",
    "verdict",
    "verdicts",
    "winner_changes",
]
