"""All that a critic, a restaurateur or a zous-chef can do. A card is a few of these, with their numbers."""

import re

from ..state.kinds import Worded


class Effect(Worded):
    """An effect takes the numbers that its sentence names. `rulebook/effects.py` applies them in this order.

    `{which}` is the ingredients that `foods` and `value` single out, and `{types}` goes by `foods` alone.
    """

    NEW_VALUE = "Every {which} counts as {worth}{where}."
    ADD_VALUE = "Every {which} is worth {bonus} more{where}."
    MULTIPLY_VALUE = "Every {which} counts {factor} times{where}."
    INGREDIENT_STARS = "Every {types} in the menu pays {stars}{at_least}."
    JOINS_COURSE = "Every {which} joins its course, however full that is."
    NO_FRIDGE = "Every {which} is kept in the open, outside the fridge."
    ANY_TYPE = "Any {types} can stand in for any type, with any spice."
    ACTS_AS_SPICE = "Any {types} can be spent as an allspice."
    PAIRING = "Any {types} can be paired with a menu ingredient of its printed value, for {stars} more."
    BEST_COURSE_STARS = "The best course of {types} pays {stars} more."
    LARGE_COURSE = "A single course of the menu has room for {amount} ingredients."
    SPICE_FACTOR = "A spice multiplies by {factor}."
    WILD_SPICES = "Any spice fits any ingredient."
    SHARED_SPICES = "On a plate, one spice serves all ingredients of a printed type."
    RUMOR_SPICES = "Rumor tokens can spice anything in the menu."
    PLATE_STARS = "Every challenge plate that scores gets {stars} more."
    PLAIN_PLATE_STARS = "A soupless plate with one of each type gets {stars} more."
    QUALITY_STARS = "A plate that reaches {quality} gets {stars} more."
    FULL_COOKING_STARS = "A cooking in which every plate scores gets {stars} more."
    CONSOLATION_DRAW = "May draw from the bag instead of taking a consolation."
    EXTRA_RUMOR = "Sees an extra rumor, which scores for everybody."
    MOVE_UP = "Moves up {amount} in priority after each round's shopping."
    DRAW_IN_FRONT = "Draws {bonus} from the bag if in front when a round's shopping ends."
    # From here on they are zous-chefs' abilities.
    ROOM_ALONE = "Has room for {amount} when no other chef comes."
    GOES_FIRST = "Goes first, and nobody loses priority there."
    DRAW_WITH_EQUALS = "If chefs of the same size meet there, each of them draws {amount}."
    TO_THE_FRONT = "On arrival, takes the player to the front in priority."
    STOCK_ON_ARRIVAL = "On arrival, adds {amount} from the bag to the location."
    STOCK_ON_TURN = "Adds {amount} from the bag to the location just before picking."
    SOUP_FOR_LOWEST = "Gets {amount} soup for taking a lowest ingredient."
    BRINGS_BOWL = "When done, brings the truck's bisque, or else a soup."
    STARS_IF_LAST = "When done, pays {stars} if the player is at the back in priority."
    DRAW_WHEN_DONE = "When done, draws {amount} from the bag."
    EXTRA_PICKS = "When done, picks {amount} more, from the bag if nothing is left."
    TRUCK_PICKS = "When done, picks {amount} more at the Soup Truck."

    @property
    def key(self) -> str:
        """Its name in a rules file."""
        return self.name.lower().replace("_", "-")

    @property
    def needs(self) -> list[str]:
        """The numbers that it must be given. The last says how strong it is."""
        return re.findall(r"{(stars|bonus|worth|factor|amount|quality)}", self.words)

    @property
    def takes(self) -> list[str]:
        """Those, and the ones that narrow it to some ingredients."""
        foods = ["food", "foods"] if re.search("{(which|types)}", self.words) else []
        value = ["value"] if re.search("{(which|at_least)}", self.words) else []
        return self.needs + foods + value


EFFECT_KEYS = {effect.key: effect for effect in Effect}
TABLE_EFFECTS = [effect for effect in Effect if effect < Effect.ROOM_ALONE]
ZOUS_CHEF_EFFECTS = [effect for effect in Effect if effect >= Effect.ROOM_ALONE]
