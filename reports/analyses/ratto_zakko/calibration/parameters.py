"""The settings that a playtest can bear on, in the order in which they are tried."""

from collections.abc import Mapping
from dataclasses import dataclass

from .....sim.ratto_zakko.rules import Rules


@dataclass(frozen=True)
class Parameter:
    key: str
    #: It is fitted only if its standard error is below this, which is about half its plausible range.
    tolerance: float
    lowest: float
    highest: float
    #: Settings that move by the same amount, so that they keep their distance unless they are fitted too.
    followers: tuple[str, ...] = ()


_MUS = ("race.mu_colour_helps", "race.mu_neutral", "race.mu_lure", "race.mu_other")

#: Overall speed comes first, then what is assumed, then what laboratory data already support.
PARAMETERS = (
    Parameter("race.mu_conflict", 0.3, -4, 4, followers=_MUS),
    Parameter("race.sigma_right", 0.12, 0.05, 3),
    Parameter("race.t0", 0.12, 0, 5),
    Parameter("delays.override", 0.05, 0, 5),
    Parameter("delays.recall", 0.07, 0, 5),
    Parameter("race.mu_lure", 0.5, -4, 15, followers=("race.mu_other",)),
    Parameter("people.missed_move", 0.06, 0, 1),
    Parameter("movement.shout", 0.06, 0, 5),
    Parameter("delays.per_bit", 0.06, 0, 5),
    Parameter("movement.knock", 0.06, 0, 5),
    Parameter("race.rule_lure_shift", 0.4, -5, 5),
    Parameter("race.sigma_wrong", 0.25, 0.05, 5),
    Parameter("race.mu_other", 0.4, -4, 15),
    Parameter("race.mu_colour_helps", 0.05, -4, 4),
    Parameter("race.mu_neutral", 0.05, -4, 4),
)
KEYS = [parameter.key for parameter in PARAMETERS]

#: Why no number of such observations could settle these.
OUT_OF_REACH = {
    "movement.grab": "only its sum with race.t0 shows in a time",
    "delays.switch": "needs the order of each player's responses",
    "delays.after_error": "needs the order of each player's responses",
    "people.child_lure_shift": "needs the players' ages",
    "people.caution_cost": "needs the same players at two levels of caution",
    "people.caution_gain": "needs the same players at two levels of caution",
    "timing.tie_heard": "is about how the table judges, not about one response",
    "timing.tie_grabbed": "is about how the table judges, not about one response",
    "timing.too_late_to_stop": "is about how the table judges, not about one response",
    "timing.between_cards": "needs the length of whole games",
}


def value_of(rules: Rules, key: str) -> float:
    section, name = key.split(".")
    return float(getattr(getattr(rules, section), name))


def with_values(rules: Rules, values: Mapping[str, float]) -> Rules:
    """The rules with these values, unchecked, because a search tries thousands of them."""
    for key, value in values.items():
        section, name = key.split(".")
        rules = rules.model_copy(update={section: getattr(rules, section).model_copy(update={name: value})})
    return rules
