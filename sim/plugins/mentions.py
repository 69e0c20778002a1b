"""The data files and the imports that code names, found without running it.

This covers a read that has not happened yet, and one by a library that bypasses `open`, as Polars does.
"""

import ast
import dis
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from .reading import is_input

_DATA_FILE = re.compile(
    r"[^\n\0]{1,300}\.(csv|tsv|txt|dat|jsonl?|toml|ya?ml|ini|xml|xlsx?|ods|parquet|np[yz]|pkl|db|sqlite3?)",
    re.IGNORECASE,
)
_WRITING = re.compile(r"(write|sink|save|to_).*")


class Import(NamedTuple):
    """An import statement, as the arguments that it gives `__import__`."""

    name: str
    fromlist: tuple[str, ...]
    level: int


def codes_in(code: CodeType) -> list[CodeType]:
    """This code, and that of every function and class within it."""
    codes = [code]
    for outer in codes:
        codes += [constant for constant in outer.co_consts if isinstance(constant, CodeType)]
    return codes


@lru_cache(maxsize=4096)
def imports_in(code: CodeType) -> tuple[Import, ...]:
    """Every import statement in this code, at any depth."""
    found = []
    for inner in codes_in(code):
        steps = [step for step in dis.get_instructions(inner) if step.opname != "EXTENDED_ARG"]
        for level, fromlist, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                found.append(Import(step.argval, tuple(fromlist.argval or ()), level.argval))
    return tuple(found)


def texts_in(code: CodeType) -> Iterator[str]:
    """Every piece of text that is written out in this code."""
    constants = [constant for inner in codes_in(code) for constant in inner.co_consts]
    for constant in constants:
        if isinstance(constant, tuple | frozenset):
            constants += constant
        elif isinstance(constant, str):
            yield constant


@lru_cache(maxsize=256)
def playing_code(source: str) -> CodeType:
    """A file's code, without what it does only as a script, and without its calls that write files."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(ast.fix_missing_locations(_WithoutOutput().visit(ast.parse(source))), "", "exec")
    except (SyntaxError, ValueError, RecursionError):
        return compile("", "", "exec")


class _WithoutOutput(ast.NodeTransformer):
    def visit_If(self, node: ast.If) -> ast.AST:
        if ast.unparse(node.test) == "__name__ == '__main__'":
            node.body = [ast.Pass()]
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        texts = [str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)]
        if name == "open" and any(re.fullmatch(r"[wax][bt+]*", text) for text in texts):
            return ast.Constant(None)
        if _WRITING.fullmatch(name):
            node.args, node.keywords = [], []
        return self.generic_visit(node)


def data_files(texts: Iterable[str], folder: Path | None = None) -> list[str]:
    """The data files that these texts name, in `folder`, the current one, or one that they name."""
    texts = list(dict.fromkeys(texts))
    names = [os.path.expanduser(text) for text in texts if _DATA_FILE.fullmatch(text)]
    if not names:
        return []
    homes = [str(home) for home in (folder, Path.cwd()) if home]
    inner = [
        os.path.join(home, text) for home in homes for text in texts if re.fullmatch(r"[\w -]{1,60}", text)
    ]
    homes += filter(os.path.isdir, inner)
    paths = (os.path.abspath(os.path.join(home, name)) for name in names for home in homes)
    return [path for path in dict.fromkeys(paths) if is_input(path)]
