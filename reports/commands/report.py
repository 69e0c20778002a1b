"""`gamesim report`: build a report again without playing."""

from pathlib import Path

from ...sim.runs import read_run
from ..result import Result, write_report


def report(folder: str | Path) -> Result:
    """Analyse the results stored in `folder` again, and write its tables, plots and pages afresh."""
    return write_report(read_run(folder))
