"""The figures of each card, from the games in which chance dealt it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import polars as pl
from scipy.special import bdtr

from .....sim.critter_kitchen.cards.effects import Effect
from .....sim.critter_kitchen.measures import WIN_EDGE
from .....sim.critter_kitchen.settings import Rules
from .....sim.critter_kitchen.tables import RUMOR_COLUMNS
from .....sim.runs import StoredTrial
from ....statistics import (
    SHARE_DIFFERENCE,
    UNLIMITED,
    Estimate,
    Figure,
    Quantity,
    Rows,
    derived,
    figures,
    interval,
    mean,
    share,
)
from ..quantities import margin_quantities, score_quantities
from .flags import Card, Scale, flags_on

WINS = Scale("win_edge", "strong", "even", "weak", is_share=True)
STARS = Scale("star_edge", "strong", "even", "weak")
SCORES = Scale("score_edge", "high", "typical", "low")
SPREAD = Scale("score_spread_edge", "wide", "typical", "narrow")
MARGIN = Scale("margin_edge", "runaway", "typical", "close")

DULL = "dull"
#: A critic is dull if it adds fewer stars than this, and a rumor if it parts the players in fewer games.
DULL_STARS, DULL_SHARE = 0.5, 0.25

_SCORE = pl.col("score")
Quantities = Mapping[str, Quantity]
Figures = Mapping[str, Figure]


def restaurateur_cards(trial: StoredTrial) -> list[Card]:
    """Everybody holds one, so a fair card wins an even share."""
    rows = _holders(trial, "restaurateur")
    quantities = {
        "win_edge": mean("win_edge", limits=SHARE_DIFFERENCE),
        "star_edge": mean("lead", limits=UNLIMITED),
        "win_rate": share("win"),
    }
    groups = figures([rows], [list(quantities.values())], ["restaurateur"])
    cards = []
    for name in trial.rules.deck("restaurateurs").names:
        found = map(interval, groups[name,][0]) if (name,) in groups else [Estimate()] * len(quantities)
        cards.append(Card(name, dict(zip(quantities, found, strict=True))))
    return _flag_held(cards, trial, "win_edge")


def zous_chef_cards(trial: StoredTrial) -> list[Card]:
    """Any gift helps, so a card is judged against the gifts of the other zous-chefs."""

    def worth(where: pl.Expr) -> Quantities:
        return {
            "win": mean("win_edge", where, limits=SHARE_DIFFERENCE),
            "star": mean("lead", where, limits=UNLIMITED),
        }

    rows, cards = _holders(trial, "zous_chef_gift"), []
    for name in trial.rules.deck("zous_chefs").names:
        own, rest = _with_and_without(rows, pl.col("zous_chef_gift") == name, worth, {})
        cards.append(
            Card(name, {f"{key}_gain": interval(found) for key, found in own.items()} | _edges(own, rest))
        )
    return _flag_held(cards, trial, "win_gain")


def critic_cards(trial: StoredTrial, no_critic: StoredTrial) -> list[Card]:
    """Each critic against the same deals without one, and against the other critics."""

    def rows(
        players: pl.LazyFrame, games: pl.LazyFrame, plates: pl.LazyFrame, bare: pl.LazyFrame
    ) -> pl.LazyFrame:
        seat = ["game", "seat"]
        scoring = plates.group_by(seat).agg(scoring_plates=(pl.col("tier") > 0).sum())
        both = players.join(bare.select(*seat, "score", "rank"), on=seat, suffix="_bare")
        return both.join(games.select("game", "critic"), on="game").join(scoring, on=seat)

    def both_sides(where: pl.Expr) -> Quantities:
        return {**_table_quantities(where), **_table_quantities(where, "_bare")}

    def paired(found: Figures) -> Figures:
        return {key: found[key].minus(found[f"{key}_bare"]) for key in found if f"{key}_bare" in found}

    tables = (*map(trial.table, ("players", "games", "plates")), no_critic.table("players"))
    cards = []
    for name in trial.rules.deck("critics").names:
        present = pl.col("critic") == name
        more = {
            "pays": share(_critic_stars(trial.rules, name) > 0, present),
            "raises": share(_SCORE > pl.col("score_bare"), present),
            "lowers": share(_SCORE < pl.col("score_bare"), present),
        }
        own, rest = _with_and_without(derived(rows, *tables), present, both_sides, more)
        changes = {f"{key}_change": interval(found) for key, found in paired(own).items()}
        shares = {key: interval(own[key]) for key in more}
        cards.append(Card(name, changes | shares | _edges(paired(own), paired(rest))))
    return _flag_shared(cards, "score_change", DULL_STARS)


def rumor_cards(trial: StoredTrial) -> list[Card]:
    """What each rumor pays, and the games with it against those with another in its place."""
    tables = trial.table("players"), trial.table("games")
    cards = []
    for name in trial.rules.deck("rumors").names:
        paid = pl.col("paid")
        present = pl.col("present")
        more = {"paid": mean(paid), "pays": share(paid > 0), "parts_players": share("parted", present)}
        rows = derived(partial(_with_payments, trial.rules, name), *tables)
        own, rest = _with_and_without(rows, present, _table_quantities, more)
        cards.append(Card(name, {key: interval(own[key]) for key in more} | _edges(own, rest)))
    return _flag_shared(cards, "parts_players", DULL_SHARE)


def _holders(trial: StoredTrial, column: str) -> Rows:
    """The players who hold a card, with their `win_edge` and their `lead` over the mean of the others."""

    def holders(players: pl.LazyFrame) -> pl.LazyFrame:
        others = (_SCORE.sum().over("game") - _SCORE) / (trial.seats - 1)
        return players.select("deal", column, "win", win_edge=WIN_EDGE, lead=_SCORE - others).drop_nulls(
            column
        )

    return derived(holders, trial.table("players"))


def _table_quantities(where: pl.Expr, side: str = "") -> Quantities:
    return score_quantities(where, side) | margin_quantities(where, side)


def _with_and_without(
    rows: Rows, present: pl.Expr, compared: Callable[[pl.Expr], Quantities], more: Quantities
) -> tuple[Figures, Figures]:
    """The `compared` figures, and `more`, where a card is present. Then the former where it is not."""
    own, rest = {**compared(present), **more}, compared(~present)
    [found] = figures([rows], [[*own.values(), *rest.values()]])[()]
    return dict(zip(own, found[: len(own)], strict=True)), dict(zip(rest, found[len(own) :], strict=True))


def _edges(own: Figures, rest: Figures) -> dict[str, Estimate]:
    return {f"{key}_edge": interval(own[key].minus(other)) for key, other in rest.items()}


def _critic_stars(rules: Rules, name: str) -> pl.Expr:
    """The stars that a critic hands out itself. Null for one that works through quality."""
    effects = rules.critics[name].all_effects
    if not effects.keys() & {Effect.PLATE_STARS, Effect.INGREDIENT_STARS, Effect.PAIRING}:
        return pl.lit(None, pl.Int32)
    per_plate = effects[Effect.PLATE_STARS].stars if Effect.PLATE_STARS in effects else 0
    return pl.col("scoring_plates") * per_plate + pl.col("stars_critic")


def _with_payments(rules: Rules, name: str, players: pl.LazyFrame, games: pl.LazyFrame) -> pl.LazyFrame:
    """Whether the rumor is `present`, what it `paid`, and whether it `parted` the players by that."""
    paid = pl.coalesce(
        pl.when(pl.col(slot) == name).then(_rumor_stars(rules, slot)) for slot in RUMOR_COLUMNS
    )
    present = pl.any_horizontal(pl.col(RUMOR_COLUMNS).eq_missing(name))
    rows = players.join(games.select("game", *RUMOR_COLUMNS), on="game").select(
        "deal", "game", "score", "rank", paid=paid, present=present
    )
    return rows.with_columns(parted=pl.col("paid").max().over("game") > pl.col("paid").min().over("game"))


def _rumor_stars(rules: Rules, slot: str) -> pl.Expr:
    """A Fanatic's stars are the steps of the quality track that the same menu would lose without it."""
    quality, step = pl.col("menu_quality"), rules.thresholds.quality_step
    without = quality - pl.col(f"quality_from_{slot}")
    return pl.col(f"from_{slot}") + (quality / step).ceil() - (without / step).ceil()


