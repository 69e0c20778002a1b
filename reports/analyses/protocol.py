"""All that the commands ask of a game's analyses."""

from collections.abc import Sequence
from typing import Any

from ...sim.runs import StoredRun, StoredTrial, Trial
from ..content import wording
from ..content.document import Section
from ..experiments.changes import tagged
from ..experiments.playing import PlayOptions
from ..sections import general_sections
from .choices.card_section import card_section
from .choices.experiments import play_cards, play_restricted
from .choices.restricted_section import banned_options_section


class Analyses:
    """These suit any game. A built-in game's folder has a subclass, with what it asks in its own way."""

    def run_trials(self, main: Trial) -> list[Trial]:
        """What `run` plays beside the main trial."""
        return []

    def run_sections(self, stored: StoredRun, main: StoredTrial) -> list[Section]:
        return general_sections(main, tagged(stored, part="count"))

    def run_caveats(self, stored: StoredRun, main: StoredTrial) -> list[str]:
        """How far the findings of `run` were tried on other players."""
        return [
            f"Only {wording.listed(dict.fromkeys(main.strategies))} played, so these findings are not shown "
            "to be robust: they may not hold for other players. Try another with --strategy."
        ]

    def audit_trials(self, main: Trial) -> list[Trial]:
        """What `audit` plays beside its general parts."""
        return []

    def audit_sections(self, stored: StoredRun) -> list[Section]:
        """They follow the general ones."""
        return []

    def play_cards(self, game: Any, play: PlayOptions) -> StoredRun:
        return play_cards(game, play)

    def card_sections(self, stored: StoredRun) -> list[Section]:
        return [card_section(stored)]

    def card_files(self, stored: StoredRun) -> dict[str, bytes]:
        """What `cards` writes beside its report."""
        return {}

    def play_restricted(self, game: Any, without: Sequence[str], play: PlayOptions) -> StoredRun:
        return play_restricted(game, without, play)

    def restricted_sections(self, stored: StoredRun) -> list[Section]:
        return [banned_options_section(stored)]
