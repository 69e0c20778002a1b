import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gamesim
from gamesim import InputError
from gamesim.sim.runs.stored import played_here
from gamesim.strategies.learning import course, kept

QUICK = {"games": 40, "players": 2, "jobs": 1, "report": False}
TINY = "learned:games=30"


def run(game, **options):
    return gamesim.run(game, **QUICK | {"strategy": TINY} | options)


def test_it_trains_once_for_a_game_its_rules_players_seed_and_budget(market, trainings):
    first = run(market).table("players")
    assert run(market, games=60, jobs=2).table("players").head(80).equals(first)
    run(market, strategy=[TINY, "coins"])
    assert len(trainings) == 1
    changes = [{"set": "gem=4"}, {"players": 3}, {"seed": 1}, {"strategy": "learned:games=31"}]
    for count, change in enumerate([*changes, {"strategy": f"{TINY},training=2"}], start=2):
        run(market, **change)
        assert len(trainings) == count
    assert len({file.read_bytes() for file in Path("cache/players").iterdir()}) == 6


def test_it_trains_again_after_an_edit_to_the_code_or_its_data(market, trainings):
    reading = 'int(open(__file__.replace("market.py", "rock" + ".t" + "xt")).read())'
    market.write_text(market.read_text().replace("choice, -3", f"choice, {reading}"))
    for count, worth in [(1, "-3"), (1, "-3"), (2, "-10")]:
        Path("rock.txt").write_text(worth)
        run(market)
        assert len(trainings) == count
    market.write_text(market.read_text().replace("roll(6)", "roll(8)"))
    run(market)
    assert len(trainings) == 3


def test_a_damaged_or_unwritable_cache_costs_only_a_training(market, monkeypatch, capsys):
    first = run(market).table("players")
    [file] = Path("cache/players").iterdir()
    file.write_bytes(file.read_bytes()[:99])
    assert run(market).table("players").equals(first)
    monkeypatch.setenv("GAMESIM_CACHE", str(market))
    assert run(market).table("players").equals(first)
    assert "Cannot keep the player" in capsys.readouterr().err


def test_show_and_resume_use_the_folders_copy(market, trainings):
    whole = run(market, games=80, out="whole").table("players")
    story = gamesim.show(run(market).folder, 7)
    shutil.rmtree("cache")
    played_here.clear()
    assert gamesim.show("results", 7) == story
    assert run(market, games=80, resume=True).table("players").equals(whole)
    assert len(trainings) == 1
    # The copy moves with its run.
    run(market, strategy="random")
    played_here.clear()
    assert gamesim.show(next(Path("results/earlier").iterdir()), 7) == story
    assert not Path("results/market/trained").exists()


def test_a_lost_copy_stops_show_and_is_made_again_by_resume(market):
    run(market)
    played_here.clear()
    [copy] = Path("results/market/trained").iterdir()
    copy.write_bytes(b"lost")
    with pytest.raises(InputError, match="missing or damaged"):
        gamesim.show("results", 0)
    run(market, resume=True)
    played_here.clear()
    assert gamesim.show("results", 0).lines


def test_a_file_that_changes_still_shows_but_does_not_resume(market, learnt):
    shutil.copy(learnt.folder / "player.npz", "mine.npz")
    story = gamesim.show(run(market, strategy=["mine.npz", "coins"]).folder, 3)
    shutil.copy(
        min(learnt.folder.glob("*/trained/*"), key=lambda f: f.read_bytes() == Path("mine.npz").read_bytes()),
        "mine.npz",
    )
    played_here.clear()
    assert gamesim.show("results", 3) == story
    with pytest.raises(InputError, match="file of the strategy mine.npz has changed"):
        run(market, strategy=["mine.npz", "coins"], games=80, resume=True)


