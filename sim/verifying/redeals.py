"""Finds the secrets that `redeal` leaves alone, at any stage of a game.

A random game gets a twin, in which one draw of the dice or one choice went another way. For as long as a
seat is shown the same in both, whatever differs between them is a secret from that seat. If no redeal
changes it in either game, and it bears on how the game goes on, it leaks. What a seat has seen before, or
could work out, is the same in both games, and so is never taken for a secret.
"""

from collections import Counter, defaultdict
from collections.abc import MutableSequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from time import process_time
from typing import Any

from ..copying import clone
from ..protocol import Matchup
from ..steps import Dice, State
from ..steps.ending import Ending, ending_of
from ..steps.playthrough import own_copy
from ..steps.reading import options_of, random_choice, seats_to_decide
from ..steps.state import attributes_in_words, in_words
from .parts import Part, differing_parts

_TWINS_PER_GAME = 24
_LONGEST_GAME = 2000
#: An honest redeal keeps two different values this often by a chance of at most 1 in 4 ** 16.
_REDEALS = 16
_PLAYOUTS = 8
#: A part that bore on nothing so many times is taken to be a log or a tally.
_TRIES_PER_PART = 10
#: These are in plain sight at a table, whether or not a view repeats them.
_PUBLIC = ("turn", "scores", "round")


class _NudgedDice(Dice):
    """Counts its draws. Draw number `nudged` comes from the `spare` dice."""

    def __init__(self, *key: int | str, nudged: int = 0, spare: Dice | None = None) -> None:
        super().__init__(*key)
        self.draws, self._nudged, self._spare = 0, nudged, spare

    def random(self) -> float:
        value = super().random()
        self.draws += 1
        return self._spare.random() if self._spare and self.draws == self._nudged else value

    def getrandbits(self, k: int) -> int:
        value = super().getrandbits(k)
        self.draws += 1
        return self._spare.getrandbits(k) if self._spare and self.draws == self._nudged else value


class _SortingDice(Dice):
    """Sorts a pile before drawing on it, since the order of a pile that gets shuffled is no secret."""

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for place, item in enumerate(sorted(x, key=in_words)):
            x[place] = item
        super().shuffle(x)

    def choice(self, seq: Any) -> Any:
        return super().choice(sorted(seq, key=in_words))

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        is_pile = counts is None and not isinstance(population, range)
        return super().sample(sorted(population, key=in_words) if is_pile else population, k, counts=counts)


@dataclass
class _Step:
    """Step 0 is the set-up."""

    #: Each deciding seat's choice, in words.
    choices: dict[int, str]
    draws: int
    after: State
    #: What each seat is shown then, once a twin has needed it.
    shown: list[tuple[str, str, str]] = field(default_factory=list)


