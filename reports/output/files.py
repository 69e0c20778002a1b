"""Write a report into the folder of its run."""

import os
from collections.abc import Mapping
from pathlib import Path

from .contents import Report
from .markdown import markdown_text
from .spreadsheets import csv_bytes

PAGE, SUMMARY = "report.html", "summary.md"


def write_report(report: Report, folder: Path, game_folders: Mapping[str, Path]) -> None:
    """Every table and plot under its game's folder, then the summary and the page."""
    from .figures import figure_of, png_bytes
    from .page import page_html

    pictures = {}
    for section in report.sections:
        home = game_folders[section.game]
        for table in section.tables:
            write_whole(home / "tables" / f"{table.name}.csv", csv_bytes(table.frame))
        for plot in section.plots:
            picture = pictures[section.game, plot.name] = png_bytes(figure_of(plot, section.basis))
            write_whole(home / "plots" / f"{plot.name}.png", picture)
    write_whole(folder / SUMMARY, markdown_text(report).encode())
    write_whole(folder / PAGE, page_html(report, pictures).encode())


def write_whole(path: Path, content: bytes) -> None:
    """Write the file so that an interruption or a full disk leaves the old one, never half a new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
