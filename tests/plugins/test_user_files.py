import os
import pickle
import subprocess
import sys
from pathlib import Path

import cloudpickle
import pytest
from own_game_helpers import PIG, as_notebook_cell, install, matchup_of, write

from gamesim import InputError
from gamesim.sim.catalog import find_game, game_fingerprint, game_reference
from gamesim.strategies.catalog import load_strategies, load_strategy, named_strategies

BOT = """
    from gamesim import Player
    class Hoarder(Player):
        at = 7
        def choose(self, view, options, dice):
            return "hold" if view.at_stake >= self.at else "roll"
"""
BOT_WITH_HELPERS = """
    import random
    import helpers
    from tools.limits import LIMIT
    from gamesim import Player
    class Hoarder(Player):
        def choose(self, view, options, dice):
            assert random.Random
            return "hold" if helpers.enough(view.at_stake, LIMIT) else "roll"
"""


@pytest.fixture(scope="module")
def pig():
    return find_game(PIG)


def write_bot_with_helpers(folder, limit=9):
    write(folder / "helpers.py", "def enough(total, limit):\n    return total >= limit\n")
    write(folder / "tools" / "limits.py", f"LIMIT = {limit}\n")
    write(folder / "random.py", "raise SystemExit('the standard library was shadowed')\n")
    return write(folder / "my bots é.py", BOT_WITH_HELPERS)


def test_a_reference_loads_the_same_strategy_from_anywhere(pig, tmp_path, monkeypatch):
    write(tmp_path / "bots.py", BOT)
    monkeypatch.chdir(tmp_path)
    spellings = ["bots.py:Hoarder:at=9", "./bots.py:hoarder:at=9", "bots.py:at=9", "bots:Hoarder:at=9"]
    (reference,) = {load_strategy(pig, text).reference for text in spellings}
    monkeypatch.chdir("/")
    assert load_strategy(pig, reference).label == "Hoarder:at=9"
    assert find_game(game_reference(pig)).state_class is pig.state_class


def test_a_namesakes_reference_keeps_its_label(pig, tmp_path):
    files = [write(tmp_path / name, BOT) + ":Hoarder:at=3" for name in ("a.py", "b.py")]
    _, second = load_strategies(pig, files)
    assert load_strategy(pig, second.reference).label == second.label == "Hoarder#2:at=3"


def test_a_module_and_an_entry_point_load(pig, tmp_path, monkeypatch):
    write(tmp_path / "plugged" / "__init__.py", "")
    write(tmp_path / "plugged" / "bots.py", BOT)
    install(tmp_path, monkeypatch, "[gamesim.strategies]\nsaver = plugged.bots:Hoarder\nbroken = gone:Bot\n")
    assert load_strategy(pig, "plugged.bots:Hoarder:at=3").label == "Hoarder:at=3"
    assert load_strategy(pig, "saver:at=3").reference == "plugged.bots:Hoarder:at=3"
    assert list(named_strategies(pig)) == ["random", "search", "learned", "hold", "saver"]
    with pytest.raises(InputError, match="Cannot load the installed 'broken'"):
        load_strategy(pig, "broken")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef broken(:\n", "bots.py, line 2: SyntaxError"),
        ("x = 1\n\nundefined\n", "bots.py, line 3: NameError"),
        ("import no_such_thing\n", "bots.py, line 1: ModuleNotFoundError"),
        ("import json\njson.loads('{')\n", "bots.py, line 2: JSONDecodeError"),
        ("raise SystemExit('a\\nb')\n", "bots.py, line 1: SystemExit: a b"),
        ("x = 1\n", "has no strategy"),
        ("def Hoarder(): pass\n", "Hoarder is not a strategy"),
        (BOT.replace("Hoarder", "Horder"), "Did you mean 'Horder'"),
        (BOT + "        def __init__(self): 1 / 0\n", "bots.py, line 6: ZeroDivisionError"),
    ],
)
def test_an_error_in_a_file_is_one_line(pig, tmp_path, source, message):
    with pytest.raises(InputError, match=message) as refusal:
        load_strategy(pig, write(tmp_path / "bots.py", source) + ":Hoarder")
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "pig.py").write_text(Path(PIG).read_text(), encoding=encoding, newline="\r\n")
    assert find_game(tmp_path / "pig.py").name == "pig"


