"""Turns a strategy's own decisions into an address that the engine calls like a built-in's."""

import ast
import threading
import warnings
from pathlib import Path
from types import FunctionType
from typing import Any, NoReturn

import numpy as np
from numba.core.registry import CPUDispatcher

from .....sim.compiling import Record, address_of, copy_record, jit, record_type, viewed_as
from .....sim.compiling.cache import SourceKeyedCache
from .....sim.compiling.functions import compile_listeners
from .....sim.compiling.pointers import record_at
from .....sim.critter_kitchen.driver import DECISION_RECORDS
from .....sim.critter_kitchen.plain.codes import code_of
from .....sim.errors import InputError
from ...built_in import BuiltIn, own_decisions
from ..kit import KIT, Kit, ask_built_in, packed_built_in
from ..view import View
from . import sharing  # noqa: F401
from .complaints import complaint
from .linking import HelperCompiler, WholeCompiler
from .part_types import dice_of, root_of
from .program import Program, Uncompilable
from .translating import owner_of, translate

#: The parameters of a compiled user's seat. Those of the built-in under it are in the kit.
_KIT_POINTER = record_type(kit=np.int64)
_OPTIONS = {"nopython": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": True, "boundscheck": True}

_one_at_a_time = threading.Lock()
_addresses: dict[str, int] = {}


class CompiledAgent:
    """Holds the kit to which the seat's parameters point. The engine never comes back to it."""

    def __init__(self, strategy: BuiltIn, kit: Kit) -> None:
        self._kit, record = kit, kit.record
        try:
            with _one_at_a_time:
                program = Program(strategy)
                self._address = _compiled(program, _entry_source(program))
        except Uncompilable as why:
            raise InputError(
                f"Cannot compile {strategy.name}: {why}. Change that line, or remove @compiled."
            ) from None
        copy_record(record.inherited, packed_built_in(strategy).record)
        copy_record(record.planner, kit.planner.record)
        record.names[:] = [code_of(name) for name in kit.names]
        for place, name in enumerate(program.parameters):
            value = getattr(strategy, name)
            numbers = record.real_parameters if isinstance(value, float) else record.whole_parameters
            numbers[place] = code_of(value) if isinstance(value, str) else value

    def pack(self, packed: Record) -> None:
        packed.addresses[:] = self._address
        packed.parameters.memory.view(np.int64)[0] = self._kit.pointer

    def begin_game(self) -> None:
        pass

    def decide(self, seat: int, due: int) -> NoReturn:
        raise AssertionError("every decision has an address")

    def last_answer(self) -> NoReturn:
        raise AssertionError("every decision has an address")


@jit
def _kit_in(parameters: Record) -> Record:
    return record_at(viewed_as(parameters, _KIT_POINTER).kit, KIT)


def _entry_source(program: Program) -> str:
    """Translates the strategy's decisions, and writes the function that calls whichever is due."""
    lines = ["def decide(view, parameters, dice, choice):", "    root = root_of(view, kit_in(parameters))"]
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
    lines.append("    if not ask_built_in(kit_in(parameters).inherited, view, dice, choice):")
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
        space |= {"kit_in": _kit_in, "ask_built_in": ask_built_in}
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
        vars(dispatcher).update(_cache=_ProgramCache(digest))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                _addresses[digest] = address_of(dispatcher, *DECISION_RECORDS)
        except Exception as error:
            raise complaint(error, program) from error
    return _addresses[digest]


class _ProgramCache(SourceKeyedCache):
    """Keyed by the translated functions, as well as by gamesim's own source."""

    def __init__(self, digest: str) -> None:
        super().__init__(_compiled, on_miss=_announce)
        self._digest = digest

    def _path(self, sig: Any, codegen: Any) -> Path:
        path = super()._path(sig, codegen)
        return path.with_stem(f"{path.stem}-{self._digest}")


def _announce() -> None:
    for listener in compile_listeners:
        listener()
