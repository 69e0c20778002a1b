"""Choices that everybody makes at once are asked in turn, and stay hidden until the last is in."""

from ..compiling import Record, jit


@jit
def ask(table: Record, decision: int, seat: int) -> None:
    table.due = decision
    table.seat = seat


@jit
def ask_everybody(state: Record, decision: int) -> bool:
    """Ask the next player who is undecided. False when nobody is."""
    for seat in range(state.table.seats):
        if state.undecided[seat]:
            ask(state.table, decision, seat)
            return True
    return False


@jit
def start_asking(state: Record, decision: int) -> None:
    for seat in range(state.table.seats):
        state.undecided[seat] = True
    ask(state.table, decision, 0)
