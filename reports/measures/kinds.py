"""The measures of outcomes, teams and factions, and of how games end."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import polars as pl

from ...sim.protocol import Game
from ..content import wording
from ..statistics import mean, share
from .named import NamedMeasure
from .sides import Names, Sides, team_results

_WIN = pl.col("win")
_MOST_NAMED = 8
_NOTHING = mean("win", where=_WIN < 0)


def kind_measures(game: Game, sides: Sides) -> Iterator[NamedMeasure]:
    """A game's own measure may have one of these names, and then takes its place."""
    features = game.features
    if "outcome" in features or "team" in features or sides.together:
        yield _win_rate(game, sides)
    if "team" in features:
        yield from _team_measures(sides)
    if "faction" in features:
        yield from _faction_measures(game, sides)
    yield NamedMeasure(
        "draw_share",
        "The share of games that are played out and drawn",
        "share",
        words="share of draws",
        # Elsewhere `tie_break_share` says much the same.
        headline="outcome" in features,
        idle=sides.together,
        tables=("players", "games"),
        derive=_won_by_all_or_none if "outcome" in features else _shared_wins,
        quantities=(share(pl.col("drawn") & (not sides.together)),),
    )
    if "cut_off" in features:
        yield NamedMeasure(
            "cut_off_share",
            "The share of games that are cut off at max_steps",
            "share",
            words="share of games cut off",
            headline=True,
            tables=("games",),
            quantities=(share("cut_off"),),
        )
    yield NamedMeasure(
        "rounds",
        "Rounds, or scoring points, in a game",
        "number",
        words="number of rounds",
        tables=("standings",),
        derive=rounds_played,
        quantities=(mean("rounds"),),
    )


def rounds_played(standings: pl.LazyFrame) -> pl.LazyFrame:
    """A row per game, with its number of `rounds`."""
    return standings.group_by("deal", "game").agg(rounds=pl.max("point"))


def _shared_wins(players: pl.LazyFrame, games: pl.LazyFrame) -> pl.LazyFrame:
    return _draws(players, games, _WIN.max() < 1)


def _won_by_all_or_none(players: pl.LazyFrame, games: pl.LazyFrame) -> pl.LazyFrame:
    return _draws(players, games, _WIN.min() == _WIN.max())


def _draws(players: pl.LazyFrame, games: pl.LazyFrame, drawn: pl.Expr) -> pl.LazyFrame:
    """A row per game, with whether it was played out and `drawn`."""
    rows = players.group_by("deal", "game").agg(drawn=drawn)
    # A game's own measure of that name is stored as a number.
    if games.collect_schema().get("cut_off") != pl.Boolean:
        return rows
    rows = rows.join(games.select("game", "cut_off"), on="game")
    return rows.with_columns(pl.col("drawn") & ~pl.col("cut_off"))


def _win_rate(game: Game, sides: Sides) -> NamedMeasure:
    has_outcome = "outcome" in game.features
    instead = "score" if sides.together else "team_win_rate.NAME or score"
    return NamedMeasure(
        "win_rate",
        "A player's chance to win. In a co-operative or solo game, the table's. It needs @outcome",
        "share",
        words="win rate",
        headline=has_outcome,
        idle=not sides.together and (bool(sides.teams) or not sides.winners_vary),
        unavailable=""
        if has_outcome
        else f"{game.title} does not say when it is won. Mark a method with @outcome, or use {instead}.",
        quantities=(share("win"),),
    )


def _team_measures(sides: Sides) -> Iterator[NamedMeasure]:
    teams = sides.teams
    of_teams = partial(NamedMeasure, unit="share", derive=team_results)
    team = teams.name if teams else pl.col("team")

    def win_rate(name: str) -> NamedMeasure:
        return of_teams(
            f"team_win_rate.{name}",
            f"The win rate of the team {name}",
            words=f"win rate of {name}",
            headline=teams is not None and name in teams.names[: 1 if len(teams.names) == 2 else _MOST_NAMED],
            idle=sides.together,
            why_unknown=_never_seen("team", name, teams),
            quantities=(share("win", team == name),),
        )

    rates = _one_for_each(
        "team_win_rate", "The win rate of a team, in the games that have it", teams, win_rate
    )
    yield of_teams(
        "team_gap",
        "The widest gap in win rate by team",
        words="team gap",
        headline=True,
        idle=sides.together,
        quantities=tuple(member.quantities[0] for member in rates[0].family),
        is_gap=True,
    )
    yield from rates


def _faction_measures(game: Game, sides: Sides) -> Iterator[NamedMeasure]:
    factions = sides.factions

    def member(prefix: str, unit: str, words: str, description: str, name: str) -> NamedMeasure:
        in_score, is_edge = unit == "score", prefix.endswith("edge")
        measure = NamedMeasure(
            f"{prefix}.{name}",
            description.replace("A faction", name, 1),
            "score" if in_score else "share",
            unit_name=game.score_unit * in_score,
            words=f"{words} of {name}",
            why_unknown=_never_seen("faction", name, factions),
            quantities=(_NOTHING,),
            is_rate=not (in_score or is_edge),
        )
        if factions is None or name not in factions.names:
            return measure
        place, fit = factions.names.index(name), factions.scores if in_score else factions.wins
        if is_edge and fit.is_tied(place):
            why = f"No other faction had the seat of {name}, so its edge cannot be told from the seat's."
            return replace(measure, why_unknown=f"{why} Deal the factions at random, or use seat_gap.")
        step = (sides.score_range or 1) if in_score else None
        return replace(measure, quantities=((fit.edge if is_edge else fit.level)(place, step),))

    kinds = [
        ("faction_edge", "share", "edge", "A faction's win rate less the average, allowing for seat"),
        ("faction_win_rate", "share", "win rate", "A faction's win rate, allowing for seat"),
        (
            "faction_score_edge",
            "score",
            "score edge",
            "A faction's score less the average, allowing for seat",
        ),
    ]
    for prefix, unit, words, description in kinds:
        family, *members = _one_for_each(
            prefix, description, factions, partial(member, prefix, unit, words, description)
        )
        headline = prefix == ("faction_edge" if sides.has_winners else "faction_score_edge")
        counted = tuple(one for one in family.family if not one.why_unknown) or family.family
        yield replace(
            family,
            words=f"largest faction {words}",
            headline=headline,
            family=counted,
            why_unknown=counted[0].why_unknown,
        )
        yield from members


def _one_for_each(
    prefix: str, description: str, seen: Names | None, member: Callable[[str], NamedMeasure]
) -> list[NamedMeasure]:
    """`PREFIX.*`, which stands for any name, then a measure for each name that was seen."""
    members = [member(name) for name in (seen.names if seen else ())]
    family = members or [member("NAME")]
    first = family[0]
    description = f"{description}. A name may take the place of *"
    whole = NamedMeasure(
        f"{prefix}.*", description, first.unit, first.unit_name, f"largest {wording.readable(prefix)}"
    )
    return [replace(whole, family=tuple(family), member=member), *members]


def _never_seen(kind: str, name: str, seen: Names | None) -> str:
    if seen is None or name in seen.names:
        return ""
    more = ["others"] * (len(seen.names) > _MOST_NAMED)
    return f"No game had a {kind} {name!r}. They had {wording.listed([*seen.names[:_MOST_NAMED], *more])}."
