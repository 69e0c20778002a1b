"""How many games each part of a study gets. Sizes are counted and never timed, so that they repeat."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from ....sim.protocol import Matchup
from ...experiments.playing import games_per_minute, searches
from ...statistics import Estimate

#: Decisions that a study may play: about what learned players make in 100 s on two cores.
_MOVES = 3_200_000
#: Setting a game up and storing it costs about as much as so many decisions.
_MOVES_FOR_SET_UP = 10
_SEARCH_MINUTES = 4
#: The parts of the whole.
_PILOT, _MAIN, _WORTH, _TRIES = 0.10, 0.10, 0.58, 0.22
_MOST_FIRST, _MOST_PILOT, _MOST_GAMES, _MOST_TRIES = 100, 400, 10_000, 2500
_FEWEST = 12
#: A choice such as `play fox`, beside `buy fox`, gets this part of the games.
MINOR_SHARE = 0.35
#: Controls, trained as long as a restricted player is. Their gap shows how much trainings differ.
CONTROLS = 2


@dataclass(frozen=True)
class Need:
    """What the pilot showed of a ban."""

    loss: Estimate
    #: Whether its player will train under it.
    knows: bool
    is_minor: bool


@dataclass(frozen=True)
class Sizes:
    table: Matchup
    decisions_per_game: float
    #: `--games`, which then holds for every part.
    given: int | None

    @property
    def first_look(self) -> int:
        """Enough to see how long a game is."""
        return self._whole(min(self._total * _PILOT / 10, _MOST_FIRST, self.given or math.inf))

    def pilot(self, bans: int) -> int:
        return self._whole(min(self._total * _PILOT / (bans + 1), _MOST_PILOT, self.given or math.inf))

    @property
    def main(self) -> int:
        return self._whole(self.given or min(self._total * _MAIN, _MOST_GAMES))

    def tries(self, main: int, minor: int) -> tuple[int, int]:
        """For so many main choices, and minor ones. Each is one more playing of a game."""
        games = min(self._total * _TRIES / (main + 1 + MINOR_SHARE * (minor + 1)), _MOST_TRIES)
        return self._whole(self.given or games), self._whole(self.given or games * MINOR_SHARE)

    def bans(self, needs: Mapping[str, Need], pilot_games: int, margin: float) -> dict[str, int]:
        """Most games go where the answer is nearest to the margin. The pilot's own are not used again."""
        if self.given:
            return dict.fromkeys(needs, self._whole(self.given))
        widths = {name: need.loss.half_width for name, need in needs.items()}
        widest = max(filter(math.isfinite, widths.values()), default=math.inf)
        wanted = {}
        for name, need in needs.items():
            # Once a player has trained on, no game stays as it was.
            width = widest if need.knows else widths[name]
            is_clear = need.loss.low > 3 * margin
            aim = margin * (1.5 if is_clear else 1 if need.knows else 0.5)
            games = min(pilot_games * (width / aim) ** 2, _MOST_GAMES) if aim else self.main
            wanted[name] = games * (MINOR_SHARE if need.is_minor else 1)
        controls = CONTROLS * max((wanted[name] for name in needs if needs[name].knows), default=0)
        # A short game can afford intervals half as wide.
        factor = min(4.0, self._total * _WORTH / max(sum(wanted.values()) + controls, 1))
        return {
            name: self._whole(
                min(max(games * factor, pilot_games), _MOST_GAMES if needs[name].knows else self.main)
            )
            for name, games in wanted.items()
        }

    @property
    def _total(self) -> float:
        if searches(self.table.strategies[0]):
            return games_per_minute(self.table) * _SEARCH_MINUTES
        return _MOVES / (self.decisions_per_game + _MOVES_FOR_SET_UP)

    def _whole(self, games: float) -> int:
        """Rounded up, so that the restricted player has each seat equally often."""
        seats = self.table.seats
        return math.ceil(max(games, 1 if self.given else _FEWEST) / seats) * seats
