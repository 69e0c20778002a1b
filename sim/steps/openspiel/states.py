"""OpenSpiel's states behind the methods of a `State`."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, ClassVar

from ..declaration import MOST_PLAYERS
from ..dice import Dice
from ..reading import GameFault
from ..state import State, measure
from .library import Loaded, refusals
from .trials import redealt, why_no_redeal

#: Poker's, which list a value for each player. OpenSpiel reads past the end of a list that is too short.
_PER_SEAT_PARAMETERS = ("blind", "stack")


class SpielState(State):
    """Wraps `self.spiel`, OpenSpiel's own state. Options are the names of its actions."""

    spiel_name: ClassVar[str]
    #: The parameters that were given in brackets after the name.
    fixed: ClassVar[dict[str, Any]]
    player_parameter: ClassVar[str | None]
    usual_players: ClassVar[int]
    #: Set for the few games that roll their own dice instead of listing chance outcomes.
    seed_parameter: ClassVar[str | None]
    #: Whether, with the default settings, an action has the same name in every position.
    names_are_fixed: ClassVar[bool] = False
    #: Whether all players always get the same return.
    is_common_payoff: ClassVar[bool] = False
    #: For each number of players that has them, the teams.
    partnerships: ClassVar[Mapping[int, list[list[int]]]] = {}

    #: Each seat's legal actions in this position, once asked for: their names and their numbers.
    _offered: dict[int, tuple[list[str], list[int]]]

    @classmethod
    def parameters(cls, rules: Any, players: int) -> dict[str, Any]:
        """What OpenSpiel is told. Only changes are, since some games work one default out from another."""
        fields = cls.Rules.model_fields
        changes = {key: value for key, value in rules if value != fields[key].default}
        parameters, players = dict(cls.fixed), changes.get(cls.player_parameter, players)
        if cls.player_parameter and players != cls.usual_players:
            parameters[cls.player_parameter] = players
            for key, value in rules:
                if key in _PER_SEAT_PARAMETERS and isinstance(value, str) and (words := value.split()):
                    parameters[key] = " ".join((words + words[-1:] * MOST_PLAYERS)[:players])
        return parameters | changes

    @classmethod
    def load(cls, rules: Any, players: int) -> Loaded:
        return _load_once(cls, rules, players)[0]

    @classmethod
    def sides(cls, players: int) -> list[list[int]]:
        """The seats that play together, the first player's side first."""
        if cls.is_common_payoff:
            return [list(range(players))]
        return cls.partnerships.get(players) or [[seat] for seat in range(players)]

    def setup(self, dice: Dice) -> None:
        seed = dice.roll(2**31 - 1)
        loaded, self._remembers_names = _load_once(type(self), self.rules, self.players)
        if self.seed_parameter:
            loaded = Loaded(self.spiel_name, loaded.parameters | {self.seed_parameter: seed})
        self._loaded = loaded
        self.spiel = loaded.game.new_initial_state()
        self._settle(dice)

    @property
    def scores(self) -> list[float]:
        return self.spiel.returns()

    def options(self, seat: int) -> list[str]:
        return self._actions(seat)[0].copy()

    def observation(self, seat: int) -> list[float] | None:
        """What this seat may know, as numbers. None if OpenSpiel has no such form for the game."""
        source = self._loaded.tensor_source
        return getattr(self.spiel, source)(seat) if source else None

    def view(self, seat: int) -> Any:
        """The game itself, or, if anything is hidden, OpenSpiel's description of what the player knows."""
        if not self._loaded.hidden:
            return self
        source = self._loaded.view_source
        return getattr(self.spiel, source)(seat) if source else None

    def redeal(self, seat: int, dice: Dice) -> None:
        if self._loaded.hidden:
            if reason := why_no_redeal(self.spiel_name, self.parameters(self.rules, self.players)):
                raise GameFault(f"cannot be imagined: {reason}")
            self.spiel, self._offered = redealt(self.spiel, seat, dice), {}

    def apply(self, choice: Any, dice: Dice) -> None:
        if isinstance(self.turn, list):
            seats = range(self.players)
            self.spiel.apply_actions(
                [self._id(seat, choice[seat]) if seat in choice else -1 for seat in seats]
            )
        else:
            self.spiel.apply_action(self._id(self.turn, choice))
        self._settle(dice)

    def _settle(self, dice: Dice) -> None:
        """Play chance's moves, then see whose turn it is."""
        spiel = self.spiel
        self._offered = {}
        # Chance, several players at once and the end have numbers below 0.
        while (player := spiel.current_player()) < 0 and spiel.is_chance_node():
            outcomes, chances = zip(*spiel.chance_outcomes(), strict=True)
            spiel.apply_action(dice.choices(outcomes, chances)[0])
        if spiel.is_terminal():
            self.turn = None
        elif player < 0:
            self.turn = [seat for seat in range(self.players) if spiel.legal_actions(seat)]
        else:
            self.turn = player

    def _id(self, seat: int, name: str) -> int:
        names, ids = self._actions(seat)
        return ids[names.index(name)]

    def _actions(self, seat: int) -> tuple[list[str], list[int]]:
        """The names and numbers of the legal actions."""
        if seat not in self._offered:
            ids = self.spiel.legal_actions(seat)
            known = self._loaded.names[seat] if self._remembers_names else {}
            try:
                names = [known[action] for action in ids]
            except KeyError:
                names = [self.spiel.action_to_string(seat, action) for action in ids]
                if self._remembers_names:
                    known.update(zip(ids, names, strict=True))
            self._offered[seat] = (names if len(set(names)) == len(ids) else _told_apart(names, ids)), ids
        return self._offered[seat]

    # A win rate counts a draw as part of a win, so these tell the two apart.
    @measure
    def first_wins(self) -> bool | None:
        """Games that the first player, or that player's team, wins outright."""
        return self._best_are(slice(0, 1))

    @measure
    def second_wins(self) -> bool | None:
        """Games that the second player, or the second team, wins outright."""
        return self._best_are(slice(1, 2))

    @measure
    def draws(self) -> bool | None:
        """Games in which all players end level."""
        return self._best_are(slice(None))

    def _best_are(self, which: slice) -> bool | None:
        scores, sides = self.scores, self.sides(self.players)
        best = [side for side in sides if scores[side[0]] == max(scores)]
        return best == sides[which] if len(sides) > 1 else None

    def __deepcopy__(self, memo: Any) -> "SpielState":
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), spiel=self.spiel.clone(), _offered=self._offered.copy())
        return copy

    def __str__(self) -> str:
        return str(self.spiel)


def _load(state_class: type[SpielState], rules: Any, players: int) -> tuple[Loaded, bool]:
    """The game, and whether the names of its actions can be remembered."""
    parameters = state_class.parameters(rules, players)
    remembers = state_class.names_are_fixed and parameters == state_class.fixed
    with refusals(state_class.spiel_name):
        return Loaded(state_class.spiel_name, parameters), remembers


_load_once: Callable[..., tuple[Loaded, bool]] = lru_cache(maxsize=32)(_load)


def _told_apart(names: list[str], ids: list[int]) -> list[str]:
    distinct: dict[str, None] = {}
    for name, action in zip(names, ids, strict=True):
        distinct[f"{name} ({action})" if name in distinct else name] = None
    return list(distinct)
