"""Stars, plates and threshold sensitivity, against figures worked out from the raw rows."""

import math
import statistics
from collections import Counter

import numpy as np
import polars as pl
import pytest

import gamesim
from gamesim.reports.analyses.critter_kitchen.threshold_moves import threshold_trials
from gamesim.reports.experiments.playing import make_matchup
from gamesim.sim.runs import Trial

GAME = "critter-kitchen"


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return gamesim.run(GAME, games=1700, strategy="random", out=tmp_path_factory.mktemp("run"), report=False)


def played(tmp_path, **options):
    return gamesim.run(GAME, out=tmp_path, **{"strategy": "random", "report": False, **options})


def variants(games=100, **options):
    return threshold_trials(Trial(make_matchup(GAME, options), games))


def row_for(result, threshold, move):
    return result.table("threshold_sensitivity").row(
        by_predicate=(pl.col("threshold") == threshold) & (pl.col("move") == move), named=True
    )


def margins(players):
    return [high - second for *_, second, high in map(sorted, players["score"].to_numpy().reshape(-1, 4))]


def changed_winners(before, after):
    winners = (rows.filter(pl.col("win") == 1)["seat"] for rows in (before, after))
    return statistics.fmean(old != new for old, new in zip(*winners, strict=True))


def test_stars_summarises_the_stored_scores(result):
    players, stars = result.table("players"), dict(result.table("stars").select("statistic", "value").rows())
    assert stars["mean score"] == pytest.approx(statistics.fmean(players["score"]))
    assert stars["median"] == statistics.median_low(players["score"])
    assert stars["winner's score"] == pytest.approx(statistics.fmean(players.filter(rank=1)["score"]))
    assert result.table("stars_by_source")["all_players"].sum() == pytest.approx(stars["mean score"])


def test_plate_tiers_follow_the_thresholds(result):
    qualities = result.table("plates")["quality"]
    tiers = Counter((quality > 5) + (quality > 11) + (quality > 20) for quality in qualities)
    table = result.table("plate_tiers")
    assert table["quality"].to_list() == ["under 6", "6 to 11", "12 to 20", "21 and up"]
    assert table["share"].to_list() == pytest.approx([tiers[tier] / len(qualities) for tier in range(4)])


def test_a_move_is_compared_with_the_main_runs_first_deals(result):
    variant, first = "thresholds.four_stars=19", pl.col("game") < 100
    before, after = result.table("players").filter(first), result.table("players", variant=variant)
    old_plates, new_plates = result.table("plates").filter(first), result.table("plates", variant=variant)
    expected = {
        "score_change": after["score"].mean() - before["score"].mean(),
        "score_spread_change": statistics.pstdev(after["score"]) - statistics.pstdev(before["score"]),
        "margin_change": statistics.fmean(margins(after)) - statistics.fmean(margins(before)),
        "four_star_plates_change": (new_plates["quality"] >= 19).mean()
        - (old_plates["quality"] >= 21).mean(),
        "winner_changes": changed_winners(before, after),
        "winner_changes_by_dice": changed_winners(before, result.table("players", variant="other dice")),
        "deals": 100,
    }
    row = row_for(result, "four_stars", -2)
    assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_the_interval_of_a_change_is_over_paired_deals(result):
    after = result.table("players", variant="thresholds.quality_step=5")["score"]
    by_deal = (after - result.table("players")["score"].head(400)).to_numpy().reshape(100, 4).mean(axis=1)
    row = row_for(result, "quality_step", -2)
    reach = 1.984 * statistics.stdev(by_deal) / 10
    unpaired = 1.984 * statistics.stdev(after.to_numpy().reshape(100, 4).mean(axis=1)) * (2 / 100) ** 0.5
    assert reach <= row["score_change_high"] - row["score_change"] < unpaired / 4
    assert row["verdict"] == "changed"
    assert any("quality track's step from 7 to 5" in finding for finding in result.findings)


def test_plates_near_a_threshold_are_counted_on_each_side(result):
    seen = Counter(result.table("plates")["quality"])
    rows = result.table("near_thresholds").filter(threshold="two_stars")
    assert rows["within"].to_list() == [1, 2]
    assert (rows["just_short"] * seen.total()).to_list() == pytest.approx([seen[11], seen[11] + seen[10]])
    assert (rows["just_enough"] * seen.total()).to_list() == pytest.approx([seen[12], seen[12] + seen[13]])


def stars_by_deal(plates, players, thresholds=(6, 12, 21), step=7):
    """A player's mean stars from plates and the quality track, in games without a critic."""
    tiers = [sum(quality >= each for each in thresholds) for quality in plates["quality"]]
    on_plates = np.array([0, 1, 2, 4])[tiers].reshape(-1, 24).sum(axis=1)
    on_track = np.array([math.ceil(each / step) for each in players["menu_quality"]]).reshape(-1, 4)
    return (on_plates + on_track.sum(axis=1)) / 4


