"""Calibration, on trials that the engine played with known settings."""

import numpy as np
import polars as pl
import pytest
from ratto_trials import playtest, rules_with

import gamesim
from gamesim.reports.analyses.ratto_zakko.calibration.likelihood import Likelihood
from gamesim.reports.analyses.ratto_zakko.calibration.situations import simulate_situations
from gamesim.reports.analyses.ratto_zakko.calibration.speeds import STRANGER
from gamesim.sim.errors import InputError
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.rules import load_rules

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


def calibrated(folder, trials, **options):
    file = folder / "trials.csv"
    trials.drop("line").write_csv(file, separator=";", decimal_comma=True)
    result = gamesim.calibrate(file, out=folder / "out", report=False, **options)
    file.unlink()
    return result


# Where people differ, the draw of people adds noise, and the quick ones lose the fly less often.
@pytest.mark.parametrize(("spread", "seconds"), [(0, 0.008), (0.25, 0.025)])
def test_the_likelihood_predicts_what_the_engine_plays(spread, seconds):
    changes = TRUTH | {"people.spread": spread}
    rules, trials = rules_with(changes), playtest(changes, games=3000, seed=1)
    model = Likelihood(rules, simulate_situations(rules, 0), trials, np.full(trials.height, STRANGER))
    time, errors = model.expected(rules, np.array([]))
    misses = (
        trials.with_columns(time=time, errors=errors)
        .group_by("rule")
        .agg(
            time=(pl.col("seconds") - pl.col("time")).filter("right").mean().abs(),
            errors=(1 - pl.col("right") - pl.col("errors")).mean().abs(),
        )
    )
    assert misses.height == 10 and misses["time"].max() < seconds and misses["errors"].max() < 0.01


def test_known_settings_are_recovered_and_written(tmp_path):
    result = calibrated(tmp_path, playtest(TRUTH, games=30, seed=2))
    rules = load_rules(GAME, tmp_path / "out/calibrated.toml").model_dump()
    settings = {row["setting"]: row for row in result.table("calibrated_settings").to_dicts()}
    for key, truth in TRUTH.items():
        section, name = key.split(".")
        row = settings[key]
        assert rules[section][name] == row["value"]
        if section != "race" or row["status"] == "fitted":
            # One and a half intervals, since nine are tested at once.
            assert abs(row["value"] - truth) < 0.75 * (row["value_high"] - row["value_low"]), key
    assert rules["delays"]["override"] == pytest.approx(0.15, abs=0.025)
    assert rules["delays"]["recall"] == pytest.approx(0.25, abs=0.03)
    assert settings["movement.grab"]["status"] == "kept"
    assert any("within chance of yours" in finding for finding in result.findings)
    assert gamesim.load(result.folder).findings == result.findings


def test_what_the_observations_cannot_tell_is_kept_and_a_misfit_is_reported(tmp_path):
    plain = playtest(games=8).filter(rule="fly").drop("player", "course")
    # The model has no way to make a covered fly much slower than a free one.
    slow = plain.with_columns(rule=pl.lit("fly-under-rat"), seconds=pl.col("seconds") + 0.5)
    result = calibrated(tmp_path, pl.concat([plain, slow]))
    settings = result.table("calibrated_settings")
    for key in ("delays.override", "delays.recall", "movement.knock", "people.spread"):
        row = settings.row(by_predicate=pl.col("setting") == key, named=True)
        assert (row["status"], row["value"], row["value_low"]) == ("kept", row["before"], None)
    assert any("misses the time of fly" in finding for finding in result.findings)


def test_a_rule_that_cannot_arise_is_refused_before_anything_is_written(tmp_path):
    trials = playtest(games=1).with_columns(rule=pl.lit("knock"))
    with pytest.raises(InputError, match="trials.csv, line 2: .*knock never arises in the starter course"):
        calibrated(tmp_path, trials)
    assert not (tmp_path / "out").exists()
