"""What a comparison and a tuning say about a game's card lists, from the notes that they stored."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from ...sim.option_survey import counting
from ...sim.protocol import Matchup
from ...sim.rules import card_lists
from ...sim.rules.shapes import contents, plain
from ...sim.runs import StoredRun
from ...sim.runs.commands import pasteable
from ...sim.steps import StepGame
from ..content.document import Finding, Section, Table
from .variants import value_text

_COLUMNS = ("list", "card", "column", "A", "B")
_MOST_SHOWN = 20


def changed_cells(a: Any, b: Any) -> list[list[str]]:
    """A row for each cell in which two sets of rules differ, and for each card that only one has."""
    others = card_lists(b)
    return [
        [key, *row] for key, cards in card_lists(a).items() for row in _changes(cards, others.get(key, {}))
    ]


def changed_cards(base: Any, others: Iterable[Any]) -> list[str]:
    """The cards in which any of these rules differ from `base`."""
    rows = (row for other in others for row in changed_cells(base, other))
    return list(dict.fromkeys(card for _, card, column, *_ in rows if column != "(order)"))


def counting_cards(table: Matchup, cards: Sequence[str], time_limit: Any) -> Matchup:
    """The same table, which counts its choices if there are `cards` whose use must be known."""
    is_needed = cards and table.choices is None and isinstance(table.game, StepGame)
    return counting(table, (), time_limit) if is_needed else table


def with_changed_cells(section: Section, stored: StoredRun) -> Section:
    """A comparison's section, with the table of those cells."""
    if not (rows := stored.notes.get("changed_cells")):
        return section
    frame = pl.DataFrame(rows, schema=dict.fromkeys(_COLUMNS, pl.String), orient="row")
    brief = frame.head(_MOST_SHOWN).drop(*["list"] * (frame["list"].n_unique() == 1))
    table = Table("changed_cells", "The cells that changed", frame, brief=brief)
    return replace(section, tables=[table, *section.tables])


def with_tuned_sheets(section: Section, stored: StoredRun) -> Section:
    """A tuning's section, with where the copies of the sheets are."""
    home = stored.folder / stored.game_folder(section.game)
    findings = [
        Finding(f"A copy of your sheet with the tuned cards: {pasteable(home / name)}", 2.5)
        for name in stored.notes.get("sheets", ())
    ]
    return section.extended(findings)


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[list[str]]:
    for name in {**old, **new}:
        if name not in old or name not in new:
            yield [name, "(row)", *("present" if name in side else "absent" for side in (old, new))]
            continue
        before, after = contents(old[name]) or {}, contents(new[name]) or {}
        for column in (column for column in before if before[column] != after[column]):
            yield [name, column, value_text(plain(before[column])), value_text(plain(after[column]))]
    if [name for name in old if name in new] != [name for name in new if name in old]:
        yield ["(all)", "(order)", "one order", "another, which may change the deals"]
