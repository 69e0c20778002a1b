"""Calibration, on trials that the engine played with known settings, and on trials of other origin."""

import math
import re
import tarfile
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from ratto_timings import PLANTED, SHAPES, by_rule, timings
from ratto_trials import playtest, rules_with

import gamesim
from gamesim.reports.analyses.ratto_zakko.calibration.expectation import Expectation
from gamesim.reports.analyses.ratto_zakko.calibration.groups import grouped
from gamesim.reports.analyses.ratto_zakko.calibration.observed import observed_rules
from gamesim.reports.analyses.ratto_zakko.calibration.targets import Targets
from gamesim.reports.analyses.ratto_zakko.rule_words import SITUATIONS
from gamesim.sim.errors import InputError
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.rules import load_rules

TIMINGS = Path(__file__).parent / "timings"
STROOP = Path(__file__).parents[3] / "shared/reference/stroop/pratte2010_stroop.csv"
RELEASED = Path(__file__).parents[1] / "stored/format_1/calibrate.tar.xz"
TRUTH = {
    "race.t0": 0.3,
    "race.mu_conflict": -0.5,
    "race.mu_neutral": -0.65,
    "race.mu_colour_helps": -0.68,
    "delays.override": 0.15,
    "delays.recall": 0.25,
    "people.missed_move": 0.15,
    "people.spread": 0.25,
    "movement.shout": 0.2,
}
SHOUTED = ["food-with-fly", "food-under-rat", "food-under-rat-and-fly", "rat", "rat-with-fly"]


def calibrated(folder, trials, **options):
    file = folder / "trials.csv"
    trials.drop("line", "stray", strict=False).write_csv(file, separator=";", decimal_comma=True)
    result = gamesim.calibrate(file, out=folder / "out", report=False, **options)
    file.unlink()
    return result


def written(result):
    return load_rules(GAME, result.folder / "calibrated.toml")


def settings_of(result):
    return {row["setting"]: row for row in result.table("calibrated_settings").to_dicts()}


def movement(grab=0.28, shout=0.1, knock=0.1):
    return pl.col("rule").replace_strict(dict.fromkeys(SHOUTED, shout) | {"knock": knock}, default=grab)


def groups_of(trials):
    blanks = {"course": "", "place": "", "timing": "table", "surprise": None}
    absent = {name: pl.lit(blank) for name, blank in blanks.items() if name not in trials.columns}
    return grouped(trials.with_columns(**absent).cast({"surprise": pl.Float64}))


def assert_close(predictions, seen, seconds=0.03, share=0.015):
    both = seen.join(predictions, on="rule")
    assert both.height == seen.height
    assert (both["predicted_time"] - both["time"]).abs().max() <= seconds
    assert (both["predicted_errors"] - both["errors"]).abs().max() <= share


# Where people differ, the draw of people adds noise, and the quick ones lose the fly less often.
@pytest.mark.parametrize(
    ("changes", "seconds"),
    [
        ({"people.spread": 0}, 0.008),
        ({}, 0.025),
        ({"people.spread": 0, "extra_time.rat": 0.4, "extra_time.fly": -3, "extra_risk.knock": 1}, 0.012),
        # The race's chances must sum to 1 even where wrong responses can finish at once.
        ({"people.spread": 0, "race.t0": 2.75, "race.sigma_wrong": 5, "race.sigma_right": 0.2}, 0.015),
    ],
)
def test_the_worked_out_race_is_the_one_that_the_engine_plays(changes, seconds):
    rules, trials = rules_with(TRUTH | changes), playtest(TRUTH | changes, games=3000, seed=1)
    groups = groups_of(trials.head(5000))
    times, errors, _ = Expectation(rules, groups, 0).worked_out(rules, {}, Targets(groups))
    assert_close(
        groups.cells.with_columns(predicted_time=times, predicted_errors=errors),
        by_rule(trials),
        seconds,
        0.01,
    )


