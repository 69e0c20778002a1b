"""`gamesim new`."""

from pathlib import Path

import pytest

import gamesim
from gamesim.cli import app
from gamesim.reports.program.console import run_program


@pytest.mark.parametrize("name", ["my-game", 'games/Café "7"', "class"])
def test_the_game_works_and_has_its_name(name):
    assert "Next: gamesim cards" in gamesim.new(name)
    result = gamesim.run(Path(name, "game.py"), strategy="random", games=20, jobs=1, report=False)
    assert result._stored.trials[0].game.title == Path(name).name


def test_the_game_has_no_fault_and_its_limits_can_be_checked():
    assert run_program(app, ["new", "town"]) == 0
    assert not gamesim.verify("town/game.py", games=20).problems
    result = gamesim.check("town/balance.toml", strategy="random", games=300, jobs=1, report=False)
    assert len(result._stored.notes["limits"][0]["readings"]) == 8


def test_nothing_is_overwritten():
    Path("town").mkdir()
    Path("town/cards.csv").write_text("mine", "utf-8")
    assert f"Left {Path('town/cards.csv')} as it was" in gamesim.new("town")
    assert Path("town/cards.csv").read_text("utf-8") == "mine"


@pytest.mark.parametrize("name", ["", " ", "a\nb", "x" * 81, "town.py", "file"])
def test_a_bad_name_is_refused(name):
    Path("file").touch()
    with pytest.raises(gamesim.InputError):
        gamesim.new(name)
    assert [path.name for path in Path().iterdir()] == ["file"]
