"""Dotted keys, and which setting was meant by one that names none."""

import re
from collections.abc import Iterable

from ..errors import InputError
from ..names import find_name, nearest_name, normalised

MAX_DEPTH = 20
_OPTIONS = ("players", "games", "seed", "strategy", "jobs")
_MOST_GUESSES = 3
_LONGEST_PART = 200

Key = tuple[str, ...]


def dotted(key: Iterable[str]) -> str:
    return ".".join(part[:80] if part.isprintable() else repr(part[:80]) for part in key)


def key_parts(key: str) -> list[str]:
    """The parts of `critics.owl.stars` or `thresholds[1]`."""
    parts: list[str] = []
    rest: str | None = key
    while rest is not None and len(parts) <= MAX_DEPTH:
        first, rest = first_part(rest, [])
        parts.append(first)
    return parts


def first_part(key: str, names: list[str]) -> tuple[str, str | None]:
    """A dotted key's first part, and the rest. A part may hold dots if it is quoted, or is one of `names`."""
    key = key.strip()
    ends = [found.start() for found in re.finditer(r"\.|\[\d+\]|\Z", key[:_LONGEST_PART])]
    spelt = {normalised(name) for name in names if not name.isidentifier()}
    end = next((end for end in reversed(ends) if normalised(key[:end]) in spelt), None)
    if end is None and (quoted := re.match(r"""("[^"]*"|'[^']*')(?=\.|\Z)""", key)):
        first, rest = quoted[1][1:-1], key[quoted.end() :]
    else:
        end = ends[0] if end is None else end
        end = len(key) if end == _LONGEST_PART else end
        first, rest = key[:end].strip(), key[end:]
    return first, re.sub(r"^\[(\d+)\]", r".\1", rest)[1:] if rest else None


def split_assignment(text: str) -> tuple[str, str, str]:
    """As `text.partition("=")`, but a part of the key that is in quotes may hold an `=`."""
    found = re.match(r"""(?:(?<=\.)(?:"[^"]*+"|'[^']*+')(?=\s*[.=])|[^=])*+""", text)
    end = found.end() if found else 0
    return text[:end], text[end : end + 1], text[end + 1 :]


def unknown_setting(key: Key, depth: int, beside: Iterable[str], known: list[str]) -> InputError:
    """The error for a key whose part number `depth` is none of the names `beside` it."""
    message = f"Unknown setting {dotted(key)!r}."
    for start in range(len(key)):
        ending = normalised("." + ".".join(key[start:]))
        elsewhere = [setting for setting in known if normalised(f".{setting}").endswith(ending)]
        if len(elsewhere) == 1:
            return InputError(message + _did_you_mean(elsewhere))
    if option := find_name(dotted(key), _OPTIONS):
        return InputError(f"{message} It is an option of the command: use --{option}.")
    names = list(beside)
    guesses = _named_after(key[0], known) if len(key) == 1 else []
    message += _did_you_mean(guesses or _spelt_like(key, depth, names, known))
    if 0 < len(names) <= 14:
        return InputError(f"{message} {dotted(key[:depth]) or 'The game'} has: {', '.join(names)}.")
    return InputError(f"{message} `gamesim rules GAME` lists every setting.")


def not_a_setting(key: Key, fields: list[str], known: list[str]) -> InputError:
    """The error for a value that is given to a whole section. `fields` are what a new one would hold."""
    prefix = f"{dotted(key)}."
    inside = [setting for setting in known if setting.startswith(prefix)]
    outside = [setting for setting in known if setting not in inside]
    is_deck = any(setting.count(".") > len(key) for setting in inside)
    guesses = _named_after(key[0], outside) if len(key) == 1 and is_deck else []
    examples = inside or [prefix + name for name in fields or ["KEY"]]
    return InputError(
        f"{dotted(key)} is a section.{_did_you_mean(guesses)} "
        f"{'Or set' if guesses else 'Set'} a key in it, such as {', '.join(examples[: 1 if guesses else 4])}."
    )


def _named_after(word: str, known: list[str]) -> list[str]:
    """The settings called by this word, singular or plural, or else those that have it in their name."""
    stem = normalised(word).removesuffix("s")
    by_name = {setting: normalised(setting.rpartition(".")[2]) for setting in known}
    by_section = {setting: [normalised(part) for part in setting.split(".")[1:-1]] for setting in known}
    return (
        [setting for setting, name in by_name.items() if name.removesuffix("s") == stem]
        or [setting for setting, name in by_name.items() if len(stem) > 2 and f"-{stem}" in f"-{name}"]
        or [setting for setting, sections in by_section.items() if normalised(word) in sections]
    )


def _spelt_like(key: Key, depth: int, names: list[str], known: list[str]) -> list[str]:
    if near := nearest_name(key[depth], names):
        return [dotted((*key[:depth], near, *key[depth + 1 :]))]
    if near := nearest_name(dotted(key), known):
        return [near]
    by_last_part = {setting.rpartition(".")[2]: setting for setting in reversed(known)}
    return [by_last_part[near]] if (near := nearest_name(key[-1], by_last_part)) else []


def _did_you_mean(guesses: list[str]) -> str:
    return f" Did you mean {' or '.join(map(repr, guesses[:_MOST_GUESSES]))}?" if guesses else ""
