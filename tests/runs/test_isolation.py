import os
import signal
import sys
import time
from functools import partial

import pytest

from gamesim.sim.isolation import in_other_processes
from gamesim.sim.plugins import send_by_value


def after_one_item(act):
    yield "first"
    act()
    yield "second"


def spin():
    while True:
        pass


def test_jobs_run_in_processes_of_their_own_which_are_used_again():
    def job():
        print("This must not reach the pipe.")
        yield os.getpid(), hash("text")

    first, second = ([reply.items[0] for reply in in_other_processes([job, job], 10)] for _ in range(2))
    assert first == second
    assert len({os.getpid(), *(pid for pid, _ in first)}) == 3
    assert first[0][1] != first[1][1]


@pytest.mark.parametrize(
    ("act", "late", "failure"),
    [
        (spin, True, None),
        (lambda: time.sleep(60), True, None),
        (lambda: 1 / 0, False, "ZeroDivisionError"),
        (lambda: os._exit(0), False, "status 0"),
        (
            lambda: signal.raise_signal(signal.SIGSEGV),
            False,
            "status" if sys.platform == "win32" else "SIGSEGV",
        ),
    ],
)
def test_what_was_yielded_outlives_a_hang_or_a_crash(act, late, failure):
    send_by_value(after_one_item)
    (reply,) = in_other_processes([partial(after_one_item, act)], 0.2 if late else 10)
    assert (reply.items, reply.late) == (["first"], late)
    assert reply.failure is None if late else failure in reply.failure
