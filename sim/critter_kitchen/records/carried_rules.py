"""The changed settings that a record carries under `rules`. They never name code."""

from collections.abc import Collection
from typing import Any

from ...errors import InputError
from ...names import find_name, normalised
from ...records.carried import difference
from ...rules.shapes import plain
from ..cards.models import RumorCard
from ..settings import Rules

_PYTHON = "python"
_RUMOR_KEYS = [key for key in RumorCard.model_fields if key != "function"]


def changes_to_carry(rules: Rules, rumors_in_play: Collection[str]) -> dict[str, Any]:
    """What differs from the defaults. A rumor written in Python is only marked, and only if it is in play."""
    settings, defaults = plain(rules), plain(Rules())
    for name, card in rules.rumors.items():
        if card.kind == _PYTHON:
            del settings["rumors"][name]
            if name in rumors_in_play:
                settings["rumors"][name] = {"kind": _PYTHON}
                defaults["rumors"].pop(name, None)
                continue
            for key in ("banned", "fixed_rumors"):
                settings["setup"][key] = [
                    each for each in settings["setup"][key] if not find_name(each, [name])
                ]
    return difference(settings, defaults)


def safe_changes(carried: dict[str, Any], rules: Rules) -> dict[str, Any]:
    """A record's `rules`, ready to lay over these. Only a rumor can name code, so its keys are checked."""
    changes = {}
    for key, section in carried.items():
        name = find_name(key, Rules.model_fields)
        if name is None or name in changes:
            raise InputError(
                f"{key[:40]!r} is not a section, or is given twice. "
                f"Choose from: {', '.join(Rules.model_fields)}."
            )
        changes[name] = _as_object(section, name)
    if "rumors" in changes:
        cards = changes["rumors"].items()
        changes["rumors"] = {name: card for name, card in cards if not _is_python_rumor(name, card, rules)}
    return changes


def _is_python_rumor(name: str, card: Any, rules: Rules) -> bool:
    for key, value in _as_object(card, "a rumor").items():
        if find_name(key, _RUMOR_KEYS) is None or isinstance(value, dict):
            raise InputError(
                f"a rumor in a record has no {key[:40]!r}. Choose from: {', '.join(_RUMOR_KEYS)}. "
                "A rumor written in Python comes from --rules."
            )
    if not any(find_name(key, ["kind"]) and _PYTHON in normalised(str(card[key])) for key in card):
        return False
    known = find_name(name, rules.rumors)
    if known is None or rules.rumors[known].kind != _PYTHON:
        raise InputError(
            f"the rumor {name[:80]!r} is written in Python, which a record never runs. "
            "Pass the rules file that defines it with --rules."
        )
    return True


def _as_object(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be an object in {{braces}}, shaped like a rules file.")
    return value
