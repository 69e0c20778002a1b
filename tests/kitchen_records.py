"""The example records, and edited copies of them."""

import copy
import json
from functools import reduce
from operator import getitem
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
REMOVED = object()


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text("utf-8"))


def edited(record, key, value):
    record = copy.deepcopy(record)
    holder = reduce(getitem, key[:-1], record)
    if value is REMOVED:
        del holder[key[-1]]
    else:
        holder[key[-1]] = value
    return record


def keys_in(value, key=()):
    """The key of everything inside a record."""
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for name, member in members:
        yield (*key, name)
        yield from keys_in(member, (*key, name))
