"""Playtest files as people and spreadsheets save them."""

import json
from pathlib import Path

import pytest

from gamesim.reports.analyses.ratto_zakko.calibration.observations import read_observations
from gamesim.reports.analyses.ratto_zakko.calibration.sources import read_sources
from gamesim.sim.errors import InputError

TIMINGS = Path(__file__).parent / "timings"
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
        ("rule,time,correct", ["fly,0.85,✔️", "food-own-colour,1.25,", "knock,0.9,✓"]),
        ("rule,time,correct", ["fly,0.85,x", "food-own-colour,1.25,", "knock,0.9,X"]),
        ("rule,time,correct", ["fly,0.85,", "food-own-colour,1.25,x", "knock,0.9,"]),
        ("rule,time,correct", ["fly,0.85,✓", "food-own-colour,1.25,x", "knock,0.9,✓"]),
        ("rule,time,error", ["fly,0.85,", "food-own-colour,1.25,✓", "knock,0.9,"]),
        ("rule,time,right,wrong", ["fly,0.85,1,", "food-own-colour,1.25,,1", "knock,0.9,1,"]),
        (
            "condition,intro.rt,practice_key.rt,practice_key.corr,key.rt,key.corr,key.started",
            [
                *(",7.5,,,,,", "fly,,2.5,0,,,", "fly,,,,[0.85],1,9"),
                *('food-own-colour,,,,"[1.25, 1.4]",0,11', "knock,,,,0.9,1,13"),
            ],
        ),
        (
            "acc,correct_response,correct_keys,response_time_keys,time_keys,rule,practice,subject_nr",
            [
                *("0,a,0,3000,10,fly,yes,1", "undefined,a,1,850,20,fly,no,1"),
                *("50,b,0,1250,30,food-own-colour,no,1", "66.7,c,1,900,40,knock,no,1"),
            ],
        ),
        (
            "trial_type,time_elapsed,task,rule,rt,correct",
            [
                *("html,1,,,5120,", "html,2,fixation,fly,null,", "image,3,practice,fly,3000,false"),
                *("image,4,test,fly,850,true", "html,5,feedback,fly,400,"),
                *("image,6,test,food-own-colour,1250,false", "image,7,test,knock,900,true"),
            ],
        ),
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
        ["Zoë,fly,1,1,Main", " ZOË ,fly,1,1,main", ",fly,1,1,"],
        "cp1252",
    )
    assert found.frame["player", "course"].rows()[:3] == [("zoë", "main"), ("zoë", "main"), ("", "")]


def test_a_few_unusable_rows_are_left_out_and_listed(tmp_path):
    found = read(
        tmp_path,
        "title\nrule,time,correct\nfly,,1\n\nfly,95,1\nfly,1,\nfly,-1,1",
        ["fly,1,1", "fly,1,1", "fly,1,0"],
    )
    assert [place.rpartition(", ")[2] for place in found.left_out] == [
        f"line {line}" for line in (3, 5, 6, 7)
    ]
    assert found.frame.height == 24


@pytest.mark.parametrize(
    ("heading", "row", "message"),
    [
        ("", "fly,1,1", "no row of headings"),
        ("rule,time", "fly,1", "no column 'correct'"),
        ("rule,time,rt,correct", "fly,1,1,1", "'time' and 'rt' mean the same"),
        ("rule,time,correct", "knok,1,1", "line 2: Unknown rule 'knok'. Did you mean 'knock'"),
        ("rule,time,correct", "fly,quick,1", "line 2: 'quick' is not a time"),
        ("rule,time,correct", "fly,-1,1", "line 2: this and 7 more rows lack"),
        ("rule,time,correct", "fly,1,", "line 2: this and 7 more rows lack"),
        ("rule,time,correct,timing", "fly,1,1,feet", "line 2: Unknown timing 'feet'"),
        ("gamesim_timings,rule,time,correct", "2,fly,1,1", "format '2', and this gamesim reads format 1"),
        ("gamesim_timings,rule,time,correct,surprise", "1,fly,1,1,99", "line 2: the surprise '99'"),
        ("rule,a.rt,a.corr,b.rt,b.corr", "fly,1,1,2,1", "line 2: 'a.rt' and 'b.rt' both hold a time"),
        ('[{"rule": "fly",', "", "line .*not valid JSON"),
        ("rule,time,correct", "fly,1,maybe", "line 2: 'maybe' is neither"),
        ("rule,time,correct", "fly,0,85,1", "line 2: there are more cells than headings"),
        ("rule,time_s,correct", "fly,850,1", "reading times as seconds"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, heading, row, message):
    with pytest.raises(InputError, match=f"trials é.csv.*{message}"):
        read(tmp_path, heading, [row])


@pytest.mark.parametrize(
    "name",
    [
        "error-or-blank.csv",
        "jspsych.json",
        "name-once.csv",
        "opensesame.csv",
        "psychopy.csv",
        "tick-or-blank.csv",
    ],
)
def test_each_export_holds_the_same_observations(name):
    lines = [line.split(",") for line in (TIMINGS / "clean.csv").read_text().splitlines()[1:]]
    found = read_sources([TIMINGS / name])
    assert sorted(found.frame["player", "rule", "seconds", "right"].rows()) == sorted(
        (player, rule, float(time), right == "1") for player, rule, time, right in lines
    )
    assert found.frame.drop("place").equals(read_sources([TIMINGS / "clean.csv"]).frame.drop("place"))
    assert not found.left_out and bool(found.readings) == ("-" in name)


RECORDS = [
    {"rule": rule, "rt": 1000 * time, "correct": right, "subject": 7} for rule, time, right in EXPECTED
]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"rt": 9000, "response": {"age": 30}}, *RECORDS], indent=2),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps(RECORDS[:5]) + json.dumps(RECORDS[5:]),
        json.dumps(
            {"subject": 7, "trials": [{key: each[key] for key in list(each)[:3]} for each in RECORDS]}
        ),
    ],
)
def test_json_is_read_in_each_of_its_layouts(tmp_path, text):
    (tmp_path / "data.txt").write_text(text)
    found = read_observations(tmp_path / "data.txt")
    assert found.frame["rule", "seconds", "right", "player"].rows() == [(*row, "7") for row in EXPECTED]


