"""The training of `gamesim learn`: it shows progress, and saves the player even if it is stopped."""

from contextlib import closing

from ....sim.catalog import game_reference
from ....sim.errors import GamesimError
from ....sim.notices import say
from ....sim.protocol import Matchup
from ....sim.runs import Run
from ....sim.runs.commands import command_line, pasteable
from ....sim.runs.progress import display_for_here, duration, in_notebook
from ....sim.steps.openspiel import SpielGame
from ....sim.strategy import Strategy
from ....strategies.learning.fit import check_fit, with_own_fit
from ....strategies.learning.learned import PLAYER_FILE, SavedPlayer
from ....strategies.learning.lessons import stages
from ....strategies.learning.selfplay import Lesson
from ....strategies.learning.storage import player_file
from ....strategies.learning.training import Budget, Stage
from .trials import Checkpoint, Trained, measuring_games

#: The parts of the training after which the player is kept for the learning curve.
_MARKS = (0.0, 0.05, 0.15, 0.3, 0.5, 0.75)
_SAVE_EVERY_SECONDS = 20


def train_in_run(
    run: Run,
    table: Matchup,
    rival: Strategy | None,
    start: SavedPlayer | None,
    games: int | None,
    seconds: float | None,
) -> Trained:
    """Train, and write `player.npz`."""
    policy = start._policy if start else None
    if start and policy:
        check_fit(policy, start.file, table, run.preparation, trains_on=True)
    run.notes.update(against=rival and rival.label, by_score=isinstance(table.game, SpielGame))
    amounts = [f"{games:,} games" if games else "", duration(seconds) if seconds else ""]
    say(f"Training for {' or '.join(filter(None, amounts))}. Ctrl-C stops, and keeps the player so far.")
    training = stages(Lesson(table, against=rival), Budget(games, seconds=seconds), policy, run.preparation)
    marked: dict[float, Stage] = {}
    latest, saved_at = None, 0.0
    try:
        with closing(display_for_here("Training", "Trained")) as display, closing(training):
            for stage in training:
                latest = stage if stage.games else None
                marked |= {mark: stage for mark in _MARKS if mark <= stage.progress and mark not in marked}
                if 0 < stage.progress < 1:
                    left = duration(stage.seconds / stage.progress - stage.seconds)
                    display.show(stage.progress, f"{stage.games:,} games, {left} left")
                    if stage.seconds > saved_at + _SAVE_EVERY_SECONDS:
                        saved_at = stage.seconds
                        _save(run, table, stage)
    except (KeyboardInterrupt, GamesimError) as stop:
        if latest is None:
            raise
        _save(run, table, latest)
        kept = (
            f"The player after {latest.games:,} games is kept in {run.stored.folder / PLAYER_FILE}. "
            f"To train on: {run.notes['in_place_of_resume']}"
        )
        if isinstance(stop, KeyboardInterrupt):
            stop.add_note(kept)
        else:
            say(kept)
        raise
    run.notes.update(trained_games=stage.games, trained_on=start is not None)
    run.notes["unread"] = dict(stage.policy.encoding.unread)
    final = Checkpoint(stage.policy.about["games"], 1.0, _save(run, table, stage))
    earlier = {
        each.games: Checkpoint(each.policy.about["games"], mark, player_file(each.policy))
        for mark, each in marked.items()
        if each.games < stage.games
    }
    return Trained(
        [*earlier.values(), final], measuring_games(stage.games, stage.moves, seconds and stage.seconds)
    )


def _save(run: Run, table: Matchup, stage: Stage) -> bytes:
    policy = with_own_fit(stage.policy, table, run.preparation)
    run.notes["known"] = policy.about["known"]
    content = player_file(policy)
    path = run.stored.write(PLAYER_FILE, content)
    if in_notebook() or game_reference(table.game) is None:
        again = f"repeat the call of gamesim.learn with from_={str(path)!r}"
    else:
        again = command_line("learn", run.stored.options | {"from": str(path)})
        again += f" {pasteable('--out', path.parent)}"
    run.notes["in_place_of_resume"] = again
    return content
