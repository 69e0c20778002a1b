"""What the engine worked out, in the shapes of `expect`, and how it compares with a record's."""

from collections import Counter
from typing import Any

from ...compiling import Struct
from ...records.cases import differs, given_in
from ..rulebook.scoring import rumor_in_play
from ..settings import Rules
from ..state.kinds import Rumor
from ..state.structs import RUMOR_CARDS, STAR_SOURCES
from ..state.tokens import TOKEN_NAMES
from ..text.notation import sorted_names
from ..text.words import card_name, holdings
from .forms import ExpectedPosition

#: An ending has no stars from these.
EARLIER_SOURCES = ("challenges", "zous_chefs")


def rumors_in_play(rules: Rules, state: Struct) -> dict[int, str]:
    """The rumors' names, by slot from 0."""
    slots = [slot for slot in range(RUMOR_CARDS) if rumor_in_play(state, slot)]
    return {slot: str(card_name(rules, "rumors", state.rumors[slot])) for slot in slots}


def final_result(rules: Rules, state: Struct, leave_out: tuple[str, ...] = ()) -> dict[str, Any]:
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


def position(state: Struct) -> dict[str, Any]:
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


def failed_position(expected: ExpectedPosition | None, state: Struct) -> str | None:
    """The first difference from a round's `expect`, to follow `round 3`."""
    if expected is None:
        return None
    actual, given = position(state), given_in(expected)
    if given.get("priority", actual["priority"]) != actual["priority"]:
        pairs = zip(given["priority"], actual["priority"], strict=True)
        seat = next(ours for theirs, ours in pairs if theirs != ours)
        return f", player {seat}: {differs(['expect', 'priority'], given['priority'], actual['priority'])}"
    for seat in range(len(actual["stars"])):
        for key in ("stars", "pantries", "rumor_tokens"):
            if key in given and (difference := _difference(key, given[key][seat], actual[key][seat])):
                return f", player {seat}: {difference}"
    return None


def _difference(key: str, given: Any, actual: Any) -> str | None:
    if key == "pantries":
        theirs, ours = Counter(sorted_names(given)), Counter(actual)
        wrong = {
            "has {}, which the player lacks": theirs - ours,
            "lacks {}, which the player has": ours - theirs,
        }
        parts = [words.format(_listed(names)) for words, names in wrong.items() if names]
        return f"expect.pantries {', and '.join(parts)}." if parts else None
    if key == "rumor_tokens":
        given = [TOKEN_NAMES.get(token) for token in given]
    return None if given == actual else differs(["expect", key], given, actual)


def _listed(names: Counter[str]) -> str:
    return ", ".join(name if count == 1 else f"{count} of {name}" for name, count in names.items())
