"""The files of a report."""

from collections.abc import Callable, Iterator
from pathlib import Path

from .contents import Report
from .markdown import markdown_text
from .spreadsheets import csv_bytes

PAGE, SUMMARY = Path("report.html"), Path("summary.md")


def report_files(report: Report, game_folder: Callable[[str], Path]) -> Iterator[tuple[Path, bytes]]:
    """Each file's path and content: every table and plot in its game's folder, the summary and the page."""
    from .figures import figure_of, png_bytes
    from .page import page_html

    pictures = {}
    for section in report.sections:
        home = game_folder(section.game)
        for table in section.tables:
            yield home / "tables" / f"{table.name}.csv", csv_bytes(table.frame)
        for plot in section.plots:
            picture = pictures[section.game, plot.name] = png_bytes(figure_of(plot, section.basis))
            yield home / "plots" / f"{plot.name}.png", picture
    yield SUMMARY, markdown_text(report).encode()
    yield PAGE, page_html(report, pictures).encode()
