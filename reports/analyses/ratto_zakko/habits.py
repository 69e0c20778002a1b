"""Whether it matters where a winner moves the fly and the cup."""

from dataclasses import replace

import polars as pl

from ....sim.ratto_zakko.profile import HABITS
from ....sim.runs import StoredRun, Trial
from ...content import wording
from ...content.document import Finding, Section, Table, Verdict
from ...experiments.changes import tagged
from ...statistics import SHARE_MARGIN, figures, interval, may_be_small, share, verdicts
from ...statistics.rivals import paired_rivals
from .trials import NAME, among_adults

_WAYS = {
    "random": "moving at random",
    "never": "never moving",
    "stack": "moving onto the other piece",
    "apart": "keeping the pieces apart",
}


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
    players = [trial.table("players") for trial in (usual, *trials.values())]
    [before], *after = figures(players, [[wins]] * len(players))[()]
    changes = {habit: found.minus(before) for habit, [found] in zip(trials, after, strict=True)}
    gains = {habit: interval(change) for habit, change in changes.items()}
    judged = dict(zip(gains, verdicts(list(gains.values()), SHARE_MARGIN), strict=True))
    table = pl.DataFrame(
        {"moves": habit} | gain.columns("win_rate_change") | {"verdict": judged[habit], "deals": gain.deals}
        for habit, gain in gains.items()
    )
    widest = max(gains, key=lambda habit: (judged[habit] == "imbalanced", abs(gains[habit].value)))
    gain = gains[widest]
    size = wording.points(*gain.with_ends)
    detail = f"{wording.points_span(gain.low, gain.high)}, {_WAYS[widest]}"
    margin = "by more than 1 percentage point"
    verdict = Verdict("Moving the pieces", "Undecided", wording.points(gain.value), "undecided", detail)
    if judged[widest] == "imbalanced":
        lead = "Where a winner moves the pieces matters"
        small = may_be_small(gain, SHARE_MARGIN)
        size += ", which may be within the margin" * small
        verdict = replace(
            verdict, answer="Matters", status="info", detail=detail + "; may be within the margin" * small
        )
    elif set(judged.values()) == {"balanced"}:
        lead = f"No way of moving the pieces changes the win rate {margin}"
        verdict = replace(verdict, answer="Hardly matters", status="info")
    else:
        lead = f"No way of moving the pieces is shown to change the win rate {margin}"
    rivals = wording.not_told_from(_WAYS[habit] for habit in paired_rivals(changes, widest, by_size=True))
    text = (
        f"{lead}. The largest change, for {_WAYS[widest]} in place of {_WAYS[usual.tags['habit']]}, is "
        f"{size}{rivals}."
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
        verdicts=[verdict],
    )
