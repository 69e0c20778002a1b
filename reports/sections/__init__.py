"""Sections of a report that suit any game."""

from ...sim.runs import StoredTrial
from ..document import Section
from .own_measures import own_measures_section
from .scores import score_section, source_section
from .seats import seat_section, strategy_section

__all__ = ["general_sections", "score_section", "seat_section", "source_section", "strategy_section"]


def general_sections(trial: StoredTrial) -> list[Section]:
    """What `run` reports of a game that has no sections of its own."""
    parts = (score_section, source_section, seat_section, strategy_section, own_measures_section)
    return [section for part in parts if (section := part(trial)) is not None]
