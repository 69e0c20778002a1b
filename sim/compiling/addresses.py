"""Calls functions by address, so that the engine compiles once yet accepts any strategy."""

import traceback
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils

from .functions import COMPILED, compiled_as
from .records import Record

# Uncompiled, an address is a place in this list. Compiled, it keeps each function's code alive.
_functions: list[Callable[..., None]] = []


@cache
def address_of(function: Any, *records: np.dtype) -> int:
    """Where, in this process, to call a compiled function that takes these records and returns nothing."""
    _functions.append(function)
    if not COMPILED:
        return _functions.index(function) + 1
    arguments = tuple(from_dtype(record) for record in records)
    function.compile(arguments)
    result = function.overloads[arguments]
    if result.signature.return_type != types.none:
        raise TypeError(f"{function.__name__} must return nothing")
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _call_code(typing_context: Any, address: Any, records: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convention = context.call_conv
        function_type = convention.get_function_type(types.none, tuple(records))
        function = builder.inttoptr(arguments[0], function_type.as_pointer())
        values = cgutils.unpack_tuple(builder, arguments[1])
        status, _ = convention.call_function(builder, function, types.none, tuple(records), values)
        return builder.not_(status.is_error)

    return types.boolean(types.int64, records), generate


@compiled_as(_call_code)
def call_address(address: int, records: tuple[Record, ...]) -> bool:
    """Call the function at `address`. False if it raised an exception."""
    try:
        _functions[address - 1](*records)
    except Exception:
        # Uncompiled runs are for debugging, and compiled code would drop this.
        traceback.print_exc()
        return False
    return True
