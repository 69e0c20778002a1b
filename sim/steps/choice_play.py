"""Plays games whose choices are counted, forbidden or tried both ways, as a matchup's `choices` ask."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import compress
from typing import Any, NamedTuple

import polars as pl

from ..copying import clone
from ..errors import PlayError
from ..protocol import STAGES, ChoiceStudy, Matchup, Tables
from .choice_names import Choice, ChoiceNames, choice_names
from .dice import Dice, LazyDice
from .ending import lead_of
from .playthrough import Playthrough
from .reading import checked_options
from .state import State

_KEYS: dict[str, Any] = {"game": pl.Int64, "deal": pl.Int64, "seat": pl.Int32}
_OFFERS = _KEYS | {"strategy": pl.String, "stage": pl.String, "choice": pl.String, "card": pl.String}
_OFFERS |= {"offered": pl.Int32, "taken": pl.Int32, "by_chance": pl.Float64, "first_of_card": pl.Boolean}
_TRIES = _KEYS | {"choice": pl.String, "win_change": pl.Float64, "lead_change": pl.Float64}


class Offer(NamedTuple):
    """One decision. `offered` has each choice that could be passed over, with its share of the options."""

    decision: int
    seat: int
    offered: dict[Choice, float]
    taken: tuple[Choice, ...]


class Reversal(NamedTuple):
    """At this decision the player must take the choice, or must pass it over."""

    decision: int
    choice: str
    take: bool


class StudiedPlaythrough(Playthrough):
    """It goes exactly as an ordinary game does, until a player picks what it may not."""

    def __init__(
        self,
        state_class: type[State],
        matchup: Matchup,
        number: int,
        chance: Callable[..., Dice] = LazyDice,
        reversal: Reversal | None = None,
    ) -> None:
        super().__init__(state_class, matchup, number, chance)
        self.state_class = state_class
        self.study = study = matchup.choices or ChoiceStudy()
        self.offers: list[Offer] = []
        self._reversal = reversal
        self._notes_offers = reversal is None and bool(study.counted or study.tried)
        self._names = choice_names(matchup.rules)
        self._second_dice = LazyDice("second choice", matchup.seed, matchup.dice_seed, number)

    def _decide(self, seat: int, options: Any = None) -> Any:
        study, reversal, decision = self.study, self._reversal, self.decisions
        is_reversed = reversal is not None and reversal.decision == decision
        is_bound = study.without and (study.together or seat == self.number % self.seats)
        if not (is_reversed or is_bound or self._notes_offers):
            return super()._decide(seat)
        options = checked_options(self.state.options(seat), seat)
        allowed = options
        if reversal and is_reversed:
            matches = self._names.matching(options, [reversal.choice], study.grouping)
            allowed = [one for one, match in zip(options, matches, strict=True) if match == reversal.take]
        elif is_bound:
            allowed = allowed_options(self._names, study, options, decision)
        if 0 < len(allowed) < len(options):
            choice = self._decide_within(seat, options, allowed)
        else:
            choice = super()._decide(seat, options)
        if self._notes_offers and len(options) > 1:
            self.offers.append(self._offer(decision, seat, options, choice))
        return choice

    def _decide_within(self, seat: int, options: Sequence[Any], allowed: Sequence[Any]) -> Any:
        """Ask as usual. If the answer is not allowed, ask again, with the player's memory as it was."""
        players = self._players or self._seat_players()
        player = players[seat]
        unasked = clone(player, {id(player.rules): player.rules}) if player and player._needs_view else player
        choice = super()._decide(seat, options)
        if choice in allowed:
            return choice
        players[seat], dice, decisions = unasked, self._dice[seat], self.decisions
        self._dice[seat] = self._second_dice
        choice = self._second_dice.choice(allowed)
        # A hand-written strategy may insist, or count on an option that is always there.
        with suppress(PlayError):
            choice = super()._decide(seat, allowed)
        self._dice[seat], self.decisions, self.deciding = dice, decisions, None
        return choice

    def _offer(self, decision: int, seat: int, options: Sequence[Any], choice: Any) -> Offer:
        names, grouping, count = self._names, self.study.grouping, len(options)
        ways: dict[Choice, int] = {}
        for option in options:
            for one in names.choices(names.text(option), grouping):
                ways[one] = ways.get(one, 0) + 1
        offered = {one: number / count for one, number in ways.items() if number < count}
        return Offer(decision, seat, offered, names.choices(names.text(choice), grouping))


