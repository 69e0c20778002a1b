"""The lines that a game and an ending share: the cards, the menus and the final scoring."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ...compiling import Struct
from ..settings import Rules
from ..state.kinds import NO_CARD
from ..state.tokens import RUMOR_SLOTS
from ..text.notation import Serving, tokens_in
from ..text.words import card_in_words, counted, holdings, servings_in_words, tokens_in_words
from .outcomes import rumors_in_play

_SOURCE_WORDS = {
    "challenges": "challenge plates",
    "zous_chefs": "zous-chefs",
    "soup": "most soup",
    "seven_courses": "seven courses",
    "best_courses": "best courses",
    "critic": "critic",
    "restaurateur": "restaurateur",
    "quality_track": "quality track",
}


def cards_on_table(rules: Rules, state: Struct, remarks: Mapping[int, str]) -> list[str]:
    table = state.table
    lines = [f"  Critic: {card_in_words(rules, 'critics', table.critic)}"]
    for slot in rumors_in_play(rules, state):
        title = f"Rumor {slot + 1}" if slot < RUMOR_SLOTS else "Extra rumor"
        lines.append(f"  {title}: {card_in_words(rules, 'rumors', state.rumors[slot])}")
    for seat in range(table.seats):
        if seat in remarks:
            lines.append(f"  Player {seat}: {remarks[seat]}")
        if (card := table.players[seat].restaurateur).kind != NO_CARD:
            lines.append(f"  Player {seat}'s restaurateur: {card_in_words(rules, 'restaurateurs', card)}")
    return lines


def menu_line(state: Struct, seat: int, menu: list[Serving]) -> str:
    left = Counter(holdings(state.table.players[seat], state.hands[seat].pantry)) - Counter(tokens_in(menu))
    courses = servings_in_words(sorted(menu, key=lambda serving: serving.tokens[0][1]))
    return f"  Player {seat}'s menu: {courses}. Left over: {tokens_in_words(left.elements())}."


def result_lines(result: dict[str, Any]) -> list[str]:
    lines = []
    for seat, player in enumerate(result["players"]):
        sources = [(_SOURCE_WORDS[key], stars) for key, stars in player["stars"].items() if key != "rumors"]
        paid = ", ".join(
            f"{name} {stars}" for name, stars in (*sources, *player["by_rumor"].items()) if stars
        )
        total = counted(player["total"], "star") + f" ({paid})" * bool(paid)
        lines.append(f"  Player {seat}: {total}, with a menu of quality {player['quality']}.")
    best = result["players"][result["winner"]]
    level = [player["quality"] for player in result["players"] if player["total"] == best["total"]]
    tie_break = "priority" if level.count(best["quality"]) > 1 else "menu quality"
    on = f", on {tie_break}" * (len(level) > 1)
    return [*lines, f"  Player {result['winner']} wins with {counted(best['total'], 'star')}{on}."]
