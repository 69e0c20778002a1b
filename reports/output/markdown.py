"""A report as Markdown, for a CI job's summary or a pull request."""

import re
from collections.abc import Iterator, Sequence

from ..content.document import Section
from ..content.text import one_line, printable, setting_text
from .cells import Column, columns_of
from .contents import Report

_MARKUP = re.compile(r"[\\`*\[\]|~$#!]|(?<![^\W_])_|_(?![^\W_])|^[-+](?=\s|-|$)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# GitHub makes a link of a bare address and notifies whoever follows an @. An empty comment stops both.
_AUTOMATIC_LINK = re.compile(r"(@(?=\w)|:(?=//)|\bwww(?=\.))", re.IGNORECASE)


def markdown_text(report: Report, level: int = 1) -> str:
    """The main findings, each section's brief tables, the assumptions and the command.

    `level` is that of the title's heading.
    """
    title, heading = "#" * level, "#" * (level + 1)
    blocks = [f"{title} {escaped(report.title)}", *_finding_blocks(report)]
    for section in report.sections:
        blocks += _section_blocks(report, section, heading)
    if notes := [f"- {escaped(note)}" for game in report.games for note in _assumptions(report, game)]:
        blocks += [f"{heading} Assumptions", "\n".join(notes)]
    command = "\n".join(f"    {line}" for line in printable(report.command_line).splitlines())
    blocks += [f"{heading} To reproduce", command, escaped(report.command_caveat)]
    return "\n\n".join(block for block in blocks if block) + "\n"


def escaped(text: str) -> str:
    """The text on one line, so that Markdown shows it letter for letter."""
    plain = _MARKUP.sub(r"\\\g<0>", one_line(text)).translate(_ENTITIES)
    return _AUTOMATIC_LINK.sub(r"\1<!---->", _LIST_NUMBER.sub(r"\1\\\2", plain))


def _source(report: Report, section: Section) -> str:
    return f"{report.title_of(section.game)}: {section.basis}" if len(report.games) > 1 else section.basis


def _finding_blocks(report: Report) -> list[str]:
    """Each main finding with what it rests on, which is said once if they all rest on the same."""
    texts = [escaped(finding.text) for finding, _ in report.main_findings]
    sources = [escaped(_source(report, section)) for _, section in report.main_findings]
    if len(set(sources)) == 1:
        return [f"*{sources[0]}*", "\n".join(f"- {text}" for text in texts)]
    return ["\n".join(f"- {text} *({source})*" for text, source in zip(texts, sources, strict=True))]


def _section_blocks(report: Report, section: Section, heading: str) -> list[str]:
    blocks = ["\n".join(f"- {escaped(finding.text)}" for finding in report.details_of(section))]
    for table in section.tables:
        if table.brief is not None and table.brief.height:
            blocks += [
                f"**{escaped(table.brief_title or table.title)}**",
                _table(columns_of(table.brief, table.formats)),
            ]
    opening = [f"{heading} {escaped(section.title)}", escaped(_source(report, section))]
    return opening + blocks if any(blocks) else []


def _table(columns: Sequence[Column]) -> str:
    rows = [
        [escaped(column.heading) for column in columns],
        ["--:" if column.numeric else ":--" for column in columns],
        *zip(*([escaped(str(cell)) for cell in column.cells] for column in columns), strict=True),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _assumptions(report: Report, game: str) -> Iterator[str]:
    rules = report.rules_of(game)
    for setting in rules.changed:
        value, default = setting_text(setting.value), setting_text(setting.default)
        yield f"Changed: {setting.key} = {value} (default: {default})"
    yield from report.caveats_of(game)
    if rules.doubtful:
        yield f"The figures for {report.title_of(game)} rest on {rules.doubts}, which report.html lists."
