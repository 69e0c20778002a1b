"""How games end: draws, cut-offs and length."""

from collections.abc import Iterator

import polars as pl

from ...sim.runs import StoredTrial
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table
from ..experiments.changes import frame_of
from ..measures import common_measures, estimate_measures, sides_of
from ..measures.kinds import rounds_played
from ..statistics import Estimate, Rows, binned, derived, distribution, estimate, mean, quantiles

_LEVELS = {"shortest": 0, "5th percentile": 0.05, "median": 0.5, "95th percentile": 0.95, "longest": 1}
#: A share of draws or cut-offs from which it is among the main findings.
_NOTABLE = 0.05


def ending_section(trial: StoredTrial, with_length: bool = True) -> Section | None:
    """None where there is nothing to say: no rivals, no cut-offs and no known length."""
    names = ["draw_share"] * (not sides_of(trial).together) + ["cut_off_share"] * (
        "cut_off" in trial.game.features
    )
    shares = estimate_measures(trial, names, registry=common_measures(trial))
    findings, tables, plots = [], [], []
    if shares:
        findings.append(_ending_finding(trial, shares))
        rows = [{"measure": name, **one.columns("share"), "deals": one.deals} for name, one in shares.items()]
        note = "A game that is cut off is not counted among the draws, however it is scored."
        tables.append(Table("endings", "Draws and cut-offs", frame_of(rows), note, {"share": ".1%"}))
    summary, spread = [], []
    for unit, lengths in _lengths(trial) if with_length else ():
        found = {"mean": estimate(lengths, mean(unit))}
        found |= dict(zip(_LEVELS, quantiles(lengths, unit, list(_LEVELS.values())), strict=True))
        summary += [
            {"unit": unit, "statistic": name, **one.columns("length"), "deals": one.deals}
            for name, one in found.items()
        ]
        text = _length_sentence(unit, found)
        findings.append(Finding(text, 1.5))
        bars, width = binned(lengths, unit)
        histogram = distribution(bars, unit).rename({unit: "length"}).cast({"length": pl.Int64})
        histogram = histogram.select(pl.lit(unit).alias("unit"), pl.all())
        spread.append(histogram)
        plots.append(_plot(unit, histogram, width, text))
    if summary:
        note = "Where lengths are many, each row stands for the lengths nearest to it."
        tables += [
            Table("length", "The length of a game", frame_of(summary), formats={"length": ",.2f"}),
            Table(
                "length_distribution",
                "How often each length occurs",
                pl.concat(spread),
                note,
                {"share": ".2%"},
            ),
        ]
    if not findings:
        return None
    return Section(trial.game.name, "How do games end?", wording.basis(trial), findings, tables, plots)


def _ending_finding(trial: StoredTrial, shares: dict[str, Estimate]) -> Finding:
    says = {name: wording.percent(*one.with_ends) for name, one in shares.items()}
    if "cut_off_share" not in says:
        text = f"{says['draw_share']} of games are drawn."
    else:
        text = f"{says['cut_off_share']} of games are cut off at max_steps"
        text += f", and another {says['draw_share']} are drawn." if "draw_share" in says else "."
    if "draw_share" in shares and trial.seats > 2 and shares["draw_share"].value > 0:
        by_outcome = "outcome" in trial.game.features
        text += (
            f" A draw is a game that {'nobody wins, or everybody' if by_outcome else 'ends in a shared win'}."
        )
    if shares.get("cut_off_share", Estimate()).value > 0.5:
        return Finding(f"{text} So the other figures are mostly those of unfinished games.", 3.1)
    return Finding(text, 2.2 if max(one.value for one in shares.values()) >= _NOTABLE else 1.6)


def _lengths(trial: StoredTrial) -> Iterator[tuple[str, Rows]]:
    """Each unit of length that the game has, with rows that have a column of that name."""
    if "standings" in trial.table_names:
        yield "rounds", derived(rounds_played, trial.table("standings"))
    if "decisions" in trial.table("games").collect_schema():
        yield "decisions", trial.table("games").select("deal", "decisions")


def _length_sentence(unit: str, found: dict[str, Estimate]) -> str:
    shortest, longest, average = found["shortest"].value, found["longest"].value, found["mean"]
    if shortest == longest:
        return f"Every game took {wording.counted(int(longest), unit.removesuffix('s'))}."
    middle = wording.span(found["5th percentile"].value, found["95th percentile"].value, ",d")
    return (
        f"A game takes {wording.with_interval(*average.with_ends, ',.1f', unit)} on "
        f"average. The middle 90% take {middle}, and the longest took {wording.number(longest, ',d')}."
    )


def _plot(unit: str, histogram: pl.DataFrame, width: float, text: str) -> Plot:
    def draw(ax: style.Axes) -> None:
        lengths = histogram["length"]
        reach = lengths[-1] - lengths[0]
        # Two lengths far apart, as with games that are cut off, would otherwise get bars as wide as the gap.
        bar = min(width, max(1, reach / 40))
        ax.bar(lengths, histogram["share"], bar * 0.9, color=style.colour(0))
        ax.vlines(lengths, histogram["share_low"], histogram["share_high"], color=style.INK, linewidth=0.8)
        room = max(2 * bar, 0.03 * reach)
        ax.set(
            xlabel=unit.capitalize(), ylabel="Share of games", xlim=(lengths[0] - room, lengths[-1] + room)
        )
        ax.locator_params(axis="x", integer=True)
        style.percent_axis(ax.yaxis)

    return Plot(f"length_in_{unit}", f"The length of a game, in {unit}", f"A histogram. {text}", draw)
