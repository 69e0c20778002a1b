"""`gamesim report`: build a report again without playing."""

from pathlib import Path

from ...sim.runs import read_run
from ..result import Result, finish


def report(folder: str | Path) -> Result:
    """Analyse the results stored in `folder` again, and write its tables, plots and pages afresh."""
    return finish(read_run(folder))
