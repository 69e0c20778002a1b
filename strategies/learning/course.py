"""How much a player that is kept trains."""

from dataclasses import dataclass, replace

#: Counted in everybody's decisions, so that the player does not depend on the machine's speed.
DEFAULT_MOVES = 1_600_000
#: A game that is too slow for those moves gets this long instead.
MOST_SECONDS = 600


@dataclass(frozen=True)
class Course:
    """One training. Those of different `number` share no deal and no weight."""

    #: Without it, `DEFAULT_MOVES`.
    games: int | None = None
    number: int = 1
    #: The part of that which is done.
    share: float = 1.0

    def part(self, share: float) -> "Course":
        return replace(self, share=self.share * share)

    @property
    def moves(self) -> int | None:
        return None if self.games else round(DEFAULT_MOVES * self.share)

    @property
    def most_seconds(self) -> float:
        return float("inf") if self.games else MOST_SECONDS * self.share
