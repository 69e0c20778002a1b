"""How games end: draws, cut-offs and length."""

from collections.abc import Iterator

import polars as pl

from ...sim.runs import StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table, Verdict
from ..experiments.changes import frame_of
from ..measures import WIN_RATE, common_measures, estimate_measures, sides_of
from ..measures.kinds import rounds_played
from ..statistics import Estimate, Rows, binned, derived, distribution, estimate, mean, quantiles

_LEVELS = {"shortest": 0, "5th percentile": 0.05, "median": 0.5, "95th percentile": 0.95, "longest": 1}
_LABELS = {"measure": {"draw_share": "drawn", "cut_off_share": "cut off"}}
#: A share of draws or cut-offs from which it is among the main findings.
_NOTABLE = 0.05


def ending_section(trial: StoredTrial, with_length: bool = True) -> Section | None:
    """None where there is nothing to say: no rivals, no cut-offs and no known length."""
    names = ["draw_share"] * (not sides_of(trial).together) + ["cut_off_share"] * (
        "cut_off" in trial.game.features
    )
    shares = estimate_measures(trial, names, registry=common_measures(trial))
    findings, tables, plots = [], [], []
    verdicts: list[Verdict] = []
    if shares:
        findings.append(_ending_finding(trial, shares))
        verdicts += _ending_verdicts(shares)
        rows = [{"measure": name, **one.columns("share"), "deals": one.deals} for name, one in shares.items()]
        note = "A game that is cut off is not counted among the draws, however it is scored."
        tables.append(
            Table("endings", "Draws and cut-offs", frame_of(rows), note, {"share": ".1%"}, labels=_LABELS)
        )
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
        if unit == summary[0]["unit"]:
            verdicts.append(_length_verdict(unit, found))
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
    draw = "nobody wins, or everybody" if "outcome" in trial.game.features else "ends in a shared win"
    methods = [f"A draw is a game that {draw}."] * ("draw_share" in shares)
    question, basis = "How do games end?", wording.basis(trial)
    return Section(trial.game.name, question, basis, findings, tables, plots, (), verdicts, methods)


def _ending_verdicts(shares: dict[str, Estimate]) -> Iterator[Verdict]:
    """Only those that are common."""
    if (cut_off := shares.get("cut_off_share", Estimate())).low >= _NOTABLE:
        yield WIN_RATE.verdict("Endings", "Often cut off", cut_off, "problem", "of games")
    if (drawn := shares.get("draw_share", Estimate())).low >= _NOTABLE:
        yield WIN_RATE.verdict("Draws", "Common", drawn, of="of games")


def _length_verdict(unit: str, found: dict[str, Estimate]) -> Verdict:
    average, ends = found["mean"], (found["5th percentile"].value, found["95th percentile"].value)
    figure = f"{wording.number(average.value, ',.1f')} {unit}"
    if found["shortest"].value == found["longest"].value:
        return Verdict("Game length", "Fixed", figure, detail="in every game")
    detail = f"{wording.span(average.low, average.high, ',.1f')}, the mean"
    return Verdict("Game length", f"Mostly {wording.span(*ends, ',d')}", figure, detail=detail)


def _ending_finding(trial: StoredTrial, shares: dict[str, Estimate]) -> Finding:
    says = {name: wording.percent(*one.with_ends) for name, one in shares.items()}
    if "cut_off_share" not in says:
        text = f"{says['draw_share']} of games are drawn."
    else:
        text = f"{says['cut_off_share']} of games are cut off at max_steps"
        text += f", and another {says['draw_share']} are drawn." if "draw_share" in says else "."
    cut_off, command = shares.get("cut_off_share", Estimate()).value, ""
    if cut_off > 0:
        first = trial.table("games").filter("cut_off").select(pl.min("game")).collect().item()
        command = follow_up.show_game(trial, first)
    if cut_off > 0.5:
        return Finding(f"{text} So the other figures are mostly those of unfinished games.", 3.5, command)
    if cut_off >= _NOTABLE:
        return Finding(text, 2.9, command)
    return Finding(text, 2.2 if max(one.value for one in shares.values()) >= _NOTABLE else 1.6, command)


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
            xlabel=unit.capitalize(),
            ylabel="Share of games",
            xlim=(max(lengths[0] - room, -bar / 2), lengths[-1] + room),
        )
        ax.locator_params(axis="x", integer=True)
        style.percent_axis(ax.yaxis)

    return Plot(f"length_in_{unit}", f"The length of a game, in {unit}", f"A histogram. {text}", draw)
