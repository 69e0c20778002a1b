"""What a strategy is told while it gets ready for a table, as by training."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from .notices import say
from .protocol import Matchup
from .strategy import Strategy
from .watching import TimeLimit


@dataclass(frozen=True)
class Variants:
    """Says that a command's tables are variants of one. What trains does so for `base`, then on for each."""

    base: Matchup
    count: int
    #: How many of them are also played for a second opinion.
    seconded: int = 0


@dataclass
class Preparation:
    """One command's means and memory for getting strategies ready."""

    jobs: int | None = None
    limit: TimeLimit = field(default_factory=TimeLimit)
    variants: Variants | None = None
    #: The part of its default budget that a player trains for.
    training_share: float = 1.0
    #: Takes what the report must open with.
    warn: Callable[[str], None] = say
    #: For the strategies' own use, so that nothing is done twice.
    memory: dict[Any, Any] = field(default_factory=dict)

    def ready(self, matchup: Matchup) -> Matchup:
        """The same table, at which every strategy that plays by a file has it."""
        # Those that have theirs come first, so that one which does not fit is refused before any training.
        users = sorted(
            (each for each in matchup.strategies if each._needs_file), key=lambda each: not each._file
        )
        if not users:
            return matchup
        made: dict[int, Strategy] = {}
        for strategy in users:
            if id(strategy) not in made:
                made[id(strategy)] = strategy._with_file(strategy._file_for(matchup, self))
        return replace(matchup, strategies=tuple(made.get(id(each), each) for each in matchup.strategies))
