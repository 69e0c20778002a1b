"""Shopping, location by location."""

from ...compiling import Struct, clear_struct, jit
from ..cards.effects import Effect
from ..state.kinds import CHEFS, CONSOLATION_BAG, CONSOLATION_SOUP, NO_CARD, NOBODY, ZOUS, Due, Fault, Stage
from ..state.piles import append, copy_kinds, holds, put, remove
from ..state.tokens import BISQUE, FIRST_RUMOR, LEAVE, SOUP, WILD_RUMOR, ZOUS_CHEF, is_rumor
from . import zous_chefs
from .bag import draw_for_location
from .holdings import gain, may_hold
from .locations import SOUP_TRUCK, chef_academy, midnight_merchant, place_of
from .turn_order import ask, move_in_priority


@jit
def carries(rules: Struct, table: Struct, chef: int) -> int:
    by_card, by_rules = int(table.zous_at_work.carries), int(rules.carries[chef])
    return by_card if chef == ZOUS else by_rules


@jit
def open_location(rules: Struct, state: Struct) -> None:
    table = state.table
    if table.location == midnight_merchant(table):
        draw_for_location(rules, state, table.location, rules.merchant_tokens)
    table.turn, table.priority_settled, length = 0, False, 0
    for place in range(table.seats):
        player = table.players[table.priority[place]]
        came, chef = _chef_at(player, table.location)
        room = carries(rules, table, chef)
        clear_struct(player.visit)
        player.visit.stage, player.visit.chef = Stage.WAITING if came else Stage.HOME, chef
        player.visit.room = player.visit.turn_order = room if came else 0
        table.queue[length] = table.priority[place]
        length += int(came)
    table.queue_length = length
    employer = table.zous_employer
    if employer != NOBODY and table.players[employer].plan[ZOUS] == table.location:
        zous_chefs.at_the_start(rules, state, employer)
    if table.queue_length > 1:
        _line_up(table)


@jit
def _chef_at(player: Struct, location: int) -> tuple[bool, int]:
    """Whether the player sent a chef here, and which."""
    came, found = False, 0
    for chef in range(CHEFS):
        is_here = player.plan[chef] == location
        came, found = came | is_here, chef if is_here else found
    return came, found


@jit
def _line_up(table: Struct) -> None:
    """Chefs who carry less pick first; equal chefs stand in priority order."""
    length = 0
    for rank in range(table.seats):
        seat = table.priority[rank]
        visit = table.players[seat].visit
        if visit.stage == Stage.WAITING:
            place = length
            while place > 0 and table.players[table.queue[place - 1]].visit.turn_order > visit.turn_order:
                table.queue[place] = table.queue[place - 1]
                place -= 1
            table.queue[place] = seat
            length += 1


@jit
def take_turn(rules: Struct, state: Struct) -> None:
    """Move the chef whose turn it is one stage on, or ask its player for a decision."""
    table = state.table
    seat = int(table.queue[table.turn])
    player = table.players[seat]
    visit = player.visit
    if visit.stage == Stage.WAITING:
        if visit.chef == ZOUS:
            zous_chefs.on_first_turn(rules, state)
        visit.stage = Stage.PICKING
        if not _offer_pick(rules, table, seat, table.location, True):
            visit.stage = Stage.DONE
    elif visit.stage == Stage.PICKING:
        if not _offer_pick(rules, table, seat, table.location, False):
            visit.stage = Stage.DONE
    elif visit.stage == Stage.DONE and visit.chef == ZOUS:
        zous_chefs.afterwards(rules, state, seat)
        visit.stage = Stage.EXTRA_PICKS
    elif visit.extra_picks > 0:
        visit.extra_picks -= 1
        at_truck = visit.extra_picks < zous_chefs.ability(rules, table, Effect.TRUCK_PICKS)
        if not _offer_pick(rules, table, seat, SOUP_TRUCK if at_truck else int(table.location), False):
            player.draws_owed += 1
    elif visit.items == 0 and table.effects[seat].consolation_draw:
        ask(table, Due.CONSOLATION, seat)
    elif visit.items == 0:
        take_consolation(rules, state, seat, CONSOLATION_SOUP)
    else:
        _go_home(state, seat)


