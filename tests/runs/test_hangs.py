"""Games that hang, end their process or print: each is named, and nothing finished is lost."""

import json
import os
import platform
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial

import polars as pl
import pytest
from dice_off import DiceOff, rows, trial

import gamesim
from gamesim.sim import watching
from gamesim.sim.errors import GamesimError, InputError, PlayError
from gamesim.sim.runs import open_run, pacing, play_in_memory, pool, read_run, row_limit
from gamesim.sim.verifying import QuickChecks

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")

GAME = """
import os, time
from gamesim import Player, Settings, State, setting

class Trap(State):
    player_counts = 2

    class Rules(Settings):
        fault: str = setting("none", "What happens in a step")

    def setup(self, dice):
        self.scores, self.turn = [0, 0], 0

    def options(self, seat):
        return ["left", "right"]

    def apply(self, choice, dice):
        while self.rules.fault == "loop": pass
        if self.rules.fault == "sleep": time.sleep(1000)
        if self.rules.fault == "exit": os._exit(0)
        if self.rules.fault == "print": print("Python"); os.write(1, b"C")
        self.scores, self.turn = [1, 0], None

class Ponderer(Player):
    def choose(self, view, options, dice):
        while True:
            try: sum(range(1000))
            except Exception: pass

class Dawdler(Player):
    def choose(self, view, options, dice):
        time.sleep(0.6)
        return options[0]

class Brisk(Player):
    def choose(self, view, options, dice):
        time.sleep(0.01)
        return options[0]
"""


def line_of(text):
    return f"trap.py, line {next(n for n, line in enumerate(GAME.splitlines(), 1) if text in line)}"


@pytest.fixture(autouse=True)
def trap(tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text(GAME)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(QuickChecks, "new_warnings", lambda *_: [])


def run(**options):
    return gamesim.run("trap.py", report=False, **{"games": 1, "jobs": 1, **options})


def program(*words):
    return subprocess.run(
        [sys.executable, "-m", "gamesim", *words], capture_output=True, text=True, timeout=120
    )


def play(game, games, **options):
    planned = trial(games, threads=options.pop("threads", False))
    with open_run("out", **options) as opened:
        opened.play([replace(planned, matchup=replace(planned.matchup, game=game))])


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_time_limit_names_the_game_the_strategy_and_the_line(jobs):
    with pytest.raises(PlayError) as raised:
        run(strategy="trap.py:Ponderer", time_limit=0.2, jobs=jobs)
    assert re.match(
        r"In game 0, strategy Ponderer in seat 0 has spent .* decision, and is at trap.py, line 2[67]\.",
        str(raised.value),
    )
    assert "--game-number 0 --time-limit 0.2" in str(raised.value) and raised.value.exit_status == 1


@pytest.mark.parametrize("fault", ["loop", pytest.param("sleep", marks=posix)])
def test_a_step_of_the_game_itself_is_stopped(fault):
    with pytest.raises(PlayError, match=f"Trap has spent .* on one step, and is at {line_of(fault)}"):
        run(set=f"fault={fault}", time_limit="0.2")


def test_the_limit_holds_outside_the_main_thread():
    with ThreadPoolExecutor() as threads, pytest.raises(PlayError, match=line_of("loop")):
        threads.submit(run, set="fault=loop", time_limit=0.2).result()


def test_the_limit_is_on_one_step_and_may_change_on_resuming():
    with pytest.raises(PlayError):
        run(strategy="trap.py:Dawdler", time_limit=0.1)
    assert run(strategy="trap.py:Dawdler", time_limit=60, resume=True).table("games").height == 1
    assert run(strategy="trap.py:Brisk", games=150, time_limit=1).table("games").height == 150


@pytest.mark.parametrize("limit", [0, -1, "soon", "nan", "inf", True])
def test_a_limit_that_is_no_time_is_refused(limit):
    with pytest.raises(InputError, match="--time-limit must be a number of seconds"):
        run(time_limit=limit)


@pytest.mark.parametrize("jobs", [1, 2])
def test_without_a_limit_a_slow_step_is_named_and_played_out(monkeypatch, capsys, jobs):
    monkeypatch.setattr(watching, "WARN_AFTER_SECONDS", 0.2)
    assert run(strategy="trap.py:Dawdler", jobs=jobs).table("games").height == 1
    assert re.search(f"Warning: In game 0, strategy Dawdler .* {line_of('0.6')}", capsys.readouterr().err)


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_names_the_step(monkeypatch, jobs):
    def press_once_stuck(self, step, call_number=0):
        if step and step.seconds > 0.6 and not pressed:
            pressed.append(signal.pthread_kill(threading.main_thread().ident, signal.SIGINT))

    pressed = []
    monkeypatch.setattr(watching.TimeLimit, "check", press_once_stuck)
    with pytest.raises(KeyboardInterrupt) as raised:
        run(set="fault=loop", jobs=jobs)
    where, advice = raised.value.__notes__
    assert where.startswith("In game 0, Trap") and line_of("loop") in where and "--resume" in advice


@pytest.mark.parametrize("threads", [True, False])
def test_a_slow_chunk_does_not_hold_back_later_ones(monkeypatch, threads):
    class Stuck(DiceOff):
        """Game 300 waits until the last game is stored."""

        def scores(self, matchup, number):
            while number == 300 and not any("0599." in name for name in os.listdir("out/dice-off/players")):
                time.sleep(0.01)
            return super().scores(matchup, number)

    monkeypatch.setattr(pacing, "CHUNK_BYTES", 5000)
    play(Stuck(), 600, jobs=2, threads=threads, time_limit=30)
    assert read_run("out").trials[0].table("players").collect().equals(rows(trial(600)))


def test_rows_in_memory_are_in_game_order_whichever_chunk_ends_first(monkeypatch):
    class Late(DiceOff):
        def scores(self, matchup, number):
            time.sleep(0.5 * (number == 200))
            return super().scores(matchup, number)

    monkeypatch.setattr(pacing, "CHUNK_BYTES", 5000)
    planned = trial(600, threads=True)
    late = replace(planned, matchup=replace(planned.matchup, game=Late()))
    assert play_in_memory(late, jobs=2)["players"].equals(rows(planned))


def test_a_batch_in_a_thread_is_stopped_too():
    class Endless(DiceOff):
        def scores(self, matchup, number):
            while True:
                pass

    with pytest.raises(PlayError, match=r"In game 0, Dice-Off \(played by roller.* on one batch"):
        play(Endless(), 5, threads=True, time_limit=0.1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_os_exit_is_an_error_that_names_the_line(jobs):
    real_exit = os._exit
    with pytest.raises(PlayError, match=rf"In game 0, .*{line_of('os._exit')}: .*os._exit\(0\)"):
        run(set="fault=exit", jobs=jobs)
    assert os._exit is real_exit


def test_the_program_never_ends_with_a_games_exit_status(tmp_path):
    (tmp_path / "trap.py").write_text(f"from os import _exit\n_exit(0)\n{GAME}")
    ended = program("run", "trap.py")
    assert ended.returncode != 0 and "trap.py, line 2" in ended.stderr and "Traceback" not in ended.stderr


@posix
@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("__import__('posix')._exit(0)", "ended with exit code 0"),
        ("os.kill(os.getpid(), 15)", "signal SIGTERM"),
    ],
)
def test_a_dead_worker_is_reported_with_its_game_and_cause(ending, cause):
    class Fatal(DiceOff):
        def scores(self, matchup, number):
            if number == 123:
                eval(ending, {"os": os})
            return super().scores(matchup, number)

    with pytest.raises(PlayError, match=f"In game 123, a worker process .*{cause}") as raised:
        play(Fatal(), 200, jobs=2)
    assert "memory" not in str(raised.value) and raised.value.game_number == 123


