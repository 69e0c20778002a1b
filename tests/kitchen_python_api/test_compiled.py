"""`@compiled`: the same games, safely, or a message that names the line."""

import textwrap

import pytest
from kitchen_bots import RESTAURATEURS, Natural, compiled_twin, echo_of, matchup, rows
from own_game_helpers import write

from gamesim.sim.compiling import COMPILED, compile_listeners
from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.errors import InputError, PlayError
from gamesim.strategies.critter_kitchen import Planner, compiled

pytestmark = pytest.mark.skipif(not COMPILED, reason="Numba is switched off")

HEAD = """import random, statistics
from gamesim.strategies.critter_kitchen import Random, compiled

class Plain(Random):
    seen = [0]
    def pick(self, view, dice):
"""
FIRST_LINE = HEAD.count("\n") + 1


def bots(tmp_path, body):
    text = f"{HEAD}{textwrap.indent(body, ' ' * 8)}\n\n@compiled\nclass Fast(Plain):\n    name = 'Plain'\n"
    file = write(tmp_path / "bots.py", text)
    return matchup(f"{file}:Plain"), matchup(f"{file}:Fast")


@pytest.mark.parametrize("kind", [Natural, echo_of(Planner)])
def test_a_compiled_class_plays_the_same_games_without_python(kind):
    plain, fast = (matchup(each, settings=RESTAURATEURS) for each in (kind, compiled_twin(kind)))
    assert GAME.runs_compiled(fast) and not GAME.runs_compiled(plain)
    assert rows(fast, range(120)) == rows(plain, range(120))
    *_, match = Engine(fast).steps(7)
    assert match.state.result.tobytes() == Engine(plain).play(range(7, 8)).tobytes()


def test_other_parameters_need_no_compile():
    fast, changes = compiled_twin(Natural), {"greed": 9, "patience": 5, "favorite": "meat", "bold": False}
    usual = rows(matchup(fast))
    compile_listeners.append(pytest.fail)
    try:
        for key, value in changes.items():
            assert rows(matchup(fast(**{key: value}))) == rows(matchup(Natural(**{key: value}))) != usual
    finally:
        compile_listeners.remove(pytest.fail)


@pytest.mark.parametrize(
    "body",
    [
        "def score(item):\n    return item.value % view.round\nreturn max(view.offer, key=score)",
        "best = max((i for i in view.offer if i.food in ('fish', 'meat')), key=lambda i: i.value,"
        " default=None)\n"
        "return best or Random.pick(self, view, dice)",
        "counts = {}\nfor i in view.pantry:\n    counts[i.food] = counts.get(i.food, 0) + 1\n"
        "return min(view.offer, key=lambda i: counts.get(i.food, 0))",
        "needed = []\nfor challenge in view.challenges:\n    needed += challenge.foods\n"
        "return sorted(reversed(view.offer), key=lambda i: (i.food not in needed, -i.value))[0]",
        "return max(view.offer, key=lambda i: view.stars(view.best_plates(view.pantry + [i])))",
        "view.offer.clear()\nview.pantry.append(view.offer[0])\n"
        "return view.offer[len(view.pantry) % len(view.offer)]",
    ],
)
def test_everyday_python_compiles(tmp_path, body):
    plain, fast = bots(tmp_path, body)
    assert rows(fast, range(8)) == rows(plain, range(8))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return view.offer[10**9]", "IndexError"),
        ("return view.pantry[-1 - len(view.pantry)]", "IndexError"),
        ("return max([i for i in view.offer if i.value > 99], key=lambda i: i.value)", "ValueError"),
        ("for i in view.pantry:\n    last = i\nreturn view.offer[last.value * 0]", "UnboundLocalError"),
        ("return view.offer[view.round // (view.round - 3) * 0]", "ZeroDivisionError"),
        ("if view.round > 4:\n    raise ValueError(f'round {view.round}')\nreturn view.offer[0]", "round 5"),
        ("if view.round < 3:\n    return view.offer[0]", "returned None"),
        ("return 'fish30'", "only what is at the location"),
    ],
)
def test_a_failure_reads_as_it_does_in_python(tmp_path, body, cause):
    messages = []
    for table in bots(tmp_path, body):
        with pytest.raises(PlayError, match=rf"bots\.py, line \d+: .*{cause}") as raised:
            rows(table)
        messages.append(str(raised.value))
    assert messages[0] == messages[1]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("print(view)", r"print\(...\) does not compile"),
        ("random.random()", "Use the dice"),
        ("statistics.mean([1, 2])", r"statistics.mean\(...\) does not compile"),
        ("self.count = 1", "cannot set self.count"),
        ("view.me.stars = 99", "cannot set view.me.stars"),
        ("view._view.table", "_view is private"),
        ("self.seen.append(1)", "has no 'append'"),
        ("self.pick(view, dice)", "calls itself"),
        ("view.pantri", "View has no 'pantri'"),
        ("missing(view)", "missing is not defined"),
        ("view.critic.upper()", "has no 'upper'"),
        ("worth = [0]; worth[0] += 0.5", "Start it with 0.0"),
        ("return 3", "not what `pick` returns"),
    ],
)
def test_what_does_not_compile_is_named_by_its_line(tmp_path, line, reason):
    _, fast = bots(tmp_path, f"offer = view.offer\n{line}\nreturn offer[0]")
    with pytest.raises(
        InputError, match=rf"^Cannot compile Plain: bots\.py, line {FIRST_LINE + 1}: .*{reason}.*\.$"
    ):
        GAME.prepare(fast)


def test_an_edit_is_compiled_anew(tmp_path):
    _, first = bots(tmp_path, "return view.offer[0]")
    before = rows(first)
    plain, fast = bots(tmp_path, "return view.offer[-1]")
    assert rows(fast) == rows(plain) != before


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    plain, _ = bots(tmp_path, "return view.offer[0]  # crème")
    saved = tmp_path / "saved.py"
    saved.write_text((tmp_path / "bots.py").read_text("utf-8"), encoding, newline="\r\n")
    assert rows(matchup(f"{saved}:Fast"), range(3)) == rows(plain, range(3))


def test_only_a_strategy_class_can_be_marked():
    with pytest.raises(InputError, match="above `class`"):
        compiled(lambda self, view, dice: "leave")
