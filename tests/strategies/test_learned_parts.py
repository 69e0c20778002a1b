"""The pieces of the learned planner, and of its training, against sums made apart from them."""

import importlib
from collections import Counter
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from gamesim.sim.compiling import entry, new_struct
from gamesim.sim.critter_kitchen.state.structs import CHOICE
from gamesim.sim.dice import DICE
from gamesim.sim.errors import GamesimError
from gamesim.strategies.critter_kitchen.planner.learned import model
from gamesim.strategies.critter_kitchen.planner.learned.forecast import CROWDS
from gamesim.strategies.critter_kitchen.planner.learned.hauls import expect_haul
from gamesim.strategies.critter_kitchen.planner.learned.lottery import CLOSED, SCORES, draw_plan
from gamesim.strategies.critter_kitchen.planner.learned.network import as_numbers, score_rows
from gamesim.strategies.critter_kitchen.planner.learned.picks import PICK_SHEET
from gamesim.strategies.critter_kitchen.planner.learned.routes import HAUL_SCORE, ROUTE_SHEET
from gamesim.strategies.critter_kitchen.planner.learned.tastes import GOODS


@entry
def score_compiled(network, sheet, rows):
    score_rows(network, sheet, rows)


@entry
def draw_compiled(scores, chefs, locations, dice, choice, plans):
    for number in range(len(plans)):
        draw_plan(scores, chefs, locations, dice, choice)
        for chef in range(chefs):
            plans[number, chef] = choice.plan[chef]


def at_random(name, sheet_type, rows):
    dice, network, sheets = np.random.default_rng(1), new_struct(model.MODEL[name]), np.zeros(1, sheet_type)
    for part, spread in ((network, 0.25), (sheets[0].context, 1), (sheets[0].rows[:rows], 1)):
        as_numbers(part)[:] = dice.normal(0, spread, as_numbers(part).shape)
    return network, sheets


def scores_by_numpy(layers, sheet, rows):
    inputs = as_numbers(sheet.rows[:rows]).reshape(rows, -1).astype(float)
    shared = layers["lower_bias"] + as_numbers(sheet.context).astype(float) @ layers["from_context"]
    lower = np.maximum(shared + inputs @ layers["from_row"], 0)
    upper = layers["upper_bias"] + lower.mean(axis=0) @ layers["from_pooled"] + lower @ layers["from_lower"]
    return np.maximum(upper, 0) @ layers["from_upper"]


@pytest.mark.parametrize(
    ("name", "sheet_type", "rows"), [("routes", ROUTE_SHEET, 7), ("picks", PICK_SHEET, 3)]
)
def test_a_network_gives_the_same_bits_compiled_or_not(name, sheet_type, rows):
    network, sheets = at_random(name, sheet_type, rows)
    in_python = sheets.copy()
    score_compiled(network, sheets[0], rows)
    score_rows(network, in_python[0], rows)
    assert np.array_equal(as_numbers(sheets), as_numbers(in_python))
    expected = scores_by_numpy(network, sheets[0], rows)
    assert sheets[0].scores["outputs"][:rows] == pytest.approx(expected, abs=1e-4)


def drawn(table, count):
    locations, chefs = table.shape
    scores, plans = new_struct(SCORES), np.zeros((count, chefs), np.int64)
    scores.at["by_chef"][:locations, :chefs] = table
    draw_compiled(scores, chefs, locations, new_struct(DICE), new_struct(CHOICE), plans)
    return Counter(map(tuple, plans.tolist()))


def chances_of_plans(table):
    locations, chefs = table.shape
    odds = {plan: np.exp(table[plan, range(chefs)].sum()) for plan in permutations(range(locations), chefs)}
    total = sum(odds.values())
    return {plan: each / total for plan, each in odds.items() if each > 0}


@pytest.mark.parametrize("chefs", [3, 4])
def test_each_plan_is_drawn_as_often_as_its_odds_say(chefs):
    table = np.random.default_rng(chefs).normal(0, 1, (6, chefs))
    table[2] = CLOSED
    counts, chances = drawn(table, 100_000), chances_of_plans(table)
    assert set(counts) <= set(chances)
    for plan, chance in chances.items():
        assert abs(counts[plan] - 100_000 * chance) < 1 + 4.5 * (100_000 * chance) ** 0.5


def test_chefs_who_all_insist_on_one_location_still_part():
    table = np.full((5, 4), -1e6)
    table[3], table[0] = 1e6, CLOSED
    assert {tuple(sorted(plan)) for plan in drawn(table, 200)} == {(1, 2, 3, 4)}


def test_a_haul_weighs_picking_alone_in_turns_and_late():
    goods, queue = new_struct(GOODS), new_struct(CROWDS).at[0].queues[0]
    goods.worths[:3] = 5, 3, 1
    # Half the time a lizard is alone, a quarter it leads another, and a quarter two items are gone.
    queue.alone, queue.first, queue.gone = 0.5, 0.75, 0.5
    assert expect_haul(goods, queue, 2, 0.0) == pytest.approx((5 + 3) / 2 + (5 + 1) / 4 + 1 / 4)
    assert expect_haul(goods, queue, 2, 2.0) == pytest.approx((5 + 3) / 2 + (5 + 1) / 4 + 2 / 4)


def test_weights_are_read_as_written_and_refused_from_another_format(tmp_path, monkeypatch):
    model.write_model(model.shipped_model(), tmp_path / "model.npz", games=1)
    assert np.array_equal(
        as_numbers(model.read_model(tmp_path / "model.npz")), as_numbers(model.shipped_model())
    )
    monkeypatch.setattr(model, "FORMAT", model.FORMAT + 1)
    with pytest.raises(GamesimError, match="trained for other features"):
        model.read_model(tmp_path / "model.npz")


def test_the_training_follows_the_slope_of_its_objective(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    gradients = importlib.import_module("planner_training.gradients")
    (network, sheets), plan, advantage, temperature = at_random("routes", ROUTE_SHEET, 5), (4, 0, 2), 0.7, 0.3
    sheets["rows"]["hauls"] *= 0.1
    layers = {name: network[name].astype(float) for name in network.dtype.names}

    def loss():
        scores = scores_by_numpy(layers, sheets[0], 5) + HAUL_SCORE * sheets[0].rows["hauls"][:5]
        chances = chances_of_plans(scores[:, :3])
        entropy = -sum(chance * np.log(chance) for chance in chances.values())
        return -advantage * np.log(chances[plan]) - temperature * entropy

    score_rows(network, sheets[0], 5)
    slopes, _ = gradients.route_slopes(
        sheets, np.array([[*plan, -1]]), 5, np.float32([advantage]), temperature
    )
    gradient = new_struct(network.dtype)
    gradients.add_gradient(network, sheets, slopes, gradient)
    for name, layer in layers.items():
        step = np.random.default_rng(2).normal(0, 1e-7, layer.shape)
        before = loss()
        layer += step
        assert (loss() - before) * 1e7 == pytest.approx((gradient[name] * step).sum() * 1e7, rel=0.01), name
        layer -= step
