"""Critter Kitchen's own analyses."""

from collections.abc import Sequence
from typing import Any

from ....sim.runs import StoredRun, StoredTrial, Trial
from ...content.document import Section
from ...experiments.playing import PlayOptions
from ...sections.endings import ending_section
from ..protocol import Analyses
from .cards.playing import play_decks
from .cards.sections import deck_sections
from .cards.suggestion_section import suggested_rules, suggestion_section
from .locations import location_section
from .restricted import parts_section, play_without_parts
from .seats import solo_caveats
from .stars import star_sections
from .threshold_moves import threshold_trials
from .threshold_section import threshold_section


class KitchenAnalyses(Analyses):
    """It lists no options to ban. Cards are dealt at random instead, and the planner gives up whole parts."""

    def run_trials(self, main: Trial) -> list[Trial]:
        return threshold_trials(main)

    def run_sections(self, stored: StoredRun, main: StoredTrial) -> list[Section]:
        first, *rest = star_sections(main)
        shared_wins = None if solo_caveats(main) else ending_section(main, with_length=False)
        more = filter(None, [threshold_section(stored, main), shared_wins])
        return [first.extended(assumptions=solo_caveats(main)), *rest, *more]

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
