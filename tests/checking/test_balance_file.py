"""`balance.toml` as people save it, and as they get it wrong."""

from pathlib import Path

import pytest

import gamesim
from gamesim.reports.analyses.checking.balance_file import read_balance_file
from gamesim.reports.analyses.checking.plan import make_plan

LIMIT = '[[limit]]\nmeasure = "seat_gap"\nmax = 0.03\n'
CLEAN = f'format = 1\ngame = "toss.py"\nrules = "sub/rules.toml"\ngames = 100000\n{LIMIT}'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("limit", "Limit").replace("max", "MAX").replace("seat_gap", "Seat-Gap").encode(),
        CLEAN.replace("0.03", '"3 %"').replace("100000", '"100k"').replace("format = 1\n", "").encode(),
        CLEAN.replace("0.03", '"3,0 points"')
        .replace("100000", "1e5")
        .replace("[[limit]]", "[limit]")
        .encode(),
        CLEAN.replace('"sub/rules.toml"', r"'sub\rules.toml'").encode(),
    ],
)
def test_every_way_of_saving_it_means_the_same(project, content):
    (project / "sub").mkdir()
    (project / "sub" / "rules.toml").write_text("prize = 7")
    (project / "balance.toml").write_bytes(content)
    plan = make_plan(read_balance_file(project / "balance.toml"), {})
    [limit] = plan.outcomes
    assert (limit.measure, limit.lowest, limit.highest) == ("seat_gap", None, 0.03)
    assert (plan.budget, plan.tables[""].rules.prize) == (100_000, 7)


def test_max_alone_on_a_family_bounds_the_distance_from_zero(project):
    (project / "balance.toml").write_text('game = "toss.py"\n' + LIMIT.replace("seat_gap", "seat_win_rate.*"))
    [limit] = make_plan(read_balance_file(project / "balance.toml"), {}).outcomes
    assert (limit.lowest, limit.highest) == (-0.03, 0.03)
    assert limit.allowed == "at most 3.0% in size"


@pytest.mark.parametrize(
    "lines, complaint",
    [
        ("palyers = 2\n" + LIMIT, "Unknown key 'palyers'. Did you mean 'players'"),
        (LIMIT + "mni = 0", "limit 1: Unknown key 'mni'. Did you mean 'min'"),
        (LIMIT + "games = 5", "Move it above the first"),
        (LIMIT + "Max = 0.5", "max is given twice"),
        (LIMIT + LIMIT.replace("seat_gap", "seat_gpa"), "limit 2: Unknown measure 'seat_gpa'. Did you mean"),
        (LIMIT.replace("0.03", "3"), "write 2%"),
        (LIMIT.replace("0.03", "nan"), "max needs a plain number"),
        (LIMIT.replace("0.03", "true"), "max needs a plain number"),
        (LIMIT + "min = 0.5", "Make max the larger"),
        (LIMIT + "drift = 0.1", "drift needs stored results"),
        (LIMIT + "drift = 0.1\nplayers = 3", "Remove players"),
        (LIMIT + 'set = "prise=1"', "limit 1: .*prize"),
        (LIMIT + "players = 9", "limit 1: .*2 to 3 players"),
        ('[[limit]]\nmeasure = "score"', "Give it min, max or drift"),
        ("[[limit]]\nmax = 1", "names no measure"),
        ("[[limit]]\nmeasure = 4\nmax = 1", "measure must be text"),
        ("", "Write each limit as"),
        ("limit = 3", "Write each limit as"),
        ("games = 0\n" + LIMIT, "games must be a whole number"),
        ('baseline = "nowhere"', "gamesim run GAME --out"),
        (LIMIT * 201, "the most is 200"),
    ],
)
def test_a_mistake_is_named_with_its_place_before_any_play(check, lines, complaint):
    with pytest.raises(gamesim.InputError, match=f"balance.toml.*{complaint}"):
        check(lines)
    assert not Path("results").exists()


def test_a_newer_format_is_named_before_its_unknown_keys(project):
    (project / "balance.toml").write_text("novelty = 1\nformat = 2")
    with pytest.raises(gamesim.InputError, match="newer format"):
        gamesim.check(project / "balance.toml")


def test_without_a_file_it_suggests_init(project):
    with pytest.raises(gamesim.InputError, match="gamesim init"):
        gamesim.check()
