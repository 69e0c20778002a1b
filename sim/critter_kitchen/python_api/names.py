"""Every name that a view can show, in one list, so that compiled code can look them up by number."""

from itertools import accumulate

from ..rulebook.locations import location_names
from ..settings import Rules
from ..state.kinds import CHEF_NAMES, PLACE_NAMES
from ..state.structs import MOST_CARDS, MOST_LOCATIONS
from ..state.tokens import FOOD_NAMES

ITEM_KINDS = ("ingredient", "spice", "rumor", "soup", "bisque", "zous-chef", "leave")
_FIXED = (("",), FOOD_NAMES, ITEM_KINDS, CHEF_NAMES, PLACE_NAMES, ("soup", "bag"))
FIXED_NAMES = [name for names in _FIXED for name in names]

# Where each sort of name starts in the list.
NO_NAME, FOOD, ITEM_KIND, CHEF, PLACE, CONSOLATION, LOCATION = accumulate(map(len, _FIXED), initial=0)
CHALLENGE, CRITIC, RUMOR, ZOUS_CHEF, RESTAURATEUR, NAMES = accumulate(
    [MOST_CARDS] * 5, initial=LOCATION + MOST_LOCATIONS
)


def all_names(rules: Rules, seats: int) -> list[str]:
    names = FIXED_NAMES + [""] * (NAMES - LOCATION)
    lists = {
        LOCATION: location_names(seats),
        CHALLENGE: list(rules.challenges),
        CRITIC: list(rules.critics),
        RUMOR: list(rules.rumors),
        ZOUS_CHEF: list(rules.zous_chefs),
        RESTAURATEUR: list(rules.restaurateurs),
    }
    for start, some in lists.items():
        names[start : start + len(some)] = some
    return names
