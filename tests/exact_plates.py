"""The best plates by brute force, with its own reading of the plate rules and the printed cards."""

import numpy as np
from kitchen_views import parameters_of

from gamesim.sim.compiling import entry, new_struct, viewed_as
from gamesim.sim.critter_kitchen.rulebook.plates import is_plain_plate, plate_quality, plate_stars
from gamesim.sim.critter_kitchen.state.tokens import FOOD_NAMES, TOKEN_NAMES
from gamesim.sim.dice import DICE
from gamesim.strategies.critter_kitchen import Planner
from gamesim.strategies.critter_kitchen.inventory import INVENTORY, STAR
from gamesim.strategies.critter_kitchen.planner.decisions import correct_cooking
from gamesim.strategies.critter_kitchen.planner.outlook import OUTLOOK, look_ahead
from gamesim.strategies.critter_kitchen.planner.prices import price_pantry
from gamesim.strategies.critter_kitchen.planner.weights import STYLE

# The columns of a way to serve a plate. `NET` leaves out what the menu's courses lose, and `GAIN` does not.
GAIN, NET, USED, SOUP, BISQUE = range(5)


class Cooking:
    """The cooking that is due, at the planner's prices. A set of items is an integer's bits."""

    def __init__(self, rules, view):
        table, me = view.table, view.table.players[view.table.seat]
        self.rules, self.view, self.soup, self.bisque = rules, view, int(me.soup), int(me.bisque)
        self.critic = list(rules.critics)[table.critic.number] if table.critic.kind else None
        self.card = list(rules.restaurateurs)[me.restaurateur.number] if me.restaurateur.kind else None
        self.bonus = 2 * STAR * (self.card == "martha")
        self.required = table.required_foods[table.round_number - 3 : table.round_number].tolist()

        style, outlook = viewed_as(parameters_of(Planner()), STYLE), new_struct(OUTLOOK)
        inventory = new_struct(INVENTORY)
        look_ahead(view, style, outlook)
        price_pantry(view, style, outlook, new_struct(DICE), inventory)
        correct_cooking(view, style, outlook, inventory)
        items = inventory.items[: inventory.count]
        self.names = [TOKEN_NAMES[token] for token in items["token"]]
        self.prices, self.soup_price = items["price"].tolist(), int(inventory.soup_price)
        # An ingredient's lead is lost when it is gone, with all the better ones of its type.
        self.leads = np.array([(0, 0)] * len(items))
        for number, name in enumerate(self.names):
            alike = (other for other in range(number + 1) if self.names[other][:-1] == name[:-1])
            self.leads[number] = sum(1 << other for other in alike), items["course_lead"][number]

    def is_joker(self, name):
        return (self.critic, name[:-1]) == ("badger", "mushroom")

    def value(self, name):
        food, printed = name[:-1], int(name[-1])
        value = 9 if (self.critic, printed) == ("kangaroo", 6) else printed
        value += 2 * (self.card == "goat" and printed == 2)
        value += 3 * (self.card == "bobcat" and food in ("meat", "fish"))
        return value * (2 if (self.critic, food) == ("rabbit", "carrot") else 1)

    def fits(self, spice, name):
        if "spice" not in spice:
            return self.critic == "saint-bernard" and spice.startswith("wine")
        return self.card == "julia" or self.is_joker(name) or spice in ("allspice", f"spice:{name[:-1]}")

    def stars(self, quality, plain):
        tiers = self.rules.thresholds
        stars = 4 if quality >= tiers.four_stars else 2 if quality >= tiers.two_stars else 1
        stars += (self.critic == "capybara") + (self.card == "falcon" and plain)
        stars += self.card == "graham" and quality >= self.rules.restaurateurs["graham"].quality
        return stars * STAR * (quality >= tiers.one_star)

    def dishes(self, foods):
        """Prices, by (items, quality, ingredients, jokers, other types, types with a shared spice)."""
        factor, dishes = 3 if self.critic == "tree-shrew" else 2, {(0, 0, 0, 0, frozenset(), frozenset()): 0}
        enough = max(self.rules.thresholds.four_stars, self.rules.restaurateurs["graham"].quality)
        for number, name in enumerate(self.names):
            food, joker = name[:-1], self.is_joker(name)
            if food not in foods and not joker:
                continue
            spices = [n for n, spice in enumerate(self.names) if n != number and self.fits(spice, name)]
            for (used, quality, count, jokers, types, shared), price in list(dishes.items()):
                if used >> number & 1 or (quality >= enough and jokers + len(types) >= len(foods)):
                    continue
                now = count + 1, jokers + joker, types if joker else types | {food}
                used, price, value = used | 1 << number, price + self.prices[number], self.value(name)
                dishes[used, quality + value * (factor if food in shared else 1), *now, shared] = price
                shared = shared | {food} if self.card == "heron" else shared
                for spice in (spice for spice in spices if not used >> spice & 1):
                    dishes[used | 1 << spice, quality + value * factor, *now, shared] = (
                        price + self.prices[spice]
                    )
        return dishes

    def ways(self, required):
        """A row for each way to serve a plate, the best first."""
        foods = [food for place, food in enumerate(FOOD_NAMES) if required >> place & 1]
        ways = {(0, 0, 0): 0}
        for (used, quality, count, jokers, types, _), price in self.dishes(foods).items():
            for bisque in range(self.bisque + 1 if used else 0):
                most = 0
                for soup in range(max(len(foods) - len(types) - jokers - bisque, 0), self.soup + 1):
                    poured = soup + 3 * bisque
                    stars = self.stars(quality + poured, poured == 0 and count == len(foods))
                    net = stars - price - poured * self.soup_price
                    if stars > most and net > ways.get((used, soup, bisque), -self.bonus):
                        ways[used, soup, bisque] = net
                    most = max(most, stars)
        rows = np.array([(net, net, *way) for way, net in ways.items()])
        for gone, lead in self.leads:
            rows[:, GAIN] -= lead * (rows[:, USED] & gone == gone)
        return np.ascontiguousarray(rows[np.argsort(-rows[:, GAIN])])

    def worth_of(self, choice):
        """By the engine's scoring. Of tokens alike it uses the last, which the menu misses least."""
        view, worth, used = self.view, self.bonus * all(choice.plates["count"]), 0
        effects = view.table.effects[view.table.seat]
        for required, plate in zip(self.required, choice.plates, strict=True):
            quality = plate_quality(view.rules, effects, plate)
            worth += STAR * plate_stars(view.rules, effects, quality, is_plain_plate(required, plate))
            worth -= int(plate.soup + 3 * plate.bisque) * self.soup_price
            for serving in plate.servings[: plate.count]:
                for token in [serving.token] + [serving.spice] * bool(
                    serving.spice and not serving.shares_spice
                ):
                    alike = (n for n, name in enumerate(self.names) if name == TOKEN_NAMES[token])
                    number = max(n for n in alike if not used >> n & 1)
                    worth, used = worth - self.prices[number], used | 1 << number
        return int(worth - sum(lead for gone, lead in self.leads if used & gone == gone))

    def best_worth(self, at_least=0):
        ways = sorted(map(self.ways, self.required), key=len)
        return _best_of(*ways, self.leads, self.soup, self.bisque, self.bonus, at_least)