@posix
def test_a_worker_killed_from_outside_is_not_blamed_on_the_game():
    class Unlucky(DiceOff):
        def scores(self, matchup, number):
            if number == 123 and not os.path.exists("killed"):
                os.mkdir("killed")
                os.kill(os.getpid(), signal.SIGKILL)
            return super().scores(matchup, number)

    with pytest.raises(GamesimError, match="signal SIGKILL.* did not recur.*resume"):
        play(Unlucky(), 200, jobs=2)


def test_what_a_game_prints_stays_out_of_json():
    run(set="fault=print")
    shown = program("show", "results", "--game-number", "0", "--json")
    assert isinstance(json.loads(shown.stdout), dict) and "Python" in shown.stderr


@pytest.mark.parametrize(("column", "value"), [("score", 1e200), ("score", float("nan")), ("luck", -1e200)])
def test_a_number_that_would_overflow_is_refused(column, value):
    class Huge(DiceOff):
        def play(self, matchup, games):
            tables = super().play(matchup, games)
            numbers = pl.when(game=7).then(value).otherwise(1.0)
            return tables | {"players": tables["players"].with_columns(numbers.alias(column))}

    with pytest.raises(PlayError, match=f"In game 7, Dice-Off gives .* as `{column}`"):
        play(Huge(), 20, jobs=1)


def test_more_rows_than_polars_can_count_are_refused_before_play(monkeypatch, tmp_path):
    monkeypatch.setattr(row_limit, "most_rows", lambda: 3_000_000)
    with pytest.raises(InputError, match=r"4,000,000 rows.* at most 1,500,000 games.*polars\[rt64\]"):
        play(DiceOff(), 2_000_000)
    assert not (tmp_path / "out/run.json").exists()


def test_stored_rows_that_polars_cannot_count_are_refused(monkeypatch):
    play(DiceOff(), 50, jobs=1)
    monkeypatch.setattr(row_limit, "WORTH_CHECKING_GAMES", 1)
    monkeypatch.setattr(row_limit, "most_rows", lambda: 99)
    [stored] = read_run("out").trials
    assert stored.table("games").collect().height == 50
    with pytest.raises(InputError, match="100 rows"):
        stored.table("players")


def test_the_pool_makes_any_calls_and_passes_on_their_errors():
    calls = [partial(pow, 2, power) for power in range(5)]
    assert dict(pool.in_processes(calls, 2)) == {0: 1, 1: 2, 2: 4, 3: 8, 4: 16}
    with pytest.raises(ZeroDivisionError), closing(pool.in_processes([lambda: 1 / 0], 1)) as results:
        next(results)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs the GNU C library")
@pytest.mark.parametrize("ending", ["os._exit(0)", "__import__('ctypes').CDLL(None).exit(0)"])
def test_a_short_check_of_a_game_that_exits_does_not_pass(ending, tmp_path):
    (tmp_path / "trap.py").write_text(GAME.replace("os._exit(0)", ending))
    (tmp_path / "balance.toml").write_text('game = "trap.py"\n[[limit]]\nmeasure = "score"\nmin = -9')
    ended = program("check", "--games", "50", "--set", "fault=exit")
    assert ended.returncode == 1 and "exit(" in ended.stderr and "Traceback" not in ended.stderr
