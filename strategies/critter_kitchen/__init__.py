"""Critter Kitchen's built-in strategies. Subclass one to write your own."""

from ...sim.critter_kitchen.player import KitchenStrategy
from ..roster import Roster
from .random_play import Random

ROSTER = Roster(base=KitchenStrategy, strategies=(Random,), default="random", ladder=("random",))
