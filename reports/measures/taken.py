"""`taken.NAME`: the share of a card's offers, or a choice's, that players take."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import polars as pl

from ...sim.errors import unknown
from ...sim.memo import once_per_object
from ...sim.runs import StoredTrial
from ..statistics import Quantity, share
from .named import NamedMeasure

_PREFIX = "taken"
_DESCRIPTION = (
    "The share of its offers at which a card or a choice is taken, forced moves left out. "
    "A name may take the place of *: taken.fox, or taken.buy fox"
)


def taken_share(where: pl.Expr | None = None) -> Quantity:
    """The share of offers that are taken, in the table `offers`."""
    return share("taken", where, per="offered")


def main_choices(offers: pl.LazyFrame) -> dict[str, str]:
    """For each card, the choice that most often names it first in a game: `buy fox`, and not `play fox`."""
    firsts = offers.filter("first_of_card").group_by("card", "choice").agg(games=pl.n_unique("game"))
    ordered = firsts.sort("card", "games", "choice", descending=[False, True, False]).collect()
    return dict(ordered.unique("card", keep="first", maintain_order=True).select("card", "choice").rows())


def taken_measures(choices: Mapping[str, str] | None = None, main: Iterable[str] = ()) -> list[NamedMeasure]:
    """`taken.*`, which stands for the names in `main`, then a measure for each name of a choice.

    Before play there are no `choices`, and any name will do.
    """

    def member(name: str) -> NamedMeasure:
        choice = (choices or {}).get(name)
        is_unmatched = choices is not None and choice is None and "*" in name
        # What is never on offer, such as a card that nobody can afford, is never taken.
        rows = (
            pl.col("choice").is_null()
            if choice is None and "*" not in name
            else pl.col("choice") == (choice or name)
        )
        return NamedMeasure(
            f"{_PREFIX}.{name}",
            f"The share of its offers at which {name} is taken",
            "share",
            words=f"take rate of {name}",
            why_unknown=str(unknown("choice", name, choices or ())) if is_unmatched else "",
            tables=("offers", "games"),
            derive=_with_untaken_row,
            quantities=(taken_share(rows),),
        )

    whole = NamedMeasure(f"{_PREFIX}.*", _DESCRIPTION, "share", words="highest take rate")
    family = tuple(map(member, main)) or (member("NAME"),)
    return [replace(whole, family=family, member=member), *map(member, choices or ())]


@once_per_object
def measures_in_offers(trial: StoredTrial) -> list[NamedMeasure]:
    """Those of a trial that counted its choices. `taken.*` is every card or, without cards, every choice."""
    offers = trial.table("offers")
    names = offers.select("choice").unique().collect()["choice"].sort()
    cards = main_choices(offers)
    return taken_measures({name: name for name in names} | cards, cards or names)


def _with_untaken_row(offers: pl.LazyFrame, games: pl.LazyFrame) -> pl.LazyFrame:
    """The offers, and for each game one of no choice that is not taken."""
    untaken = games.select("deal", offered=1, taken=0)
    return pl.concat([offers.select("deal", "choice", "offered", "taken"), untaken], how="diagonal_relaxed")
