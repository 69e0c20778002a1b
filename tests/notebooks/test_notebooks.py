"""The notebooks run, show what they should, and are stored clean."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_there_are_five():
    assert len(NOTEBOOKS) == 5


@each_notebook
def test_it_is_stored_without_outputs_or_a_machines_details(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.outputs or cell.execution_count for cell in code_cells(notebook))
    assert notebook.metadata.kernelspec.name == "python3"


@each_notebook
def test_it_runs_and_shows_its_bars_plots_and_summaries(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    first = code_cells(notebook)[0]
    first.source, cuts = re.subn(r"GAMES = [\d_]+", "GAMES = 60", first.source)
    assert cuts == 1

    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    for cell in code_cells(notebook):
        shown = [output.data for output in cell.outputs if "data" in output]
        last_line = cell.source.splitlines()[-1]
        assert "Warning" not in "".join(output.get("text", "") for output in cell.outputs)
        if "games=GAMES" in cell.source:
            assert any('<progress value="1.000"' in each.get("text/html", "") for each in shown)
        assert sum("image/png" in each for each in shown) == (".plot(" in last_line)
        if last_line in ("result", "tournament") or last_line.startswith("gamesim.compare"):
            assert "planner" in shown[-1]["text/markdown"]