def test_files_shadow_nothing(pig, tmp_path):
    path_before, json_before = list(sys.path), sys.modules["json"]
    one = load_strategy(pig, write(tmp_path / "a" / "json.py", BOT))
    other = load_strategy(pig, write(tmp_path / "b" / "json.py", BOT.replace("7", "8")))
    load_strategy(pig, write_bot_with_helpers(tmp_path))
    assert (one.at, other.at) == (7, 8)
    assert (sys.path, sys.modules["json"]) == (path_before, json_before)
    assert "helpers" not in sys.modules


def test_an_edit_is_noticed_even_with_the_same_size_and_time(pig, tmp_path):
    path = write(tmp_path / "bots.py", BOT)
    before, times = load_strategy(pig, path), os.stat(path)
    assert load_strategy(pig, path).fingerprint == before.fingerprint
    write(tmp_path / "bots.py", BOT.replace(">=", "<="))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    after = load_strategy(pig, path)
    assert type(after) is not type(before)
    assert after.fingerprint != before.fingerprint


def test_an_edit_to_an_imported_file_changes_the_fingerprint(pig, tmp_path):
    before = load_strategy(pig, write_bot_with_helpers(tmp_path, limit=5)).fingerprint
    assert load_strategy(pig, write_bot_with_helpers(tmp_path, limit=6)).fingerprint != before


def test_notebook_code_has_a_fingerprint_but_no_reference(pig):
    strategies = [
        load_strategy(pig, as_notebook_cell(s)["Hoarder"]) for s in (BOT, BOT, BOT.replace(">=", ">"))
    ]
    assert strategies[0].fingerprint == strategies[1].fingerprint != strategies[2].fingerprint
    assert strategies[0].reference is None
    source = Path(PIG).read_text()
    games = [find_game(as_notebook_cell(s)["Pig"]) for s in (source, source, source.replace("== 1", "== 2"))]
    assert game_fingerprint(games[0]) == game_fingerprint(games[1]) != game_fingerprint(games[2])
    assert game_reference(games[0]) is None


def test_code_reaches_a_process_that_has_none_of_the_files(tmp_path, monkeypatch):
    game = write(tmp_path / "pig.py", Path(PIG).read_text())
    write(tmp_path / "on_path" / "imported_bots.py", BOT)
    monkeypatch.syspath_prepend(tmp_path / "on_path")
    matchup = matchup_of(game, [write_bot_with_helpers(tmp_path), "imported_bots:Hoarder"])
    sent = cloudpickle.dumps(matchup)
    for file in list(tmp_path.rglob("*.py*")):
        if file.is_file():
            file.unlink()
    worker = (
        "import pickle, sys; m = pickle.load(sys.stdin.buffer); "
        "pickle.dump(m.game.play(m, range(10))['players'], sys.stdout.buffer)"
    )
    done = subprocess.run([sys.executable, "-P", "-c", worker], input=sent, capture_output=True, check=True)
    assert pickle.loads(done.stdout).equals(matchup.game.play(matchup, range(10))["players"])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("critter-kitchn", "Did you mean 'critter-kitchen'"),
        ("pig", "the file 'pig.py'"),
        ("pgi.py", "Did you mean 'pig.py'"),
        ("pig.py:Pog", "Choose from: Pig"),
        ("pig.py:Hold", "is not a game"),
        ("empty.py", "has no game"),
        ("two.py", "several games: Pig, Hog. Name one: two.py:Pig"),
        ("namesake.py", "built-in game is called ratto-zakko"),
        (42, "42 is not a game"),
    ],
)
def test_a_game_that_cannot_be_found(tmp_path, monkeypatch, given, message):
    source = Path(PIG).read_text()
    write(tmp_path / "pig.py", source)
    write(tmp_path / "empty.py", "")
    write(tmp_path / "two.py", source + "\nclass Hog(Pig): pass\n")
    write(tmp_path / "namesake.py", "from pig import Pig\nclass RattoZakko(Pig): pass\n")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        find_game(given)
