"""A game whose statistics are known: a score is a sum of normal draws and of whatever was planted."""

import numpy as np
import polars as pl
from scipy.special import ndtri

from gamesim.sim.errors import InputError
from gamesim.sim.protocol import Game, Measure, Story
from gamesim.sim.settings import Settings, setting
from gamesim.sim.strategy import Strategy
from gamesim.strategies.roster import Roster

CARDS = ("ace", "king", "queen", "jack")
ROUNDS = 4
BEATS = {("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")}


class RaffleRules(Settings):
    base: int = setting(20, "Points that everybody gets", ge=0, le=100)
    cap: int = setting(100, "May not be under base, and does nothing else", ge=0, le=100)
    deal_sd: float = setting(4.0, "SD of what the deal gives", ge=0)
    first_bonus: float = setting(0.0, "For seat 0", status="disputed", other_readings=[6.0])
    ace_bonus: int = setting(0, "For whoever holds the ace", ge=-20, le=20)
    paint: str = setting("red", "Does nothing", status="assumed", other_readings=["blue"])
    duel_bonus: int = setting(0, "For each of two players", status="assumed", other_readings=[1])
    thrift_bonus: float = setting(0.0, "For each thrifty player")


class Steady(Strategy):
    name = "steady"
    skill = 0.0
    dice_sd = 3.0


def _kind(name, **parameters):
    return type(name.capitalize(), (Steady,), {"name": name, "__module__": __name__, **parameters})


# Only a strategy with code of its own gives a second opinion.
Thrifty = _kind("thrifty", idea=lambda self: "spend little")
Clumsy, Rigid = _kind("clumsy", skill=-3.0), _kind("rigid", dice_sd=0.0)
Rock, Paper, Scissors = _kind("rock"), _kind("paper"), _kind("scissors")


def _uniform(key, numbers, columns):
    """A row of draws for each number, whatever batch it is in."""
    word = (numbers[:, None] * 64 + np.arange(columns)).astype(np.uint64) + np.uint64(hash(key) % 2**63)
    for factor in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        word = (word ^ word >> np.uint64(31)) * np.uint64(factor)
    return ((word >> np.uint64(12)) + 0.5) / 2.0**52


class Raffle(Game):
    name = "raffle"
    title = "Raffle"
    Rules = RaffleRules
    player_counts = range(2, 5)
    roster = Roster(
        Steady,
        (Steady, Thrifty, Clumsy, Rigid, Rock, Paper, Scissors),
        default="steady",
        ladder=("clumsy", "steady"),
        deep_ladder=("steady:skill=3",),
        competent=("steady", "thrifty"),
    )

    def play(self, matchup, games):
        rules, seats, seating = matchup.rules, matchup.seats, matchup.seating(games)
        deals, numbers = matchup.deals(games), np.arange(games.start, games.stop)
        dealt = ndtri(_uniform((matchup.seed, 0), deals, seats * ROUNDS)).reshape(-1, seats, ROUNDS)
        running = dealt.cumsum(axis=2) * rules.deal_sd / ROUNDS**0.5
        cards = _uniform((matchup.seed, 1), deals, len(CARDS)).argsort(axis=1)[:, :seats]
        dice = ndtri(_uniform((matchup.seed, 2, matchup.dice_seed), numbers, seats))
        own = np.array([(self._edge(matchup, one), one.dice_sd) for one in matchup.strategies])[seating]
        planted = rules.first_bonus * (np.arange(seats) == 0) + rules.ace_bonus * (cards == 0)
        bonus = rules.base + rules.duel_bonus * (seats == 2) + planted + own[..., 0] + own[..., 1] * dice
        running[..., -1] += bonus
        score = running[..., -1]
        rank = (score[:, None, :] > score[:, :, None]).sum(axis=2) + 1
        winners = (rank == 1).sum(axis=1)
        players = {
            "score": score.ravel(),
            "rank": rank.ravel(),
            "win": ((rank == 1) / winners[:, None]).ravel(),
            "card": pl.Series(CARDS).gather(cards.ravel()),
            "points_dealt": (score - bonus).ravel(),
            "points_bonus": bonus.ravel(),
        }
        standings = {"point": np.tile(np.arange(1, ROUNDS + 1), score.size), "score": running.ravel()}
        return {
            "players": pl.DataFrame(matchup.player_columns(games) | players),
            "games": pl.DataFrame(matchup.game_columns(games) | {"tie_break": winners > 1}),
            "standings": pl.DataFrame(matchup.player_columns(games, ROUNDS) | standings),
        }

    @staticmethod
    def _edge(matchup, strategy):
        prey = any((strategy.name, other.name) in BEATS for other in matchup.strategies)
        return strategy.skill + 3 * prey + matchup.rules.thrift_bonus * (strategy.name == "thrifty")

    def tell(self, matchup, game_number):
        return Story([], {})

    def check(self, matchup):
        if matchup.rules.cap < matchup.rules.base:
            raise InputError("cap is under base. Raise cap.")

    def runs_compiled(self, matchup):
        return True

    def measures(self, rules):
        edge = pl.col("win") - 1 / pl.len().over("game")
        return [
            *(
                Measure(
                    f"card_edge.{card}", "Less even", "players", edge, pl.col("card") == card, unit="share"
                )
                for card in CARDS
            ),
            Measure(
                "card_edge.two", "Not in the deck", "players", edge, unit="share", unavailable="Add a two."
            ),
            Measure(
                "joker", "Never dealt", "players", pl.col("win"), pl.col("card") == "joker", unit="share"
            ),
        ]


def analysed(command, folder, *arguments, **options):
    """A command's result on this game. Nothing is drawn or written until it is asked for."""
    return command(Raffle(), *arguments, out=folder, report=False, **options)


def row_of(result, table, **cells):
    """The one row of a report's table that has these cells."""
    return result.table(table).filter(**cells).row(named=True, by_predicate=pl.lit(True))


def covers(row, column, truth):
    return row[f"{column}_low"] <= truth <= row[f"{column}_high"]
