"""Ratto Zakko's own analyses: which rules are hard, and what the game is like for a family."""

from dataclasses import replace

from ....sim.runs import StoredRun, StoredTrial, Trial
from ...content.document import Section
from ...sections import strategy_section
from ...sections.endings import ending_section
from ..protocol import Analyses
from .ages import age_section, age_trials
from .family import family_section, family_trials
from .habits import habit_section, habit_trials
from .overview import difficulty_section
from .stability import stability_section


class RattoAnalyses(Analyses):
    def run_sections(self, stored: StoredRun, main: StoredTrial) -> list[Section]:
        draws = ending_section(main, with_length=False)
        more = [replace(draws, verdicts=())] if draws else []
        return [difficulty_section(main), strategy_section(main, name="cards"), *more]

    def run_caveats(self, stored: StoredRun, main: StoredTrial) -> list[str]:
        """Another profile is no second opinion. A finding says what the ranking rests on."""
        return []

    def audit_trials(self, main: Trial) -> list[Trial]:
        return [*age_trials(main), *family_trials(main), *habit_trials(main)]

    def audit_sections(self, stored: StoredRun) -> list[Section]:
        parts = stability_section, age_section, family_section, habit_section
        ranking = difficulty_section(stored.main())
        # The sections that follow say what the ranking rests on.
        return [replace(ranking, verdicts=ranking.verdicts[:1]), *(part(stored) for part in parts)]
