"""What a chef can expect to bring home from a location, among the crowd that is forecast there."""

from .....sim.compiling import Struct, copy_struct, jit, scratch
from .....sim.critter_kitchen.cards.effects import Effect
from .....sim.critter_kitchen.rulebook.zous_chefs import ability
from ..crowds import SIZES, size_of_zous_chef
from .tastes import DEPTH, GOODS, add_item


@jit
def expect_haul(goods: Struct, queue: Struct, room: int, consolation: float) -> float:
    gone = min(queue.gone / max(1 - queue.first, 1e-6), float(DEPTH))
    fewer, more = _load(goods, int(gone), room, 1), _load(goods, int(gone) + 1, room, 1)
    late = fewer + (more - fewer) * (gone - int(gone))
    return (
        queue.alone * max(_load(goods, 0, room, 1), consolation)
        + (queue.first - queue.alone) * max(_load(goods, 0, room, 2), consolation)
        + (1 - queue.first) * max(late, consolation)
    )


@jit
def _load(goods: Struct, gone: int, room: int, step: int) -> float:
    """With a `step` of 2, an equal chef takes every other item."""
    load = 0.0
    for pick in range(min(room, DEPTH)):
        rank = gone + pick * step
        load += goods.worths[min(rank, DEPTH - 1)] * int(rank < DEPTH)
    return load


@jit
def expect_zous_haul(view: Struct, on_show: Struct, visitors: Struct, consolation: float) -> float:
    """With what its ability adds, where that depends on the goods or on the crowd."""
    rules, table, goods = view.rules, view.table, scratch(GOODS)
    queue, room = visitors.queues[size_of_zous_chef(view)], int(table.zous_at_work.carries)
    on_turn = ability(rules, table, Effect.STOCK_ON_TURN)
    extra_picks = ability(rules, table, Effect.EXTRA_PICKS)
    copy_struct(goods, on_show)
    add_item(goods, 1.0, ability(rules, table, Effect.STOCK_ON_ARRIVAL) + on_turn)
    if ability(rules, table, Effect.GOES_FIRST):
        return max(_load(goods, 0, room + extra_picks, 1), consolation)
    # What comes from the bag on its turn, or for want of an extra pick, no rival can take first.
    sure = float(min(min(on_turn, room) + extra_picks, DEPTH))
    haul = expect_haul(goods, queue, room + extra_picks, max(consolation, sure))
    room_alone = ability(rules, table, Effect.ROOM_ALONE)
    if room_alone > 0:
        nobody = visitors.queues[SIZES - 1].alone
        haul += nobody * (_load(goods, 0, room_alone, 1) - _load(goods, 0, room, 1))
    draws = min(ability(rules, table, Effect.DRAW_WITH_EQUALS), DEPTH)
    return haul + 0.5 * draws * min(queue.ahead + queue.behind, 1.0)
