"""Critter Kitchen's own analyses."""

from dataclasses import replace

from ...sim.runs import StoredRun
from ..document import Section
from .seats import NAME, solo_caveats
from .stars import star_sections
from .threshold_moves import threshold_trials as run_trials
from .threshold_section import threshold_section

__all__ = ["run_sections", "run_trials"]


def run_sections(stored: StoredRun) -> list[Section]:
    """Star distributions, then scoring-threshold sensitivity."""
    main = stored.main(NAME)
    first, *rest = star_sections(main)
    sections = [replace(first, assumptions=solo_caveats(main)), *rest, threshold_section(stored, main)]
    return [section for section in sections if section is not None]
