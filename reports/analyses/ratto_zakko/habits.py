"""Whether it matters where a winner moves the fly and the cup."""

import polars as pl

from ....sim.ratto_zakko.profile import HABITS
from ....sim.runs import StoredRun, Trial
from ...content import wording
from ...content.document import Finding, Section, Table
from ...experiments.changes import tagged
from ...statistics import SHARE_MARGIN, difference, share, verdicts
from .trials import NAME, among_adults


def habit_trials(main: Trial) -> list[Trial]:
    """One adult with each habit, the usual one included, so that each has a paired comparison."""
    return [
        among_adults(main, "habit", f"adult:moves={habit}", habit=habit)
        for habit in HABITS
        if habit != "usual"
    ]


def habit_section(stored: StoredRun) -> Section:
    trials = {trial.tags["habit"]: trial for trial in tagged(stored, ratto="habit")}
    usual = trials.pop(stored.main(NAME).rules.moves)
    wins = share("win", where=pl.col("strategy") != "adult")
    gains = {
        habit: difference(usual.table("players"), trial.table("players"), wins)
        for habit, trial in trials.items()
    }
    judged = dict(zip(gains, verdicts(list(gains.values()), SHARE_MARGIN), strict=True))
    table = pl.DataFrame(
        {"moves": habit} | gain.columns("win_rate_change") | {"verdict": judged[habit], "deals": gain.deals}
        for habit, gain in gains.items()
    )
    widest = max(gains, key=lambda habit: (judged[habit] == "imbalanced", abs(gains[habit].value)))
    gain = gains[widest]
    if judged[widest] == "imbalanced":
        lead = "Where a winner moves the pieces matters"
    elif set(judged.values()) == {"balanced"}:
        lead = "No way of moving the pieces changes the win rate by more than 1 point"
    else:
        lead = "No way of moving the pieces is shown to change the win rate by more than 1 point"
    text = (
        f"{lead}: the largest change, for moves={widest} in place of {usual.tags['habit']}, is "
        f"{wording.points(*gain.with_ends)}."
    )
    note = (
        f"The paired change in one adult's win rate against the same adult with moves={usual.tags['habit']}."
    )
    basis = f"{wording.counted(usual.games, 'game')} for each habit, {usual.seats} adults, seats rotated"
    return Section(
        NAME,
        "Does it matter where a winner moves the fly and the cup?",
        basis,
        [Finding(text, 2.5 if judged[widest] == "imbalanced" else 1)],
        [
            Table(
                "moving_habits", "What each way of moving is worth", table, note, {"win_rate_change": "+.1%"}
            )
        ],
    )
