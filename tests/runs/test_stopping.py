"""Real processes, stopped by real signals."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import polars as pl
import pytest
from dice_off import rows, trial

from gamesim.sim.errors import InputError
from gamesim.sim.runs import open_run, read_run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")

# Until the file `go` exists, a game past the 300th never ends.
SCRIPT = """
import os, signal, sys, time
from dataclasses import replace
from dice_off import DiceOff, trial
from gamesim.sim.runs import open_run, pacing

class Stalling(DiceOff):
    def scores(self, matchup, number):
        while number > 300 and not os.path.exists("go"):
            open("stalled", "w").close()
            time.sleep(0.05)
        return super().scores(matchup, number)

signal.signal(signal.SIGINT, signal.default_int_handler)
pacing.CHUNK_BYTES = 5000
planned = trial(600, threads=sys.argv[1] == "threads")
try:
    with open_run("out", "run", {"games": 600}, resume=os.path.exists("go"), jobs=2) as run:
        run.play([replace(planned, matchup=replace(planned.matchup, game=Stalling()))])
except KeyboardInterrupt as stop:
    sys.exit(stop.__notes__[0])
"""


@pytest.mark.parametrize(
    ("workers", "stop"), [("threads", "SIGINT"), ("processes", "SIGINT"), ("processes", "SIGKILL")]
)
def test_a_stopped_run_ends_with_its_workers_and_resumes_to_the_same_rows(tmp_path, workers, stop):
    command = [sys.executable, "-c", SCRIPT, workers]
    place = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}, "text": True}
    process = subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True, **place)
    try:
        while not (tmp_path / "stalled").exists():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.05)
        with pytest.raises(InputError, match="Another run"), open_run(tmp_path / "out") as run:
            run.play([trial(5)])
        # A terminal sends Ctrl-C to the whole group; kill -9 hits the parent alone.
        (os.killpg if stop == "SIGINT" else os.kill)(process.pid, getattr(signal, stop))
        # The pipe stays open for as long as any worker lives.
        message = process.communicate(timeout=60)[1]
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert stop == "SIGKILL" or ("out='out', resume=True" in message and "Traceback" not in message)
    assert not read_run(tmp_path / "out").complete
    (tmp_path / "go").touch()
    subprocess.run(command, check=True, **place)
    assert read_run(tmp_path / "out").complete
    assert pl.read_parquet(tmp_path / "out/dice-off/players/*.parquet").equals(rows(trial(600)))
