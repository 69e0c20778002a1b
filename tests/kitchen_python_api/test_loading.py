"""Every way of naming a strategy gives the same games, in one process or several."""

import subprocess
import sys

import polars as pl
import pytest
from own_game_helpers import EXAMPLES, as_notebook_cell, install, write

import gamesim
from gamesim.sim.errors import PlayError

BOTS = EXAMPLES / "my_bots.py"
SOURCE = BOTS.read_text("utf-8")


def players(out, strategy, jobs, **options):
    seats = [strategy, "planner", "greedy"]
    gamesim.run("critter-kitchen", strategy=seats, games=90, jobs=jobs, out=out, report=False, **options)
    return pl.read_parquet(out / "critter-kitchen/players").sort("game", "seat").drop("strategy").rows()


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    rows = players(tmp_path_factory.mktemp("one"), f"{BOTS}:Hoarder", jobs=1)
    assert rows != players(tmp_path_factory.mktemp("base"), "planner", jobs=1)
    return rows


@pytest.mark.parametrize("way", ["file", "compiled", "module", "entry point", "class", "object"])
def test_each_way_of_loading_plays_the_same_in_parallel(way, expected, tmp_path, monkeypatch):
    package = f"kitchen_{way.replace(' ', '_')}"
    write(tmp_path / "site" / package / "bots.py", SOURCE)
    install(tmp_path / "site", monkeypatch, f"[gamesim.strategies]\nhoarder = {package}.bots:Hoarder\n")
    strategy = {
        "file": f"{BOTS}:Hoarder",
        "compiled": f"{BOTS}:FastHoarder",
        "module": f"{package}.bots:Hoarder",
        "entry point": "hoarder",
        "class": as_notebook_cell(SOURCE)["Hoarder"],
        "object": as_notebook_cell(SOURCE)["Hoarder"](at_least=5),
    }[way]
    assert players(tmp_path / "out", strategy, jobs=2) == expected


def test_a_compiled_class_and_a_rumor_reach_workers_that_have_no_files(tmp_path):
    distributed = pytest.importorskip("distributed")
    from gamesim.sim.critter_kitchen.game import GAME
    from gamesim.sim.rules import load_rules
    from gamesim.strategies.catalog import load_strategy

    bots = write(tmp_path / "bots.py", SOURCE)
    rumors = write(tmp_path / "rumors.py", "def soupy(table):\n    return table.me.soup\n")
    card = {"kind": "python", "function": f"{rumors}:soupy"}
    rules = load_rules(GAME, {"rumors": {"soupy": card}, "setup": {"fixed_rumors": ["soupy"]}})
    strategy = load_strategy(GAME, f"{bots}:FastHoarder")
    here = players(tmp_path / "here", strategy, jobs=1, rules=rules)
    for file in tmp_path.glob("*.py"):
        file.unlink()
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "silence_logs": 100}
    # Without a dashboard Dask still serves a status page, so that is kept on loopback too.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(dashboard_address=None, scheduler_kwargs=scheduler, **options) as cluster:
        assert (
            players(tmp_path / "there", strategy, None, rules=rules, scheduler=cluster.scheduler_address)
            == here
        )


def test_a_failure_in_a_worker_names_the_game_and_the_command(tmp_path):
    source = """
        from gamesim.strategies.critter_kitchen import Random

        class Allergic(Random):
            def menu(self, view, dice):
                assert (view.critic, view.me.seat) != ("cow", 2), "not the cow"
                return []
    """
    with pytest.raises(PlayError) as raised:
        players(tmp_path / "out", write(tmp_path / "bots.py", source), jobs=2)
    number, message = raised.value.game_number, str(raised.value)
    assert (
        f"Strategy Allergic failed in game {number}: bots.py, line 5: AssertionError: not the cow" in message
    )
    assert "Critic: cow" in message and f"--game-number {number}" in message
    with pytest.raises(PlayError, match="not the cow"):
        gamesim.show(tmp_path / "out", number)


def test_an_ordinary_game_does_not_import_the_translator():
    script = """if True:
        import sys
        from gamesim.sim.critter_kitchen.game import GAME
        from gamesim.sim.protocol import Matchup
        from gamesim.strategies.critter_kitchen import Random
        GAME.play(Matchup(GAME, GAME.Rules(), (Random(),) * 4), range(2))
        print([name for name in sys.modules if ".translator." in name and "marking" not in name])
    """
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
