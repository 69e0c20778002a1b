"""Every number and reading of Ratto Zakko, and of the model of its players. Times are in seconds."""

from typing import Any, Literal, Self

from pydantic import model_validator

from ..settings import Settings, Status, setting

MAX_COPIES = 20
MAX_ANIMAL_CARDS = 100
MAX_DECK = 25 * MAX_COPIES + 2 * MAX_ANIMAL_CARDS

Food = Literal["apple", "egg", "cheese", "fish", "chili"]


def _assumed(default: Any, description: str, *other_readings: Any, **limits: Any) -> Any:
    return setting(default, description, status="assumed", other_readings=other_readings, **limits)


def _assumed_time(default: float, description: str, *plausible: float) -> Any:
    return _assumed(default, description, *plausible, ge=0, le=5)


def _mu(default: float, description: str) -> Any:
    return setting(default, description, status="cross-checked", ge=-5, le=20)


def _slowing(default: float, description: str, status: Status = "published") -> Any:
    return setting(default, description, status=status, ge=0.1, le=10)


def _extra(rule: str) -> Any:
    return setting(0.0, f"What `calibrate` found for {rule}, if anything", ge=-5, le=5)


class Deck(Settings):
    """The cards."""

    own_colour: int = _assumed(2, "Cards of each food in its own colour", 1, 4, ge=0, le=MAX_COPIES)
    wrong_colour: int = _assumed(2, "Cards of each food in each other colour", 1, ge=0, le=MAX_COPIES)
    fly: int = _assumed(7, "Fly cards", 4, 10, ge=0, le=MAX_ANIMAL_CARDS)
    rat: int = setting(7, "Rat cards, left out of the starter", status="published", ge=0, le=MAX_ANIMAL_CARDS)

    @model_validator(mode="after")
    def _has_a_starter(self) -> Self:
        if self.own_colour + self.wrong_colour + self.fly == 0:
            raise ValueError("the deck needs a food or a fly card: raise own_colour, wrong_colour or fly")
        return self


class Start(Settings):
    """Where the pieces stand before the first card."""

    fly: Food = setting("fish", "The food with which the fly hides", status="published")
    cup: Food = setting("cheese", "The food that the rat cup covers", status="published")


class Race(Settings):
    """The race between responses: each finishes after exp(mu + sigma * z) seconds, z standard normal."""

    t0: float = setting(0.22, "Seconds to see the card", status="cross-checked", ge=0, le=5)
    mu_colour_helps: float = _mu(
        -0.82, "The right response's mu for a plain grab of a food in its own colour"
    )
    mu_neutral: float = _mu(-0.79, "The right response's mu where there is no lure")
    mu_conflict: float = _mu(-0.64, "The right response's mu where there is a lure")
    mu_lure: float = _mu(2.41, "A lure's mu; lower is more tempting")
    mu_other: float = _mu(2.83, "The mu of any other wrong response")
    rule_lure_shift: float = _assumed(0.0, "Added to mu_lure for lures but colour", -0.8, 0.4, ge=-5, le=5)
    sigma_right: float = setting(0.48, "The right response's sigma", status="cross-checked", ge=0.01, le=5)
    sigma_wrong: float = setting(1.61, "A wrong response's sigma", status="cross-checked", ge=0.01, le=5)
    outranked_knock_lures: bool = _assumed(False, "Whether a knock that is outranked still tempts", True)


class Delays(Settings):
    """Seconds of thought that come on top of the race."""

    per_bit: float = _assumed_time(0.15, "For each bit of surprise beyond three equal choices", 0.075, 0.2)
    override: float = _assumed_time(0.07, "For each simpler rule that must be set aside", 0.03, 0.14)
    recall: float = _assumed_time(0.1, "To recall where the fly is", 0.03, 0.2)
    switch: float = _assumed_time(0.07, "To switch between hand and voice", 0.04, 0.1)
    after_error: float = setting(0.05, "On the card after one's own error", status="published", ge=0, le=5)


