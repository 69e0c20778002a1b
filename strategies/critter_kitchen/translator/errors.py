"""Boils one of Numba's long reports down to the user's line and a short reason."""

import ast
import re
from pathlib import Path

from .builtin_forms import ADVICE
from .program import Program, Uncompilable

_PLACE = re.compile(r'File "([^"\n]+)", line (\d+)|at ([^\n]+?) \((\d+)\)')
_REASONS = {
    rf"{ADVICE}(.*?)\.?\n": r"\1",
    r"Unknown attribute '(\w+)' of type (\w+)": r"\2 has no '\1' in compiled code",
    r"Cannot unify (\S+) and (\S+) for '([^\W\d]\w*)": r"\3 must hold one kind of value, not \1 and \2",
    r"unify return type": "a function must always return one kind of value",
    r"Cannot unify": "both alternatives must be one kind of value",
    r"Cannot infer the type|imprecise type": "it is not clear what this empty list or dict will hold",
    r"Function\(<function write_(\w+)": r"that is not what `\1` returns",
}


def explained(error: Exception, program: Program) -> Uncompilable:
    report = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    report = re.sub(r"Literal\[(\w+)\]\([^)]*\)|<iv=[^>]*>", r"\1", report)
    reason = next(
        (found.expand(words) for pattern, words in _REASONS.items() if (found := re.search(pattern, report))),
        "compiled code cannot do this with these kinds of value",
    )
    # The innermost failure comes first.
    for found in _PLACE.finditer(report):
        name, line = Path(found[1] or found[3]).name, int(found[2] or found[4])
        for function, file in program.functions:
            if Path(file).name == name and any(
                getattr(node, "lineno", 0) == line for node in ast.walk(function)
            ):
                return Uncompilable(file, line, reason)
    function, file = program.functions[-1]
    return Uncompilable(file, function.lineno, f"somewhere in this function, {reason}")
