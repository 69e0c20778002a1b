"""Turns a strategy's own decisions into an address that the engine calls like a built-in's."""

import ast
import threading
import warnings
from types import FunctionType
from typing import Any

import numpy as np
from numba.core.registry import CPUDispatcher

from ....sim.compiling import Struct, address_of, copy_struct, jit, struct_type, viewed_as
from ....sim.compiling.addresses import struct_at
from ....sim.compiling.cache import SourceKeyedCache
from ....sim.critter_kitchen.python_api.codes import code_of
from ....sim.critter_kitchen.python_api.context import CONTEXT, Context, ask_built_in
from ....sim.critter_kitchen.python_api.strategy import KitchenStrategy, own_decisions
from ....sim.critter_kitchen.python_api.view import View
from ....sim.critter_kitchen.state.structs import DECISION_STRUCTS
from ....sim.errors import InputError
from . import view_forms  # noqa: F401
from .errors import explained
from .linking import HelperCompiler, WholeCompiler
from .part_types import dice_of, root_of
from .program import Program, Uncompilable
from .translating import owner_of, translate

#: The parameters of a compiled user's seat. Those of the built-in under it are in the context.
_CONTEXT_POINTER = struct_type(context=np.int64)
_OPTIONS = {"nopython": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": True, "boundscheck": True}

_one_at_a_time = threading.Lock()
_addresses: dict[str, int] = {}


def pack_compiled(strategy: KitchenStrategy, context: Context, packed: Struct) -> None:
    """The seat's parameters will point to `context`, so the caller keeps that alive."""
    try:
        with _one_at_a_time:
            program = Program(strategy)
            address = _compiled(program, _entry_source(program))
    except Uncompilable as why:
        raise InputError(
            f"Cannot compile {strategy.name}: {why}. Change that line, or remove @compiled."
        ) from None
    struct = context.struct
    copy_struct(struct.inherited, packed)
    copy_struct(struct.planner, context.planner.struct)
    struct.names[:] = [code_of(name) for name in context.names]
    for place, name in enumerate(program.parameters):
        value = getattr(strategy, name)
        numbers = struct.real_parameters if isinstance(value, float) else struct.whole_parameters
        numbers[place] = code_of(value) if isinstance(value, str) else value
    packed.addresses[:] = address
    viewed_as(packed.parameters, _CONTEXT_POINTER).context = context.pointer


@jit
def _context_in(parameters: Struct) -> Struct:
    return struct_at(viewed_as(parameters, _CONTEXT_POINTER).context, CONTEXT)


def _entry_source(program: Program) -> str:
    """Translates the strategy's decisions, and writes the function that calls whichever is due."""
    lines = [
        "def decide(view, parameters, dice, choice):",
        "    root = root_of(view, context_in(parameters))",
    ]
    for due, name in own_decisions(program.strategy).items():
        owner = owner_of(program.strategy, name)
        method = vars(program.strategy).get(name, vars(owner)[name])
        if not isinstance(method, FunctionType) or name in vars(program.strategy):
            raise InputError(
                f"Cannot compile {program.strategy.name}: {name} must be a method, made with `def`."
            )
        if (
            method.__code__.co_argcount - len(method.__defaults__ or ()) > 3
            or method.__code__.co_argcount < 3
        ):
            why = f"write it as def {name}(self, view, dice)"
            raise Uncompilable(method.__code__.co_filename, method.__code__.co_firstlineno, why)
        decision = translate(program, method, owner, due)
        lines.append(f"    if view.table.due == {int(due)}:")
        lines.append(f"        return {decision}(root, choice, root, View(root, 0), dice_of(dice))")
    lines.append("    if not ask_built_in(context_in(parameters).inherited, view, dice, choice):")
    return "\n".join([*lines, "        raise RuntimeError"])


def _compiled(program: Program, entry_source: str) -> int:
    digest = program.digest(entry_source)
    if digest not in _addresses:
        space = {
            "__name__": __name__,
            **program.outside,
            "View": View,
            "root_of": root_of,
            "dice_of": dice_of,
        }
        space |= {"context_in": _context_in, "ask_built_in": ask_built_in}
        entry = ast.parse(entry_source).body[0]
        assert isinstance(entry, ast.FunctionDef)
        for syntax, file in [*program.functions, (entry, "<decide>")]:
            exec(compile(ast.Module([syntax], []), file, "exec"), space)
            function: Any = space[syntax.name]
            # Machine code is linked by name, and some of it may come from another process's cache.
            function.__qualname__ = f"{syntax.name}__{digest}"
            compiler = WholeCompiler if syntax is entry else HelperCompiler
            dispatcher = CPUDispatcher(function, targetoptions=dict(_OPTIONS), pipeline_class=compiler)
            space[syntax.name] = dispatcher
        vars(dispatcher).update(_cache=SourceKeyedCache(_compiled, digest))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                _addresses[digest] = address_of(dispatcher, *DECISION_STRUCTS)
        except Exception as error:
            raise explained(error, program) from error
    return _addresses[digest]
