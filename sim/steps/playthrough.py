"""Plays one game, step by step. Batches, stories and `verify` all go through here."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from ..copying import UNCHANGING, clone, is_flat
from ..errors import PlayError
from ..plugins import failure_in_words
from ..protocol import Matchup
from .dice import Dice, LazyDice
from .ending import Ending, ending_of, names_so_far
from .player import Player, position
from .reading import GameFault, checked_options, deciding_seats, shown, totals
from .rule_copies import own_copy
from .state import State, in_words
from .view_copies import view_copier

_LONGEST_DESCRIPTION = 600


class Playthrough:
    """Game number `number` of a matchup. Whatever goes wrong in it is raised as a `PlayError`."""

    state: Any = None
    #: Whether it was stopped at `max_steps`.
    cut_off = False
    #: Each seat's faction when the first decision came, if they were settled by then.
    dealt_factions: list[str] | None = None
    #: The scores at each scoring point before the end; None for a game without rounds.
    standings: list[list[float]] | None = None
    #: Told each seat's choice before it is carried out.
    on_choice: Callable[[int, Any], None] | None = None
    _round: Any = None

    def __init__(
        self, state_class: type[State], matchup: Matchup, number: int, chance: Callable[..., Dice] = LazyDice
    ) -> None:
        self.matchup = matchup
        self.title = matchup.game.title
        self.number = number
        self.seats = seats = matchup.seats
        self.steps = self.decisions = 0
        self.max_steps = state_class.max_steps

        # Each seat's moves draw on their own chance, so that one more roll by one player
        # leaves the others' luck as it was, and paired games stay alike.
        key = "chance", matchup.seed, number // matchup.games_per_deal
        self._chance = [chance(*key, stream) for stream in (*range(seats), "table")]
        self._dice = [
            LazyDice("seat", matchup.seed, matchup.dice_seed, number, seat) for seat in range(seats)
        ]
        self._views = view_copier(state_class, seats)
        self._players: list[Player | None] = []
        #: The seat whose strategy is choosing now.
        self.deciding: int | None = None
        moves = number * matchup.rotate
        self.strategies = [matchup.strategies[(seat - moves) % seats] for seat in range(seats)]
        try:
            self.state = state_class(own_copy(matchup.rules), seats, chance(*key, "setup"))
            self._check_setup()
        except (Exception, SystemExit) as error:
            raise self.failure(error) from error

    @property
    def over(self) -> bool:
        """Whether the game has ended, or has been cut off."""
        return self.cut_off or self.state.turn is None

    def finish(self) -> None:
        """Play to the end."""
        self._play(self.max_steps + 1)

    def step(self) -> bool:
        """Take the next step. False if the game is over."""
        before = self.steps
        self._play(1)
        return self.steps > before

    def ending(self) -> Ending:
        """How the game ended."""
        return ending_of(self.state, self.seats, self.cut_off)

    def go_on_with(self, state: State) -> None:
        """Play the rest of the game on another state."""
        self.state = state

    def _play(self, steps: int) -> None:
        state, seats, chance, decide = self.state, self.seats, self._chance, self._decide
        on_choice, standings = self.on_choice, self.standings
        outer = position.set(self)
        try:
            turn = state.turn
            for _ in range(min(steps, self.max_steps - self.steps)):
                if turn is None:
                    return
                if type(turn) is not int or not 0 <= turn < seats:
                    turn = deciding_seats(turn, seats)
                if type(turn) is int:
                    choice, dice = decide(turn), chance[turn]
                else:
                    choice, dice = {seat: decide(seat) for seat in turn}, chance[seats]
                if on_choice:
                    for seat, chosen in [(turn, choice)] if type(turn) is int else choice.items():
                        on_choice(seat, chosen)
                state.apply(choice, dice)
                self.steps += 1
                turn = state.turn
                if standings is not None and state.round != self._round and turn is not None:
                    self._round = state.round
                    standings.append(totals(state, seats))
            if turn is not None and self.steps >= self.max_steps:
                check_may_be_cut_off(state)
                self.cut_off = True
        except (Exception, SystemExit) as error:
            raise self.failure(error) from error
        finally:
            position.reset(outer)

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

    def _seat_players(self) -> list[Player | None]:
        """Done at the first decision, since chance may deal teams and factions after the set-up."""
        if "faction" in self.matchup.game.features:
            self.dealt_factions = names_so_far(self.state, self.seats, "faction")
        if self.matchup.by_team and (teams := names_so_far(self.state, self.seats, "team")):
            different = list({strategy.label: strategy for strategy in self.matchup.strategies}.values())
            order = sorted(set(teams))
            self.strategies = [
                different[(order.index(name) - self.number) % len(different)] for name in teams
            ]
        self._players = [self._seated(seat) for seat in range(self.seats)]
        return self._players

    def _seated(self, seat: int) -> Player | None:
        """A new copy of this seat's strategy, or None for one that chooses at random and so needs no view."""
        strategy = cast(Player, self.strategies[seat])
        if type(strategy).choose is Player.choose:
            return None
        try:
            player = strategy.fresh()
        except Exception as error:
            raise self._blame(seat, f"cannot be copied: {failure_in_words(error)}", ()) from error
        player.seat, player.rules, player._seats = seat, own_copy(self.matchup.rules), self.seats
        player._needs_view = getattr(type(player).choose, "needs_view", True)
        return player

    def _decide(self, seat: int, options: Any = None) -> Any:
        """This seat's choice among `options`, which are by default all that the game gives it."""
        state = self.state
        player = (self._players or self._seat_players())[seat]
        if options is None:
            options = state.options(seat)
        if type(options) is not list or not options:
            options = checked_options(options, seat)
        self.decisions += 1
        if player is None:
            return options[int(self._dice[seat].random() * len(options))]
        view, offered = None, options
        if player._needs_view:
            for option in options:
                if type(option) not in UNCHANGING and not (type(option) is tuple and is_flat(option)):
                    # Copied together, so that a card among the options is the same object as in the view.
                    view, offered = clone((state.view(seat), list(options)), {id(state.rules): player.rules})
                    break
            else:
                copy_view = self._views.copy
                view = copy_view(state.view(seat), state.rules, player.rules)
        self.deciding = seat
        try:
            choice = player.choose(view, [*offered], self._dice[seat])
        except (Exception, SystemExit) as error:
            raise self._blame(seat, f"failed: {failure_in_words(error)}", options) from error
        self.deciding = None
        try:
            return options[offered.index(choice)]
        except ValueError:
            # A strategy may also name a constant of the game's, which its copy need not equal.
            if choice in options:
                return options[options.index(choice)]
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


def check_may_be_cut_off(state: State) -> None:
    """For a game that has reached `max_steps`."""
    if state.at_max_steps == "error":
        raise GameFault(
            f"never ends: it is still going after {state.max_steps:,} steps. Set turn to None at the end, "
            'raise max_steps if games are this long, or count such games with at_max_steps = "draw"'
        )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_DESCRIPTION else f"{text[:_LONGEST_DESCRIPTION]} ..."
