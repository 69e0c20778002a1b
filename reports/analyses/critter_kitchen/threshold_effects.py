"""What each variant of the thresholds changed. All variants share two passes over the rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from ....sim.critter_kitchen.measures import TIER_MEASURES
from ....sim.runs import StoredTrial
from ...measures import Comparison, measures_of
from ...statistics import UNLIMITED, Estimate, Figure, Quantity, derived, figures, interval, mean, share
from .quantities import margin_quantities, score_quantities
from .seats import is_player
from .threshold_moves import Move

MEASURES = ("score", "score_spread", "margin", *TIER_MEASURES)

_BEFORE = " before"
_TIERS = {name: pl.col("tier") == tier for tier, name in enumerate(TIER_MEASURES)}


@dataclass(frozen=True)
class Effect:
    """One variant against the unchanged rules, on the deals that both have played."""

    comparisons: Mapping[str, Comparison]
    #: The changes in stars, spread and margin. They come from one pass, so two variants' can be compared.
    changes: Mapping[str, Figure]
    winner_changes: Estimate
    #: Whether anybody's score differs in any game.
    differs: bool
    #: The change in mean stars if the old plates and menus were only scored anew.
    rescored: Estimate
    #: The replayed change less the rescored one.
    adapting: Estimate
    #: That as a share of the rescored loss. Unknown unless the loss is clear, and the gain a part of it.
    won_back: Estimate


def effects_of(main: StoredTrial, variants: Mapping[Move | None, StoredTrial]) -> dict[Move | None, Effect]:
    """Each move's effect. The key None is for a variant that keeps the rules."""
    games = min(trial.games for trial in (main, *variants.values()))
    sides = {move: f" {place}" for place, move in enumerate(variants)}
    trials = {_BEFORE: main} | {sides[move]: trial for move, trial in variants.items()}
    moves = {side: move for move, side in sides.items() if move}

    def first_games(name: str) -> list[pl.LazyFrame]:
        return [trial.table(name).filter(pl.col("game") < games) for trial in trials.values()]

    def side_by_side(plates: pl.LazyFrame, *players: pl.LazyFrame) -> pl.LazyFrame:
        """Every trial has the same rows in the same order."""
        on_plates = plates.group_by("game", "seat").agg(
            move.plate_gain(main.rules).sum().alias(f"rescored{side}") for side, move in moves.items()
        )
        rescored = players[0].join(on_plates, on=["game", "seat"], maintain_order="left")
        both = (pl.col(f"rescored{side}") + move.menu_gain() for side, move in moves.items())
        scores = (
            rows.select(pl.col("score", "rank").name.suffix(side))
            for side, rows in zip(trials, players, strict=True)
        )
        return pl.concat([rescored.select("deal", "seat", *both), *scores], how="horizontal")

    def tier_counts(*plates: pl.LazyFrame) -> pl.LazyFrame:
        counts = (
            rows.filter(is_player(main))
            .with_columns(**_TIERS)
            .group_by("deal", maintain_order=True)
            .agg(pl.sum(*_TIERS), plates=pl.len())
            .select(pl.all().name.suffix(side))
            for side, rows in zip(trials, plates, strict=True)
        )
        return pl.concat(counts, how="horizontal").rename({f"deal{_BEFORE}": "deal"})

    plates = first_games("plates")
    of_players = _player_quantities(is_player(main), list(trials), list(moves))
    of_plates = {name + side: share(name + side, per=f"plates{side}") for name in _TIERS for side in trials}
    found: dict[str, Figure] = {}
    for rows, quantities in (
        (derived(side_by_side, plates[0], *first_games("players")), of_players),
        (derived(tier_counts, *plates), of_plates),
    ):
        found |= zip(quantities, figures([rows], [list(quantities.values())])[()][0], strict=True)
    registry = measures_of(main)

    def effect(side: str) -> Effect:
        changes = {name: found[name + side].minus(found[name + _BEFORE]) for name in MEASURES}
        comparisons = {
            name: Comparison(
                registry[name],
                interval(found[name + _BEFORE]),
                interval(found[name + side]),
                interval(change),
            )
            for name, change in changes.items()
        }
        winners, differs = interval(found[f"winner_changes{side}"]), found[f"differs{side}"].value > 0
        return Effect(comparisons, changes, winners, differs, *_adapting(found, side, changes["score"]))

    return {move: effect(side) for move, side in sides.items()}


def _player_quantities(player: pl.Expr, sides: Sequence[str], moved: Sequence[str]) -> dict[str, Quantity]:
    quantities: dict[str, Quantity] = {}
    for side in sides:
        gain = pl.col(f"score{side}") - pl.col(f"score{_BEFORE}")
        quantities |= score_quantities(player, side) | margin_quantities(side=side)
        quantities[f"winner_changes{side}"] = share(pl.col(f"rank{_BEFORE}") != 1, pl.col(f"rank{side}") == 1)
        quantities[f"differs{side}"] = share(gain != 0)
        if side in moved:
            rescored = pl.col(f"rescored{side}")
            quantities[f"rescored{side}"] = mean(rescored, player, limits=UNLIMITED)
            quantities[f"won_back{side}"] = mean(gain - rescored, player, per=-rescored, limits=UNLIMITED)
    return quantities


def _adapting(
    found: Mapping[str, Figure], side: str, replayed: Figure
) -> tuple[Estimate, Estimate, Estimate]:
    if f"rescored{side}" not in found:
        return Estimate(), Estimate(), Estimate()
    figure = found[f"rescored{side}"]
    rescored = interval(figure)
    # A ratio's interval holds only if what it is divided by is well away from zero.
    is_clear_loss = rescored.high < rescored.value / 2 < 0
    won_back = interval(found[f"won_back{side}"])
    is_share = is_clear_loss and 0 <= won_back.low and won_back.high <= 1
    return rescored, interval(replayed.minus(figure)), won_back if is_share else Estimate()
