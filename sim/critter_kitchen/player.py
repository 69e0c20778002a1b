"""What the engine asks of a Critter Kitchen strategy."""

from ..compiling import Record
from ..strategy import Strategy


class KitchenStrategy(Strategy):
    """Each decision is either compiled, and packed as an address, or made in Python."""

    def pack(self, packed: Record) -> None:
        """Fill in a `driver.STRATEGY` record."""
        raise NotImplementedError

    def is_compiled(self) -> bool:
        """Whether every decision is compiled."""
        return True
