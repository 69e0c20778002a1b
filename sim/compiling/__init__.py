"""Compiles the rules with Numba. Under `NUMBA_DISABLE_JIT=1` the same functions run as plain Python."""

from .addresses import address_of, call_address
from .cache import compile_listeners
from .functions import COMPILED, entry, jit
from .structs import Struct, clear_struct, copy_struct, new_struct, scratch, struct_type, viewed_as

__all__ = [
    "COMPILED",
    "Struct",
    "address_of",
    "call_address",
    "clear_struct",
    "compile_listeners",
    "copy_struct",
    "entry",
    "jit",
    "new_struct",
    "scratch",
    "struct_type",
    "viewed_as",
]
