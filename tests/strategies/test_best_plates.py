"""The planner's plates against a brute force that has its own reading of the plate rules."""

import random
from functools import cache
from itertools import combinations, product

import pytest
from kitchen_views import RULES, choice_of, parameters_of, view_of

from gamesim.sim.compiling import new_struct, viewed_as
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.rulebook.plates import is_plain_plate, plate_quality, plate_stars
from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.critter_kitchen.state.tokens import FOOD_NAMES, TOKEN_NAMES
from gamesim.sim.dice import DICE
from gamesim.sim.rules import load_rules
from gamesim.strategies.critter_kitchen import Planner
from gamesim.strategies.critter_kitchen.inventory import INVENTORY, STAR
from gamesim.strategies.critter_kitchen.planner.outlook import OUTLOOK, look_ahead
from gamesim.strategies.critter_kitchen.planner.prices import price_pantry
from gamesim.strategies.critter_kitchen.planner.weights import STYLE

# Low thresholds let a small pantry fill three plates.
LOW = load_rules(
    GAME,
    set=["thresholds.one_star=4", "thresholds.two_stars=8", "thresholds.four_stars=13"]
    + ["restaurateurs.graham.quality=16"],
)


class BruteForce:
    def __init__(self, rules, critic, restaurateur, inventory):
        self.rules, self.critic, self.restaurateur = rules, critic, restaurateur
        self.items = inventory.items[: inventory.count]
        self.names = [TOKEN_NAMES[item.token] for item in self.items]
        self.soup_price = int(inventory.soup_price)
        self.qualities = cache(self.qualities)
        self.price = cache(self.price)

    def price(self, used):
        price = sum(int(self.items[number].price) for number in used)
        for food in FOOD_NAMES:
            for number in (number for number, name in enumerate(self.names) if name[:-1] == food):
                if number not in used:
                    break
                price += int(self.items[number].course_lead)
        return price

    def value(self, name):
        food, printed = name[:-1], int(name[-1])
        value = 9 if (self.critic, printed) == ("kangaroo", 6) else printed
        value += 2 * (self.restaurateur == "goat" and printed == 2)
        value += 3 * (self.restaurateur == "bobcat" and food in ("meat", "fish"))
        return value * (2 if (self.critic, food) == ("rabbit", "carrot") else 1)

    def fits(self, spice, name):
        if "spice" not in spice:
            return self.critic == "saint-bernard" and spice.startswith("wine")
        anything = self.restaurateur == "julia" or (self.critic, name[:-1]) == ("badger", "mushroom")
        return anything or spice in ("allspice", f"spice:{name[:-1]}")

    def qualities(self, used, required):
        """(quality, missing types, ingredients) for each way to put exactly these items on a plate."""
        found = set()
        for count in range(1, len(used) + 1):
            for served in combinations(used, count):
                names = [self.names[number] for number in served]
                jokers = sum((self.critic, name[:-1]) == ("badger", "mushroom") for name in names)
                foods = [name[:-1] for name in names if (self.critic, name[:-1]) != ("badger", "mushroom")]
                if not set(foods) <= set(required):
                    continue
                spices = [self.names[number] for number in used if number not in served]
                for targets in product(range(count), repeat=len(spices)):
                    pairs = zip(spices, targets, strict=True)
                    if len(set(targets)) < len(targets) or not all(self.fits(s, names[t]) for s, t in pairs):
                        continue
                    if self.restaurateur == "heron":
                        targets = [
                            n for n in range(count) if names[n][:-1] in {names[t][:-1] for t in targets}
                        ]
                    factor = 3 if self.critic == "tree-shrew" else 2
                    quality = sum(
                        self.value(name) * (factor if n in targets else 1) for n, name in enumerate(names)
                    )
                    found.add((quality, max(len(set(required) - set(foods)) - jokers, 0), count))
        return found

    def stars(self, used, required, soup, bisque):
        """None if these make no plate that scores."""
        tiers, options = self.rules.thresholds, []
        for quality, missing, count in self.qualities(used, required):
            quality += soup + 3 * bisque
            if missing <= soup + bisque and quality >= tiers.one_star:
                stars = 4 if quality >= tiers.four_stars else 2 if quality >= tiers.two_stars else 1
                stars += self.critic == "capybara"
                stars += self.restaurateur == "falcon" and soup + bisque == 0 and count == len(required)
                stars += (
                    self.restaurateur == "graham" and quality >= self.rules.restaurateurs["graham"].quality
                )
                options.append(stars)
        return max(options, default=None)

    def best(self, plates, soup, bisque):
        # Each entry is (items used, soup left, bisque left, every plate served): the most stars so far.
        reached = {((), soup, bisque, True): 0}
        for required in plates:
            after = {}
            for (used, soup_left, bisque_left, all_served), so_far in reached.items():
                options = [((used, soup_left, bisque_left, False), so_far)]
                free = [number for number in range(len(self.names)) if number not in used]
                for taken in (each for count in range(len(free)) for each in combinations(free, count + 1)):
                    if self.qualities(taken, required):
                        for s, b in product(range(soup_left + 1), range(bisque_left + 1)):
                            if (stars := self.stars(taken, required, s, b)) is not None:
                                key = (
                                    tuple(sorted(used + taken)),
                                    soup_left - s,
                                    bisque_left - b,
                                    all_served,
                                )
                                options.append((key, so_far + stars))
                for key, stars in options:
                    after[key] = max(after.get(key, 0), stars)
            reached = after
        return max(
            self.worth(stars, used, soup - soup_left + 3 * (bisque - bisque_left), all_served)
            for (used, soup_left, bisque_left, all_served), stars in reached.items()
        )

    def worth(self, stars, used, poured, all_served):
        stars += 2 * (self.restaurateur == "martha" and all_served)
        return stars * STAR - self.price(used) - poured * self.soup_price

    def worth_of(self, view, choice):
        table, effects = view.table, view.table.effects[0]
        stars, poured, names = 0, 0, []
        for number, plate in enumerate(choice.plates):
            plain = is_plain_plate(table.required_foods[table.round_number - 3 + number], plate)
            quality = plate_quality(view.rules, effects, plate)
            stars += plate_stars(view.rules, effects, quality, plain)
            poured += int(plate.soup + 3 * plate.bisque)
            for serving in plate.servings[: plate.count]:
                names += [serving.token] + [serving.spice] * bool(serving.spice and not serving.shares_spice)
        names, all_served = sorted(TOKEN_NAMES[token] for token in names), all(choice.plates["count"])
        same_tokens = combinations(range(len(self.names)), len(names))
        return max(
            self.worth(stars, used, poured, all_served)
            for used in same_tokens
            if sorted(self.names[number] for number in used) == names
        )


