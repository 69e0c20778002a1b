"""Views made to order, for asking a built-in strategy one question."""

from gamesim.sim.compiling import copy_struct, new_struct
from gamesim.sim.critter_kitchen.engine.machine import choice_fault
from gamesim.sim.critter_kitchen.engine.packing import food_set, pack_card, pack_rules
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.rulebook.effects import fold_effects
from gamesim.sim.critter_kitchen.state.kinds import NOBODY, Due, Fault
from gamesim.sim.critter_kitchen.state.piles import put
from gamesim.sim.critter_kitchen.state.structs import CHOICE, STRATEGY, VIEW
from gamesim.sim.critter_kitchen.state.tokens import TOKENS_BY_NAME
from gamesim.sim.dice import DICE
from gamesim.sim.rules import load_rules

RULES = load_rules(GAME)
_ROUNDS = {Due.MENU: 7, Due.COOK: 6, Due.KEEP: 6}


def view_of(due, pantry=(), rules=RULES, critic=None, restaurateur=None, rumors=(), plates=(), **others):
    """Seat 0's view at a table of four. `plates` are the types that each challenge on show needs."""
    view = new_struct(VIEW)
    table, me = view.table, view.table.players[0]
    copy_struct(view.rules, pack_rules(rules, 4))
    table.seats, table.due, table.round_number = 4, due, others.get("round_number", _ROUNDS.get(due))
    table.priority[:4], table.hired_by, table.zous_employer = range(4), NOBODY, NOBODY
    table.challenges_shown, table.location = min(table.round_number, 6), 7 if due in _ROUNDS else 1
    for place, foods in enumerate(plates, (table.round_number - 1) // 3 * 3):
        table.required_foods[place] = food_set(foods)
    if critic:
        copy_struct(table.critic, pack_card(rules, "critics", critic))
    if restaurateur:
        copy_struct(me.restaurateur, pack_card(rules, "restaurateurs", restaurateur))
    fold_effects(view.rules, table)
    for slot, rumor in enumerate(rumors):
        copy_struct(view.hand.rumors[slot], pack_card(rules, "rumors", rumor))
        me.rumor_tokens[slot] = TOKENS_BY_NAME[f"rumor:{slot + 1}"]
    me.soup, me.bisque, me.visit.room = others.get("soup", 0), others.get("bisque", 0), 1
    piles = (view.hand.pantry, table.offer, table.players[1].remembered)
    for pile, names in zip(piles, (pantry, others.get("offer", ()), others.get("rival", ())), strict=True):
        for name in names:
            put(pile, TOKENS_BY_NAME[name])
    return view


def parameters_of(strategy):
    packed = new_struct(STRATEGY)
    strategy.pack(packed)
    return packed.parameters


def choice_of(strategy, view, dice=None):
    """The strategy's choice, which must be legal."""
    choice = new_struct(CHOICE)
    decide = type(strategy)._plan if view.table.due == Due.PLAN else type(strategy)._decide
    decide(view, parameters_of(strategy), new_struct(DICE) if dice is None else dice, choice)
    assert choice_fault(view.rules, view.table, view.hand, choice) == Fault.NONE
    return choice
