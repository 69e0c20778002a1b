"""Reading another thread's stack must never be what stops a run."""

import pytest

from gamesim.sim import watching
from gamesim.sim.stacks import _games_named


@pytest.mark.parametrize(("place", "named"), [(0, range(5, 6)), (2, range(7, 8)), (3, range(5, 8))])
def test_a_batch_names_its_game_until_the_last_is_over(place, named):
    assert _games_named({"games": range(5, 8), "place": place}) == named


def test_a_stack_that_changes_while_it_is_read_is_no_step(monkeypatch):
    monkeypatch.setattr(watching, "step_in", lambda frames: {}["matchup"])
    assert watching.Sampler().sample() is None