def test_known_settings_are_recovered_and_written(tmp_path):
    result = calibrated(tmp_path, playtest(TRUTH, games=30, seed=2))
    rules, settings = written(result).model_dump(), settings_of(result)
    for key, truth in TRUTH.items():
        section, name = key.split(".")
        row = settings[key]
        assert rules[section][name] == row["value"]
        # One and a half intervals, since nine are tested at once.
        assert abs(row["value"] - truth) < 0.75 * (row["value_high"] - row["value_low"]), key
    assert rules["delays"]["override"] == pytest.approx(0.15, abs=0.025)
    assert rules["delays"]["recall"] == pytest.approx(0.25, abs=0.03)
    assert result.findings[0].startswith("The model fits the 10 rules")
    assert gamesim.load(result.folder).findings == result.findings


@pytest.mark.parametrize(("shape", "pace", "rules"), [*zip(SHAPES, (0.5, 2, 1), (10, 6, 2), strict=True)])
def test_other_peoples_times_are_fitted_through_strays_and_the_rules_give_them(tmp_path, shape, pace, rules):
    trials = timings(dict(list(PLANTED.items())[:rules]), shape, pace, strays=0.04)
    result = calibrated(tmp_path, trials)
    predictions = result.table("observed_and_predicted")
    assert_close(predictions, by_rule(trials))
    # Other games than the fit's own. The margins are about four standard errors of the rarest rule.
    replayed = by_rule(playtest(written(result).model_dump(), games=1500, seed=9))
    assert_close(predictions, replayed.join(predictions.select("rule"), on="rule"), 0.025 * pace, 0.015)


def test_a_sure_fly_card_is_fitted_although_the_flys_other_rules_draw_errors(tmp_path):
    trials = timings(
        {"fly": (1.2, 0.02), "food-with-fly": (1.3, 0.12), "rat-with-fly": (1.4, 0.17), "rat": (1.3, 0.04)}
    )
    assert_close(calibrated(tmp_path, trials).table("observed_and_predicted"), by_rule(trials))


def test_people_quicker_than_the_assumed_movement_are_fitted(tmp_path):
    result = gamesim.calibrate(TIMINGS / "quick.csv", out=tmp_path, report=False)
    trials = pl.read_csv(TIMINGS / "quick.csv").select("rule", seconds="time", right=pl.col("correct") == 1)
    assert_close(result.table("observed_and_predicted"), by_rule(trials))
    assert written(result).race.t0 + written(result).movement.grab < trials["seconds"].min()
    stored = (
        result.table("reactions")
        .filter(rule="fly")
        .select("decision_time", "responses", "errors")
        .cast(pl.Float64)
        .sum()
    )
    seconds, responses, errors = stored.row(0)
    assert result.table("observed_and_predicted").filter(rule="fly")[
        "predicted_time", "predicted_errors"
    ].row(0) == pytest.approx(
        (seconds / (responses - errors) + written(result).movement.grab, errors / responses)
    )
    assert any("Never observed" in text and "5 of the 10" in text for text in result.findings)


@pytest.mark.skipif(not STROOP.exists(), reason="The Stroop trials are not part of the project")
def test_real_people_are_fitted(tmp_path):
    rules = {"congruent": "food-own-colour", "neutral": "fly", "incongruent": "food-wrong-colour"}
    trials = pl.read_csv(STROOP).select(
        "subject",
        rule=pl.col("condition").replace(rules),
        seconds=pl.col("rt_ms") / 1000,
        right=pl.col("correct") == 1,
    )
    result = calibrated(tmp_path, trials)
    assert_close(
        result.table("observed_and_predicted"), by_rule(trials.filter(pl.col("seconds").is_between(0.2, 3)))
    )
    assert result.table("observed_ranking")["rule"].to_list() == [
        "food-wrong-colour",
        "fly",
        "food-own-colour",
    ]


