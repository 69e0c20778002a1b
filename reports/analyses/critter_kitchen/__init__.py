"""Critter Kitchen's own analyses."""

from collections.abc import Sequence
from typing import Any

from ....sim.runs import StoredRun, StoredTrial, Trial
from ...content.document import Section
from ...experiments.playing import PlayOptions
from ..protocol import Analyses
from .cards.playing import play_decks
from .cards.sections import deck_sections
from .cards.suggestion_section import suggested_rules, suggestion_section
from .locations import location_section
from .other_players import other_player_trials, second_trial, too_small_for
from .restricted import parts_section, play_without_parts
from .run_report import run_sections
from .seats import solo_caveats
from .threshold_moves import threshold_trials


class KitchenAnalyses(Analyses):
    """It lists no options to ban. Cards are dealt at random instead, and the planner gives up whole parts."""

    def run_trials(self, main: Trial) -> list[Trial]:
        return [*threshold_trials(main), *other_player_trials(main)]

    def run_sections(self, stored: StoredRun, main: StoredTrial) -> list[Section]:
        return run_sections(stored, main)

    def run_caveats(self, stored: StoredRun, main: StoredTrial) -> list[str]:
        untried = [] if second_trial(stored) else super().run_caveats(stored, main)
        return [*solo_caveats(main), *untried, *too_small_for(main)]

    def play_cards(self, game: Any, play: PlayOptions) -> StoredRun:
        return play_decks(play)

    def card_sections(self, stored: StoredRun) -> list[Section]:
        first, *rest = deck_sections(stored)
        return [first, *filter(None, [suggestion_section(stored)]), *rest]

    def card_files(self, stored: StoredRun) -> dict[str, bytes]:
        return suggested_rules(stored)

    def play_restricted(self, game: Any, without: Sequence[str], play: PlayOptions) -> StoredRun:
        return play_without_parts(without, play)

    def restricted_sections(self, stored: StoredRun) -> list[Section]:
        return [parts_section(stored), location_section(stored.main())]
