"""The pieces of the learned planner, and of its training, against sums made apart from them."""

import importlib
from collections import Counter
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from kitchen_views import view_of

from gamesim.sim.compiling import entry, new_struct
from gamesim.sim.compiling.lanes import lanes
from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.critter_kitchen.state.structs import CHOICE
from gamesim.sim.dice import DICE
from gamesim.sim.errors import GamesimError
from gamesim.strategies.critter_kitchen.planner.learned import model
from gamesim.strategies.critter_kitchen.planner.learned.forecast import ROUTE_SHEET
from gamesim.strategies.critter_kitchen.planner.learned.hauls import BY_CASE, expect_haul, weigh_load
from gamesim.strategies.critter_kitchen.planner.learned.lottery import draw_plan, expect_visits
from gamesim.strategies.critter_kitchen.planner.learned.network import ROWS, as_numbers, score_rows
from gamesim.strategies.critter_kitchen.planner.learned.picks import PICK_SHEET
from gamesim.strategies.critter_kitchen.planner.learned.prices import PRICE_SHEET
from gamesim.strategies.critter_kitchen.planner.learned.queues import (
    BY_CHEF,
    CROWD,
    QUEUES,
    VISITS,
    expect_queues,
)
from gamesim.strategies.critter_kitchen.planner.learned.tastes import GOODS


@entry
def score_compiled(network, sheet, rows):
    score_rows(network, sheet, rows)


@entry
def draw_compiled(scores, chefs, locations, allowed, dice, choice, plans):
    for number in range(len(plans)):
        draw_plan(scores, chefs, locations, lanes(allowed.by_chef[0]), dice, choice)
        for chef in range(chefs):
            plans[number, chef] = choice.plan[chef]


def by_location(struct):
    """A row for each of the struct's lanes, and a column for each of its figures. It shares their memory."""
    return as_numbers(struct).reshape(-1, ROWS).T


def at_random(name, sheet_type):
    dice, network, sheets = np.random.default_rng(1), new_struct(model.MODEL[name]), np.zeros(1, sheet_type)
    for part, spread in ((network, 0.25), (sheets[0].context, 1), (sheets[0].rows, 1)):
        as_numbers(part)[:] = dice.normal(0, spread, as_numbers(part).shape)
    return network, sheets


def scores_by_numpy(layers, sheet, rows):
    inputs = by_location(sheet.rows)[:rows].astype(float)
    shared = layers["lower_bias"] + as_numbers(sheet.context).astype(float) @ layers["from_context"]
    lower = np.maximum(shared + inputs @ layers["from_row"], 0)
    upper = layers["upper_bias"] + lower.mean(axis=0) @ layers["from_pooled"] + lower @ layers["from_lower"]
    return np.maximum(upper, 0) @ layers["from_upper"]


@pytest.mark.parametrize(
    ("name", "sheet_type", "rows"),
    [("routes", ROUTE_SHEET, 5), ("picks", PICK_SHEET, 3), ("prices", PRICE_SHEET, 8)],
)
def test_a_network_gives_the_same_bits_compiled_or_not(name, sheet_type, rows):
    network, sheets = at_random(name, sheet_type)
    in_python = sheets.copy()
    score_compiled(network, sheets[0], rows)
    score_rows(network, in_python[0], rows)
    assert np.array_equal(as_numbers(sheets), as_numbers(in_python))
    expected = scores_by_numpy(network, sheets[0], rows)
    assert sheets[0].scores.reshape(ROWS, -1)[:rows] == pytest.approx(expected, abs=1e-4)


def scores_and_allowed(table, closed):
    scores, allowed = new_struct(BY_CHEF), new_struct(BY_CHEF)
    by_location(scores)[: len(table), : table.shape[1]] = table
    by_location(allowed)[: len(table), 0] = np.arange(len(table)) != closed
    return scores, allowed


def drawn(table, closed, count):
    (locations, chefs), (scores, allowed) = table.shape, scores_and_allowed(table, closed)
    plans = np.zeros((count, chefs), np.int64)
    draw_compiled(scores, chefs, locations, allowed, new_struct(DICE), new_struct(CHOICE), plans)
    return Counter(map(tuple, plans.tolist()))


def chances_of_plans(table, closed=None):
    locations, chefs = table.shape
    plans = permutations(set(range(locations)) - {closed}, chefs)
    odds = {plan: np.exp(table[plan, range(chefs)].sum()) for plan in plans}
    total = sum(odds.values())
    return {plan: each / total for plan, each in odds.items()}


