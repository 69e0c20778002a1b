"""Draws, cut-offs and the length of a game."""

import polars as pl
import pytest

import gamesim


def shares(result):
    return dict(result.table("endings").select("measure", "share").rows())


def test_games_that_are_cut_off_are_counted_apart_from_draws(on_table):
    result = on_table("run", "Stalemate", games=5000, report=True)
    assert shares(result) == pytest.approx({"cut_off_share": 0.1, "draw_share": 0.3}, abs=0.02)
    lengths = result.table("length_distribution")
    assert dict(lengths.select("length", "share").rows()) == pytest.approx({1: 0.9, 20: 0.1}, abs=0.02)
    number = result.table("games").filter("cut_off")["game"][0]
    assert gamesim.show(result.folder, number).lines[-2:] == [
        "Cut off after 20 steps.",
        "Final points: 0, 0. Counted as a draw.",
    ]


def test_where_the_game_says_who_won_a_draw_is_a_game_that_all_or_none_win(on_table):
    assert shares(on_table("run", "Hurdles")) == {"draw_share": pytest.approx(0.4**3 + 0.6**3, abs=0.03)}


def test_length_is_given_in_rounds_and_decisions_whatever_the_games_own_measures_are_called(on_table):
    result = on_table("run", "Laps", report=True)
    length = {(row[0], row[1]): row[2] for row in result.table("length").rows()}
    assert [length[unit, "mean"] for unit in ("rounds", "decisions")] == pytest.approx([2.5, 5], rel=0.04)
    assert [length["rounds", end] for end in ("shortest", "longest")] == [1, 4]
    assert {"length_in_rounds", "length_in_decisions"} <= set(result.plot_names)
    assert shares(result) == {"draw_share": pytest.approx(1 / 6, abs=0.025)}
    assert "teams" not in result.table_names


def test_a_games_own_measure_keeps_its_name_and_meaning(check_table):
    limits = [("rounds", 100), ("draw_share", 7), ("team", 5)]
    text = "".join(f'[[limit]]\nmeasure = "{name}"\nmin = {x - 1}\nmax = {x + 1}\n' for name, x in limits)
    assert check_table("Laps", text).exit_status == 0


@pytest.mark.parametrize(("measure", "status"), [("cut_off_share", 0), ("draw_share", 1)])
def test_check_limits_draws_and_cut_offs(check_table, measure, status):
    assert check_table("Stalemate", f'[[limit]]\nmeasure = "{measure}"\nmax = "20%"').exit_status == status


@pytest.mark.parametrize("game", ["critter-kitchen", "ratto-zakko"])
def test_a_built_in_game_gives_its_share_of_shared_wins(game, tmp_path):
    result = gamesim.run(game, games=200, jobs=1, report=False, out=tmp_path)
    shared = result.table("players").filter(pl.col("win").is_between(0, 1, "none"))["game"].n_unique()
    assert shares(result) == {"draw_share": pytest.approx(shared / 200)}
