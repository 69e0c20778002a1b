"""A report comes from what is stored, and runs none of the user's files."""

import json
from pathlib import Path

import pytest
from own_game_helpers import PIG, write

import gamesim
from gamesim import InputError
from gamesim.sim.runs import read_run, stored

TELLTALE = "\nopen(__file__ + '.ran', 'w').close()\n"
BOT = """
import gamesim
class First(gamesim.Player):
    def choose(self, view, options, dice):
        return options[-1]
"""
COMMANDS = {
    "run": {"strategy": "bot.py"},
    "compare": {"a": "default", "b": {"sides": 8}},
    "sweep": {"vary": "sides=4,8"},
    "tune": {"vary": "sides=4..6", "target": "lost_turns=1"},
    "tournament": {"strategy": ["random", "bot.py"]},
    "audit": {},
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = Path(PIG).read_text().replace("ge=2, le=20", 'status="assumed", other_readings=[8]')
    write(tmp_path / "pig.py", source + TELLTALE)
    write(tmp_path / "bot.py", BOT + TELLTALE)
    return tmp_path


def forget(home):
    """Leave things as a new process would find them, with the files edited."""
    stored.played_here.clear()
    for file in home.glob("*.py"):
        file.write_text(file.read_text() + "# edited\n")
        file.with_suffix(".py.ran").unlink(missing_ok=True)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_reopened_run_says_the_same(home, command):
    play = getattr(gamesim, command)
    play("pig.py", set="target=12", games=12, jobs=1, out="out", report=False, **COMMANDS[command])
    before = gamesim.load("out")
    text, tables = str(before), {name: before.table(name) for name in before.table_names}
    assert "target = 12" in text and "1 assumed setting" in text
    forget(home)
    after = gamesim.load("out")
    assert str(after) == text
    assert all(after.table(name).equals(table) for name, table in tables.items())
    assert not list(home.glob("*.ran"))


def test_show_names_a_changed_file_before_it_runs_any(home):
    gamesim.run("pig.py", strategy="bot.py", set="target=12", games=4, jobs=1, out="out", report=False)
    forget(home)
    gamesim.report("out")
    assert "target = 12 (default: 100)" in Path("out/summary.md").read_text("utf-8")
    with pytest.raises(InputError, match="pig.py has changed and bot.py has changed since this run"):
        gamesim.show("out", 1)
    (home / "bot.py").unlink()
    with pytest.raises(InputError, match="bot.py has been moved or deleted"):
        gamesim.show("out", 1)
    assert not list(home.glob("*.ran"))


@pytest.mark.parametrize(
    ("addition", "features"), [("", set()), ("    at_max_steps = 'draw'\n", {"cut_off"})]
)
def test_the_format_is_raised_only_where_the_first_release_would_misread(home, addition, features):
    game = home / "pig.py"
    game.write_text(game.read_text().replace("    player_counts", addition + "    player_counts"))
    gamesim.run("pig.py", set="target=12", games=4, jobs=1, out="out", report=False)
    forget(home)
    assert json.loads(Path("out/run.json").read_text())["format"] == (2 if features else 1)
    assert read_run("out").trials[0].game.features == features
