"""A table as columns of text, each figure together with its interval."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from ..content.document import Section, Table
from ..content.style import seats_from_one
from ..content.text import one_line
from ..content.wording import NOT_DEFINED, is_defined, number, span
from .contents import file_of


@dataclass(frozen=True)
class Cell:
    text: str
    #: `30.9 to 31.5`.
    interval: str = ""
    #: `±0.3`, where that says the same as the interval.
    plus_minus: str = ""
    #: What a number sorts by.
    value: float | None = None

    def __str__(self) -> str:
        return f"{self.text} ({self.interval})" if self.interval else self.text


@dataclass(frozen=True)
class Column:
    heading: str
    numeric: bool
    cells: list[Cell]


@dataclass(frozen=True)
class Shown:
    """As much of a table as one form of the report shows."""

    title: str
    columns: list[Column]
    #: `12 of 16 rows; all are in pig/tables/sweep.csv`, if any are left out.
    shortened: str


def briefs_of(section: Section) -> list[Shown]:
    """The section's tables as the terminal and `summary.md` show them."""
    return [
        _shown(section, table, table.brief, table.brief_title or table.title, table.brief_is_whole)
        for table in section.tables
        if table.brief is not None and table.brief.height
    ]


def first_rows(section: Section, table: Table, most: int) -> Shown:
    """The table as the page shows it."""
    rows = table.frame.head(most)
    return _shown(section, table, rows.drop("deals") if shared_deals(table) else rows, table.title)


def shared_deals(table: Table) -> int | None:
    """The sample size, if every row has the same. The page then says it once."""
    deals = table.frame.get_column("deals", default=None)
    is_shared = deals is not None and deals.dtype.is_integer() and deals.n_unique() == 1
    return table.frame["deals"][0] if is_shared and table.frame.width > 1 else None


def _shown(section: Section, table: Table, rows: pl.DataFrame, title: str, is_whole: bool = False) -> Shown:
    shortened = f"{rows.height:,} of {table.frame.height:,} rows; all are in {file_of(section, table)}"
    is_short = rows.height < table.frame.height and not is_whole
    return Shown(title, columns_of(rows, table), shortened * is_short)


def columns_of(frame: pl.DataFrame, table: Table) -> list[Column]:
    """Rows in the table's words, with `x_low` and `x_high` folded into `x`. A blank column is left out."""
    if "seat" not in table.labels:
        frame = seats_from_one(frame)
    numeric = {name for name, kind in frame.schema.items() if kind.is_numeric()} - set(table.labels)
    estimates = {name for name in numeric if {f"{name}_low", f"{name}_high"} <= set(frame.columns)}
    ends = {f"{name}_{end}" for name in estimates for end in ("low", "high")}
    columns = []
    for name in frame.columns:
        if name in ends:
            continue
        if labels := table.labels.get(name):
            cells = [Cell(words(labels.get(value, value))) for value in frame[name]]
        elif name not in numeric:
            cells = [Cell(words(value)) for value in frame[name]]
        else:
            spec = table.formats.get(name) or _default_format(frame[name])
            parts = [frame[name + end] for end in (("", "_low", "_high") if name in estimates else ("",))]
            cells = [_figure(spec, *row) for row in zip(*parts, strict=True)]
        columns.append(
            Column(one_line(table.headings.get(name, "")) or heading(name), name in numeric, cells)
        )
    return [column for column in columns if any(cell.text for cell in column.cells)] or columns


def heading(name: str) -> str:
    """`win_rate` becomes `Win rate`. Anything but such a plain name is left as it is."""
    plain = name.isidentifier() and name.islower()
    return name.replace("_", " ").strip().capitalize() if plain else one_line(name)


def words(value: Any) -> str:
    """Any value that is not a figure, as a reader would say it."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, pl.Series | list | tuple):
        return ", ".join(map(words, value))
    return one_line(str(value))


def _default_format(values: pl.Series) -> str:
    if values.dtype.is_integer():
        return ",d"
    largest = max((abs(value) for value in values if is_defined(value)), default=0)
    return ",.0f" if largest >= 1000 else ".2f" if largest >= 1 else ".3f"


def _figure(spec: str, value: float | None, low: float | None = None, high: float | None = None) -> Cell:
    if value is None or not is_defined(value):
        return Cell("" if value is None else NOT_DEFINED)
    if low is None or high is None or not (is_defined(low) and is_defined(high)):
        return Cell(number(value, spec), value=value)
    below, above = (number(reach, spec.replace("+", "")) for reach in (value - low, high - value))
    return Cell(number(value, spec), span(low, high, spec), f"±{above}" if below == above else "", value)
