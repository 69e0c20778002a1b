"""`@compiled`. An ordinary run imports no more of the translator than this file."""

import linecache
from types import FunctionType
from typing import Any, TypeVar

from ....sim.compiling import Struct
from ....sim.errors import InputError
from ....sim.plugins.files import file_of, sources_of

Class = TypeVar("Class", bound=type)


class Sources:
    """The text of the files and notebook cells behind a class. It travels to workers with the class."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def text_of(self, function: FunctionType) -> str:
        """The text that this function was made from. Empty if Python has not kept it."""
        file = function.__code__.co_filename
        if file not in self._texts and str(file_of(function.__module__)) == file:
            self._texts[file] = sources_of(function.__module__)[0]
        elif file not in self._texts:
            linecache.checkcache(file)
            self._texts[file] = "".join(linecache.getlines(file, function.__globals__))
        return self._texts[file]

    def pack(self, strategy: Any, context: Any, packed: Struct) -> None:
        """Put the class's own decisions into its `STRATEGY` struct, compiling them if need be."""
        from .machine_code import pack_compiled

        pack_compiled(strategy, context, packed)


def compiled(strategy: Class) -> Class:
    """Put `@compiled` above a Critter Kitchen strategy's class to run it as machine code."""
    if not isinstance(strategy, type) or not hasattr(strategy, "__to_compile__"):
        raise InputError("@compiled is for a subclass of a Critter Kitchen strategy. Put it above `class`.")
    marked: Any = strategy
    marked.__to_compile__ = sources = Sources()
    # Read now, in case the file is edited before the first game.
    for member in vars(strategy).values():
        if isinstance(member, FunctionType):
            sources.text_of(member)
    return strategy
