"""The measures that every game has."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from ...sim.protocol import Game
from ..content import wording
from ..statistics import Quantity, mean, share, spread
from .named import NamedMeasure
from .sides import Sides, team_results

_MOST_IN_WORDS = 10
_SCORE = pl.col("score")
_AT_POINT = ("game", "point")


def ordinal(place: int) -> str:
    """`first` for 0. Words cannot be mistaken, whether a game counts its seats from 0 or from 1."""
    return wording.ordinal(place) if place < _MOST_IN_WORDS else f"number_{place + 1}"


def seat_win_rates(game: Game, seats: int) -> tuple[Quantity, ...]:
    """The win rate at each value of the game's seat column, lowest first."""
    return tuple(share("win", pl.col(game.seat_column).rank("dense") == place + 1) for place in range(seats))


def margins(players: pl.LazyFrame) -> pl.LazyFrame:
    """A row per game, with the winner's `margin` over second place."""
    won = pl.col("rank") == 1
    ends = players.with_columns(first=pl.when(won).then(_SCORE), behind=pl.when(~won).then(_SCORE), won=won)
    games = ends.group_by("deal", "game").agg(pl.max("first", "behind"), pl.sum("won"))
    lead = pl.col("first").cast(pl.Float64) - pl.col("behind")
    return games.select("deal", "game", margin=pl.when(pl.col("won") > 1).then(0.0).otherwise(lead))


def _team_margins(players: pl.LazyFrame) -> pl.LazyFrame:
    return margins(team_results(players))


def positions(standings: pl.LazyFrame, players: pl.LazyFrame) -> pl.LazyFrame:
    """A row per player and scoring point: who `leads`, who `trails`, the game's `last_point` and `win`.

    Where all are level, nobody leads or trails.
    """
    best, worst = _SCORE.max().over(_AT_POINT), _SCORE.min().over(_AT_POINT)
    placed = standings.select(
        "deal",
        *_AT_POINT,
        "seat",
        leads=(_SCORE == best) & (best > worst),
        trails=(_SCORE == worst) & (best > worst),
        last_point=pl.col("point").max().over("game"),
    )
    return placed.join(players.select("game", "seat", "win"), on=["game", "seat"])


def _midway_positions(standings: pl.LazyFrame, players: pl.LazyFrame) -> pl.LazyFrame:
    midway = pl.col("point") == pl.col("point").max().over("game") // 2
    return positions(standings.filter(midway), players)


def _lead_changes(standings: pl.LazyFrame) -> pl.LazyFrame:
    # The set of leaders, as a number with a bit for each seat.
    leaders = standings.filter(_SCORE == _SCORE.max().over(_AT_POINT)).with_columns(bit=2.0 ** pl.col("seat"))
    points = leaders.group_by("deal", *_AT_POINT).agg(leaders=pl.sum("bit")).sort(_AT_POINT)
    changed = (pl.col("leaders").diff() != 0) & (pl.col("game").diff() == 0)
    return points.with_columns(changed=changed).group_by("deal", "game").agg(changes=pl.sum("changed"))


def general_measures(
    game: Game, seats: int, strategies: Sequence[str], rotate: bool, sides: Sides
) -> list[NamedMeasure]:
    """For a table of `seats`, at which these strategies sit. A mixed table that does not rotate is solo."""
    in_score = partial(
        NamedMeasure, unit="score", unit_name=game.score_unit, headline=True, idle=not sides.has_scores
    )
    a_share = partial(NamedMeasure, unit="share")
    no_race = sides.together or not sides.has_scores
    score_decides = "outcome" not in game.features
    midway = partial(a_share, tables=("standings", "players"), derive=_midway_positions, idle=no_race)
    who = "player" if game.seat_column == "seat" else game.seat_title
    by_seat = seat_win_rates(game, seats)
    labels = list(dict.fromkeys(strategies))
    solo, player = len(labels) > 1 and not rotate, pl.col("seat") == 0
    against_the_rival = [
        in_score(
            "solo_score",
            "The solo player's mean score",
            words="solo player's score",
            quantities=(mean("score", player),),
        ),
        a_share(
            "solo_win_rate",
            "The solo player's win rate",
            words="solo player's win rate",
            headline=True,
            quantities=(share("win", player),),
        ),
    ]
    return [
        *(against_the_rival if solo else ()),
        in_score("score", "A player's mean final score", words="mean score", quantities=(mean("score"),)),
        in_score(
            "score_spread",
            "The standard deviation of final scores",
            words="spread of scores",
            quantities=(spread("score"),),
        ),
        in_score(
            "winner_score",
            "The winner's mean score",
            words="winner's score",
            idle=not (sides.has_scores and sides.has_winners),
            quantities=(mean(_SCORE * pl.col("win"), per="win"),),
        ),
        in_score(
            "margin",
            "The winner's mean lead over second place",
            words="winning margin",
            headline=score_decides,
            idle=no_race,
            derive=_team_margins if "team" in game.features else margins,
            quantities=(mean("margin"),),
        ),
        a_share(
            "tie_break_share",
            "The share of games in which the highest score is shared",
            words="share of tied games",
            headline=score_decides,
            idle=no_race,
            tables=("games",),
            quantities=(share("tie_break"),),
        ),
        a_share(
            "seat_gap",
            f"The widest gap in win rate by {game.seat_title}",
            words=f"{game.seat_title} gap",
            headline=not solo,
            # Where teams keep their seats, it only repeats the team gap.
            idle=sides.together or bool(sides.teams and sides.teams.keep_their_seats),
            quantities=by_seat,
            is_gap=True,
        ),
        midway(
            "comeback",
            "The chance that whoever is last at the midway scoring point wins",
            words="comeback chance",
            headline=True,
            quantities=(share("win", pl.col("trails")),),
        ),
        midway(
            "leader_holds",
            "The chance that whoever leads at the midway scoring point wins",
            words="midway leader's win rate",
            quantities=(share("win", pl.col("leads")),),
        ),
        NamedMeasure(
            "lead_changes",
            "Scoring points per game at which the set of leaders changes",
            "number",
            words="number of lead changes",
            headline=True,
            idle=no_race,
            tables=("standings",),
            derive=_lead_changes,
            quantities=(mean("changes"),),
        ),
        *(
            a_share(
                f"seat_win_rate.{ordinal(place)}",
                f"The win rate of the {ordinal(place)} {game.seat_title}",
                words="win rate" if sides.together else f"{wording.ordinal(place)} {who}'s win rate",
                idle=sides.together,
                quantities=(quantity,),
            )
            for place, quantity in enumerate(by_seat)
        ),
        *(
            a_share(
                f"strategy_win_rate.{label}",
                f"The win rate of one {label} player at a mixed table",
                words=f"win rate of {label}",
                headline=len(labels) > 1 and not solo,
                idle=sides.together,
                quantities=(share("win", pl.col("strategy") == label),),
            )
            for label in labels
        ),
    ]
