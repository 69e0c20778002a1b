"""For `audit --deep`: is there one dominant way to play?

One player trains against the game's best strategy, and another, apart from it, against itself. A third then
trains to beat the second. A way to play is suspect when all three rely on it and it wins by a lot.
"""

from dataclasses import replace

import polars as pl

from ....sim.option_survey import counting
from ....sim.protocol import Matchup
from ....sim.runs import Run, StoredRun, StoredTrial, Trial
from ....sim.steps.openspiel import SpielGame
from ....strategies.general import Random
from ....strategies.learning.course import Course
from ....strategies.learning.learned import Learned, PolicyUser, SavedPlayer
from ...content import follow_up, wording
from ...content.document import Finding, Section, Table
from ...experiments.changes import frame_of, tagged
from ...experiments.playing import whole_deals
from ...experiments.seating import whole_table
from ...measures.named import Status
from ..choices.offers import grouping_note
from .habits import favourites, quoted
from .hunt import (
    DIFFERENCE_FORMATS,
    DIFFERENCE_NOTE,
    LOWER_BOUND,
    difference_plot,
    difference_sentence,
    differences,
    taken_more,
)
from .standings import Aim
from .trials import one_among, quick_strategies

#: The player that counters `learned` trains on from it, for this part of a training.
_COUNTER_SHARE = 0.5
#: A win by a lot covers this part of the way from an even share to winning every game.
_LARGE_LEAD = 0.4
#: The counter relies on a choice if it takes it at least this often, beside `learned`.
_KEPT_UP = 0.5
_MOST_NAMED = 3
_STATUSES: dict[str, Status] = {"One found": "problem", "Not found": "good", "Undecided": "undecided"}
#: With a smaller --games, the trainings shrink in proportion.
_GAMES_FOR_FULL_TRAINING = 1000


def shorten_training(run: Run, main: Matchup, given_games: int) -> None:
    """A small --games asks for a quick look. A `learned` that the user seats keeps its whole budget."""
    courses = [each._course for each in main.strategies if isinstance(each, PolicyUser)]
    if any(course and not course.games for course in courses):
        return
    # A resumed run goes on with the players that it has.
    share = run.resumed_notes().get("training_share", min(1.0, given_games / _GAMES_FOR_FULL_TRAINING))
    run.notes["training_share"] = run.preparation.training_share = share
    if share < 1:
        run.preparation.warn(
            f"With so small a --games, the learned players had only {100 * share:g}% of their training. They "
            "may be weak, and miss a dominant way to play. For all of it, start a new run without --games, "
            f"or with {_GAMES_FOR_FULL_TRAINING:,} or more."
        )


def hunt_trials(run: Run, main: Matchup, games: int) -> list[Trial]:
    """Train both hunters, and give the games in which they are measured."""
    from ....strategies.learning.kept import kept_player
    from ....strategies.learning.selfplay import Lesson

    learned = run.preparation.ready(whole_table(main, Learned())).strategies[0]
    best = [Random(), *quick_strategies(main)][-1]
    whole = Course(share=run.preparation.training_share)
    hunts = [
        ("hunter", best, replace(whole, number=2), None),
        ("counter", learned, whole.part(_COUNTER_SHARE), learned._file),
    ]
    table, trials = counting(main), []
    for role, rival, course, start in hunts:
        file = kept_player(
            Lesson(main, against=rival), course, run.preparation, start, f"a player against {rival.label}"
        )
        matchup = one_among(table, SavedPlayer.holding(file, f"{role}.npz"), rival)
        tags = {"part": "hunt", "role": role, "by_score": isinstance(main.game, SpielGame)}
        trials.append(Trial(matchup, whole_deals(games, matchup), f"{role} v {rival.label}", tags))
    return trials


