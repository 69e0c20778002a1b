"""The base of the built-in strategies, whose decisions are all compiled."""

from collections.abc import Callable
from typing import ClassVar

from ...sim.compiling import Record, address_of
from ...sim.critter_kitchen.driver import DECISION_RECORDS
from ...sim.critter_kitchen.player import KitchenStrategy


class BuiltIn(KitchenStrategy):
    #: The compiled entry that makes whichever decision is due: (view, parameters, dice, choice).
    _decide: ClassVar[Callable[..., None]]

    def pack(self, packed: Record) -> None:
        packed.addresses[:] = address_of(type(self)._decide, *DECISION_RECORDS)
        self._pack_parameters(packed.parameters)

    def _pack_parameters(self, parameters: Record) -> None:
        """Fill in a `driver.PARAMETERS` record, for `_decide` to read."""