@jit
def _offer_pick(rules: Struct, table: Struct, seat: int, location: int, may_leave: bool) -> bool:
    """Ask for a pick at this location. False if nothing there may be taken."""
    offer, goods = table.offer, table.goods[location]
    copy_kinds(offer, goods)
    for place in range(offer.count - 1, -1, -1):
        if not is_rumor(offer.tokens[place]):
            break
        if not may_hold(rules, table.players[seat], offer.tokens[place]):
            remove(offer, offer.tokens[place])
    if location == SOUP_TRUCK:
        append(offer, SOUP)
        if table.bisque_on_truck:
            append(offer, BISQUE)
    elif location == chef_academy(table) and zous_chef_for_hire(table):
        append(offer, ZOUS_CHEF)
    if offer.count > 0:
        table.pick_location, table.may_leave = location, may_leave
        ask(table, Due.PICK, seat)
    return offer.count > 0


@jit
def zous_chef_for_hire(table: Struct) -> bool:
    return table.zous_on_offer.kind != NO_CARD and table.hired_by == NOBODY


@jit
def pick_fault(table: Struct, token: int) -> Fault:
    if token == LEAVE:
        return Fault.NONE if table.may_leave else Fault.CANNOT_LEAVE
    if holds(table.offer, token):
        return Fault.NONE
    return Fault.RUMOR_SEEN if holds(table.goods[table.pick_location], token) else Fault.NOT_ON_OFFER


@jit
def pick(rules: Struct, state: Struct, seat: int, token: int) -> None:
    table = state.table
    visit = table.players[seat].visit
    if token == LEAVE:
        visit.stage = Stage.DONE
        return
    if not table.priority_settled and table.pick_location == table.location:
        table.priority_settled = True
        if _leads_equal_chefs(table, seat):
            move_in_priority(table, seat, table.seats - 1)
    if visit.chef == ZOUS:
        table.players[seat].soup += zous_chefs.soup_for_picking(rules, table, token)
    if token <= WILD_RUMOR:
        remove(table.goods[table.pick_location], token)
    gain(state, seat, token, True)
    if visit.stage == Stage.PICKING:
        visit.room -= 1
        if visit.room == 0:
            visit.stage = Stage.DONE
        else:
            _pass_turn(table)


@jit
def _leads_equal_chefs(table: Struct, seat: int) -> bool:
    """Whether the chef whose turn it is stands in front of several equal chefs, counting any who left."""
    in_front = table.turn == 0 or _turn_order_at(table, table.turn - 1) != _turn_order_at(table, table.turn)
    return in_front and zous_chefs.count_equals(table, seat) > 1


@jit
def take_consolation(rules: Struct, state: Struct, seat: int, option: int) -> None:
    if option == CONSOLATION_BAG:
        state.table.players[seat].draws_owed += 1
    else:
        state.table.players[seat].soup += rules.consolation_soup
    _go_home(state, seat)


@jit
def _go_home(state: Struct, seat: int) -> None:
    table = state.table
    visit, place = table.players[seat].visit, place_of(table, table.location)
    state.result.visits[visit.chef, place] += 1
    state.result.items[visit.chef, place] += visit.items
    visit.stage = Stage.HOME
    _pass_turn(table)


@jit
def _pass_turn(table: Struct) -> None:
    """Equal chefs alternate until all of them are home; then the next in the queue begins."""
    turn = int(table.turn)
    for place in range(turn + 1, table.queue_length):
        equal = _turn_order_at(table, place) == _turn_order_at(table, turn)
        if equal and table.players[table.queue[place]].visit.stage != Stage.HOME:
            table.turn = place
            return
    table.turn = 0
    while (
        table.turn < table.queue_length and table.players[table.queue[table.turn]].visit.stage == Stage.HOME
    ):
        table.turn += 1


@jit
def _turn_order_at(table: Struct, place: int) -> int:
    return int(table.players[table.queue[place]].visit.turn_order)


@jit
def close_location(rules: Struct, table: Struct) -> None:
    """Leftovers go to the Academy, and the Academy's to the truck. Rumor tokens leave the game."""
    goods = table.goods[table.location]
    if not rules.rumor_tokens_travel:
        while goods.count > 0 and is_rumor(goods.tokens[goods.count - 1]):
            goods.count -= 1
            table.rumor_tokens_gone[int(goods.tokens[goods.count]) - FIRST_RUMOR] += 1
    if table.location != SOUP_TRUCK or not rules.truck_keeps_leftovers:
        onward = table.goods[SOUP_TRUCK if table.location == chef_academy(table) else chef_academy(table)]
        for place in range(goods.count):
            put(onward, goods.tokens[place])
        goods.count = 0
    table.location += 1
