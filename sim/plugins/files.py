"""Runs a user's Python file under a private module name, so that it neither shadows nor is shadowed.

Files beside it can be imported as usual, and are loaded in the same way. `sys.path` is never changed.
"""

import builtins
import hashlib
import importlib.util
import itertools
import linecache
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from ..errors import InputError
from ..exits import exits_refused
from ..inputs import read_text
from .mentions import Import, data_files, imports_in, playing_code, texts_in
from .reading import PRIVATE_PREFIX, file_hash, read_by, was_written, watch_reading


@dataclass(eq=False)
class _Loaded:
    module: ModuleType
    path: Path
    source: str
    #: The hashes, from before it ran, of this file and of the neighbours and data files that it names.
    named: dict[str, str] = field(default_factory=dict)
    #: The neighbours that it imported as it ran, and those that its functions have imported since.
    imports: list["_Loaded"] = field(default_factory=list)
    late_imports: list["_Loaded"] = field(default_factory=list)
    #: The hashes of the files that it read as it ran. None until it has.
    data: list[str] | None = None
    #: The files like those, in the same folders. If it reads a whole folder, a new one is an edit too.
    alike: set[Path] = field(default_factory=set)

    def with_imports(self, late: bool = False) -> list["_Loaded"]:
        found = [self]
        for loaded in found:
            found += [other for other in loaded.imports + loaded.late_imports * late if other not in found]
        return found

    def files(self) -> dict[str, str]:
        files: dict[str, str] = {}
        for loaded in self.with_imports(late=True):
            named = {path: then for path, then in loaded.named.items() if not was_written(path)}
            files = read_by(loaded.module.__name__) | named | files
        return files

    def files_alike(self) -> set[Path]:
        kinds = {(Path(path).parent, Path(path).suffix) for path in read_by(self.module.__name__)}
        return {file for folder, suffix in kinds for file in folder.glob(f"*{suffix}")}

    def is_current(self) -> bool:
        if any(loaded.alike and loaded.alike != loaded.files_alike() for loaded in self.with_imports(True)):
            return False
        return all(file_hash(path) == then for path, then in self.files().items())


_by_path: dict[Path, _Loaded] = {}
_by_name: dict[str, _Loaded] = {}
_serial_numbers = itertools.count()


def run_file(path: Path, folder: Path | None = None) -> ModuleType:
    """The module that this file makes. It runs again only if it, or a file that it uses, has changed."""
    return _load(path.resolve(), (folder or path.resolve().parent).resolve()).module


def file_of(module_name: str) -> Path | None:
    """The file behind a module that `run_file` made."""
    return _by_name[module_name].path if module_name in _by_name else None


def sources_of(module_name: str) -> list[str]:
    """The text that such a module was made from, and that of its neighbours."""
    return [loaded.source for loaded in _by_name[module_name].with_imports()]


def data_of(module_name: str) -> list[str]:
    """The hashes of the files that such a module and its neighbours read as they were loaded."""
    return [content for loaded in _by_name[module_name].with_imports() for content in loaded.data or ()]


def files_behind(module_name: str) -> dict[str, str]:
    """The files that such a module imports, names or has read, itself included, with their hashes then."""
    return _by_name[module_name].files()


def files_used_with(path: str) -> dict[str, str]:
    """As `files_behind`, for the module that was last made from this file, if any."""
    return _by_path[Path(path)].files() if Path(path) in _by_path else {}


def imports_neighbour(module_name: str, statement: Import) -> bool:
    """Whether this statement, in such a module, means a file beside it."""
    importer = vars(_by_name[module_name].module)["__builtins__"]["__import__"]
    return bool(statement.level or importer.is_neighbour(statement.name.partition(".")[0]))


def local_path(folder: Path, dotted_name: str) -> Path | None:
    """The file, or the folder of Python files, that an import of this name would mean in `folder`."""
    stem = folder.joinpath(*dotted_name.split("."))
    for path in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
        if path.is_file():
            return path
    return stem if stem.is_dir() and any(stem.glob("*.py")) else None


def _load(path: Path, folder: Path) -> _Loaded:
    known = _by_path.get(path)
    if known and known.is_current():
        return known
    watch_reading()
    source = _source(path)
    digest = hashlib.sha256(f"{path}\0{source}".encode(errors="replace")).hexdigest()[:12]
    module = ModuleType(f"{PRIVATE_PREFIX}{digest}_{next(_serial_numbers)}")
    loaded = _Loaded(module, path, source)
    importer = _Importer(loaded, folder)
    loaded.named = {file: content for file in importer.named_files() if (content := file_hash(file))}
    vars(module).update(__file__=str(path), __builtins__={**vars(builtins), "__import__": importer})
    # Dataclasses and pydantic look a class's module up while the file runs.
    sys.modules[module.__name__] = module
    _by_path[path] = _by_name[module.__name__] = loaded
    linecache.checkcache(str(path))
    try:
        with exits_refused():
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[module.__name__], _by_path[path], _by_name[module.__name__]
        raise
    loaded.data = sorted(read_by(module.__name__).values())
    loaded.alike = loaded.files_alike()
    cloudpickle.register_pickle_by_value(module)
    return loaded


def _source(path: Path) -> str:
    return "" if path.is_dir() else read_text(path)


@dataclass
class _Importer:
    """Stands for `__import__` in one user's file."""

    importing: _Loaded
    folder: Path
    #: An import within a method is run at every call, and must give the same module all through a run.
    _done: dict[Import, ModuleType] = field(default_factory=dict)

    def __call__(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        statement = Import(name, tuple(fromlist or ()), level)
        if statement not in self._done:
            if not level and not self.is_neighbour(name.partition(".")[0]):
                return builtins.__import__(name, globals, locals, fromlist, level)
            self._done[statement] = self._imported(*statement)
        return self._done[statement]

    def named_files(self) -> list[str]:
        """This file, the neighbours that it may come to import, and the data files that any of them names."""
        sources, data = [self.importing.path], []
        for path in sources:
            with suppress(InputError):
                code = playing_code(_source(path))
                data += data_files(texts_in(code), path.parent)
                for statement in imports_in(code):
                    sources += [file for file in self._files_for(statement, path) if file not in sources]
        return [*map(str, sources), *data]

    def _files_for(self, statement: Import, importing: Path) -> Iterator[Path]:
        name, fromlist, level = statement
        parts = name.split(".") if name else []
        if level > len(importing.parents) or not (level or self.is_neighbour(parts[0])):
            return
        folder = importing.parents[level - 1] if level else self.folder
        names = [parts[: depth + 1] for depth in range(len(parts))] + [[*parts, each] for each in fromlist]
        yield from (path.resolve() for each in names if (path := local_path(folder, ".".join(each))))

    def _imported(self, name: str, fromlist: Sequence[str], level: int) -> ModuleType:
        folder = self.importing.path.parents[level - 1] if level else self.folder
        parts = name.split(".") if name else []
        modules = [] if parts else [self._neighbour(folder, "__init__") or self._import(folder)]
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

    def is_neighbour(self, name: str) -> bool:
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
        return self._import(path) if path else None

    def _import(self, path: Path) -> ModuleType:
        loaded = _load(path.resolve(), self.folder)
        imports = self.importing.imports if self.importing.data is None else self.importing.late_imports
        if loaded not in imports:
            imports.append(loaded)
        return loaded.module
