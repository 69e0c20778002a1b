"""OpenSpiel's states behind the methods of a `State`."""

import json
from typing import Any, ClassVar

from ..dice import Dice
from ..state import State, measure
from .library import load_once, pyspiel, tensor_source


class SpielState(State):
    """Wraps `self.spiel`, OpenSpiel's own state. Options are the names of its actions."""

    spiel_name: ClassVar[str]
    #: The parameters that were given in brackets after the name.
    fixed: ClassVar[dict[str, Any]]
    player_parameter: ClassVar[str | None]
    #: Set for the few games that roll their own dice instead of listing chance outcomes.
    seed_parameter: ClassVar[str | None]

    @classmethod
    def load(cls, rules: Any, players: int, seed: int = 0) -> Any:
        # Only changes are passed on, since some games work one default out from another.
        fields = cls.Rules.model_fields
        parameters = cls.fixed | {key: value for key, value in rules if value != fields[key].default}
        if cls.player_parameter:
            parameters[cls.player_parameter] = players
        if cls.seed_parameter:
            return pyspiel().load_game(cls.spiel_name, parameters | {cls.seed_parameter: seed})
        return load_once(cls.spiel_name, json.dumps(parameters))

    def setup(self, dice: Dice) -> None:
        self.spiel = self.load(self.rules, self.players, dice.roll(2**31 - 1)).new_initial_state()
        self._settle(dice)

    @property
    def scores(self) -> list[float]:
        return self.spiel.returns()

    def options(self, seat: int) -> list[str]:
        return list(self._actions(seat))

    def action_ids(self, seat: int) -> list[int]:
        """OpenSpiel's numbers for `options(seat)`, in the same order."""
        return self.spiel.legal_actions(seat)

    @property
    def action_count(self) -> int:
        """Every action's number is below this."""
        return self.spiel.num_distinct_actions()

    def observation(self, seat: int) -> list[float] | None:
        """What this seat may know, as numbers. None if OpenSpiel has no such form for the game."""
        source = tensor_source(self.spiel.get_game())
        return getattr(self.spiel, source)(seat) if source else None

    def apply(self, choice: Any, dice: Dice) -> None:
        if isinstance(self.turn, list):
            seats = range(self.players)
            self.spiel.apply_actions([self._actions(s)[choice[s]] if s in choice else -1 for s in seats])
        else:
            self.spiel.apply_action(self._actions(self.turn)[choice])
        self._settle(dice)

    def _settle(self, dice: Dice) -> None:
        """Play chance's moves, then see whose turn it is."""
        spiel = self.spiel
        while spiel.is_chance_node():
            outcomes, chances = zip(*spiel.chance_outcomes(), strict=True)
            spiel.apply_action(dice.choices(outcomes, chances)[0])
        self._named: dict[int, dict[str, int]] = {}
        if spiel.is_terminal():
            self.turn = None
        elif spiel.is_simultaneous_node():
            self.turn = [seat for seat in range(self.players) if spiel.legal_actions(seat)]
        else:
            self.turn = spiel.current_player()

    def _actions(self, seat: int) -> dict[str, int]:
        if seat not in self._named:
            named = self._named[seat] = {}
            for action in self.spiel.legal_actions(seat):
                name = self.spiel.action_to_string(seat, action)
                named[f"{name} ({action})" if name in named else name] = action
        return self._named[seat]

    # A win rate counts a draw as part of a win, so these tell the two apart.
    @measure
    def first_wins(self) -> bool | None:
        """Games that the first player wins outright."""
        return self._outcome([0])

    @measure
    def second_wins(self) -> bool | None:
        """Games that the second player wins outright."""
        return self._outcome([1])

    @measure
    def draws(self) -> bool | None:
        """Games in which all players end level."""
        return self._outcome(list(range(self.players)))

    def _outcome(self, winners: list[int]) -> bool | None:
        scores = self.scores
        best = [seat for seat, score in enumerate(scores) if score == max(scores)]
        return best == winners if self.players > 1 else None

    def __deepcopy__(self, memo: Any) -> "SpielState":
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), spiel=self.spiel.clone(), _named={})
        return copy

    def __str__(self) -> str:
        return str(self.spiel)


class HiddenSpielState(SpielState):
    """A game with hidden information. The view is OpenSpiel's description of what a player knows."""

    def view(self, seat: int) -> Any:
        kind = self.spiel.get_game().get_type()
        for source in ("information_state_string", "observation_string", "observation_tensor"):
            if getattr(kind, f"provides_{source}"):
                return getattr(self.spiel, source)(seat)
        return None

    def redeal(self, seat: int, dice: Dice) -> None:
        sampler = pyspiel().UniformProbabilitySampler(dice.roll(2**31 - 1), 0.0, 1.0)
        self.spiel, self._named = self.spiel.resample_from_infostate(seat, sampler), {}
