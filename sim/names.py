"""Names as people type them: any letter case, `-` or `_`, British or American spelling."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from .errors import unknown

_SPELLINGS = {
    "rumour": "rumor",
    "colour": "color",
    "chilli": "chili",
    "flavour": "flavor",
    "savoury": "savory",
    "’": "'",
}


def normalised(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    text = re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).strip().casefold())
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


def nearest_name(name: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that `name` most resembles, if any is alike enough (1 is the same)."""
    spelt = {normalised(choice): choice for choice in choices}
    nearest = get_close_matches(normalised(name[:80]), spelt, n=1, cutoff=likeness)
    return spelt[nearest[0]] if nearest else None


def match_name(kind: str, name: str, choices: Iterable[str]) -> str:
    """The choice that `name` spells. Otherwise raises an error that suggests the nearest."""
    names = list(choices)
    found = find_name(name, names)
    if found is None:
        raise unknown(kind, name, names)
    return found
