"""Strategies of your own for Critter Kitchen: `gamesim run critter-kitchen --strategy my_bots.py:Hoarder`."""

from gamesim.strategies.critter_kitchen import Planner, compiled


class Hoarder(Planner):
    """Grabs any high ingredient of a type that it lacks. All else it leaves to the planner."""

    at_least = 5

    def pick(self, view, dice):
        held = [item.food for item in view.pantry]
        prizes = [item for item in view.offer if item.value >= self.at_least and item.food not in held]
        if prizes:
            return max(prizes, key=lambda item: item.value)
        return super().pick(view, dice)


@compiled
class FastHoarder(Hoarder):
    """The same player, as machine code."""


class Miser(Planner):
    """Cooks without its best ingredients, which it saves for the critic."""

    saves_from = 6

    def cook(self, view, dice):
        return view.best_plates([item for item in view.pantry if item.value < self.saves_from])
