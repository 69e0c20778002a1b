"""The compile layer: its cache, and that its shortcuts change no result."""

import os
import random
import subprocess
import sys
import time

import numpy as np
import pytest

from gamesim.sim.compiling import entry, new_struct, struct_type
from gamesim.sim.critter_kitchen.state.piles import PILE, holds, put, remove
from gamesim.sim.dice import DICE, open_stream, roll, roll_key, stream_key, uniform

MAIN = """
from gamesim.sim.compiling import compile_listeners, entry
from .rule import bonus

@entry
def score(stars):
    return stars + bonus()

compile_listeners.append(lambda: print("compiling"))
print(score(10))
"""
RULE = "from gamesim.sim.compiling import jit\n\n@jit\ndef bonus():\n    return {}\n"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/main.py").write_text(MAIN)
    (tmp_path / "toy/rule.py").write_text(RULE.format(1))

    def start(cache=tmp_path / "cache"):
        environment = {**os.environ, "GAMESIM_CACHE": str(cache), "NUMBA_DISABLE_JIT": "0"}
        command = [sys.executable, "-B", "-m", "toy.main"]
        return subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True)

    return start


def said(process):
    return process.communicate()[0].split()


def test_the_cache_is_shared_and_notices_an_edit_in_an_imported_file(start, tmp_path):
    assert [said(process)[-1] for process in [start(), start()]] == ["11", "11"]
    assert said(start()) == ["11"]
    (tmp_path / "toy/rule.py").write_text(RULE.format(2))
    assert said(start()) == ["compiling", "12"]


def test_a_damaged_or_unwritable_cache_costs_only_a_compile(start, tmp_path):
    said(start())
    (stored,) = (tmp_path / "cache").iterdir()
    stored.write_bytes(stored.read_bytes()[:-9])
    assert said(start()) == ["compiling", "11"]
    assert said(start(cache=stored / "under a file")) == ["compiling", "11"]


def test_a_compile_removes_only_its_own_files_that_nobody_has_used_for_a_month(start, tmp_path):
    said(start())
    (used,) = (tmp_path / "cache").iterdir()
    old, recent, foreign = (used.with_stem(stem) for stem in (f"old-{'a' * 24}", f"new-{'b' * 24}", "notes"))
    for file, days in ((used, 40), (old, 40), (recent, 20), (foreign, 40)):
        file.touch()
        os.utime(file, (time.time() - days * 86400,) * 2)
    assert said(start()) == ["11"]
    (tmp_path / "toy/rule.py").write_text(RULE.format(2))
    assert said(start()) == ["compiling", "12"]
    assert [file.exists() for file in (used, old, recent, foreign)] == [True, False, True, True]


@entry
def walk(start, stop, step):
    total = 0
    for number in range(start, stop, step):
        total = total * 3 + number
    return total


def test_ranges_count_as_in_python():
    for bounds in [(a, b, step) for a in (-4, 0, 5) for b in (-5, 0, 7) for step in (-3, -1, 1, 2)]:
        assert walk(*bounds) == sum(number * 3**power for power, number in enumerate(range(*bounds)[::-1]))


@entry
def change_pile(pile, token, adding):
    if adding:
        put(pile, token)
        return holds(pile, token)
    return remove(pile, token)


def test_a_pile_of_any_size_is_a_sorted_list():
    dice, pile, model = random.Random(1), new_struct(PILE), []
    for step in range(3000):
        token, adding = (
            dice.choice([1, 7, 130, 200, 235, dice.randrange(1, 236)]),
            dice.random() < (0.8, 0.1)[step // 150 % 2],
        )
        assert change_pile(pile, token, adding) == (adding or token in model)
        if adding:
            model = sorted([*model, token])
        elif token in model:
            model.remove(token)
        assert pile.tokens[: pile.count].tolist() == model


@entry
def roll_many(dice, key, rolls):
    for row in range(len(rolls)):
        open_stream(dice, stream_key(key, row))
        rolls[row, 0], rolls[row, 1], rolls[row, 2] = roll(dice, 6), uniform(dice), uniform(dice)


def test_the_dice_are_splitmix64():
    dice = new_struct(DICE)
    assert [roll_key(dice), roll_key(dice)] == [0xE220A8397B1DCDAF >> 2, 0x6E789E6AA1B965F4 >> 2]


def test_neighbouring_streams_are_even_and_unrelated_and_the_same_uncompiled():
    rolls, uncompiled = np.empty((60_000, 3)), np.empty((20, 3))
    roll_many(new_struct(DICE), 5, rolls)
    getattr(roll_many, "py_func", roll_many)(new_struct(DICE), 5, uncompiled)
    assert rolls[:20] == pytest.approx(uncompiled, rel=1e-12)
    assert np.bincount(rolls[:, 0].astype(int)) == pytest.approx([10_000] * 6, abs=400)
    assert rolls[:, 1:].mean(axis=0) == pytest.approx([0.5, 0.5], abs=0.005)
    assert rolls[:, 1:].var(axis=0) == pytest.approx([1 / 12, 1 / 12], rel=0.03)
    assert np.corrcoef(np.hstack([rolls[1:], rolls[:-1]]).T) == pytest.approx(np.eye(6), abs=0.02)


def test_a_field_that_numpy_would_hide_is_refused():
    with pytest.raises(TypeError, match="size"):
        struct_type(size=np.int32)