@pytest.mark.parametrize("chefs", [3, 4])
def test_each_plan_is_drawn_as_often_as_its_odds_say(chefs):
    table = np.random.default_rng(chefs).normal(0, 1, (6, chefs))
    counts, chances = drawn(table, 2, 100_000), chances_of_plans(table, 2)
    assert set(counts) <= set(chances)
    for plan, chance in chances.items():
        assert abs(counts[plan] - 100_000 * chance) < 1 + 4.5 * (100_000 * chance) ** 0.5


def test_chefs_who_all_insist_on_one_location_still_part():
    table = np.full((5, 4), -1e6)
    table[3] = 1e6
    assert {tuple(sorted(plan)) for plan in drawn(table, 0, 200)} == {(1, 2, 3, 4)}


@pytest.mark.parametrize(("locations", "chefs"), list(product([5, 8], [3, 4])))
def test_the_expected_visits_are_those_of_all_the_plans(locations, chefs):
    table = np.random.default_rng(chefs).uniform(-3, 3, (locations, chefs))
    expected, visits = np.zeros((ROWS, 4)), new_struct(VISITS)
    for plan, chance in chances_of_plans(table).items():
        expected[plan, range(chefs)] += chance
    scores, allowed = scores_and_allowed(table, None)
    expect_visits(scores, chefs, lanes(allowed.by_chef[0]), visits)
    assert by_location(visits)[:, :4] == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize(("seat", "size"), list(product([0, 2, 3], range(3))))
def test_a_queue_s_cases_are_those_of_every_crowd(seat, size):
    view, crowd, queues = view_of(Due.PLAN, round_number=1), new_struct(CROWD), new_struct(QUEUES)
    order, home = [3, 1, 0, 2], 3
    view.table.priority[:4], rivals = order, [each for each in order if each != seat]
    # At one location: the chance of each seat's mouse, lizard and boar, and of none.
    chances = np.random.default_rng(size).dirichlet(np.ones(4), 4)
    for rival in rivals:
        by_location(crowd.seats[rival].by_size)[0] = chances[rival, :home]
    expected = np.zeros((2, 4))
    for sent in product(range(4), repeat=3):
        smaller = sum(chef + 1 for chef in sent if chef < size)
        equals_ahead = sent[: order.index(seat)].count(size)
        expected[int(size in sent), min(smaller + equals_ahead, 3)] += chances[rivals, sent].prod()
    expect_queues(view, seat, crowd, queues)
    assert by_location(queues.by_size[size])[0] == pytest.approx(expected.ravel(), abs=1e-5)


# A lizard takes 8 and 4 alone, and 8 and 2 in turns. Two items late it gets 2, or one time in four the 8.
@pytest.mark.parametrize(("consolation", "late"), [(0.0, 3.5), (5.0, 5.0)])
def test_a_haul_weighs_picking_alone_in_turns_and_late(consolation, late):
    goods, loads, chances = new_struct(GOODS), new_struct(BY_CASE), new_struct(BY_CASE)
    by_location(goods)[0, :3] = 8, 4, 2
    by_location(chances)[0] = 0.5, 0, 0.25, 0, 0.25, 0, 0, 0
    weigh_load(goods, 2, consolation, loads)
    assert np.asarray(expect_haul(loads, chances))[0] == pytest.approx(12 / 2 + 10 / 4 + late / 4)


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
    (network, sheets), plan, advantage, temperature = at_random("routes", ROUTE_SHEET), (4, 0, 2), 0.7, 0.3
    layers = {name: network[name].astype(float) for name in network.dtype.names}

    def loss():
        chances = chances_of_plans(scores_by_numpy(layers, sheets[0], 5)[:, :3])
        entropy = -sum(chance * np.log(chance) for chance in chances.values())
        return -advantage * np.log(chances[plan]) - temperature * entropy

    score_rows(network, sheets[0], 5)
    scores = sheets["scores"].reshape(1, ROWS, -1)[:, :5]
    slopes, _ = gradients.route_slopes(scores, np.array([[*plan, -1]]), np.float32([advantage]), temperature)
    gradient = new_struct(network.dtype)
    gradients.add_gradient(network, sheets, slopes, gradient)
    for name, layer in layers.items():
        step = np.random.default_rng(2).normal(0, 1e-7, layer.shape)
        before = loss()
        layer += step
        assert (loss() - before) * 1e7 == pytest.approx((gradient[name] * step).sum() * 1e7, rel=0.01), name
        layer -= step
