"""Scores a recorded ending or plate with the engine."""

from collections import Counter

from ...compiling import Struct, new_struct
from ...records.cases import Case, Illegal, failed_result
from ..engine.driver import play_on
from ..engine.packing import food_set
from ..python_api.rumors import take_rumor_failure
from ..rulebook.effects import fold_effects
from ..rulebook.plates import is_plain_plate, plate_fault, plate_quality, plate_stars
from ..rulebook.turn_order import start_asking
from ..state.kinds import Due, Fault
from ..state.structs import PLATE
from ..state.tokens import ALLSPICE, BISQUE, FIRST_RUMOR, NOTHING, SOUP, TOKEN_NAMES, WILD_RUMOR
from ..text.notation import Serving, tokens_in, write_pile, write_plate
from ..text.words import card_in_words, counted, servings_in_words
from .dealing import deal_face_up, lay_table
from .forms import Diner, EndingForm, PlateForm
from .outcomes import EARLIER_SOURCES, final_result
from .reading import RuleSet
from .table_lines import cards_on_table, menu_line, result_lines


def serve_menu(match: Struct, seat: int, menu: list[Serving], when: str) -> None:
    write_plate(menu, match.choice.menu)
    match.chosen = True
    play_on(match)
    fault = Fault(match.state.fault)
    if failure := take_rumor_failure():
        raise Illegal(f"final scoring: the rumor {failure[0]} failed: {failure[1]}")
    if fault != Fault.NONE:
        served = ", ".join(map(str, menu[:12]))
        raise Illegal(f"{when}, player {seat}: the menu is {served}, but {fault.words}.")


def score_ending(ending: EndingForm, rule_set: RuleSet, place: str) -> Case:
    rules, match = rule_set.rules, rule_set.match(len(ending.players))
    slots = rules.setup.rumors_dealt
    lines = [f"An ending for {len(ending.players)} players ({place})"]
    try:
        restaurateurs = [player.restaurateur for player in ending.players]
        extra_rumor = ending.rumors[slots] if len(ending.rumors) > slots else None
        lay_table(rules, match, ending.critic, restaurateurs, ending.rumors[:slots], extra_rumor)
        lines += cards_on_table(rules, match.state, {})
        _hand_out_tokens(ending, rule_set, match.state)
        start_asking(match.state, Due.MENU)
        for seat, player in enumerate(ending.players):
            lines.append(menu_line(match.state, seat, player.menu))
            serve_menu(match, seat, player.menu, "ending")
    except Illegal as illegal:
        return Case([*lines, f"Stopped at {illegal}"], None, f"{place}: {illegal}")
    computed = final_result(rules, match.state, leave_out=EARLIER_SOURCES)
    difference = failed_result(ending.expect, computed)
    lines += result_lines(computed)
    return Case(lines, computed, difference and f"{place}: final scoring{difference}")


def _hand_out_tokens(ending: EndingForm, rule_set: RuleSet, state: Struct) -> None:
    supply = rule_set.tokens + Counter({ALLSPICE: rule_set.rules.shopping.last_round_allspice})
    on_table: Counter[int] = Counter()
    for seat, diner in enumerate(ending.players):
        _check_slots(diner, seat, rule_set.rules.setup.rumors_dealt)
        pantry = sorted(token for token in (*tokens_in(diner.menu), *diner.leftovers) if token < FIRST_RUMOR)
        on_table.update([*pantry, *filter(None, diner.rumor_tokens)])
        for token in on_table - supply:
            raise Illegal(
                f"ending, player {seat}: that makes {on_table[token]} of {TOKEN_NAMES[token]} on the table, "
                f"but the game has {supply[token]}."
            )
        player = state.table.players[seat]
        write_pile(pantry, state.hands[seat].pantry)
        player.soup, player.bisque = diner.leftovers.count(SOUP), diner.leftovers.count(BISQUE)
        player.rumor_tokens[:] = [token or NOTHING for token in diner.rumor_tokens]


def _check_slots(diner: Diner, seat: int, slots: int) -> None:
    for slot, token in enumerate(diner.rumor_tokens):
        if token is not None and (slot >= slots or token not in (FIRST_RUMOR + slot, WILD_RUMOR)):
            raise Illegal(
                f"ending, player {seat}: {TOKEN_NAMES[token]} is in slot {slot + 1}, "
                "but a slot takes only its own number or a wild token, and only if it has a rumor."
            )


def score_plate(form: PlateForm, rule_set: RuleSet, place: str) -> Case:
    rules, match = rule_set.rules, rule_set.match(2)
    packed, table = match.rules, match.state.table
    deal_face_up(rules, match, form.critic, [form.restaurateur])
    fold_effects(packed, table)
    effects, critic, owner = table.effects[0], table.critic, table.players[0].restaurateur
    required, plate = food_set(form.required), new_struct(PLATE)
    write_plate(form.plate, plate)

    fault = plate_fault(packed, effects, required, plate)
    quality, stars = None, 0
    verdict = f"Not legal: {fault.words}."
    if fault in (Fault.NONE, Fault.UNDER_THRESHOLD):
        quality = plate_quality(packed, effects, plate)
        stars = plate_stars(packed, effects, quality, is_plain_plate(required, plate))
        verdict = (
            f"Quality {quality}: {counted(stars, 'star')}."
            if fault == Fault.NONE
            else f"Quality {quality}. {verdict}"
        )
    computed = {"legal": fault == Fault.NONE, "quality": quality, "stars": stars}

    lines = [f"A plate of {', '.join(form.required)} ({place})"]
    lines.append(f"  Critic: {card_in_words(rules, 'critics', critic)}")
    if form.restaurateur:
        lines.append(f"  Restaurateur: {card_in_words(rules, 'restaurateurs', owner)}")
    lines += [f"  Served: {servings_in_words(form.plate)}.", f"  {verdict}"]
    difference = failed_result(form.expect, computed)
    return Case(lines, computed, difference and f"{place}: plate{difference} {verdict}")
