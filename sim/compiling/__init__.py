"""Compiles the rules with Numba. Under `NUMBA_DISABLE_JIT=1` the same functions run as plain Python."""

from .addresses import address_of, call_address
from .functions import COMPILED, compile_listeners, entry, jit
from .records import (
    Record,
    clear_record,
    copy_record,
    copy_start,
    new_record,
    record_type,
    scratch,
    viewed_as,
)

__all__ = [
    "COMPILED",
    "Record",
    "address_of",
    "call_address",
    "clear_record",
    "compile_listeners",
    "copy_record",
    "copy_start",
    "entry",
    "jit",
    "new_record",
    "record_type",
    "scratch",
    "viewed_as",
]
