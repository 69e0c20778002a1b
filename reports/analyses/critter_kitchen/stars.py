"""Star distributions: the totals, their sources, the plates behind them, and who wins."""

from dataclasses import replace

import polars as pl

from ....sim.runs import StoredTrial
from ...content.document import Section
from ...sections import score_section, seat_section, source_section, strategy_section
from .plates import plate_section
from .seats import basis, without_rival

# Smaller sources stay in the full table.
_LEAST_BRIEF_STARS = 0.1


def star_sections(main: StoredTrial) -> list[Section]:
    """In a solo game, stars and plates are the player's alone."""
    players = without_rival(main)
    by_priority, by_strategy = seat_section(main, "stars"), strategy_section(main, "stars")
    if by_priority and by_strategy.plots:
        by_priority = replace(by_priority, plots=())
    sections = [
        score_section(players, "stars"),
        _sources(players),
        plate_section(players),
        by_priority,
        by_strategy,
    ]
    return [replace(section, basis=basis(main)) for section in sections if section is not None]


def _sources(trial: StoredTrial) -> Section | None:
    section = source_section(trial, "stars")
    if section is None:
        return None
    [table] = section.tables
    note = (
        "Challenges include what cards add to a plate. A Fanatic, and most critics, raise quality: "
        "their stars are under the quality track, best courses or challenges."
    )
    brief = table.frame.filter(pl.col("all_players") >= _LEAST_BRIEF_STARS).drop("deals")
    return replace(section, tables=[replace(table, note=note, brief=brief)])
