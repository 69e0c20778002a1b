"""The three forms of record: a game, an ending and a plate."""

from typing import Annotated

from pydantic import model_validator

from ...errors import InputError
from ...records.parts import Count, Flag, Form, Items, Part, between, exactly, length, number
from ..piles import PILE_ROOM
from ..state import MOST_PLAYERS
from ..tokens import FOODS, WILD_RUMOR
from . import fields
from .fields import PerPlayer, Plate, Seat


class ExpectedStars(Part):
    challenges: Count = 0
    zous_chefs: Count = 0
    soup: Count = 0
    seven_courses: Count = 0
    best_courses: Count = 0
    rumors: Count = 0
    critic: Count = 0
    restaurateur: Count = 0
    quality_track: Count = 0


class ExpectedPlayer(Part):
    """Here and in every `expect`, only the keys that a record gives are compared."""

    stars: ExpectedStars = ExpectedStars()
    by_rumor: dict[fields.RumorName, Count] = {}
    quality: Count = 0
    total: Count = 0


class ExpectedResult(Part):
    players: PerPlayer[ExpectedPlayer] = []
    winner: Count = 0


class ExpectedPosition(Part):
    priority: PerPlayer[Count] = []
    stars: PerPlayer[Count] = []
    pantries: PerPlayer[Items[fields.Held]] = []
    rumor_tokens: PerPlayer[fields.RumorTokens] = []


class ExpectedPlate(Part):
    legal: Flag = False
    quality: Count | None = None
    stars: Count = 0


class Gift(Part):
    round: Count
    player: Seat


class Setup(Part):
    critic: fields.CriticName
    challenges: Annotated[
        list[fields.ChallengeName],
        exactly(lambda read: read.rules.cooking.cookings * read.rules.cooking.plates, "one for each plate"),
    ]
    rumors: Annotated[
        list[fields.RumorName], exactly(lambda read: read.rules.setup.rumors_dealt, "one for each slot")
    ]
    zous_chefs: Annotated[
        list[fields.ZousChefName],
        length(lambda _: 0, lambda read: read.rules.rounds - 1, ": the last round offers none"),
    ]
    priority: PerPlayer[Seat]
    restaurateurs: PerPlayer[fields.RestaurateurName] | None = None
    extra_rumor: fields.ExtraRumorName = None
    gift: Gift | None = None


class Plan(Part):
    mouse: fields.Location
    lizard: fields.Location
    boar: fields.Location
    zous: fields.Location | None = None


class Move(Part):
    """An entry in `picks`: a pick, a slot for a wild rumor, or Anthony's consolation."""

    player: Seat
    location: fields.Location | None = None
    take: fields.Taken | None = None
    slot: fields.Slot | None = None
    consolation: fields.Consolation | None = None

    @model_validator(mode="after")
    def _check_keys(self) -> "Move":
        given = {key for key in ("location", "take", "slot", "consolation") if getattr(self, key) is not None}
        if self.take == WILD_RUMOR:
            given.discard("slot")
        if given not in ({"location", "take"}, {"slot"}, {"consolation"}):
            raise InputError(
                "beside player, give location and take (and slot, for rumor:wild), or slot, or consolation."
            )
        return self


Meal = Annotated[list[Plate | None], exactly(lambda read: read.rules.cooking.plates, "a plate or null each")]


class Round(Part):
    draws: Annotated[list[fields.Drawn], between(0, PILE_ROOM)]
    plans: PerPlayer[Plan]
    picks: Items[Move]
    meals: PerPlayer[Meal] | None = None
    keep: PerPlayer[Annotated[list[fields.Kept], between(0, PILE_ROOM)]] | None = None
    expect: ExpectedPosition | None = None


class GameForm(Form):
    players: Annotated[int, number(2, MOST_PLAYERS)]
    setup: Setup
    rounds: Annotated[list[Round], exactly(lambda read: read.rules.rounds, "one for each round")]
    menus: PerPlayer[Plate]
    expect: ExpectedResult | None = None


class Diner(Part):
    restaurateur: fields.RestaurateurName = None
    menu: Plate
    leftovers: Items[fields.Held] = []
    rumor_tokens: fields.RumorTokens = [None, None, None]


class EndingForm(Form):
    critic: fields.CriticName
    rumors: Annotated[
        list[fields.RumorName],
        length(
            lambda read: read.rules.setup.rumors_dealt,
            lambda read: read.rules.setup.rumors_dealt + 1,
            ": one for each slot, and then Jamie's",
        ),
    ]
    players: Annotated[list[Diner], between(2, MOST_PLAYERS)]
    expect: ExpectedResult | None = None


class PlateForm(Form):
    critic: fields.CriticName
    restaurateur: fields.RestaurateurName = None
    required: Annotated[list[fields.Food], between(1, FOODS)]
    plate: Plate
    expect: ExpectedPlate | None = None
    #: A plate may break several rules, so the one that a record names is not compared.
    fault: str | None = None
