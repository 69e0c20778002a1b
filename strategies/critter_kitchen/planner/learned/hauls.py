"""What a chef can expect to bring home from each location, among the crowd that is forecast there."""

from .....sim.compiling import Struct, copy_struct, jit, scratch, struct_type
from .....sim.compiling.lanes import LANES, Lanes, lanes, maximum, where
from .....sim.critter_kitchen.cards.effects import Effect
from .....sim.critter_kitchen.rulebook.zous_chefs import ability
from .....sim.critter_kitchen.state.kinds import CHEFS, ZOUS
from ..crowds import SIZES
from .tastes import DEPTH, GOODS, add_items

#: Cases go by the items that are gone before a chef's first pick: none, one, two, or more.
CASES = 4
#: A figure for each case, and for each again when an equal chef is there to take every other item.
BY_CASE = struct_type(alone=(LANES, CASES), shared=(LANES, CASES))
LOADS = struct_type(
    by_chef=(BY_CASE, CHEFS),
    if_nobody_comes=LANES,  # what the zous-chef brings besides
)
# The chance that the chefs before leave one's favourite.
_OTHER_TASTE = 0.25


@jit
def expect_haul(loads: Struct, chances: Struct) -> Lanes:
    haul = lanes(0.0)
    for case in range(CASES):
        alone = lanes(loads.alone[case]) * lanes(chances.alone[case])
        haul += alone + lanes(loads.shared[case]) * lanes(chances.shared[case])
    return haul


@jit
def weigh_loads(view: Struct, seat: int, board: Struct, loads: Struct) -> None:
    for chef in range(SIZES):
        weigh_load(board.goods, view.rules.carries[chef], board.consolation, loads.by_chef[chef])
    if seat == view.table.zous_employer:
        _weigh_zous_load(view, board, loads)


@jit
def weigh_load(goods: Struct, room: int, consolation: float, loads: Struct) -> None:
    best = lanes(goods.worths[0])
    for gone in range(CASES):
        left = lanes(goods.worths[gone])
        alone = shared = where(left > 0, left + _OTHER_TASTE * (best - left), 0.0)
        for pick in range(1, min(room, DEPTH)):
            alone += lanes(goods.worths[min(gone + pick, DEPTH)])
            shared += lanes(goods.worths[min(gone + 2 * pick, DEPTH)])
        loads.alone[gone], loads.shared[gone] = maximum(alone, consolation), maximum(shared, consolation)


@jit
def _weigh_zous_load(view: Struct, board: Struct, all_loads: Struct) -> None:
    """With what its ability adds, where that depends on the goods or on the crowd."""
    rules, table, goods, loads = view.rules, view.table, scratch(GOODS), all_loads.by_chef[ZOUS]
    room, on_turn = int(table.zous_at_work.carries), ability(rules, table, Effect.STOCK_ON_TURN)
    extra_picks = ability(rules, table, Effect.EXTRA_PICKS)
    copy_struct(goods, board.goods)
    for _ in range(min(ability(rules, table, Effect.STOCK_ON_ARRIVAL) + on_turn, DEPTH)):
        add_items(goods, lanes(1.0))
    # What comes from the bag on its turn, or for want of an extra pick, no rival can take first.
    sure = float(min(min(on_turn, room) + extra_picks, DEPTH))
    weigh_load(goods, room + extra_picks, max(board.consolation, sure), loads)

    all_loads.if_nobody_comes = lanes(0.0)
    for pick in range(room, min(ability(rules, table, Effect.ROOM_ALONE), DEPTH)):
        all_loads.if_nobody_comes = lanes(all_loads.if_nobody_comes) + lanes(goods.worths[pick])
    goes_first, draws = (
        ability(rules, table, Effect.GOES_FIRST),
        ability(rules, table, Effect.DRAW_WITH_EQUALS),
    )
    for case in range(CASES):
        if goes_first:
            loads.alone[case] = loads.shared[case] = lanes(loads.alone[0])
        else:
            loads.shared[case] = lanes(loads.shared[case]) + 0.5 * min(draws, DEPTH)
