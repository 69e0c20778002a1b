"""Single values between the text that people type and the types that settings have."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..errors import InputError, unknown
from ..inputs import parse_toml
from ..names import find_name, normalised
from .shapes import Shape, fields_of, plain, shape_of

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Typed(str):
    """Text from a command line, where no quotes tell a word from a number."""


def from_text(shape: Shape, text: str) -> Any:
    """What this text means for a setting of this shape. Text that fits nothing is left for validation."""
    word = text.strip()
    if (choice := find_name(word, shape.choices)) is not None:
        return shape.choices[choice]
    if shape.optional and normalised(word) in ("none", "null"):
        return None
    takes_text = str in shape.scalars or Any in shape.scalars
    if takes_text and not isinstance(text, Typed):
        return text
    parsed = toml_value(word)
    if isinstance(parsed, str):
        return from_text(shape, parsed)
    if isinstance(parsed, dict) and (shape.is_section or Any in shape.scalars):
        return parsed
    if shape.items and (not (shape.scalars or shape.choices) or "," in word or word.startswith("[")):
        return parsed if isinstance(parsed, list) else _listed(shape, word)
    if word.lower() in _TRUTHS and (bool in shape.scalars or Any in shape.scalars):
        return _TRUTHS[word.lower()]
    if Any in shape.scalars and isinstance(parsed, int | float | list):
        return parsed
    if type(parsed) in (int, float) and (int in shape.scalars or float in shape.scalars):
        return parsed
    return word


def _listed(shape: Shape, text: str) -> list[Typed]:
    inside = text[1:-1] if text[:1] + text[-1:] in ("[]", "()") else text
    if normalised(inside) == "none":
        return []
    return [Typed(part) for part in inside.split(",") if part.strip()]


def checked_scalar(shape: Shape, value: Any, key: str) -> Any:
    """Refuse what pydantic would quietly convert, and suggest the nearest of a setting's choices."""
    if isinstance(value, bool) and shape.scalars and set(shape.scalars) <= {int, float}:
        raise InputError(f"{key} must be a number, not {toml_text(value)}.")
    is_word = isinstance(value, str) and value not in shape.choices.values()
    if is_word and shape.choices and not shape.scalars:
        raise InputError(f"{key}: {unknown('value', value, shape.choices)}")
    return value


def retyped(annotation: Any, value: Any) -> Any:
    """The reverse of `plain`, as far as validation cannot do it: names become the choices that they name."""
    shape = shape_of(annotation)
    if isinstance(value, list):
        return [retyped(shape.item(place), item) for place, item in enumerate(value)]
    if isinstance(value, dict) and shape.entries:
        return {
            retyped(shape.entries[0], key): retyped(shape.entries[1], item) for key, item in value.items()
        }
    if isinstance(value, dict):
        fields = {key: info.annotation for model in shape.models for key, info in fields_of(model).items()}
        return {key: retyped(fields.get(key, Any), item) for key, item in value.items()}
    return shape.choices.get(value, value) if isinstance(value, str) else value


def toml_value(text: str) -> Any:
    """The value that this text is in TOML, or None."""
    with suppress(ValueError, RecursionError):
        parsed = parse_toml(f"value = {text}")
        if len(parsed) == 1 and ("#" not in text or text[-1] in "\"']}"):
            return parsed["value"]
    return None


def toml_text(value: Any) -> str:
    """A value on one line of TOML, which has no None: that is written as the word."""
    value = plain(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{toml_key(key)} = {toml_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(toml_text(item) for item in value) + "]"
    if isinstance(value, float):
        return repr(float(value))
    return json.dumps("none" if value is None else value, ensure_ascii=False).replace("\x7f", "\\u007f")


def toml_for(encoding: str, text: str) -> str:
    """TOML with an escape for each letter that the encoding lacks, so that no name is changed by printing."""
    return "".join(
        letter if letter.encode(encoding, "ignore") else f"\\U{ord(letter):08x}" for letter in text
    )


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_text(key)
