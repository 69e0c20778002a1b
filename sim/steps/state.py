"""What the author of a game writes: a `State`, and perhaps some measures."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel

from ..settings import Settings
from .dice import Dice

Method = TypeVar("Method", bound=Callable[..., Any])

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class State:
    """A game in progress. Write `setup`, `options` and `apply`, and keep `turn` and `scores` up to date.

    Two more attributes are read if they exist. Each change of `round` is a scoring point, at which
    the standings are recorded. `tie_breaks`, a value per seat, settles equal scores: the highest wins.
    Any of the four may be a property.
    """

    class Rules(Settings):
        """This game has no settings."""

    #: A number, or a range such as `range(2, 5)`.
    player_counts: ClassVar[int | range] = 2
    #: What a score counts, in the plural.
    score_unit: ClassVar[str] = "points"
    #: With these, each seat's score is a dict of its points from each source.
    score_sources: ClassVar[Sequence[str]] = ()
    #: Who plays when no strategy is given.
    default_strategy: ClassVar[str] = "random"
    #: Changes to the rules that `--rules NAME` selects.
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    #: A game that takes more steps than this is held to be endless.
    max_steps: ClassVar[int] = 10_000
    #: What an endless game is: an `"error"`, a `"draw"`, or settled by its `"score"` as it stands.
    at_max_steps: ClassVar[str] = "error"

    #: The seat that decides; a list of seats that decide at once; `[]` for chance alone; None at the end.
    turn: Any
    #: One for each seat. The highest wins.
    scores: Any

    def __init__(self, rules: BaseModel | None = None, players: int | None = None, dice: Dice | None = None):
        counts = self.player_counts
        self.rules: Any = self.Rules() if rules is None else rules
        self.players = players or (counts if isinstance(counts, int) else counts[0])
        self.setup(dice or Dice())

    def setup(self, dice: Dice) -> None:
        """Set the table for `self.players` players under `self.rules`."""
        raise NotImplementedError

    def options(self, seat: int) -> Sequence[Any]:
        """What this seat may choose now: a list of text, numbers, tuples or anything else."""
        raise NotImplementedError

    def apply(self, choice: Any, dice: Dice) -> None:
        """Carry out a choice. When `turn` is a list, `choice` is a dict from each of its seats to theirs."""
        raise NotImplementedError

    def view(self, seat: int) -> Any:
        """What this seat may know. Write it if anything is hidden, the order of a deck included."""
        return self

    def redeal(self, seat: int, dice: Dice) -> None:
        """Deal again at random all that this seat cannot see. With a `view`, `search` needs this."""
        if type(self).view is not State.view:
            raise NotImplementedError(f"{type(self).__name__} has a view() but no redeal()")

    def __str__(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in attributes_in_words(self).items())


def measure(method: Method) -> Method:
    """Make a method of a `State` a named measure, read when each game ends. Its docstring describes it.

    One that takes `seat` is read for each player. One marked `-> bool` is a share. None leaves a game out.
    """
    return _marked(method, "measure")


def outcome(method: Method) -> Method:
    """Mark the method `(self, seat) -> bool` that says who won, in place of the highest score.

    All, some or none may win.
    """
    return _marked(method, "outcome")


def team(method: Method) -> Method:
    """Mark the method `(self, seat) -> str` that names a seat's team.

    Without an `@outcome`, the team whose members have the highest mean score wins.
    """
    return _marked(method, "team")


def faction(method: Method) -> Method:
    """Mark the method `(self, seat) -> str` that names a seat's character, role or deck."""
    return _marked(method, "faction")


def _marked(method: Method, mark: str) -> Method:
    if not hasattr(method, "__dict__") or not callable(method):
        raise TypeError(f"@{mark} goes directly above a plain method, with no brackets and no @property")
    vars(method)[f"is_{mark}"] = True
    return method


def attributes_in_words(state: State) -> dict[str, str]:
    """The attributes that the game's author gave this state, each as text."""
    return {
        name: in_words(value)
        for name, value in vars(state).items()
        if name != "rules" and not name.startswith("_") and (name != "players" or type(value) is not int)
    }


def in_words(value: Any, depth: int = 6) -> str:
    """A value as text, with no memory addresses."""
    if not depth:
        return "..."
    if isinstance(value, dict):
        pairs = (f"{in_words(key, depth - 1)}: {in_words(item, depth - 1)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(in_words(item, depth - 1) for item in value)) + "}"
    if type(value) in (list, tuple):
        items = ", ".join(in_words(item, depth - 1) for item in value)
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if type(value).__repr__ is object.__repr__ and type(value).__str__ is object.__str__:
        return type(value).__name__ + in_words(getattr(value, "__dict__", {}), depth - 1)
    return _ADDRESS.sub("", str(value))
