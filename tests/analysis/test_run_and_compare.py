import json
import re
from dataclasses import replace

import polars as pl
import pytest
from raffle import Raffle, analysed, covers, row_of

import gamesim
from gamesim.reports.measures import compare_measures
from gamesim.sim.errors import InputError
from gamesim.sim.runs import read_run


def test_a_run_recovers_the_scores_and_their_sources(tmp_path):
    result = analysed(gamesim.run, tmp_path)
    assert read_run(tmp_path).main("raffle").games == 10_000
    assert covers(row_of(result, "scores", statistic="mean score"), "value", 20)
    assert covers(row_of(result, "scores", statistic="spread of scores"), "value", 5)
    assert covers(row_of(result, "scores_by_source", source="dealt"), "all_players", 0)
    assert result.table("scores_distribution").filter(players="winners")["share"].sum() == pytest.approx(1)
    assert "imbalanced" not in result.table("scores_by_seat")["verdict"]


def test_a_run_finds_a_planted_seat_advantage_and_card(tmp_path):
    result = analysed(gamesim.run, tmp_path, games=3000, set={"first_bonus": 2, "ace_bonus": 2})
    assert result.findings[0].startswith("Win rates are imbalanced by seat: the first player wins")
    assert row_of(result, "measures", measure="card_edge.ace")["value_low"] > 0.05


def test_a_mixed_table_rotates_with_a_new_deal_for_each_game(tmp_path):
    result = analysed(gamesim.run, tmp_path, games=900, strategy=["clumsy", "steady", "clumsy"])
    steady = result.table("players").filter(strategy="steady")
    assert steady["seat"].value_counts()["count"].to_list() == [300] * 3
    assert steady["deal"].n_unique() == 900
    assert result.findings[0].startswith("One steady player wins")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": ["random"]}, "--strategy belongs to one game"),
        ({"set": ["penalty=2"]}, "--set belongs to one game"),
        ({"players": 8}, "gamesim run ratto-zakko --players 8"),
        ({"games": 0}, "--games must be"),
        ({"games": 5, "precision": 1}, "Give only one"),
        ({"seed": -1}, "--seed must be"),
        ({"player": 3}, "Did you mean 'players'"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        gamesim.run(out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("precision", "table", "column", "width", "games"),
    [("0.1", "scores", "value", 0.1, 2401), ("1%", "scores_by_seat", "win_rate", 0.0128, 7203)],
)
def test_precision_plays_about_as_many_games_as_theory_needs(
    tmp_path, precision, table, column, width, games
):
    row = analysed(gamesim.run, tmp_path, precision=precision).table(table).row(0, named=True)
    assert row[f"{column}_high"] - row[f"{column}_low"] <= 2 * width
    assert 0.9 * games < row["deals"] < 1.5 * games


@pytest.mark.parametrize(
    ("precision", "message"),
    [
        ("0", "more than 0"),
        ("fine", "plain number"),
        ("0.00001", r"would take about [\d,]+ games"),
        ("seat_gap=2", "write 2%"),
        ("joker=1%", "give no joker"),
    ],
)
def test_an_impossible_precision_is_explained(tmp_path, precision, message):
    with pytest.raises(InputError, match=message):
        analysed(gamesim.run, tmp_path, precision=precision)


def test_a_rules_file_compared_with_itself_gives_exactly_zero(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text("first_bonus = 1.5\n")
    result = analysed(gamesim.compare, tmp_path / "out", file, file, games=500)
    differences = result.table("comparison").select("difference", "difference_low", "difference_high")
    assert differences.rows() == [(0, 0, 0)] * 8
    assert "exactly zero" in result.findings[0]


def test_pairing_narrows_the_interval(tmp_path):
    trials = {}
    for seed in (0, 1):
        analysed(gamesim.compare, tmp_path / str(seed), set="first_bonus=2", games=1000, seed=seed)
        trials[seed] = read_run(tmp_path / str(seed)).trials
    paired, unpaired = (
        compare_measures(trials[0][0], trials[seed][1], ["margin"])["margin"] for seed in (0, 1)
    )
    assert paired.change.half_width < unpaired.change.half_width / 2


def test_a_comparison_recovers_the_change_and_tries_a_second_strategy(tmp_path):
    result = analysed(gamesim.compare, tmp_path, set=["first_bonus=4"], games=2000)
    score, ties, seats = (
        row_of(result, "comparison", measure=name) for name in ("score", "tie_break_share", "seat_gap")
    )
    assert (score["difference"], score["verdict"], score["robust"]) == (pytest.approx(1), "changed", "yes")
    assert (ties["verdict"], seats["verdict"]) == ("unchanged", "changed")
    assert result.findings[0].startswith("Changing first bonus from 0.0 to 4.0 moves the seat gap")


@pytest.mark.parametrize(
    ("options", "robust", "mark"),
    [({}, "no", "Not shown to be robust: thrifty gives"), ({"strategy": "clumsy"}, "not tried", "Not tried")],
)
def test_a_finding_that_rests_on_one_strategy_is_marked(tmp_path, options, robust, mark):
    result = analysed(gamesim.compare, tmp_path, set={"base": 22, "thrift_bonus": -2}, games=200, **options)
    assert row_of(result, "comparison", measure="score")["robust"] == robust
    assert mark in next(text for text in result.findings if text.startswith("The mean score rises"))


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ({"a": {"base": 5}}, [(20, 100), (5, 100)]),
        ({"a": {"base": 5}, "b": "default"}, [(5, 100), (20, 100)]),
        ({"rules": {"base": 5}, "set": "cap=50"}, [(5, 100), (5, 50)]),
        ({"a": {"base": 5}, "b": {"base": 6}, "set": "cap=50"}, [(5, 50), (6, 50)]),
    ],
)
def test_which_rules_are_on_each_side(tmp_path, options, sides):
    analysed(gamesim.compare, tmp_path, games=1, **options)
    assert [(trial.rules.base, trial.rules.cap) for trial in read_run(tmp_path).trials[:2]] == sides


