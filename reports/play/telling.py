"""The words for the start of a game, its steps, its rules and its end."""

import inspect
from typing import cast

from ...sim.rules import card_lists
from ...sim.steps import State, StepGame
from ...sim.steps.ending import Ending, names_of
from ...sim.steps.openspiel import SpielGame
from ...sim.steps.reading import scores_by_source
from ..content.text import one_line
from ..content.wording import listed
from ..output.text_tables import wrapped
from .layout import flowed, labelled
from .session import Event, Session
from .views import Plain, plain, seat_name


def opening(session: Session) -> list[str]:
    """Paragraphs on who plays, and on what the person will be told."""
    matchup, person = session.matchup, session.person
    game = cast(StepGame, matchup.game)
    bots: dict[str, list[int]] = {}
    for seat, strategy in enumerate(matchup.strategies):
        if seat != person:
            bots.setdefault(strategy.label, []).append(seat + 1)
    who = listed(f"{label} in seat{'s' * (len(seats) > 1)} {listed(seats)}" for label, seats in bots.items())
    if not bots:
        return [f"{game.title}. You play alone."]
    lines = [
        f"{game.title}. You are seat {person + 1} of {matchup.seats}.",
        f"Bots: {who}. --strategy chooses others.",
        f"The game's own code and text count seats from 0, so there you are {person}.",
    ]
    if not session.openness.moves:
        lines.append(
            "Moves may be secret in this game, so you are told only how the others change your view."
            + " To see their moves by name, put the open ones in view()." * (not isinstance(game, SpielGame))
        )
    elif game.state_class.view is State.view:
        lines.append("The game has no view(), so you and the bots see everything.")
    return lines


def event_lines(event: Event, person: int, width: int) -> list[str]:
    """`Seat 2: roll. Rolled 4. [at_stake 0 -> 4]`"""
    moves = [
        ("You" if seat == person else f"Seat {seat + 1}") + (" moved." if choice is None else f": {choice}.")
        for seat, choice in event.movers.items()
    ]
    if event.rolls:
        moves.append(f"Rolled {', '.join(map(str, event.rolls))}.")
    head, items = " ".join(moves) or "Then:", [*map(one_line, event.changes)]
    # What changed for the mover says most about the move.
    own = [f"(seat {seat + 1}{mark}" for seat in event.movers for mark in ",)"]
    items.sort(key=lambda item: not any(label in item for label in own))
    if items:
        items[0] = f"{head} [{items[0]}"
        items[-1] += "]"
    first, *rest = flowed(items or [head], width - 4, ";")
    return [first, *(f"    {line}" for line in rest)]


def rules_lines(session: Session, width: int) -> list[str]:
    """The game's docstring, and the settings and cards in force."""
    game, rules = cast(StepGame, session.matchup.game), session.matchup.rules
    about = "" if isinstance(game, SpielGame) else inspect.cleandoc(game.state_class.__doc__ or "")
    lines = []
    for paragraph in filter(None, about.split("\n\n")):
        is_laid_out = any(line.startswith(" ") for line in paragraph.split("\n"))
        lines += [*(paragraph.split("\n") if is_laid_out else wrapped(one_line(paragraph), width)), ""]
    settings = dict(rules)
    for key, cards in card_lists(rules).items():
        if key in settings:
            settings[key] = {
                name: {field: value for field, value in card if value} for name, card in cards.items()
            }
    fields = cast(dict[str, Plain], plain(settings, rules))
    return lines + (labelled(fields, width) or ["This game has no settings."])


def result_lines(session: Session, width: int) -> list[str]:
    """Each seat's score and side, and who won."""
    played, game = session.played, cast(StepGame, session.matchup.game)
    with session.guarded():
        ending, factions = played.ending(), names_of(played.state, played.seats, "faction")
        by_source = scores_by_source(played.state, played.seats)
    keeps_score = "outcome" not in game.features or any(ending.scores)
    rows: dict[str, Plain] = {}
    for seat, strategy in enumerate(played.strategies):
        facts = [f"{ending.scores[seat]:.10g} {game.score_unit}"] * keeps_score
        if (sources := game.state_class.score_sources) and facts:
            parts = (f"{name} {points:.10g}" for name, points in zip(sources, by_source[seat], strict=True))
            facts[0] += f" ({', '.join(parts)})"
        # OpenSpiel's teams are named after their seats, from 0.
        if ending.teams and not isinstance(game, SpielGame):
            facts.append(f"team {ending.teams[seat]}")
        if factions:
            facts.append(f"as {factions[seat]}")
        name = seat_name(seat, session.person) + f" ({strategy.label})" * (seat != session.person)
        rows[name] = one_line(", ".join(facts))
    lines = labelled(rows, width) if any(rows.values()) else []
    if played.cut_off:
        lines.append(f"Cut off after {played.steps:,} steps.")
        if played.state.at_max_steps == "draw" and "outcome" not in game.features:
            return [*lines, "Counted as a draw."]
    return [*lines, *_verdict(ending, session.person, "outcome" in game.features)]


def _verdict(ending: Ending, person: int, by_outcome: bool) -> list[str]:
    """Nothing, where a table plays only for its score."""
    seats = len(ending.wins)
    winners = [seat for seat in range(seats) if ending.wins[seat] > 0]
    sides = ending.teams or list(map(str, range(seats)))
    if by_outcome and len(winners) in (0, seats):
        return [f"You {'all ' * (seats > 1)}{'win' if winners else 'lose'}."]
    if len(set(sides)) == 1 and not by_outcome:
        return []
    if len(winners) == seats:
        return ["A draw."]
    names = ["you"] * (person in winners) + [f"seat {seat + 1}" for seat in winners if seat != person]
    is_shared = not by_outcome and len({sides[seat] for seat in winners}) > 1
    verb = "share the win" if is_shared else "wins" if len(names) == 1 and person not in winners else "win"
    level = ending.scores.count(max(ending.scores))
    broken = ending.tie_break and (not is_shared if ending.teams else len(winners) < level)
    return [f"{listed(names)} {verb}{', on the tie-break' * broken}.".capitalize()]
