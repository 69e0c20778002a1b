"""How a player plays: what it takes early, midway and late, and what it never takes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from ....sim.protocol import STAGES
from ....sim.runs import StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from ...statistics import estimate_in
from ..choices.offers import grouping_note, offer_table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NAMED, _MOST_SHUNNED, _MOST_BRIEF, _MOST_PLOTTED = 3, 8, 10, 25
#: A choice is named only where random play would have taken it this often, or where the player did.
_LEAST_TAKES = 10
_HARDLY_EVER = 0.01


def quoted(choice: str) -> str:
    """A choice may be a bare number, or hold commas."""
    return f'"{choice}"'


def own_offers(trial: StoredTrial) -> pl.LazyFrame:
    """The offers to the trial's first strategy."""
    return trial.table("offers").filter(pl.col("strategy") == trial.strategies[0])


def favourites(offers: pl.LazyFrame) -> list[str]:
    """The choices that are taken clearly more often than at random, by how much more."""
    totals = offers.group_by("choice").agg(pl.col("taken", "by_chance").cast(pl.Float64).sum())
    excess = (pl.col("taken") - pl.col("by_chance")).round(3)
    clear = totals.filter(pl.col("taken") >= _LEAST_TAKES, excess > 3 * pl.col("by_chance").sqrt())
    return clear.sort(excess, "choice", descending=[True, False]).collect()["choice"].to_list()


def habits_section(trial: StoredTrial) -> Section:
    title, basis = "How does it play?", wording.basis(trial)
    offers = own_offers(trial) if "offers" in trial.table_names else None
    table = None if offers is None else offer_table(offers)
    if offers is None or table is None or table.is_empty():
        text = "It never had two options to choose from, so there was nothing to learn."
        return Section(trial.game.name, title, basis, [Finding(text)])
    table = table.sort("takes", "offers", "choice", descending=[True, True, False])
    table = table.drop("card") if table["card"].is_null().all() else table
    findings = [Finding(_stage_sentence(stage, offers, table), 2.2) for stage in STAGES]
    findings += _shunned(table)
    note = "The share of offers taken, in all and in each third of a game. Forced moves are left out."
    formats = dict.fromkeys(["taken", *STAGES, "by_chance"], ".0%")
    brief = table.select("choice", "offers", "taken", *STAGES).head(_MOST_BRIEF)
    brief_title = "What it takes most, as a share of the offers"
    return Section(
        trial.game.name,
        title,
        basis,
        findings,
        [Table("habits", "What it takes", table, note, formats, brief, brief_title)],
        [_plot(table, " ".join(finding.text for finding in findings))],
        methods=[text] if (text := grouping_note(trial)) else [],
    )


def _stage_sentence(stage: str, offers: pl.LazyFrame, table: pl.DataFrame) -> str:
    if table[stage].is_null().all():
        return f"{stage.capitalize()} it has no choice to make."
    rows = {row["choice"]: row for row in table.iter_rows(named=True)}
    named: list[str] = []
    for choice in favourites(offers.filter(pl.col("stage") == stage))[:_MOST_NAMED]:
        found = estimate_in(rows[choice], stage)
        share = f"taken on {found.value:.0%} of offers" if not named else f"{found.value:.0%}"
        named.append(f"{quoted(choice)} ({share}, {wording.span(found.low, found.high, '.0%')})")
    if not named:
        return f"{stage.capitalize()} it takes nothing clearly more often than a random player would."
    return f"{stage.capitalize()} it favours {wording.listed(named)}."


def _shunned(table: pl.DataFrame) -> Iterator[Finding]:
    common = table.filter(pl.col("offers") * pl.col("by_chance") >= _LEAST_TAKES)
    common = common.sort("offers", "choice", descending=[True, False])
    kinds = {
        "never takes": pl.col("takes") == 0,
        f"takes under {_HARDLY_EVER:.0%} of the offers of": (pl.col("takes") > 0)
        & (pl.col("taken") < _HARDLY_EVER),
    }
    parts = []
    for words, condition in kinds.items():
        if names := [*map(quoted, common.filter(condition)["choice"])]:
            more = [f"{extra} more"] if (extra := len(names) - _MOST_SHUNNED) > 0 else []
            parts.append(f"It {words} {wording.listed(names[:_MOST_SHUNNED] + more, 'or')}.")
    yield Finding(" ".join(parts) or "There is no common choice that it never takes.", 2.1)


def _plot(table: pl.DataFrame, text: str) -> Plot:
    most_offered = table.sort("offers", "choice", descending=[True, False])["choice"]
    names = [*dict.fromkeys([*table["choice"][: _MOST_PLOTTED // 2], *most_offered])][:_MOST_PLOTTED]
    shown = table.filter(pl.col("choice").is_in(names))

    def draw(ax: "Axes") -> None:
        cells = shown.unpivot(list(STAGES), index="choice", variable_name="stage", value_name="share")
        style.heat_map(ax, cells, "stage", "choice", "share", spec=".0%", label="Share of offers taken")
        ax.set(xlabel="Third of the game", ylabel="Choice")

    title = "What it takes" + f": {shown.height} of {table.height:,} choices" * (shown.height < table.height)
    return Plot("habits", title, f"A heat map. {text}", draw, (7.5, 2.2 + 0.24 * shown.height))
