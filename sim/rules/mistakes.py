"""Turns pydantic's report on invalid rules into one line that names the key and what is allowed."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from .keys import Key, dotted
from .merging import Merge
from .shapes import shape_of
from .values import toml_text

_KINDS = {int: "a whole number", float: "a number", bool: "true or false"}
_BOUNDS = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}


def explained(error: ValidationError, data: Any, merge: Merge) -> str:
    """The first mistake in `data`, which `merge` made."""
    mistakes = error.errors(include_url=False)
    # Of a union's alternatives, the one that the value comes nearest to meeting says most.
    first = _key_in(data, mistakes[0]["loc"])
    rivals = [mistake for mistake in mistakes if _key_in(data, mistake["loc"])[: len(first)] == first]
    mistake = min(rivals, key=lambda rival: rival["type"].endswith(("_type", "_parsing", "literal_error")))
    key = _key_in(data, mistake["loc"])
    if mistake["type"] == "missing" and isinstance(mistake["loc"][-1], str):
        missing = [str(rival["loc"][-1]) for rival in rivals if rival["type"] == "missing"]
        return _incomplete(key, list(dict.fromkeys(missing)), merge)
    if mistake["type"] in ("value_error", "assertion_error"):
        reason = " ".join(str(mistake.get("ctx", {}).get("error", mistake["msg"])).split())
        blamed = _blamed(key, merge)
        return f"{'' if blamed in reason else blamed}{reason}{'' if reason.endswith(('.', '?')) else '.'}"
    given = _shown(mistake["input"])
    if allowed := _allowed(merge.fields.get(key), mistake["type"]):
        return f"{dotted(key)} must be {allowed}, not {given}."
    if mistake["type"] == "missing":
        return f"{dotted(key)} needs more values than {given}."
    if mistake["type"] in ("too_short", "too_long"):
        limits = mistake["ctx"]
        limit = (
            f"at least {limits['min_length']}"
            if "min_length" in limits
            else f"at most {limits['max_length']}"
        )
        entries = "entry" if limit.endswith(" 1") else "entries"
        actual = "more" if limits["actual_length"] is None else limits["actual_length"]
        return f"{dotted(key)} must have {limit} {entries}, not {actual}."
    _, should, rest = mistake["msg"].partition(" should ")
    demand = f" must {rest.partition(', unable')[0]}" if should else f": {mistake['msg']}"
    return f"{dotted(key)}{demand}, not {given}."


def _key_in(data: Any, location: tuple[int | str, ...]) -> Key:
    """The parts of pydantic's location that are keys in the data. The others name a union's alternatives."""
    key = []
    for part in location:
        if isinstance(data, Mapping) and part in data:
            data = data[part]
        elif isinstance(data, list | tuple) and isinstance(part, int) and part < len(data):
            data = data[part]
        else:
            continue
        key.append(str(part))
    return tuple(key)


def _incomplete(key: Key, missing: list[str], merge: Merge) -> str:
    needs = ", ".join(missing)
    if key in merge.resembles:
        guess = dotted((*key[:-1], merge.resembles[key]))
        return f"Unknown setting {dotted(key)!r}. Did you mean {guess!r}? A new one needs: {needs}."
    return f"{dotted(key) or 'The game'} needs a value for: {needs}."


def _blamed(key: Key, merge: Merge) -> str:
    """Where a model's own check failed. One on a whole section is laid at the keys that were changed."""
    within = [changed for changed in merge.changed if changed[: len(key)] == key]
    outermost = [changed for changed in within if changed[:-1] not in within]
    names = [dotted(changed) for changed in outermost] if 0 < len(outermost) <= 3 else [dotted(key)]
    return f"{', '.join(names)}: " if any(names) else ""


def _allowed(info: FieldInfo | None, mistake: str) -> str | None:
    """All that a number or a switch may be, where pydantic names only the limit that was passed."""
    if info is None or not mistake.startswith(("int_", "float_", "bool_", "greater_", "less_", "finite_")):
        return None
    shape = shape_of(info.annotation)
    if len(shape.scalars) != 1 or shape.scalars[0] not in _KINDS or shape.items:
        return None
    bounds = {name: getattr(mark, name) for name in _BOUNDS for mark in info.metadata if hasattr(mark, name)}
    if set(bounds) == {"ge", "le"}:
        limits = f" from {bounds['ge']} to {bounds['le']}"
    elif not bounds and mistake.startswith(("greater_", "less_")):
        return None
    else:
        limits = " and".join(f" {_BOUNDS[name]} {bound}" for name, bound in bounds.items())
        limits = limits and f" that is{limits}"
    return " or ".join([_KINDS[shape.scalars[0]] + limits, *shape.choices])


def _shown(value: Any) -> str:
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number that long"
    text = toml_text(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
