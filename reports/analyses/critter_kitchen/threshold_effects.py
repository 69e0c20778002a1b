"""What each variant of the thresholds changed. All variants share two passes over the rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from ....sim.critter_kitchen.measures import TIER_MEASURES
from ....sim.runs import StoredTrial
from ...measures import Comparison, Registry, measures_of
from ...statistics import Estimate, Figure, Quantity, Rows, derived, figures, interval, share
from .quantities import margin_quantities, score_quantities
from .seats import is_player

MEASURES = ("score", "score_spread", "margin", *TIER_MEASURES)

_GAME = ("variant", "deal", "game")
_RANK, _SCORE = pl.col("rank"), pl.col("score")


@dataclass(frozen=True)
class Effect:
    """One variant against the main run, on the deals that both have played."""

    comparisons: Mapping[str, Comparison]
    winner_changes: Estimate
    #: Whether anybody's score differs in any game.
    differs: bool


def effects_of(main: StoredTrial, variants: Sequence[StoredTrial]) -> dict[str, Effect]:
    """Each variant's effect, by its name."""
    player = is_player(main)
    names = pl.Enum([str(each.variant) for each in variants])

    def stacked(table: str, *columns: str) -> list[pl.LazyFrame]:
        """The main run's first games, then the rows of all variants."""
        columns = ("deal", "game", "seat", *columns)
        first = (
            main.table(table).select(columns).filter(pl.col("game") < max(each.games for each in variants))
        )
        changed = (
            each.table(table).select(*columns, variant=pl.lit(each.variant, names)) for each in variants
        )
        return [first.with_columns(variant=pl.lit(None, names)), pl.concat(changed)]

    def side_by_side(old: pl.LazyFrame, new: pl.LazyFrame) -> pl.LazyFrame:
        return new.join(old, on=["game", "seat"], suffix="_before", maintain_order="left")

    def tier_counts(old: pl.LazyFrame, new: pl.LazyFrame) -> pl.LazyFrame:
        tiers = {name: pl.col("tier") == tier for tier, name in enumerate(TIER_MEASURES)}
        before, after = (
            rows.filter(player).with_columns(**tiers).group_by(_GAME).agg(pl.sum(*tiers), plates=pl.len())
            for rows in (old, new)
        )
        return after.join(before, on="game", suffix="_before")

    players = derived(side_by_side, *stacked("players", "score", "rank"))
    of_players = _by_variant(players, _player_quantities(player))
    of_plates = _by_variant(derived(tier_counts, *stacked("plates", "tier")), _plate_quantities())
    registry = measures_of(main)
    return {variant: _effect(registry, found | of_plates[variant]) for variant, found in of_players.items()}


def _player_quantities(player: pl.Expr) -> dict[str, Quantity]:
    quantities = {
        "winner_changes": share(pl.col("rank_before") != 1, _RANK == 1),
        "differs": share(pl.col("score_before") != _SCORE),
    }
    for side in ("", "_before"):
        quantities |= score_quantities(player, side) | margin_quantities(side=side)
    return quantities


def _plate_quantities() -> dict[str, Quantity]:
    return {
        name + side: share(name + side, per="plates") for name in TIER_MEASURES for side in ("", "_before")
    }


def _by_variant(rows: Rows, quantities: Mapping[str, Quantity]) -> dict[str, dict[str, Figure]]:
    groups = figures([rows], [list(quantities.values())], ["variant"])
    return {variant: dict(zip(quantities, found, strict=True)) for (variant,), [found] in groups.items()}


def _effect(registry: Registry, found: Mapping[str, Figure]) -> Effect:
    def compared(name: str) -> Comparison:
        old, new = found[f"{name}_before"], found[name]
        return Comparison(registry[name], interval(old), interval(new), interval(new.minus(old)))

    comparisons = {name: compared(name) for name in MEASURES}
    return Effect(comparisons, interval(found["winner_changes"]), found["differs"].value > 0)
