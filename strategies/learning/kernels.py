"""The network's loops, compiled. A decision is worked out alone, so it cannot depend on any batch.

The view goes through two hidden layers to a value, a context and a query. An option's features are added to
the context, and what is left of that above zero is weighed by the query, which gives the option's logit.
"""

from typing import Any

import numpy as np
from numba import njit, typeof
from numba.extending import is_jitted

HIDDEN = 128
OPTION_WIDTH = 32
#: The context, the query, and the value.
OUTPUTS = 2 * OPTION_WIDTH + 1

#: A feature of an option: `factor` times the view's `slot`, on this `row` of the weights. Slot 0 counts as 1.
ENTRY = np.dtype([("row", "i4"), ("slot", "i4"), ("factor", "f4")])

#: How quickly Adam's running means of the gradient and of its square follow them.
MEAN_SHARE, SQUARE_SHARE = np.float32(0.1), np.float32(0.01)

_ZERO, _LARGEST = np.float32(0), np.float32(12)
_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "fastmath": {"reassoc", "contract"},
    "error_model": "numpy",
}
compiled: Any = njit(**_OPTIONS)


@compiled
def _input(row: Any, each: Any) -> Any:
    number = row[each.slot] + row[each.added] if each.added else row[each.slot]
    value = (number - each.start) * each.scale
    return min(value, each.high) if value > each.low else each.low if value <= each.low else _ZERO


@compiled
def _amount(row: Any, entry: Any) -> Any:
    amount = entry.factor * row[entry.slot] if entry.slot else entry.factor
    return (
        amount if abs(amount) <= _LARGEST else _LARGEST if amount > 0 else -_LARGEST if amount < 0 else _ZERO
    )


@compiled
def _add(total: Any, to: int, weights: Any, start: int, factor: Any, count: int) -> None:
    """`total[to:][:count] += factor * weights[start:][:count]`. Unsigned indexes let it be vectorised."""
    for place in range(count):
        total[np.uintp(to + place)] += factor * weights[np.uintp(start + place)]


@compiled
def _layer(work: Any, source: int, target: int, weights: Any, start: int, width: int) -> None:
    _add(work, target, weights, start + HIDDEN * width, np.float32(1), width)
    for unit in range(HIDDEN):
        if work[source + unit] > 0:
            _add(work, target, weights, start + unit * width, work[source + unit], width)


@compiled
def decide(
    view: bytes,
    offered: bytes,
    roll: float,
    weights: Any,
    inputs: Any,
    starts: Any,
    entries: Any,
    result: Any,
) -> int:
    """The place of the option that `roll` picks. `result` gets the value, then each option's chance."""
    row, options = np.frombuffer(view, np.float32), np.frombuffer(offered, np.int32)
    work = np.zeros(2 * HIDDEN + OUTPUTS + OPTION_WIDTH, np.float32)
    output, mixed = 2 * HIDDEN, 2 * HIDDEN + OUTPUTS
    second = (len(inputs) + 1) * HIDDEN
    third = second + (HIDDEN + 1) * HIDDEN
    features = third + (HIDDEN + 1) * OUTPUTS

    _add(work, 0, weights, second - HIDDEN, np.float32(1), HIDDEN)
    for place in range(len(inputs)):
        value = _input(row, inputs[place])
        if value != 0:
            _add(work, 0, weights, place * HIDDEN, value, HIDDEN)
    _layer(work, 0, HIDDEN, weights, second, HIDDEN)
    _layer(work, HIDDEN, output, weights, third, OUTPUTS)
    result[0] = work[output + 2 * OPTION_WIDTH]

    best: Any = -np.inf
    for place in range(len(options)):
        for unit in range(OPTION_WIDTH):
            work[mixed + unit] = work[output + unit]
        for number in range(starts[options[place]], starts[options[place] + 1]):
            amount = _amount(row, entries[number])
            if amount != 0:
                _add(
                    work, mixed, weights, features + entries[number].row * OPTION_WIDTH, amount, OPTION_WIDTH
                )
        logit = _ZERO
        for unit in range(OPTION_WIDTH):
            logit += max(work[mixed + unit], _ZERO) * work[output + OPTION_WIDTH + unit]
        result[1 + place] = logit
        best = max(best, logit)

    # The last weight is the share of the best option's chance below which an option is never taken.
    total = 0.0
    for place in range(len(options)):
        chance = np.exp(result[1 + place] - best)
        result[1 + place] = chance if chance >= weights[len(weights) - 1] else 0.0
        total += result[1 + place]
    chosen = 0
    for place in range(len(options)):
        result[1 + place] /= total
        if roll >= 0 and result[1 + place] > 0:
            chosen = place
            roll -= result[1 + place]
    return chosen


