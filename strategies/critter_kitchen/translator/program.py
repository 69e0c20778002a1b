"""A user's class as a set of plain functions that Numba can compile, under their own files and lines."""

import ast
import hashlib
import inspect
from pathlib import Path
from types import FunctionType
from typing import Any

from ....sim.critter_kitchen.python_api.context import MOST_PARAMETERS
from ....sim.critter_kitchen.python_api.strategy import KitchenStrategy


class Uncompilable(Exception):
    """`my_bots.py, line 7: ...`"""

    def __init__(self, file: str, line: int, why: str) -> None:
        super().__init__(f"{Path(file).name}, line {line}: {why}")


class Program:
    """Collects the functions, parameters and outside objects that a strategy's decisions need."""

    def __init__(self, strategy: KitchenStrategy) -> None:
        self.strategy = strategy
        self.sources = strategy.__to_compile__
        #: Read when a game is played, so that another value needs no compile.
        self.parameters: list[str] = []
        #: What translated code may call, by the name that it uses.
        self.outside: dict[str, Any] = {}
        #: Each translated function, and its file.
        self.functions: list[tuple[ast.FunctionDef, str]] = []
        self.names: dict[tuple[FunctionType, int | None], str] = {}
        self.unfinished: set[str] = set()

    def name_for(self, thing: Any) -> str:
        """The name under which translated code reaches this function of gamesim's or of Python's."""
        name = f"{thing.__name__}__{thing.__module__.rpartition('.')[2]}"
        self.outside[name] = thing
        return name

    def place_of(self, parameter: str) -> int | None:
        if parameter not in self.parameters and len(self.parameters) < MOST_PARAMETERS:
            self.parameters.append(parameter)
        return self.parameters.index(parameter) if parameter in self.parameters else None

    def syntax_of(self, function: FunctionType) -> ast.FunctionDef:
        code = function.__code__
        try:
            module = ast.parse(self.sources.text_of(function))
        except SyntaxError:
            module = _parsed_alone(self.sources.text_of(function), code.co_firstlineno)
        for node in ast.walk(module):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                if min([node.lineno, *(each.lineno for each in node.decorator_list)]) == code.co_firstlineno:
                    return node
        why = f"the source of {code.co_name} cannot be found. Define it with `def`, in a file or a notebook"
        raise Uncompilable(code.co_filename, code.co_firstlineno, why)

    def digest(self, entry_source: str) -> str:
        """Changes whenever the machine code would."""
        text = "\n".join([entry_source, *(ast.dump(function) for function, _ in self.functions)])
        return hashlib.sha256(text.encode()).hexdigest()[:20]


def _parsed_alone(text: str, line: int) -> ast.Module:
    """The one function that starts on this line, where the text around it is not all Python."""
    block = "".join(inspect.getblock(text.splitlines(keepends=True)[line - 1 :]))
    indented = block[:1].isspace()
    try:
        module = ast.parse("if True:\n" * indented + block)
    except SyntaxError:
        return ast.Module([], [])
    return ast.increment_lineno(module, line - 1 - indented)