def test_a_delay_on_single_rules_comes_back_and_a_key_leaves_the_movements_alone(tmp_path):
    planted = {"fly-under-rat": 0.3, "food-under-rat": 0.4}
    delay = pl.col("rule").replace_strict(planted, default=0.0)
    trials = playtest(games=20).with_columns(
        pl.col("seconds") - movement() + 0.15 + delay, timing=pl.lit("keys")
    )
    result = calibrated(tmp_path, trials)
    rules = written(result)
    for rule, seconds in planted.items():
        assert rules.extra_time.of(rule) == pytest.approx(seconds, abs=0.06)
        assert any(f"{SITUATIONS[rule]} takes" in text for text in result.findings)
    assert rules.movement == rules_with().movement
    assert "press" not in (result.folder / "calibrated.toml").read_text()


@pytest.mark.parametrize("jitter", [0, 0.04])
def test_one_steady_player_who_never_errs_is_fitted(tmp_path, jitter):
    rule = np.repeat(list(PLANTED), 12)
    seconds = (
        np.random.default_rng(0).normal(0.95, jitter, 120) + 0.4 * (rule == "rat") + 0.25 * (rule == "fly")
    )
    trials = pl.DataFrame({"player": "a", "timing": "keys", "rule": rule, "seconds": seconds, "right": True})
    result = calibrated(tmp_path, trials)
    assert_close(result.table("observed_and_predicted"), by_rule(trials), share=0.03)
    assert written(result).extra_time.rat > 0.3
    [slowest] = [text for text in result.findings if text.startswith("By time alone")]
    assert re.findall(r" at (\d\.\d)", slowest) == ["1.3", "1.2"]


def test_each_timing_of_a_mixed_file_has_its_own_time_outside_the_decision(tmp_path):
    trials = playtest(games=40).with_columns(
        timing=pl.col("line").mod(5).replace_strict({0: "keys", 1: "touch"}, default="table")
    )
    outside = (
        pl.col("timing").replace_strict({"keys": 0.05, "touch": 0.3}, default=None).fill_null(movement())
    )
    result = calibrated(tmp_path, trials.with_columns(pl.col("seconds") - movement() + outside))
    found = {key: row["value"] for key, row in settings_of(result).items()}
    assert found["press.touch"] - found["press.keys"] == pytest.approx(0.25, abs=0.03)
    assert found["movement.grab"] - found["press.keys"] == pytest.approx(0.23, abs=0.03)
    assert written(result).movement.grab == pytest.approx(0.28, abs=0.06)


def test_the_pages_deal_and_its_right_answers_are_allowed_for(tmp_path):
    # 4 bits are 1.6 more than any plain grab has in the deck's usual tables, so about 0.24 s at the default.
    plain = pl.col("rule").is_in(["food-own-colour", "food-wrong-colour"])
    trials = playtest({"knock_outranks": True}, games=12).with_columns(
        gamesim_timings=1, rules=pl.lit("fly_under_rat=grab knock_outranks=true")
    )
    before = "time_before_fit"
    usual = calibrated(tmp_path, trials).table("observed_and_predicted")
    result = calibrated(tmp_path, trials.with_columns(surprise=pl.when(plain).then(4.0)))
    gaps = usual.with_columns(gap=result.table("observed_and_predicted")[before] - usual[before])
    assert gaps.filter(plain)["gap"].to_list() == pytest.approx([0.22, 0.22], abs=0.04)
    assert (gaps.filter(~plain)["gap"] == 0).all() and written(result).knock_outranks
    with pytest.raises(
        InputError, match='played with fly_under_rat = "grab", but your rules have "shout-rat"'
    ):
        calibrated(tmp_path, trials, set="fly_under_rat=shout-rat")


PAIR = {"fly": (1.0, 0.05), "rat": (1.6, 0.05)}
SWAPPED = timings({"fly": (1.6, 0.05), "rat": (1.0, 0.05)}, seed=1).with_columns(timing=pl.lit("touch"))


