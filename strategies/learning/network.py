"""The weights, and the network's passes over a batch of decisions. `kernels.py` describes its form."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import kernels
from .encoding import Encoding
from .kernels import HIDDEN, OPTION_WIDTH, OUTPUTS

Floats = NDArray[np.float32]


class Weights(NamedTuple):
    """The last row of each layer is its bias."""

    first: Floats
    second: Floats
    third: Floats
    features: Floats


class Decisions(NamedTuple):
    """Many decisions: the view of each as a row of slots, and its options as places in a table."""

    rows: Floats
    #: Decision `n` has `options[bounds[n]:bounds[n + 1]]`.
    bounds: NDArray[np.int64]
    options: NDArray[np.int32]
    #: Option `n` has the features `entries[starts[n]:starts[n + 1]]`.
    starts: NDArray[np.int32]
    entries: NDArray[Any]


def shapes_for(encoding: Encoding) -> list[tuple[int, int]]:
    return [
        (len(encoding.inputs) + 1, HIDDEN),
        (HIDDEN + 1, HIDDEN),
        (HIDDEN + 1, OUTPUTS),
        (len(encoding.features), OPTION_WIDTH),
    ]


def first_weights(encoding: Encoding, dice: np.random.Generator) -> Weights:
    """Weights that play at random."""
    first, second, third, features = (
        dice.standard_normal(shape, np.float32) for shape in shapes_for(encoding)
    )
    first *= (4 / max(len(encoding.inputs), 4)) ** 0.5
    second *= (2 / HIDDEN) ** 0.5
    third *= (0.5 / HIDDEN) ** 0.5
    third[:, OPTION_WIDTH:] = first[-1] = second[-1] = third[-1] = 0
    features *= np.array([0.1 if "?" in name else 0.5 for name in encoding.features], np.float32).reshape(
        -1, 1
    )
    return Weights(first, second, third, features)


def grown(weights: Weights, encoding: Encoding) -> Weights:
    """With zeros for what the encoding has gained, so that the network plays as before."""
    new_inputs = np.zeros((len(encoding.inputs) + 1 - len(weights.first), HIDDEN), np.float32)
    new_features = np.zeros((len(encoding.features) - len(weights.features), OPTION_WIDTH), np.float32)
    return weights._replace(
        first=np.vstack([weights.first[:-1], new_inputs, weights.first[-1:]]),
        features=np.vstack([weights.features, new_features]),
    )


class Pass(NamedTuple):
    """The network's output for some decisions. Their options lie one after another in `logits`."""

    logits: Floats
    values: Floats
    #: Where each decision's options start, and each option's decision, and its place among all `options`.
    firsts: NDArray[np.int64]
    owners: NDArray[np.int64]
    places: NDArray[np.int64]
    #: From the gradients of a loss by the logits and the values, its gradients by the weights.
    backward: Callable[[Floats, Floats], Weights]


def forward(weights: Weights, encoding: Encoding, decisions: Decisions, picked: NDArray[np.int64]) -> Pass:
    counts = decisions.bounds[picked + 1] - decisions.bounds[picked]
    firsts = np.cumsum(counts) - counts
    owners = np.repeat(np.arange(len(picked)), counts)
    places = np.arange(len(owners)) + (decisions.bounds[picked] - firsts)[owners]
    options = decisions.options[places]
    table = decisions.rows, picked[owners], owners, options, decisions.starts, decisions.entries

    inputs = kernels.batch_inputs(decisions.rows, picked, encoding.inputs)
    lower = _rectified(_through(inputs, weights.first))
    upper = _rectified(_through(lower, weights.second))
    outputs = _through(upper, weights.third)
    logits, units = kernels.batch_logits(*table, outputs, weights.features.ravel())

    def backward(by_logit: Floats, by_value: Floats) -> Weights:
        by_output, by_feature = np.zeros_like(outputs), np.zeros_like(weights.features)
        by_output[:, -1] = by_value
        kernels.logit_gradients(*table, outputs, units, by_logit, by_output, by_feature.ravel())
        by_upper = by_output @ weights.third[:-1].T
        by_upper *= upper > 0
        by_lower = by_upper @ weights.second[:-1].T
        by_lower *= lower > 0
        return Weights(
            _gradient(inputs, by_lower), _gradient(lower, by_upper), _gradient(upper, by_output), by_feature
        )

    return Pass(logits, outputs[:, -1], firsts, owners, places, backward)


def _through(inputs: Floats, layer: Floats) -> Floats:
    outputs = inputs @ layer[:-1]
    outputs += layer[-1]
    return outputs


def _rectified(units: Floats) -> Floats:
    return np.maximum(units, 0, out=units)


def _gradient(inputs: Floats, by_output: Floats) -> Floats:
    return np.vstack([inputs.T @ by_output, np.ones(len(by_output), np.float32) @ by_output])
