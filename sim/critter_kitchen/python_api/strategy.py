"""The base of every Critter Kitchen strategy. A decision is a built-in's until a subclass overrides it."""

from collections.abc import Sequence
from types import FunctionType
from typing import Any, ClassVar

from ...compiling import Struct
from ...errors import InputError
from ...names import nearest_name
from ...strategy import Strategy
from ..state.kinds import Due
from .mistakes import defined_at

#: The methods below, in the order of `Due`.
DECISION_NAMES = ("restaurateur", "plan", "pick", "rumor_slot", "consolation", "cook", "keep", "menu")


class KitchenStrategy(Strategy):
    """Each decision is a method of a view and dice. Items and locations may be returned as their names."""

    #: The built-in that `view.best_plates` and `view.best_menu` ask.
    _adviser: ClassVar[Any]
    #: `@compiled` leaves here what will `pack` a user's own decisions as machine code.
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
        """A consolation, where a card gives the choice: "soup" or "bag"."""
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

    def pack(self, packed: Struct) -> None:
        """Fill in a `STRATEGY` struct with the built-in decisions."""
        raise NotImplementedError


def own_decisions(strategy: KitchenStrategy) -> dict[Due, str]:
    """The decisions that a user's strategy overrides."""
    return {
        Due(due): name
        for due, name in enumerate(DECISION_NAMES)
        if name in vars(strategy) or getattr(type(strategy), name) is not getattr(KitchenStrategy, name)
    }


def check_methods(strategy: KitchenStrategy) -> None:
    """A misspelt decision would never be called, and the built-in's results would pass for the user's."""
    own = [base for base in type(strategy).__mro__[:-1] if not base.__module__.startswith("gamesim.")]
    members = {name: member for base in own for name, member in vars(base).items()}
    codes = [member.__code__ for member in members.values() if isinstance(member, FunctionType)]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, type(code))]
    used = {name for code in codes for name in code.co_names}
    for name, member in members.items():
        if name in DECISION_NAMES and not callable(getattr(strategy, name)):
            raise InputError(f"Strategy {strategy.name}: {name} is the name of a decision. Rename it.")
        if isinstance(member, FunctionType) and name not in {*DECISION_NAMES, *used} and name[0] != "_":
            if (near := nearest_name(name, DECISION_NAMES, likeness=0.7)) and near not in members:
                raise InputError(
                    f"Strategy {strategy.name}: {defined_at(member)} is never called. Did you mean {near!r}?"
                )
