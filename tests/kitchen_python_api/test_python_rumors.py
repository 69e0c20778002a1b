"""Rumors that a designer invents as Python functions."""

import json
import shutil
import signal
import sys
from pathlib import Path

import polars as pl
import pytest
from kitchen_bots import matchup, rows
from own_game_helpers import EXAMPLES, write

import gamesim
from gamesim.sim.compiling import COMPILED
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.errors import InputError, PlayError
from gamesim.sim.runs.stored import played_here
from gamesim.strategies.critter_kitchen import Planner, Random

RULES = """
[setup]
fixed_rumors = ["mine"]

[rumors.mine]
kind = "python"
function = "{}"
"""


def with_rumor(function, **card):
    return {"rumors.mine": {"kind": "python", "function": function, **card}, "setup.fixed_rumors": ["mine"]}


def paid(settings, strategy=Random, games=range(40)):
    return GAME.play(matchup(strategy, strategy, settings=settings), games)["players"]


def most(table, count):
    return count(table.me) > 0 and all(count(table.me) >= count(other) for other in table.others)


@pytest.mark.parametrize(
    ("printed", "function"),
    [
        ("wine-cellar", lambda table: sum(item.food == "wine" for item in table.me.leftovers)),
        ("super-chatty", lambda table: table.me.rumor_tokens),
        (
            "spice-lover",
            lambda table: 2 * most(table, lambda meal: sum(each.spiced for each in meal.courses)),
        ),
        (
            "varied-servings",
            lambda table: (
                len({item.value for item in table.me.served})
                + most(table, lambda meal: len({item.value for item in meal.served}))
            ),
        ),
        (
            "big-dipper",
            lambda table: (
                2 * any(each.food == "bread" and each.top <= table.me.soup for each in table.me.courses)
            ),
        ),
    ],
)
def test_a_printed_rumor_written_again_in_python_pays_the_same(printed, function):
    expected = paid({"setup.fixed_rumors": [printed]})["from_rumor_1"]
    assert paid(with_rumor(function))["from_rumor_1"].to_list() == expected.to_list()
    assert expected.sum() > 0


def test_stars_multiply_the_points_which_may_be_negative():
    players = paid({**with_rumor(lambda table: -(table.critic == "cow"), stars=3), "setup.critic": "cow"})
    assert players["from_rumor_1"].unique().to_list() == [-3]
    assert (players.select(pl.sum_horizontal("^stars_.*$")).to_series() == players["score"]).all()


def test_the_planner_serves_its_menu_to_suit_a_rumor_that_it_has_seen():
    def no_fish(table):
        return 9 * all(course.food != "fish" for course in table.me.courses)

    players = paid(with_rumor(no_fish), Planner)
    informed, blind = (players.filter(pl.col("rumors_seen") == count) for count in (3, 0))
    everybody_sees = paid({**with_rumor(no_fish), "setup.rumors_dealt": 1}, Planner)
    informed = pl.concat([informed, everybody_sees.filter(pl.col("rumors_seen") == 1)])
    assert informed.height > 10 and (informed["from_rumor_1"] == 9).all()
    assert blind.height > 10 and (blind["from_rumor_1"] == 9).mean() < 0.5


@pytest.mark.parametrize("strategy", [Random, Planner])
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return table.me.courses[9]", "line 2: IndexError"),
        ("raise SystemExit", "line 2: SystemExit"),
        ("pass", "line 1: rumor returned None"),
        ("return 1.5", "line 1: rumor returned 1.5"),
        ("return float('nan')", "line 1: rumor returned nan"),
        ("return 10**12", "from -999 to 999"),
    ],
)
def test_a_failure_is_named_by_file_and_line(tmp_path, strategy, body, words):
    file = write(tmp_path / "mine.py", f"def rumor(table):\n    {body}\n")
    with pytest.raises(
        PlayError, match=r"^Rumor mine failed in game 5: mine\.py, .*\nCritic: .*\nMe: served"
    ) as raised:
        paid(with_rumor(f"{file}:rumor"), strategy, range(5, 9))
    assert words in str(raised.value)
    assert rows(matchup(Random), range(1))