def allowed_options(
    names: ChoiceNames, study: ChoiceStudy, options: Sequence[Any], decision: int
) -> list[Any]:
    """Those that are not forbidden. With nothing else to choose, all are allowed."""
    if study.lifted_after is not None and decision >= study.lifted_after:
        return list(options)
    forbidden = names.matching(options, study.without, None if study.by_text else study.grouping)
    return list(compress(options, [not one for one in forbidden])) or list(options)


def playthrough_class(matchup: Matchup) -> type[Playthrough]:
    """The class that plays this matchup's games."""
    return StudiedPlaythrough if matchup.choices else Playthrough


class ChoiceRows:
    """Gathers the tables `offers` and `tries` of a batch."""

    def __init__(self, study: ChoiceStudy) -> None:
        self._study = study
        self._offers: list[tuple[Any, ...]] = []
        self._tries: list[tuple[Any, ...]] = []

    def add(self, played: StudiedPlaythrough) -> None:
        if self._study.counted:
            self._count(played)
        if self._study.tried:
            self._try(played)

    def tables(self) -> Tables:
        tables = {}
        if self._study.counted:
            tables["offers"] = pl.DataFrame(self._offers, _OFFERS, orient="row")
        if self._study.tried:
            tables["tries"] = pl.DataFrame(self._tries, _TRIES, orient="row")
        return tables

    def _count(self, played: StudiedPlaythrough) -> None:
        counts: dict[tuple[int, str, Choice], list[float]] = defaultdict(lambda: [0, 0, 0.0])
        first_of_card: dict[str | None, Choice] = {}
        for decision, seat, offered, taken in played.offers:
            stage = STAGES[decision * len(STAGES) // played.decisions]
            for choice, by_chance in offered.items():
                first_of_card.setdefault(choice.card, choice)
                count = counts[seat, stage, choice]
                count[0] += 1
                count[1] += choice in taken
                count[2] += by_chance
        first = {choice for card, choice in first_of_card.items() if card is not None}
        labels = [strategy.label for strategy in played.strategies]
        game = played.number, played.number // played.matchup.games_per_deal
        self._offers += [
            (*game, seat, labels[seat], stage, *choice, *count, choice in first)
            for (seat, stage, choice), count in counts.items()
        ]

    def _try(self, played: StudiedPlaythrough) -> None:
        """For each choice, play the game again with one of its offers decided the other way."""
        matchup, number = played.matchup, played.number
        offers = defaultdict(list)
        for offer in played.offers:
            for choice in offer.offered:
                offers[choice.name].append((offer, choice in offer.taken))
        for name in filter(offers.__contains__, self._study.tried):
            offer, was_taken = Dice("try", matchup.seed, number, name).choice(offers[name])
            reversal = Reversal(offer.decision, name, not was_taken)
            again = StudiedPlaythrough(played.state_class, matchup, number, reversal=reversal)
            again.finish()
            taking, passing = (played, again) if was_taken else (again, played)
            results = zip(self._result(taking, offer.seat), self._result(passing, offer.seat), strict=True)
            changes = [took - passed for took, passed in results]
            self._tries.append((number, number // matchup.games_per_deal, offer.seat, name, *changes))

    def _result(self, played: Playthrough, seat: int) -> tuple[float, float]:
        ending = played.ending()
        return ending.wins[seat], lead_of(ending, seat, self._study.together)
