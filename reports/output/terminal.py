"""A report as terminal text: a few sentences over short tables, in 80 columns."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from ..content.document import Section, Verdict
from ..content.text import one_line, setting_text
from ..content.wording import counted, listed
from .cells import briefs_of, heading, words
from .contents import Chapter, Part, Report, verdict_text
from .text_tables import text_table, wrapped

WIDTH = 80
_MARKS = {"problem": "[!]", "undecided": "[?]", "good": "[ok]", "info": "[i]"}
_MOST_CHANGES = 6


def terminal_text(report: Report) -> str:
    """Each game's verdicts, findings and brief tables, and what they rest on."""
    blocks = [block for chapter in report.chapters for block in _chapter_blocks(chapter)]
    return "\n\n".join(filter(None, [paragraph(report.own_title), *blocks]))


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


def _chapter_blocks(chapter: Chapter) -> Iterator[str]:
    yield "\n".join([*_underlined(chapter.title, "="), paragraph(chapter.basis)]).rstrip()
    yield "\n".join(map(paragraph, chapter.warnings))
    yield "\n".join(_verdict_line(chapter, verdict, section) for verdict, section in chapter.verdicts)
    tables = [block for section in chapter.summarised for block in _table_blocks(chapter, section)]
    findings = ["\n".join(_finding_lines(chapter))]
    # The main job's tables stand for its headline plots, which come before the findings.
    yield from tables + findings if chapter.is_main_job else findings + tables
    yield "\n".join(
        paragraph(part.source.labelled(note), "Note: ") for part in chapter.parts for note in _notes(part)
    )


def _verdict_line(chapter: Chapter, verdict: Verdict, section: Section) -> str:
    text = chapter.source_of(section).labelled(verdict_text(verdict))
    return paragraph(text, f"{_MARKS[verdict.status]:5}")


def _finding_lines(chapter: Chapter) -> Iterator[str]:
    said = {chapter.own_basis(section) for section in chapter.summarised if briefs_of(section)}
    for place, (finding, section) in enumerate(chapter.findings, 1):
        basis = chapter.own_basis(section)
        is_known = not basis or (chapter.is_main_job and basis in said)
        yield paragraph(finding.text if is_known else f"{finding.text} [{basis}]", f"{place}. ")
        if finding.command:
            # Never wrapped, so that it can be pasted.
            yield f"   Try: {one_line(finding.command)}"
    if left_out := sum(len(chapter.other_findings(section)) for section in chapter.sections):
        yield f"   ({counted(left_out, 'more finding')} in the report)"


def _table_blocks(chapter: Chapter, section: Section) -> Iterator[str]:
    basis = chapter.own_basis(section)
    for table in briefs_of(section):
        lines = [paragraph(f"{table.title} [{basis}]" if basis else table.title, "  ")]
        lines += [f"  {row}".rstrip() for row in text_table(table.columns, WIDTH - 2)]
        yield "\n".join(lines + [paragraph(f"({table.shortened})", "  ")] * bool(table.shortened))


def _notes(part: Part) -> Iterator[str]:
    if changed := part.rules.changed:
        changes = [f"{each.key} = {setting_text(each.value)}" for each in changed[:_MOST_CHANGES]]
        more = [f"{extra} more"] if (extra := len(changed) - len(changes)) else []
        yield f"Played with {listed(changes + more)}."
    yield from part.caveats
    if part.rules.doubtful:
        yield f"These figures rest on {part.rules.doubts}, which the report lists."
