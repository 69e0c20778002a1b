"""Stars, plates and threshold sensitivity, against figures worked out from the raw rows."""

import statistics
from collections import Counter

import polars as pl
import pytest

import gamesim
from gamesim.reports.analyses.critter_kitchen import KitchenAnalyses
from gamesim.reports.experiments.playing import make_matchup
from gamesim.sim.runs import Trial

GAME = "critter-kitchen"


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return gamesim.run(GAME, games=1700, strategy="random", out=tmp_path_factory.mktemp("run"), report=False)


def played(tmp_path, **options):
    return gamesim.run(GAME, out=tmp_path, **{"strategy": "random", "report": False, **options})


def variants(games=100, **options):
    return KitchenAnalyses().run_trials(Trial(make_matchup(GAME, options), games))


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
    assert "leaves out one_star = 0, two_stars = 21 and four_stars = 19" in " ".join(str(result).split())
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
