"""Critter Kitchen's built-in strategies. Subclass one to write your own."""

from ...sim.critter_kitchen.python_api.strategy import KitchenStrategy
from ..roster import Roster
from .greedy import Greedy
from .planner import Casual, ChallengeFirst, CriticFirst, Heuristic, Planner, Rival, RumorSeeker
from .random_play import Random
from .search import Search
from .translator.marking import compiled

__all__ = [
    "Casual",
    "ChallengeFirst",
    "CriticFirst",
    "Greedy",
    "Heuristic",
    "Planner",
    "Random",
    "Rival",
    "RumorSeeker",
    "Search",
    "compiled",
]

KitchenStrategy._adviser = Planner

ROSTER = Roster(
    base=KitchenStrategy,
    strategies=(
        Planner,
        Heuristic,
        ChallengeFirst,
        CriticFirst,
        RumorSeeker,
        Casual,
        Search,
        Greedy,
        Random,
        Rival,
    ),
    default="planner",
    ladder=("random", "greedy", "planner"),
    deep_ladder=("search:budget=20", "search:budget=40", "search"),
    competent=("planner", "heuristic", "challenge-first", "critic-first", "rumor-seeker"),
    solo_rival="rival",
)
