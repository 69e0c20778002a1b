"""Whose turn it is: the priority order among equals, and choices that everybody makes at once.

Those are asked in turn, and stay hidden until the last is in.
"""

from ...compiling import Struct, jit


@jit
def priority_of(table: Struct, seat: int) -> int:
    """A player's place in the order: 0 is the front."""
    place = 0
    while table.priority[place] != seat:
        place += 1
    return place


@jit
def move_in_priority(table: Struct, seat: int, new_place: int) -> None:
    place = priority_of(table, seat)
    step = 1 if new_place > place else -1
    while place != new_place:
        table.priority[place] = table.priority[place + step]
        place += step
    table.priority[place] = seat


@jit
def ask(table: Struct, decision: int, seat: int) -> None:
    table.due = decision
    table.seat = seat


@jit
def ask_everybody(state: Struct, decision: int) -> bool:
    """Ask the next player who is undecided. False when nobody is."""
    for seat in range(state.table.seats):
        if state.undecided[seat]:
            ask(state.table, decision, seat)
            return True
    return False


@jit
def start_asking(state: Struct, decision: int) -> None:
    for seat in range(state.table.seats):
        state.undecided[seat] = True
    ask(state.table, decision, 0)
