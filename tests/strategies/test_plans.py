"""Where the planner sends its chefs."""

from collections import Counter
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from kitchen_views import RULES, choice_of, view_of

from gamesim.sim.compiling import copy_struct, new_struct
from gamesim.sim.critter_kitchen.engine.packing import pack_card
from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.state.kinds import ZOUS, Due
from gamesim.sim.critter_kitchen.state.piles import put
from gamesim.sim.critter_kitchen.state.tokens import TOKENS_BY_NAME
from gamesim.sim.dice import DICE
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.critter_kitchen import Heuristic, Planner

MOUSE = 0
ALIKE = [[f"{food}{value}" for value in (3, 4, 5)] for food in ("bread", "carrot", "meat", "wine")]
PRIZE = [["fish2", "meat2", "cheese15"], *ALIKE[1:]]


def plans_at(markets, priority=(0, 1, 2, 3), zous_chef=None, **position):
    """Seat 0's plans on 1,000 rolls."""
    view, dice = view_of(Due.PLAN, **{"round_number": 7, **position}), new_struct(DICE)
    table = view.table
    table.priority[:4], table.location = priority, 0
    for location, names in enumerate(markets, 1):
        for name in names:
            put(table.goods[location], TOKENS_BY_NAME[name])
    if zous_chef:
        copy_struct(table.zous_at_work, pack_card(position.get("rules", RULES), "zous_chefs", zous_chef))
        table.zous_employer = 0
    return [tuple(choice_of(Planner(), view, dice).plan.tolist()) for _ in range(1000)]


def share_at(location, chef, plans):
    return sum(plan[chef] == location for plan in plans) / len(plans)


def test_the_plan_is_mixed_among_equal_markets():
    plans = Counter(plans_at(ALIKE))
    assert len(plans) > 20 and max(plans.values()) < 350


def test_only_the_mouse_that_picks_first_counts_on_a_prize():
    assert share_at(1, MOUSE, plans_at(PRIZE)) > 0.9
    assert share_at(1, MOUSE, plans_at(PRIZE, priority=(1, 2, 3, 0))) < 0.3


def test_the_chefs_go_for_the_courses_that_are_missing():
    def visits(pantry):
        return sum(2 in plan for plan in plans_at(ALIKE, pantry=pantry))

    others = ["bread7", "cheese7", "fish7", "meat7", "mushroom7", "wine7"]
    assert visits(others) > 950 and visits([*others[1:], "carrot7"]) < 300


OTTER = {"zous_chefs.otter.carries": 1, "zous_chefs.otter.effects.goes-first": True}


@pytest.mark.parametrize(("zous_chef", "changes"), [("ming", {}), ("otter", OTTER)])
def test_a_zous_chef_who_goes_first_takes_the_prize_from_the_back_of_the_order(zous_chef, changes):
    def at_the_prize(sent):
        rules = load_rules(GAME, set=changes)
        return share_at(1, ZOUS, plans_at(PRIZE, priority=(1, 2, 3, 0), zous_chef=sent, rules=rules))

    assert at_the_prize(zous_chef) > 0.9 and at_the_prize("lily") < 0.5


@pytest.mark.parametrize("zous_chef", ["chrissy", "otto", "snooze"])
def test_a_zous_chef_whose_ability_depends_on_the_place_brings_more_than_for_the_heuristic(zous_chef):
    def items(strategy):
        rules = load_rules(
            GAME, set={"setup.banned": [name for name in RULES.zous_chefs if name != zous_chef]}
        )
        visits = GAME.play(Matchup(GAME, rules, (strategy,) * 4, seed=31), range(2000))["visits"].sum()
        return sum(visits.select("^items_zous.*$").row(0)) / sum(visits.select("^visits_zous.*$").row(0))

    assert items(Planner()) > items(Heuristic()) + 0.03


@pytest.mark.parametrize("players", [2, 4, 5])
def test_the_forecast_that_planners_share_holds_nothing_secret_or_stale(players):
    """On a copied view each seat makes the forecast anew, with its own hand and style."""
    seated = (Planner(critic=2, without="truck"), Planner(noise=1), Heuristic(), Planner(rumors=3), Planner())
    matchup = Matchup(GAME, load_rules(GAME, set=["setup.restaurateurs=true"]), seated[:players], seed=31)
    sharing, apart = Engine(matchup), Engine(matchup)
    apart.match.copies_views = True
    assert (sharing.play(range(200)) == apart.play(range(200))).all()


def test_the_seats_do_not_plan_alike():
    """In the first round, when all pantries are the same. Random chefs of one size meet one time in seven."""
    engine, meetings = Engine(Matchup(GAME, RULES, (Planner(),) * 4, seed=31)), []
    for game in range(100):
        table = next(match.state.table for match in engine.steps(game) if match.state.table.due == Due.PICK)
        meetings += [one == other for one, other in combinations(table.players["plan"][:4, :ZOUS], 2)]
    assert np.mean(meetings) < 0.25


# Seats that all plan alike show 15 points at four players. These planners show about 8.
@pytest.mark.parametrize("players", [2, 4])
def test_no_starting_priority_is_far_ahead(players):
    matchup = Matchup(GAME, RULES, (Planner(),) * players, seed=31)
    wins = GAME.play(matchup, range(12_000))["players"].group_by("priority").agg(pl.mean("win"))["win"]
    assert wins.max() - wins.min() < 0.11


@pytest.mark.parametrize(
    ("players", "changes", "least"),
    [
        (2, {}, 0.6),
        (3, {}, 0.44),
        (5, {}, 0.39),
        (4, {"thresholds.four_stars": 25, "shopping.market_tokens": 4}, 0.34),
    ],
)
def test_it_beats_the_hand_written_plan_at_other_tables(players, changes, least):
    seated = (Planner(), *[Heuristic()] * (players - 1))
    matchup = Matchup(GAME, load_rules(GAME, set=changes), seated, seed=31, games_per_deal=players)
    assert GAME.play(matchup, range(1500))["players"].filter(strategy="planner")["win"].mean() >= least
