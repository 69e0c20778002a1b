"""Playtest files as people and spreadsheets save them."""

import pytest

from gamesim.reports.analyses.ratto_zakko.calibration.observations import read_observations
from gamesim.sim.errors import InputError

EXPECTED = [("fly", 0.85, True), ("food-own-colour", 1.25, False), ("knock", 0.9, True)] * 8


def read(tmp_path, heading, rows, encoding="utf-8", end="\n"):
    path = tmp_path / "trials é.csv"
    path.write_bytes(end.join([heading, *rows * 8]).encode(encoding))
    return read_observations(path)


@pytest.mark.parametrize(
    ("heading", "rows"),
    [
        ("rule,time,correct", ["fly,0.85,1", "food-own-colour,1.25,0", "knock,.9,1.0"]),
        (
            "sep=;\nTest, May;;\n;;\nRule;Time;Correct",
            ["Fly;0,85;WAHR", ";;", "Food own color;1,250;FALSCH", "", "knock;0,9;ja"],
        ),
        ("rule,time,correct,", ['fly,"0,85",yes,', 'food_own_colour, "1,25", no', "knock,9e-1,Y"]),
        (
            "Correct?\tRT (ms)\tRule\tNotes",
            ["right\t850\tfly\t", "wrong\t1 250\tfood-own-colour\toops", "right\t900,0\tknock"],
        ),
        ("rule,time,correct", ["fly,850,true", 'food-own-colour,"1,250",false', "knock,900,true"]),
        ("rule;time;correct", ["fly;850;1", "food-own-colour;1.250,0;0", "knock;900;1", "Total;3000;2"]),
        ("rule|time_s|error", ["fly|850 ms|0", "food-own-colour|0:01.25|1", "knock|0.9s|no"]),
    ],
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_every_way_of_saving_gives_the_same_observations(tmp_path, heading, rows, encoding, end):
    found = read(tmp_path, heading, rows, encoding, end)
    assert found.frame["rule", "seconds", "right"].rows() == EXPECTED
    assert not found.left_out


def test_a_player_is_one_person_however_the_name_is_typed(tmp_path):
    found = read(
        tmp_path,
        "player,rule,time,correct,course",
        ["Zoë,fly,1,1,Main", " ZOË ,fly,1,1,", ",fly,1,1,"],
        "cp1252",
    )
    assert found.frame["player", "course"].rows()[:3] == [("zoë", "main"), ("zoë", ""), ("", "")]


def test_a_few_unusable_rows_are_left_out_and_listed(tmp_path):
    found = read(tmp_path, "title\nrule,time,correct\nfly,,1\n\nfly,95,1\nfly,1,", ["fly,1,1"] * 3)
    assert (found.left_out, found.frame.height) == ([3, 5, 6], 24)


@pytest.mark.parametrize(
    ("heading", "row", "message"),
    [
        ("", "fly,1,1", "no row of headings"),
        ("rule,time", "fly,1", "no column 'correct'"),
        ("rule,time,rt,correct", "fly,1,1,1", "'time' and 'rt' mean the same"),
        ("rule,time,correct", "knok,1,1", "line 2: Unknown rule 'knok'. Did you mean 'knock'"),
        ("rule,time,correct", "fly,quick,1", "line 2: 'quick' is not a time"),
        ("rule,time,correct", "fly,-1,1", "line 2: '-1' is not a time"),
        ("rule,time,correct", "fly,1,maybe", "line 2: 'maybe' is neither"),
        ("rule,time,correct", "fly,0,85,1", "line 2: there are more cells than headings"),
        ("rule,time_s,correct", "fly,850,1", "reading times as seconds"),
        ("rule,time,correct", "fly,1,1", "8 usable observations"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, heading, row, message):
    with pytest.raises(InputError, match=f"trials é.csv.*{message}"):
        read(tmp_path, heading, [row])
