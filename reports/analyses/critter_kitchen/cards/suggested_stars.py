"""The printed stars that would even the restaurateurs out.

Printed stars are added at the end, so old games scored anew are a good guide. They are only a guide:
the command then plays the suggestion on fresh deals.
"""

from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .....sim.critter_kitchen.cards.models import MOST_STARS
from .....sim.critter_kitchen.settings import Rules
from .....sim.runs import StoredTrial

_MOST_GAMES = 50_000
# Rounding to whole stars goes differently as all the cards shift by a part of one.
_SHIFTS = (0, 0.25, -0.25, 0.5)

Stars = NDArray[np.int64]


def suggested_stars(trial: StoredTrial) -> dict[str, int]:
    """The restaurateurs whose printed stars should change, with their new stars."""
    rows = trial.table("players").filter(pl.col("game") < _MOST_GAMES)
    players = rows.select("restaurateur", "score", "menu_quality").collect()
    names = sorted(players["restaurateur"].unique())
    cards = players["restaurateur"].cast(pl.Enum(names)).to_physical().to_numpy().reshape(-1, trial.seats)
    tie_break = players["menu_quality"].to_numpy() / (players["menu_quality"].to_numpy().max() + 1)
    scores = (players["score"].to_numpy() + tie_break).reshape(cards.shape)
    printed = np.array([trial.rules.restaurateurs[name].stars for name in names])
    stars = printed + best_changes(cards, scores, printed)
    return {name: int(new) for name, old, new in zip(names, printed, stars, strict=True) if new != old}


def with_stars(rules: Rules, stars: Mapping[str, int]) -> Rules:
    """These rules with other printed stars."""
    changed = {name: rules.restaurateurs[name].model_copy(update={"stars": stars[name]}) for name in stars}
    return rules.model_copy(update={"restaurateurs": rules.restaurateurs | changed})


def best_changes(cards: NDArray[np.integer], scores: NDArray[np.float64], printed: Stars) -> Stars:
    """Whole stars to add to each card, so that win rates are nearest to even. Rows are games."""
    held = np.bincount(cards.ravel())

    def unevenness(changes: Stars) -> float:
        winners = cards[np.arange(len(cards)), (scores + changes[cards]).argmax(axis=1)]
        return float(((np.bincount(winners, minlength=len(held)) / held - 1 / cards.shape[1]) ** 2).sum())

    worth = _worth_in_stars(cards, scores)
    starts = [
        np.zeros_like(printed),
        *(np.rint(np.median(worth) - worth + shift).astype(int) for shift in _SHIFTS),
    ]
    best = min(starts, key=unevenness)
    steps = np.vstack([np.eye(len(held), dtype=int), -np.eye(len(held), dtype=int)])
    while unevenness(nearby := min(best + steps, key=unevenness)) < unevenness(best):
        best = nearby
    # The same shift for every card changes no winner, so take the one that reprints least.
    best = best - int(np.median(best))
    best = best + max(0, -int((printed + best).min()))
    return np.minimum(best, MOST_STARS - printed)


def _worth_in_stars(cards: NDArray[np.integer], scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """By least squares within each game, which allows for who else was at the table."""
    count, seats = int(cards.max()) + 1, cards.shape[1]
    pairs = cards.astype(np.int64)[:, :, None] * count + cards[:, None, :]
    together = np.bincount(pairs.ravel(), minlength=count**2).reshape(count, count)
    leads = np.bincount(cards.ravel(), (scores - scores.mean(axis=1, keepdims=True)).ravel())
    return np.linalg.lstsq(np.diag(together.diagonal()) - together / seats, leads, rcond=1e-9)[0]
