"""`gamesim show`: one game of a stored run, played again and told."""

import os

import polars as pl

from ...sim.catalog import find_game, is_built_in
from ...sim.errors import GamesimError, InputError, unknown
from ...sim.inputs import parse_count
from ...sim.names import find_name
from ...sim.notices import say
from ...sim.protocol import Game, Matchup, Story
from ...sim.rules.loading import restored_rules
from ...sim.runs import StoredRun, StoredTrial, Trial, read_run
from ...sim.runs.chunks import played
from ...sim.runs.entries import edited_strategy, entry_for, file_changes
from ...sim.runs.preparing import compile_explained, prepare
from ...sim.runs.released import doubtful_files
from ...sim.verifying import QuickChecks
from ...sim.watching import read_time_limit, watching
from ...strategies.catalog import load_strategies


def show(
    folder: str | os.PathLike[str],
    game_number: int | str,
    game: str | Game | None = None,
    variant: str | None = None,
    time_limit: float | str | None = None,
    allow_changes: bool = False,
) -> Story:
    """Play one game of the run in `folder` again, and tell it. Games count from 0.

    A file that has changed since the run is not loaded, unless `allow_changes` is true.
    """
    limit = read_time_limit(time_limit)
    run = read_run(folder)
    trial = _chosen_variant(_trials_of_game(run, game), variant)
    number = parse_count(game_number, "--game-number", lowest=0, highest=trial.entry.games - 1)
    change = file_changes(trial.entry)
    if trial.entry.user_files is None:
        change = " and ".join(
            f"{path} may have changed" for path in doubtful_files(trial.entry, run.timing.started)
        )
    if change and not allow_changes and trial.matchup is None:
        raise InputError(
            f"{change} since this run, so its games cannot be shown. Go back to that version, or run again. "
            "To try the files as they are now, add --allow-changes."
        )
    # This process may hold the very code that played, which is the only copy of a notebook's.
    matchup = _rebuilt(trial) if trial.matchup is None or (change and allow_changes) else trial.matchup
    with compile_explained():
        prepare([matchup])
        for warning in QuickChecks().new_warnings([matchup]):
            say(f"Warning: {warning}")
        with watching(limit):
            _check_against_rows(trial, matchup, number, change or _edited_code(trial, matchup))
            return matchup.game.tell(matchup, number)


def _trials_of_game(run: StoredRun, game: str | Game | None) -> list[StoredTrial]:
    names = list(dict.fromkeys(trial.entry.game.name for trial in run.trials))
    if not names:
        raise InputError(
            f"`{run.command}` played no games, so {run.folder} has none to show. Name another folder."
        )
    if game is None and len(names) > 1:
        say(f"Showing {names[0]}. For the other game in {run.folder}, add --game {names[1]}.")
    name = names[0] if game is None else find_name(str(game), names) or find_game(game).name
    if name not in names:
        raise InputError(f"{run.folder} holds no games of {name}. Choose from: {', '.join(names)}.")
    return run.trials_of(name)


def _chosen_variant(trials: list[StoredTrial], variant: str | None) -> StoredTrial:
    by_variant = {trial.variant: trial for trial in trials}
    names = [name for name in by_variant if name is not None]
    if variant is None and (None in by_variant or len(trials) == 1):
        return by_variant.get(None, trials[0])
    if variant is None:
        raise InputError(
            f"This run has only variants. Choose one with --variant: {', '.join(map(repr, names[:14]))}."
        )
    if (name := find_name(variant, names)) is None:
        raise unknown("variant", variant, names)
    return by_variant[name]


def _rebuilt(trial: StoredTrial) -> Matchup:
    stored = trial.entry.game
    if stored.reference is None:
        raise InputError(
            f"{stored.title} cannot be played again. It was defined in a notebook or a script. "
            "Put it in a file."
        )
    game = find_game(stored.reference)
    for label, reference in zip(trial.strategies, trial.strategy_references, strict=True):
        if reference is None:
            raise InputError(
                f"The strategy {label} was made in a notebook or a script, and cannot be loaded again. "
                "Call gamesim.show there, or put the strategy in a file."
            )
    return Matchup(
        game,
        restored_rules(game, trial.entry.rules),
        load_strategies(game, trial.strategy_references, trial.strategy_files()),
        seed=trial.seed,
        games_per_deal=trial.games_per_deal,
        dice_seed=trial.dice_seed,
        rotate=trial.rotate,
        by_team=trial.by_team,
        choices=trial.choices,
    )


def _check_against_rows(trial: StoredTrial, matchup: Matchup, number: int, change: str | None) -> None:
    """Refuse to tell a game other than the stored one. One that was never finished has no rows to check."""
    again = played(matchup, range(number, number + 1))
    is_stored = not any(number in gap for gap in trial.entry.missing())
    for name in again.keys() & trial.table_names if is_stored else ():
        if not _same_rows(trial.table(name).filter(pl.col("game") == number).collect(), again[name]):
            cause = (
                f"{change} since. Go back to that version, or run again"
                if change
                else "the game or a strategy uses chance other than the dice that it is given. Use only those"
            )
            raise GamesimError(f"Game {number} no longer goes as stored: {cause}.")
    if change:
        # Other moves can lead to the same rows, above all in a game that is only won or lost.
        ending = "ends as stored, but " * is_stored
        say(f"Since this run, {change}. Game {number} {ending}may have gone another way then.")


def _same_rows(stored: pl.DataFrame, again: pl.DataFrame) -> bool:
    from polars.testing import assert_frame_equal

    shared = [column for column in stored.columns if column in again.columns]
    try:
        # Another processor may round the last digit of a time differently.
        assert_frame_equal(stored.select(shared), again.select(shared), check_dtypes=False)
    except AssertionError:
        return False
    return True


def _edited_code(trial: StoredTrial, matchup: Matchup) -> str | None:
    """The code that is no longer what the trial was played with, in words."""
    stored, now = trial.entry, entry_for(Trial(matchup, 1))
    if now.game.fingerprint != stored.game.fingerprint:
        own_code = "" if is_built_in(matchup.game) else f" or the code of {matchup.game.title}"
        return f"gamesim{own_code} has changed"
    if label := edited_strategy(stored, now):
        return f"the strategy {label} has changed"
    if now.rules_fingerprint != stored.rules_fingerprint:
        return "a function that the rules name has changed"
    return None
