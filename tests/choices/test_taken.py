"""`taken.NAME` in the commands that take measures."""

from pathlib import Path

import pytest
from choice_games import rows_of, write_pick
from own_game_helpers import EXAMPLES

import gamesim
from gamesim.sim.runs.stored import played_here

SMALL = {"games": 200, "jobs": 1, "report": False}


def check(limits, **options):
    Path("balance.toml").write_text(f"game = '{write_pick()}'\n[[limit]]\n{limits}\n", "utf-8")
    return gamesim.check(**SMALL | options)


def test_a_sweep_follows_a_card_by_any_of_its_names():
    result = gamesim.sweep(write_pick(), "cards.king.points=2,4", ["taken.King", "taken.take ace"], **SMALL)
    table = result.table("sweep")
    assert [
        table.filter(measure=name)["value"].to_list() for name in table["measure"].unique(maintain_order=True)
    ] == [[0, 1], [1, 0]]
    played_here.clear()
    assert gamesim.load("results").table("sweep").equals(table)


def test_tune_finds_the_points_at_which_a_card_is_taken_half_the_time():
    gamesim.tune(write_pick(), "cards.king.points=1..5", "taken.king=50%", **SMALL)
    assert "king,3,2" in Path("results/pick/tuned.csv").read_text("utf-8")


def test_a_comparison_follows_the_cards_that_changed_and_those_asked_for():
    result = gamesim.compare(write_pick(), set="cards.king.points=4", measure="taken.ace", **SMALL)
    rows = rows_of(result, "comparison")
    assert [(rows[name]["a"], rows[name]["b"]) for name in ("taken.ace", "taken.king")] == [(1, 0), (0, 1)]


def test_a_check_fails_a_dead_card_and_names_it():
    result = check("measure = 'taken.*'\nmin = '10%'")
    assert result.exit_status == 1
    assert "taken.dud" in str(result) and "taken.ace" not in result.findings[0]
    assert check("measure = 'taken.ace'\nmin = '10%'").exit_status == 0


def test_a_card_goes_by_the_way_that_it_is_first_met():
    names = ["taken.oracle", "taken.buy oracle", "taken.play oracle"]
    table = gamesim.sweep(
        EXAMPLES / "deck_builder.py", "hand_size=5,6", names, players=2, **SMALL | {"games": 6}
    )
    card, buy, play = (table.table("sweep").filter(measure=name)["value"].to_list()[:2] for name in names)
    assert card == buy != play == [1, 1]


def test_a_card_that_nobody_can_afford_is_never_taken():
    result = gamesim.sweep(write_pick(), "cards.ace.cost=9,10", "taken.ace", **SMALL)
    assert result.table("sweep")["value"].to_list() == [1, 0]
    assert check("measure = 'taken.take ace'\nmin = '10%'", set="purse=2").exit_status == 1


def test_other_runs_count_nothing():
    assert "offers" not in gamesim.sweep(write_pick(), "purse=5,6", "score", **SMALL).table_names


@pytest.mark.parametrize(("name", "meant"), [("kign", "king"), ("tkae king", "take king")])
def test_a_mistyped_name_is_refused_before_play(name, meant):
    with pytest.raises(gamesim.InputError, match=f"Did you mean '{meant}'"):
        check(f"measure = 'taken.{name}'\nmin = '10%'")
    assert not Path("results").exists()
