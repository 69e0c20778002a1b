"""One game of a run, for `gamesim show`. It is written down and replayed, so words and record agree."""

import json
from typing import Any

from ...compiling import Struct
from ...errors import PlayError
from ...protocol import Matchup, Story
from ...records.files import FORMAT, Entry
from ..engine.playing import Engine
from ..rulebook.locations import location_names
from ..rulebook.rounds import count_chefs
from ..settings import Rules
from ..state.kinds import CHEF_NAMES, CONSOLATION_BAG, Due
from ..state.tokens import RUMOR_SLOTS, TOKEN_NAMES, WILD_RUMOR
from ..text.notation import servings_on, sorted_names, tokens_of
from ..text.words import card_name
from .carried_rules import changes_to_carry
from .forms import GameForm
from .outcomes import final_result, position, rumors_in_play
from .reading import RuleSet, read_form
from .replaying import replay_game

_RIVAL = "rival"


def tell_game(matchup: Matchup, game_number: int) -> Story:
    record = _record_of(matchup, game_number)
    place, rule_set = f"game {game_number}", RuleSet(matchup.rules)
    game = read_form(Entry(record, place, 1, json.dumps(record)), rule_set)
    assert isinstance(game, GameForm)
    seated = [matchup.strategies[index] for index in matchup.seating(range(game_number, game_number + 1))[0]]
    remarks = {
        seat: strategy.label + ", gamesim's own unofficial solo rival" * (strategy.name == _RIVAL) + "."
        for seat, strategy in enumerate(seated)
    }
    case = replay_game(game, rule_set, place, remarks)
    if case.problem:
        raise PlayError(
            f"Played again, {case.problem} A Python rumor must depend on the meal alone.", game_number
        )
    return Story(case.lines, record)


def _record_of(matchup: Matchup, game_number: int) -> dict[str, Any]:
    rules: Rules = matchup.rules
    setup: dict[str, Any] = {}
    rounds: list[dict[str, Any]] = []
    menus: list[list[str]] = []
    for match in Engine(matchup).steps(game_number):
        state, table = match.state, match.state.table
        if rounds and "expect" not in rounds[-1] and table.due in (Due.NEXT_ROUND, Due.MENU):
            _end_round(state, rounds[-1])
        if table.due == Due.NEXT_ROUND:
            setup = setup or _setup(rules, state)
            rounds.append({"draws": [], "plans": [], "picks": []})
        elif table.due == Due.MENU:
            menus.append(_written(match.choice.menu))
        elif table.due not in (Due.RESTAURATEUR, Due.GAME_OVER):
            _note_choice(rules, table, match.choice, rounds[-1])
    changes = changes_to_carry(rules, rumors_in_play(rules, state).values())
    return {
        "game": matchup.game.name,
        "format": FORMAT,
        **({"rules": changes} if changes else {}),
        "players": int(table.seats),
        "setup": setup,
        "rounds": rounds,
        "menus": menus,
        "expect": final_result(rules, state),
    }


def _setup(rules: Rules, state: Struct) -> dict[str, Any]:
    def dealt(deck_name: str) -> list[str]:
        return [name for card in state[deck_name] if (name := card_name(rules, deck_name, card))]

    table, rumors = state.table, rumors_in_play(rules, state)
    owners = [
        card_name(rules, "restaurateurs", player.restaurateur) for player in table.players[: table.seats]
    ]
    gift = {"round": int(state.gift_round), "player": int(state.gift_seat)}
    return {
        "critic": card_name(rules, "critics", table.critic),
        "challenges": dealt("challenges"),
        "rumors": [name for slot, name in rumors.items() if slot < RUMOR_SLOTS],
        "zous_chefs": dealt("zous_chefs"),
        "priority": table.priority[: table.seats].tolist(),
        "restaurateurs": owners if any(owners) else None,
        "extra_rumor": rumors.get(RUMOR_SLOTS),
        **({"gift": gift} if rules.setup.zous_chef_gift else {}),
    }


def _note_choice(rules: Rules, table: Struct, choice: Struct, played: dict[str, Any]) -> None:
    seat, locations, picks = int(table.seat), location_names(table.seats), played["picks"]
    if table.due == Due.PLAN:
        chefs = range(count_chefs(table, seat))
        played["plans"].append({CHEF_NAMES[chef]: locations[choice.plan[chef]] for chef in chefs})
    elif table.due == Due.PICK:
        location = locations[table.pick_location]
        picks.append({"player": seat, "location": location, "take": TOKEN_NAMES[choice.token]})
    elif table.due == Due.RUMOR_SLOT:
        if not (picks and picks[-1].get("take") == TOKEN_NAMES[WILD_RUMOR] and "slot" not in picks[-1]):
            picks.append({"player": seat})
        picks[-1]["slot"] = int(choice.option) + 1
    elif table.due == Due.CONSOLATION:
        picks.append({"player": seat, "consolation": "bag" if choice.option == CONSOLATION_BAG else "soup"})
    elif table.due == Due.COOK:
        plates = [_written(plate) or None for plate in choice.plates[: rules.cooking.plates]]
        played.setdefault("meals", []).append(plates)


def _end_round(state: Struct, played: dict[str, Any]) -> None:
    played["draws"] = [TOKEN_NAMES[token] for token in tokens_of(state.bag.drawn)]
    if "meals" in played:
        played["keep"] = [sorted_names(tokens_of(hand.pantry)) for hand in state.hands[: state.table.seats]]
    played["expect"] = position(state)


def _written(plate: Struct) -> list[str]:
    return [str(serving) for serving in servings_on(plate)]
