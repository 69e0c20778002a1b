"""How each chef uses each location."""

from typing import Any

import polars as pl

from ....sim.critter_kitchen.state.kinds import CHEF_NAMES, PLACE_NAMES
from ....sim.critter_kitchen.tables import visit_column
from ....sim.runs import StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import frame_of
from ...statistics import estimate_in, estimate_table, mean, share
from .seats import NAME, against_rival, basis

_BRIEF_PLACES = 2


def location_section(trial: StoredTrial) -> Section:
    """Where each chef goes when nobody is restricted, and what it brings home."""
    table = frame_of([row for chef in CHEF_NAMES for row in _rows(trial, chef)])
    visited = table.filter(pl.col("trips") > 0)
    # Every player has a market, so the markets draw the most trips as a matter of course.
    special = table.filter(pl.col("location") != "market").sort(
        "trips", descending=True, nulls_last=True, maintain_order=True
    )
    most, poorest = special.row(0, named=True), visited.sort("items", maintain_order=True).row(0, named=True)
    text = (
        f"Markets aside, the commonest trip is the {most['chef']}'s to the {_title(most['location'])}: "
        f"{wording.share_in(most, 'trips')} of its trips. The leanest is the "
        f"{poorest['chef']}'s to the {_title(poorest['location'])}, which brings "
        f"{wording.figure_in(poorest, 'items', unit='items')}."
    )

    def draw(ax: style.Axes) -> None:
        named = table.with_columns(location=pl.Series(map(_title, table["location"])))
        style.heat_map(ax, named, "location", "chef", "trips", spec=".0%", label="Share of the chef's trips")
        ax.set(xlabel="Location", ylabel="Chef")

    is_usual = pl.col("trips").rank("ordinal", descending=True).over("chef") <= _BRIEF_PLACES
    brief = visited.filter(is_usual).drop("deals")
    note = (
        "Trips is the share of the chef's trips that go there, with all markets as one. Items is what a trip "
        "brings, by picks and abilities, without consolation soup."
    )
    note += " The rival's chefs are counted too." * against_rival(trial)
    formats = {"trips": ".1%", "items": ".2f"}
    title = "Where each chef goes most, and what it brings home"
    return Section(
        NAME,
        "How does each chef use each location?",
        basis(trial),
        [Finding(text, 1.5)],
        [Table("locations", title, table, note, formats, brief)],
        [Plot("locations", "Where each chef goes", f"A heat map. {text}", draw, (7.5, 3.6))],
    )


def _title(place: str) -> str:
    return "markets" if place == "market" else place.replace("-", " ").title()


def _rows(trial: StoredTrial, chef: str) -> list[dict[str, Any]]:
    visits = {place: visit_column("visits", chef, place) for place in PLACE_NAMES}
    quantities = {}
    for place, column in visits.items():
        quantities[f"trips {place}"] = share(column, per=pl.sum_horizontal(visits.values()))
        quantities[f"items {place}"] = mean(visit_column("items", chef, place), per=column)
    found = estimate_table(trial.table("visits"), quantities).row(0, named=True)
    return [
        {"chef": "zous-chef" if chef == "zous" else chef, "location": place}
        | estimate_in(found, f"trips {place}").columns("trips")
        | estimate_in(found, f"items {place}").columns("items")
        | {"deals": found["deals"]}
        for place in PLACE_NAMES
    ]
