"""`learned` and `player.npz` as strategies. Numba is imported only once one is used."""

import os
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from ...sim.errors import InputError
from ...sim.names import find_name
from ...sim.parameters import split_parameters
from ...sim.preparation import Preparation
from ...sim.protocol import Matchup
from ...sim.steps import Dice, Player
from ...sim.steps.player import without_view
from .course import Course

if TYPE_CHECKING:
    from .policy import Policy

PLAYER_FILE = "player.npz"


def is_player_file(text: str) -> bool:
    """Whether this text, given as a strategy, names a file."""
    return text.lower().endswith(".npz") and ("=" not in text or os.path.isfile(text))


class PolicyUser(Player):
    """A strategy that uses the learned player which its `_source` names."""

    _policy: "Policy | None" = None
    #: Whether it was trained just now, for the table that it is about to play at.
    _is_new = False

    @property
    def _source(self) -> str:
        """A file, `learned` with any parameters, or nothing."""
        return ""

    @property
    def _course(self) -> Course | None:
        """Its training, if it trains."""
        name, _, parameters = self._source.partition(":")
        if not name or is_player_file(self._source):
            return None
        if not find_name(name, [Learned.name]):
            raise InputError(f"Strategy {self.label}: name a {PLAYER_FILE} or `learned`, not {name[:80]!r}.")
        return Learned(**split_parameters(Learned.name, parameters))._course

    @property
    def _needs_file(self) -> bool:
        return bool(self._source)

    def _with_named_file(self) -> Self:
        """A file is read at once, since the run may write another in its place."""
        if self._file or self._course or not self._source:
            return self
        from .storage import read_player_file

        return self._with_file(read_player_file(self._source))

    def _file_for(self, matchup: Matchup, preparation: Preparation) -> bytes:
        from .fit import check_fit
        from .kept import player_for

        if course := self._course:
            return self._file or player_for(matchup, course, preparation)
        player = self._with_named_file()
        assert player._file is not None and player._policy is not None
        if not self._is_new:
            check_fit(player._policy, self._source, matchup, preparation)
        return player._file

    def _with_file(self, content: bytes) -> Self:
        from .storage import policy_in

        if content is self._file:
            return self
        policy = policy_in(content, self._source)
        ready = super()._with_file(content)
        ready._policy = policy
        return ready

    def _held(self) -> dict[str, Any]:
        return {key: value for key, value in super()._held().items() if key not in ("_policy", "_is_new")}


class _PolicyFollower(PolicyUser):
    """Does what its policy says."""

    _player: Any = None

    @without_view
    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        if self._player is None:
            self._player = self._new_player()
        return self._player.choose(view, options, dice)

    def _new_player(self) -> Any:
        if self._policy is None:
            raise RuntimeError(f"{self.label} is trained by the command that it is given to, and no sooner")
        return _player_class().of(self._policy)


@cache
def _player_class() -> Any:
    from .player import PolicyPlayer

    return PolicyPlayer


class Learned(_PolicyFollower):
    """Learns the rules in force by playing against itself, once, and is kept for the next time."""

    name = "learned"
    #: Games to train on. 0 is the default budget.
    games = 0
    #: Another number gives a training that is independent of this one.
    training = 1
    limits = {"games": (0, 10**9), "training": (1, 1000)}

    @property
    def _source(self) -> str:
        return self.name

    @property
    def _course(self) -> Course:
        return Course(self.games or None, self.training)


class SavedPlayer(_PolicyFollower):
    """A player that `gamesim learn` wrote. Results call it by its file's name."""

    name = PLAYER_FILE
    file = PLAYER_FILE

    @classmethod
    def holding(cls, content: bytes, file: str) -> Self:
        """A player that was trained just now, and need not be on disk."""
        player = cls(file=file)._with_file(content)
        player._is_new = True
        return player

    @property
    def _source(self) -> str:
        return self.file

    @property
    def _course(self) -> None:
        return None

    def _with_parameters(self, name: str) -> str:
        return self.file + f"#{self._namesake}" * (self._namesake > 1)
