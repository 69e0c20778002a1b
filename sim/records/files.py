"""Reads a file of records: one JSON object, an array of them, or JSON Lines."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..inputs import read_text
from ..names import find_name, normalised

FORMAT = 1
MOST_BYTES = 50_000_000
MOST_CASES = 100_000

Key = Sequence[str | int]

# Between values: spaces, commas, and the brackets of an outer array.
_GAP = re.compile(r"[\s\x1e,\[\]]*")
# A comment on a line of its own, or the fence around a pasted block.
_REMARK = re.compile(r"^[ \t]*(?://|#|```).*", re.MULTILINE)
_LAST_COMMA = re.compile(r",(?=\s*+[}\]])")
_TEXT_OR_LAST_COMMA = re.compile(rf'("(?:[^"\\\n]|\\.)*+"?)|{_LAST_COMMA.pattern}')
_SEPARATOR = re.compile(r"[\s,:]*")


class _Object(dict[str, Any]):
    """A JSON object. Python's reader would silently keep the last of two equal keys."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        if len(self) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise InputError(f"the key {key[:40]!r} is given twice in one object. Remove one.")


_DECODER = json.JSONDecoder(object_pairs_hook=_Object)


@dataclass(frozen=True)
class Entry:
    """One record, and where it stands in its file."""

    content: dict[str, Any]
    file: str
    line: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"

    def value(self, key: str, default: Any = None) -> Any:
        """What a top-level key holds, however it is spelt."""
        return self.content.get(find_name(key, self.content) or key, default)

    def game(self, names: Sequence[str]) -> str:
        """Which of these games the record is of. Unless it says, the first."""
        game, version = self.value("game", names[0]), self.value("format", FORMAT)
        name = find_name(game, names) if isinstance(game, str) else None
        if name is None:
            raise self.mistake(["game"], f"this command reads records of {' and '.join(names)} only.")
        if type(version) is int and version > FORMAT:
            raise self.mistake(["format"], "it is newer than this gamesim reads. Upgrade gamesim.")
        if version not in (FORMAT, str(FORMAT)) or version is True:
            raise self.mistake(["format"], f"it must be {FORMAT}.")
        return name

    def mistake(self, key: Key, message: str) -> InputError:
        """The error for a malformed value, with its line and its key."""
        line = self.line + self.text.count("\n", 0, _offset_of(self.text, key))
        return InputError(f"{self.file}, line {line}: {key_in_words(key)}{': ' * bool(key)}{message}")


def key_in_words(key: Key) -> str:
    """`rounds[2].picks[0].take`."""
    parts = (f"[{part}]" if isinstance(part, int) else f".{ascii(part[:40])[1:-1]}" for part in key)
    return "".join(parts).lstrip(".")


def read_entries(file: str | os.PathLike[str]) -> Iterator[Entry]:
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"Name one file of records, not a {type(file).__name__}.")
    text = read_text(file, MOST_BYTES)
    if '"' not in text:
        text = text.translate(str.maketrans("“”", '""'))
    text = _REMARK.sub("", text.replace("\u00a0", " "))
    if _LAST_COMMA.search(text):
        # JSON forbids a comma before a closing bracket, which people who type it often leave.
        text = _TEXT_OR_LAST_COMMA.sub(lambda found: found[1] or " ", text)
    count = end = open_arrays = 0
    line = 1
    while True:
        start = _skipped(_GAP, text, end)
        open_arrays += text.count("[", end, start) - text.count("]", end, start)
        line += text.count("\n", end, start)
        if start == len(text):
            break
        count += 1
        if count > MOST_CASES:
            raise InputError(f"{file} has more than {MOST_CASES:,} records. Split it.")
        content, end = _decoded(text, start, str(file), line)
        yield Entry(content, str(file), line, text[start:end])
        line += text.count("\n", start, end)
    if open_arrays:
        raise InputError(f"{file}, line {line}: the [ and ] do not match. Check that the file is whole.")
    if not count:
        raise InputError(f"{file} holds no record. Write one JSON object for each game, ending or plate.")


def _decoded(text: str, start: int, file: str, line: int) -> tuple[dict[str, Any], int]:
    if text[start] != "{":
        found = text[start : start + 30].partition("\n")[0]
        raise InputError(f"{file}, line {line}: a record is a JSON object in {{braces}}, not {found!r}.")
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        cut_short = not text[error.pos :].strip()
        cause = "it ends in the middle of a record" if cut_short else error.msg.removesuffix(" at").lower()
        record = f" of the record from line {line}" * (error.lineno != line)
        raise InputError(
            f"{file}, line {error.lineno}, column {error.colno}: this is not valid JSON ({cause}). "
            f'Check the brackets, commas and "quotes"{record}.'
        ) from None
    except InputError as error:
        raise InputError(f"{file}, line {line}: {error}") from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{file}, line {line}: a value is too long or too deeply nested. Shorten it."
        ) from None


def _skipped(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _offset_of(text: str, key: Key) -> int:
    """Where in this valid JSON the value at `key` starts, or the nearest one around it."""
    offset = 0
    for part in key:
        members = _members(text, offset) if text[offset] in "[{" else ()
        found = [start for name, start in members if normalised(str(name)) == normalised(str(part))]
        if not found:
            break
        offset = found[0]
    return offset


def _members(text: str, opening: int) -> Iterator[tuple[str | int, int]]:
    offset, place = _skipped(_SEPARATOR, text, opening + 1), 0
    while text[offset] not in "]}":
        name: str | int = place
        if text[opening] == "{":
            name, offset = _DECODER.raw_decode(text, offset)
            offset = _skipped(_SEPARATOR, text, offset)
        yield name, offset
        offset, place = _skipped(_SEPARATOR, text, _DECODER.raw_decode(text, offset)[1]), place + 1
