"""The `planner` strategy and its styles."""

from ....sim.compiling import Struct, viewed_as
from ..built_in import BuiltIn
from .decisions import decide_with_foresight
from .weights import RESTRICTIONS, STYLE, Weights


class Planner(BuiltIn):
    """Values each item for the coming plates and the menu, and expects crowds.

    `challenges`, `critic` and `rumors` scale how much it cares for each; `noise` blurs its judgement.
    `without` forbids it one thing, unless a chef that has begun picking has no other choice.
    """

    name = "planner"
    challenges = 1.0
    critic = 1.0
    rumors = 1.0
    noise = 0.0
    without = "nothing"

    limits = {"challenges": (0.01, 100), "critic": (0.01, 100), "rumors": (0, 100), "noise": (0, 100)}
    choices = {"without": RESTRICTIONS}

    _decide = decide_with_foresight
    _weights = Weights()

    def _pack_parameters(self, parameters: Struct) -> None:
        style = viewed_as(parameters, STYLE)
        for name, weight in self._weights._asdict().items():
            style[name] = weight
        style.challenges, style.critic, style.rumors = self.challenges, self.critic, self.rumors
        style.noise, style.without = self.noise, RESTRICTIONS.index(self.without)


class ChallengeFirst(Planner):
    """A planner that puts the challenge plates before the critic."""

    name = "challenge-first"
    critic = 0.5


class CriticFirst(Planner):
    """A planner that saves its best food for the critic."""

    name = "critic-first"
    critic = 1.8


class RumorSeeker(Planner):
    """A planner that goes out of its way for rumors."""

    name = "rumor-seeker"
    rumors = 2.5


class Casual(Planner):
    """A planner with a blurred judgement, for the ordinary table."""

    name = "casual"
    noise = 1.5


class Rival(Planner):
    """This project's own, unofficial opponent for solo games: a planner that slips now and then."""

    name = "rival"
    noise = 0.5
