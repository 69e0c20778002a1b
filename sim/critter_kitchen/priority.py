"""The priority order, which settles who goes first among equals."""

from ..compiling import Record, jit


@jit
def priority_of(table: Record, seat: int) -> int:
    """A player's place in the order: 0 is the front."""
    place = 0
    while table.priority[place] != seat:
        place += 1
    return place


@jit
def move_in_priority(table: Record, seat: int, new_place: int) -> None:
    place = priority_of(table, seat)
    step = 1 if new_place > place else -1
    while place != new_place:
        table.priority[place] = table.priority[place + step]
        place += step
    table.priority[place] = seat
