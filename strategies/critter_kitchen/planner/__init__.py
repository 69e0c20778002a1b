"""The `planner` strategy and its styles."""

from collections.abc import Callable
from typing import Any, ClassVar

from ....sim.compiling import Struct, address_of, viewed_as
from ....sim.compiling.structs import pointer_to
from ....sim.critter_kitchen.state.kinds import Due
from ....sim.critter_kitchen.state.structs import DECISION_STRUCTS
from ..built_in import BuiltIn
from .decisions import decide_with_foresight
from .learned import plan_by_model
from .learned.model import shipped_model
from .routes import plan_by_hand
from .weights import RESTRICTIONS, STYLE, Weights


class Planner(BuiltIn):
    """Values each item for the coming plates and the menu, and plans as it learned to in self-play.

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
    _plan: ClassVar[Callable[..., None]] = plan_by_model

    def pack(self, packed: Struct) -> None:
        super().pack(packed)
        packed.addresses[Due.PLAN] = address_of(type(self)._plan, *DECISION_STRUCTS)

    def _held(self) -> dict[str, Any]:
        """So that a run is not resumed with other weights."""
        return super()._held() | {"_model": bytes(shipped_model().data)}

    def _model_address(self) -> int:
        return pointer_to(shipped_model())

    def _pack_parameters(self, parameters: Struct) -> None:
        style = viewed_as(parameters, STYLE)
        for name, weight in Weights()._asdict().items():
            style[name] = weight
        style.challenges, style.critic, style.rumors = self.challenges, self.critic, self.rumors
        style.noise, style.without = self.noise, RESTRICTIONS.index(self.without)
        style.model = self._model_address()


class Heuristic(Planner):
    """A planner with nothing learned: it plans and picks by hand-written rules alone."""

    name = "heuristic"

    _plan = plan_by_hand

    def _model_address(self) -> int:
        return 0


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
