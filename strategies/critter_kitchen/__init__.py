"""Critter Kitchen's built-in strategies. Subclass one to write your own."""

from ...sim.critter_kitchen.player import KitchenStrategy
from ..roster import Roster
from .greedy import Greedy
from .planner import Casual, ChallengeFirst, CriticFirst, Planner, Rival, RumorSeeker
from .random_play import Random

ROSTER = Roster(
    base=KitchenStrategy,
    strategies=(Planner, ChallengeFirst, CriticFirst, RumorSeeker, Casual, Greedy, Random, Rival),
    default="planner",
    ladder=("random", "greedy", "planner"),
    competent=("planner", "challenge-first", "critic-first", "rumor-seeker"),
    solo_rival="rival",
)
