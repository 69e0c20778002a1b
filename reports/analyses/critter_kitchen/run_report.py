"""The sections of `run`, in their order. Four of them give its verdicts."""

from dataclasses import replace

from ....sim.runs import StoredRun, StoredTrial
from ...content.document import Section
from ...sections import strategy_section
from ...sections.endings import ending_section
from .other_players import second_trial, strongest_trial, variant_trial
from .plates import plate_section
from .seats import against_rival, basis, without_rival
from .second_opinions import opinion_section, untried_verdict
from .stars import priority_section, source_sections, star_section
from .strongest_player import strongest_section
from .threshold_moves import OTHER_DICE
from .threshold_section import Sensitivity, threshold_section


def run_sections(stored: StoredRun, main: StoredTrial) -> list[Section]:
    """A run that was stored without some of the variants has no section for them."""
    second = second_trial(stored)
    stars, star_checks = star_section(main, second)
    plates, near_thresholds = plate_section(without_rival(main))
    by_priority, seat_checks = priority_section(main, second)
    by_strategy = strategy_section(main, "stars")
    if by_priority and by_strategy.plots:
        by_priority = replace(by_priority, plots=())
    of_main = (stars, *source_sections(main), plates, by_priority, by_strategy)
    sections = [replace(section, basis=basis(main)) for section in of_main if section]
    checks = [*star_checks, *seat_checks]
    if other_dice := variant_trial(stored, OTHER_DICE):
        found = Sensitivity(stored, main, other_dice)
        sections.append(threshold_section(found, other_dice, near_thresholds))
        checks += found.checks()
    if second:
        sections.append(opinion_section(main, second, checks))
    elif not main.rotate:
        sections[-1] = replace(sections[-1], verdicts=[*sections[-1].verdicts, untried_verdict(main)])
    if strongest := strongest_trial(stored):
        sections.append(strongest_section(main, strongest))
    if not against_rival(main) and (draws := ending_section(main, with_length=False)):
        sections.append(replace(draws, verdicts=()))
    return sections
