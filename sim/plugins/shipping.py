"""Makes users' code and data travel inside the pickle, so that a worker needs no copy of their files."""

import builtins
import io
import marshal
import os
import secrets
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, cast

import cloudpickle

from .failures import is_library
from .files import file_of, imports_neighbour
from .mentions import Import, imports_in
from .reading import use_copies, watch_reading
from .tracking import own_file_for, user_files

#: A worker reads a larger file from its own disk.
MAX_SENT_BYTES = 20_000_000
_LOCAL = ("__builtins__", "__loader__", "__spec__")
_THIS_PROCESS = secrets.token_hex(8)

#: What an import statement within a function gives, by the name of the function's module.
LateImports = dict[tuple[str, Import], ModuleType]

_python_import = builtins.__import__
_received = threading.local()


def own_modules(defined: Any) -> list[ModuleType]:
    """The user's own modules behind a class, function or module: not Python's, gamesim's or installed."""
    bases = getattr(defined, "__mro__", [defined])
    names = [base.__name__ if isinstance(base, ModuleType) else base.__module__ for base in bases]
    modules: list[ModuleType] = []
    for name in names:
        module = sys.modules.get(name)
        file = getattr(module, "__file__", None) or ""
        if module is None or module in modules or name.partition(".")[0] == "gamesim":
            continue
        if name == "__main__" or (file.lower().endswith(".py") and not is_library(file)):
            modules.append(module)
            for value in list(vars(module).values()):
                if isinstance(value, ModuleType):
                    names.append(value.__name__)
                elif isinstance(value, type | FunctionType):
                    names.append(value.__module__)
    return modules


def send_by_value(defined: Any) -> None:
    """Have cloudpickle send this class or function whole, with the user's code that it calls."""
    for module in own_modules(defined):
        watch_reading()
        # A notebook's code goes by value anyway.
        if module.__name__ != "__main__" and sys.modules.get(module.__name__) is module:
            cloudpickle.register_pickle_by_value(module)


def pickled(thing: Any) -> bytes:
    """As `cloudpickle.dumps`, with the files that the user's code reads and the modules that it may import.

    Those serve the thread that unpickles it. Code keeps the name of its file, for messages about it.
    """
    file = io.BytesIO()
    _Pickler(file).dump(_Call(_first, thing, _Needs()))
    return file.getvalue()


class _Call:
    """Unpickles as the result of a call."""

    def __init__(self, function: Any, *arguments: Any) -> None:
        self._reduced = function, arguments

    def __reduce__(self) -> Any:
        return self._reduced


class _Needs:
    """Stands for whatever the functions that were pickled before it will need."""


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._functions: list[FunctionType] = []
        self._imports: LateImports = {}

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, _Needs):
            return self._needs()
        if isinstance(thing, ModuleType) and thing.__name__ in cloudpickle.list_registry_pickle_by_value():
            # Filled after it is made, so modules may import each other. `with open() as file` leaves a file.
            kept = {k: v for k, v in vars(thing).items() if k not in _LOCAL and not isinstance(v, io.IOBase)}
            return ModuleType, (thing.__name__,), kept
        reduced = super().reducer_override(thing)
        is_sent_whole = isinstance(thing, FunctionType) and reduced is not NotImplemented
        if is_sent_whole and not is_library(thing.__code__.co_filename):
            self._functions.append(thing)
        return reduced

    def _needs(self) -> Any:
        new = {key: module for each in self._functions for key, module in _late_imports(each, self._imports)}
        if new:
            self._imports |= new
            # Their functions have needs too.
            return _first, (list(new.values()), _Needs())
        paths = [path for path in user_files(*self._functions) if not path.endswith(".py")]
        copies = {path: content for path in paths if (content := _content(path)) is not None}
        return _receive, (_THIS_PROCESS, bool(self._functions), self._imports, copies, os.getcwd())


def _late_imports(
    function: FunctionType, known: LateImports
) -> Iterator[tuple[tuple[str, Import], ModuleType]]:
    """The user's own modules that this function imports when it is called."""
    home = function.__globals__.get("__name__", "")
    for statement in imports_in(function.__code__):
        is_own = imports_neighbour(home, statement) if file_of(home) else statement.level
        if (home, statement) not in known and (is_own or own_file_for(statement)):
            # An import that fails matters only if play reaches it, and is reported then.
            with suppress(Exception, SystemExit):
                importer = cast(Any, function).__builtins__["__import__"]
                module = importer(statement.name, function.__globals__, None, *statement[1:])
                send_by_value(module)
                yield (home, statement), module


def _content(path: str) -> bytes | None:
    with suppress(OSError):
        if os.path.getsize(path) <= MAX_SENT_BYTES:
            return Path(path).read_bytes()
    return None


def _first(thing: Any, _: Any) -> Any:
    return thing


def _receive(
    sender: str, has_user_code: bool, imports: LateImports, copies: dict[str, bytes], folder: str
) -> None:
    if has_user_code:
        watch_reading()
    if sender != _THIS_PROCESS:
        use_copies(copies, folder)
    _received.imports = imports
    if imports and builtins.__import__ is _python_import:
        builtins.__import__ = _import


def _import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    key = (globals or {}).get("__name__"), Import(name, tuple(fromlist or ()), level)
    return getattr(_received, "imports", {}).get(key) or _python_import(
        name, globals, locals, fromlist, level
    )
