"""Names as people type them: any letter case, `-` or `_`, British or American spelling."""

import re
from collections.abc import Iterable

from .errors import unknown

_SPELLINGS = {
    "rumour": "rumor",
    "colour": "color",
    "chilli": "chili",
    "flavour": "flavor",
    "savoury": "savory",
}


def normalised(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    text = re.sub(r"[\s_-]+", "-", name.strip().casefold())
    for spelling, standard in _SPELLINGS.items():
        text = text.replace(spelling, standard)
    return text


def find_name(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` spells, if there is one."""
    names = list(choices)
    if name in names:
        return name
    wanted = normalised(name)
    return next((choice for choice in names if normalised(choice) == wanted), None)


def match_name(kind: str, name: str, choices: Iterable[str]) -> str:
    """The choice that `name` spells. Otherwise raises an error that suggests the nearest."""
    names = list(choices)
    found = find_name(name, names)
    if found is None:
        raise unknown(kind, name, names)
    return found
