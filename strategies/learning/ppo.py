"""Improves the weights from a round of games, by proximal policy optimisation (Schulman et al. 2017)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import kernels
from .encoding import Encoding
from .network import Floats, Pass, Weights, forward
from .optimiser import Optimiser
from .recipe import RECIPE
from .reward import Reward
from .selfplay import Experience

#: A rare choice that turned out badly would otherwise outweigh a whole batch.
_HIGHEST_RATIO = 3


class Targets(NamedTuple):
    """For each decision: what was chosen, with what chance, how well that went, and the position's worth."""

    chosen: NDArray[np.int64]
    chances: Floats
    advantages: Floats
    values: Floats


def improve(
    optimiser: Optimiser,
    encoding: Encoding,
    experience: Experience,
    reward: Reward,
    anchor: Weights | None,
    progress: float,
    dice: np.random.Generator,
) -> None:
    """`progress` runs from 0 to 1. A pull towards `anchor` damps the circling that bluffing brings about."""
    targets = _targets(experience, reward, progress)
    count = len(targets.chosen)
    entropy_bonus = (RECIPE.bluffing_entropy_bonus if anchor else RECIPE.entropy_bonus).at(progress)
    rate = RECIPE.learning_rate * (1.05 - progress)
    decisions = experience.decisions
    anchors = anchor and _log_chances(forward(anchor, encoding, decisions, np.arange(count)))
    for _ in range(RECIPE.passes):
        for picked in np.array_split(dice.permutation(count), RECIPE.steps(count, anchor is not None)):
            output = forward(optimiser.weights, encoding, experience.decisions, picked)
            batch = Targets._make(column[picked] for column in targets)
            pull = None if anchors is None else anchors[output.places]
            optimiser.step(loss_gradients(output, batch, entropy_bonus, pull), rate)
    if anchor:
        ratios = np.exp(_log_chances(output)[output.firsts + batch.chosen]).clip(1e-6) / batch.chances
        optimiser.keep_within(RECIPE.divergence.at(progress), float(np.mean(ratios - 1 - np.log(ratios))))


def _targets(experience: Experience, reward: Reward, progress: float) -> Targets:
    values = experience.values
    rewards = np.repeat(reward.of(experience.wins, experience.leads), experience.lengths).astype(np.float32)
    is_last = np.zeros(len(values), np.bool_)
    is_last[np.cumsum(experience.lengths) - 1] = True
    advantages = kernels.advantages(values, rewards, is_last, RECIPE.choice_reach)
    return Targets(
        experience.chosen,
        experience.chances,
        (advantages - advantages.mean()) / (advantages.std() + 1e-3),
        values + kernels.advantages(values, rewards, is_last, RECIPE.value_reach.at(progress)),
    )


def _log_chances(output: Pass) -> Floats:
    logits = output.logits - np.maximum.reduceat(output.logits, output.firsts)[output.owners]
    return logits - np.log(np.add.reduceat(np.exp(logits), output.firsts))[output.owners]


def loss_gradients(
    output: Pass, targets: Targets, entropy_bonus: float, anchors: Floats | None = None
) -> Weights:
    """The loss is half the value's squared error, less the clipped objective and the bonus for entropy.

    With `anchors`, which are log chances, it also counts the divergence from those.
    """
    firsts, owners = output.firsts, output.owners
    log_chances = _log_chances(output)
    chances = np.exp(log_chances)
    costs = entropy_bonus * log_chances
    if anchors is not None:
        costs += RECIPE.anchor_pull * (log_chances - anchors)
    taken = firsts + targets.chosen

    ratios = chances[taken] / targets.chances
    too_high = ratios > np.where(targets.advantages > 0, 1 + RECIPE.clip, _HIGHEST_RATIO)
    too_low = (targets.advantages < 0) & (ratios < 1 - RECIPE.clip)
    pull = np.where(too_high | too_low, 0, ratios * targets.advantages)

    by_logit = chances * (costs + (pull - np.add.reduceat(chances * costs, firsts))[owners])
    by_logit[taken] -= pull
    by_logit[np.abs(by_logit) < 1e-9] = 0  # Numbers this small are slow to work with, and change nothing.
    return output.backward(by_logit / len(firsts), (output.values - targets.values) / len(firsts))
