"""The quality of the challenge plates, against the thresholds."""

from functools import partial

import numpy as np
import polars as pl

from ....sim.critter_kitchen.settings import Rules
from ....sim.runs import StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from ...statistics import distribution
from .seats import basis

# The plot leaves out the long tail beyond this share of the plates.
_PLOTTED_SHARE = 0.995


def plate_section(trial: StoredTrial) -> Section:
    """The share of plates in each tier and at each quality. A plate that is not served has quality 0."""
    rules: Rules = trial.rules
    plates = trial.table("plates").select("deal", "tier", "quality")
    qualities = distribution(plates, "quality")
    tiers = _tier_names(rules).join(distribution(plates, "tier"), on="tier", maintain_order="left")
    says = {row["tier"]: wording.share_in(row, "share") for row in tiers.iter_rows(named=True)}
    top = rules.thresholds.four_stars
    text = (
        f"Of all challenge plates, {says.get(3, 'none')} reach the top tier, at quality {top}, and "
        f"{says.get(0, 'none')} are not served or earn nothing."
    )

    draw = partial(_draw, qualities, tiers, rules)
    brief = tiers.select("quality", "stars", "^share.*$")
    return Section(
        trial.game.name,
        "How good are the plates?",
        basis(trial),
        findings=[Finding(text)],
        tables=[
            Table("plate_tiers", "Challenge plates by tier", tiers, formats={"share": ".1%"}, brief=brief),
            Table(
                "plate_quality",
                "How often each plate quality occurs",
                qualities,
                note="Quality 0 is a plate that was not served.",
                formats={"share": ".2%"},
            ),
        ],
        plots=[Plot("plate_quality", "Plate quality against the thresholds", f"A histogram. {text}", draw)],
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
    for tier, stars, share in tiers.select("tier", "stars", "share").iter_rows():
        start, stop = starts[tier : tier + 2]
        label = f"{wording.counted(stars, 'star')}: {wording.percent(share)}"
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
