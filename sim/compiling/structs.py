"""A struct is a flat NumPy value with named fields, used alike by compiled and uncompiled code."""

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from .functions import compiled_as

#: One value of a `struct_type`. Its fields are attributes, which no static type can describe.
Struct: TypeAlias = Any

_ALIGNMENT = 8


def struct_type(**fields: Any) -> np.dtype:
    """A struct with these fields, each a type or a pair of a type and a shape."""
    if hidden := [name for name in fields if hasattr(np.record, name)]:
        raise TypeError(f"NumPy's own attributes would hide the fields {hidden}")
    # NumPy's `align=True` does not reach into nested `np.record`s, so each field is aligned here.
    formats = [np.dtype(field) for field in fields.values()]
    offsets, end = [], 0
    for field in formats:
        offsets.append(end + -end % (_ALIGNMENT if field.base.names else field.base.alignment))
        end = offsets[-1] + field.itemsize
    layout = {
        "names": list(fields),
        "formats": formats,
        "offsets": offsets,
        "itemsize": end + -end % _ALIGNMENT,
    }
    return np.dtype((np.record, np.dtype(layout)))  # type: ignore[call-overload]


def new_struct(dtype: np.dtype) -> Struct:
    """A struct of zeros, made from Python."""
    return np.zeros(1, dtype)[0]


def offset_of(dtype: np.dtype, field: str) -> int:
    return dict(dtype.fields or ())[field][1]


def pointer_to(struct: Struct) -> int:
    """Where a struct is in memory, for `struct_at`. The caller keeps it alive."""
    return int(np.frombuffer(struct.data, np.uint8).ctypes.data)


@cache
def ctypes_class(dtype: np.dtype) -> Any:
    """The same fields for Python, which reads them many times faster through `ctypes` than through NumPy."""
    return np.ctypeslib.as_ctypes_type(dtype)


def fields_of(struct: Struct) -> Struct:
    """A struct's own memory, as its `ctypes_class`."""
    fields = ctypes_class(struct.dtype).from_address(pointer_to(struct))
    fields.owner = struct
    return fields


def _scratch_code(typing_context: Any, dtype: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        with builder.goto_entry_block():
            memory = builder.alloca(context.get_data_type(dtype.dtype))
        memory.align = _ALIGNMENT
        return memory

    return dtype.dtype(dtype), generate


@compiled_as(_scratch_code)
def scratch(dtype: np.dtype) -> Struct:
    """A struct on the stack, holding anything. It lasts until the caller returns, so never return it."""
    # Filled with junk, so that an uncompiled run exposes a field read before it is written.
    return np.full(dtype.itemsize, 0x55, np.uint8).view(dtype)[0]


def _clear_code(typing_context: Any, struct: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.memset(builder, arguments[0], ir.IntType(64)(struct.size), 0)
        return context.get_dummy_value()

    return types.none(struct), generate


@compiled_as(_clear_code)
def clear_struct(struct: Struct) -> None:
    """Set every field to zero."""
    struct.setfield(new_struct(struct.dtype), struct.dtype)


def _copy_code(typing_context: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, arguments[0], arguments[1], ir.IntType(64)(target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), generate) if target == source else None


@compiled_as(_copy_code)
def copy_struct(target: Struct, source: Struct) -> None:
    """Overwrite `target` with `source`."""
    target.setfield(source, source.dtype)


def _copy_start_code(typing_context: Any, target: Any, source: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, arguments[0], arguments[1], arguments[2], 1)
        return context.get_dummy_value()

    return (types.none(target, source, types.int64), generate) if target == source else None


@compiled_as(_copy_start_code)
def copy_start(target: Struct, source: Struct, size: int) -> None:
    """Overwrite only the first `size` bytes of `target`."""
    start = np.dtype((np.void, size))
    target.setfield(source.getfield(start), start)


def _view_code(typing_context: Any, struct: Any, dtype: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(dtype.dtype))

    return (dtype.dtype(struct, dtype), generate) if dtype.dtype.size <= struct.size else None


@compiled_as(_view_code)
def viewed_as(struct: Struct, dtype: np.dtype) -> Struct:
    """The start of this struct's memory, read as another type of struct."""
    return struct.getfield(dtype)
