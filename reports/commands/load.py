"""`gamesim.load`: open stored results."""

from pathlib import Path

from ...sim.runs import read_run
from ..result import Result


def load(folder: str | Path) -> Result:
    """The results stored in `folder`, as the command that made them returned them. Writes nothing."""
    return Result(read_run(folder))
