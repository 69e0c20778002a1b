"""How each chef uses each location."""

import polars as pl

from ....sim.critter_kitchen.state.kinds import CHEF_NAMES, PLACE_NAMES
from ....sim.critter_kitchen.tables import visit_column
from ....sim.runs import StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import frame_of
from ...statistics import Figure, figures, interval, mean, share
from ...statistics.rivals import negated, paired_rivals
from .seats import NAME, against_rival, basis

_BRIEF_PLACES = 2

#: A chef and a location.
Trip = tuple[str, str]


def location_section(trial: StoredTrial) -> Section:
    """Where each chef goes when nobody is restricted, and what it brings home."""
    trips, items = _figures(trial)
    table = frame_of(
        [
            {"chef": chef, "location": place}
            | interval(found).columns("trips")
            | interval(items[chef, place]).columns("items")
            | {"deals": found.deals}
            for (chef, place), found in trips.items()
        ]
    )
    visited = table.filter(pl.col("trips") > 0)
    # Every player has a market, so the markets draw the most trips as a matter of course.
    special = {trip: found for trip, found in trips.items() if trip[1] != "market" and found.deals}
    hauls = {trip: negated(found) for trip, found in items.items() if found.deals}
    (most, as_common), (poorest, as_lean) = _highest(special), _highest(hauls)
    often = wording.percent(*interval(trips[most]).with_ends)
    haul = wording.with_interval(*interval(items[poorest]).with_ends, unit="items")
    text = (
        f"Markets aside, the commonest trip is {_trip(most)}: {often} of its trips{as_common}. "
        f"The leanest is {_trip(poorest)}, which brings {haul}{as_lean}."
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
    labels = {"location": {place: wording.capitalised(_title(place)) for place in PLACE_NAMES}}
    title = "Where each chef goes most, and what it brings home"
    return Section(
        NAME,
        "How does each chef use each location?",
        basis(trial),
        [Finding(text, 1.5)],
        [Table("locations", title, table, note, formats, brief, labels=labels)],
        [Plot("locations", "Where each chef goes", f"A heat map. {text}", draw, (7.5, 3.6))],
    )


def _title(place: str) -> str:
    return "markets" if place == "market" else place.replace("-", " ").title()


def _trip(trip: Trip) -> str:
    return f"the {trip[0]}'s to the {_title(trip[1])}"


def _highest(found: dict[Trip, Figure]) -> tuple[Trip, str]:
    """With the clause that names those that it cannot be told from."""
    top = max(found, key=lambda trip: found[trip].value)
    return top, wording.not_told_from(map(_trip, paired_rivals(found, top)))


def _figures(trial: StoredTrial) -> tuple[dict[Trip, Figure], dict[Trip, Figure]]:
    """The share of the chef's trips that go to the location, and the items that one brings."""
    trips, items = {}, []
    for chef in CHEF_NAMES:
        visits = {place: visit_column("visits", chef, place) for place in PLACE_NAMES}
        name = "zous-chef" if chef == "zous" else chef
        for place, column in visits.items():
            trips[name, place] = share(column, per=pl.sum_horizontal(visits.values()))
            items.append(mean(visit_column("items", chef, place), per=column))
    [found] = figures([trial.table("visits")], [[*trips.values(), *items]])[()]
    return dict(zip(trips, found, strict=False)), dict(zip(trips, found[len(trips) :], strict=True))
