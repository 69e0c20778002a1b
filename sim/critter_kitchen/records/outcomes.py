"""What the engine worked out, in the shapes of `expect`, and how it compares with a record's."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from ...compiling import Record
from ..kinds import Rumor
from ..scoring import rumor_in_play
from ..settings import Rules
from ..state import RUMOR_CARDS, STAR_SOURCES
from ..tokens import TOKEN_NAMES
from .fields import Part
from .files import Key, key_in_words
from .forms import ExpectedPosition
from .notation import sorted_names
from .words import card_name, holdings

#: An ending has no stars from these.
EARLIER_SOURCES = ("challenges", "zous_chefs")


@dataclass(frozen=True)
class Case:
    """One record, checked."""

    #: What happened, in words.
    lines: list[str]
    #: The result, shaped like the record's top-level `expect`. None after an illegal move.
    computed: dict[str, Any] | None
    #: The first illegal move or failed `expect`, if there is one.
    problem: str | None = None

    def __str__(self) -> str:
        return "\n".join(self.lines)


class Illegal(Exception):
    """A well-formed record breaks a rule. The message says when, who and which."""


def rumors_in_play(rules: Rules, state: Record) -> dict[int, str]:
    """The rumors' names, by slot from 0."""
    slots = [slot for slot in range(RUMOR_CARDS) if rumor_in_play(state, slot)]
    return {slot: str(card_name(rules, "rumors", state.rumors[slot])) for slot in slots}


def final_result(rules: Rules, state: Record, leave_out: tuple[str, ...] = ()) -> dict[str, Any]:
    results = state.result.players[: state.table.seats]
    paying = {
        slot: name
        for slot, name in rumors_in_play(rules, state).items()
        if state.rumors[slot].kind != Rumor.FANATIC
    }
    players = [
        {
            "stars": {key: int(result["stars"][key]) for key in STAR_SOURCES if key not in leave_out},
            "by_rumor": {name: int(result["by_rumor"][slot]) for slot, name in paying.items()},
            "quality": int(result["menu_quality"]),
            "total": int(result["total"]),
        }
        for result in results
    ]
    return {"players": players, "winner": int(results["rank"].argmin())}


def position(state: Record) -> dict[str, Any]:
    """The position at the end of a round."""
    table = state.table
    players = table.players[: table.seats]
    return {
        "priority": table.priority[: table.seats].tolist(),
        "stars": (players["stars"]["challenges"] + players["stars"]["zous_chefs"]).tolist(),
        "pantries": [
            sorted_names(holdings(player, hand.pantry))
            for player, hand in zip(players, state.hands, strict=False)
        ],
        "rumor_tokens": [
            [TOKEN_NAMES.get(token) for token in held] for held in players["rumor_tokens"].tolist()
        ],
    }


def failed_position(expected: ExpectedPosition | None, state: Record) -> str | None:
    """The first difference from a round's `expect`, to follow `round 3`."""
    if expected is None:
        return None
    actual, given = position(state), _given(expected)
    if given.get("priority", actual["priority"]) != actual["priority"]:
        pairs = zip(given["priority"], actual["priority"], strict=True)
        seat = next(ours for theirs, ours in pairs if theirs != ours)
        return f", player {seat}: {_differs(['priority'], given['priority'], actual['priority'])}"
    for seat in range(len(actual["stars"])):
        if "stars" in given and given["stars"][seat] != actual["stars"][seat]:
            return f", player {seat}: {_differs(['stars'], given['stars'][seat], actual['stars'][seat])}"
        if "pantries" in given:
            theirs, ours = Counter(sorted_names(given["pantries"][seat])), Counter(actual["pantries"][seat])
            if theirs != ours:
                parts = [f"has {_listed(theirs - ours)}, which the player does not hold"] * bool(
                    theirs - ours
                )
                parts += [f"lacks {_listed(ours - theirs)}, which the player holds"] * bool(ours - theirs)
                return f", player {seat}: expect.pantries {', and '.join(parts)}."
        if "rumor_tokens" in given:
            held = [TOKEN_NAMES.get(token) for token in given["rumor_tokens"][seat]]
            if held != actual["rumor_tokens"][seat]:
                return f", player {seat}: {_differs(['rumor_tokens'], held, actual['rumor_tokens'][seat])}"
    return None


def failed_result(expected: Part | None, computed: dict[str, Any]) -> str | None:
    """The first difference from a top-level `expect`, to follow `final scoring` or `plate`."""
    return None if expected is None else _first_difference(_given(expected), computed, ())


def _first_difference(given: Any, computed: Any, key: Key) -> str | None:
    if isinstance(given, dict):
        # What does not score has no key: a Fanatic, or the challenges in an ending.
        pairs = [(name, value, computed.get(name, 0)) for name, value in given.items()]
    elif isinstance(given, list):
        pairs = list(zip(range(len(given)), given, computed, strict=True))
    elif given == computed:
        return None
    else:
        who = f", player {key[1]}" if key[0] == "players" else ""
        return f"{who}: {_differs(key, given, computed)}"
    differences = (_first_difference(theirs, ours, (*key, name)) for name, theirs, ours in pairs)
    return next(filter(None, differences), None)


def _given(value: Any) -> Any:
    if isinstance(value, Part):
        return {key: _given(item) for key, item in vars(value).items() if key in value.model_fields_set}
    return [_given(item) for item in value] if isinstance(value, list) else value


def _differs(key: Key, given: Any, computed: Any) -> str:
    return (
        f"{key_in_words(['expect', *key])} is {json.dumps(given)}, but the rules give {json.dumps(computed)}."
    )


def _listed(names: Counter[str]) -> str:
    return ", ".join(name if count == 1 else f"{count} of {name}" for name, count in names.items())
