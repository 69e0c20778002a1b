"""The second and the strongest player of `run`, and the first screen that they feed."""

import shlex
import statistics
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import gamesim
from gamesim.reports.analyses.critter_kitchen import KitchenAnalyses
from gamesim.reports.analyses.critter_kitchen.other_players import other_player_trials
from gamesim.reports.analyses.critter_kitchen.second_opinions import seat_check, star_check
from gamesim.reports.experiments.playing import make_matchup
from gamesim.reports.experiments.robustness import made_apart, robust_mark, second_table
from gamesim.reports.statistics import figures, mean
from gamesim.reports.statistics.rivals import paired_rivals
from gamesim.sim.runs import Trial, open_run
from gamesim.strategies.critter_kitchen import Planner, Search

GAME = "critter-kitchen"


def trials(games, **options):
    return {one.variant: one for one in other_player_trials(Trial(make_matchup(GAME, options), games))}


def labels(matchup):
    return [strategy.label for strategy in matchup.strategies]


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    options = {"players": 2, "set": "bag.allspice=4", "report": False}
    return gamesim.run(GAME, games=2000, out=tmp_path_factory.mktemp("run"), **options)


@pytest.mark.parametrize(
    ("first", "second"),
    [("planner", "heuristic"), ("heuristic", "planner"), ("critic-first", "heuristic"), ("casual", None)],
)
def test_the_second_strategy_is_never_the_first_with_a_weight_moved(first, second):
    table = second_table(make_matchup(GAME, {"strategy": first}))
    assert (table and table.strategies[0].label) == second


def test_only_code_of_its_own_makes_a_strategy_apart():
    class Keen(Planner):
        """It has one more parameter, and moves another."""

        rumors, spare = 3.0, 1
        limits = {"spare": (0, 5)}

    class Hasty(Keen):
        def pick(self, view, dice):
            return view.offer[0]

    assert not made_apart(Planner(), Keen()) and made_apart(Keen(), Hasty())
    assert second_table(make_matchup("ratto-zakko", {})) is None


def test_the_samples_grow_with_the_run_and_a_small_run_has_none():
    assert not trials(1999) and not trials(100_000, strategy="greedy")
    assert "strongest player" not in trials(49_999)
    for games, sizes in {2000: (1000, 100), 100_000: (6000, 500), 400_000: (24_000, 2000)}.items():
        found = trials(games)
        assert (
            found["second strategy"].games,
            found["second strategy, thresholds.one_star=4"].games,
        ) == sizes
    strongest = trials(100_000)["strongest player"]
    assert (strongest.games, labels(strongest.matchup)) == (10, ["search", *["planner"] * 3])
    solo = trials(100_000, players=1)["strongest player"].matchup
    assert (labels(solo), solo.rotate) == (["search", "rival"], False)


def test_the_second_strategys_figures_are_those_of_its_rows(result):
    rows = {row["finding"]: row for row in result.table("second_opinion").to_dicts()}
    second = result.table("players", variant="second strategy")
    moved = result.table("players", variant="second strategy, thresholds.quality_step=5")
    assert set(second["strategy"]) == {"heuristic"} and set(result.table("players")["strategy"]) == {
        "planner"
    }
    assert rows["Players score about so much"]["figure"] == pytest.approx(second["score"].mean())
    step = rows["The quality track's step matters"]
    assert step["figure"] == pytest.approx(moved["score"].mean() - second["score"].head(200).mean())
    assert step["robust"] == "yes"


def test_the_first_screen_has_four_verdicts_two_plots_and_commands_with_the_runs_rules(result):
    assert sum(len(section.verdicts) for section in result.sections) == 4
    plots = [plot.name for section in result.sections for plot in section.plots if plot.headline]
    assert plots == ["stars", "threshold_sensitivity"]
    commands = [shlex.split(one.command) for each in result.sections for one in each.findings if one.command]
    assert any(each[1] == "sweep" and "thresholds.quality_step=5..9" in each for each in commands)
    assert all("bag.allspice=4" in each for each in commands)
    assert not any(
        code in text for text in result.findings for code in ("four_stars", "quality_step", "seat 0")
    )


