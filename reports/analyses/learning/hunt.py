"""The exploit hunt: what one seat gains by training against a strategy, and what it does differently."""

from typing import TYPE_CHECKING

import polars as pl

from ....sim.runs import StoredRun, StoredTrial
from ...content import follow_up, style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import frame_of, tagged
from ...statistics import figures, interval, verdicts
from ..choices.offers import taken_share
from .curve import train_on
from .habits import quoted
from .standings import Aim

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: Shares of the offers that lie closer than this count as the same habit.
_MARGIN = 0.05
_MOST_NAMED, _MOST_SHOWN = 3, 12
LOWER_BOUND = "What a trained player gains is a lower bound: a better one may find more."
DIFFERENCE_FORMATS = {
    "taken": ".0%",
    "theirs": ".0%",
    "difference": "+.0%",
    "a_game": ".2f",
    "theirs_a_game": ".2f",
}
DIFFERENCE_NOTE = (
    "Taken and theirs are shares of the offers. The last two columns count one player's takes in one game. "
    "A verdict needs evidence, after Holm's correction, and a difference of "
    f"{100 * _MARGIN:.0f} {wording.PERCENTAGE_POINTS}."
)


def differences(trial: StoredTrial) -> pl.DataFrame:
    """Each choice for the trial's first strategy and for the others. The widest gap in takes comes first."""
    if "offers" not in trial.table_names:
        return pl.DataFrame()
    offers, is_own = trial.table("offers"), pl.col("strategy") == trial.strategies[0]
    taken = pl.col("taken").cast(pl.Int64)
    takes = offers.group_by("choice").agg(
        a_game=taken.filter(is_own).sum() / trial.games,
        theirs_a_game=taken.filter(~is_own).sum() / trial.games / (trial.seats - 1),
    )
    shares = figures([offers], [[taken_share(is_own), taken_share(~is_own)]], ["choice"])
    if not shares:
        return pl.DataFrame()
    gaps = [interval(own.minus(theirs)) for [[own, theirs]] in shares.values()]
    rows = [
        {"choice": choice, **interval(own).columns("taken"), **interval(theirs).columns("theirs")}
        | gap.columns("difference")
        | {
            "verdict": {"imbalanced": "more" if gap.value > 0 else "less", "balanced": "alike"}.get(
                judged, judged
            )
        }
        for ((choice,), [[own, theirs]]), gap, judged in zip(
            shares.items(), gaps, verdicts(gaps, _MARGIN), strict=True
        )
    ]
    gap_in_takes = (pl.col("a_game") - pl.col("theirs_a_game")).abs()
    return (
        frame_of(rows)
        .join(takes.collect(), on="choice")
        .sort(gap_in_takes, "choice", descending=[True, False])
    )


def taken_more(table: pl.DataFrame) -> pl.DataFrame:
    """The rows of `differences` that the trained player clearly takes more, by share and by count."""
    return _leaning(table, "more", 1)


def _leaning(table: pl.DataFrame, verdict: str, sign: int) -> pl.DataFrame:
    if table.is_empty():
        return table
    return table.filter(pl.col("verdict") == verdict, sign * (pl.col("a_game") - pl.col("theirs_a_game")) > 0)


def difference_sentence(table: pl.DataFrame, rival: str) -> str:
    sentences = []
    for verdict, rows in (("more", taken_more(table)), ("less", _leaning(table, "less", -1))):
        named = [
            f"{quoted(row['choice'])} ({row['a_game']:.1f} times a game against {row['theirs_a_game']:.1f}; "
            f"{row['taken']:.0%} of offers against {row['theirs']:.0%})"
            for row in rows.head(_MOST_NAMED).iter_rows(named=True)
        ]
        if named:
            sentences.append(f"{verdict.capitalize()} often than {rival}, it takes {wording.listed(named)}.")
    return " ".join(sentences) or f"It takes no choice clearly more or less often than {rival} does."


def difference_plot(table: pl.DataFrame, rival: str, name: str) -> Plot:
    shown = table.head(_MOST_SHOWN)

    def draw(ax: "Axes") -> None:
        sides = {"a_game": "the trained player", "theirs_a_game": rival}
        rows = shown.unpivot(list(sides), index="choice").with_columns(pl.col("variable").replace(sides))
        style.bars(ax, rows, "choice", "value", by="variable")
        ax.set(xlabel="Times taken by one player in one game", ylabel="Choice")

    alt = f"A bar chart. {difference_sentence(table, rival)}"
    return Plot(name, "What it does differently", alt, draw, (7.5, 2 + 0.32 * shown.height))


def hunt_section(stored: StoredRun, main: StoredTrial) -> Section:
    """The answer of `learn --against`."""
    aim, rival = Aim.of(main, stored.notes["by_score"]), main.strategies[-1]
    if aim.together:
        [alone] = tagged(stored, part="baseline")
        lead = aim.gain(alone, main)
        text = (
            f"One trained player {'lifts' if aim.is_ahead(lead) else 'does not clearly lift'} a table of "
            f"{rival}: it then {aim.says(main)}, {aim.measure.says_change(lead)} on the same deals."
        )
    else:
        lead = aim.lead(main)
        verdict = (
            f"{rival} can be exploited" if aim.is_ahead(lead) else f"No way to exploit {rival} was found"
        )
        text = f"{verdict}: one trained player {aim.says(main)}, which is {aim.says_lead(main)}."
        if lead.high < 0:
            text += f" It does not even match {rival} yet, so that shows little. Train on with --from."
    if aim.together:
        glance = aim.at_a_glance(
            "A trained partner", lead, ("Helps", "No clear help", "Hinders"), f"beside {rival}"
        )
    else:
        answers = "Exploitable", "Not found", "Too weak to tell"
        glance = aim.at_a_glance(f"Exploits of {rival}", lead, answers, "over an even result")
    is_exploited = aim.is_ahead(lead) and not aim.together
    command = follow_up.follow_up(main, "cards", strategies=()) if is_exploited else ""
    table = differences(main)
    cells = {"against": rival, **aim.cells(main), **lead.columns("lead"), "deals": lead.deals}
    formats = {"win_rate": ".1%", "even": ".1%", "score": ",.2f", "lead": f"+{aim.measure.spec}"}
    tables = [Table("exploits", "What one trained player gets", frame_of([cells]), "", formats)]
    if table.height:
        tables.append(
            Table("differences", "What it does differently", table, DIFFERENCE_NOTE, DIFFERENCE_FORMATS)
        )
    return Section(
        main.game.name,
        f"What does a trained partner add to {rival}?" if aim.together else f"Can {rival} be exploited?",
        f"{wording.basis(main)}, seats rotated",
        [
            Finding(text, 3.05, train_on(stored, main) if lead.high < 0 else command),
            Finding(difference_sentence(table, rival), 3),
        ],
        tables,
        [difference_plot(table, rival, "differences")] if table.height else [],
        [LOWER_BOUND],
        [glance],
    )
