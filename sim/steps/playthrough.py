"""Plays one game, step by step. Batches, stories and `verify` all go through here."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from ..copying import clone
from ..errors import PlayError
from ..plugins import failure_in_words
from ..protocol import Matchup
from .dice import Dice
from .player import Player
from .reading import GameFault, deciding_seats, options_of, shown, totals
from .state import State, in_words

_LONGEST_DESCRIPTION = 600


class Playthrough:
    """Game number `number` of a matchup. Whatever goes wrong in it is raised as a `PlayError`."""

    state: Any = None
    _round: Any = None
    #: Told each seat's choice before it is carried out.
    on_choice: Callable[[int, Any], None] | None = None

    def __init__(
        self, state_class: type[State], matchup: Matchup, number: int, chance: Callable[..., Dice] = Dice
    ) -> None:
        self.title = matchup.game.title
        self.number = number
        self.seats = seats = matchup.seats
        self.steps = self.decisions = 0
        self.max_steps = state_class.max_steps
        #: The scores at each scoring point before the end; None for a game without rounds.
        self.standings: list[list[float]] | None = None

        # Each seat's moves draw on their own chance, so that one more roll by one player
        # leaves the others' luck as it was, and paired games stay alike.
        deal = number // matchup.games_per_deal
        self._open_chance = lambda stream: chance("chance", matchup.seed, deal, stream)
        self._chance: dict[int | str, Dice] = {}
        self._dice = [Dice("seat", matchup.seed, matchup.dice_seed, number, seat) for seat in range(seats)]
        moves = number * matchup.rotate
        self.strategies = [matchup.strategies[(seat - moves) % seats] for seat in range(seats)]
        try:
            self.state = state_class(_own_copy(matchup.rules), seats, self._open_chance("setup"))
            self._check_setup()
            self._players = [self._seated(seat, matchup.rules) for seat in range(seats)]
        except (Exception, SystemExit) as error:
            raise self.failure(error) from error

    def finish(self) -> None:
        """Play to the end."""
        while self.step():
            pass

    def step(self) -> bool:
        """Take the next step. False if the game is over."""
        state = self.state
        try:
            turn = state.turn
            if turn is None:
                return False
            if self.steps >= self.max_steps:
                raise GameFault(
                    f"never ends: it is still going after {self.steps:,} steps. Set turn to None at the end, "
                    "or raise max_steps if games are this long"
                )
            if type(turn) is not int or not 0 <= turn < self.seats:
                turn = deciding_seats(turn, self.seats)
            stream: int | str
            if type(turn) is int:
                stream, choice = turn, self._decide(turn)
            else:
                stream, choice = "table", {seat: self._decide(seat) for seat in turn}
            if self.on_choice:
                for seat, chosen in [(turn, choice)] if type(turn) is int else choice.items():
                    self.on_choice(seat, chosen)
            if stream not in self._chance:
                self._chance[stream] = self._open_chance(stream)
            state.apply(choice, self._chance[stream])
            self.steps += 1
            if self.standings is not None and state.round != self._round and state.turn is not None:
                self._round = state.round
                self.standings.append(totals(state, self.seats))
        except (Exception, SystemExit) as error:
            raise self.failure(error) from error
        return True

    def go_on_with(self, state: State) -> None:
        """Play the rest of the game on another state."""
        self.state = state
        for player in filter(None, self._players):
            player._state = state

    def failure(self, error: BaseException) -> PlayError:
        """The error to raise for one in the game's own code."""
        if isinstance(error, PlayError):
            return error
        if isinstance(error, GameFault):
            return self._error(f"In game {self.number}, {self.title} {error}.")
        return self._error(f"In game {self.number}, {self.title} failed: {failure_in_words(error)}")

    def _check_setup(self) -> None:
        state = self.state
        for name in ("turn", "scores"):
            if not hasattr(type(state), name) and name not in vars(state):
                raise GameFault(f"has no {name}. Set self.{name} in setup()")
        for name in ("options", "apply", "view", "redeal"):
            if name in vars(state):
                raise GameFault(f"sets self.{name}, which hides the method {name}(). Rename the attribute")
        if hasattr(state, "round"):
            self._round, self.standings = state.round, []

    def _seated(self, seat: int, rules: Any) -> Player | None:
        """A new copy of this seat's strategy, or None for one that chooses at random and so needs no view."""
        strategy = cast(Player, self.strategies[seat])
        if type(strategy).choose is Player.choose:
            return None
        try:
            player = strategy.fresh()
        except Exception as error:
            raise self._blame(seat, f"cannot be copied: {failure_in_words(error)}", ()) from error
        player.seat, player.rules = seat, _own_copy(rules)
        player._state, player._seats = self.state, self.seats
        return player

    def _decide(self, seat: int) -> Any:
        options = options_of(self.state, seat)
        self.decisions += 1
        player = self._players[seat]
        if player is None:
            return options[int(self._dice[seat].random() * len(options))]
        # Copied together, so that a card among the options is the same object as in the view.
        view, offered = clone((self.state.view(seat), list(options)))
        player._offered = offered
        try:
            choice = player.choose(view, offered.copy(), self._dice[seat])
        except (Exception, SystemExit) as error:
            raise self._blame(seat, f"failed: {failure_in_words(error)}", options) from error
        # A strategy may also name a constant of the game's, which its copy need not equal.
        for listed in (offered, options):
            try:
                return options[listed.index(choice)]
            except ValueError:
                continue
        hint = " Does choose() return its choice?" if choice is None else ""
        raise self._blame(seat, f"chose {shown(choice)}, which is not an option.{hint}", options)

    def _blame(self, seat: int, what: str, options: Sequence[Any]) -> PlayError:
        error = self._error(
            f"In game {self.number}, strategy {self.strategies[seat].label} in seat {seat} {what}"
        )
        listed = f"\nOptions: {_shortened(in_words(list(options)))}" if options else ""
        return PlayError(error.message + listed, self.number)

    def _error(self, message: str) -> PlayError:
        if self.state is None:
            return PlayError(f"{message}\nPosition: being set up.", self.number)
        try:
            position = str(self.state)
        except Exception:
            position = State.__str__(self.state)
        when = f"after {self.steps:,} step{'s' * (self.steps != 1)}"
        gap = "\n" if "\n" in position else " "
        return PlayError(f"{message}\nPosition {when}:{gap}{_shortened(position)}", self.number)


def _own_copy(rules: Any) -> Any:
    """Rules that can be changed, as by shuffling a list in them, must not be shared between games."""
    try:
        hash(rules)
    except TypeError:
        return rules.model_copy(deep=True)
    return rules


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_DESCRIPTION else f"{text[:_LONGEST_DESCRIPTION]} ..."
