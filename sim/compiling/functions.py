"""The two decorators: `jit` for a rule, `entry` for a way in from Python."""

import gc
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numba import config, types
from numba.core import sigutils
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import make_intrinsic_template

from .cache import SourceKeyedCache
from .pipeline import EntryCompiler, RuleCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILED = not vars(config)["DISABLE_JIT"]


# A game allocates nothing, so it needs no reference counts.
_OPTIONS = {"nopython": True, "_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def jit(function: Function) -> Function:
    """Let compiled code call this function. Called from Python, it stays ordinary Python.

    It may not allocate (see `scratch`) or index from the end. Every integer argument arrives as an int64.
    """
    if not COMPILED:
        return _with_wide_integers(function)
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    dispatcher = _RuleDispatcher(function, targetoptions=options, pipeline_class=RuleCompiler)
    # The type holds its dispatcher only weakly.
    vars(function).update(_numba_type_=types.Dispatcher(dispatcher), _dispatcher=dispatcher)
    return function


def _with_wide_integers(function: Function) -> Function:
    @wraps(function)
    def widened(*arguments: Any) -> Any:
        return function(*(int(each) if isinstance(each, np.integer) else each for each in arguments))

    return cast(Function, widened)


def entry(function: Function) -> Function:
    """Compile this function, and all that it calls, on first use. It is cached and frees the GIL."""
    if not COMPILED:
        return function
    return cast(Function, EntryDispatcher(function, targetoptions={**_OPTIONS, "nogil": True}))


def compiled_as(code: Callable[..., Any]) -> Callable[[Function], Function]:
    """In compiled code, replace the decorated function by the Numba intrinsic that `code` defines."""

    def decorate(function: Function) -> Function:
        template = make_intrinsic_template(function, code, function.__name__, kwargs={})
        vars(function).update(_numba_type_=types.Function(template))
        return function

    return decorate


class _RuleDispatcher(CPUDispatcher):
    def compile(self, sig: Any) -> Any:
        # Numba would compile again for each literal, enum and width of integer.
        arguments, _ = sigutils.normalize_signature(sig)
        return super().compile(tuple(_widened(types.unliteral(argument)) for argument in arguments))

    def add_overload(self, cres: Any) -> None:
        # Python never calls it, so it has no place in the dispatch table.
        self.overloads[tuple(cres.signature.args)] = cres


def _widened(argument: Any) -> Any:
    if isinstance(argument, types.IntEnumMember | types.Integer) and argument != types.uint64:
        return types.int64
    return argument


class EntryDispatcher(CPUDispatcher):
    """A compiled function whose machine code is kept between runs."""

    def __init__(self, function: Callable[..., Any], targetoptions: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=targetoptions, pipeline_class=EntryCompiler)
        self._cache = SourceKeyedCache(function)

    def compile(self, sig: Any) -> Any:
        # The compiler makes millions of objects and frees few, so collecting them only wastes time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile(sig)
        finally:
            if collecting:
                gc.enable()
