"""`gamesim report`: build a report again without playing, or one document from several runs."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...sim.errors import InputError
from ...sim.inputs import read_text
from ...sim.runs import StoredRun, read_run
from ..content.text import one_line, printable
from ..output.contents import Report, with_file_names
from ..output.document_folder import check_folder, write_document
from ..output.files import PAGE, SUMMARY, report_files
from ..result import Document, Result, parts_of, write_report

DEFAULT_OUT = "report"
MAX_NOTES_BYTES = 1_000_000


def report(
    folder: str | Path | Iterable[str | Path],
    *,
    title: str | None = None,
    notes: str | Path | None = None,
    out: str | Path | None = None,
) -> Result:
    """Analyse stored results again, and write their tables, plots and pages afresh.

    Several folders make one document, in `out`. `notes` is a Markdown file.
    """
    runs = _read_runs([folder] if isinstance(folder, str | os.PathLike) else folder)
    own_title = one_line(str(title or ""))
    text = "" if notes is None else printable(read_text(notes, MAX_NOTES_BYTES)).strip("\n").rstrip()
    home = Path(os.path.expanduser(out or DEFAULT_OUT))
    if len(runs) == 1 and (not out or home.resolve() == runs[0].folder.resolve()):
        return write_report(runs[0], own_title, text)
    check_folder(home, [PAGE, SUMMARY])
    parts = [part for run, label in zip(runs, _labels(runs), strict=True) for part in parts_of(run, label)]
    document = Report(with_file_names(parts), own_title, text)
    write_document(home, dict(report_files(document)))
    return Document(document, home)


def _read_runs(folders: Iterable[str | Path]) -> list[StoredRun]:
    """Each run once, however often it is named."""
    runs = {run.folder.resolve(): run for run in map(read_run, folders)}
    if not runs:
        raise InputError("Name at least one folder of results.")
    for run in runs.values():
        run.require_complete()
    return list(runs.values())


def _labels(runs: Sequence[StoredRun]) -> list[str]:
    """Each run's folder, with only as much of its path as tells it from the others."""
    if len(runs) == 1:
        return [""]
    paths = [Path(os.path.abspath(run.folder)).parts for run in runs]

    def label(path: tuple[str, ...]) -> str:
        ends = (path[-count:] for count in range(1, len(path)))
        own = (end for end in ends if sum(other[-len(end) :] == end for other in paths) == 1)
        return Path(*next(own, path)).as_posix()

    return [label(path) for path in paths]
