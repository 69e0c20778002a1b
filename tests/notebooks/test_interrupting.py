"""Interrupting a cell ends its run, and leaves a kernel that works."""

import pytest
from jupyter_client.manager import start_new_kernel

# These guard against a hang and measure nothing. Left alone, the runs would take hours.
SECONDS_TO_COMPILE, SECONDS_TO_STOP = 600, 20

SET_UP = """
import time
import gamesim
from gamesim.strategies.critter_kitchen import Greedy

class InPython(Greedy):
    def pick(self, view, dice):
        return super().pick(view, dice)

def play(games, out):
    return gamesim.run("critter-kitchen", strategy={strategy}, games=games, jobs=2, out=out, report=False)

before = play(20, "before").table("players")
"""
AFTERWARDS = """
assert not before.is_empty() and play(20, "long").table("players").equals(before)

# The workers have stopped too: a kernel that sleeps uses next to no processor time.
import psutil
def seconds_worked():
    kernel = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in [kernel, *kernel.children(recursive=True)])
def is_idle():
    start = seconds_worked()
    time.sleep(0.5)
    return seconds_worked() - start < 0.05
assert any(is_idle() for _ in range(10))
"""


@pytest.fixture
def kernel(tmp_path):
    manager, client = start_new_kernel(cwd=str(tmp_path))
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel()


def execute(client, code):
    reply = client.execute(code, reply=True, timeout=SECONDS_TO_COMPILE)["content"]
    assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))


def wait_for_the_bar(client, cell):
    while True:
        message = client.get_iopub_msg(timeout=SECONDS_TO_COMPILE)
        if message["parent_header"].get("msg_id") == cell:
            assert message["msg_type"] != "error", message["content"]
            if "left" in message["content"].get("data", {}).get("text/plain", ""):
                return


STUCK = """\
import gamesim

class Stuck(gamesim.State):
    player_counts = 2
    def setup(self, dice):
        self.scores, self.turn = [0, 0], 0
    def options(self, seat):
        return [1, 2]
    def apply(self, choice, dice):
        while True: pass

for jobs in (1, 2):
    try:
        gamesim.run(Stuck, games=1, jobs=jobs, time_limit=0.2)
    except gamesim.PlayError as error:
        assert "line 10 of the cell that defines Stuck.apply" in str(error), error
    else:
        raise AssertionError("The run was not stopped.")
"""


def test_the_time_limit_stops_a_game_that_a_cell_defines(kernel):
    execute(kernel[1], STUCK)


@pytest.mark.parametrize("strategy", ["'greedy'", "InPython"], ids=["threads", "processes"])
def test_an_interrupt_stops_the_run_and_the_kernel_goes_on(kernel, strategy):
    manager, client = kernel
    execute(client, SET_UP.format(strategy=strategy))
    cell = client.execute("play(1_000_000_000, 'long')", stop_on_error=False)
    wait_for_the_bar(client, cell)

    manager.interrupt_kernel()

    assert client.get_shell_msg(timeout=SECONDS_TO_STOP)["content"]["ename"] == "KeyboardInterrupt"
    execute(client, "assert 'resume' in str(gamesim.load('long'))")
    execute(client, AFTERWARDS)