def decider(inputs: Any) -> Any:
    """`decide`, without the look at its arguments' types that takes a third of a small decision's time."""
    if not is_jitted(decide):
        return decide
    arrays = np.zeros(1, np.float32), inputs, np.zeros(1, np.int32), np.zeros(1, ENTRY), np.zeros(1)
    return decide.compile(tuple(map(typeof, (b"", b"", 0.0, *arrays))))


@compiled
def batch_inputs(rows: Any, picked: Any, inputs: Any) -> Any:
    """The centred inputs of the picked decisions."""
    values = np.empty((len(picked), len(inputs)), np.float32)
    for number in range(len(picked)):
        row = rows[picked[number]]
        for place in range(len(inputs)):
            values[number, place] = _input(row, inputs[place]) - inputs[place].mean
    return values


@compiled
def batch_logits(
    rows: Any,
    deciders: Any,
    owners: Any,
    options: Any,
    starts: Any,
    entries: Any,
    outputs: Any,
    features: Any,
) -> tuple[Any, Any]:
    """Each option's logit and units. Its decision is at `owners` in `outputs`, at `deciders` in `rows`."""
    logits = np.empty(len(options), np.float32)
    units = np.empty(len(options) * OPTION_WIDTH, np.float32)
    for place in range(len(options)):
        row, owner, at = rows[deciders[place]], owners[place], place * OPTION_WIDTH
        for unit in range(OPTION_WIDTH):
            units[np.uintp(at + unit)] = outputs[owner, unit]
        for number in range(starts[options[place]], starts[options[place] + 1]):
            amount = _amount(row, entries[number])
            if amount != 0:
                _add(units, at, features, entries[number].row * OPTION_WIDTH, amount, OPTION_WIDTH)
        logit = _ZERO
        for unit in range(OPTION_WIDTH):
            logit += max(units[np.uintp(at + unit)], _ZERO) * outputs[owner, OPTION_WIDTH + unit]
        logits[place] = logit
    return logits, units


@compiled
def logit_gradients(
    rows: Any,
    deciders: Any,
    owners: Any,
    options: Any,
    starts: Any,
    entries: Any,
    outputs: Any,
    units: Any,
    by_logit: Any,
    by_output: Any,
    by_feature: Any,
) -> None:
    """Add to `by_output` and `by_feature` what follows from the gradient `by_logit`."""
    by_unit = np.empty(OPTION_WIDTH, np.float32)
    for place in range(len(options)):
        row, owner, at = rows[deciders[place]], owners[place], place * OPTION_WIDTH
        slope = by_logit[place]
        for unit in range(OPTION_WIDTH):
            active = max(units[np.uintp(at + unit)], _ZERO)
            by_unit[unit] = slope * outputs[owner, OPTION_WIDTH + unit] * np.float32(active > 0)
            by_output[owner, unit] += by_unit[unit]
            by_output[owner, OPTION_WIDTH + unit] += slope * active
        for number in range(starts[options[place]], starts[options[place] + 1]):
            amount = _amount(row, entries[number])
            if amount != 0:
                _add(by_feature, entries[number].row * OPTION_WIDTH, by_unit, 0, amount, OPTION_WIDTH)


@compiled
def advantages(values: Any, rewards: Any, is_last: Any, decay: float) -> Any:
    """Generalised advantages. A seat's decisions in one game lie together, and only its last is rewarded."""
    found = np.empty(len(values), np.float32)
    later = 0.0
    for place in range(len(values) - 1, -1, -1):
        if is_last[place]:
            later = rewards[place] - values[place]
        else:
            later = values[place + 1] - values[place] + decay * later
        found[place] = later
    return found


@compiled
def adam_step(weights: Any, gradients: Any, means: Any, squares: Any, rate: Any) -> None:
    for place in range(len(weights)):
        # Without these, the sums of an unused weight would shrink to numbers that are slow to work with.
        gradient = gradients[place] + np.float32(1e-15)
        means[place] += MEAN_SHARE * (gradient - means[place])
        squares[place] += SQUARE_SHARE * (gradient * gradient - squares[place])
        weights[place] -= rate * means[place] / (np.sqrt(squares[place]) + np.float32(1e-6))
