"""The small samples in which `run` tries its findings on other players."""

from dataclasses import replace

from ....sim.protocol import Matchup
from ....sim.runs import StoredRun, StoredTrial, Trial
from ....strategies.catalog import roster
from ....strategies.critter_kitchen import Search
from ...experiments.robustness import second_table
from .seats import NAME
from .threshold_moves import Move, farthest_moves

#: The main run's sizes from which the second strategy and the strongest are tried.
SECOND_FROM_GAMES, STRONGEST_FROM_GAMES = 2_000, 50_000

_SECOND, _STRONGEST = "second strategy", "strongest player"
# The second strategy's part of the main run's games, and the least: as given, and for each move.
_AS_GIVEN, _EACH_MOVE = (0.06, 1_000), (0.005, 100)
# One game with a searcher costs about as much as 1,300 without.
_GAMES_PER_SEARCHED_GAME = 10_000


def other_player_trials(main: Trial) -> list[Trial]:
    """They play the main run's first deals, and together add about a tenth to its time."""
    second = second_table(main.matchup) if main.games >= SECOND_FROM_GAMES else None
    if second is None:
        return []
    as_given, each_move = (max(round(part * main.games), least) for part, least in (_AS_GIVEN, _EACH_MOVE))
    trials = [Trial(second, as_given, _SECOND)]
    for move in farthest_moves(second.rules):
        trials.append(Trial(replace(second, rules=move.applied(second.rules)), each_move, _second_at(move)))
    if main.games >= STRONGEST_FROM_GAMES and second.game.runs_compiled(second):
        trials.append(Trial(_with_searcher(main.matchup), main.games // _GAMES_PER_SEARCHED_GAME, _STRONGEST))
    return trials


def _with_searcher(table: Matchup) -> Matchup:
    """It moves on a seat with each deal, except against the rival."""
    is_of_equals = len({strategy.label for strategy in table.strategies}) == 1
    return replace(table, strategies=(Search(), *table.strategies[1:]), rotate=is_of_equals)


def _second_at(move: Move) -> str:
    return f"{_SECOND}, {move.variant}"


def variant_trial(stored: StoredRun, variant: str) -> StoredTrial | None:
    """None if it was not played."""
    return next((trial for trial in stored.trials_of(NAME) if trial.variant == variant), None)


def second_trial(stored: StoredRun, move: Move | None = None) -> StoredTrial | None:
    """The second strategy's games, with the rules as given or after a move."""
    return variant_trial(stored, _second_at(move) if move else _SECOND)


def strongest_trial(stored: StoredRun) -> StoredTrial | None:
    return variant_trial(stored, _STRONGEST)


def too_small_for(main: StoredTrial) -> list[str]:
    """The size that would have tried another player, if this run was under it."""
    is_competent = not main.rotate and main.strategies[0] in roster(main.game).competent
    if not is_competent or main.games >= STRONGEST_FROM_GAMES:
        return []
    strongest = f"The strongest player, {Search.name}, is tried from --games {STRONGEST_FROM_GAMES}"
    return [
        strongest
        + f", and a second strategy from {SECOND_FROM_GAMES}" * (main.games < SECOND_FROM_GAMES)
        + "."
    ]
