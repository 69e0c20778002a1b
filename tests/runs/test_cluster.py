"""A real scheduler and two worker processes, all on loopback."""

import os
import socket
from dataclasses import replace

import pytest
from dice_off import DiceOff, rows, trial

from gamesim.sim.catalog import find_game
from gamesim.sim.errors import InputError, PlayError
from gamesim.sim.runs import cluster, open_run, pacing, workers

distributed = pytest.importorskip("distributed")

GAME_FILE = """
import os
from dice_off import DiceOff
from house_rules import FATAL_GAME

class Fragile(DiceOff):
    def scores(self, matchup, number):
        if number == FATAL_GAME and os.environ.get("DOOMED") == "yes":
            os.kill(os.getpid(), 9)
        return super().scores(matchup, number)
"""


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "silence_logs": 100}
    # Without a dashboard Dask still serves a status page, so that is kept on loopback too.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(dashboard_address=None, scheduler_kwargs=scheduler, **options) as local:
        with distributed.Client(local, set_as_default=False) as connection:
            yield connection


def play(folder, address, planned):
    with open_run(folder, scheduler=address) as run:
        return run.play([planned])[0]


def test_a_worker_of_another_version_is_named(client, tmp_path):
    worker = min(client.nthreads())
    relabel = "import gamesim.sim.version as v; v.VERSION = {!r}".format
    client.run(exec, relabel("0.0.1"), {}, workers=[worker])
    try:
        with pytest.raises(InputError, match=f"{worker} has gamesim 0.0.1"):
            play(tmp_path / "out", client.scheduler.address, trial(10))
    finally:
        client.run(exec, relabel(cluster.VERSION), {}, workers=[worker])
    assert not (tmp_path / "out").exists()


def test_a_worker_of_another_python_is_named_before_any_code_is_sent(client, tmp_path, monkeypatch):
    versions, worker = client.get_versions(), min(client.nthreads())
    versions["workers"][worker]["host"]["python"] = "3.9.7.final.0"
    monkeypatch.setattr(distributed.Client, "get_versions", lambda _: versions)
    monkeypatch.delattr(distributed.Client, "run")
    with pytest.raises(InputError, match=f"{worker} runs Python 3.9, and this is 3.1"):
        play(tmp_path / "out", client.scheduler.address, trial(10))


def test_the_time_limit_holds_on_a_worker(client, tmp_path):
    class Endless(DiceOff):
        def scores(self, matchup, number):
            while number == 90:
                pass
            return super().scores(matchup, number)

    planned = trial(100)
    with pytest.raises(PlayError, match="Dice-Off .* has spent .* The time limit is 0.1 s"):
        with open_run(tmp_path, scheduler=client.scheduler.address, time_limit=0.1) as run:
            run.play([replace(planned, matchup=replace(planned.matchup, game=Endless()))])


def test_a_worker_that_joins_late_checks_the_version_itself():
    chunk = workers.play_packed("0.0.1", workers.packed(trial(5).matchup), range(5), None, 1)
    assert not chunk.games and "this is 0.0.1" in str(chunk.error)


def test_rows_equal_a_local_run_without_the_users_files_and_when_a_worker_is_killed(
    client, tmp_path, monkeypatch
):
    files = {tmp_path / "fragile.py": GAME_FILE, tmp_path / "house_rules.py": "FATAL_GAME = 700"}
    for path, source in files.items():
        path.write_text(source)
    planned = trial(1200, pids=True)
    planned = replace(planned, matchup=replace(planned.matchup, game=find_game(tmp_path / "fragile.py")))
    for path in files:
        path.unlink()
    monkeypatch.setattr(pacing, "CHUNK_BYTES", 10_000)
    pids = set(client.run(os.getpid).values())
    # Whichever of these two meets the fatal game dies. Their replacements are not doomed.
    client.run(exec, "import os; os.environ['DOOMED'] = 'yes'", {})

    stored = play(tmp_path / "out", client.scheduler.address, planned)

    assert stored.table("players").collect().equals(rows(trial(1200)))
    played_by = stored.table("games").collect()["pid"]
    assert played_by[700] not in {*pids, os.getpid()} and pids & set(played_by)


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_scheduler_is_named(tmp_path, monkeypatch, listens):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(InputError, match=f"No Dask scheduler answers at '{address}'"):
            play(tmp_path / "out", address, trial(10))
    assert not (tmp_path / "out").exists()
