"""Ratto Zakko matchups and simulated playtests for the tests."""

import numpy as np
import polars as pl

from gamesim.sim.protocol import Matchup
from gamesim.sim.ratto_zakko.batch import play_batch
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.ratto_zakko.terms import COURSES, RULE_NAMES
from gamesim.sim.rules import load_rules
from gamesim.strategies.ratto_zakko import Adult


def rules_with(changes=None):
    return load_rules(GAME, set=changes or {})


def matchup(changes=None, strategies=None, **options):
    return Matchup(GAME, rules_with(changes), tuple(strategies or [Adult()] * 4), **options)


def playtest(changes=None, games=30, **options):
    """Every response of some games, as a playtest would note it. Each game has new people."""
    played = matchup(changes, **options)
    batch = play_batch(played, range(games), log_turns=True)
    game, place = np.nonzero(np.arange(batch.turns.shape[1]) < batch.tables["cards_turned"][:, None])
    turns, seats = batch.turns[game, place], played.seats
    attempts = turns["attempts"][:, :seats].ravel()
    return pl.DataFrame(
        {
            "line": np.arange(len(attempts)) + 2,
            "rule": np.array(RULE_NAMES)[turns["rule"]].repeat(seats),
            "seconds": attempts["time"].round(3),
            "right": attempts["right"].copy(),
            "player": [f"p{number}-{seat}" for number in game for seat in range(seats)],
            "course": np.array(COURSES)[batch.tables["course"][game]].repeat(seats),
        }
    )


def check_invariants(played, tables):
    """Every card is somewhere, every response is counted once, and the ranks follow the scores."""
    players, games, reactions = tables["players"], tables["games"], tables["reactions"]
    sums = players.group_by("game", maintain_order=True).agg(pl.col("score", "win", "cards_won").sum())
    assert (sums["score"] + games["unclaimed"] == games["turns"]).all()
    assert (sums["cards_won"] + games["jackpots"] == games["turns"]).all()
    assert np.allclose(sums["win"], 1)
    assert (players.select("^cards_.*$").sum_horizontal() == players["score"]).all()
    assert players["score"].min() >= 0
    winners = players.filter((pl.col("win") > 0) & (pl.col("score") == pl.col("score").max().over("game")))
    assert winners.equals(players.filter(rank=1))
    assert (tables["standings"].filter(point=4)["score"] == players["score"]).all()
    counted = reactions.group_by("game", maintain_order=True).agg(pl.col("responses", "jackpots").sum())
    assert (counted["responses"] == games["turns"] * played.seats).all()
    assert (counted["responses"] == games["decisions"]).all()
    assert (counted["jackpots"] == games["jackpots"] * played.seats).all()
    assert (reactions["errors"] <= reactions["responses"]).all()
    assert reactions["decision_time"].is_finite().all() and games["seconds"].is_finite().all()
