"""What the things that are no ingredients or spices are worth to a player, in stars."""

from ....sim.compiling import Struct, jit
from ....sim.critter_kitchen.rulebook.holdings import soup_value
from ....sim.critter_kitchen.state.kinds import Rumor
from ....sim.critter_kitchen.state.tokens import BISQUE, SOUP, ZOUS_CHEF
from ..courses import chance
from .card_worth import zous_chef_gains


@jit
def extra_worth(view: Struct, style: Struct, outlook: Struct, token: int) -> float:
    """A bowl, the zous-chef for hire, or a rumor token."""
    if token == SOUP:
        return soup_worth(view, style, outlook, view.rules.soup_worth)
    if token == BISQUE:
        return soup_worth(view, style, outlook, view.rules.bisque_worth) * style.bisque
    if token == ZOUS_CHEF:
        return _zous_chef_worth(view, style, outlook)
    worth = rumor_worth(view, style, outlook)
    for rumor in view.hand.rumors:
        if rumor.kind == Rumor.SUPER_CHATTY:
            worth += rumor.stars
    return worth


@jit
def rumor_worth(view: Struct, style: Struct, outlook: Struct) -> float:
    """To a player who has seen none that pays for tokens."""
    worth = (style.rumor if outlook.cookings_left > 0 else style.late_rumor) * style.rumors
    effects = view.table.effects[outlook.seat]
    if effects.rumor_spices:
        worth += 1.3 * outlook.typical * (int(effects.spice_factor) - 1) / view.rules.quality_step + 0.2
    return worth


@jit
def soup_worth(view: Struct, style: Struct, outlook: Struct, points: int) -> float:
    if outlook.cookings_left > 0:
        return points * outlook.point * style.soup * style.challenges
    table, lead = view.table, soup_lead(view, outlook.seat)
    doubt = 1 + 2 * outlook.rounds_to_menu * view.rules.soup_worth
    gained = chance(lead + points + 0.5, doubt) - chance(lead + 0.5, doubt)
    return view.rules.soup_stars * gained * style.last_soup + 0.01 * points / table.seats


@jit
def consolation_worth(view: Struct, style: Struct, outlook: Struct) -> float:
    return soup_worth(view, style, outlook, view.rules.consolation_soup * view.rules.soup_worth)


@jit
def draw_worth(outlook: Struct) -> float:
    """A token from the bag, which may well be of no use."""
    return float(outlook.typical * outlook.point * 0.7)


@jit
def soup_lead(view: Struct, player: int) -> int:
    table, mine, theirs = view.table, 0, 0
    for seat in range(table.seats):
        soup = soup_value(view.rules, table.players[seat].soup, table.players[seat].bisque)
        mine, theirs = (soup, theirs) if seat == player else (mine, max(theirs, soup))
    return mine - theirs


@jit
def _zous_chef_worth(view: Struct, style: Struct, outlook: Struct) -> float:
    card = view.table.zous_on_offer
    worth = style.zous_chef + style.zous_room * min(int(card.carries), 4)
    stars, goods = zous_chef_gains(view.rules, card)
    return worth + stars + style.zous_goods * goods * outlook.typical * outlook.point
