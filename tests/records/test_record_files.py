"""Records as people save them, malformed ones, and fuzzing."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kitchen_records import EXAMPLES, REMOVED, edited, example, keys_in
from kitchen_table import checked

import gamesim
from gamesim.sim.critter_kitchen.text.notation import read_serving
from gamesim.sim.errors import InputError
from gamesim.sim.records import files

GAME, ENDING = example("game"), example("ending")
PLATE = {
    "critic": "badger",
    "restaurateur": "heron",
    "required": ["fish", "meat"],
    "plate": ["fish7", "meat2"],
}
TEXT = (EXAMPLES / "game.json").read_text("utf-8")
LINE = json.dumps(GAME)


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (TEXT.encode("utf-8-sig"), 1),
        (TEXT.replace("\n", "\r\n").encode("utf-16"), 1),
        (TEXT.upper().replace("NULL", "null").encode(), 1),
        (TEXT.replace("rumor", "rumour").replace("savory", "savoury").encode(), 1),
        (TEXT.replace("-", "_").replace("zous_chefs", "zous-chefs").encode(), 1),
        (TEXT.replace("-", " ").replace("fish7", "Fish 7").replace(" + ", "+").encode(), 1),
        (f"{LINE}\r\n\r\n{LINE}".encode(), 2),
        (f"[{TEXT},\n{TEXT}]".encode(), 2),
        (f"{TEXT}{TEXT}".encode(), 2),
        (f"```json\n// Tuesday's [first] playtest\n{TEXT}```".encode(), 1),
        (re.sub(r'(?<=["\]}])\n(?= *[\]}])', ",\n", TEXT).encode(), 1),
    ],
    ids=range(11),
)
def test_a_file_as_people_save_it(tmp_path, content, count):
    file = tmp_path / "partie d'été.json"
    file.write_bytes(content)
    assert [(case.problem, case.computed) for case in gamesim.replay(file)] == [
        (None, GAME["expect"])
    ] * count


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no record"),
        ("[]", "holds no record"),
        ("42", "line 1: a record is a JSON object"),
        (f"{LINE}\n{LINE[:500]}", "line 2, column"),
        (f"[{LINE},", "the [ and ] do not match"),
        ('{"rounds": ' + "[" * 100_000, "too deeply nested"),
        ('{"players": ' + "9" * 5000 + "}", "too long"),
        ('{"players": 2, "players": 3}', "'players' is given twice"),
        ("{}", "add the key 'rounds' for a game"),
        (
            TEXT.replace('"kangaroo"', '"kangeroo"'),
            "line 6: setup.critic: Unknown critic 'kangeroo'. Did you",
        ),
        (
            TEXT.replace('"priority"', '"priorty"', 1),
            "line 10: setup.priorty: Unknown key 'priorty'. Did you",
        ),
        (TEXT.replace('"take": "bread6"', '"take": "bred6"', 1), "line 22: rounds[0].picks[0].take: 'bred6'"),
        (f"{LINE}\n\n{LINE.replace('fish7', 'fish9')}", "line 3: rounds[1].draws[10]: the game has no fish9"),
    ],
    ids=range(13),
)
def test_a_malformed_file_is_named_with_its_line(tmp_path, text, message):
    file = tmp_path / "bad.json"
    file.write_text(text)
    with pytest.raises(InputError, match=re.escape(message)) as error:
        gamesim.replay(file)
    assert str(file) in str(error.value) and "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        (["format"], 2, "format: it is newer"),
        (["game"], "chess", "game: this command reads"),
        (["players"], 6, "players: it must be a whole number from 2 to 5"),
        (["players"], REMOVED, "players: it is missing"),
        (["menus"], [[]], "menus: it lists 1, and must list 2"),
        (["menus", 0], ["fish2"] * 49, "menus[0]: it has 49 ingredients"),
        (["menus", 0, 0], "fish2 + allspice + allspice", "is not a serving"),
        (["menus", 0, 0], "fish-2 as", "is not a token"),
        (["menus", 0, 0], "leave", "cannot be part of a serving"),
        (["rounds", 6], REMOVED, "rounds: it lists 6, and must list 7"),
        (["rounds", 2, "meals"], REMOVED, "rounds[2].meals: round 3 ends in a cooking"),
        (["rounds", 0, "keep"], [[], []], "rounds[0].keep: round 1 has no cooking"),
        (["rounds", 0, "draws"], ["fish2"] * 253, "must list 0 to 252"),
        (["rounds", 0, "draws", 0], "soup", "a token from the bag"),
        (["rounds", 0, "picks", 0, "player"], True, "from 0 to 1, not true"),
        (["rounds", 0, "picks", 0, "player"], -1, "from 0 to 1, not -1"),
        (["rounds", 0, "picks", 0, "slot"], 1, "give location and take"),
        (["rounds", 2, "picks", 6, "slot"], 4, "from 1 to 3"),
        (["rules"], {"cooking": {"frige": 3}}, "rules: Unknown setting"),
    ],
)
def test_a_malformed_value_is_named_with_its_key(key, value, message):
    with pytest.raises(InputError, match=re.escape(message)):
        checked(gamesim.replay, edited(GAME, key, value))


def test_too_many_records_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_CASES", 2)
    file = tmp_path / "plates.jsonl"
    file.write_text(f"{json.dumps(PLATE)}\n" * 3)
    with pytest.raises(InputError, match="more than 2 records"):
        gamesim.score(file)


@pytest.mark.parametrize(
    "text",
    ["fish5", "soup", "mushroom4 as fish & mushroom2 + rumor:wild", "meat6 + spice:meat with wine6"],
)
def test_a_serving_is_written_as_it_is_read(text):
    assert str(read_serving(text)) == text


WORDS = "fish7 wine6 mushroom2 allspice spice:fish rumor:1 rumor:wild soup bisque leave zous-chef".split()
NAMES = "market-1 market-5 soup-truck jamie anthony heron cow raccoon fruit-bat otto mandy picky bag".split()
SERVINGS = st.lists(st.sampled_from([*WORDS, "+", "&", "as", "with", "fish"]), max_size=6).map(" ".join)
SCALARS = st.one_of(
    st.sampled_from([REMOVED, None, True, 2**31, -(2**63), 1e300, float("nan"), 0.5, "\ud800"]),
    st.integers(-1, 6),
    st.sampled_from(WORDS + NAMES),
    SERVINGS,
    st.text(max_size=5),
)
KEPT = SCALARS.filter(lambda value: value is not REMOVED)
VALUES = st.one_of(
    SCALARS,
    st.lists(KEPT, max_size=4),
    st.builds(
        lambda word, count: [word] * count, st.sampled_from(WORDS), st.sampled_from([48, 49, 252, 300])
    ),
    st.dictionaries(st.sampled_from(["player", "slot", "take", "rules", "", "a.b"]), KEPT, max_size=2),
)
FORMS = [(gamesim.replay, GAME), (gamesim.score, ENDING), (gamesim.score, PLATE)]


@pytest.mark.parametrize(("command", "record"), FORMS, ids=["game", "ending", "plate"])
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_edit_gives_a_case_or_a_one_line_message(command, record, data):
    for _ in range(data.draw(st.integers(1, 2))):
        record = edited(record, data.draw(st.sampled_from(list(keys_in(record)))), data.draw(VALUES))
    try:
        case = checked(command, record)
    except InputError as error:
        assert "record.json, line 1" in str(error) and "\n" not in str(error)
    else:
        assert case.computed is not None or case.problem


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(place=st.integers(0, 600), cut=st.integers(0, 9), junk=st.binary(max_size=4))
def test_damaged_bytes_give_cases_or_a_message(tmp_path_factory, place, cut, junk):
    file, whole = tmp_path_factory.getbasetemp() / "damaged.json", (EXAMPLES / "ending.json").read_bytes()
    file.write_bytes(whole[:place] + junk + whole[place + cut :])
    with suppress(InputError):
        assert all(case.lines for case in gamesim.score(file))
