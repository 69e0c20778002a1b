"""Records as Python reads them fastest. NumPy's own attribute access takes some twenty times as long."""

import ctypes
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

import numpy as np

from .records import Record

_CODES: dict[np.dtype, Literal["B", "?", "i", "q", "d"]] = {
    np.dtype(np.uint8): "B",
    np.dtype(np.bool_): "?",
    np.dtype(np.int32): "i",
    np.dtype(np.int64): "q",
    np.dtype(np.float64): "d",
}


class Memory(dict[str, Any]):
    """One buffer, as an array of each type of number."""

    def __missing__(self, code: Any) -> Any:
        numbers = self[code] = self["B"].cast(code)
        return numbers


class Fields:
    """A record inside a buffer, with the same attributes. An array of numbers is a `memoryview`."""

    __slots__ = ("_memory", "_start")
    _size: int

    def __init__(self, memory: Memory, start: int) -> None:
        self._memory = memory
        self._start = start


class _Row:
    """An array of records."""

    __slots__ = ("_kind", "_memory", "_starts")

    def __init__(self, kind: type[Fields], memory: Memory, start: int, length: int) -> None:
        self._kind = kind
        self._memory = memory
        self._starts = range(start, start + length * kind._size, kind._size)

    def __getitem__(self, index: int) -> Fields:
        return self._kind(self._memory, self._starts[index])

    def __iter__(self) -> Iterator[Fields]:
        return (self._kind(self._memory, start) for start in self._starts)


def fields_of(record: Record) -> Record:
    """A NumPy record's own memory, to read and write."""
    # NumPy offers a single record's buffer only for reading.
    fields = fields_at(np.frombuffer(record.data, np.uint8).ctypes.data, fields_class(record.dtype))
    fields._memory["owner"] = record
    return fields


def fields_at(pointer: int, kind: type[Fields]) -> Record:
    """The record that is at this place in memory."""
    return kind(Memory(B=memoryview((ctypes.c_uint8 * kind._size).from_address(pointer)).cast("B")), 0)


def memory_of(fields: Record) -> memoryview:
    """The bytes of a record that `fields_of` gave, or of one inside it."""
    return fields._memory["B"][fields._start : fields._start + fields._size]


def pointer_to(fields: Record) -> int:
    """Where such a record is, for `pointers.record_at`. The caller keeps it alive."""
    return int(np.frombuffer(memory_of(fields), np.uint8).ctypes.data)


def offset_of(dtype: np.dtype, field: str) -> int:
    return dict(dtype.fields or ())[field][1]


@cache
def fields_class(dtype: np.dtype) -> type[Fields]:
    layout = {name: _attribute(field[0], field[1]) for name, field in (dtype.fields or {}).items()}
    return type("Fields", (Fields,), {**layout, "__slots__": (), "_size": dtype.itemsize})


def _attribute(dtype: np.dtype, offset: int) -> property:
    size = dtype.base.itemsize
    length = dtype.itemsize // size
    if dtype.base.names:
        kind = fields_class(dtype.base)
        if dtype.shape:
            return property(lambda self: _Row(kind, self._memory, self._start + offset, length))
        return property(lambda self: kind(self._memory, self._start + offset))
    code = _CODES[dtype.base]

    def numbers(self: Fields) -> Any:
        first = (self._start + offset) // size
        return self._memory[code][first : first + length]

    def number(self: Fields) -> Any:
        return self._memory[code][(self._start + offset) // size]

    def set_number(self: Fields, value: Any) -> None:
        self._memory[code][(self._start + offset) // size] = value

    return property(numbers) if dtype.shape else property(number, set_number)
