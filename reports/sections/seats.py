"""Who wins: by seat, and by strategy. `name` starts the tables' names."""

from dataclasses import replace

import polars as pl

from ...sim.runs import StoredTrial
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table, Verdict
from ..measures import WIN_RATE, estimate_measures, sides_of
from ..statistics import (
    SHARE_MARGIN,
    Estimate,
    balance_by,
    estimate,
    estimate_in,
    rivals_of_best,
    share,
    verdict,
)
from .gaps import gap_finding, gap_verdict

BALANCE_FORMATS = {"win_rate": ".1%", "win_edge": "+.1%", "score": ",.2f", "score_edge": "+,.2f"}
BALANCE_NOTE = (
    "The intervals hold for all rows at once. An edge is the win rate less an even share, or the score less "
    "the table's mean. Balanced means that the whole interval is within 1 percentage point, or 0.25 of the "
    "score."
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
    best, worst = (
        f"{_with_article(trial, value)} wins {wording.percent(rate)}" for value, rate in _ends(trial, seats)
    )
    return wording.sentences(
        f"Win rates are imbalanced by {title}: {best} and {worst}, a gap of {size}.", _rivals(trial, seats)
    )


def seat_verdict(trial: StoredTrial, gap: Estimate, seats: pl.DataFrame, where: str = "") -> Verdict:
    """The same at a glance."""
    subject = "Turn order" if trial.game.seat_column == "seat" else trial.game.seat_title.capitalize()
    between = " over ".join(wording.seat(trial.game, value) for value, _ in _ends(trial, seats))
    return gap_verdict(subject + where, gap, between)


def _ends(trial: StoredTrial, seats: pl.DataFrame) -> list[tuple[int, float]]:
    """The best seat and the worst, with their win rates."""
    ranked = seats.sort("win_rate", maintain_order=True).select(trial.game.seat_column, "win_rate")
    return [ranked.row(-1), ranked.row(0)]


def _with_article(trial: StoredTrial, value: int) -> str:
    return f"the {wording.seat(trial.game, value)}"


def _rivals(trial: StoredTrial, seats: pl.DataFrame) -> str:
    rates = {row[trial.game.seat_column]: estimate_in(row, "win_rate") for row in seats.iter_rows(named=True)}
    (best, _), (worst, _) = _ends(trial, seats)
    rivals = [_with_article(trial, value) for value in rivals_of_best(rates, best) if value != worst]
    return f"The best cannot be told from {wording.some(rivals, conjunction='or')}." if rivals else ""


def seat_section(trial: StoredTrial, name: str = "scores") -> Section | None:
    """Win rate and score by the game's seat column. None where seats cannot be compared."""
    if not seats_are_comparable(trial):
        return None
    column, title = trial.game.seat_column, trial.game.seat_title
    table = balance_of(trial, column)
    gap = estimate_measures(trial, ["seat_gap"])["seat_gap"]
    finding = gap_finding(trial, "seat_gap", gap, seat_gap_sentence(trial, gap, table))
    section = _balance_section(
        trial, f"{name}_by_{column}", f"Does the {title} matter?", title, table, finding
    )
    return replace(section, verdicts=[seat_verdict(trial, gap, table)])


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
    rates = {row["strategy"]: estimate_in(row, "win_rate") for row in table.iter_rows(named=True)}
    rivals, is_ahead = rivals_of_best(rates, best["strategy"]), best["verdict"] == "imbalanced"
    if not is_ahead:
        text = f"No strategy is clearly ahead. {text}"
    elif rivals:
        text += f" It cannot be told from {wording.some(rivals, conjunction='or')}."
    is_clear, even = is_ahead and not rivals, wording.percent(even_share(trial))
    glance = WIN_RATE.verdict(
        "Best strategy",
        best["strategy"] if is_clear else "No clear best",
        rates[best["strategy"]],
        "info" if is_clear or (table["verdict"] == "balanced").all() else "undecided",
        f"won by {best['strategy']}; {even} is even",
    )
    return replace(
        _balance_section(trial, name, question, "strategy", table, Finding(text, 3)), verdicts=[glance]
    )


def _balance_section(
    trial: StoredTrial, name: str, question: str, noun: str, table: pl.DataFrame, finding: Finding
) -> Section:
    column, even = table.columns[0], even_share(trial)

    def draw(ax: style.Axes) -> None:
        style.dots(ax, table, column, "win_rate", spec=".0%", reference=even, margin=SHARE_MARGIN)
        ax.set(xlabel="Win rate (shaded: about even)", ylabel=noun.capitalize())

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
