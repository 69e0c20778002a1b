"""What OpenSpiel does not say of a game, found by playing it at random with fixed dice.

Parameters that it does not expect can crash OpenSpiel outright, so these games are played in another process.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from time import process_time
from typing import Any

from ...isolation import Reply, in_other_processes
from ..dice import Dice
from .library import Loaded, pyspiel, refusal, refusals

_MOST_SECONDS = 20.0
_MOST_GAMES = 100
_MOST_STEPS = 5000
#: Games that must show a pattern in the returns before it is taken for a rule.
_EVIDENCE = 8
_NAMING_SECONDS = 0.2
_NAMES_COMPARED = 10_000
_REDEALS = 300


@dataclass(frozen=True)
class Survey:
    """How a game's players stand to each other."""

    #: The seats whose returns were always equal, if that is more than chance. Otherwise each seat alone.
    sides: list[list[int]]
    #: Whether a return only says "won" or "not won", with no rival that has to lose.
    is_won_or_lost: bool
    returns: list[list[float]]


def survey(name: str, parameters: dict[str, Any], what: str) -> Survey:
    """Raises `InputError`, with `what` for the game, if OpenSpiel cannot play it."""
    if not parameters:
        with refusals(what):
            return _survey_of_defaults(name)
    reply = _tried(_survey, name, json.dumps(parameters))
    if reply.items and isinstance(reply.items[0], Survey):
        return reply.items[0]
    if reply.items:
        raise refusal(what, reply.items[0])
    cause = "a random game does not end" if reply.late else f"it crashes ({reply.failure})"
    raise refusal(what, f"{cause}. Check that the settings suit each other and the number of players.")


def why_no_redeal(name: str, parameters: dict[str, Any]) -> str | None:
    """None if OpenSpiel truly deals again what a seat cannot see."""
    reply = _tried(_redeal_faults, name, json.dumps(parameters))
    if reply.failure:
        return "OpenSpiel crashes when it redeals the hidden information with these settings and players"
    return reply.items[0] if reply.items else None


def redealt(state: Any, seat: int, dice: Dice) -> Any:
    """Another of OpenSpiel's states that this seat could not tell from this one."""
    sampler = pyspiel().UniformProbabilitySampler(dice.roll(2**31 - 1), 0.0, 1.0)
    return state.resample_from_infostate(seat, sampler)


@cache
def _tried(trial: Callable[[Loaded], Any], name: str, parameters: str) -> Reply:
    return in_other_processes([partial(_try, trial, name, parameters)], _MOST_SECONDS)[0]


def _try(trial: Callable[[Loaded], Any], name: str, parameters: str) -> Iterator[Any]:
    try:
        yield trial(Loaded(name, json.loads(parameters)))
    except Exception as error:
        yield str(error)


@cache
def _survey_of_defaults(name: str) -> Survey:
    return _survey(Loaded(name, {}))


def _decisions(state: Any, dice: Dice) -> Iterator[tuple[int, list[int]]]:
    """Play on at random, and yield each seat that decides, with its legal actions."""
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(dice.choices(outcomes, chances)[0])
            continue
        at_once = state.is_simultaneous_node()
        seats = range(state.num_players()) if at_once else [state.current_player()]
        legal = {seat: state.legal_actions(seat) for seat in seats}
        if not any(legal.values()):
            raise ValueError("it comes to a position in which nobody can move")
        yield from ((seat, actions) for seat, actions in legal.items() if actions)
        chosen = [dice.choice(actions or [-1]) for actions in legal.values()]
        state.apply_actions(chosen) if at_once else state.apply_action(*chosen)


def _survey(loaded: Loaded) -> Survey:
    dice = Dice("survey")
    returns: list[list[float]] = []
    steps = 0
    while len(returns) < _MOST_GAMES and steps < _MOST_STEPS and not _is_settled(loaded, returns):
        state = loaded.game.new_initial_state()
        steps += sum(1 for _ in islice(_decisions(state, dice), _MOST_STEPS))
        if state.is_terminal():
            returns.append([float(each) for each in state.returns()])
    return Survey(_sides(loaded, returns), _is_won_or_lost(loaded, returns), returns)


