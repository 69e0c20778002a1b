"""Each playtester's own speed, and how much people differ."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import chdtri

from .....sim.ratto_zakko.answers import action_for
from .....sim.ratto_zakko.packing import movement_time
from .....sim.ratto_zakko.rules import Rules
from ....statistics import CONFIDENCE, Estimate
from .observations import SHORTEST

#: With fewer right responses than this, a player is treated as a stranger of unknown speed.
MIN_RESPONSES = 15
MIN_PLAYERS = 6
STRANGER = -1
_ROUNDS = 30


@dataclass(frozen=True)
class Speeds:
    #: For each observation, its player's place in `values`, or `STRANGER`.
    players: NDArray[np.int64]
    #: A first estimate of each player's log slowing, against the typical playtester.
    values: NDArray[np.float64]
    #: Unknown with fewer than `MIN_PLAYERS`.
    spread: Estimate


def estimate_speeds(rules: Rules, observed: pl.DataFrame) -> Speeds:
    """Split the log decision times of right responses into a part for the rule and a part for the player."""
    movement = {rule: movement_time(rules, action_for(rules, rule)) for rule in observed["rule"].unique()}
    decision = (pl.col("seconds") - pl.col("rule").replace_strict(movement)).clip(SHORTEST)
    rows = (
        observed.filter("right", pl.col("player") != "")
        .filter(pl.len().over("player") >= MIN_RESPONSES)
        .with_columns(time=decision.log(), speed=0.0)
    )
    time, speed = pl.col("time"), pl.col("speed")
    for _ in range(_ROUNDS):
        rows = rows.with_columns(own=time - (time - speed).mean().over("rule"))
        rows = rows.with_columns(speed=pl.col("own").mean().over("player"))
    players = rows.group_by("player", maintain_order=True).agg(
        speed.first(), noise=pl.col("own").var() / pl.len()
    )
    players = players.with_columns(speed - speed.mean()).with_row_index("place")
    known = observed.join(players, on="player", how="left", maintain_order="left")["place"].cast(pl.Int64)
    spread = _spread(players["speed"].to_numpy(), players["noise"].to_numpy())
    return Speeds(known.fill_null(STRANGER).to_numpy(), players["speed"].to_numpy(), spread)


def _spread(speeds: NDArray[np.float64], noise: NDArray[np.float64]) -> Estimate:
    """The SD of the players' speeds, less what chance adds to it, with the chi-squared interval."""
    if len(speeds) < MIN_PLAYERS:
        return Estimate()
    freedom, tail = len(speeds) - 1, (1 - CONFIDENCE) / 2
    variances = speeds @ speeds / np.array([freedom, chdtri(freedom, tail), chdtri(freedom, 1 - tail)])
    value, low, high = np.sqrt(np.clip(variances - noise.mean(), 0, 1)).tolist()
    return Estimate(value, low, high)
