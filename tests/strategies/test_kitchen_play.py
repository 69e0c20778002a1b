"""What the built-in Critter Kitchen strategies do, and how well."""

from math import comb

import numpy as np
import polars as pl
import pytest
from kitchen_views import RULES, choice_of, view_of

from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.critter_kitchen.state.piles import PILE
from gamesim.sim.critter_kitchen.state.tokens import TOKEN_NAMES, ZOUS_CHEF, is_spice
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.catalog import seat_strategies
from gamesim.strategies.critter_kitchen import Greedy, Heuristic, Planner


def matchup_of(*names, rules=RULES, **options):
    return Matchup(GAME, rules, seat_strategies(GAME, 4, names)[0], seed=31, **options)


def mean_of(column, name, games=300, rules=RULES):
    return GAME.play(matchup_of(name, rules=rules), range(games))["players"][column].mean()


def picked(strategy, **position):
    return TOKEN_NAMES[choice_of(strategy, view_of(Due.PICK, **position)).token]


# An even share is 25%.
@pytest.mark.parametrize(
    ("stronger", "weaker", "games", "least"),
    [
        ("greedy", "random", 2000, 0.995),
        ("planner", "greedy", 1000, 0.99),
        ("planner", "casual", 1000, 0.55),
        ("planner", "heuristic", 2000, 0.43),
    ],
)
def test_each_rung_beats_a_table_of_the_one_below(stronger, weaker, games, least):
    players = GAME.play(matchup_of(stronger, *[weaker] * 3, games_per_deal=4), range(games))["players"]
    assert players.filter(strategy=stronger)["win"].mean() >= least


def test_search_beats_a_table_of_planners():
    """In stars, since so few games would say little of its wins."""
    players = GAME.play(matchup_of("search", *["planner"] * 3, games_per_deal=4), range(48))["players"]
    stars = dict(players.group_by("strategy").agg(pl.mean("score")).iter_rows())
    assert stars["search"] > stars["planner"] + 1


def test_tables_of_one_kind_keep_their_level():
    assert mean_of("score", "greedy", 1000) >= 25.8
    assert mean_of("score", "heuristic", 2000) >= 28.3
    assert mean_of("score", "planner", 2000) >= 28.4


def test_the_styles_lean_the_way_that_they_are_named():
    assert mean_of("stars_challenges", "challenge-first") > mean_of("stars_challenges", "planner") + 0.3
    assert mean_of("menu_quality", "critic-first") > mean_of("menu_quality", "planner") + 1
    players = GAME.play(matchup_of("rumor-seeker", *["planner"] * 3), range(300))["players"]
    seen = dict(players.group_by("strategy").agg(pl.mean("rumors_seen")).iter_rows())
    assert seen["rumor-seeker"] > seen["planner"] + 0.3


@pytest.mark.parametrize("strategy", [Greedy(), Planner()], ids=repr)
def test_a_type_that_the_plate_needs_beats_an_equal_one_that_it_does_not(strategy):
    shown = [("fish", "cheese", "carrot"), ("cheese", "meat", "mushroom"), ("mushroom", "fish")]
    position = {"pantry": ["bread6", "fish5", "cheese4"], "plates": shown, "round_number": 3}
    assert picked(strategy, offer=["bread5", "fish5"], **position) == "fish5"


def with_none_unseen(rumors=(), **position):
    """A last round in which the only rumors are those seen."""
    rules = load_rules(GAME, set={"setup.rumors_dealt": len(rumors)})
    return {"rules": rules, "rumors": rumors, "round_number": 7, **position}


def stars_to_expect(printed, times):
    """For the only ingredient of a course, in a last round in which the others will get 14 of the 91."""
    higher = sum(value > printed for value in (2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7))
    return printed * times / 7 + comb(91 - higher, 14) / comb(91, 14)


FANATIC, RABBIT = {"rumors": ["carrot-fanatic"]}, {"critic": "rabbit"}


@pytest.mark.parametrize("cards", [{}, FANATIC, RABBIT])
@pytest.mark.parametrize("carrot", [3, 4, 5])
def test_the_planner_weighs_the_quality_track_against_the_best_course(carrot, cards):
    stars = {f"carrot{carrot}": stars_to_expect(carrot, 2 if cards else 1), "meat6": stars_to_expect(6, 1)}
    position = with_none_unseen(offer=list(stars), **cards)
    assert picked(Heuristic(), **position) == picked(Planner(), **position) == max(stars, key=stars.get)


@pytest.mark.parametrize("cards", [FANATIC, RABBIT])
def test_only_the_track_counts_when_both_courses_are_lost(cards):
    position = {"offer": ["carrot4", "meat6"], "rival": ["carrot7", "spice:carrot", "meat7", "spice:meat"]}
    assert picked(Planner(), **with_none_unseen(**position)) == "meat6"
    assert picked(Planner(), **with_none_unseen(**position, **cards)) == "carrot4"


