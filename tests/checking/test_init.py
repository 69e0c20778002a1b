"""`gamesim init`, and the workflows."""

import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

import gamesim
from gamesim.reports.analyses.checking.balance_file import read_balance_file
from gamesim.reports.analyses.checking.plan import make_plan
from gamesim.reports.commands import init as init_module
from gamesim.reports.starter.source import address_in
from gamesim.sim.catalog import BUILT_IN_GAMES

PROJECT = Path(__file__).parents[2]
WORKFLOW = Path(".github/workflows/balance.yml")
ADDRESS = "git+https://example.org/games/gamesim@abc123"


@pytest.fixture(params=[None, ADDRESS])
def source(request, project, monkeypatch):
    """Where gamesim was installed from. The project has its starter files."""
    monkeypatch.setattr(init_module, "installed_from", lambda: request.param)
    gamesim.init(project, game=project / "toss.py")
    return request.param


def test_the_starter_files_work_wherever_the_repository_is_checked_out(project):
    gamesim.init(project, game=project / "toss.py")
    moved = project.rename("elsewhere")
    rules = moved / "rules.toml"
    rules.write_text(rules.read_text().replace("# first_wins = 0.5", "first_wins = 0.9"))
    result = gamesim.check(moved / "balance.toml", players=2, games=300, jobs=1, report=False)
    assert result.exit_status == 1
    assert result.table("limits")["value"][0] == pytest.approx(0.9 - 0.1, abs=0.1)


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_the_starter_limits_name_real_measures(game, tmp_path):
    gamesim.init(tmp_path, game=game)
    assert len(make_plan(read_balance_file(tmp_path / "balance.toml"), {}).outcomes) >= 3


def test_the_starter_rules_hide_no_later_edit_to_the_game(project):
    game = project / "toss.py"
    gamesim.init(project, game=game)
    game.write_text(game.read_text().replace("0.5", "0.75"))
    assert tomllib.loads(gamesim.rules(game, project / "rules.toml"))["first_wins"] == 0.75


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_every_starter_setting_works_once_its_mark_is_removed(game, tmp_path):
    gamesim.init(tmp_path, game=game)
    rules = tmp_path / "rules.toml"
    assert set(tomllib.loads(text := rules.read_text(encoding="utf-8"))) == {"format", "game"}
    live = re.sub(r"(?m)^# (?=\S+ = )", "", text)
    assert tomllib.loads(live) == tomllib.loads(gamesim.rules(game))


def test_the_workflows_use_no_action_that_needs_node_20(project, source):
    for home in (project, PROJECT):
        used = dict(re.findall(r"uses: actions/([\w-]+)@v(\d+)", (home / WORKFLOW).read_text()))
        assert used == {"checkout": "5", "setup-python": "6", "upload-artifact": "6"}


def test_junit_gives_times_that_add_up(project):
    gamesim.init(project, game=project / "toss.py")
    result = gamesim.check(project / "balance.toml", games=300, jobs=1)
    suite = ElementTree.parse(result.folder / "junit.xml").find("testsuite")
    assert float(suite.get("time")) > 0
    assert sum(float(case.get("time")) for case in suite) == pytest.approx(float(suite.get("time")), abs=0.01)


def test_this_projects_own_limits_name_real_measures():
    assert len(make_plan(read_balance_file(PROJECT / "balance.toml"), {}).outcomes) >= 3


def test_nothing_is_overwritten(project):
    (project / "balance.toml").write_text("mine")
    told = gamesim.init(project, game=project / "toss.py")
    assert (project / "balance.toml").read_text() == "mine"
    assert [line.split()[0] for line in told.splitlines()[:3]] == ["Wrote", "Left", "Wrote"]


def test_a_bad_game_writes_nothing(project):
    with pytest.raises(gamesim.InputError, match="critter-kitchen"):
        gamesim.init("new", game="critter-kichen")
    assert not Path("new").exists()


def test_the_workflow_installs_from_an_address_never_by_name(project, source):
    steps = yaml.safe_load((project / WORKFLOW).read_text())["jobs"]["balance"]["steps"]
    [install] = [step for step in steps if "pip install" in step.get("run", "")]
    assert install["env"] == {"GAMESIM_SOURCE": source or "${{ vars.GAMESIM_SOURCE }}"}
    assert install["run"].strip().endswith('pip install "gamesim @ $GAMESIM_SOURCE"')


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
def test_the_workflows_pass_actionlint(project, source):
    files = [project / WORKFLOW, PROJECT / WORKFLOW]
    linted = subprocess.run(["actionlint", *files], capture_output=True, text=True)
    assert (linted.returncode, linted.stdout) == (0, "")


@pytest.mark.parametrize(
    "url, is_git, expected",
    [
        ("https://example.org/games/gamesim", True, ADDRESS),
        ("https://name:secret@example.org/games/gamesim", True, ADDRESS),
        ("ssh://git@example.org/gamesim", True, None),
        (
            "https://example.org/gamesim-1-py3-none-any.whl",
            False,
            "https://example.org/gamesim-1-py3-none-any.whl",
        ),
        ("https://example.org/gamesim.zip?token=secret", False, None),
        ("file:///home/somebody/gamesim", True, None),
    ],
)
def test_only_an_address_that_works_elsewhere_is_used(url, is_git, expected):
    record = {"url": url, **({"vcs_info": {"vcs": "git", "commit_id": "abc123"}} if is_git else {})}
    assert address_in(json.dumps(record)) == expected


@pytest.mark.parametrize(
    ("game", "measures"),
    [
        ("Laps", ["seat_gap", "tie_break_share"]),
        ("Patience", ["score_spread"]),
        ("Vault", ["win_rate"]),
        ("Partners", ["team_gap", "tie_break_share"]),
        ("Traitor", ["team_gap", "seat_gap", "draw_share"]),
        ("Duel", ["seat_gap", "tie_break_share", "faction_edge.*"]),
        ("Stalemate", ["seat_gap", "tie_break_share", "cut_off_share"]),
    ],
)
def test_the_starter_limits_suit_the_kind_of_table(game, measures, tmp_path):
    gamesim.init(tmp_path, game=f"{PROJECT / 'tests' / 'table_games.py'}:{game}")
    plan = make_plan(read_balance_file(tmp_path / "balance.toml"), {})
    assert [outcome.measure for outcome in plan.outcomes] == measures
