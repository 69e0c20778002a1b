"""Checks the files of a run of release 0.1 without running them. It stored fingerprints, and no hashes."""

import ast
from abc import ABC
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..inputs import read_text
from ..plugins import fingerprint, split_file
from .manifest import TrialEntry

# That release's own classes, as its fingerprints saw them: a name, the bases, and a hash of sim/steps.
_STEPS = (
    "0efe24c1a4fc0c5ea12a1ca9068120f67176eb38d82ac48c905a37f22c73f9a9de74b7254a1fb2180f9e2b073380c3e2"
    "617d22119a4fa471e385a51986e32f587bb39858eb667d69479cf14bf00cfa5d99f9271327b0a8adf2c810738074db55"
    "489188ef6f1e30715561e8c81259679c9c2519caf649341e858c387516fea99498148d9bd93d66468fbde506de56d7b7"
    "fe14341684337cc528e00dc76697cf8f5f68580080cf114bff78608034fa4dfa96a1c7ca4ade8c6bddffdb08f2984a6b"
    "8548230b7f0557d457e873a07379a1538498289f34892244c0406338df033b67d2d4e7bf521a2d704901f623b63a21f1"
    "c1499daeb9b4078cbfdbec41088d47dbc218b75bd9faaf92d7815811fd88e8315e053122b15eae743e88dc119cfc303a"
    "46b253d320f5ca8082f5988960a503314c3e1c22e46071cd5a716c095c39c9740cb7358f2ee6913db4351bed605a353f"
    "13f3071ef7bb274ffccd2cb69fb7cf5e03324e81cba4b11744d1ca757cf1723854b395ae72765111233bf39a213dbd36"
    "259de0bbf8bd3adce583df51e340ba67f47886b2bb266a097467551a1e12218a"
)
_STEP_GAME = ("StepGame", (("Game", (ABC,), ()),), (_STEPS,))
_STATE = ("State", (object,), (_STEPS,))
_PLAYER = ("Player", (("Strategy", (object,), ()),), (_STEPS,))


def doubtful_files(entry: TrialEntry, started: datetime) -> list[Path]:
    """The files of its game and strategies that were saved after the run, and are not shown to be the same.

    The text alone gives the fingerprint only of a direct subclass that imports none of the user's modules.
    """
    references = [entry.game.reference, *entry.strategy_references]
    named, same = set(), set()
    for reference, then in zip(
        references, [entry.game.fingerprint, *entry.strategy_fingerprints], strict=False
    ):
        if in_file := split_file(reference or ""):
            named.add(path := Path(in_file[0]))
            with suppress(InputError, SyntaxError, ValueError):
                if then in _fingerprints(read_text(path), *in_file[1].split(":", 1)):
                    same.add(path)
    return sorted(
        path for path in named - same if path.is_file() and path.stat().st_mtime > started.timestamp()
    )


def _fingerprints(source: str, name: str, parameters: str = "") -> Iterator[str]:
    """What the class of this name would have had as a game, and as a strategy."""
    yield fingerprint(_STEP_GAME, (name, (_STATE,), (source,)))
    values = _defaults(source, name)
    for key, _, text in (part.partition("=") for part in parameters.split(",")):
        if key in values:
            values[key] = text if isinstance(values[key], str) else ast.literal_eval(text.capitalize())
    yield fingerprint((name, (_PLAYER,), (source,)), values)


def _defaults(source: str, name: str) -> dict[str, Any]:
    """The parameters that the class sets to plain constants."""
    values = {}
    for node in ast.parse(source).body:
        for line in node.body if isinstance(node, ast.ClassDef) and node.name == name else ():
            match line:
                case ast.Assign([ast.Name(key)], ast.Constant(value)) | ast.AnnAssign(
                    ast.Name(key), _, ast.Constant(value)
                ):
                    if key != "name" and not key.startswith("_") and value is not None:
                        values[key] = value
    return values
