"""What a user's strategy sees. Its public attributes and methods run both as Python and compiled."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...compiling import Struct
from ...compiling.structs import ctypes_class
from ..rulebook.cooking import cooking_number
from ..rulebook.effects import acts_as_spice, own_effects, spice_fits
from ..rulebook.holdings import is_unseen
from ..rulebook.locations import count_locations
from ..rulebook.plates import plate_quality
from ..state.kinds import NO_CARD, Due, Stage
from ..state.structs import RUMOR_CARDS, TIERS, VIEW
from ..state.tokens import RUMOR_SLOTS, is_ingredient
from . import names
from .advice import challenges_ahead, inherited_choice, planners_choice, stars_for
from .answers import FORMS, listed, read_menu, read_plate, write_plate
from .context import Context, packed_built_in
from .dice import Dice
from .items import Item, items_in, token_of
from .mistakes import Refusal
from .parts import Part, listing, name_at
from .view_parts import Challenge, Chef, Location, Player, card_name, chef_name, location_at

_Table, _Hand = (dict(ctypes_class(VIEW)._fields_)[name] for name in ("table", "hand"))


class Snapshot:
    """A `VIEW` that stays as it was."""

    __slots__ = ("table", "hand", "rules", "lists")

    def __init__(self, table: Struct, hand: Struct, rules: Struct) -> None:
        self.table, self.hand, self.rules = (
            _Table.from_buffer_copy(table),
            _Hand.from_buffer_copy(hand),
            rules,
        )
        self.lists: dict[Any, Any] = {}


class View(Part):
    """All that one player may know, at one decision. Each list that it gives is a new one."""

    __slots__ = ("_view", "_context")
    _number = 0

    def __init__(self, snapshot: Snapshot, context: Context) -> None:
        self._view, self._context = snapshot, context

    @property
    def round(self) -> int:
        return self._view.table.round_number

    @property
    def rounds(self) -> int:
        return self._view.rules.rounds

    @listing
    def pantry(self) -> list[Item]:
        """The player's ingredients and spices."""
        return items_in(self, self._view.hand.pantry)

    @property
    def me(self) -> Player:
        return Player(self, self._view.table.seat)

    @listing
    def others(self) -> list[Player]:
        table = self._view.table
        return [Player(self, seat) for seat in range(table.seats) if seat != table.seat]

    @property
    def chefs(self) -> list[Chef]:
        return self.me.chefs

    @listing
    def locations(self) -> list[Location]:
        """In shopping order."""
        return [location_at(self, number) for number in range(count_locations(self._view.table))]

    @listing
    def offer(self) -> list[Item]:
        """Each different thing that may be picked now."""
        table = self._view.table
        offer = items_in(self, table.offer)
        return offer if table.due == Due.PICK else offer[:0]

    @property
    def may_leave(self) -> bool:
        return self._view.table.due == Due.PICK and self._view.table.may_leave

    @property
    def location(self) -> Location:
        """Where this pick is made."""
        return location_at(self, table_at_pick(self).pick_location)

    @property
    def chef(self) -> Chef:
        """Who makes this pick."""
        table = table_at_pick(self)
        chef = table.players[table.seat].visit.chef
        return Chef(self, chef, chef_name(self, chef))

    @property
    def room(self) -> int:
        """How many more items that chef can pick, this one included."""
        table = table_at_pick(self)
        visit = table.players[table.seat].visit
        return visit.room if visit.stage == Stage.PICKING else visit.extra_picks + 1

    @listing
    def challenges(self) -> list[Challenge]:
        """Those of the coming cooking that are face up."""
        numbers = self._view.table.challenge_numbers
        return [
            Challenge(self, at, name_at(self, names.CHALLENGE + numbers[at])) for at in challenges_ahead(self)
        ]

    @property
    def critic(self) -> str:
        return card_name(self, names.CRITIC, self._view.table.critic)

    @property
    def zous_chef(self) -> str:
        """This round's, at the Academy."""
        return card_name(self, names.ZOUS_CHEF, self._view.table.zous_on_offer)

    @property
    def rumors(self) -> list[str]:
        """The ones that the player has seen."""
        cards = self._view.hand.rumors
        return [
            card_name(self, names.RUMOR, cards[at]) for at in range(RUMOR_CARDS) if cards[at].kind != NO_CARD
        ]

    @property
    def unseen_rumors(self) -> list[int]:
        """The slots of the others, from 1."""
        rules, table = self._view.rules, self._view.table
        return [slot + 1 for slot in range(RUMOR_SLOTS) if is_unseen(rules, table.players[table.seat], slot)]

    @property
    def restaurateurs(self) -> list[str]:
        """The ones to choose from, before the first round."""
        cards, choosing = self._view.hand.restaurateurs, self._view.table.due == Due.RESTAURATEUR
        count = self._view.rules.restaurateurs_dealt if choosing else 0
        return [card_name(self, names.RESTAURATEUR, cards[at]) for at in range(count)]

    @property
    def thresholds(self) -> list[int]:
        """The quality that a plate needs for each tier."""
        return [self._view.rules.thresholds[tier] for tier in range(TIERS)]

    @property
    def fridge(self) -> int:
        """How many items may be kept after this cooking."""
        rules = self._view.rules
        return rules.fridge[min(cooking_number(rules, self._view.table), rules.cookings - 1)]

    def best_plates(self, items: Sequence[str]) -> list[list[Item]]:
        """The planner's plate for each of `challenges`, from these items and the player's soup."""
        count = len(challenges_ahead(self))
        choice = planners_choice(self, items, Due.COOK) if count else self._context.choice
        return [read_plate(self, choice.plates[number]) for number in range(count)]

    def best_menu(self, items: Sequence[str]) -> list[Item]:
        """The planner's menu from these items."""
        return read_menu(self, planners_choice(self, items, Due.MENU))

    def quality(self, plate: Sequence[str]) -> int:
        """The quality of a challenge plate."""
        written = self._context.choice.menu
        write_plate(written, plate)
        return plate_quality(self._view.rules, own_effects(self._view), written)

    def stars(self, plates: Sequence[Sequence[str]]) -> int:
        """What these plates, one for each of `challenges`, would earn one by one. An illegal one earns 0."""
        stars, challenges = 0, challenges_ahead(self)
        for number, plate in enumerate(listed(plates)):
            if number >= len(challenges):
                raise Refusal("there are more plates than view.challenges")
            quality = self.quality(plate)
            stars += stars_for(self, challenges.start + number, self._context.choice.menu, quality)
        return stars

    def fits(self, spice: str, item: str) -> bool:
        """Whether this may spice that ingredient."""
        effects, token, seasoning = own_effects(self._view), token_of(item), token_of(spice)
        if not is_ingredient(token) or not acts_as_spice(
            effects, seasoning, self._view.table.due == Due.MENU
        ):
            return False
        return spice_fits(effects, seasoning, token)

    def _choice_of(self, strategy: Any, dice: Any, due: int) -> Any:
        if type(dice) is not Dice:
            raise TypeError("pass on the view and the dice, as in super().pick(view, dice)")
        return FORMS[due].read(self, inherited_choice(self, packed_built_in(strategy), dice, due))

    def __repr__(self) -> str:
        return _in_words(self)


