"""`gamesim check`, on a game whose measures are known."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import gamesim
from gamesim.cli import main

SEAT_GAP = '[[limit]]\nname = "Fair <seats> & all"\nmeasure = "seat_gap"\nmax = "15 points"\n'
# Two players share a prize of 2, so the mean score is exactly 1.
SCORE = '[[limit]]\nmeasure = "score"\nmin = 0.5\nmax = 1.5\n'


def verdicts(result):
    return dict(result.table("limits").select("measure", "verdict").rows())


def test_a_planted_change_turns_it_red_and_says_which_limit_and_by_how_much(check):
    assert check(SEAT_GAP + SCORE).exit_status == 0

    result = check(SEAT_GAP + SCORE, set="first_wins=0.75", report=True)
    assert result.exit_status == 1
    assert verdicts(result) == {"seat_gap": "fail", "score": "pass"}
    summary = (result.folder / "summary.md").read_text("utf-8")
    gap, excess = re.search(
        r"FAILED.*seat_gap is (\S+) percentage.* (\S+) percentage points too high", summary
    ).groups()
    assert float(gap) == pytest.approx(75 - 25, abs=8)
    assert float(excess) == pytest.approx(float(gap) - 15, abs=0.11)
    assert "first_wins = 0.75" in summary

    suite = ElementTree.parse(result.folder / "junit.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["2", "1", "0"]
    assert suite.find("testcase[failure]").get("name") == "Fair <seats> & all: at most 15.0 percentage points"


def test_a_value_below_its_limit_fails_too(check):
    result = check('[[limit]]\nmeasure = "score"\nmin = 1.25')
    assert "0.25 points too low" in result.findings[1]


def test_it_stops_once_decided(check):
    assert check(SCORE, games="1e6").table("games").height < 2000


def test_a_value_on_the_limit_uses_up_the_budget_and_is_undecided(check, project, capsys):
    result = check('[[limit]]\nmeasure = "seat_win_rate.first"\nmax = "50%"', games=2001, report=True)
    assert (result.exit_status, result.table("games").height) == (3, 2001)
    assert ElementTree.parse(result.folder / "junit.xml").find(".//skipped") is not None
    with pytest.raises(SystemExit) as end:
        main(
            [
                "check",
                str(project / "balance.toml"),
                "--games",
                "50",
                "--players",
                "2",
                "--jobs",
                "1",
                "--no-report",
            ]
        )
    assert end.value.code == 3
    assert "UNDECIDED" in capsys.readouterr().out


def test_a_measure_with_nothing_to_count_never_passes(check):
    result = check('[[limit]]\nmeasure = "never"\nmax = 1', games=50, report=True)
    assert result.exit_status == 3
    assert "nothing to count" in result.findings[1]


def test_a_limit_may_cover_a_family_at_its_own_table_and_names_the_culprit(check):
    result = check(SEAT_GAP + '[[limit]]\nmeasure = "seat_win_rate.*"\nmin = 0.2\nmax = 0.7\nplayers = 3')
    assert verdicts(result) == {
        "seat_gap": "pass",
        "seat_win_rate.first": "pass",
        "seat_win_rate.second": "pass",
        "seat_win_rate.third": "fail",
    }
    assert "with 3 players, seat_win_rate.third is 0.0%" in result.findings[1]
    assert "20.0 percentage points too low" in result.findings[1]


def test_options_win_over_the_file_and_set_adds_to_it(check):
    result = check(
        'players = 3\nset = ["prize=6", "first_wins=0"]\n' + SCORE, players=2, set="first_wins=1", games=9
    )
    assert result.table("players")["score"].to_list() == [6, 0] * 9


def test_the_report_is_built_again_without_the_file_or_the_game(check, project):
    result = check(SEAT_GAP, set="first_wins=0.9", games=200, report=True)
    before = (result.folder / "junit.xml").read_bytes()
    for path in (result.folder / "junit.xml", project / "balance.toml", project / "toss.py"):
        path.unlink()
    again = gamesim.report(result.folder)
    assert (again.findings, again.exit_status) == (result.findings, 1)
    assert (result.folder / "junit.xml").read_bytes() == before


def test_a_resumed_check_ends_as_an_unbroken_one(check):
    first = check(SEAT_GAP + SCORE, games=4000).table("limits")
    assert check(SEAT_GAP + SCORE, games=4000, resume=True).table("limits").equals(first)


class TestDrift:
    @pytest.fixture(autouse=True)
    def baseline(self, project):
        gamesim.run(project / "toss.py", players=2, games=1000, out=project / "before", jobs=1, report=False)

    def test_a_baseline_alone_watches_the_headline_measures(self, check):
        assert check('baseline = "before"').exit_status == 0
        drifted = check('baseline = "before"', set="prize=4")
        assert verdicts(drifted)["drift of score"] == "fail"
        assert any(
            "score is +1.00 points" in text and "baseline of 1.00" in text for text in drifted.findings
        )

    def test_its_budget_is_the_games_of_the_baseline(self, check):
        drift = 'baseline = "before"\n[[limit]]\nmeasure = "seat_win_rate.first"\ndrift = "1%"\n'
        [alone] = check(drift, games=16_000).sections[0].methods
        assert "drawn at 95.000%" in alone and "The budget was 1,000 games, in 1 look" in alone
        # Five looks at the score and one at the drift share the 5%.
        [both] = check(drift + SCORE, games=16_000).sections[0].methods
        assert "drawn at 99.167%" in both
        assert "16,000 games, in 5 looks. For drift it was the baseline's 1,000 games, in 1 look" in both

    def test_a_change_in_the_games_code_is_drift_too(self, check, project):
        lines = 'baseline = "before"\n[[limit]]\nmeasure = "seat_win_rate.first"\ndrift = "5%"'
        assert check(lines).exit_status == 0
        game = project / "toss.py"
        game.write_text(game.read_text().replace("dice.random() <", "dice.random() - 0.2 <"))
        [row] = check(lines).table("limits").to_dicts()
        assert row["verdict"] == "fail"
        assert row["value_low"] < 0.2 < row["value_high"]

    def test_the_games_own_measures_are_compared_in_a_checkout_elsewhere(self, project):
        limit = '[[limit]]\nmeasure = "prize_won"\ndrift = 0.5'
        (project / "balance.toml").write_text(f'game = "toss.py"\nplayers = 2\nbaseline = "before"\n{limit}')
        project.rename("elsewhere")
        command = "-m gamesim check elsewhere/balance.toml --set prize=5 --games 50 --jobs 1 --no-report"
        ended = subprocess.run([sys.executable, *command.split()], capture_output=True, text=True)
        assert ended.returncode == 1
        assert "drift of prize_won is +3.00" in ended.stdout

    @pytest.mark.parametrize(
        "options, complaint",
        [({"players": 3}, "but the check has 3 players"), ({"out": Path("my prototype é/before")}, "--out")],
    )
    def test_an_unsuitable_baseline_is_refused(self, check, options, complaint):
        with pytest.raises(gamesim.InputError, match=complaint):
            check('baseline = "before"', **options)
