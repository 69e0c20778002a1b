"""Exact standard normal numbers from one roll, nearly always: Marsaglia and Tsang's ziggurat.

The bell curve is covered by a stack of layers of equal area. A random point in a random layer
is kept if it lies under the curve, which for most points is known without computing the curve.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..compiling import Struct, jit
from ..dice import roll_key, uniform

_LAYERS = 256
#: Where the bottom layer gives way to the tail. With this value the top layer ends at the peak.
_TAIL = 3.6541528853610088


@jit
def _bell(x: float) -> float:
    return math.exp(-0.5 * x * x)


def _layer_widths() -> NDArray[np.float64]:
    area = _TAIL * _bell(_TAIL) + math.sqrt(math.pi / 2) * math.erfc(_TAIL / math.sqrt(2))
    widths = [area / _bell(_TAIL), _TAIL]
    while len(widths) < _LAYERS:
        widths.append(math.sqrt(-2 * math.log(_bell(widths[-1]) + area / widths[-1])))
    return np.array([*widths, 0.0])


_WIDTHS = _layer_widths()


@jit
def quick_normal(dice: Struct) -> float:
    """Kept this short so that the compiler inlines it. 98% of points need no more."""
    layer, x = _point(dice)
    return x if abs(x) < _WIDTHS[layer + 1] else _near_the_curve(dice, layer, x)


@jit
def _point(dice: Struct) -> tuple[int, float]:
    bits = roll_key(dice)
    layer = bits & (_LAYERS - 1)
    return layer, ((bits >> 9) * 2.0**-52 - 1.0) * _WIDTHS[layer]


@jit
def _near_the_curve(dice: Struct, layer: int, x: float) -> float:
    while abs(x) >= _WIDTHS[layer + 1]:
        if layer == 0:
            return math.copysign(_tail(dice), x)
        floor, ceiling = _bell(_WIDTHS[layer]), _bell(_WIDTHS[layer + 1])
        if floor + uniform(dice) * (ceiling - floor) < _bell(x):
            break
        layer, x = _point(dice)
    return x


@jit
def _tail(dice: Struct) -> float:
    while True:
        beyond = -math.log(uniform(dice)) / _TAIL
        if -2.0 * math.log(uniform(dice)) > beyond * beyond:
            return _TAIL + beyond
