"""Ratings from pairings, by Bradley and Terry's model."""

import math
from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from .intervals import CONFIDENCE, Estimate, student_interval, unseen_variance
from .totals import Figure

#: On Elo's scale, 400 points ahead wins ten times as often.
_ELO = 400 / math.log(10)
_NEWTON_STEPS = 100


def ratings(pairings: Mapping[tuple[int, int], Figure], confidence: float = CONFIDENCE) -> list[Estimate]:
    """Each entrant's Elo rating, with a mean of zero.

    `pairings` has the first entrant's share of the wins for each pair. They come from one pass, so that the
    intervals allow for their sharing deals. Each pairing counts the same, however many games it had.
    """
    shares = list(pairings.values())
    signs = np.zeros((len(shares), 1 + max(map(max, pairings))))
    for row, (first, second) in enumerate(pairings):
        signs[row, first], signs[row, second] = 1, -1
    # Half a win each way keeps the rating of an unbeaten entrant finite.
    observed = np.array(
        [(np.nan_to_num(share.value) * share.deals + 0.5) / (share.deals + 1) for share in shares]
    )
    strength = np.zeros(signs.shape[1])
    for _ in range(_NEWTON_STEPS):
        expected = expit(signs @ strength)
        information = signs.T @ (signs * (expected * (1 - expected))[:, None])
        response = np.linalg.pinv(information, rcond=1e-12, hermitian=True) @ signs.T
        strength += np.clip(response @ (observed - expected), -1, 1)
    gradients = np.array([share.gradient for share in shares])
    covariance = gradients @ shares[0].products @ gradients.T
    covariance += np.diag([unseen_variance(1, share.deals) for share in shares])
    variances = np.diag(response @ covariance @ response.T)
    deals = min(share.deals for share in shares)
    return [
        student_interval(float(_ELO * value), _ELO**2 * variance, deals, confidence)
        for value, variance in zip(strength - strength.mean(), variances, strict=True)
    ]
