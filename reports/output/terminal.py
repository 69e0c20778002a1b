"""A report as terminal text: a few sentences over short tables, in 80 columns."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from ..content.document import Section
from ..content.text import one_line, setting_text
from ..content.wording import counted, listed
from .cells import columns_of, heading, words
from .contents import MAIN_FINDING, Report
from .text_tables import text_table, wrapped

WIDTH = 80
#: Details fill a section up to the first number of findings. Main findings go on to the second.
_FEW_FINDINGS, _MOST_FINDINGS = 3, 6
_MOST_CHANGES = 6


def terminal_text(report: Report) -> str:
    """Each game's findings and brief tables, and what they rest on."""
    return "\n\n".join(block for game in report.games for block in _game_blocks(report, game))


def listing(frame: pl.DataFrame) -> str:
    """A frame of names and descriptions, a paragraph for each row, so that no name is ever broken."""
    groups = frame.partition_by("game", as_dict=True, include_key=False) if "game" in frame else {(): frame}
    blocks = []
    for game, rows in groups.items():
        lines = [line for title in game for line in _underlined(words(title), "=")]
        for row in rows.iter_rows(named=True):
            lines += _entry(row)
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def paragraph(text: str, lead: str = "") -> str:
    """The text wrapped to the terminal, after `lead` and indented by its length."""
    return lead + f"\n{'':{len(lead)}}".join(wrapped(one_line(text), WIDTH - len(lead)))


def _entry(row: dict[str, Any]) -> Iterator[str]:
    name = words(row.pop(next(iter(row))))
    tags = [row.pop("unit", ""), *(key for key, value in row.items() if value is True)]
    yield f"{name}  ({words([tag for tag in tags if tag])})" if any(tags) else name
    for key, value in row.items():
        if value and value is not True:
            yield paragraph(words(value) if key == "description" else f"{heading(key)}: {value}", "    ")


def _underlined(title: str, rule: str) -> list[str]:
    return [paragraph(title), rule * min(len(one_line(title)), WIDTH)]


def _game_blocks(report: Report, game: str) -> Iterator[str]:
    yield "\n".join(_underlined(report.title_of(game), "="))
    for section in report.sections_of(game):
        if section.findings or any(table.brief is not None for table in section.tables):
            yield from _section_blocks(section)
    rules = report.rules_of(game)
    notes = report.caveats_of(game)
    if rules.changed:
        changes = [f"{each.key} = {setting_text(each.value)}" for each in rules.changed[:_MOST_CHANGES]]
        more = [f"{extra} more"] if (extra := len(rules.changed) - len(changes)) else []
        notes.insert(0, f"Played with {listed(changes + more)}.")
    if rules.doubtful:
        notes.append(f"These figures rest on {rules.doubts}, which the report lists.")
    if notes:
        yield "\n".join(paragraph(note, "Note: ") for note in notes)


def _section_blocks(section: Section) -> Iterator[str]:
    findings = sorted(section.findings, key=lambda finding: -finding.importance)
    main = sum(finding.importance >= MAIN_FINDING for finding in findings)
    shown = findings[: min(max(main, _FEW_FINDINGS), _MOST_FINDINGS)]
    lines = [paragraph(f"{section.title} ({section.basis})" if section.basis else section.title)]
    lines += [paragraph(finding.text, "- ") for finding in shown]
    if left_out := len(findings) - len(shown):
        lines.append(f"  ({counted(left_out, 'more finding')} in the report)")
    yield "\n".join(lines)
    for table in section.tables:
        if table.brief is not None and table.brief.height:
            rows = text_table(columns_of(table.brief, table.formats), WIDTH - 2)
            yield "\n".join(
                [paragraph(table.brief_title or table.title, "  "), *(f"  {row}".rstrip() for row in rows)]
            )
