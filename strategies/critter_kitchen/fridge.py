"""Fills the fridge with the dearest items."""

from ...sim.compiling import Record, jit
from ...sim.critter_kitchen.cooking import fridge_room, needs_fridge
from ...sim.critter_kitchen.piles import append
from .shelf import NO_ITEM, add_up_course_leads, lost_courses


@jit
def keep_the_dearest(view: Record, shelf: Record, keep: Record) -> None:
    critic = view.table.critic
    keep.count = 0
    add_up_course_leads(shelf)
    room, left = fridge_room(view.rules, view.table, keep), (1 << int(shelf.count)) - 1
    while True:
        dearest, highest = NO_ITEM, -1
        for number in range(shelf.count):
            item = shelf.items[number]
            if left >> number & 1 and (room > 0 or not needs_fridge(critic, item.token)):
                price = item.price + lost_courses(shelf, left) - lost_courses(shelf, left & ~(1 << number))
                if price > highest:
                    dearest, highest = number, price
        if dearest == NO_ITEM:
            return
        append(keep, shelf.items[dearest].token)
        room -= int(needs_fridge(critic, shelf.items[dearest].token))
        left &= ~(1 << dearest)
