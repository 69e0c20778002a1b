"""Files and numbers as people save and type them."""

import codecs
import os
import re
import tomllib
import unicodedata
from decimal import Decimal
from typing import Any

from .errors import InputError

MAX_TEXT_BYTES = 100_000_000
MAX_TOML_BYTES = 1_000_000
MAX_COUNT = 1_000_000_000

# UTF-32 comes first, because its little-endian mark starts like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COUNT = re.compile(r"([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2})?) ?([km]?)")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, '’])\d{3}(\1\d{3})*")
_BARE_KEY = re.compile(r"^([ \t]*+\[{0,2})(\w[\w\u0300-\u036f .-]*+)(?==|\])", re.MULTILINE)
_SWITCH = re.compile(r"^([^#=\n]*+=\s*+)(true|false)\b", re.MULTILINE | re.IGNORECASE)
_QUOTED_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
_OVERLONG_KEY = re.compile(r"(?:\.[^.=,\n]*+){40}")
_MULTIPLES = {"": 1, "k": 1_000, "m": 1_000_000}


def read_text(path: str | os.PathLike[str], max_bytes: int = MAX_TEXT_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends."""
    return decoded_text(read_bytes(path, max_bytes), path)


def read_bytes(path: str | os.PathLike[str], max_bytes: int) -> bytes:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            content = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        cause = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", error)
        raise InputError(f"{path} cannot be read: {cause}. Name a file that you may read.") from None
    if len(content) > max_bytes:
        raise InputError(
            f"{path} is over the limit of {max_bytes / 1e6:g} MB. Check that it is the right file."
        )
    return content


def decoded_text(content: bytes, path: object) -> str:
    text = _decoded(content)
    if text is None or "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as plain text, in UTF-8.")
    # Joining files leaves byte-order marks in the middle, and DOS tools end a file with Ctrl-Z.
    return re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "").rstrip("\x1a"))


def _decoded(content: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if content.startswith(mark)][:1]
    if not encodings and b"\0" in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def unfenced(text: str) -> str:
    """Without the ``` lines that come along when text is copied from a web page. Lines keep their numbers."""
    first, _, rest = text.partition("\n")
    is_fenced = re.fullmatch(r"```\w*\s*", first) and rest.rstrip().endswith("\n```")
    return "\n" + rest.rstrip().removesuffix("```") if is_fenced else text


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The content of a TOML file. A mistake is reported with its line."""
    text = unfenced(read_text(path, MAX_TOML_BYTES))
    mistake = ""
    # Each repair is tried only if the file is invalid without it.
    for repair in (str, _with_strict_words, _with_plain_punctuation):
        text = repair(text)
        try:
            return parse_toml(text)
        except tomllib.TOMLDecodeError as error:
            mistake = _toml_mistake(text, str(error))
        except (RecursionError, ValueError):
            mistake = " has a key or a value too long or too deeply nested to read. Shorten it."
    raise InputError(f"{path}{mistake}")


def parse_toml(text: str) -> dict[str, Any]:
    """As `tomllib.loads`, whose time and memory grow with the square of a dotted key's length."""
    if _OVERLONG_KEY.search(_QUOTED_OR_COMMENT.sub("", text)):
        raise ValueError("a key has too many parts")
    return tomllib.loads(text)


def _with_strict_words(text: str) -> str:
    """Quote keys that have accents or spaces, and write Python's `True` and `False` as TOML does."""

    def quoted(found: re.Match[str]) -> str:
        parts = [part.strip() for part in found[2].split(".")]
        if all(part.isascii() and " " not in part for part in parts):
            return found[0]
        return found[1] + ".".join(f'"{part}"' for part in parts)

    text = _BARE_KEY.sub(quoted, text)
    return _SWITCH.sub(lambda found: found[1] + found[2].lower(), text)


def _with_plain_punctuation(text: str) -> str:
    """Undo what word processors and web pages do to quotes, spaces and minus signs."""
    return text.translate(str.maketrans("“”‘’\u00a0\u202f\u2212", "\"\"''  -", "\u200b"))


def _toml_mistake(text: str, message: str) -> str:
    place = re.search(r" \(at line (\d+), column \d+\)", message)
    if place is None:
        return f" is not valid TOML: {message}. Check for a quote or a bracket that is never closed."
    line = text.split("\n")[int(place[1]) - 1].strip()
    if "overwrite" in message or "twice" in message:
        fix = "Give each key and each [section] once."
    elif "\\" in line:
        fix = "Put a path with backslashes in 'single quotes'."
    else:
        fix = 'Write key = value, with text in "quotes", lists in [brackets] and decimals with a point.'
    return f", line {place[1]}: {line[:60]!r} is not valid TOML ({message[: place.start()]}). {fix}"


def parse_count(value: object, name: str = "--games", lowest: int = 1, highest: int = MAX_COUNT) -> int:
    """A whole number, given as one or typed as `100000`, `100_000`, `100,000`, `100k` or `1e5`."""
    too_long = isinstance(value, int) and abs(value) >= 10**40
    typed = "a number that long" if too_long else str(value)[:40]
    text = unicodedata.normalize("NFKC", typed).strip().lower().replace("_", "")
    if _GROUPED.fullmatch(text):
        text = re.sub(r"[, '’]", "", text)
    found = _COUNT.fullmatch(text)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise InputError(f"{name} {typed} could mean two numbers. Write it without the point.")
    if found:
        number = Decimal(found[1]) * _MULTIPLES[found[2]]
        if lowest <= number <= highest and number == int(number):
            return int(number)
    example = ", such as 5000 or 100k" if lowest <= 5000 and highest >= 100_000 else ""
    raise InputError(f"{name} must be a whole number from {lowest:,} to {highest:,}{example}, not {typed!r}.")
