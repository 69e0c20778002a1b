"""The quality of the challenge plates, against the thresholds."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl

from ....sim.critter_kitchen.settings import Rules
from ....sim.runs import StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import cells_of, frame_of
from ...statistics import derived, distribution, estimate_in, estimate_table, share
from .seats import basis
from .threshold_moves import PLATE_THRESHOLDS, threshold_names

# The plot leaves out the long tail beyond this share of the plates.
_PLOTTED_SHARE = 0.995
# A plate is near a threshold on either side, by so much quality.
_SIDES, _REACHES = ("just_short", "just_enough"), (1, 2)
_ABOVE_ALL = 2**31 - 1


def plate_section(trial: StoredTrial) -> tuple[Section, dict[str, str]]:
    """The share of plates in each tier, at each quality and near each threshold.

    It comes with a sentence for each threshold, on the plates near it. A plate not served has quality 0.
    """
    rules: Rules = trial.rules
    plates = trial.table("plates").select("deal", "quality")
    qualities, shares = distribution(plates, "quality"), _shares(plates, rules)
    names = threshold_names(rules)
    cells = [
        estimate_in(shares, f"tier {tier}").columns("share") for tier in range(len(PLATE_THRESHOLDS) + 1)
    ]
    tiers = _tier_names(rules).hstack(frame_of(cells))
    tiers = tiers.select(
        pl.exclude("^share.*$"),
        (pl.col("share") * qualities["count"].sum()).round().cast(pl.Int64).alias("count"),
        "^share.*$",
        deals=pl.lit(shares["deals"], pl.Int64),
    ).filter(pl.col("count") > 0)
    near = frame_of(
        [
            {"threshold": key, "value": value, "within": reach}
            | cells_of({side: estimate_in(shares, f"{side} {key} {reach}") for side in _SIDES}, _SIDES)
            | {"deals": shares["deals"]}
            for key, value in zip(PLATE_THRESHOLDS, _thresholds(rules), strict=True)
            for reach in _REACHES
        ]
    )
    top, none = (wording.share_in(shares, f"tier {tier}") for tier in (len(PLATE_THRESHOLDS), 0))
    text = f"{top} of challenge plates reach the {names['four_stars']}, and {none} earn nothing."
    near_note = (
        "Just short is a served plate that misses the threshold by at most so much quality. Just enough is "
        "one that a threshold so much higher would drop a tier. Both are shares of all challenge plates."
    )
    tables = [
        Table(
            "plate_tiers",
            "Challenge plates by tier",
            tiers,
            formats={"share": ".1%"},
            brief=tiers.select("quality", "stars", "^share.*$"),
        ),
        Table(
            "near_thresholds",
            "Plates that lie near a threshold",
            near,
            near_note,
            dict.fromkeys(_SIDES, ".1%"),
            labels={"threshold": {key: wording.capitalised(name) for key, name in names.items()}},
        ),
        Table(
            "plate_quality",
            "How often each plate quality occurs",
            qualities,
            note="Quality 0 is a plate that was not served.",
            formats={"share": ".2%"},
        ),
    ]
    draw = partial(_draw, qualities, tiers, rules)
    plot = Plot("plate_quality", "Plate quality against the thresholds", f"A histogram. {text}", draw)
    section = Section(
        trial.game.name, "How good are the plates?", basis(trial), [Finding(text)], tables, [plot]
    )
    widest = near.filter(within=_REACHES[-1]).to_dicts()
    return section, {row["threshold"]: _near_sentence(row, names[row["threshold"]]) for row in widest}


def _shares(plates: pl.LazyFrame, rules: Rules) -> dict[str, Any]:
    """The cells for each tier, and for each side of each threshold, from one pass."""
    starts = (0, *_thresholds(rules), _ABOVE_ALL)
    bands = {f"tier {tier}": band for tier, band in enumerate(pairwise(starts))}
    for key, value in zip(PLATE_THRESHOLDS, _thresholds(rules), strict=True):
        for reach in _REACHES:
            bands[f"just_short {key} {reach}"] = max(value - reach, 1), value
            bands[f"just_enough {key} {reach}"] = value, value + reach

    def by_deal(block: pl.LazyFrame) -> pl.LazyFrame:
        inside = {name: pl.col("quality").is_between(*band, closed="left") for name, band in bands.items()}
        return block.with_columns(**inside).group_by("deal").agg(pl.sum(*bands), plates=pl.len())

    quantities = {name: share(name, per="plates") for name in bands}
    return estimate_table(derived(by_deal, plates), quantities).row(0, named=True)


def _near_sentence(row: dict[str, Any], name: str) -> str:
    value, reach = row["value"], row["within"]
    return (
        f"{wording.share_in(row, 'just_enough')} of plates only just reach the {name}, at quality {value} or "
        f"{value + reach - 1}, and {wording.share_in(row, 'just_short')} miss it by {reach} or less."
    )


def _thresholds(rules: Rules) -> tuple[int, int, int]:
    return rules.thresholds.one_star, rules.thresholds.two_stars, rules.thresholds.four_stars


def _tier_names(rules: Rules) -> pl.DataFrame:
    low, middle, top = _thresholds(rules)
    ranges = [f"under {low}", f"{low} to {middle - 1}", f"{middle} to {top - 1}", f"{top} and up"]
    columns = {"tier": range(len(ranges)), "quality": ranges, "stars": [0, *rules.cooking.tier_stars]}
    return pl.DataFrame(columns, schema_overrides={"tier": pl.Int32})


def _draw(qualities: pl.DataFrame, tiers: pl.DataFrame, rules: Rules, ax: style.Axes) -> None:
    thresholds = _thresholds(rules)
    usual = qualities.filter(pl.col("share").cum_sum() >= _PLOTTED_SHARE)["quality"][0]
    last = max(usual, thresholds[-1] + 3)
    shown = qualities.filter(pl.col("quality") <= last)
    shares = np.zeros(last + 1)
    shares[shown["quality"].to_numpy()] = shown["share"].to_numpy()
    starts = (0, *thresholds, last + 1)
    for tier, stars, part in tiers.select("tier", "stars", "share").iter_rows():
        start, stop = starts[tier : tier + 2]
        label = f"{wording.counted(stars, 'star')}: {wording.percent(part)}"
        colour = style.colour(tier - 1) if tier else style.MUTED
        ax.stairs(shares[start:stop], np.arange(start, stop + 1) - 0.5, fill=True, color=colour, label=label)
    ax.vlines(shown["quality"], shown["share_low"], shown["share_high"], color=style.INK, linewidth=1)
    for threshold in thresholds:
        ax.axvline(threshold - 0.5, color=style.INK, linestyle="--", linewidth=1)
        ax.text(threshold - 0.5, 1, f" {threshold}", transform=ax.get_xaxis_transform(), va="top")
    ax.set(xlabel="Quality of a challenge plate (0: not served)", ylabel="Share of plates")
    ax.set_ylim(0, ax.get_ylim()[1] * 1.05)
    style.percent_axis(ax.yaxis)
    style.legend(ax)
