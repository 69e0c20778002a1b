"""Sections of a report that suit any game."""

from collections.abc import Sequence
from dataclasses import replace

from ...sim.runs import StoredTrial
from ..content.document import Section
from ..measures import sides_of
from .endings import ending_section
from .factions import faction_section
from .own_measures import own_measures_section
from .scores import score_section, source_section
from .seats import seat_section, strategy_section
from .teams import team_section
from .together import together_section

__all__ = [
    "general_sections",
    "score_section",
    "seat_section",
    "source_section",
    "strategy_section",
    "with_headlines",
]

_HEADLINES = ("by_player_count", "teams", "factions", "scores_by_strategy", "scores_by_seat", "scores")
_MOST_HEADLINES, _TALLEST_HEADLINE = 3, 5.5


def general_sections(trial: StoredTrial, other_counts: Sequence[StoredTrial] = ()) -> list[Section]:
    """What `run` reports of a game that has no sections of its own. What means nothing there is left out."""
    sides = sides_of(trial)
    sections = [
        together_section(trial, [trial, *other_counts]) if sides.has_winners or other_counts else None,
        team_section(trial, [trial]),
        faction_section(trial),
        score_section(trial) if sides.has_scores else None,
        source_section(trial) if sides.has_scores else None,
        seat_section(trial),
        None if sides.together else strategy_section(trial),
        ending_section(trial),
        own_measures_section(trial),
    ]
    return with_headlines([section for section in sections if section is not None], _HEADLINES)


def with_headlines(sections: Sequence[Section], names: Sequence[str]) -> list[Section]:
    """The first few of the plots with these names open the report, unless they are too tall to shrink."""
    fitting = {
        plot.name for section in sections for plot in section.plots if plot.size[1] <= _TALLEST_HEADLINE
    }
    chosen = [name for name in names if name in fitting][:_MOST_HEADLINES]
    return [
        replace(section, plots=[replace(plot, headline=plot.name in chosen) for plot in section.plots])
        for section in sections
    ]
