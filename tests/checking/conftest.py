import shutil
from pathlib import Path

import pytest

import gamesim


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A designer's folder with the game in it. Commands run from the folder above."""
    folder = tmp_path / "my prototype é"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("toss.py"), folder)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def check(project):
    """Checks the game against these lines of a balance file."""

    def run(lines, **options):
        (project / "balance.toml").write_text(f'format = 1\ngame = "toss.py"\n{lines}\n', "utf-8")
        return gamesim.check(
            project / "balance.toml", **{"players": 2, "jobs": 1, "games": 2000, "report": False, **options}
        )

    return run
