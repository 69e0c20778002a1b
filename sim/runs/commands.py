"""Writes commands that can be pasted into a shell."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from typing import Any

from ..rules.values import toml_text

_POSITIONAL = ("game", "file", "a", "b")
#: These change where and how a run is played, and none of its rows.
CIRCUMSTANCES = ("out", "jobs", "resume", "scheduler", "time_limit")


def pasteable(*words: object) -> str:
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def command_line(command: str, options: Mapping[str, Any]) -> str:
    """The command that plays the same games again."""
    given = {key: value for key, value in options.items() if value is not None and key not in CIRCUMSTANCES}
    if "b" in given:
        given.setdefault("a", "default")
    words = [_word(item) for key in _POSITIONAL if key in given for item in _items(given.pop(key))]
    for key, value in given.items():
        flag = f"--{key.replace('_', '-')}"
        if key == "report":
            words += [] if value else ["--no-report"]
        elif isinstance(value, bool):
            words += [flag] * value
        elif isinstance(value, Mapping) and key != "rules":
            words += [word for name, item in value.items() for word in (flag, f"{name}={_word(item)}")]
        else:
            words += [word for item in _items(value) for word in (flag, _word(item))]
    return pasteable("gamesim", command, *words)


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _word(value: Any) -> str:
    return value if isinstance(value, str) else toml_text(value)
