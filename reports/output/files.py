"""The files of a report."""

from collections.abc import Iterator
from pathlib import Path

from .contents import Report, file_of
from .markdown import markdown_text
from .spreadsheets import csv_bytes

PAGE, SUMMARY = Path("report.html"), Path("summary.md")


def report_files(report: Report) -> Iterator[tuple[Path, bytes]]:
    """Each file's path and content: every table and plot in its game's folder, the summary and the page."""
    from .figures import figure_of, png_bytes
    from .page import page_html
    from .page_plots import drawings_of

    drawings = {}
    for section in report.sections:
        for table in section.tables:
            yield Path(file_of(section, table)), csv_bytes(table.frame)
        for plot in section.plots:
            figure = figure_of(plot, section.basis)
            yield Path(file_of(section, plot)), png_bytes(figure)
            drawings[file_of(section, plot)] = drawings_of(figure, plot.headline)
    yield SUMMARY, markdown_text(report).encode()
    yield PAGE, page_html(report, drawings).encode()
