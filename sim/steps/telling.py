"""Tells one game: each choice, what the dice showed, and what changed."""

from typing import Any

from ..protocol import Matchup, Story
from .dice import Dice
from .playthrough import Playthrough
from .reading import ranks, totals
from .state import State, attributes_in_words, in_words


def tell(state_class: type[State], matchup: Matchup, number: int) -> Story:
    """Game `number` in words and as a record. Nothing is hidden from the reader."""
    rolls: list[int] = []

    class WatchedDice(Dice):
        def roll(self, sides: int = 6) -> int:
            rolls.append(super().roll(sides))
            return rolls[-1]

    played = Playthrough(state_class, matchup, number, chance=WatchedDice)
    try:
        return _story(played, matchup, rolls)
    except Exception as error:
        raise played.failure(error) from error


def _story(played: Playthrough, matchup: Matchup, rolls: list[int]) -> Story:
    state = played.state
    labels = [strategy.label for strategy in played.strategies]
    seating = ", ".join(f"seat {seat} {label}" for seat, label in enumerate(labels))
    lines = [f"{played.title}, game {played.number}: {seating}.", *_with_position("Set-up.", state, {})]
    steps = []
    # Put into words at once, as the step may change an option that is an object.
    chosen: dict[int, str] = {}
    played.on_choice = lambda seat, choice: chosen.update({seat: in_words(choice)})
    while state.turn is not None:
        before = attributes_in_words(state)
        rolls.clear()
        chosen.clear()
        played.step()
        told = "; ".join(f"seat {seat}: {choice}" for seat, choice in chosen.items()).replace("s", "S", 1)
        rolled = f" Rolled {', '.join(map(str, rolls))}." if rolls else ""
        lines += _with_position(f"{played.steps}. {told or 'Chance'}.{rolled}", state, before)
        steps.append(
            {"choices": {str(seat): choice for seat, choice in chosen.items()}, "rolls": list(rolls)}
        )
    scores = totals(state, played.seats)
    places = ranks(state, scores)
    lines.append(_result(scores, places, labels, matchup.game.score_unit))
    record: dict[str, Any] = {"format": 1, "game": matchup.game.name, "game_number": played.number}
    return Story(lines, record | {"strategies": labels, "steps": steps, "scores": scores, "ranks": places})


def _with_position(line: str, state: State, before: dict[str, str]) -> list[str]:
    """The author's own `__str__` if there is one; otherwise the attributes that changed."""
    if type(state).__str__ is State.__str__:
        changed = attributes_in_words(state).items()
        position = ", ".join(f"{name} {value}" for name, value in changed if before.get(name) != value)
    else:
        position = str(state).rstrip()
    if "\n" in position:
        return [line, *(f"    {row}" for row in position.splitlines())]
    return [f"{line} Now {position}" if position else line]


def _result(scores: list[float], places: list[int], labels: list[str], unit: str) -> str:
    winners = [f"seat {seat} ({labels[seat]})" for seat, place in enumerate(places) if place == 1]
    verdict = f"Won by {winners[0]}" if len(winners) == 1 else f"Shared by {' and '.join(winners)}"
    if len(winners) < scores.count(max(scores)):
        verdict += ", on the tie-break"
    return f"Final {unit}: {', '.join(f'{score:g}' for score in scores)}. {verdict}."