def test_a_comparison_trains_on_for_both_sides_and_twice_over(market, trainings):
    result = gamesim.compare(market, set="gem=-2", strategy="learned:games=900", **QUICK | {"games": 200})
    assert trainings == [(900, False), (300, True), (300, True)] * 2
    # Four gems of 3 become four coins of 1. A player that kept to gems would lose 20 points.
    [score] = result.table("comparison").filter(measure="score").iter_rows(named=True)
    assert -14 < score["difference"] < -7 and score["robust"] == "yes"
    assert "holds for an independent training" in " ".join(result.findings)


def test_many_variants_share_three_trainings(market, trainings):
    gamesim.sweep(market, "gem=-2..9", strategy="learned:games=40", **QUICK | {"games": 4})
    assert sorted(trainings) == [(10, True)] * 24 + [(40, False)] * 2


def test_tune_trains_on_for_each_candidate_and_the_confirmation(market, trainings):
    gamesim.tune(market, "gem=3..4", "score=20", strategy=TINY, **QUICK)
    assert [each for each in trainings if each != (10, True)] == [(30, False)] * 2
    assert len(trainings) == 2 + len(json.loads(Path("results/run.json").read_text())["trials"])


def test_a_slow_game_goes_by_the_clock_and_the_report_says_so(market, trainings, monkeypatch):
    monkeypatch.setattr(course, "MOST_SECONDS", 1)
    monkeypatch.setattr(course, "DEFAULT_MOVES", 10**10)
    monkeypatch.setattr(kept, "_LEAST_TIMED_SECONDS", 0)
    for _ in range(2):
        assert "trained by the clock" in run(market, strategy="learned").findings[0]
    assert trainings.count((10**10, False)) == 1


def test_a_balance_file_finds_its_player_beside_it(market, learnt):
    Path("ci").mkdir()
    shutil.copy(learnt.folder / "player.npz", "ci/mine.npz")
    limit = "[[limit]]\nmeasure = 'score'\nmin = {}\n"
    Path("ci/balance.toml").write_text(
        f"game = '../market.py'\nplayers = 2\nstrategy = 'mine.npz'\n{limit.format(13)}"
        f"{limit.format(-9)}strategy = '{TINY}'\n"
    )
    assert gamesim.check("ci/balance.toml", games=200, jobs=1, report=False).exit_status == 0


def test_a_tournament_trains_it_only_if_it_is_entered(market, trainings):
    assert "learned" not in gamesim.tournament(market, **QUICK).table("ranking")["strategy"]
    assert not trainings
    assert (
        TINY
        in gamesim.tournament(market, strategy=[TINY, "coins", "random"], **QUICK).table("ranking")[
            "strategy"
        ]
    )
    assert len(trainings) == 1


def test_search_takes_a_file_or_trains(market, learnt, trainings):
    for player in (learnt.folder / "player.npz", TINY):
        story = gamesim.show(run(market, strategy=f"search:budget=3,player={player}", games=2).folder, 1)
        played_here.clear()
        assert gamesim.show("results", 1) == story
    assert trainings == [(30, False)]
    with pytest.raises(InputError, match="name a player.npz or `learned`"):
        run(market, strategy="search:player=coins")


def test_a_cluster_plays_the_same_games(market):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 2, "processes": False, "host": "127.0.0.1"}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        protocol="tcp", dashboard_address=None, scheduler_kwargs=scheduler, **options
    ) as local:
        there = run(market, games=600, scheduler=local.scheduler_address).table("players")
    assert there.equals(run(market, games=600).table("players"))


def test_only_random_players_of_a_users_game_are_told_of_it(market):
    def recommends(game, **options):
        notes = gamesim.run(game, **QUICK | options).sections[0].assumptions
        return any("--strategy learned" in note for note in notes)

    assert recommends(market)
    assert not recommends(market, strategy=["random", "coins"])


def test_listing_and_verifying_load_no_learner(market):
    script = (
        "import gamesim, sys; gamesim.verify('market.py', games=2); "
        "print(*gamesim.list_strategies('market.py')['strategy'], 'numba' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout == "random search learned coins False\n"
