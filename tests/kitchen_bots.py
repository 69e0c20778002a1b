"""Strategies as users write them, and a way to play them."""

import math

from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.catalog import load_strategies
from gamesim.strategies.critter_kitchen import Random, compiled

RESTAURATEURS = {"setup.restaurateurs": True}
LIKING = {"fish": 2, "wine": 0.5}
DULL = ["soup", "zous-chef"]


def matchup(strategy, others=Random, seats=4, settings=(), seed=3):
    strategies = load_strategies(GAME, [strategy, *[others] * (seats - 1)])
    return Matchup(GAME, load_rules(GAME, set=settings), strategies, seed=seed)


def rows(matchup, games=range(20)):
    """Every table, without the strategies' names."""
    tables = GAME.play(matchup, games)
    return {name: table.drop("strategy", strict=False).to_dicts() for name, table in tables.items()}


def compiled_twin(kind):
    return compiled(type(kind.__name__, (kind,), {"__module__": kind.__module__}))


def echo_of(base):
    class Echo(base):
        """Overrides every decision, only to return the inherited choice by name."""

        def restaurateur(self, view, dice):
            return super().restaurateur(view, dice)

        def plan(self, view, dice):
            return [location.name for location in super().plan(view, dice)]

        def pick(self, view, dice):
            return super().pick(view, dice).name

        def rumor_slot(self, view, dice):
            return super().rumor_slot(view, dice)

        def consolation(self, view, dice):
            return super().consolation(view, dice)

        def cook(self, view, dice):
            return [[item.name for item in plate] for plate in super().cook(view, dice)]

        def keep(self, view, dice):
            return super().keep(view, dice)

        def menu(self, view, dice):
            return [item.name for item in super().menu(view, dice)]

    return Echo


def worth_of(location, bonus=0):
    return sum(item.value for item in location.items) + 3 * location.face_down + bonus


class Natural(Random):
    """Every decision, in as many natural ways as will fit."""

    greed = 1.5
    patience = 2
    favorite = "cheese"
    bold = True

    def worth(self, view, item):
        wanted = any(item.food in challenge.foods for challenge in view.challenges)
        return item.value * LIKING.get(item.food, 1) + self.greed * wanted + (item.food == self.favorite)

    def restaurateur(self, view, dice):
        return "anthony" if "anthony" in view.restaurateurs else dice.choice(view.restaurateurs)

    def plan(self, view, dice):
        places = sorted(view.locations, key=lambda at: worth_of(at) + dice.uniform(0, 2), reverse=True)
        if view.round <= self.patience:
            places.sort(key=worth_of)
        return places[: len(view.chefs)]

    def pick(self, view, dice):
        fish = [item for item in view.offer if item.food == "fish" and item not in view.pantry]
        if fish and self.bold:
            return fish[-1]
        if view.may_leave and all(item in DULL for item in view.offer):
            return "leave"
        if view.location.kind == "soup-truck" and view.chef.carries > view.room or dice.roll() == 1:
            return super().pick(view, dice)
        best = None
        for item in view.offer:
            if best is None or item.printed > best.printed:
                best = item
        if len({item.food for item in view.pantry}) < 3 and max(other.stars for other in view.others) == 0:
            return best
        return max(view.offer, key=lambda item: (math.sqrt(self.worth(view, item)), item.kind == "spice"))

    def rumor_slot(self, view, dice):
        return max(view.unseen_rumors)

    def consolation(self, view, dice):
        return "bag" if view.me.soup > 1 else "soup"

    def cook(self, view, dice):
        plates = super().cook(view, dice)
        for number, plate in enumerate(plates):
            if view.quality(plate) < view.thresholds[1]:
                plates[number] = []
        return plates if view.stars(plates) > 0 else []

    def keep(self, view, dice):
        return dice.sample(view.pantry, view.fridge)

    def menu(self, view, dice):
        best = {}
        for item in view.pantry:
            if item.kind == "ingredient":
                best[item.food] = item
        menu = list(best.values())
        spice = next(
            (item for item in view.pantry if item.kind == "spice" and menu and view.fits(item, menu[0])), None
        )
        if spice:
            menu[0] = menu[0].spiced(spice)
        return menu