class RedealTest:
    def __init__(self, state_class: type[State], matchup: Matchup, deadline: float) -> None:
        self._state_class, self._matchup, self._seats = state_class, matchup, matchup.seats
        self._deadline = deadline
        self._dice = Dice("twins", matchup.seed)
        self._found: defaultdict[int, set[Part]] = defaultdict(set)
        self._tries: Counter[tuple[Any, ...]] = Counter()

    def leaks(self) -> dict[int, list[str]]:
        """For each seat, the names of the largest parts that leak to it."""
        named = {}
        for seat, found in self._found.items():
            # A pile's contents often leak only because another part does.
            parts = {part for part in found if not part.unordered} or found
            if largest := [part for part in parts if not any(map(part.lies_within, parts))]:
                named[seat] = sorted({"what is in " * part.unordered + part.name for part in largest})
        return named

    def try_game(self, number: int) -> None:
        if process_time() > self._deadline:
            return
        self._number = number
        steps = self._random_game()
        # Each kind of step gets as many twins, so that a rare one is not drowned out.
        kinds = defaultdict(list)
        before: dict[str, str] = {}
        for index, step in enumerate(steps):
            now = attributes_in_words(step.after)
            kinds[step.draws > 0, *(name for name in now if now[name] != before.get(name))].append(index)
            before = now
        # Most secrets are dealt in the set-up, so it comes first, and more often.
        groups = [[0]] * 4 + self._dice.sample(list(kinds.values()), len(kinds))
        for count, group in enumerate(islice(cycle(groups), _TWINS_PER_GAME)):
            if self._is_time_up() or (count >= len(groups) and process_time() > self._deadline):
                return
            self._follow_twin(steps, self._dice.choice(group))

    def _is_time_up(self) -> bool:
        """With a leak to report, there is no reason to run late for more."""
        return any(self._found.values()) and process_time() > self._deadline

    def _chance(self, index: int, nudged: int = 0) -> _NudgedDice:
        return _NudgedDice("twins", self._matchup.seed, self._number, index, nudged=nudged, spare=self._dice)

    def _set_up(self, dice: Dice) -> State:
        return self._state_class(own_copy(self._matchup.rules), self._seats, dice)

    def _random_game(self) -> list[_Step]:
        state = self._set_up(dice := self._chance(0))
        steps = [_Step({}, dice.draws, clone(state))]
        while state.turn is not None and len(steps) <= min(state.max_steps, _LONGEST_GAME):
            choices = self._move(state, {}, dice := self._chance(len(steps)))
            steps.append(_Step(choices, dice.draws, clone(state)))
        return steps

    def _move(self, state: State, wanted: dict[int, str], dice: Dice) -> dict[int, str]:
        """Make these choices where they are on offer, and otherwise any."""
        choices = {}
        for seat in seats_to_decide(state, self._seats):
            options = options_of(state, seat)
            alike = (option for option in options if in_words(option) == wanted[seat])
            choices[seat] = next(alike if seat in wanted else iter(()), self._dice.choice(options))
        made = {seat: in_words(choice) for seat, choice in choices.items()}
        at_once = isinstance(state.turn, list | tuple | range | set | frozenset)
        state.apply(choices if at_once else choices[state.turn], dice)
        return made

    def _follow_twin(self, steps: list[_Step], start: int) -> None:
        first = steps[start]
        wanted, nudged = dict(first.choices), 0
        if first.draws and (not wanted or self._dice.random() < 0.5):
            nudged = self._dice.randint(1, first.draws)
        elif wanted:
            del wanted[self._dice.choice(list(wanted))]
        else:
            return
        twin = clone(steps[start - 1].after) if start else self._set_up(self._chance(0, nudged))
        unaware = list(range(self._seats))
        decisions: Counter[int] = Counter()
        for index, step in enumerate(steps[start:], start):
            if index:
                dice = self._chance(index, nudged if index == start else 0)
                made = self._move(twin, wanted if index == start else step.choices, dice)
                if index == start and not nudged and made == step.choices:
                    return
                unaware = [seat for seat in unaware if made.get(seat) == step.choices.get(seat)]
            if vars(twin).keys() == vars(step.after).keys() and not any(differing_parts(step.after, twin)):
                return
            step.shown = step.shown or [self._shown(step.after, seat) for seat in range(self._seats)]
            unaware = [seat for seat in unaware if self._shown(twin, seat) == step.shown[seat]]
            if not unaware or twin.turn is None or self._is_time_up():
                return
            for seat in set(unaware).intersection(seats_to_decide(twin, self._seats)):
                decisions[seat] += 1
                if self._dice.random() * decisions[seat] < 2:
                    self._try_redeals(step.after, twin, seat)

    def _shown(self, state: State, seat: int) -> tuple[str, str, str]:
        deciding = seats_to_decide(state, self._seats)
        options = in_words(list(options_of(state, seat))) if seat in deciding else ""
        try:
            view = in_words(state.view(seat))
        except Exception:  # A view need only work when the seat has a decision to make.
            view = ""
        return in_words(deciding), options, view

    def _try_redeals(self, state: State, twin: State, seat: int) -> None:
        found = self._found[seat]
        kept = {
            part: (part.words(state), part.words(twin))
            for part in differing_parts(state, twin)
            if part.path[0] not in _PUBLIC and self._tries[part.reordered or part.path] < _TRIES_PER_PART
        }
        for side, original in [*enumerate((state, twin))] * _REDEALS:
            if found.issuperset(kept):
                return
            world = clone(original)
            world.redeal(seat, self._dice)
            kept = {part: words for part, words in kept.items() if part.words(world) == words[side]}
        # Of a list with an entry for each seat, the entries are named: one of them is the seat's own.
        parts = [
            part
            for part in kept
            if not (
                part.has_length(self._seats, state)
                and any(each.lies_within(part) for each in {*kept, *found})
            )
        ]
        for part in parts:
            if self._is_time_up():
                return
            if part not in found and not any(part.lies_within(each) for each in parts if not each.unordered):
                if self._matters(part, state, twin):
                    found.add(part)
                else:
                    self._tries[part.reordered or part.path] += 1

    def _matters(self, part: Part, state: State, twin: State) -> bool:
        """Whether play goes otherwise with the twin's part. Points in the bank, which only add on, do not."""
        gains = set()
        for _ in range(_PLAYOUTS):
            luck = self._dice.getrandbits(60)
            course, ending = self._playout(clone(state), _SortingDice(luck))
            try:
                mixed = clone(state)
                part.copy(twin, mixed)
                other_course, other = self._playout(mixed, _SortingDice(luck))
            except Exception:  # The game read the part, and found that it did not fit.
                return True
            gain = tuple(round(a - b, 6) for a, b in zip(ending.scores, other.scores, strict=True))
            gains.add(gain)
            if course != other_course or len(gains) > 1 or (not any(gain) and ending != other):
                return True
        return False

    def _playout(self, state: State, dice: Dice) -> tuple[list[Any], Ending]:
        course: list[Any] = []
        while state.turn is not None and len(course) < min(state.max_steps, _LONGEST_GAME):
            choice = random_choice(state, dice)
            course.append(in_words(choice))
            state.apply(choice, dice)
        return course, ending_of(state, self._seats)
