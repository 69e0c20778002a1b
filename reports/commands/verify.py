"""`gamesim verify`: plays a game at random and names what is wrong with it."""

import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...sim.catalog import find_game, is_built_in
from ...sim.errors import InputError, PlayError
from ...sim.inputs import parse_count
from ...sim.plugins import defined_in
from ...sim.protocol import Game, Matchup
from ...sim.rules import load_rules
from ...sim.steps import Player, State, StepGame
from ...sim.steps.ending import HOOKS
from ...sim.verifying import batch_problems, other_process_problems, secrecy_warnings, step_problems
from ...sim.watching import WARN_AFTER_SECONDS, read_time_limit, watching
from ...strategies.catalog import roster, seat_strategies
from ..content.wording import listed

_MOST_GAMES = 100_000
_GAMES_PER_OWN_STRATEGY = 20
_GAMES_IN_ANOTHER_PROCESS = 50


@dataclass
class Verification:
    """What `verify` found. A game is sound if there are no `problems`."""

    title: str
    passed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        """The whole finding, in words."""
        count = len(self.problems)
        return [
            f"{self.title}: {count or 'no'} problem{'s' * (count != 1)} found.",
            *(f"Passed: {text}" for text in self.passed),
            *(f"Skipped: {text}" for text in self.skipped),
            *(f"Warning: {text}" for text in self.warnings),
            *(
                line
                for text in self.problems
                for line in f"Problem: {text}".replace("\n", "\n  ").splitlines()
            ),
        ]

    def __repr__(self) -> str:
        return "\n".join(self.lines)


def verify(
    game: Any,
    games: Any = 200,
    players: Any = None,
    rules: Any = None,
    set: Any = (),
    seed: int = 0,
    time_limit: Any = None,
) -> Verification:
    """Play `games` games at random at each number of players, or at `players`, and name the faults.

    A step that takes longer than `time_limit` seconds, 20 unless given, is one.
    """
    limit = read_time_limit(time_limit) or WARN_AFTER_SECONDS
    found = find_game(game)
    count = parse_count(200 if games is None else games, name="--games")
    if count > _MOST_GAMES:
        raise InputError(f"verify plays at most {_MOST_GAMES:,} games. Lower --games.")
    settings = load_rules(found, rules, set or ())
    names = [strategy.name for strategy in roster(found).strategies]
    verification = Verification(found.title)
    playable = []
    for size in found.player_counts if players is None else [players]:
        matchup = _matchup(found, settings, size, ["random"] if "random" in names else [], seed or 0)
        try:
            found.check(matchup)
            playable.append((size, matchup))
        except InputError as error:
            if players is not None or (not playable and size == found.player_counts[-1]):
                raise
            verification.warnings.append(f"Not played at a table of {size}: {error}")
    for size, matchup in playable:
        if problems := _problems(matchup, count, limit):
            verification.problems += [f"With {size} player{'s' * (size != 1)}: {text}" for text in problems]
            return verification
    sizes = ", ".join(str(size) for size, _ in playable)
    verification.passed.append(
        f"{count:,} games by {playable[0][1].strategies[0].label} at each table size: {sizes}."
    )
    if isinstance(found, StepGame):
        ends = "ends or is cut off" if "cut_off" in found.features else "ends"
        verification.passed.append(
            f"Every game {ends}, every decision has options, and copies share nothing."
        )
        if hooks := [f"@{hook}" for hook in HOOKS if hook in found.features]:
            verification.passed.append(f"Each seat has its {listed(hooks)}, and asking changes nothing.")
    verification.passed.append("A seed gives the same games in any order, and wins and scores add up.")
    if not is_built_in(found):
        _check_own_code(playable[-1][1], count, limit, verification)
    return verification


def _matchup(game: Game, rules: Any, players: Any, given: list[Any], seed: int) -> Matchup:
    strategies, rotate = seat_strategies(game, players, given)
    return Matchup(game, rules, strategies, seed=seed, rotate=rotate)


def _problems(matchup: Matchup, games: int, limit: float, elsewhere: bool = False) -> list[str]:
    game = matchup.game
    try:
        game.prepare(matchup)
        with watching(limit):
            problems = step_problems(game, matchup, games) if isinstance(game, StepGame) else []
            problems = problems or batch_problems(matchup, games)
        return problems or (other_process_problems(matchup, games) if elsewhere else [])
    except PlayError as error:
        return [str(error)]


def _check_own_code(matchup: Matchup, games: int, limit: float, verification: Verification) -> None:
    """What only a user's game needs checked: its secrets, its strategies, and its trip to a worker."""
    game = matchup.game
    if isinstance(game, StepGame):
        try:
            with watching(limit):
                verification.warnings += secrecy_warnings(game, matchup, games)
        except PlayError as error:
            verification.problems.append(str(error))
            return
    if problems := other_process_problems(matchup, min(games, _GAMES_IN_ANOTHER_PROCESS)):
        verification.problems += problems
        return
    verification.passed.append("Another process plays the same games.")
    certain = roster(game).competent
    for name in dict.fromkeys([*certain, *_strategies_in_its_file(game)]):
        try:
            own = _matchup(game, matchup.rules, matchup.seats, [name], matchup.seed)
        except InputError:
            if name in certain:
                raise
            continue
        problems = _problems(own, min(games, _GAMES_PER_OWN_STRATEGY), limit, elsewhere=True)
        if not problems:
            verification.passed.append(f"Strategy {name} plays legally and repeatably.")
        elif name not in certain and not _plays(own, limit) and (home := _other_game_played(own, limit)):
            verification.skipped.append(f"Strategy {name}, which fails at this game but plays {home}.")
        else:
            verification.problems += [f"With strategy {name}: {text}" for text in problems]


def _strategies_in_its_file(game: Game) -> list[str]:
    """Beside several games, any of them may be meant for another."""
    return [
        strategy.name
        for strategy in roster(game).strategies
        if issubclass(strategy, Player) and strategy._can_choose()
        if not strategy.__module__.startswith("gamesim.")
    ]


def _other_game_played(matchup: Matchup, limit: float) -> str | None:
    """The title of another game in the strategy's file that it plays without an error."""
    strategy = type(matchup.strategies[0])
    for state_class in defined_in(sys.modules.get(strategy.__module__), State).values():
        with suppress(InputError):
            other = find_game(state_class)
            if other.title != matchup.game.title:
                if _plays(_matchup(other, other.Rules(), None, [strategy], 0), limit):
                    return other.title
    return None


def _plays(matchup: Matchup, limit: float) -> bool:
    with suppress(PlayError), watching(limit):
        matchup.game.play(matchup, range(_GAMES_PER_OWN_STRATEGY))
        return True
    return False
