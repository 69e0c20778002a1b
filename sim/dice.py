"""Counter-based randomness: a stream of rolls depends on its key and on nothing else.

The generator is SplitMix64. Its state is one word, so opening a stream costs no more than a roll.
"""

from typing import Any

import numpy as np
from numba import types

from .compiling import Struct, jit, struct_type
from .compiling.functions import compiled_as

DICE = struct_type(counter=np.int64)

_WORD = 2**64
_GOLDEN_STEP = 0x9E3779B97F4A7C15
_MIX = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))


def _scramble_code(typing_context: Any, key: Any, step: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        constant = context.get_value_type(types.int64)
        word = builder.add(arguments[0], builder.mul(arguments[1], constant(_GOLDEN_STEP)))
        for shift, factor in _MIX:
            word = builder.mul(builder.xor(word, builder.lshr(word, constant(shift))), constant(factor))
        return builder.lshr(word, constant(2))

    return types.int64(types.int64, types.int64), generate


@compiled_as(_scramble_code)
def _scramble(key: int, step: int) -> int:
    """The 62 top bits of SplitMix64's output number `step` from the seed `key`."""
    word = (int(key) + int(step) * _GOLDEN_STEP) % _WORD
    for shift, factor in _MIX:
        word = (word ^ word >> shift) * factor % _WORD
    return word >> 2


@jit
def stream_key(key: int, part: int) -> int:
    """The key of one of the streams under `key`: `stream_key(stream_key(seed, deal), Stream.SET_UP)`."""
    return _scramble(_scramble(key, 1), part + 1)


@jit
def open_stream(dice: Struct, key: int) -> None:
    """Start `dice` on the stream with this key."""
    dice.counter = key


@jit
def roll_key(dice: Struct) -> int:
    """62 random bits."""
    dice.counter += 1
    return _scramble(0, dice.counter)


@jit
def roll(dice: Struct, sides: int) -> int:
    """A whole number from 0 to `sides` - 1, for up to 2**20 sides."""
    return ((roll_key(dice) >> 20) * int(sides)) >> 42


@jit
def uniform(dice: Struct) -> float:
    """A number between 0 and 1, never either."""
    return ((roll_key(dice) >> 10) + 0.5) / 2.0**52
