import pytest
from sheet_helpers import CLEAN, GAME, write


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """The working folder has a game and its sheet."""
    monkeypatch.chdir(tmp_path)
    write("orchard.py", GAME)
    write("cards.csv", CLEAN)
    return tmp_path
