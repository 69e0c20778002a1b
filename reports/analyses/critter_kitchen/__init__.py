"""Critter Kitchen's own analyses."""

from dataclasses import replace
from typing import Any

from ....sim.critter_kitchen.settings import Rules
from ....sim.runs import StoredRun
from ...content.document import Section
from ...sections.endings import ending_section
from .seats import NAME, solo_caveats
from .stars import star_sections
from .threshold_moves import threshold_trials as run_trials
from .threshold_section import threshold_section

__all__ = ["run_sections", "run_trials", "stage_for_setting"]


def run_sections(stored: StoredRun) -> list[Section]:
    """Star distributions, scoring-threshold sensitivity, and shared wins."""
    main = stored.main(NAME)
    first, *rest = star_sections(main)
    sections = [replace(first, assumptions=solo_caveats(main)), *rest, threshold_section(stored, main)]
    sections.append(None if solo_caveats(main) else ending_section(main, with_length=False))
    return [section for section in sections if section is not None]


def stage_for_setting(key: str, rules: Rules) -> dict[str, Any]:
    """The settings that this one `needs` to come up, and the further `measures` that it moves."""
    deck, *card = key.split(".")
    if deck != "restaurateurs":
        return {}
    needs = {} if rules.setup.restaurateurs else {"setup.restaurateurs": True, "setup.restaurateurs_dealt": 1}
    return {"needs": needs, "measures": [f"restaurateur_edge.{name}" for name in card[:1]]}
