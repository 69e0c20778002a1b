"""Calls functions by address, so that the engine compiles once yet accepts any strategy.

Crossings from Python pass bare pointers, since Numba looks a struct's type up on every call.
"""

import ctypes
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils

from .functions import COMPILED, compiled_as
from .structs import Struct, pointer_to

# Uncompiled, an address is a place in this list. Compiled, it keeps each function's code alive.
_functions: list[Callable[..., None]] = []


@cache
def address_of(function: Any, *structs: np.dtype) -> int:
    """Where, in this process, to call a compiled function that takes these structs and returns nothing."""
    _functions.append(function)
    if not COMPILED:
        return _functions.index(function) + 1
    arguments = tuple(from_dtype(struct) for struct in structs)
    function.compile(arguments)
    result = function.overloads[arguments]
    if result.signature.return_type != types.none:
        raise TypeError(f"{function.__name__} must return nothing")
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _call_code(typing_context: Any, address: Any, structs: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convention = context.call_conv
        function_type = convention.get_function_type(types.none, tuple(structs))
        function = builder.inttoptr(arguments[0], function_type.as_pointer())
        values = cgutils.unpack_tuple(builder, arguments[1])
        status, _ = convention.call_function(builder, function, types.none, tuple(structs), values)
        return builder.not_(status.is_error)

    return types.boolean(types.int64, structs), generate


@compiled_as(_call_code)
def call_address(address: int, structs: tuple[Struct, ...]) -> bool:
    """Call the function at `address`. False if it raised an exception."""
    try:
        _functions[address - 1](*structs)
    except Exception:
        # Uncompiled runs are for debugging, and compiled code would drop this.
        traceback.print_exc()
        return False
    return True


# What a function of Numba's own calling convention returns.
_RETURNED, _RAISED = 0, 1
_callbacks: list[Any] = []


def _struct_code(typing_context: Any, pointer: Any, dtype: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(dtype.dtype))

    return dtype.dtype(pointer, dtype), generate


@compiled_as(_struct_code)
def struct_at(pointer: int, dtype: np.dtype) -> Struct:
    """The struct that is at this place in memory."""
    return np.frombuffer(memoryview((ctypes.c_uint8 * dtype.itemsize).from_address(int(pointer))), dtype)[0]


def python_address(function: Callable[..., bool], structs: int) -> int:
    """An address for `call_address` that leads to Python, for as long as the process lives.

    `function` gets a pointer to each struct, and must not raise: it returns False to report a failure.
    """
    if not COMPILED:

        def call(*arguments: Struct) -> None:
            if not function(*(pointer_to(struct) for struct in arguments)):
                raise RuntimeError

        return address_of(call)

    # Numba's functions first take places for a result and for an exception. `ctypes` takes the GIL.
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (2 + structs))
    _callbacks.append(prototype(lambda _, __, *pointers: _RETURNED if function(*pointers) else _RAISED))
    return ctypes.cast(_callbacks[-1], ctypes.c_void_p).value or 0