def names_are_fixed(loaded: Loaded) -> bool:
    """Whether an action has the same name in every position. A game too slow to tell is taken not to."""
    dice, deadline = Dice("names"), process_time() + _NAMING_SECONDS
    names: dict[tuple[int, int], str] = {}
    compared = 0
    for _ in range(2 * _MOST_GAMES):
        state = loaded.game.new_initial_state()
        for seat, actions in _decisions(state, dice):
            for action in actions:
                name = state.action_to_string(seat, action)
                if names.setdefault((seat, action), name) != name or process_time() > deadline:
                    return False
            compared += len(actions)
        if compared >= _NAMES_COMPARED:
            break
    return True


def _is_settled(loaded: Loaded, returns: list[list[float]]) -> bool:
    """Whether more games would tell nothing new."""
    players = loaded.game.num_players()
    if not returns or _is_won_or_lost(loaded, returns):
        return False
    if players <= 2 and loaded.kind.utility != pyspiel().GameType.Utility.GENERAL_SUM:
        return True
    return len(_level_seats(returns, players)) == players or len(_sides(loaded, returns)) < players


def _level_seats(returns: list[list[float]], players: int) -> list[list[int]]:
    groups: dict[tuple[float, ...], list[int]] = {}
    for seat in range(players):
        groups.setdefault(tuple(row[seat] for row in returns), []).append(seat)
    return list(groups.values())


def _sides(loaded: Loaded, returns: list[list[float]]) -> list[list[int]]:
    players = loaded.game.num_players()
    if loaded.kind.utility == pyspiel().GameType.Utility.IDENTICAL:
        return [list(range(players))]
    groups = _level_seats(returns, players)
    if len(groups) == 1:
        # Rivals are level too when nothing happens, so the common return must be seen to vary.
        values = [row[0] for row in returns]
        shown = len(values) - max(map(values.count, values), default=0) >= 2 * _EVIDENCE
    else:
        # And when both lose, so each team must be seen to win.
        decided = [row for row in returns if len(set(row)) > 1]
        wins = [sum(row[group[0]] == max(row) for row in decided) for group in groups if len(group) > 1]
        shown = len(decided) >= _EVIDENCE and all(count >= 3 for count in wins)
    return groups if shown else [[seat] for seat in range(players)]


def _is_won_or_lost(loaded: Loaded, returns: list[list[float]]) -> bool:
    game, utility = loaded.game, pyspiel().GameType.Utility
    return (
        loaded.kind.utility in (utility.GENERAL_SUM, utility.IDENTICAL)
        and (game.min_utility(), game.max_utility()) in ((-1, 1), (0, 1))
        and all(value in (-1, 0, 1) for row in returns for value in row)
        and (game.num_players() != 2 or all(first == second for first, second in returns))
    )


def _redeal_faults(loaded: Loaded) -> str | None:
    dice = Dice("redeals")
    tried = changed = 0
    try:
        for _ in range(_MOST_GAMES):
            state = loaded.game.new_initial_state()
            for seat, actions in _decisions(state, dice):
                world = redealt(state, seat, dice)
                view = loaded.view_source or "legal_actions"
                if world.legal_actions(seat) != actions or getattr(world, view)(seat) != getattr(state, view)(
                    seat
                ):
                    return "OpenSpiel's redeal changes what the player can see"
                changed += str(world) != str(state)
                if tried % 100 == 0:
                    for _ in _decisions(world, dice):
                        pass
                tried += 1
            if tried >= _REDEALS:
                break
    except Exception:
        return "OpenSpiel cannot redeal its hidden information"
    return None if changed else "OpenSpiel's redeal gives back the true position, so a search would know it"
