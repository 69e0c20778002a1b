"""Between users' plain answers and the engine's choice struct. All of it runs both as Python and compiled.

An answer is checked here as far as writing it safely needs. Whether it is legal is the engine's to say.
"""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, NamedTuple

from ...compiling import Struct
from ..rulebook.locations import count_locations
from ..rulebook.rounds import count_chefs
from ..state.kinds import CONSOLATION_BAG, CONSOLATION_SOUP, Due
from ..state.piles import PILE_ROOM
from ..state.structs import MOST_SERVINGS
from ..state.tokens import BISQUE, RUMOR_SLOTS, SOUP, food_of
from . import codes, names
from .codes import OTHER_TEXT, code_of, part_of, serving_code
from .items import Item, item_with, items_in, token_of
from .mistakes import Refusal
from .parts import name_at
from .view_parts import Location, card_name, location_at


def listed(answer: Any) -> Any:
    """A list, a tuple or a generator. A set would give another order in each process."""
    if type(answer) is list:
        return answer
    if isinstance(answer, str | Mapping | Set) or not isinstance(answer, Iterable):
        raise Refusal("a list is needed")
    return list(answer)


def write_restaurateur(view: Any, choice: Struct, answer: Any) -> None:
    for option in range(view._view.rules.restaurateurs_dealt):
        if code_of(answer) == code_of(
            card_name(view, names.RESTAURATEUR, view._view.hand.restaurateurs[option])
        ):
            choice.option = option
            return
    raise Refusal("it must be one of view.restaurateurs")


def read_restaurateur(view: Any, choice: Struct) -> str:
    return card_name(view, names.RESTAURATEUR, view._view.hand.restaurateurs[choice.option])


def write_plan(view: Any, choice: Struct, answer: Any) -> None:
    table, locations = view._view.table, listed(answer)
    if len(locations) != count_chefs(table, table.seat):
        raise Refusal("a plan needs one location for each of view.chefs")
    for chef, location in enumerate(locations):
        choice.plan[chef] = location_number(view, location)


def location_number(view: Any, location: Any) -> int:
    code = code_of(location)
    for number in range(count_locations(view._view.table)):
        if code == code_of(name_at(view, names.LOCATION + number)):
            return number
    raise Refusal("each chef must go to one of view.locations")


def read_plan(view: Any, choice: Struct) -> list[Location]:
    table = view._view.table
    return [location_at(view, choice.plan[chef]) for chef in range(count_chefs(table, table.seat))]


def write_pick(view: Any, choice: Struct, answer: Any) -> None:
    choice.token = token_of(answer)


def read_pick(view: Any, choice: Struct) -> Item:
    return item_with(view, choice.token)


def write_rumor_slot(view: Any, choice: Struct, answer: Any) -> None:
    for slot in range(RUMOR_SLOTS):
        if answer == slot + 1:
            choice.option = slot
            return
    raise Refusal("it must be one of view.unseen_rumors")


def read_rumor_slot(view: Any, choice: Struct) -> int:
    return choice.option + 1


def write_consolation(view: Any, choice: Struct, answer: Any) -> None:
    for option in (CONSOLATION_SOUP, CONSOLATION_BAG):
        if code_of(answer) == code_of(name_at(view, names.CONSOLATION + option)):
            choice.option = option
            return
    raise Refusal("it must be 'soup' or 'bag'")


def read_consolation(view: Any, choice: Struct) -> str:
    return name_at(view, names.CONSOLATION + choice.option)


def write_plate(plate: Struct, answer: Any) -> None:
    count = soup = bisque = 0
    for item in listed(answer):
        code = code_of(item)
        if code == SOUP:
            soup += 1
        elif code == BISQUE:
            bisque += 1
        elif code == 0 or code >= OTHER_TEXT:
            raise Refusal("a plate or a menu is a list of items, such as 'fish5 + spice:fish'")
        elif count == MOST_SERVINGS:
            raise Refusal("that is more ingredients than gamesim allows on one plate or menu")
        else:
            serving, served_as = plate.servings[count], part_of(code, codes.SERVED_AS)
            serving.token = token = part_of(code, codes.TOKEN)
            serving.food = served_as - 1 if served_as else food_of(token)
            serving.spice = part_of(code, codes.SPICE)
            serving.shares_spice = part_of(code, codes.SHARED) != 0
            serving.pairing = part_of(code, codes.PAIRING)
            count += 1
    plate.count, plate.soup, plate.bisque = count, soup, bisque


def read_plate(view: Any, plate: Struct) -> list[Item]:
    items = []
    for place in range(plate.count):
        each = plate.servings[place]
        code = serving_code(each.token, each.food, each.spice, each.shares_spice, each.pairing)
        items.append(item_with(view, code))
    for bowl in range(plate.soup + plate.bisque):
        items.append(item_with(view, SOUP if bowl < plate.soup else BISQUE))
    return items


def write_cook(view: Any, choice: Struct, answer: Any) -> None:
    plates, count = listed(answer), view._view.rules.plates_per_cooking
    if len(plates) > count:
        raise Refusal("a cooking is a list of plates, one for each of view.challenges")
    for number in range(count):
        plate = choice.plates[number]
        plate.count = plate.soup = plate.bisque = 0
        if number < len(plates):
            write_plate(plate, plates[number])


def read_cook(view: Any, choice: Struct) -> list[list[Item]]:
    return [read_plate(view, choice.plates[number]) for number in range(view._view.rules.plates_per_cooking)]


def write_keep(view: Any, choice: Struct, answer: Any) -> None:
    items, keep = listed(answer), choice.keep
    if len(items) > PILE_ROOM:
        raise Refusal("a player may keep only what they hold")
    keep.count = len(items)
    for place, item in enumerate(items):
        keep.tokens[place] = token_of(item)


def read_keep(view: Any, choice: Struct) -> list[Item]:
    return items_in(view, choice.keep)


def write_menu(view: Any, choice: Struct, answer: Any) -> None:
    write_plate(choice.menu, answer)


def read_menu(view: Any, choice: Struct) -> list[Item]:
    return read_plate(view, choice.menu)


class Form(NamedTuple):
    """The form of one decision's answer."""

    write: Callable[[Any, Struct, Any], None]
    read: Callable[[Any, Struct], Any]


FORMS: dict[int, Form] = {
    Due.RESTAURATEUR: Form(write_restaurateur, read_restaurateur),
    Due.PLAN: Form(write_plan, read_plan),
    Due.PICK: Form(write_pick, read_pick),
    Due.RUMOR_SLOT: Form(write_rumor_slot, read_rumor_slot),
    Due.CONSOLATION: Form(write_consolation, read_consolation),
    Due.COOK: Form(write_cook, read_cook),
    Due.KEEP: Form(write_keep, read_keep),
    Due.MENU: Form(write_menu, read_menu),
}