def test_a_finding_that_the_second_strategy_contradicts_is_not_robust(tmp_path):
    main = Trial(make_matchup(GAME, {"players": 2}), 3000)
    others = [
        Trial(make_matchup(GAME, {"players": 2, "strategy": name}), games, name)
        for name, games in {"heuristic": 3000, "random": 100, "critic-first": 2}.items()
    ]
    with open_run(tmp_path, jobs=1) as run:
        planner, heuristic, random, variation = run.play([replace(main, games=300), *others])
    assert star_check(planner, planner).holds and not star_check(planner, random).holds
    wins = dict(heuristic.table("players").group_by("priority").agg(pl.mean("win")).collect().rows())
    front_ahead, front_behind = (
        seat_check(pl.DataFrame({"priority": [1, 2], "win_rate": rates}), False, heuristic)
        for rates in ([0.6, 0.4], [0.4, 0.6])
    )
    assert front_ahead.figure.value == pytest.approx(100 * (wins[1] - wins[2]))
    assert front_ahead.holds and not front_behind.holds
    assert not seat_check(pl.DataFrame({"priority": [1, 2], "win_rate": [0.5, 0.5]}), True, heuristic).holds
    assert robust_mark(heuristic, True).startswith("Robust")
    assert robust_mark(variation, True).startswith("Not shown to be robust")


def test_the_strongest_player_is_set_beside_the_same_seats_and_deals(tmp_path):
    wanted = trials(50_000)
    strongest = wanted["strongest player"]
    quick = replace(strongest.matchup, strategies=(Search(budget=2), *strongest.matchup.strategies[1:]))
    played = [Trial(make_matchup(GAME, {}), 20), replace(wanted["second strategy"], games=20)]
    with open_run(tmp_path, jobs=1) as run:
        main, _, searched = run.play([*played, replace(strongest, matchup=quick)])
    sections = KitchenAnalyses().run_sections(run.stored, main)
    [table] = (table.frame for each in sections for table in each.tables if table.name == "strongest_player")
    own = searched.table("players").filter(pl.col("strategy") != "planner").collect()
    assert own["seat"].to_list() == [0, 1, 2, 3, 0]
    usual = main.table("players").collect()["score"].gather(own["game"] * 4 + own["seat"])
    gains, stars = own["score"] - usual, table.row(0, named=True)
    assert (stars["usual"], stars["difference"]) == pytest.approx((usual.mean(), gains.mean()))
    assert stars["difference_high"] >= gains.mean() + 2.776 * statistics.stdev(gains) / 5**0.5


def test_a_resumed_run_gains_the_second_opinion_and_keeps_it(tmp_path):
    options = {"players": 2, "out": tmp_path, "report": False}
    small = gamesim.run(GAME, games=50, **options)
    assert "second_opinion" not in small.table_names
    assert "Not tried" in [verdict.answer for each in small.sections for verdict in each.verdicts]
    assert "second_opinion" in gamesim.run(GAME, games=2000, resume=True, **options).table_names
    loose = gamesim.run(GAME, precision=2, resume=True, **options)
    assert "second_opinion" in loose.table_names and loose.table("players").height == 4000


def test_rivals_are_found_deal_by_deal_and_seldom_is_an_equal_left_out():
    def rivals(columns, by_size=False):
        rows = pl.LazyFrame({"deal": range(200), **columns})
        found = dict(zip(columns, figures([rows], [[mean(name) for name in columns]])[()][0], strict=True))
        best = max(found, key=lambda name: abs(found[name].value) if by_size else found[name].value)
        return paired_rivals(found, best, by_size)

    random = np.random.default_rng(1)
    shared, (a, b, c) = random.normal(0, 10, 200), random.normal(0, 0.1, (3, 200))
    assert rivals({"a": shared + a + 1, "b": shared + b + 0.6, "c": shared + c + 0.999}) in (["a"], ["c"])
    assert rivals({"up": a + 1, "down": b - 1.001, "small": c + 0.5}, by_size=True) in (["up"], ["down"])
    equals = [dict(zip("abcdefgh", random.normal(0, 1, (8, 200)), strict=True)) for _ in range(100)]
    assert sum(len(rivals(each)) < 7 for each in equals) <= 9
