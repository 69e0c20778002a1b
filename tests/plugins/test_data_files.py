"""Files that a game reads or imports. Each player of these games scores the number in the file."""

import importlib
import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest
from own_game_helpers import as_notebook_cell, matchup_of, write

import gamesim
from gamesim import InputError
from gamesim.sim.catalog import find_game, game_digest
from gamesim.sim.plugins import pickled
from gamesim.sim.runs import stored

GAME = """
import functools, pathlib
import polars as pl
from gamesim import State

HERE = pathlib.Path(globals().get("__file__", "cell")).parent
NAME = "points" + ".".join(["", "csv"])
{top}

class Fixed(State):
    player_counts = 2

    def setup(self, dice):
        self.scores, self.turn = [0, 0], 0

    def options(self, seat):
        return ["go"]

    def apply(self, choice, dice):
        {play}
        self.scores, self.turn = [points, points], None
"""
#: What stands at the top of the file, and how a move finds the points.
WAYS = {
    "at import": ("with open(HERE / NAME) as file: P = int(file.read())", "points = P"),
    "in play": ("", "points = int((HERE / NAME).read_text())"),
    "from the current folder": ("", "points = int(pathlib.Path(NAME).read_bytes())"),
    "if it is there": ("", "points = int((HERE / NAME).read_text()) if (HERE / NAME).is_file() else 0"),
    "once in play": ("load = functools.cache(lambda: int((HERE / NAME).read_text()))", "points = load()"),
    "by Polars": ("P = pl.read_csv(HERE / 'points.csv', has_header=False).item()", "points = P"),
    "by a helper": ("import sheet", "points = sheet.P"),
    "by a late helper": ("", "from sheet import P as points"),
    "late import": ("", "from points import P as points"),
}
SHEET = "with open(__file__[:-8] + '.'.join(['points', 'csv'])) as file: P = int(file.read())"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "design").mkdir()
    monkeypatch.chdir(tmp_path / "design")
    return tmp_path / "design"


def set_points(home, points):
    write(home / "points.csv", str(points))
    write(home / "points.py", f"P = {points}")


def write_game(home, top, play):
    set_points(home, 3)
    write(home / "sheet.py", SHEET)
    return write(home / "fixed.py", GAME.format(top=top, play=play))


def scores(game, games=4, **options):
    result = gamesim.run(game, games=games, **{"jobs": 1, "report": False, "out": "out"} | options)
    return set(result.table("players")["score"])


def played_elsewhere(matchup, home):
    """The scores in a process that has none of the files."""
    sent = pickled(matchup)
    for file in home.glob("*.*"):
        file.unlink()
    code = (
        "import pickle, sys; m = pickle.load(sys.stdin.buffer); "
        "pickle.dump(m.game.play(m, range(3))['players']['score'].to_list(), sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-P", "-c", code], input=sent, capture_output=True, cwd=home.parent
    )
    assert done.returncode == 0, done.stderr.decode()
    return set(pickle.loads(done.stdout))


@pytest.mark.parametrize("way", WAYS)
def test_an_edit_is_named_by_resume_and_show_and_used_by_the_next_run(home, way):
    game = write_game(home, *WAYS[way])
    assert scores(game) == scores(game, 6, resume=True) == {3}
    digest = game_digest(find_game(game))
    stored.played_here.clear()
    assert gamesim.show("out", 5).record["scores"] == [3, 3]

    set_points(home, 9)
    edited = "points.py" if way == "late import" else "points.csv"
    with pytest.raises(InputError, match=f"cannot be continued: {edited} has changed"):
        scores(game, 8, resume=True)
    with pytest.raises(InputError, match=f"^{edited} has changed"):
        gamesim.show("out", 5)
    assert scores(game) == {9}
    assert game_digest(find_game(game)) != digest


@pytest.mark.parametrize(
    "way", ["in play", "if it is there", "from the current folder", "by a helper", "by a late helper"]
)
def test_a_worker_needs_none_of_the_files(home, way):
    matchup = matchup_of(write_game(home, *WAYS[way]))
    matchup.game.play(matchup, range(1))
    assert played_elsewhere(matchup, home) == {3}