class ByRule(Settings):
    """A number for each rule."""

    food_own_colour: float = _extra("food-own-colour")
    food_wrong_colour: float = _extra("food-wrong-colour")
    food_with_fly: float = _extra("food-with-fly")
    food_under_rat: float = _extra("food-under-rat")
    food_under_rat_and_fly: float = _extra("food-under-rat-and-fly")
    fly: float = _extra("fly")
    fly_under_rat: float = _extra("fly-under-rat")
    rat: float = _extra("rat")
    rat_with_fly: float = _extra("rat-with-fly")
    knock: float = _extra("knock")

    def of(self, rule: str) -> float:
        return getattr(self, rule.replace("-", "_"))


class ExtraTime(ByRule):
    """Seconds of thought that one rule takes beyond what the delays explain. Only playtests can tell."""


class ExtraRisk(ByRule):
    """Taken from the mu of each wrong response to one rule, so more means more errors. From playtests too."""


class People(Settings):
    """How players differ."""

    spread: float = setting(0.15, "SD of log speed between people of one age", status="published", ge=0, le=1)
    slowing_at_8: float = _slowing(2.0, "How many times as long an 8-year-old thinks as an adult")
    slowing_at_10: float = _slowing(1.8, "The same at 10")
    slowing_at_12: float = _slowing(1.5, "The same at 12")
    slowing_from_65: float = _slowing(1.4, "The same at 65 and over")
    child_lure_shift: float = _assumed(-0.4, "Added to a lure's mu at 8; 0 by 15", -0.8, 0.0, ge=-5, le=5)
    missed_move: float = _assumed(0.05, "Chance of missing a move of the fly", 0.02, 0.15, ge=0, le=1)
    caution_cost: float = _assumed(0.1, "Added to the right mu per unit of caution", 0.05, 0.2, ge=0, le=1)
    caution_gain: float = _assumed(0.6, "Added to each wrong mu per unit of caution", 0.3, 1.0, ge=0, le=2)


class Movement(Settings):
    """Seconds from deciding to being seen or heard."""

    grab: float = _assumed_time(0.28, "To grab a cloche", 0.2, 0.4)
    shout: float = _assumed_time(0.1, "To shout", 0.05, 0.2)
    knock: float = _assumed_time(0.1, "To knock", 0.05, 0.2)


class Timing(Settings):
    """How the table judges a race, in seconds."""

    tie_heard: float = _assumed_time(0.05, "Shouts or knocks this close are simultaneous", 0.02, 0.1)
    tie_grabbed: float = _assumed_time(0.01, "Grabs this close are simultaneous", 0.0, 0.03)
    too_late_to_stop: float = _assumed_time(0.2, "A response this soon after the winner's is made", 0.1, 0.4)
    between_cards: float = _assumed(4.0, "To settle a card and turn the next", 2.0, 8.0, ge=0, le=600)


class Rules(Settings):
    """Ratto Zakko."""

    course: Literal["all", "starter", "main", "dessert"] = setting(
        "all", "main adds the rat cards, dessert adds knocking, and all shares the games among the three"
    )
    penalty: int = setting(1, "Cards that a wrong response costs", status="published", ge=0, le=MAX_DECK)
    fly_under_rat: Literal["grab", "shout-rat"] = _assumed(
        "grab", "The response to a fly card while the fly is under the cup", "shout-rat"
    )
    knock_outranks: bool = _assumed(False, "Whether knocking outranks the cup and the fly", True)
    name_moves_cup: bool = _assumed(False, "Whether naming the food for a rat card moves the cup", True)
    moves: Literal["random", "never", "stack", "apart"] = _assumed(
        "random", "Where winners move the fly and the cup, unless their profile says", "never", "stack"
    )
    equal_leaders: Literal["share", "latest-card"] = _assumed(
        "share",
        "Whether equal leaders share the win, or the last of them to win a card has it",
        "latest-card",
    )
    last_jackpot: Literal["nobody", "last-winner"] = _assumed(
        "nobody", "Who gets a jackpot that is left at the end", "last-winner"
    )
    deck: Deck = Deck()
    start: Start = Start()
    race: Race = Race()
    delays: Delays = Delays()
    extra_time: ExtraTime = ExtraTime()
    extra_risk: ExtraRisk = ExtraRisk()
    people: People = People()
    movement: Movement = Movement()
    timing: Timing = Timing()

    @property
    def courses(self) -> tuple[str, ...]:
        """The courses that are played."""
        return ("starter", "main", "dessert") if self.course == "all" else (self.course,)