def table_at_pick(view: Any) -> Struct:
    if view._view.table.due != Due.PICK:
        raise Refusal("view.location, view.chef and view.room are known only in `pick`")
    return view._view.table


def _in_words(view: View) -> str:
    challenges = (f"{challenge} ({', '.join(challenge.foods)})" for challenge in view.challenges)
    lines = [
        f"Round {view.round} of {view.rounds}. Critic: {view.critic or 'none'}.",
        f"Challenges: {_listed(challenges)}",
        f"Rumors seen: {_listed(view.rumors)}",
        f"Me, {view.me}",
        f"  pantry: {_listed(view.pantry)}",
    ]
    for other in view.others:
        lines += [f"Other, {other}", f"  known: {_listed(other.known)}"]
    for location in view.locations:
        items = [f"{item} ({view.zous_chef})" if item == "zous-chef" else item for item in location.items]
        lines.append(
            f"{location}: {_listed(items + [f'{location.face_down} face down'] * (location.face_down > 0))}"
        )
    if view.offer:
        options = _listed(view.offer + ["leave"] * view.may_leave)
        lines.append(f"Offer to {view.chef} at {view.location}, with room for {view.room}: {options}")
    if view.restaurateurs:
        lines.append(f"Restaurateurs to choose from: {_listed(view.restaurateurs)}")
    return "\n".join(lines)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"
