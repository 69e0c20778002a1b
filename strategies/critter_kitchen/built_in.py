"""The base of the built-in strategies, whose decisions are all compiled."""

from collections.abc import Callable
from typing import ClassVar

from ...sim.compiling import Struct, address_of
from ...sim.critter_kitchen.python_api.strategy import KitchenStrategy
from ...sim.critter_kitchen.state.structs import DECISION_STRUCTS


class BuiltIn(KitchenStrategy):
    #: The compiled entry that makes whichever decision is due: (view, parameters, dice, choice).
    _decide: ClassVar[Callable[..., None]]

    def pack(self, packed: Struct) -> None:
        packed.addresses[:] = address_of(type(self)._decide, *DECISION_STRUCTS)
        self._pack_parameters(packed.parameters)

    def _pack_parameters(self, parameters: Struct) -> None:
        """Fill in a `PARAMETERS` struct, for `_decide` to read."""
