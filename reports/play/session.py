"""One game with a person in it. It waits for them between steps, and can go back."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field
from typing import Any, cast

from ...sim.protocol import Matchup
from ...sim.steps import Dice, StepGame
from ...sim.steps.choice_names import choice_names
from ...sim.steps.playthrough import Playthrough
from ...sim.steps.reading import options_of, seats_to_decide
from ...sim.watching import watching
from ...strategies.general import PlayoutSearch
from ..content.text import one_line
from .layout import changes
from .openness import follows, hides_nothing, openness_of
from .views import Plain, plain_view


@dataclass(frozen=True)
class Event:
    """All that the person may know of one step."""

    #: Those who are known to have moved, each with its choice if that is known too.
    movers: dict[int, str | None]
    rolls: list[int] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Decision:
    """What the person has before them."""

    view: Plain
    options: list[str]
    #: Whether others are known to choose in the same step.
    is_joint: bool = field(compare=False)


class _Seated(Playthrough):
    """The person's choice is made before the step begins, so their time is never taken for a hang."""

    person: int
    choice: Any
    #: By its number, each decision of `search`: the option's place, and its dice afterwards. It has no other
    #: memory, so going back need not think them through again.
    searched: dict[int, tuple[int, Any]]

    def _decide(self, seat: int, options: Any = None) -> Any:
        if seat == self.person:
            self.decisions += 1
            return self.choice
        if type(self.strategies[seat]) is not PlayoutSearch:
            return super()._decide(seat)
        options, number = list(options_of(self.state, seat)), self.decisions
        if number in self.searched and self.searched[number][0] < len(options):
            place, dice = self.searched[number]
            self._dice[seat].setstate(dice)
            self.decisions += 1
        else:
            choice = super()._decide(seat, options)
            place = next(place for place, option in enumerate(options) if option is choice)
            self.searched[number] = place, self._dice[seat].getstate()
        return options[place]


class Session:
    """Game 0 of a matchup, with a person in seat `person`, from 0. Call `advance` first."""

    #: None while the bots are to move, and at the end.
    decision: Decision | None
    #: The game's own objects for the decision's options.
    options: Sequence[Any]
    #: The person's view, as last read.
    view: Plain | None

    def __init__(self, matchup: Matchup, person: int) -> None:
        self.matchup, self.person = matchup, person
        with watching(), redirect_stdout(io.StringIO()):
            self.openness = openness_of(matchup)
        #: Each decision so far, the place of the option taken, and the number of decisions before that step.
        self._taken: list[tuple[Decision, int, int]] = []
        self._begin({})

    @property
    def moves(self) -> int:
        """How many the person has made."""
        return len(self._taken)

    def advance(self, place: int | None = None) -> Iterator[Event]:
        """Take the option at `place`, if any, and play on until the person must decide or the game ends."""
        if place is not None:
            assert self.decision
            self._taken.append((self.decision, place, self.played.decisions))
            self.played.choice, self.decision = self.options[place], None
            with self.guarded():
                event = self._step()
            yield event
        while not self.played.over:
            with self.guarded():
                if self.person in (deciding := seats_to_decide(self.played.state, self.matchup.seats)):
                    is_known = self._names_moves or len(deciding) == self.matchup.seats
                    self.decision = self._decision(len(deciding) > 1 and is_known)
                    return
                event = self._step()
            if event.changes or event.rolls or any(event.movers.values()):
                yield event

    def undo(self, moves: int) -> bool:
        """Play the game again up to so many of the person's moves ago. False if it went another way."""
        kept, (wanted, _, decisions) = self._taken[:-moves], self._taken[-moves]
        self._taken = []
        with redirect_stdout(io.StringIO()):
            self._begin({number: each for number, each in self.played.searched.items() if number < decisions})
            list(self.advance())
            for decision, place, _ in kept:
                if self.decision != decision:
                    return False
                list(self.advance(place))
        return self.decision == wanted

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Within this, the game's code is watched for hangs, and its faults are named as in a run."""
        with watching():
            try:
                yield
            except (Exception, SystemExit) as error:
                raise self.played.failure(error) from error

    def _begin(self, searched: dict[int, tuple[int, Any]]) -> None:
        rolls = self._rolls = list[int]()

        class WatchedDice(Dice):
            def roll(self, sides: int = 6) -> int:
                rolls.append(super().roll(sides))
                return rolls[-1]

        with watching():
            self.played = _Seated(cast(StepGame, self.matchup.game).state_class, self.matchup, 0, WatchedDice)
        self.played.person, self.played.searched = self.person, searched
        self.decision = self.view = None
        self._last_mover: int | None = None
        self._names_moves, self._names_movers = self.openness.moves, self.openness.movers
        with self.guarded():
            self._check_still_open()
            self._look()

    def _check_still_open(self) -> None:
        """A secret may come later than the random games went."""
        if self._names_moves and self.openness.has_view and not self.played.over:
            self._names_moves = hides_nothing(self.played.state)
            self._names_movers &= self._names_moves

    def _decision(self, is_joint: bool) -> Decision:
        state = self.played.state
        self.options = options_of(state, self.person)
        view = plain_view(state, self.person, self.openness.by_seat)
        return Decision(view, [*map(self._text, self.options)], is_joint)

    def _step(self) -> Event:
        played, chosen = self.played, dict[int, str]()
        # Put into words at once, as the step may change an option that is an object.
        played.on_choice = lambda seat, choice: chosen.update({seat: self._text(choice)})
        self._rolls.clear()
        played.step()
        self._check_still_open()
        if self._names_moves:
            # A game with a view may keep a roll out of it.
            return Event({**chosen}, [] if self.openness.has_view else self._rolls.copy(), self._look())
        if len(chosen) == 1:
            before, (self._last_mover,) = self._last_mover, chosen
            self._names_movers &= before is None or follows(before, self._last_mover, played.seats)
        movers: dict[int, str | None] = {}
        if self.person in chosen:
            movers = {self.person: chosen[self.person]}
        elif len(chosen) == 1 and self._names_movers and self._reads_between_turns:
            movers = dict.fromkeys(chosen)
        return Event(movers, changes=self._look())

    @property
    def _reads_between_turns(self) -> bool:
        return self.openness.between_turns and self._names_moves == self.openness.moves

    def _look(self) -> list[str]:
        """Read the person's view, if that is safe now, and say how it has changed."""
        played, before = self.played, self.view
        # Strategies get a view only on their turn, so a sound game may have none at other times.
        with suppress(Exception):
            if self._reads_between_turns or self._is_own_turn_or_end():
                self.view = plain_view(played.state, self.person, self.openness.by_seat)
        if before is None or self.view is None or (isinstance(self.view, str) and self._names_moves):
            return []
        return list(changes(before, self.view))

    def _is_own_turn_or_end(self) -> bool:
        state = self.played.state
        return state.turn is None or self.person in seats_to_decide(state, self.matchup.seats)

    def _text(self, option: Any) -> str:
        return one_line(choice_names(self.played.state.rules).text(option)) or "(blank)"
