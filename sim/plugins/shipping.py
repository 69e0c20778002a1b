"""Makes users' code travel inside the pickle, so that a worker needs no copy of their files."""

import io
import marshal
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from .failures import is_library


def own_modules(defined: Any) -> list[ModuleType]:
    """The user's own modules behind a class or function: all but Python's, gamesim's and installed ones."""
    names = [base.__module__ for base in getattr(defined, "__mro__", [defined])]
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
        # A notebook's code goes by value anyway.
        if module.__name__ != "__main__" and sys.modules.get(module.__name__) is module:
            cloudpickle.register_pickle_by_value(module)


def pickled(thing: Any) -> bytes:
    """As `cloudpickle.dumps`, except that code keeps the name of its file, for messages about it."""
    file = io.BytesIO()
    _Pickler(file).dump(thing)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        return super().reducer_override(thing)
