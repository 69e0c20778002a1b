"""The base of the built-in strategies, whose decisions are all compiled until a subclass overrides one."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from ...sim.compiling import Record, address_of
from ...sim.critter_kitchen.driver import DECISION_RECORDS
from ...sim.critter_kitchen.kinds import Due
from ...sim.critter_kitchen.player import Agent, KitchenStrategy

#: The methods below, in the order of `Due`.
DECISION_NAMES = ("restaurateur", "plan", "pick", "rumor_slot", "consolation", "cook", "keep", "menu")


class BuiltIn(KitchenStrategy):
    """Each decision is a method of a view and dice. Items and locations may be returned as their names."""

    #: The compiled entry that makes whichever decision is due: (view, parameters, dice, choice).
    _decide: ClassVar[Callable[..., None]]
    #: What `own.compiled` has noted of a user's class.
    __to_compile__: ClassVar[Any] = None

    def restaurateur(self, view: Any, dice: Any) -> str:
        """Which of `view.restaurateurs` to keep."""
        return view._choice_of(self, dice, Due.RESTAURATEUR)

    def plan(self, view: Any, dice: Any) -> Sequence[str]:
        """A different one of `view.locations` for each of `view.chefs`, in their order."""
        return view._choice_of(self, dice, Due.PLAN)

    def pick(self, view: Any, dice: Any) -> str:
        """One item of `view.offer`, or "leave" if `view.may_leave`."""
        return view._choice_of(self, dice, Due.PICK)

    def rumor_slot(self, view: Any, dice: Any) -> int:
        """Which of `view.unseen_rumors` a wild rumor token shows."""
        return view._choice_of(self, dice, Due.RUMOR_SLOT)

    def consolation(self, view: Any, dice: Any) -> str:
        """Anthony's consolation: "soup" or "bag"."""
        return view._choice_of(self, dice, Due.CONSOLATION)

    def cook(self, view: Any, dice: Any) -> Sequence[Sequence[str]]:
        """A list of items for each of `view.challenges`. An empty one is not served."""
        return view._choice_of(self, dice, Due.COOK)

    def keep(self, view: Any, dice: Any) -> Sequence[str]:
        """The items of `view.pantry` to keep, when they do not all fit in `view.fridge`."""
        return view._choice_of(self, dice, Due.KEEP)

    def menu(self, view: Any, dice: Any) -> Sequence[str]:
        """The items to serve the critic."""
        return view._choice_of(self, dice, Due.MENU)

    def pack(self, packed: Record) -> None:
        packed.addresses[:] = address_of(type(self)._decide, *DECISION_RECORDS)
        self._pack_parameters(packed.parameters)

    def _pack_parameters(self, parameters: Record) -> None:
        """Fill in a `driver.PARAMETERS` record, for `_decide` to read."""

    def agent(self, rules: Any, seats: int, match: Record, in_python: bool) -> Agent | None:
        if type(self).__module__.startswith("gamesim."):
            return None
        from .own.agents import agent_for

        return agent_for(self, rules, seats, match, in_python)

    def is_compiled(self) -> bool:
        return self.__to_compile__ is not None or not own_decisions(self)


def own_decisions(strategy: BuiltIn) -> dict[Due, str]:
    """The decisions that a user's strategy overrides."""
    return {
        Due(due): name
        for due, name in enumerate(DECISION_NAMES)
        if name in vars(strategy) or getattr(type(strategy), name) is not getattr(BuiltIn, name)
    }
