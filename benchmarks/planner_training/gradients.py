"""Which way each network's weights should move, to lower its loss on some games."""

from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamesim.sim.compiling import Struct, new_struct, struct_type
from gamesim.sim.critter_kitchen.state.kinds import CHEFS, ZOUS
from gamesim.strategies.critter_kitchen.planner.learned.network import OUTPUTS, ROWS, Number

from .selfplay import PICK_TEMPERATURE, PRICE_NUDGE, STANDING

Floats = NDArray[Number]

_WIDTH = 48
_STANDING = STANDING.itemsize // Number().itemsize
#: It expects a player's stars, but for what all at the table share.
BASELINE = struct_type(lower=(Number, (_STANDING, _WIDTH)), bias=(Number, _WIDTH), upper=(Number, _WIDTH))
_BASELINE_STARS = 4
#: How much of the next round's advantage counts for this one's choices. Less is steadier, and more is truer.
_REACH = 0.75


def plain(structs: NDArray[Any]) -> Floats:
    """Structs of numbers as an array with one more axis."""
    return structs.view(np.dtype((Number, (structs.itemsize // Number().itemsize,))))


def leads(by_seat: NDArray[Any]) -> Floats:
    """Each seat's figure less the others' mean."""
    seats = by_seat.shape[-1]
    return ((by_seat - by_seat.mean(axis=-1, keepdims=True)) * seats / (seats - 1)).astype(Number)


def advantages_of(baseline: Struct, standings: NDArray[Any], stars: NDArray[Any], gradient: Struct) -> Floats:
    """By game, round and seat: how much better things went than expected (Schulman et al. 2016)."""
    inputs = plain(standings).reshape(-1, _STANDING)
    hidden = np.maximum(inputs @ baseline.lower + baseline.bias, 0)
    expected = leads(_BASELINE_STARS * (hidden @ baseline.upper).reshape(standings.shape))
    advantages, later = np.empty_like(expected), leads(stars)
    for number in reversed(range(expected.shape[1])):
        advantages[:, number] = later - expected[:, number]
        later = expected[:, number] + _REACH * advantages[:, number]
    by_output = -advantages.ravel() / len(inputs)
    by_hidden = np.outer(by_output, baseline.upper) * (hidden > 0)
    gradient.upper += by_output @ hidden
    gradient.lower += inputs.T @ by_hidden
    gradient.bias += by_hidden.sum(axis=0)
    return advantages


def add_gradient(network: Struct, sheets: NDArray[Any], by_score: Floats, gradient: Struct) -> None:
    """Back through `score_rows`, whose hidden layers the sheets still hold."""
    count, rows, _ = by_score.shape
    inputs = plain(sheets["rows"]).reshape(count, -1, ROWS).transpose(0, 2, 1)
    lower, upper, inputs = (
        layer[:, :rows].reshape(count * rows, -1) for layer in (sheets["lower"], sheets["upper"], inputs)
    )
    by_score, ones = by_score.reshape(-1, OUTPUTS), np.ones(rows, Number)
    by_upper = by_score @ network.from_upper.T
    by_upper *= upper > 0
    by_start = ones @ by_upper.reshape(count, rows, -1)
    by_lower = by_upper @ network.from_lower.T
    by_lower += (sheets["shares"][:, :rows, None] * (by_start @ network.from_pooled.T)[:, None]).reshape(
        by_lower.shape
    )
    by_lower *= lower > 0
    by_context = ones @ by_lower.reshape(count, rows, -1)
    gradient.from_upper += upper.T @ by_score
    gradient.from_lower += lower.T @ by_upper
    gradient.from_pooled += sheets["pooled"].T @ by_start
    gradient.upper_bias += by_start.sum(axis=0)
    gradient.from_row += inputs.T @ by_lower
    gradient.from_context += plain(sheets["context"]).T @ by_context
    gradient.lower_bias += by_context.sum(axis=0)


@cache
def _every_plan(chefs: int, locations: int) -> Floats:
    """For each legal plan, a 1 for each score that counts in it."""
    plans = np.array(list(permutations(range(locations), chefs)))
    counted = np.zeros((len(plans), locations * OUTPUTS), Number)
    np.put_along_axis(counted, plans * OUTPUTS + np.arange(chefs), 1, axis=1)
    return counted


def _log_chances(scores: Floats, axis: int) -> Floats:
    # Smaller chances change nothing, and are slow to work with.
    scores = np.maximum(scores - scores.max(axis=axis, keepdims=True), -25)
    return scores - np.log(np.exp(scores).sum(axis=axis, keepdims=True))


def _sent(plans: NDArray[np.int64], rows: int) -> Floats:
    return (plans[:, None, :] == np.arange(rows)[:, None]).astype(Number)


def route_slopes(
    scores: Floats, plans: NDArray[np.int64], advantages: Floats, temperature: float
) -> tuple[Floats, float]:
    """The policy gradient by location and chef, and the mean entropy, of which a nat pays `temperature`."""
    sent = _sent(plans, scores.shape[1]).reshape(len(plans), -1)
    slopes, entropy = np.zeros_like(sent), 0.0
    for chefs in (ZOUS, CHEFS):
        these = np.flatnonzero((plans >= 0).sum(axis=1) == chefs)
        counted = _every_plan(chefs, scores.shape[1])
        logs = _log_chances(scores.reshape(sent.shape)[these] @ counted.T, 1)
        chances = np.exp(logs)
        logs *= chances
        entropies, advantage = -logs.sum(axis=1, keepdims=True), advantages[these, None]
        by_plan = temperature * logs + (temperature * entropies + advantage) * chances
        slopes[these] = by_plan @ counted - advantage * sent[these]
        entropy += float(entropies.sum())
    return slopes.reshape(scores.shape), entropy / len(plans)


def price_slopes(cookings: NDArray[Any], advantages: Floats) -> Floats:
    """Towards the nudges after which things went well."""
    return (cookings["nudges"] * (-advantages[:, None] / PRICE_NUDGE**2)).reshape(-1, ROWS, OUTPUTS)


def pick_slopes(picks: NDArray[Any], advantages: Floats) -> Floats:
    """Entropy pays the picks' own temperature, so a corrected worth tends to the stars that it brings."""
    chances = np.where(picks["chances"] > 1e-9, picks["chances"], 0)
    logs = np.log(np.maximum(chances, 1e-9))
    surprise = logs - (chances * logs).sum(axis=1, keepdims=True)
    taken = picks["chosen"][:, None] == np.arange(chances.shape[1])
    slopes = np.zeros((*chances.shape, OUTPUTS), Number)
    by_logit = PICK_TEMPERATURE * chances * surprise + advantages[:, None] * (chances - taken)
    slopes[:, :, 0] = by_logit * picks["scale"][:, None] / PICK_TEMPERATURE
    return slopes


def first_weights(dtype: np.dtype, dice: np.random.Generator) -> Struct:
    """A network whose scores are all 0."""
    network = new_struct(dtype)
    for name in dtype.names or ():
        if network[name].ndim == 2 and name != "from_upper":
            network[name][:] = dice.standard_normal(network[name].shape) / len(network[name]) ** 0.5
    return network