def test_rescoring_and_what_players_win_back(tmp_path):
    result = played(tmp_path, games=1700, strategy="planner", set="setup.critic=none")
    plates, players = (result.table(name).filter(pl.col("game") < 100) for name in ("plates", "players"))
    for key, move, rules in [
        ("one_star", 2, {"thresholds": (8, 12, 21)}),
        ("two_stars", -1, {"thresholds": (6, 11, 21)}),
        ("quality_step", -2, {"step": 5}),
        ("four_stars", 2, {"thresholds": (6, 12, 23)}),
    ]:
        row = row_for(result, key, move)
        rescored = stars_by_deal(plates, players, **rules) - stars_by_deal(plates, players)
        assert row["rescored_change"] == pytest.approx(rescored.mean())
        assert row["adapting_gain"] == pytest.approx(row["score_change"] - rescored.mean())
        assert move > 0 or row["won_back"] is None
    after = result.table("players", variant="thresholds.four_stars=23")["score"]
    gained = (after - players["score"]).to_numpy().reshape(100, 4).mean(axis=1) - rescored
    won_back = gained.sum() / -rescored.sum()
    error = statistics.stdev(gained + won_back * rescored) / 10 / -rescored.mean()
    assert (row["won_back"], row["won_back_high"]) == pytest.approx(
        (won_back, won_back + 1.984 * error), 1e-3
    )
    assert any(f"wins back {won_back:.0%}" in finding for finding in result.findings)
    assert not any("changes the winner" in finding for finding in result.findings)


def test_a_plate_that_falls_under_the_lowest_threshold_loses_its_bonus(tmp_path):
    result = played(tmp_path, games=340, set="setup.critic=capybara")
    lost = result.table("plates").filter(pl.col("game") < 20, quality=6).height
    assert lost and row_for(result, "one_star", 1)["rescored_change"] == pytest.approx(-2 * lost / 80)


def test_the_largest_move_names_those_that_it_cannot_be_told_from(result, tmp_path):
    assert any("from 7 to 5 changes mean stars most" in finding for finding in result.findings)
    # At such a step every move is worth the same nothing, and the plates' thresholds are close rivals.
    level = played(tmp_path, games=1700, set=["thresholds.quality_step=900", "cooking.tier_stars=[2,4,6]"])
    [headline] = (each for each in level.sections if "threshold" in each.title)
    assert "cannot tell that from moving the" in headline.findings[0].text
    assert "most" not in headline.findings[0].text


def test_changed_says_when_its_interval_reaches_inside_the_margin(result):
    for row in result.table("threshold_sensitivity").to_dicts():
        inside = row["score_change_low"] < 0.25 and row["score_change_high"] > -0.25
        assert row["may_be_within_margin"] == (row["verdict"] == "changed" and inside)


@pytest.mark.parametrize(("games", "each"), [(1, 1), (17, 1), (18, 2), (100_000, 5883)])
def test_the_variants_share_about_as_many_games_as_the_main_run(games, each):
    assert [trial.games for trial in variants(games)] == [each] * 17


def test_thresholds_move_from_the_users_values_and_nothing_else_does():
    trials = variants(set=["thresholds.four_stars=30", "bag.allspice=5"], seed=9)
    moved = {trial.matchup.rules.thresholds.four_stars for trial in trials}
    assert moved == {28, 29, 30, 31, 32}
    assert {(trial.matchup.rules.bag.allspice, trial.matchup.seed) for trial in trials} == {(5, 9)}


def test_one_game_is_enough_and_invalid_moves_are_named(tmp_path):
    result = played(tmp_path, games=1, set=["thresholds.one_star=2", "thresholds.two_stars=19"], report=True)
    tried = set(result.table("threshold_sensitivity").select("threshold", "value").rows())
    assert len(tried) == 13
    assert not tried & {("one_star", 0), ("two_stars", 21), ("four_stars", 19)}
    left_out = "the 1-star threshold at 0, the 2-star threshold at 21 and the 4-star threshold at 19"
    assert f"leaves out {left_out}" in " ".join(str(result).split())
    assert set(result.table("threshold_sensitivity")["verdict"]) == {"undecided"}
    assert len(list(tmp_path.glob("*/plots/*.png"))) == 5


def test_a_kitchen_in_which_nothing_scores_still_reports(tmp_path):
    out_of_reach = ["thresholds.one_star=900", "thresholds.two_stars=950", "thresholds.four_stars=9999"]
    result = played(tmp_path, games=20, set=out_of_reach)
    assert result.table("plate_tiers").select("tier", "share").rows() == [(0, 1.0)]
    assert result.plot("plate_quality").axes


def test_solo_counts_only_the_player_and_calls_the_rival_unofficial(tmp_path):
    result = played(tmp_path, games=34, players=1)
    player = result.table("players").filter(seat=0)
    assert result.table("stars")["value"][0] == pytest.approx(player["score"].mean())
    assert all("unofficial" in section.basis for section in result.sections)
    moved = result.table("players", variant="thresholds.quality_step=5").filter(seat=0)["score"]
    assert row_for(result, "quality_step", -2)["score_change"] == pytest.approx(
        moved.mean() - player["score"][:2].mean()
    )