@entry
def _best_of(firsts, seconds, thirds, leads, soup, bisque, bonus, best):
    """Plates together gain no more than apart, so each loop can stop early."""
    for a in range(len(firsts)):
        for b in range(len(seconds)):
            hoped = bonus + firsts[a, GAIN] + seconds[b, GAIN]
            if hoped + thirds[0, GAIN] <= best:
                break
            soup_left = soup - firsts[a, SOUP] - seconds[b, SOUP]
            bisque_left = bisque - firsts[a, BISQUE] - seconds[b, BISQUE]
            if firsts[a, USED] & seconds[b, USED] or soup_left < 0 or bisque_left < 0:
                continue
            used = firsts[a, USED] | seconds[b, USED]
            for c in range(len(thirds)):
                if hoped + thirds[c, GAIN] <= best:
                    break
                if thirds[c, USED] & used or thirds[c, SOUP] > soup_left or thirds[c, BISQUE] > bisque_left:
                    continue
                worth = firsts[a, NET] + seconds[b, NET] + thirds[c, NET]
                worth += bonus * (min(firsts[a, USED], seconds[b, USED], thirds[c, USED]) > 0)
                for number in range(len(leads)):
                    worth -= leads[number, 1] * (leads[number, 0] & ~(used | thirds[c, USED]) == 0)
                best = max(best, worth)
    return best
