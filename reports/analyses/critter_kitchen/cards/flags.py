"""A deck's cards with their figures, the flags that those earn, and the sentences that report them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from .....sim.runs import StoredTrial
from ....content import wording
from ....content.document import Finding, Verdict
from ....experiments.changes import cells_of, frame_of
from ....experiments.robustness import robust_cell, robust_mark
from ....statistics import SCORE_MARGIN, SHARE_MARGIN, Estimate, by_direction, may_be_small, verdicts
from ...choices.flags import UNDECIDED

_DECKS = 4
_MOST_NAMED = 3


@dataclass
class Card:
    """What one table of strategies showed of a card."""

    name: str
    figures: dict[str, Estimate]
    #: By column: `flag`, and any others.
    flags: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return card_title(self.name)


def card_title(name: str) -> str:
    """A card's name with capitals, and with spaces for its hyphens."""
    return " ".join(map(wording.capitalised, name.split("-")))


@dataclass(frozen=True)
class Scale:
    """A figure whose fair value is zero, and the flags for a card above, at and below that."""

    figure: str
    above: str
    level: str
    below: str
    is_share: bool = False

    def says(self, card: Card) -> str:
        found = card.figures[self.figure]
        if self.is_share:
            return wording.points(*found.with_ends)
        return wording.with_interval(*found.with_ends, "+.2f", "stars")

    @property
    def margin(self) -> float:
        return SHARE_MARGIN if self.is_share else SCORE_MARGIN

    def caution(self, card: Card) -> str:
        """What follows the figure of a flagged card whose interval reaches inside the margin."""
        return ", which may be within the margin" * may_be_small(card.figures[self.figure], self.margin)


def flags_on(cards: Sequence[Card], scales: Sequence[Scale]) -> list[list[str]]:
    """Each card's flag on each scale. Holm's correction covers them all, at a deck's part of the 5%."""
    tests = [(card.figures[scale.figure], scale) for card in cards for scale in scales]
    margins = [scale.margin for _, scale in tests]
    judged = verdicts(
        [replace(found, p_value=min(1.0, found.p_value * _DECKS)) for found, _ in tests], margins
    )
    flags = iter(
        by_direction(verdict, found, scale.above, scale.level, scale.below)
        for (found, scale), verdict in zip(tests, judged, strict=True)
    )
    return [[next(flags) for _ in scales] for _ in cards]


class Deck:
    """The same cards, as the first table played them and, if there was one, as the second did."""

    def __init__(
        self, cards: Sequence[Card], second_cards: Sequence[Card], second: StoredTrial | None
    ) -> None:
        self.cards = cards
        self.second = second
        self._again = {card.name: card for card in second_cards}

    def holds(self, card: Card, column: str = "flag") -> bool | None:
        """Whether the second table gave the card the same flag. None if there was none."""
        return self._again[card.name].flags[column] == card.flags[column] if self.second else None

    def frame(self, noun: str, order: str, extra: Callable[[str], Mapping[str, Any]]) -> pl.DataFrame:
        """A row per card, highest `order` first. `extra` gives more cells for a card's name."""
        rows = []
        for card in self.cards:
            row: dict[str, Any] = {noun: card.name, **cells_of(card.figures, card.figures), **card.flags}
            row["robust"] = "" if card.flags["flag"] == UNDECIDED else robust_cell(self.holds(card))
            if self.second:
                row |= self._again[card.name].figures[order].columns(f"second_{order}")
            rows.append(row | {"deals": card.figures[order].deals} | dict(extra(card.name)))
        return frame_of(rows).sort(order, descending=True, nulls_last=True, maintain_order=True)

    def flagged(self, flag: str, column: str = "flag") -> list[Card]:
        return [card for card in self.cards if card.flags[column] == flag]

    def outliers(
        self,
        scale: Scale,
        leads: tuple[str, str],
        importance: float,
        column: str = "flag",
        explore: Callable[[Card], str] = lambda _: "",
    ) -> Iterator[Finding]:
        """A finding for the cards above the scale's zero and one for those below. `leads` start them.

        `explore` gives the command for the first card named.
        """

        def says(card: Card) -> str:
            return scale.says(card) + scale.caution(card)

        for flag, lead in zip((scale.above, scale.below), leads, strict=True):
            cards = sorted(
                self.flagged(flag, column), key=lambda card: -abs(card.figures[scale.figure].value)
            )
            if cards:
                yield Finding(self.sentence(lead, cards, says, column), importance, explore(cards[0]))

    def sentence(
        self, lead: str, cards: Sequence[Card], says: Callable[[Card], str], column: str = "flag"
    ) -> str:
        """Name the first few cards with their figures, and say whether that is robust."""
        named = cards[:_MOST_NAMED]
        more = f"; and {len(cards) - len(named)} more" if len(cards) > len(named) else ""
        figures = "; ".join(f"{card.title} {says(card)}" for card in named)
        return f"{lead}: {figures}{more}. {self.mark(named, column)}"

    def mark(self, cards: Sequence[Card], column: str = "flag") -> str:
        """Whether these cards' flags are robust."""
        failing = [card.title for card in cards if not self.holds(card, column)]
        if self.second is None or len(failing) in (0, len(cards)):
            return robust_mark(self.second, not failing)
        return f"Partly robust: {self.second.strategies[0]} does not confirm {wording.listed(failing, 'or')}."

    def verdict(self, subject: str, scale: Scale, faults: Mapping[str, str]) -> Verdict:
        """How many cards have each flag that is a fault. `faults` has the words for those flags."""
        flagged = {words: cards for flag, words in faults.items() if (cards := self.flagged(flag))}
        whole = wording.counted(len(self.cards), "card")
        if not flagged:
            if undecided := self.flagged(UNDECIDED):
                return Verdict(
                    subject, "Undecided", f"{len(undecided)} of {whole}", "undecided", "too few games"
                )
            return Verdict(subject, "Even", f"all {whole}", "good", "none is past the margin")
        cards = [card for each in flagged.values() for card in each]
        counts = [f"{len(each)} {words}" for words, each in flagged.items()]
        robust = sum(bool(self.holds(card)) for card in cards)
        tried = f"{robust} robust" if self.second else "no second strategy"
        # Shared cards that move everybody's score are no fault in themselves.
        is_fault = scale.is_share or any(
            card.flags["flag"] not in (scale.above, scale.below) for card in cards
        )
        answer = "Uneven" if scale.is_share else counts[0] if is_fault else "Scores vary"
        detail = ", ".join(counts) + f"; {tried}"
        return Verdict(
            subject,
            answer,
            f"{len(cards)} of {len(self.cards)} flagged",
            "problem" if is_fault else "info",
            detail,
        )

    def all_quiet(self, scale: Scale, noun: str, measure: str, more_games: str) -> Iterator[Finding]:
        """What to say if no card is flagged. `more_games` is the command for them."""
        level, undecided = self.flagged(scale.level), self.flagged(UNDECIDED)
        if len(level) == len(self.cards):
            yield Finding(f"Every {noun} is within the margin of the others in {measure}. {self.mark(level)}")
        elif len(level) + len(undecided) == len(self.cards):
            yield Finding(
                f"No {noun} is shown to stand out in {measure}. More games may find one.", command=more_games
            )