def check_a_random_cooking(dice, critic, restaurateur, size):
    challenges = [card.foods for card in dice.sample(list(RULES.challenges.values()), 3)]
    plates = (challenges[0], challenges[1], challenges[2][:2])
    foods = [*dice.choice(plates), *dice.choice(plates), "mushroom", "wine"]
    pantry = [f"{food}{dice.randint(2, 7)}" for food in [*foods[:2], *dice.sample(foods, size - 4)]]
    pantry += [dice.choice(["allspice", f"spice:{dice.choice(foods)}", f"{foods[0]}6"]) for _ in range(2)]
    rules, soup, bisque = dice.choice([RULES, LOW, LOW]), dice.randint(0, 3), dice.randint(0, 1)
    at = {"soup": soup, "bisque": bisque, "round_number": dice.choice([3, 6])}
    view = view_of(Due.COOK, pantry, rules, critic, restaurateur, plates=plates, **at)

    style, outlook, inventory = (
        viewed_as(parameters_of(Planner()), STYLE),
        new_struct(OUTLOOK),
        new_struct(INVENTORY),
    )
    look_ahead(view, style, outlook)
    price_pantry(view, style, outlook, new_struct(DICE), inventory)
    brute_force = BruteForce(rules, critic, restaurateur, inventory)
    best = brute_force.best(plates, soup, bisque)
    assert brute_force.worth_of(view, choice_of(Planner(), view)) == best, (pantry, plates, at)
    return best


@pytest.mark.parametrize("critic", [None, *RULES.critics])
def test_the_plates_are_the_best_under_every_restaurateur(critic):
    dice = random.Random(str(critic))
    for name in [None, *RULES.restaurateurs]:
        # Where serving nothing is best, that is checked too, and then another pantry is drawn.
        assert any(check_a_random_cooking(dice, critic, name, 7) > 0 for _ in range(6))
