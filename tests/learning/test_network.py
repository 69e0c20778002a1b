"""The network's arithmetic, against finite differences and a plain rewriting in NumPy."""

import numpy as np
import pytest
from own_game_helpers import SEALED_BIDS, matchup_of

from gamesim.strategies.learning import kernels
from gamesim.strategies.learning.encoding import Encoding
from gamesim.strategies.learning.network import Weights, forward, grown, shapes_for
from gamesim.strategies.learning.policy import Policy
from gamesim.strategies.learning.ppo import Targets, loss_gradients
from gamesim.strategies.learning.recipe import RECIPE
from gamesim.strategies.learning.selfplay import Lesson, gather
from gamesim.strategies.learning.survey import observe

WIDTH = kernels.OPTION_WIDTH


@pytest.fixture(scope="module")
def played():
    lesson, dice = Lesson(matchup_of(SEALED_BIDS, ["random"], 3)), np.random.default_rng(1)
    encoding = Encoding().extended(observe(lesson, None, 200)[0], 3, {})
    weights = Weights(*(0.12 * dice.standard_normal(shape, np.float32) for shape in shapes_for(encoding)))
    return encoding, weights, gather(lesson, Policy(encoding, weights), None, range(2))


def by_hand(weights, encoding, decisions, number):
    """One decision's value and chances, in double precision."""
    row, each = decisions.rows[number].astype(float), encoding.inputs
    numbers = row[each["slot"]] + np.where(each["added"], row[each["added"]], 0)
    units = np.clip((numbers - each["start"]) * each["scale"], each["low"], each["high"]) - each["mean"]
    for layer in weights[:2]:
        units = np.maximum(np.append(units, 1) @ layer, 0)
    output = np.append(units, 1) @ weights.third
    row[0], logits = 1, []
    for option in decisions.options[decisions.bounds[number] : decisions.bounds[number + 1]]:
        entries = decisions.entries[decisions.starts[option] : decisions.starts[option + 1]]
        mixed = output[:WIDTH] + (entries["factor"] * row[entries["slot"]]) @ weights.features[entries["row"]]
        logits.append(np.maximum(mixed, 0) @ output[WIDTH:-1])
    return output[-1], np.exp(logits) / np.exp(logits).sum()


def test_a_decision_made_alone_is_what_the_network_says(played):
    encoding, weights, experience = played
    for number, chosen in enumerate(experience.chosen):
        value, chances = by_hand(weights, encoding, experience.decisions, number)
        assert (experience.values[number], experience.chances[number]) == pytest.approx(
            (value, chances[chosen]), abs=1e-4
        )


def test_the_gradients_match_finite_differences(played):
    encoding, weights, experience = played
    dice, count = np.random.default_rng(2), len(experience.chosen)
    # Old chances that differ from the new, so that some decisions are clipped and some are not.
    old = experience.chances * dice.choice([0.7, 0.95, 1.05, 1.4], count).astype(np.float32)
    targets = Targets(experience.chosen, old, *dice.standard_normal((2, count), np.float32))

    bounds = experience.decisions.bounds
    anchors = np.log(dice.uniform(0.1, 1, bounds[-1])).astype(np.float32)

    def loss(at):
        total = 0.0
        for number, (chosen, before, advantage, worth) in enumerate(zip(*targets, strict=True)):
            value, chances = by_hand(at, encoding, experience.decisions, number)
            ratio = chances[chosen] / before
            total -= min(ratio * advantage, np.clip(ratio, 0.8, 1.2) * advantage)
            total += 0.3 * chances @ np.log(chances) + (value - worth) ** 2 / 2
            anchor = anchors[bounds[number] : bounds[number + 1]]
            total += RECIPE.anchor_pull * chances @ (np.log(chances) - anchor)
        return total / count

    gradients = loss_gradients(
        forward(weights, encoding, experience.decisions, np.arange(count)), targets, 0.3, anchors
    )
    for name, gradient in gradients._asdict().items():
        for _ in range(3):
            step = 1e-7 * dice.standard_normal(gradient.shape)
            up, down = (weights._replace(**{name: getattr(weights, name) + move}) for move in (step, -step))
            assert (loss(up) - loss(down)) / 2 == pytest.approx((gradient * step).sum(), rel=5e-3, abs=1e-12)


def test_advantages_look_ahead_only_within_one_seats_game():
    values, rewards = np.float32([0.5, 0.25, 0.0]), np.float32([1, 1, -1])
    found = kernels.advantages(values, rewards, np.array([False, True, True]), 0.5)
    assert found.tolist() == [-0.25 + 0.5 * 0.75, 0.75, -1]


def test_a_network_that_has_grown_plays_as_before(played):
    encoding, weights, experience = played
    longer = Lesson(matchup_of(SEALED_BIDS, ["random"], 3, set=["prize_die=20", "rounds=7"]))
    larger = encoding.extended(observe(longer, None, 200)[0], 3, {})
    assert len(larger.inputs) > len(encoding.inputs)
    again = gather(
        Lesson(matchup_of(SEALED_BIDS, ["random"], 3)), Policy(larger, grown(weights, larger)), None, range(2)
    )
    assert again.chances == pytest.approx(experience.chances, abs=1e-5)