def dominance_section(stored: StoredRun) -> Section | None:
    """None where there was no hunt."""
    if not (trials := tagged(stored, part="hunt")):
        return None
    hunter, counter = trials
    aim = Aim.of(hunter, hunter.tags["by_score"])
    found = {trial: differences(trial) for trial in trials}
    answer, text = _verdict(hunter, counter, found, aim)
    status = _STATUSES[answer]
    command = "" if status == "good" else follow_up.follow_up(hunter, "cards", strategies=())
    findings = [Finding(text, 3 if status == "problem" else 2.6, command)]
    of = f"a trained player's lead over {hunter.strategies[-1]}"
    glance = aim.measure.change_verdict("A dominant way", answer, aim.lead(hunter), status, of)
    rows = []
    for trial, table in found.items():
        rival, lead = trial.strategies[-1], aim.lead(trial)
        text = f"One player trained against {rival} {aim.says(trial)}, which is {aim.says_lead(trial)}."
        findings.append(Finding(f"{text} {difference_sentence(table, rival)}", 1.9))
        rows.append({"against": rival, **aim.cells(trial), **lead.columns("lead"), "deals": lead.deals})
    formats = {"win_rate": ".1%", "even": ".1%", "score": ",.2f", "lead": f"+{aim.measure.spec}"}
    tables = [Table("exploits", "What one trained player gets", frame_of(rows), "", formats)]
    labelled = [
        table.select(pl.lit(trial.strategies[-1]).alias("against"), pl.all())
        for trial, table in found.items()
        if table.height
    ]
    if labelled:
        both = pl.concat(labelled, how="diagonal_relaxed")
        tables.append(
            Table("differences", "What it does differently", both, DIFFERENCE_NOTE, DIFFERENCE_FORMATS)
        )
    return Section(
        hunter.game.name,
        "Is there one dominant way to play?",
        f"{wording.counted(hunter.games, 'game')} a table, {hunter.seats} players, seats rotated",
        findings,
        tables,
        [difference_plot(found[hunter], hunter.strategies[-1], "differences")]
        if found[hunter].height
        else [],
        [LOWER_BOUND],
        [glance],
        [*filter(None, [grouping_note(hunter)])],
    )


def _verdict(
    hunter: StoredTrial, counter: StoredTrial, found: dict[StoredTrial, pl.DataFrame], aim: Aim
) -> tuple[str, str]:
    """In a word or two, and in full."""
    best, shared = hunter.strategies[-1], _relied_on_by_all(counter, found[hunter], found[counter])
    if aim.lead(hunter).high < 0:
        return (
            "Undecided",
            f"The hunt for a dominant way to play shows little: its player did not learn to match {best}.",
        )
    if not shared:
        return (
            "Not found",
            "No dominant way to play was found: three trained players have no favourite in common.",
        )
    names, measure = (
        wording.listed(map(quoted, shared[:_MOST_NAMED])),
        "gamesim cards measures what a player loses without it.",
    )
    if best == "random":
        return (
            "Undecided",
            f"Three trained players all rely on {names}. The game has no strategy of its own to "
            f"measure that against, so it may be dominant, or only sensible: {measure}",
        )
    # Whatever the aim, only a win rate has a scale on which a lead can be called large.
    by_wins = replace(aim, by_score=False)
    if by_wins.lead(hunter).low < _LARGE_LEAD * (1 - (by_wins.cells(hunter)["even"] or 0)):
        return (
            "Not found",
            f"No dominant way to play was found. Three trained players rely on {names}, more than "
            f"{best} does, but that is not shown to win by a lot.",
        )
    return (
        "One found",
        f"One way to play looks dominant: taking {names}. A player that relies on it {aim.says(hunter)} "
        f"against {best}. An independent training found it too, and a player trained to beat that one kept "
        f"to it. Either it is too strong, or {best} is weak: {measure}",
    )


def _relied_on_by_all(counter: StoredTrial, hunters: pl.DataFrame, counters: pl.DataFrame) -> list[str]:
    """What the hunter takes more than its rival, `learned` favours, and the counter still takes."""
    if hunters.is_empty() or counters.is_empty():
        return []
    liked = favourites(counter.table("offers").filter(pl.col("strategy") != counter.strategies[0]))
    kept_up = counters.filter(pl.col("a_game") >= _KEPT_UP * pl.col("theirs_a_game"))["choice"].to_list()
    return [choice for choice in taken_more(hunters)["choice"] if choice in liked and choice in kept_up]
