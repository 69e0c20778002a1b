"""A checked record, and how what it expects compares with what the rules give."""

import json
from dataclasses import dataclass
from typing import Any

from .files import Key, key_in_words
from .parts import Part


@dataclass(frozen=True)
class Case:
    """One record, checked."""

    #: What happened, in words.
    lines: list[str]
    #: The result, shaped like the record's top-level `expect`. None after an illegal move.
    computed: dict[str, Any] | None
    #: The first illegal move or failed `expect`, if there is one.
    problem: str | None = None

    def __str__(self) -> str:
        return "\n".join(self.lines)


class Illegal(Exception):
    """A well-formed record breaks a rule. The message says when, who and which."""


def failed_result(expected: Part | None, computed: dict[str, Any]) -> str | None:
    """The first difference from a top-level `expect`, to follow `final scoring` or `plate`."""
    return None if expected is None else _first_difference(given_in(expected), computed, ())


def _first_difference(given: Any, computed: Any, key: Key) -> str | None:
    if isinstance(given, dict):
        # What does not score has no key: a Fanatic, or the challenges in an ending.
        pairs = [(name, value, computed.get(name, 0)) for name, value in given.items()]
    elif isinstance(given, list):
        pairs = list(zip(range(len(given)), given, computed, strict=True))
    elif given == computed:
        return None
    else:
        who = f", player {key[1]}" if key[0] == "players" else ""
        return f"{who}: {differs(['expect', *key], given, computed)}"
    differences = (_first_difference(theirs, ours, (*key, name)) for name, theirs, ours in pairs)
    return next(filter(None, differences), None)


def given_in(value: Any) -> Any:
    """A part as plain data, without the keys that its record left out."""
    if isinstance(value, Part):
        return {key: given_in(item) for key, item in vars(value).items() if key in value.model_fields_set}
    return [given_in(item) for item in value] if isinstance(value, list) else value


def differs(key: Key, given: Any, computed: Any) -> str:
    return f"{key_in_words(key)} is {json.dumps(given)}, but the rules give {json.dumps(computed)}."
