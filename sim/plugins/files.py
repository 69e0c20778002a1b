"""Runs a user's Python file under a private module name, so that it neither shadows nor is shadowed.

Files beside it can be imported as usual, and are loaded in the same way. `sys.path` is never changed.
"""

import builtins
import hashlib
import importlib.util
import itertools
import linecache
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from ..errors import InputError
from ..inputs import read_text


@dataclass(eq=False)
class _Loaded:
    module: ModuleType
    path: Path
    source: str
    #: The neighbours that it imported.
    imports: list["_Loaded"] = field(default_factory=list)

    def with_imports(self) -> list["_Loaded"]:
        found = [self]
        for loaded in found:
            found += [other for other in loaded.imports if other not in found]
        return found


_by_path: dict[Path, _Loaded] = {}
_by_name: dict[str, _Loaded] = {}
_serial_numbers = itertools.count()


def run_file(path: Path, folder: Path | None = None) -> ModuleType:
    """The module that this file makes. It runs again only if it, or a file that it imports, has changed."""
    return _load(path.resolve(), (folder or path.resolve().parent).resolve()).module


def file_of(module_name: str) -> Path | None:
    """The file behind a module that `run_file` made."""
    return _by_name[module_name].path if module_name in _by_name else None


def sources_of(module_name: str) -> list[str]:
    """The text that such a module was made from, and that of its neighbours."""
    return [loaded.source for loaded in _by_name[module_name].with_imports()]


def local_path(folder: Path, dotted_name: str) -> Path | None:
    """The file, or the folder of Python files, that an import of this name would mean in `folder`."""
    stem = folder.joinpath(*dotted_name.split("."))
    for path in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
        if path.is_file():
            return path
    return stem if stem.is_dir() and any(stem.glob("*.py")) else None


def _load(path: Path, folder: Path) -> _Loaded:
    known = _by_path.get(path)
    if known and all(_is_current(loaded) for loaded in known.with_imports()):
        return known
    source = _source(path)
    digest = hashlib.sha256(f"{path}\0{source}".encode(errors="replace")).hexdigest()[:12]
    module = ModuleType(f"_gamesim_file_{digest}_{next(_serial_numbers)}")
    loaded = _Loaded(module, path, source)
    importer = _Importer(loaded, folder)
    vars(module).update(__file__=str(path), __builtins__={**vars(builtins), "__import__": importer})
    # Dataclasses and pydantic look a class's module up while the file runs.
    sys.modules[module.__name__] = module
    _by_path[path] = _by_name[module.__name__] = loaded
    linecache.checkcache(str(path))
    try:
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[module.__name__], _by_path[path], _by_name[module.__name__]
        raise
    cloudpickle.register_pickle_by_value(module)
    return loaded


def _source(path: Path) -> str:
    return "" if path.is_dir() else read_text(path)


def _is_current(loaded: _Loaded) -> bool:
    try:
        return _source(loaded.path) == loaded.source
    except InputError:
        return False


@dataclass
class _Importer:
    """Stands for `__import__` in one user's file."""

    importing: _Loaded
    folder: Path

    def __call__(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        folder = self.importing.path.parents[level - 1] if level else self.folder
        parts = name.split(".") if name else []
        if not level and not self._is_neighbour(parts[0]):
            return builtins.__import__(name, globals, locals, fromlist, level)
        modules = [] if parts else [self._neighbour(folder, "__init__") or self._record(folder)]
        for depth, part in enumerate(parts, start=1):
            module = self._neighbour(folder, ".".join(parts[:depth]))
            if module is None:
                raise ModuleNotFoundError(f"No module named {name!r}")
            if modules:
                setattr(modules[-1], part, module)
            modules.append(module)
        for wanted in fromlist or ():
            if not hasattr(modules[-1], wanted):
                if inner := self._neighbour(folder, ".".join([*parts, wanted])):
                    setattr(modules[-1], wanted, inner)
                elif wanted != "*":
                    raise ImportError(f"cannot import name {wanted!r} from {name or '.'!r}")
        return modules[-1] if fromlist else modules[0]

    def _is_neighbour(self, name: str) -> bool:
        if name in sys.stdlib_module_names or name == "gamesim":
            return False
        path = local_path(self.folder, name)
        if path is not None and path.is_dir():
            # As in Python, a folder without `__init__.py` gives way to an installed package.
            spec = importlib.util.find_spec(name)
            return spec is None or spec.origin is None
        return path is not None and (path != self.importing.path or path.name == "__init__.py")

    def _neighbour(self, folder: Path, name: str) -> ModuleType | None:
        path = local_path(folder, name)
        return self._record(path) if path else None

    def _record(self, path: Path) -> ModuleType:
        loaded = _load(path.resolve(), self.folder)
        if loaded not in self.importing.imports:
            self.importing.imports.append(loaded)
        return loaded.module