def _flag_held(cards: list[Card], trial: StoredTrial, above_even: str) -> list[Card]:
    for card in cards:
        edge, rate = card.figures["win_edge"], card.figures[above_even].value + 1 / trial.seats
        if edge.known:
            exact = _binomial_p(rate, rate - edge.value, edge.deals * trial.games_per_deal)
            card.figures["win_edge"] = replace(edge, p_value=max(edge.p_value, exact))
    for card, (by_wins, by_stars) in zip(cards, flags_on(cards, (WINS, STARS)), strict=True):
        card.flags = {"flag": by_wins, "star_flag": by_stars}
    return cards


def _binomial_p(rate: float, fair: float, games: int) -> float:
    """A card that seldom won has little variance, which makes Student's test alone too sure of it."""
    wins, fair = round(rate * games), min(max(fair, 0.0), 1.0)
    return min(1.0, 2 * float(min(bdtr(wins, games, fair), bdtr(games - wins, games, 1 - fair))))


def _flag_shared(cards: list[Card], impact: str, least: float) -> list[Card]:
    """A card is dull if the whole interval of its `impact` is nearer to zero than `least`."""
    for card, (score, spread, margin) in zip(cards, flags_on(cards, (SCORES, SPREAD, MARGIN)), strict=True):
        found = card.figures[impact]
        is_dull = -least < found.low and found.high < least
        card.flags = {"flag": DULL if is_dull else score, "spread_flag": spread, "margin_flag": margin}
    return cards