def test_the_planner_picks_for_a_rumor_that_it_has_seen():
    position = {"pantry": ["fish5"], "offer": ["meat5", "meat6"]}
    assert picked(Planner(), **with_none_unseen(**position)) == "meat6"
    assert picked(Planner(), **with_none_unseen(["odd-tastes"], **position)) == "meat5"


def test_the_planner_picks_for_a_rumor_that_it_has_not_seen():
    """One of two cards is face down. A carrot 5 gains 3 stars by one, and a meat 6 gains 6/7 by the other."""
    position = {"offer": ["carrot5", "meat6"], "round_number": 7}

    def with_deck(*deck):
        banned = [name for name in RULES.rumors if name not in deck]
        return load_rules(GAME, set={"setup.banned": banned, "setup.rumors_dealt": 1})

    assert picked(Planner(), rules=with_deck("shortsighted", "meat-fanatic"), **position) == "carrot5"
    assert picked(Planner(), rules=with_deck("fish-fanatic", "meat-fanatic"), **position) == "meat6"
    seen = {"rules": with_deck("shortsighted", "meat-fanatic"), "rumors": ["meat-fanatic"]}
    assert picked(Planner(), **seen, **position) == "meat6"


def test_the_planner_stops_at_the_threshold_that_the_rules_give():
    def qualities(threshold):
        rules = load_rules(GAME, set={"thresholds.four_stars": threshold})
        return GAME.play(matchup_of("planner", rules=rules), range(100))["plates"].filter(tier=3)["quality"]

    assert qualities(19).mode().item() == 19
    assert qualities(23).mode().item() == 23


@pytest.mark.parametrize("name", ["greedy", "planner"])
def test_other_dice_give_other_games_on_the_same_deals(name):
    one, other = (GAME.play(matchup_of(name, dice_seed=seed), range(50)) for seed in (0, 1))
    assert one["games"]["critic"].equals(other["games"]["critic"])
    assert (one["players"]["score"] != other["players"]["score"]).mean() > 0.3


@pytest.mark.parametrize("place", ["merchant", "truck"])
def test_a_restricted_planner_keeps_away(place):
    visits = GAME.play(matchup_of(f"planner:without={place}"), range(50))["visits"]
    assert visits.select(pl.sum_horizontal(pl.col(f"^visits_.*_{place}$")).sum()).item() == 0


@pytest.mark.parametrize(
    ("part", "is_forbidden", "games"),
    [("spices", is_spice, 10), ("zous-chefs", lambda token: token == ZOUS_CHEF, 100)],
)
def test_a_restricted_planner_takes_what_is_forbidden_only_when_it_must(part, is_forbidden, games):
    # Without noise it would not go to the Academy while the others are after a zous-chef.
    engine, offered = Engine(matchup_of(f"planner:without={part},noise=3")), 0
    for match in (match for game in range(games) for match in engine.steps(game)):
        table = match.state.table
        if table.due == Due.PICK:
            forbidden = list(map(is_forbidden, table.offer.tokens[: table.offer.count]))
            offered += any(forbidden)
            assert is_forbidden(match.choice.token) == (all(forbidden) and not table.may_leave)
    assert offered > 10


def test_a_planner_without_spices_or_zous_chefs_uses_none():
    plates, pantry = [("fish", "meat")] * 3, ["fish7", "meat7", "allspice", "spice:fish"]
    # With no fridge, nothing is worth keeping.
    position = {
        "plates": plates,
        "round_number": 3,
        "rules": load_rules(GAME, set={"cooking.fridge": [0, 0]}),
    }
    for strategy, spiced in ((Planner(), True), (Planner(without="spices"), False)):
        cooked = choice_of(strategy, view_of(Due.COOK, pantry, **position))
        menu = choice_of(strategy, view_of(Due.MENU, pantry)).menu
        assert any(plate.servings["spice"][: plate.count].any() for plate in cooked.plates) == spiced
        assert menu.servings["spice"][: menu.count].any() == spiced


def test_a_view_shows_the_whole_table_even_with_long_piles():
    def same(shown, real):
        if shown.dtype == PILE and shown.shape == ():
            return shown.tokens[: shown.count].tolist() == real.tokens[: real.count].tolist()
        if shown.dtype.names and shown.shape:
            return all(map(same, shown, real))
        if shown.dtype.names:
            return all(same(getattr(shown, name), getattr(real, name)) for name in shown.dtype.names)
        return np.array_equal(shown, real)

    rules = load_rules(GAME, set={"shopping.market_tokens": 15, "setup.restaurateurs": True})
    longest = 0
    for match in Engine(matchup_of("random", rules=rules)).steps(0):
        table = match.state.table
        if table.due == Due.PICK:
            longest = max(longest, table.goods["count"].max())
            assert same(match.shown.table, table)
    assert longest > 32
