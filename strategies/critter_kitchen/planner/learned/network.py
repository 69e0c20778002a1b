"""A small network that scores a few options at once, each from its own row of features.

A context, which all rows share, joins the lower hidden layer, and that layer's mean over the rows joins the
upper one. Every sum is made in one order, without fused steps, so that all processors give the same bits.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from .....sim.compiling import Struct, jit, struct_type
from .....sim.compiling.functions import compiled_as
from .....sim.compiling.lanes import LANES, WIDTH, Lanes, lane_numbers, look_up, where
from .....sim.critter_kitchen.state.kinds import CHEFS

Number = np.float32
_BYTES = Number().itemsize
OUTPUTS = CHEFS
ROWS = WIDTH
# The sums that fit in a processor's vector registers. A layer works out that many at a time.
_SUMS_AT_ONCE = 64


def numbers(*names: str, **groups: Any) -> np.dtype:
    """A struct of features that all rows share. An even count leaves no padding."""
    return struct_type(**dict.fromkeys(names, Number), **groups)


def columns(*names: str, **groups: Any) -> np.dtype:
    """A struct of features, each with a lane for every row."""
    return struct_type(**dict.fromkeys(names, LANES), **groups)


def sheet_type(context: np.dtype, rows: np.dtype, width: int) -> np.dtype:
    """A network's inputs, hidden layers and scores. Even the rows not in use must hold finite numbers."""
    return struct_type(
        context=context,
        rows=rows,
        shares=LANES,
        start=(Number, width),
        lower=(Number, (ROWS, width)),
        pooled=(Number, width),
        upper=(Number, (ROWS, width)),
        scores=(Number, ROWS * OUTPUTS),
    )


def network_type(sheet: np.dtype) -> np.dtype:
    (width,) = sheet["start"].shape
    return struct_type(
        lower_bias=(Number, width),
        from_context=(Number, (sheet["context"].itemsize // _BYTES, width)),
        from_row=(Number, (sheet["rows"].itemsize // LANES.itemsize, width)),
        upper_bias=(Number, width),
        from_pooled=(Number, (width, width)),
        from_lower=(Number, (width, width)),
        from_upper=(Number, (width, OUTPUTS)),
    )


@jit
def score_rows(network: Struct, sheet: Struct, rows: int) -> None:
    sheet.shares = where(lane_numbers() < rows, 1 / rows, 0.0)
    _layer(network.lower_bias, sheet.context, network.from_context, -np.inf, sheet.start, 1)
    _layer(sheet.start, sheet.rows, network.from_row, 0.0, sheet.lower, rows)
    _layer(None, sheet.shares, sheet.lower, 0.0, sheet.pooled, 1)
    _layer(network.upper_bias, sheet.pooled, network.from_pooled, -np.inf, sheet.start, 1)
    _layer(sheet.start, sheet.lower, network.from_lower, 0.0, sheet.upper, rows)
    _layer(None, sheet.upper, network.from_upper, -np.inf, sheet.scores, rows)


@jit
def scores_of(sheet: Struct, output: int) -> Lanes:
    return look_up(sheet.scores, lane_numbers() * OUTPUTS + output)


def _layer_code(
    typing_context: Any, start: Any, inputs: Any, weights: Any, floor: Any, outputs: Any, used: Any
) -> Any:
    depth, width = weights.shape
    all_rows, at_once = outputs.nitems // width, _SUMS_AT_ONCE // width
    single, index = ir.FloatType(), ir.IntType(64)
    vector = ir.VectorType(single, width)
    row_stride, step_stride = (1, all_rows) if isinstance(inputs, types.Record) else (depth, 1)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def pointer(argument: int, element: Any, place: Any) -> Any:
            kind, data = signature.args[argument], arguments[argument]
            if isinstance(kind, types.NestedArray):
                data = context.data_model_manager[kind].get(builder, data, "data")
            return builder.gep(builder.bitcast(data, element.as_pointer()), [place])

        def repeated(number: Any) -> Any:
            first = builder.insert_element(vector(None), number, ir.IntType(32)(0))
            return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), width)(None))

        def work_out(rows: range) -> None:
            first_sum, before = vector(None), builder.block
            if start != types.none:
                first_sum = builder.load(pointer(0, vector, index(0)), align=_BYTES)
            loop, after = builder.append_basic_block(), builder.append_basic_block()
            builder.branch(loop)
            builder.position_at_end(loop)
            step, sums = builder.phi(index), [builder.phi(vector) for _ in rows]
            weight, totals = builder.load(pointer(2, vector, step), align=_BYTES), []
            for row, so_far in zip(rows, sums, strict=True):
                place = builder.add(builder.mul(step, index(step_stride)), index(row * row_stride))
                number = builder.load(pointer(1, single, place))
                totals.append(builder.fadd(so_far, builder.fmul(repeated(number), weight)))
                so_far.add_incoming(first_sum, before)
                so_far.add_incoming(totals[-1], loop)
            next_step = builder.add(step, index(1))
            step.add_incoming(index(0), before)
            step.add_incoming(next_step, loop)
            builder.cbranch(builder.icmp_signed("<", next_step, index(depth)), loop, after)
            builder.position_at_end(after)
            least = repeated(builder.fptrunc(arguments[3], single))
            for row, total in zip(rows, totals, strict=True):
                output = builder.select(builder.fcmp_ordered(">", total, least), total, least)
                builder.store(output, pointer(4, vector, index(row)), align=_BYTES)

        for first in range(0, all_rows, at_once):
            rows = range(first, min(first + at_once, all_rows))
            with builder.if_else(builder.icmp_signed("<", index(first), arguments[5])) as (in_use, idle):
                with in_use:
                    work_out(rows)
                with idle:
                    for row in rows:
                        builder.store(vector(None), pointer(4, vector, index(row)), align=_BYTES)
        return context.get_dummy_value()

    return types.none(start, inputs, weights, types.float64, outputs, types.int64), generate


@compiled_as(_layer_code)
def _layer(start: Any, inputs: Any, weights: Any, floor: float, outputs: Any, used: int) -> None:
    """`outputs = max(start + inputs @ weights, floor)`, in vector instructions. Few rows take less time."""
    depth, width = weights.shape
    numbers = as_numbers(inputs)
    by_step = numbers.reshape(depth, -1) if isinstance(inputs, np.void) else numbers.reshape(-1, depth).T
    totals = np.zeros(width, Number) if start is None else start
    for column, weight in zip(by_step, weights, strict=True):
        totals = totals + column[:, None] * weight
    totals = np.maximum(totals, floor)
    totals[used + -used % (_SUMS_AT_ONCE // width) :] = 0
    as_numbers(outputs)[:] = totals.ravel()


def as_numbers(memory: Any) -> NDArray[Number]:
    """The memory of a struct or an array, from Python."""
    array = memory if isinstance(memory, np.ndarray) else np.asarray(memory)
    return array.reshape(-1).view(Number)
