"""Tells one game: each choice, what the dice showed, and what changed."""

import re
from typing import Any

from ..protocol import Matchup, Story
from .choice_play import playthrough_class
from .dice import Dice
from .differences import Snapshot, changes, snapshot
from .ending import Ending, names_of
from .playthrough import Playthrough
from .state import State, in_words

_NAMED_BY_SEATS = re.compile(r"seats? \d+((, | and )\d+)*")


def tell(state_class: type[State], matchup: Matchup, number: int) -> Story:
    """Game `number` in words and as a record. Nothing is hidden. The words count seats from 1."""
    rolls: list[int] = []

    class WatchedDice(Dice):
        def roll(self, sides: int = 6) -> int:
            rolls.append(super().roll(sides))
            return rolls[-1]

    played = playthrough_class(matchup)(state_class, matchup, number, chance=WatchedDice)
    try:
        return _story(played, matchup, rolls)
    except Exception as error:
        raise played.failure(error) from error


def team_in_words(name: str) -> str:
    """A team that is named by its seats is stored with them counted from 0, and told with them from 1."""
    return (
        re.sub(r"\d+", lambda seat: str(int(seat[0]) + 1), name) if _NAMED_BY_SEATS.fullmatch(name) else name
    )


def _story(played: Playthrough, matchup: Matchup, rolls: list[int]) -> Story:
    state = played.state
    lines = _with_position("Set-up.", state, {})
    steps = []
    # Put into words at once, as the step may change an option that is an object.
    chosen: dict[int, str] = {}
    played.on_choice = lambda seat, choice: chosen.update({seat: in_words(choice)})
    while not played.over:
        before = snapshot(state)
        rolls.clear()
        chosen.clear()
        if not played.step():
            break
        told = "; ".join(f"seat {seat + 1}: {choice}" for seat, choice in chosen.items()).replace("s", "S", 1)
        rolled = f" Rolled {', '.join(map(str, rolls))}." if rolls else ""
        lines += _with_position(f"{played.steps}. {told or 'Chance'}.{rolled}", state, before)
        steps.append(
            {"choices": {str(seat): choice for seat, choice in chosen.items()}, "rolls": list(rolls)}
        )
    # Only now is it certain who sat where: teams, and so strategies, may be dealt after the set-up.
    labels = [strategy.label for strategy in played.strategies]
    ending, factions = played.ending(), names_of(state, played.seats, "faction")
    seating = ", ".join(f"seat {seat + 1} {label}" for seat, label in enumerate(labels))
    lines = [f"{played.title}, game {played.number}: {seating}.", *lines, *_sides(ending.teams, factions)]
    if played.cut_off:
        lines.append(f"Cut off after {played.steps:,} steps.")
    features, scores = matchup.game.features, ", ".join(f"{score:g}" for score in ending.scores)
    drawn = played.cut_off and state.at_max_steps == "draw"
    verdict = _verdict(ending, labels, "outcome" in features)
    if drawn and verdict.startswith("Shared"):
        verdict = "Counted as a draw."
    keeps_score = "outcome" not in features or any(ending.scores)
    lines.append((f"Final {matchup.game.score_unit}: {scores}. " * keeps_score + verdict).rstrip())
    record: dict[str, Any] = {"format": 1, "game": matchup.game.name, "game_number": played.number}
    record |= {"strategies": labels, "steps": steps, "scores": ending.scores, "ranks": ending.ranks}
    further = {
        "outcome": ("wins", ending.wins),
        "team": ("teams", ending.teams),
        "faction": ("factions", factions),
        "cut_off": ("cut_off", played.cut_off),
    }
    return Story(lines, record | dict(entry for feature, entry in further.items() if feature in features))


def _with_position(line: str, state: State, before: dict[str, Snapshot]) -> list[str]:
    """The author's own `__str__` if there is one; otherwise the attributes that changed."""
    if type(state).__str__ is State.__str__:
        position = changes(before, snapshot(state))
    else:
        position = str(state).rstrip()
    if "\n" in position:
        return [line, *(f"    {row}" for row in position.splitlines())]
    return [f"{line} Now {position}" if position else line]


def _sides(teams: list[str] | None, factions: list[str] | None) -> list[str]:
    lines = []
    # A game that has teams at some tables only calls each seat by its number at the others.
    if teams and teams != [f"seat {seat}" for seat in range(len(teams))]:
        members = (
            f"{team_in_words(name)} has seat{'s' * (teams.count(name) > 1)} "
            + ", ".join(str(seat + 1) for seat, team in enumerate(teams) if team == name)
            for name in dict.fromkeys(teams)
        )
        lines.append(f"Teams: {'; '.join(members)}.")
    if factions:
        lines.append(
            f"Factions: {', '.join(f'seat {seat + 1} {name}' for seat, name in enumerate(factions))}."
        )
    return lines


def _verdict(ending: Ending, labels: list[str], by_outcome: bool) -> str:
    """Who won. Nothing, where a table plays only for its score."""
    won, sides = [win > 0 for win in ending.wins], set(ending.teams or range(len(labels)))
    if by_outcome and len(set(won)) == 1:
        if len(won) == 1:
            return "Won." if won[0] else "Lost."
        return "Everybody wins." if won[0] else "Nobody wins."
    if len(sides) == 1 and not by_outcome:
        return ""
    winners = [f"seat {seat + 1} ({label})" for seat, label in enumerate(labels) if won[seat]]
    if ending.teams and len(set(zip(ending.teams, won, strict=True))) == len(sides):
        winners = list(
            dict.fromkeys(team_in_words(team) for seat, team in enumerate(ending.teams) if won[seat])
        )
    verb = "Won" if by_outcome or len(winners) == 1 else "Shared"
    scores, teams = ending.scores, ending.teams
    broken = ending.tie_break and (len(winners) == 1 if teams else len(winners) < scores.count(max(scores)))
    return f"{verb} by {' and '.join(winners)}{', on the tie-break' * broken}."
