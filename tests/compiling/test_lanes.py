"""Lanes give what NumPy does, and the same bits compiled or not."""

import numpy as np
import pytest

from gamesim.sim.compiling import entry, jit, new_struct, struct_type
from gamesim.sim.compiling import lanes as on
from gamesim.sim.compiling.lanes import LANES, lanes

SHEET = struct_type(a=LANES, b=LANES, weight=np.float64, table=(np.int16, 40), last=LANES, rows=(LANES, 11))


@jit
def work(sheet):
    a, b, rows = lanes(sheet.a), lanes(sheet.b), sheet.rows
    rows[0] = (a + 2) * sheet.weight - 1 / b
    rows[1] = (a < b) + 2 * (a >= 0) + 4 * (a == a)
    rows[2] = on.where(a > b, a, 7)
    rows[3] = on.clipped(a, -0.5, 0.5)
    rows[4] = on.look_up(sheet.table, 5 * on.lane_numbers())
    rows[5] = on.look_up(a, 7 - on.lane_numbers())
    rows[6] = on.lanes_of_bits(0b10000110)
    rows[7] = lanes(on.total(a))
    rows[8] = lanes(on.largest(a))
    rows[9] = on.whole(3 * a)
    rows[10] = on.exp(-1.0 * on.lane_numbers())
    b += lanes(rows[6])
    sheet.last = b


@entry
def work_compiled(sheet):
    work(sheet)


@pytest.mark.parametrize("seed", range(5))
def test_lanes_work_as_numpy_does(seed):
    sheet, in_python = new_struct(SHEET), new_struct(SHEET)
    a, b = np.random.default_rng(seed).normal(size=(2, 8)).astype(np.float32)
    for each in (sheet, in_python):
        each.a, each.b, each.weight, each.table = a, b, 0.1, np.arange(40) - 9
    work_compiled(sheet)
    work(in_python)
    assert np.array_equal(sheet.rows, in_python.rows) and np.array_equal(sheet.last, in_python.last)
    bits = [0, 1, 1, 0, 0, 0, 0, 1]
    expected = [
        (a + 2) / 10 - 1 / b,
        (a < b) + 2 * (a >= 0) + 4,
        np.where(a > b, a, 7),
        a.clip(-0.5, 0.5),
        np.arange(-9, 31, 5),
        a[::-1],
        bits,
        [a.sum()] * 8,
        [a.max()] * 8,
        np.trunc(3 * a),
    ]
    assert sheet.rows[:10] == pytest.approx(np.array(expected), abs=1e-5)
    assert sheet.rows[10] == pytest.approx(np.exp(-np.arange(8)), rel=1e-3)
    assert sheet.last == pytest.approx(b + bits)
