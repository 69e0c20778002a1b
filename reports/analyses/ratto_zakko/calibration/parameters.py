"""The numbers that a fit may move, and how far each is expected to lie from where it starts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .....sim.ratto_zakko.rules import Rules
from .....sim.ratto_zakko.terms import RULE_NAMES
from .observations import TABLE, TIMINGS

#: A factor on every time of thought, which is free, so that no start holds the overall speed back.
PACE = "pace"
#: In widths. Nobody is that far from the laboratory's people.
FURTHEST = 6.0
#: The seconds that a key or a touch takes beyond the decision. They are no settings: no table has them.
PRESSES = {f"press.{timing}": 0.1 for timing in TIMINGS if timing != TABLE}


@dataclass(frozen=True)
class Parameter:
    key: str
    #: A `size` moves by factors, so it stays above 0. A `mu` and an `offset` move by sums.
    kind: Literal["size", "mu", "offset"]
    #: The SD of its move before any observation. At 0, it only follows the pace.
    width: float
    #: The power of the pace that it follows.
    pacing: float = 0.0
    lowest: float = 0.0
    highest: float = 5.0
    #: The parameters whose moves it shares, which keeps the chance of an error while times change.
    leaders: tuple[str, ...] = ()
    #: The rule, if it bears on just one.
    rule: str = ""


def _mu(name: str, width: float, *leaders: str) -> Parameter:
    return Parameter(f"race.{name}", "mu", width, 1, -5, 20, tuple(f"race.{each}" for each in leaders))


def extra_key(section: str, rule: str) -> str:
    return f"{section}.{rule.replace('-', '_')}"


PARAMETERS = (
    Parameter("race.t0", "size", 0.7, 1),
    _mu("mu_conflict", 0.4),
    _mu("mu_neutral", 0.1, "mu_conflict"),
    _mu("mu_colour_helps", 0.1, "mu_conflict"),
    _mu("mu_lure", 1.2, "mu_conflict"),
    _mu("mu_other", 0.7, "mu_conflict", "mu_lure"),
    Parameter("race.rule_lure_shift", "offset", 0.6, lowest=-5),
    Parameter("race.sigma_right", "size", 0.4, lowest=0.01),
    Parameter("race.sigma_wrong", "size", 0.2, lowest=0.01),
    Parameter("delays.per_bit", "size", 0.6, 1),
    Parameter("delays.override", "size", 0.7, 1),
    Parameter("delays.recall", "size", 0.7, 1),
    Parameter("delays.switch", "size", 0, 1),
    Parameter("delays.after_error", "size", 0, 1),
    Parameter("people.missed_move", "size", 0.7, highest=1),
    Parameter("people.spread", "size", 0.6, highest=1),
    # Hands differ less than minds.
    Parameter("movement.grab", "size", 0.2, 0.5),
    Parameter("movement.shout", "size", 0.5, 0.5),
    Parameter("movement.knock", "size", 0.5, 0.5),
    *(Parameter(key, "size", 0.6) for key in PRESSES),
    *(Parameter(extra_key("extra_time", rule), "offset", 0.5, 1, -5, rule=rule) for rule in RULE_NAMES),
    *(Parameter(extra_key("extra_risk", rule), "offset", 1.5, 0, -5, rule=rule) for rule in RULE_NAMES),
)

#: Why no number of such observations could settle these.
OUT_OF_REACH = {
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


class Space:
    """A point holds the log of the pace, then each parameter's move from `rules`, in widths."""

    def __init__(self, rules: Rules, timings: list[str], slowness: float) -> None:
        def is_seen(key: str) -> bool:
            section, _, name = key.partition(".")
            return {"movement": TABLE in timings, "press": name in timings}.get(section, True)

        self.slowness = slowness
        self.parameters = [each for each in PARAMETERS if is_seen(each.key)]
        self.keys = [PACE, *(each.key for each in self.parameters)]
        self.starts = {key: value_of(rules, key) for key in self.keys}

    def values(self, point: list[float]) -> dict[str, float]:
        """Each within the limits of its setting."""
        moves = {each.key: each.width * move for each, move in zip(self.parameters, point[1:], strict=True)}
        values = {PACE: math.exp(point[0])}
        for each in self.parameters:
            start, pace = self.starts[each.key], each.pacing * point[0]
            move = moves[each.key] + sum(moves[leader] for leader in each.leaders)
            match each.kind:
                case "size":
                    value = start * math.exp(pace + move)
                case "mu":
                    value = start + pace + move
                case "offset":
                    # Not by the pace, which would make the choice of extras far from linear.
                    value = start * math.exp(pace) + move * self.slowness**each.pacing
            values[each.key] = min(max(value, each.lowest), each.highest)
        return values


def is_setting(key: str) -> bool:
    return key != PACE and key not in PRESSES


def value_of(rules: Rules, key: str) -> float:
    if not is_setting(key):
        return PRESSES.get(key, 1.0)
    section, name = key.split(".")
    return float(getattr(getattr(rules, section), name))


def with_values(rules: Rules, values: Mapping[str, float]) -> Rules:
    """The rules with these values, unchecked, because a search tries thousands of them."""
    sections: dict[str, dict[str, Any]] = {}
    for key in filter(is_setting, values):
        section, name = key.split(".")
        sections.setdefault(section, {})[name] = values[key]
    return rules.model_copy(
        update={name: getattr(rules, name).model_copy(update=each) for name, each in sections.items()}
    )
