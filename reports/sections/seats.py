"""Who wins: by seat, and by strategy. `name` starts the tables' names."""

import polars as pl

from ...sim.runs import StoredTrial
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table
from ..measures import estimate_measures, sides_of
from ..statistics import SHARE_MARGIN, Estimate, balance_by, estimate, share, verdict

BALANCE_FORMATS = {"win_rate": ".1%", "win_edge": "+.1%", "score": ",.2f", "score_edge": "+,.2f"}
BALANCE_NOTE = (
    "The intervals hold for all rows at once. An edge is the win rate less an even share, or the score less "
    "the table's mean. Balanced means that the whole interval is within 1 point, or 0.25 of the score."
)


def seats_are_comparable(trial: StoredTrial) -> bool:
    """False where nobody has a rival, and where teams or different strategies keep their seats."""
    sides = sides_of(trial)
    if sides.together or (sides.teams and sides.teams.keep_their_seats):
        return False
    return trial.rotate or len(set(trial.strategies)) == 1


def balance_of(trial: StoredTrial, column: str) -> pl.DataFrame:
    """The trial's `balance_by` that column."""
    return balance_by(trial.table("players"), column, one_win=sides_of(trial).has_even_share)


def even_share(trial: StoredTrial) -> float:
    """The win rate of a player who is no better and no worse than the rest."""
    if sides_of(trial).has_even_share:
        return 1 / trial.seats
    return estimate(trial.table("players"), share("win")).value


def seat_gap_sentence(trial: StoredTrial, gap: Estimate, seats: pl.DataFrame) -> str:
    """The verdict on seat balance. `seats` is the trial's `balance_by` its seat column."""
    title, size = trial.game.seat_title, wording.points(*gap.with_ends, signed=False)
    judged = verdict(gap, SHARE_MARGIN)
    if judged == "balanced":
        return f"Win rates are balanced by {title}: the widest gap is {size}."
    if judged == "undecided":
        return (
            f"Balance by {title} is undecided: the widest gap in win rate is {size}. More games would tell."
        )
    ranked = seats.sort("win_rate", maintain_order=True)
    best, worst = (
        f"{title} {row[trial.game.seat_column]} wins {wording.percent(row['win_rate'])}"
        for row in (ranked.row(-1, named=True), ranked.row(0, named=True))
    )
    return f"Win rates are imbalanced by {title}: {best} and {worst}, a gap of {size}."


def seat_section(trial: StoredTrial, name: str = "scores") -> Section | None:
    """Win rate and score by the game's seat column. None where seats cannot be compared."""
    if not seats_are_comparable(trial):
        return None
    column, title = trial.game.seat_column, trial.game.seat_title
    table = balance_of(trial, column)
    gap = estimate_measures(trial, ["seat_gap"])["seat_gap"]
    importance = 3 if verdict(gap, SHARE_MARGIN) == "imbalanced" else 2
    finding = Finding(seat_gap_sentence(trial, gap, table), importance)
    return _balance_section(trial, f"{name}_by_{column}", f"Does the {title} matter?", title, table, finding)


def strategy_section(trial: StoredTrial, name: str = "scores") -> Section:
    """Win rate and score by strategy. A table of equals gets only the one row, and no finding."""
    table = balance_of(trial, "strategy").sort("win_rate", descending=True, maintain_order=True)
    name, question = f"{name}_by_strategy", "How does each strategy do?"
    if table.height == 1:
        only = Table(name, "Win rate and score by strategy", table, BALANCE_NOTE, BALANCE_FORMATS)
        return Section(trial.game.name, question, wording.basis(trial), tables=[only])
    best = table.row(0, named=True)
    text = (
        f"One {best['strategy']} player wins {wording.share_in(best, 'win_rate')} of games, "
        f"where {wording.percent(even_share(trial))} is even"
    )
    scored = wording.figure_in(best, "score", unit=trial.game.score_unit)
    text += f", and scores {scored}." if sides_of(trial).has_scores else "."
    if best["verdict"] != "imbalanced":
        text = f"No strategy is clearly ahead. {text}"
    return _balance_section(trial, name, question, "strategy", table, Finding(text, 3))


def _balance_section(
    trial: StoredTrial, name: str, question: str, noun: str, table: pl.DataFrame, finding: Finding
) -> Section:
    column, even = table.columns[0], even_share(trial)

    def draw(ax: style.Axes) -> None:
        style.dots(ax, table, column, "win_rate", spec=".0%", reference=even, margin=SHARE_MARGIN)
        ax.set(xlabel="Win rate (the band is within 1 point of even)", ylabel=noun.capitalize())

    brief = table.select(
        column, "^win_rate.*$", *["score", "score_low", "score_high"] * sides_of(trial).has_scores
    )
    return Section(
        trial.game.name,
        question,
        wording.basis(trial),
        findings=[finding],
        tables=[Table(name, f"Win rate and score by {noun}", table, BALANCE_NOTE, BALANCE_FORMATS, brief)],
        plots=[Plot(name, f"Win rate by {noun}", f"A dot plot. {finding.text}", draw, (7.5, 3.2))],
    )
