"""What the runner is asked to play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import prefixed
from ..inputs import parse_count
from ..protocol import Matchup

MAX_SEED = 2**63 - 1

#: The game's name and the variant, which no two trials of a run share.
TrialKey = tuple[str, str | None]


@dataclass(frozen=True)
class Trial:
    """The first `games` games of one matchup. Without a `variant` name it is a game's main run."""

    matchup: Matchup
    games: int
    variant: str | None = None
    #: Any JSON, stored with the trial for its analysis.
    tags: Mapping[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> TrialKey:
        return self.matchup.game.name, self.variant

    def check(self) -> None:
        """Raise `InputError` if this cannot be played."""
        parse_count(self.games, "--games")
        parse_count(self.matchup.seed, "--seed", lowest=0, highest=MAX_SEED)
        with prefixed("" if self.variant is None else f"The variant {self.variant!r} is not a valid game: "):
            self.matchup.game.check(self.matchup)
