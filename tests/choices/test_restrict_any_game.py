"""`gamesim restrict GAME --without TEXT`."""

import pytest
from choice_games import covers, rows_of, write_pick

import gamesim


def restrict(without, **options):
    usual = {"strategy": "best", "games": 1200, "jobs": 1, "report": False}
    return gamesim.restrict(write_pick(), without, **usual | options)


def test_each_text_is_forbidden_alone_and_then_all_together():
    result = restrict(["ACE", "take king"], report=True)
    rows = rows_of(result, "restricted_play")
    assert list(rows) == ["ACE and take king", "ACE", "take king"]
    assert covers(rows["ACE"], "win_change", -10 / 36) and covers(rows["ACE"], "win_rate", 8 / 36)
    assert covers(rows["ACE and take king"], "win_change", -13.5 / 36)
    assert [row["verdict"] for row in rows.values()] == ["matters", "matters", "never taken"]
    assert rows["ACE and take king"]["forbids"] == "take ace and take king"
    assert "--without ACE --without 'take king'" in result._stored.command_line


def test_one_text_may_name_a_set():
    assert rows_of(restrict("ace|king", games=20), "restricted_play")["ace|king"]["score_change"] == -3


def test_with_no_text_each_kind_of_option_is_forbidden():
    assert set(rows_of(restrict((), games=20), "restricted_play")) == {"take ace", "take king", "take dud"}


@pytest.mark.parametrize(
    ("without", "message"), [("take aec", "Did you mean 'take ace'"), (" ", "is empty"), ("ace|", "is empty")]
)
def test_a_text_that_forbids_nothing_is_refused_before_any_training(without, message, tmp_path):
    with pytest.raises(gamesim.InputError, match=message):
        restrict(without, strategy=None)
    assert not (tmp_path / "results").exists()


def test_critter_kitchen_has_its_own_parts():
    with pytest.raises(gamesim.InputError, match="Did you mean 'spices'"):
        gamesim.restrict("critter-kitchen", "spice")
