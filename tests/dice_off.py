"""A tiny game in plain Python with only the batch protocol: everybody rolls once, and the highest wins."""

import os
import random
import time

import polars as pl

from gamesim.sim.errors import InputError
from gamesim.sim.protocol import Game, Matchup, Story
from gamesim.sim.runs import Trial
from gamesim.sim.settings import Settings, setting
from gamesim.sim.strategy import Strategy


class DiceOffRules(Settings):
    sides: int = setting(6, "Sides of the die.", ge=1, le=100)
    pause: float = setting(0.0, "Seconds that a game takes.", ge=0)
    fails_from: int | None = setting(None, "The first game that raises an exception.")
    threads: bool = setting(False, "Whether the game claims to free the GIL.")
    pids: bool = setting(False, "Whether to record which process played each game.")


class Roller(Strategy):
    name = "roller"
    bonus = 0


class DiceOff(Game):
    name = "dice-off"
    title = "Dice-Off"
    Rules = DiceOffRules
    player_counts = range(2, 5)

    def scores(self, matchup, number):
        if matchup.rules.fails_from is not None and number >= matchup.rules.fails_from:
            raise KeyError("lost die")
        if matchup.rules.pause:
            time.sleep(matchup.rules.pause)
        dice = random.Random(f"{matchup.seed}/{number // matchup.games_per_deal}")
        seated = [matchup.strategies[index] for index in matchup.seating(range(number, number + 1))[0]]
        return [dice.randint(1, matchup.rules.sides) + getattr(player, "bonus", 0) for player in seated]

    def play(self, matchup, games):
        scores = [score for number in games for score in self.scores(matchup, number)]
        best = pl.col("score") == pl.col("score").max().over("game")
        players = pl.DataFrame({**matchup.player_columns(games), "score": scores}).with_columns(
            rank=pl.col("score").rank("min", descending=True).over("game"), win=best / best.sum().over("game")
        )
        summary = players.group_by("game", "deal", maintain_order=True).agg(tie_break=pl.col("win").max() < 1)
        return {"players": players, "games": summary.with_columns(pid=os.getpid() * matchup.rules.pids)}

    def tell(self, matchup, game_number):
        scores = self.scores(matchup, game_number)
        return Story([f"Seat {seat} rolls {score}." for seat, score in enumerate(scores)], {"scores": scores})

    def check(self, matchup):
        if matchup.rules.sides == 1:
            raise InputError("A die needs two sides. Raise sides.")

    def runs_compiled(self, matchup):
        return matchup.rules.threads


def trial(games, variant=None, seed=0, strategies=None, **rules):
    matchup = Matchup(DiceOff(), DiceOffRules(**rules), strategies or (Roller(), Roller(bonus=1)), seed=seed)
    return Trial(matchup, games, variant)


def rows(planned, table="players"):
    """What one direct call of the game gives, without the runner."""
    return planned.matchup.game.play(planned.matchup, range(planned.games))[table]
