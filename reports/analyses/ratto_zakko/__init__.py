"""Ratto Zakko's own analyses: which rules are hard, and what the game is like for a family."""

from ....sim.runs import StoredRun, Trial
from ...content.document import Section
from ...sections import strategy_section
from ...sections.endings import ending_section
from .ages import age_section, age_trials
from .family import family_section, family_trials
from .habits import habit_section, habit_trials
from .overview import difficulty_section
from .stability import stability_section
from .trials import NAME

__all__ = ["GAMES_PER_MINUTE", "audit_sections", "audit_trials", "run_sections"]

#: For default sizes. A race is so quick to play that analysing it takes much of the minute.
GAMES_PER_MINUTE = 600_000


def run_sections(stored: StoredRun) -> list[Section]:
    main = stored.main(NAME)
    draws = ending_section(main, with_length=False)
    return [difficulty_section(main), strategy_section(main, name="cards"), *filter(None, [draws])]


def audit_trials(main: Trial) -> list[Trial]:
    return [*age_trials(main), *family_trials(main), *habit_trials(main)]


def audit_sections(stored: StoredRun) -> list[Section]:
    return [
        difficulty_section(stored.main(NAME)),
        stability_section(stored),
        age_section(stored),
        family_section(stored),
        habit_section(stored),
    ]
