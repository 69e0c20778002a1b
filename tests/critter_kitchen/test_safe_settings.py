"""Compiled code checks no bounds and no overflow, so every valid setting must be safe without them."""

import json
import os
import subprocess
import sys

import kitchen_rules
import pytest

from gamesim.sim.critter_kitchen.game import GAME
from gamesim.strategies.catalog import roster

STRATEGIES = [each.name for each in roster(GAME).strategies]


def played(*arguments, **switches):
    environment = {**os.environ, "NUMBA_BOUNDSCHECK": "0", "NUMBA_DISABLE_JIT": "0", **switches}
    command = [sys.executable, "-W", "error::RuntimeWarning", kitchen_rules.__file__, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)


def test_no_strategy_leaves_an_array_under_random_rules():
    outcome = played(0, 32, 2, NUMBA_BOUNDSCHECK="1")
    assert outcome["compiled"] and outcome["checked"]
    assert {key.split()[1] for key in outcome["digests"]} == set(STRATEGIES)


@pytest.mark.parametrize(("seeds", "strategies"), [(8, ["random"]), (1, ["greedy", "planner"])])
def test_compiled_and_uncompiled_games_give_the_same_rows(seeds, strategies):
    arguments = (0, seeds, 1, *strategies)
    compiled, uncompiled = played(*arguments), played(*arguments, NUMBA_DISABLE_JIT="1")
    assert compiled["compiled"] and not uncompiled["compiled"]
    assert len(compiled["digests"]) == seeds * len(strategies)
    assert compiled["digests"] == uncompiled["digests"]
