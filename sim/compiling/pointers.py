"""Quick crossings between Python and compiled code, which pass records as bare pointers.

Given a record itself, Numba looks its type up on every call.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np

from .addresses import address_of
from .functions import COMPILED, compiled_as
from .records import Record

# What a function of Numba's own calling convention returns.
_RETURNED, _RAISED = 0, 1
_callbacks: list[Any] = []


def _record_code(typing_context: Any, pointer: Any, dtype: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(dtype.dtype))

    return dtype.dtype(pointer, dtype), generate


@compiled_as(_record_code)
def record_at(pointer: int, dtype: np.dtype) -> Record:
    """The record that is at this place in memory."""
    return np.frombuffer(memoryview((ctypes.c_uint8 * dtype.itemsize).from_address(int(pointer))), dtype)[0]


def python_address(function: Callable[..., bool], records: int) -> int:
    """An address for `call_address` that leads to Python, for as long as the process lives.

    `function` gets a pointer to each record, and must not raise: it returns False to report a failure.
    """
    if not COMPILED:

        def call(*arguments: Record) -> None:
            if not function(*(np.frombuffer(record.data, np.uint8).ctypes.data for record in arguments)):
                raise RuntimeError

        return address_of(call)

    # Numba's functions first take places for a result and for an exception. `ctypes` takes the GIL.
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (2 + records))
    _callbacks.append(prototype(lambda _, __, *pointers: _RETURNED if function(*pointers) else _RAISED))
    return ctypes.cast(_callbacks[-1], ctypes.c_void_p).value or 0
