"""Compiled code checks no bounds and no overflow, so every valid setting must be safe without them."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import kitchen_rules
import pytest

from gamesim.sim.compiling import COMPILED
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.strategies.catalog import roster

STRATEGIES = [each.name for each in roster(GAME).strategies]


def played(*arguments, **switches):
    environment = {**os.environ, "NUMBA_BOUNDSCHECK": "0", "NUMBA_DISABLE_JIT": "0", **switches}
    command = [sys.executable, "-W", "error::RuntimeWarning", kitchen_rules.__file__, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def bounds_checked():
    """This needs a compile of its own, which runs on another core while the next test plays."""
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(played, 0, 32, 2, NUMBA_BOUNDSCHECK="1")


@pytest.mark.skipif(not COMPILED, reason="compares with compiled code")
@pytest.mark.usefixtures("bounds_checked")
@pytest.mark.parametrize(("seeds", "strategies"), [(8, ["random"]), (1, ["greedy", "planner"])])
def test_compiled_and_uncompiled_games_give_the_same_rows(seeds, strategies):
    compiled = kitchen_rules.digests(range(seeds), 1, strategies)
    uncompiled = played(0, seeds, 1, *strategies, NUMBA_DISABLE_JIT="1")
    assert not uncompiled["compiled"] and len(compiled) == seeds * len(strategies)
    assert compiled == uncompiled["digests"]


def test_no_strategy_leaves_an_array_under_random_rules(bounds_checked):
    outcome = bounds_checked.result()
    assert outcome["compiled"] and outcome["checked"]
    assert {key.split()[1] for key in outcome["digests"]} == set(STRATEGIES)
