"""Reading another thread's stack must never be what stops a run."""

import gc
import time
import weakref

import pytest

from gamesim.sim import watching
from gamesim.sim.runs.threads import in_this_thread, in_threads
from gamesim.sim.stacks import _games_named


@pytest.mark.parametrize(("place", "named"), [(0, range(5, 6)), (2, range(7, 8)), (3, range(5, 8))])
def test_a_batch_names_its_game_until_the_last_is_over(place, named):
    assert _games_named({"games": range(5, 8), "place": place}) == named


def test_a_stack_that_changes_while_it_is_read_is_no_step(monkeypatch):
    monkeypatch.setattr(watching, "step_in", lambda frames: {}["matchup"])
    assert watching.Sampler().sample() is None


class Rows:
    pass


@pytest.mark.parametrize("make_calls", [in_this_thread, lambda calls, limit: in_threads(calls, 2, limit)])
def test_watching_a_call_does_not_keep_its_rows_in_memory(make_calls):
    class Watcher(watching.TimeLimit):
        has_seen_a_step = False

        def check(self, step, call_number=0):
            self.has_seen_a_step |= step is not None

    def play():
        rows = Rows()
        while not watcher.has_seen_a_step:
            time.sleep(0.01)
        return weakref.ref(rows)

    watcher = Watcher()
    gc.disable()
    try:
        [(_, rows)] = make_calls([play], watcher)
        assert rows() is None
    finally:
        gc.enable()
