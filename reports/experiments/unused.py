"""A change that the players never met: "no effect" is then no finding."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from ...sim.runs import StoredTrial
from ..content import follow_up, wording
from ..content.document import Finding, Verdict
from ..measures import same_rows
from .variants import variant_name

#: A card that is chosen in fewer games than this can hardly move a figure.
_HARDLY_EVER = 0.02
_IMPORTANCE = 3.5


@dataclass(frozen=True)
class Use:
    """What the players made of a change, across all of its variants."""

    trials: Sequence[StoredTrial]
    #: The settings that differ, and the cards among them.
    keys: Sequence[str]
    cards: Sequence[str]
    all_same: bool
    #: The cards that nobody chose, and those that were chosen in few games, with the highest share.
    never: Sequence[str]
    seldom: dict[str, float]

    @classmethod
    def of(cls, trials: Sequence[StoredTrial], keys: Iterable[str], cards: Sequence[str]) -> "Use":
        all_same = all(same_rows(trials[0], other) for other in trials[1:])
        chosen: dict[str, float] = {}
        for trial in (trial for trial in trials if cards and "offers" in trial.table_names):
            offers = trial.table("offers").filter(pl.col("card").is_in(cards))
            games = offers.group_by("card").agg(pl.col("game").filter(pl.col("taken") > 0).n_unique())
            for card, count in games.collect().rows():
                chosen[card] = max(chosen.get(card, 0), count / trial.games)
        # A card that no option names may still be dealt, so only the rows can show that it was idle.
        never = [card for card in cards if chosen.get(card, 0 if all_same else None) == 0]
        seldom = {card: chosen[card] for card in cards if 0 < chosen.get(card, 0) < _HARDLY_EVER}
        return cls(trials, list(keys), cards, all_same, never, seldom)

    def is_idle(self, has_moved: bool) -> bool:
        """Whether the figures say nothing of the change. `has_moved` is whether any clearly did."""
        return self.all_same or (not has_moved and bool(self.cards) and self._only_unused_cards)

    @property
    def _only_unused_cards(self) -> bool:
        parts = [f".{card}." for card in self.never]
        return bool(self.keys) and all(any(part in key for part in parts) for key in self.keys)

    def verdict(self) -> Verdict:
        games = wording.counted(sum(trial.games for trial in self.trials), "game")
        if self.never:
            detail = f"in which a player chose {wording.some(self.never, 2, 'or')}"
            return Verdict("The change", "Nobody used it", f"0 of {games}", "undecided", detail)
        figure = f"0 of {wording.counted(self.trials[0].games, 'game')}"
        return Verdict("The change", "The same games", figure, "undecided", "went another way")

    def finding(self, action: str) -> Finding:
        """For an idle change. `action` is such as `Changing fox cost from 3 to 0`."""
        result = "left every game the same" if self.all_same else "has no clear effect"
        stages = [self.trials[-1].game.staging(key, self.trials[-1].rules) for key in self._settings]
        if needs := {key: value for stage in stages for key, value in stage.get("needs", {}).items()}:
            return Finding(f"{action} {result}. It needs {variant_name(needs)} in the rules.", _IMPORTANCE)
        if self.never:
            text = f"Nobody used {wording.some(self.never, 5, 'or')}. {action} {result}"
        elif not self._settings:
            return Finding(f"{action} {result}.", _IMPORTANCE)
        else:
            text = f"{action} {result}: nobody used it, or it never came into play"
        return Finding(f"{text}. That does not show that the change is harmless.", _IMPORTANCE, self._retry)

    def doubts(self) -> list[Finding]:
        """For a change that is not idle: the cards of which the figures still say little."""
        findings = []
        if self.never:
            names = wording.some(self.never, 5, "or")
            text = f"Nobody chose {names}, so these figures do not show what choosing it would do."
            findings.append(Finding(text, 2.9, self._retry))
        if self.seldom:
            rates = wording.some(f"{card} in {wording.percent(share)}" for card, share in self.seldom.items())
            text = f"Hardly anybody used the change: players chose {rates} of games at most."
            findings.append(Finding(text, 2.9, self._retry))
        return findings

    @property
    def _settings(self) -> list[str]:
        known = {setting.key for trial in self.trials for setting in trial.settings}
        return [key for key in self.keys if key in known or key.rpartition(".")[0] in known]

    @property
    def _retry(self) -> str:
        """With players who find out for themselves what is worth using, or else with more games."""
        first = self.trials[0]
        if follow_up.can_be_learned(first) and not first.entry.strategy_files:
            return follow_up.again(first, strategy="learned", players=first.seats)
        return follow_up.with_more_games(first)
