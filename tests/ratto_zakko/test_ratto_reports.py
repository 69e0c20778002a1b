"""Ratto Zakko's tables and findings, against figures worked out apart from them."""

import math

import numpy as np
import polars as pl
import pytest
from ratto_trials import matchup, playtest

import gamesim
from gamesim.reports.analyses.ratto_zakko import RattoAnalyses
from gamesim.reports.analyses.ratto_zakko.family import even_head_start
from gamesim.reports.statistics import estimate_in
from gamesim.sim.runs import Trial, open_run

COURSES = ["starter", "main", "dessert"]


def run(folder, games, **options):
    return gamesim.run("ratto-zakko", games=games, out=folder, report=False, jobs=1, **options)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return run(tmp_path_factory.mktemp("run"), 600)


def test_difficulty_is_the_time_of_right_responses_over_accuracy(result):
    table = result.table("rule_difficulty")
    assert table["course"].unique(maintain_order=True).to_list() == COURSES
    trials = playtest(games=600)
    for row in table.iter_rows(named=True):
        course = trials.filter(course=row["course"])
        seen = course.filter(rule=row["rule"])
        time, accuracy = seen.filter("right")["seconds"].mean() - row["movement_time"], seen["right"].mean()
        assert row["decision_time"] == pytest.approx(time, abs=1e-4)
        assert row["error_rate"] == pytest.approx(1 - accuracy)
        assert row["difficulty"] == pytest.approx(time / accuracy, abs=1e-4)
        assert row["frequency"] == pytest.approx(seen.height / course.height)
    for rules in table.partition_by("course"):
        assert rules["difficulty"].is_sorted(descending=True)
        assert rules["rank"].to_list() == list(range(1, rules.height + 1))


def test_a_wrong_colour_is_slower_than_the_own_and_draws_a_grab_of_that_colour(result):
    rules = {row["rule"]: row for row in result.table("rule_difficulty").filter(course="main").to_dicts()}
    own, wrong = rules["food-own-colour"], rules["food-wrong-colour"]
    assert wrong["decision_time_low"] > own["decision_time_high"]
    assert wrong["commonest_error"] == "grabs the card's colour"
    # Four cards in five have a wrong colour, which is a second lure.
    assert [rules["food-with-fly"][column] for column in ("overrides", "lures", "recalls")] == [1, 1.8, 1]
    shares = result.table("wrong_responses").group_by("course", "rule").agg(pl.col("share_of_errors").sum())
    assert np.allclose(shares["share_of_errors"], 1)


def test_intervals_of_difficulty_hold_the_spread_between_runs(result, tmp_path):
    first, second = (
        each.table("rule_difficulty").sort("course", "rule") for each in (result, run(tmp_path, 600, seed=1))
    )
    errors = (first["difficulty_high"] - first["difficulty_low"]) / (2 * 1.96)
    assert 0.5 < math.sqrt((((first["difficulty"] - second["difficulty"]) / errors) ** 2).mean() / 2) < 1.6


def test_the_table_of_answers(result):
    answers = result.table("answers")
    assert answers.columns == ["course", "card", "colour", "fly", "cup", "rule", "response"]
    assert answers.height == answers.unique(answers.columns[:5]).height == 2000
    assert ("main", "rat", None, "egg", "apple", "rat", "shout:apple") in answers.rows()


def test_a_mixed_table_is_reported_by_profile(tmp_path):
    result = run(tmp_path, 300, strategy=["adult", "child-8", "adult"], set="course=main")
    times = result.table("difficulty_by_profile").filter(rule="food-wrong-colour")
    assert times["strategy"].to_list() == ["adult", "child-8"]
    assert times["decision_time"][1] / times["decision_time"][0] == pytest.approx(2, abs=0.08)
    assert result.table("rule_difficulty")["frequency"].sum() == pytest.approx(1)
    assert result.table("cards_by_strategy")["strategy"].to_list() == ["adult", "child-8"]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"race.mu_other": 20, "race.mu_lure": 20, "people.missed_move": 0},
        {"race.mu_other": -5, "race.sigma_wrong": 0.01, "moves": "never"},
        {"deck.own_colour": 0, "deck.wrong_colour": 0, "deck.fly": 1},
    ],
    ids=["usual", "never wrong", "never right", "one card"],
)
def test_one_odd_game_still_makes_a_report(tmp_path, changes):
    result = run(tmp_path, 1, set=changes)
    assert "starter course" in result.findings[0]
    assert all(result.plot(name).axes for name in result.plot_names)


def test_the_even_head_start_is_where_the_curve_crosses():
    starts = np.arange(0, 1.1, 0.2)
    rates = {
        f"win_rate{end}": 1 / (1 + 3 * np.exp(10 * (middle - starts)))
        for end, middle in (("", 0.7), ("_low", 0.72), ("_high", 0.68))
    }
    curve = pl.DataFrame({"head_start": starts, **rates})
    found = even_head_start(curve, 0.25)
    assert (found.value, found.low, found.high) == pytest.approx((0.7, 0.68, 0.72))
    assert not even_head_start(curve.head(3), 0.25).known


def test_the_audit_finds_a_planted_assumption_and_a_head_start_that_works(tmp_path):
    main = Trial(matchup({"course": "main"}), 400)
    readings = [
        Trial(matchup({"course": "main", key: value}), 400, key, {"setting": key, "reading": value})
        for key, value in {"delays.recall": 1.0, "movement.grab": 1.0}.items()
    ]
    with open_run(tmp_path / "audit", command="audit", options={}, jobs=1) as opened:
        opened.play([main, *readings, *RattoAnalyses().audit_trials(main)])
    tables = {
        table.name: table.frame
        for section in RattoAnalyses().audit_sections(opened.stored)
        for table in section.tables
    }
    swaps = tables["ranking_stability"]
    assert swaps["reading"][0] == "delays.recall = 1.0" and swaps["pairs_swapped"][1] == 0
    assert "fly than food-under-rat-and-fly" in swaps["now_harder"][0]
    assert tables["rank_ranges"].filter(rule="food-own-colour")["hardest_rank", "rests_on"].row(0) == (9, "")
    assert tables["difficulty_by_age"].sort("difficulty")["profile"].to_list() == [
        "adult",
        "senior",
        "child-12",
        "child-10",
        "child-8",
    ]
    child = f"child-8:head_start={even_head_start(tables['head_start'], 0.25).value}"
    fresh = run(tmp_path / "fresh", 2000, strategy=[child, *["adult"] * 3], set="course=main", seed=9)
    wins = estimate_in(fresh.table("cards_by_strategy").sort("strategy").row(1, named=True), "win_rate")
    assert wins.value == pytest.approx(0.25, abs=0.05)


def test_the_first_screen_is_in_plain_words_and_says_that_the_players_are_a_model(result):
    verdicts = {one.subject: one.answer for section in result.sections for one in section.verdicts}
    assert verdicts["Hardest rule"] == "Rat card, fly in cup" and verdicts["Checked on people"] == "Not yet"
    assert len(verdicts) == 3
    assert [plot.name for each in result.sections for plot in each.plots if plot.headline] == [
        "hardest_rules"
    ]
    assert not any("-with-" in text or "obust" in text for text in result.findings)
    assert any("not checked against people" in text for text in result.findings)


@pytest.mark.parametrize(("games", "is_clear"), [(9, False), (900, True)])
def test_the_hardest_rule_names_those_that_it_cannot_be_told_from(tmp_path, games, is_clear):
    text = run(tmp_path, games, set="course=dessert").findings[0]
    assert "hardest rule" in text and ("cannot tell it from" not in text) == is_clear