def test_a_late_import_gives_a_worker_the_same_classes_and_need_not_have_run(home):
    write(home / "kinds.py", "import enum\nKind = enum.Enum('Kind', 'A B')\n")
    write(
        home / "judge.py", "def worth(kind):\n    from kinds import Kind\n    return 7 * (kind is Kind.A)\n"
    )
    game = write_game(home, "from kinds import Kind", "import judge; points = judge.worth(Kind.A)")
    assert played_elsewhere(matchup_of(game), home) == {7}


def test_a_file_that_only_a_worker_reads_is_recorded(home):
    play = f"import os; points = 3 if os.getpid() == {os.getpid()} else load()"
    game = write_game(home, WAYS["once in play"][0].replace("functools.cache", ""), play)
    assert scores(game, 3000, jobs=2) == {3}
    set_points(home, 9)
    with pytest.raises(InputError, match="points.csv has changed"):
        scores(game, 5000, resume=True)


def test_an_edit_during_a_run_stops_it(home):
    edit = "import os; os.replace('next', NAME) if CALLS.append(1) or len(CALLS) == 3000 else None"
    game = write_game(home, "CALLS = []", f"{edit}; points = int((HERE / NAME).read_text())")
    write(home / "next", "9")
    with pytest.raises(InputError, match="points.csv has changed during the run"):
        scores(game, 4000)


def test_a_new_file_in_a_folder_that_is_read_whole_is_noticed(home):
    game = write_game(home, "P = sum(int(f.read_text()) for f in HERE.glob('*.csv'))", "points = P")
    assert scores(game) == {3}
    write(home / "expansion.csv", "4")
    with pytest.raises(InputError, match="cannot be continued"):
        scores(game, 8, resume=True)
    assert scores(game) == {7}


def test_a_strategys_file_is_tracked(home):
    game = write_game(home, "", "points = 1")
    bot = """
        import gamesim, pathlib
        class Bot(gamesim.Player):
            def __init__(self):
                self.book = pathlib.Path("points" + ".".join(["", "csv"])).read_text()
            def choose(self, view, options, dice):
                return options[0]
    """
    scores(game, strategy=write(home / "bot.py", bot))
    set_points(home, 9)
    with pytest.raises(InputError, match="points.csv has changed"):
        scores(game, 8, strategy="bot.py", resume=True)


def test_a_notebooks_game_is_tracked(home):
    set_points(home, 3)
    game = as_notebook_cell(GAME.format(top="", play=WAYS["in play"][1]))["Fixed"]
    assert scores(game) == scores(game, 6, resume=True) == {3}
    set_points(home, 9)
    with pytest.raises(InputError, match="points.csv has changed"):
        scores(game, 8, resume=True)
    assert scores(game) == {9}


def test_a_module_that_the_user_imported_is_said_to_be_out_of_date(home, monkeypatch, capsys, request):
    write_game(home, *WAYS["by Polars"])
    monkeypatch.syspath_prepend(home)
    module = importlib.import_module("fixed")
    request.addfinalizer(lambda: sys.modules.pop("fixed"))
    assert scores(module.Fixed) == {3}
    set_points(home, 9)
    scores(module.Fixed)
    assert "points.csv has changed since Python loaded it" in capsys.readouterr().err
    assert scores(importlib.reload(module).Fixed) == {9}
    assert "has changed" not in capsys.readouterr().err


def test_what_a_game_writes_or_names_only_as_a_script_is_not_tracked(home):
    write(home / "notes.txt", "")
    write(home / "log.txt", "")
    top = "if __name__ == '__main__':\n    open('notes.txt')\nLOG = 'log.txt'"
    game = write_game(home, top, "points = 1; log = open(LOG, 'a'); log.write('x'); log.close()")
    scores(game)
    write(home / "notes.txt", "edited")
    scores(game, 8, resume=True)
    (trial,) = json.loads((home / "out" / "run.json").read_text())["trials"]
    assert list(trial["user_files"]) == [game]


def test_a_moved_project_resumes_with_the_same_digest(home, monkeypatch):
    game = write_game(home, *WAYS["at import"])
    scores(game)
    digest = game_digest(find_game(game))
    monkeypatch.chdir(shutil.move(home, home.with_name("moved")))
    assert scores("fixed.py", 8, resume=True) == {3}
    assert game_digest(find_game("fixed.py")) == digest
