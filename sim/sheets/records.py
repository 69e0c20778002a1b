"""JSON records as one tab: their keys are the headings, and each record is a row."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..errors import InputError
from .tabs import MAX_COLUMNS, Number, Row, Tab, tidied

_START = re.compile(r'\s*(\[\s*[\[{\]]|\{\s*["}])')
_BETWEEN = re.compile(r"[\s,]*")


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def records_tab(file: str, text: str) -> Tab:
    """From a list of records, one on each line, or lists one after another. A row's line is its record's."""
    try:
        records = [record for value in _values(text) for record in _records(value, {})]
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file}, line {error.lineno}: this is not valid JSON ({error.msg}). Export it again."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{file} has a value too long or too deeply nested. Export it again.") from None
    headings = list(dict.fromkeys(chain.from_iterable(records)))[:MAX_COLUMNS]

    def rows() -> Iterator[Row]:
        if headings:
            yield Row(1, headings, 0)
            for line, record in enumerate(records, 1):
                yield Row(line + 1, [_cell(record.get(key)) for key in headings], line)

    return Tab(file, "", rows)


def _values(text: str) -> Iterator[Any]:
    decoder, place = json.JSONDecoder(), 0
    while (gap := _BETWEEN.match(text, place)) and gap.end() < len(text):
        value, place = decoder.raw_decode(text, gap.end())
        yield value


def _records(value: Any, shared: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """In `{"subject": 1, "trials": [...]}` the trials are the records, and each has that subject."""
    if isinstance(value, list):
        for item in value:
            yield from _records(item, shared)
    elif isinstance(value, dict):
        plain = {key: item for key, item in value.items() if not _holds_records(item)}
        nested = [item for item in value.values() if _holds_records(item)]
        if nested:
            yield from _records(nested, shared | plain)
        else:
            yield shared | plain


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return Number.of(value)
    return "" if value is None else tidied(value) if isinstance(value, str) else json.dumps(value)
