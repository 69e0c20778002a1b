"""What `cards` and `restrict` share: a second opinion for each trial, and `--precision`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from ....sim.protocol import Matchup
from ....sim.runs import Run, StoredRun, StoredTrial, Trial
from ...experiments.changes import one_tagged
from ...experiments.playing import PlayOptions, whole_deals
from ...experiments.precision import play_sized, read_precision
from ...statistics import Estimate

#: The experiment that plays the user's own rules and table. Its first opinion is the main run.
AS_GIVEN = "as given"


def opinion_trials(opinions: Iterable[Mapping[str, Matchup]], games: int) -> list[Trial]:
    """A trial for each experiment, as the first table plays it and then as the second does."""
    trials = []
    for opinion, experiments in enumerate(opinions, start=1):
        for name, matchup in experiments.items():
            variant = name if opinion == 1 else f"{name}, second strategy"
            tags = {"experiment": name, "opinion": opinion}
            trials.append(
                Trial(matchup, whole_deals(games, matchup), None if variant == AS_GIVEN else variant, tags)
            )
    return trials


def trial_of(stored: StoredRun, experiment: str, opinion: int = 1) -> StoredTrial | None:
    """The experiment's trial, if it was played."""
    return one_tagged(stored, experiment=experiment, opinion=opinion)


def play_until_precise(
    run: Run,
    trials: list[Trial],
    play: PlayOptions,
    effects: Callable[[StoredRun, str], Iterable[Estimate]],
) -> list[StoredTrial]:
    """A bare `--precision` is that of the least certain of the `effects`, in `share` or in `score`."""
    precision = read_precision(play, trials[0].matchup)
    if precision is None or "=" in str(play.get("precision")):
        return play_sized(run, trials, precision)
    unit = precision.measure.unit
    words = f"least certain effect on {'win rate' if unit == 'share' else 'stars'}"

    def widest(_: list[StoredTrial]) -> float:
        return max(
            (found.half_width for found in effects(run.stored, unit) if found.known), default=float("nan")
        )

    return play_sized(
        run, trials, replace(precision, measure=replace(precision.measure, words=words)), widest
    )
