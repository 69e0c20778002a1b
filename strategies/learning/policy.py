"""A trained network, and how it makes a decision."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from struct import Struct, error
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sim.copying import clone
from ...sim.memo import once_per_object
from ...sim.rules import card_lists
from .encoding import Encoding
from .kernels import ENTRY, decider
from .network import Weights
from .options import OptionDescriber, Pieces, pieces_of_option
from .views import seen_by

_MOST_OPTIONS_KEPT = 100_000


@dataclass(frozen=True, eq=False)
class Policy:
    encoding: Encoding
    weights: Weights
    #: An option is never taken if its chance is below this share of the likeliest one's.
    cutoff: float = 0.0
    #: What its file says of its training.
    about: Mapping[str, Any] = field(default_factory=dict)

    @property
    def tactics_from(self) -> float:
        """The step of a game from which it looks ahead, where training found that this pays."""
        return self.about.get("tactics_from", math.inf)

    @cached_property
    def packed(self) -> NDArray[np.float32]:
        """As `decide` takes it. With the inputs' means in the bias, it can skip the inputs that are 0."""
        first, *rest = self.weights
        bias = first[-1] - (self.encoding.inputs["mean"][:, None] * first[:-1]).sum(axis=0)
        parts = first[:-1], bias, *rest, np.array(self.cutoff)
        return np.concatenate([part.ravel() for part in parts], dtype=np.float32)

    @cached_property
    def uncut(self) -> "Policy":
        """Gives every option its chance, as in training."""
        return replace(self, cutoff=0.0)

    def __deepcopy__(self, copies: Any) -> "Policy":
        return self


@once_per_object
def cards_in(rules: Any) -> Mapping[str, Any]:
    """The cards of all the game's card lists, by name."""
    lists = list(card_lists(rules).values())
    return lists[0] if len(lists) == 1 else {name: card for cards in lists for name, card in cards.items()}


class Chooser:
    """Reads one game's positions for the policies of one encoding. It is not to be shared between threads."""

    def __init__(self, encoding: Encoding, cards: Mapping[str, Any], players: int) -> None:
        self._encoding, self._players = encoding, players
        self._read, self._decide = encoding.reader().read, decider(encoding.inputs)
        self._describer = OptionDescriber(encoding.slots, encoding.ranges, cards)
        self._blank = [0] * (len(encoding.slots) + 1)
        self._pack = Struct(f"{len(self._blank)}f").pack
        self._forget_options()
        #: Of the last decision: the view's slots, the options' places in the table, and the network's answer,
        #: which is the position's value and then each option's chance. Bytes are quicker to make than arrays.
        self.row, self.options, self.answer = self._pack(*self._blank), b"", np.zeros(64)

    def choose(self, policy: Policy, state: Any, seat: int, options: Sequence[Any], roll: float) -> int:
        """The place of the option to take, for a `roll` from 0 to 1."""
        row = self._blank[:]
        self._read(seen_by(state, seat), seat, self._players, row)
        try:
            self.row = self._pack(*row)
        except (OverflowError, error):
            self.row = self._pack(*(min(max(number, -1e30), 1e30) for number in row))
        try:
            places = b"".join(map(self._places[seat].__getitem__, options))
        except (KeyError, TypeError):
            places = b"".join([self._place(option, seat) for option in options])
        self.options = places
        if len(options) >= len(self.answer):
            self.answer = np.zeros(2 * len(options))
        return self._decide(
            self.row,
            places,
            roll,
            policy.packed,
            self._encoding.inputs,
            self.starts,
            self.entries,
            self.answer,
        )

    def __deepcopy__(self, copies: Any) -> "Chooser":
        return self

    def limit_memory(self) -> None:
        """Call between games: some have no end of different options."""
        if len(self._described) > _MOST_OPTIONS_KEPT:
            self._forget_options()

    def _forget_options(self) -> None:
        self._places: list[dict[Any, bytes]] = [{} for _ in range(self._players)]
        self._described: dict[tuple[Pieces, int], bytes] = {}
        #: The table of options, as in `Decisions`.
        self.starts, self.entries = np.zeros(64, np.int32), np.zeros(256, ENTRY)

    def _place(self, option: Any, seat: int) -> bytes:
        key = pieces_of_option(option), seat
        if key not in self._described:
            self._describe(*key)
        if _is_constant(option):
            self._places[seat][option] = self._described[key]
        return self._described[key]

    def _describe(self, pieces: Pieces, seat: int) -> None:
        known = self._encoding.features
        entries = [
            (known[name][0], slot, known[name][1] * value)
            for name, value, slot in self._describer.features(pieces, seat, self._players)
            if name in known
        ]
        place = len(self._described)
        self._described[pieces, seat] = np.int32(place).tobytes()
        start, end = self.starts[place], self.starts[place] + len(entries)
        if place + 2 > len(self.starts):
            self.starts = np.resize(self.starts, 2 * place + 2)
        if end > len(self.entries):
            self.entries = np.resize(self.entries, 2 * end)
        self.starts[place + 1], self.entries[start:end] = end, entries


def _is_constant(option: Any) -> bool:
    """Whether an equal option will always have the same pieces."""
    try:
        return hash(copy := clone(option)) == hash(option) and copy == option
    except TypeError:
        return False