def test_a_change_to_both_sides_is_said_and_one_sides_own_rules_are_not_called_shared(tmp_path):
    analysed(gamesim.compare, tmp_path, {"first_bonus": 1}, "default", set="ace_bonus=2", games=20)
    text = " ".join(str(gamesim.load(tmp_path)).split())
    assert "--set changed both" in text
    assert "Played with ace_bonus = 2." in text


def test_a_mixed_table_meets_each_deal_from_every_seat(tmp_path):
    result = analysed(
        gamesim.compare, tmp_path, set="base=1", games=10, strategy=["clumsy", "steady", "steady"]
    )
    seats = result.table("players").filter(strategy="clumsy").group_by("deal").agg(pl.col("seat").sort())
    assert seats["seat"].to_list() == [[0, 1, 2]] * 4


@pytest.mark.parametrize(
    ("options", "message"), [({}, "nothing to compare"), ({"set": "cap=3"}, "Side B is not")]
)
def test_a_comparison_needs_two_valid_sides(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        analysed(gamesim.compare, tmp_path, **options)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("run", {"strategy": ["steady", "clumsy"]}),
        ("compare", {"set": "base=1"}),
        ("sweep", {"vary": "base=1,2", "measure": ["margin", "joker"]}),
        ("sweep", {"vary": ["base=1,2", "paint=red,$blue$"], "measure": "seat_gap"}),
        ("tournament", {"strategy": ["steady", "clumsy"]}),
        ("audit", {"players": 2}),
        ("tune", {"vary": "paint=red,blue", "target": "score=3"}),
    ],
)
def test_one_game_is_enough_for_an_honest_report(tmp_path, command, options):
    result = getattr(gamesim, command)(Raffle(), games=1, out=tmp_path, **options)
    assert result.plot_names
    assert not re.search(
        r"\b(nan|inf|None)\b", json.dumps([str(result), result.findings]).replace("\\n", " ")
    )
    assert gamesim.load(tmp_path).findings == result.findings


def test_solo_play_is_compared_by_the_players_own_results_for_two_strategies(tmp_path):
    class Solo(Raffle):
        roster = replace(Raffle.roster, solo_rival="clumsy")

    result = gamesim.compare(Solo(), set="first_bonus=4", players=1, games=300, out=tmp_path, report=False)
    assert row_of(result, "comparison", measure="solo_score")["difference"] == pytest.approx(4)
    assert row_of(result, "comparison", measure="solo_win_rate")["robust"] == "yes"
    assert "seat_gap" not in result.table("comparison")["measure"]


@pytest.mark.parametrize(("command", "option"), [(gamesim.compare, "set"), (gamesim.sweep, "vary")])
def test_a_change_to_a_card_that_is_not_dealt_says_what_to_switch_on(tmp_path, command, option):
    change = {option: "restaurateurs.martha.stars=" + {"set": "1", "vary": "1,2"}[option]}
    result = command("critter-kitchen", strategy="random", games=20, out=tmp_path, report=False, **change)
    assert "left every game the same. It needs setup.restaurateurs=true" in result.findings[0]
