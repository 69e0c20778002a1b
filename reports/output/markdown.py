"""A report as Markdown, for a CI job's summary, a pull request or a notebook."""

from collections.abc import Iterator, Sequence

from ..content.document import Finding, Section, Verdict
from ..content.text import printable, setting_text
from ..content.wording import counted
from .cells import Column, briefs_of
from .contents import Chapter, Part, Report
from .markdown_escapes import code_span, escaped

_MARKS = {"problem": "▲", "undecided": "?", "good": "✓", "info": ""}


def markdown_text(report: Report, level: int = 1) -> str:
    """Each game's verdicts, findings, brief tables and assumptions, then the commands.

    `level` is that of the title's heading.
    """
    blocks = [_heading(level, report.title)]
    if report.notes:
        from .notes import notes_markdown

        blocks.append(notes_markdown(report.notes))
    named = bool(report.own_title) or len(report.chapters) > 1
    for chapter in report.chapters:
        blocks += [_heading(level + 1, chapter.title) * named, *_chapter_blocks(chapter, level + 1 + named)]
    blocks.append(_heading(level + 1, "To reproduce"))
    for source in report.sources:
        command = "\n".join(f"    {line}" for line in printable(source.command_line).splitlines())
        blocks += [escaped(source.label), command, escaped(source.command_caveat)]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _heading(level: int, text: str) -> str:
    return f"{'#' * level} {escaped(text)}"


def _aside(text: str) -> str:
    return f"*{escaped(text)}*" if text else ""


def _chapter_blocks(chapter: Chapter, level: int) -> Iterator[str]:
    yield _aside(chapter.basis)
    yield from (f"> {escaped(warning)}" for warning in chapter.warnings)
    yield "\n".join(_verdict_line(chapter, verdict, section) for verdict, section in chapter.verdicts)
    if chapter.is_main_job:
        for section in chapter.summarised:
            yield from _table_blocks(section, chapter.own_basis(section))
    if chapter.findings:
        yield _heading(level, "Findings")
        yield "\n".join(
            f"{place}. {_finding_text(finding, chapter.own_basis(section))}"
            for place, (finding, section) in enumerate(chapter.findings, 1)
        )
    if not chapter.is_main_job:
        for section in chapter.sections:
            yield from _section_blocks(chapter, section, level)
    elif left_out := sum(len(chapter.other_findings(section)) for section in chapter.sections):
        yield f"report.html has {counted(left_out, 'more finding')}."
    if notes := [part.source.labelled(note) for part in chapter.parts for note in _assumptions(part)]:
        yield _heading(level, "Assumptions")
        yield "\n".join(f"- {escaped(note)}" for note in notes)


def _verdict_line(chapter: Chapter, verdict: Verdict, section: Section) -> str:
    subject = escaped(chapter.source_of(section).labelled(verdict.subject))
    parts = [f"- {_MARKS[verdict.status]}".rstrip(), f"**{subject}: {escaped(verdict.answer)}.**"]
    parts += [escaped(verdict.figure), f"({escaped(verdict.detail)})" * bool(verdict.detail)]
    return " ".join(filter(None, parts))


def _finding_text(finding: Finding, basis: str = "") -> str:
    parts = [escaped(finding.text), _aside(basis and f"({basis})")]
    return " ".join(filter(None, [*parts, finding.command and f"Try {code_span(finding.command)}"]))


def _section_blocks(chapter: Chapter, section: Section, level: int) -> list[str]:
    lines = [_verdict_line(chapter, verdict, section) for verdict in chapter.other_verdicts(section)]
    lines += [f"- {_finding_text(finding)}" for finding in chapter.other_findings(section)]
    blocks = ["\n".join(lines), *_table_blocks(section)]
    opening = [_heading(level, section.title), _aside(chapter.own_basis(section))]
    return opening + blocks if any(blocks) else []


def _table_blocks(section: Section, basis: str = "") -> Iterator[str]:
    for table in briefs_of(section):
        yield f"**{escaped(table.title)}** {_aside(basis and f'({basis})')}".rstrip()
        yield _table(table.columns)
        yield _aside(table.shortened)


def _table(columns: Sequence[Column]) -> str:
    rows = [
        [escaped(column.heading) for column in columns],
        ["--:" if column.numeric else ":--" for column in columns],
        *zip(*([escaped(str(cell)) for cell in column.cells] for column in columns), strict=True),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _assumptions(part: Part) -> Iterator[str]:
    for setting in part.rules.changed:
        value, default = setting_text(setting.value), setting_text(setting.default)
        yield f"Changed: {setting.key} = {value} (default: {default})"
    yield from part.caveats
    if part.rules.doubtful:
        yield f"The figures for {part.title} rest on {part.rules.doubts}, which report.html lists."