def test_what_is_written_once_for_a_block_holds_for_all_of_it(tmp_path):
    found = read(
        tmp_path,
        "player,rule,time,correct",
        ["Ann,fly,1,1", ",,2,1", ",,3,0", "Bo,rat,4,1", "〃,,5,1", ",,6,1"],
    )
    assert found.frame["player", "rule"].rows()[:6] == [("ann", "fly")] * 3 + [("bo", "rat")] * 3


def test_the_pages_file_says_what_counts_and_how_it_was_timed(tmp_path):
    rows = [
        "keys,practice,fly,2000,0",
        "keys,dropped,fly,,",
        "keys,counted,fly,850,1",
        "touch,counted,rat,,0",
    ]
    heading = "gamesim_timings,timing,status,rule,time_ms,correct,surprise,rules"
    found = read(tmp_path, heading, [f"1,{row},2.5,fly_under_rat=grab knock_outranks=true" for row in rows])
    assert found.frame["timing", "seconds", "right", "surprise"].rows() == 8 * [
        ("keys", 0.85, True, 2.5),
        ("touch", None, False, 2.5),
    ]
    assert (len(found.not_counted), found.settings) == (16, {"fly_under_rat=grab", "knock_outranks=true"})


def test_a_folder_gives_each_sitting_once_and_passes_over_other_files(tmp_path):
    def save(name, times):
        (tmp_path / name).write_text("rule,time,correct\n" + "".join(f"fly,{time},1\n" for time in times))

    save("ann.csv", range(1, 7))
    save("ann (1).csv", range(1, 9))
    save("bo.csv", range(4, 14))
    save("~$bo.csv", range(20, 25))
    (tmp_path / "conditions.csv").write_text("rule,picture\nfly,fly.png\n")
    (tmp_path / "run.log").write_text("rule,time,correct\nfly,1,1\n")
    found = read_sources([tmp_path, tmp_path / "bo.csv"])
    assert sorted(found.frame["player"].value_counts()["count"]) == [8, 10]
    assert [text.partition(": ")[2] for text in found.readings[:2]] == [
        f"{tmp_path / name}." for name in ("conditions.csv", "ann.csv")
    ]
    with pytest.raises(InputError, match="conditions.csv has no column 'time'"):
        read_sources([tmp_path / "bo.csv", tmp_path / "conditions.csv"])


def test_sources_that_give_nothing_or_disagree_are_refused(tmp_path):
    with pytest.raises(InputError, match="holds no .csv"):
        read_sources([tmp_path])
    (tmp_path / "a.csv").write_text("rule,time,correct\n")
    with pytest.raises(InputError, match="no usable observations"):
        read_sources([tmp_path])
    for name, value in (("a", "true"), ("b", "false")):
        (tmp_path / f"{name}.csv").write_text(
            f"gamesim_timings,rule,time,correct,rules\n1,fly,1,1,knock_outranks={value}"
        )
    with pytest.raises(InputError, match="a.csv was played with knock_outranks=true, and .*b.csv with"):
        read_sources([tmp_path])


def test_a_response_that_the_page_saved_in_two_files_counts_once(tmp_path):
    for name, games in (("ab", "ab"), ("bc", "bc")):
        rows = [f"1,{game},{game},{trial},fly,{trial},1" for game in games for trial in (1, 2, 3)]
        (tmp_path / f"{name}.csv").write_text(
            "\n".join(["gamesim_timings,game_id,player,trial,rule,time,correct", *rows])
        )
    found = read_sources([tmp_path])
    assert sorted(found.frame["player"]) == list("aaabbbccc") and "3 repeats" in found.readings[0]


@pytest.mark.parametrize(("column", "marks"), [("error", ["", "", "x"]), ("correct", ["✓", "✓", ""])])
def test_a_blank_that_stands_for_a_result_needs_a_time(tmp_path, column, marks):
    found = read(tmp_path, f"rule,time,{column}\nfly,,", [f"fly,1,{mark}" for mark in marks])
    assert (len(found.left_out), found.frame["right"].to_list()) == (1, [True, True, False] * 8)