@pytest.mark.parametrize(
    ("trials", "reason"),
    [
        (timings(PAIR, people=3, each=3), "needs 20 observations, and there are 18"),
        (timings(PAIR, pace=9), "past the limit"),
        (timings(PAIR, strays=0.4), "far too quick or too slow"),
        (timings(PAIR).with_columns(~pl.col("right")), "most responses are marked as wrong"),
        (pl.concat([timings(PAIR).with_columns(timing=pl.lit("keys")), SWAPPED]), "misses the time of"),
        (timings(PAIR, spread=1.15, people=60, each=10), "on a limit of people.spread"),
    ],
)
def test_a_failure_is_said_first_and_writes_no_rules_but_a_ranking(tmp_path, capsys, trials, reason):
    result = calibrated(tmp_path, trials)
    assert reason in result.findings[0] and "no rules were written" in result.findings[0]
    assert reason in capsys.readouterr().err
    assert not (result.folder / "calibrated.toml").exists()
    ranking = result.table("observed_ranking")
    assert ranking["rule"][0] == "rat" and ranking["difficulty_high"].is_finite().all()


def test_a_failed_fit_has_a_page_and_disowns_the_rules_of_an_earlier_one(tmp_path):
    gamesim.calibrate([TIMINGS / "clean.csv", TIMINGS / "quick.csv"], out=tmp_path / "out", report=False)
    calibrated(tmp_path, timings(PAIR, pace=9))
    assert "left from an earlier run" in gamesim.report(tmp_path / "out").findings[1]
    assert "The fit failed" in (tmp_path / "out/report.html").read_text("utf-8")


def test_observed_intervals_hold_the_truth_although_people_differ():
    held, false_alarms = [], 0
    for seed in range(100):
        rows = observed_rules(groups_of(timings({"fly": (1.2, 0.1), "rat": (1.2, 0.1)}, people=8, seed=seed)))
        truths = {"observed_time": 1.2, "observed_errors": 0.1, "difficulty": 1.2 / 0.9}
        held += [
            [row[f"{name}_low"] <= truth <= row[f"{name}_high"] for name, truth in truths.items()]
            for row in rows
        ]
        false_alarms += not any(row["rivals"] for row in rows)
    assert (np.mean(held, axis=0) > 0.89).all() and np.mean(held) < 0.99 and false_alarms <= 10


def test_an_interval_is_that_of_the_peoples_own_means():
    trials = pl.DataFrame(
        {"player": ["a", "b", "c"] * 10, "rule": "fly", "seconds": [0.8, 1.0, 1.2] * 10, "right": True}
    )
    [row] = observed_rules(groups_of(trials))
    assert row["observed_time_high"] == pytest.approx(1 + 4.3027 * 0.2 / math.sqrt(3), abs=1e-4)


def test_a_rule_that_cannot_arise_is_refused_before_anything_is_written(tmp_path):
    trials = playtest(games=1).with_columns(rule=pl.lit("knock"))
    with pytest.raises(InputError, match=r"trials.csv, line \d+: .*knock never arises in the starter course"):
        calibrated(tmp_path, trials)
    assert not (tmp_path / "out").exists()


def test_calibrations_of_the_first_release_still_report_and_a_bad_one_is_called_so(tmp_path):
    with tarfile.open(RELEASED) as archive:
        archive.extractall(tmp_path, filter="data")
    good, bad = (gamesim.load(tmp_path / name) for name in ("good", "bad"))
    assert good.findings[0].startswith("The model fits") and good.table("rule_difficulty").height
    assert bad.findings[0].startswith("The fit failed, so do not use its rules")
    assert bad.table("observed_and_predicted")["observations"].sum() == 600
    assert bad.table("observed_ranking")["rule"][0] == "food-with-fly"