def test_ctrl_c_inside_a_rumor_is_not_swallowed():
    def interrupted(table):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        paid(with_rumor(interrupted))


@pytest.mark.skipif(not COMPILED, reason="Numba is switched off")
def test_ctrl_c_on_the_way_into_a_rumor_is_not_swallowed():
    def press_on_entry(frame, event, argument):
        if event == "call" and frame.f_code.co_name == "<lambda>" and "addresses" in frame.f_code.co_filename:
            signal.getsignal(signal.SIGINT)(signal.SIGINT, frame)

    table = matchup(Random, settings=with_rumor(lambda table: 1))
    GAME.prepare(table)
    sys.setprofile(press_on_entry)
    try:
        with pytest.raises(KeyboardInterrupt):
            GAME.play(table, range(2))
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("mine.py", 'as "my_rumors.py:name"'),
        ("mine.py:rumour_", "Did you mean 'rumor'"),
        ("main.py:rumor", "Did you mean .*mine.py"),
        ("mine.py:two", "one argument, the table"),
        ("broken.py:rumor", "broken.py, line 1: SyntaxError"),
    ],
)
def test_a_function_that_cannot_be_used_is_refused_before_play(tmp_path, function, words):
    write(tmp_path / "mine.py", "def rumor(table): return 1\ndef two(me, table): return 1\n")
    write(tmp_path / "broken.py", "def rumor(table)\n")
    rules = write(tmp_path / "rules.toml", RULES.format(function))
    with pytest.raises(InputError, match=words):
        gamesim.run("critter-kitchen", rules=rules, games=4, out=tmp_path / "out")


def test_only_the_python_kind_has_a_function():
    with pytest.raises(InputError, match="needs a function"):
        paid({"rumors.mine.kind": "python"})
    with pytest.raises(InputError, match="has no 'function'"):
        paid({"rumors.picky.function": "mine.py:rumor"})


def test_from_a_rules_file_to_run_show_replay_and_report(tmp_path, monkeypatch):
    home = tmp_path / "design"
    write(home / "mine.py", "def rumor(table):\n    return len(table.me.courses)\n")
    write(home / "rules.toml", RULES.format("mine.py:rumor"))
    monkeypatch.chdir(tmp_path)
    gamesim.run("critter-kitchen", rules="design/rules.toml", games=40, jobs=2, out="out", report=False)
    players = pl.read_parquet("out/critter-kitchen/players/*.parquet")
    assert players["from_rumor_1"].to_list() == players["courses"].to_list()

    story = gamesim.show("out", 33)
    assert "mine.py:rumor" in "\n".join(story.lines)
    Path("game.json").write_text(json.dumps(story.record))
    (case,) = gamesim.replay("game.json", rules="design/rules.toml")
    assert case.problem is None

    shutil.rmtree(home)
    played_here.clear()
    gamesim.report("out")
    assert Path("out/report.html").is_file()
    with pytest.raises(InputError, match="mine.py"):
        gamesim.show("out", 33)


def test_a_notebooks_function_reaches_workers_and_show(tmp_path):
    worth = 4
    options = {"set": with_rumor(lambda table: worth), "games": 40, "jobs": 2, "report": False}
    gamesim.run("critter-kitchen", out=tmp_path, **options)
    assert pl.read_parquet(tmp_path / "critter-kitchen/players")["from_rumor_1"].unique().to_list() == [4]
    assert gamesim.show(tmp_path, 3).record["setup"]["rumors"][0] == "mine"


def test_the_example_rumors_appear_in_cards(tmp_path):
    gamesim.cards(rules=EXAMPLES / "my_rumors.toml", games=200, jobs=1, out=tmp_path, report=True)
    tables = "".join(file.read_text("utf-8") for file in tmp_path.glob("critter-kitchen/tables/*.csv"))
    assert "light-lunch" in tables and "clean-kitchen" in tables
