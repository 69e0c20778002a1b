"""The games that `cards` plays: the user's rules, with one change for each deck."""

from dataclasses import replace

from .....sim.critter_kitchen.settings import Rules
from .....sim.protocol import Matchup
from .....sim.rules import changed_rules
from ....experiments.playing import is_solo
from ..trials import AS_GIVEN

RESTAURATEURS, ZOUS_CHEFS, NO_CRITIC = "restaurateurs", "zous-chef gifts", "no critic"

_CHANGES: dict[str, dict[str, object]] = {
    RESTAURATEURS: {"setup.restaurateurs": True, "setup.restaurateurs_dealt": 1},
    ZOUS_CHEFS: {"setup.zous_chef_gift": True},
    NO_CRITIC: {"setup.critic": "none"},
}


def experiments_for(table: Matchup) -> dict[str, Matchup]:
    """Each experiment that these rules allow."""
    impossible = left_out(table.rules, table.seats, is_solo(table))
    return {AS_GIVEN: table} | {
        name: replace(table, rules=changed_rules(table.game, table.rules, changes))
        for name, changes in _CHANGES.items()
        if name not in impossible
    }


def with_restaurateurs(rules: Rules) -> Rules:
    return rules.model_copy(update={"setup": rules.setup.model_copy(update={"restaurateurs": True})})


def left_out(rules: Rules, seats: int, solo: bool) -> dict[str, str]:
    """The experiments that cannot be played, each with a sentence that says why."""
    restaurateurs = with_restaurateurs(rules).deck("restaurateurs")
    reasons = {}
    if len(restaurateurs.names) < seats:
        reasons[RESTAURATEURS] = (
            "Restaurateurs are left out, as there are too few for every player to have one."
        )
    elif solo and restaurateurs.fixed:
        reasons[RESTAURATEURS] = (
            "Restaurateurs are left out: alone against the rival, a fixed one cannot be told from its player."
        )
    if not rules.deck("zous_chefs").names:
        reasons[ZOUS_CHEFS] = "Zous-chefs are left out, as the rules deal none."
    if not rules.deck("critics").names:
        reasons[NO_CRITIC] = "Critics are left out, as the rules deal none."
    return reasons
