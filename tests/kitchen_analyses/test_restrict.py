"""`gamesim restrict`, against figures worked out from the raw rows."""

import polars as pl
import pytest

import gamesim
from gamesim.sim.errors import InputError


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    """In this kitchen spices decide the game, and there is no rumor to miss."""
    rules = ["cooking.spice_factor=6", "bag.numbered_rumors=0", "bag.wild_rumors=0"]
    return gamesim.restrict(games=200, set=rules, out=tmp_path_factory.mktemp("restrict"))


def row(result, part):
    return result.table("restricted_play").row(by_predicate=pl.col("without") == part, named=True)


def restricted_rows(result, part):
    players = result.table("players", variant=f"without {part}")
    return players.filter(pl.col("strategy").str.contains("without"))


def test_the_restricted_player_meets_each_deal_from_every_seat(result):
    seats = restricted_rows(result, "truck").group_by("deal").agg(pl.col("seat").sort())["seat"]
    assert seats.to_list() == [[0, 1, 2, 3]] * 50


def test_a_planted_part_is_worth_most_for_both_strategies(result):
    spices, players = row(result, "spices"), restricted_rows(result, "spices")
    assert result.table("restricted_play")["without"][0] == "spices"
    assert (spices["verdict"], spices["robust"], spices["deals"]) == ("matters", "yes", 50)
    assert spices["win_change"] == pytest.approx(players["win"].mean() - 1 / 4)
    assert spices["star_change"] == pytest.approx(
        players["score"].mean() - result.table("players")["score"].mean()
    )
    assert (
        result.findings[0].startswith("Without spices, a player loses") and "Robust, as" in result.findings[0]
    )


def test_a_part_that_is_not_in_the_game_is_worth_nothing(result):
    rumors = row(result, "rumors")
    assert rumors["win_change_low"] < 0 < rumors["win_change_high"]
    assert rumors["star_change_low"] < 0 < rumors["star_change_high"]


def test_a_player_without_zous_chefs_hires_next_to_none(result):
    """A chef that has begun picking must take the last thing there."""
    usual = result.table("players")["zous_chefs_hired"].mean()
    assert restricted_rows(result, "zous-chefs")["zous_chefs_hired"].mean() < usual / 50


def test_locations_share_out_each_chefs_trips(result):
    locations, visits = result.table("locations"), result.table("visits")
    assert locations.group_by("chef").agg(pl.sum("trips"))["trips"].to_list() == pytest.approx([1] * 4)
    boar = locations.filter(chef="boar", location="market").row(0, named=True)
    # Each of four boars makes one trip in each of seven rounds.
    assert boar["trips"] == pytest.approx(visits["visits_boar_market"].mean() / 28)
    assert boar["items"] == pytest.approx(
        visits["items_boar_market"].sum() / visits["visits_boar_market"].sum()
    )


def test_solo_compares_the_player_with_their_own_free_games(tmp_path):
    result = gamesim.restrict(games=20, players=1, out=tmp_path, report=False)
    free = result.table("players").filter(seat=0)["win"].mean()
    assert row(result, "spices")["win_change"] == pytest.approx(
        restricted_rows(result, "spices")["win"].mean() - free
    )


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        ("random", "cannot be restricted"),
        ("planner:without=truck", "cannot be restricted"),
        (["planner", "greedy"], "table of equals"),
    ],
)
def test_a_table_that_cannot_be_restricted_is_refused_before_playing(tmp_path, strategy, cause):
    with pytest.raises(InputError, match=cause):
        gamesim.restrict(strategy=strategy, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
