"""Every case on which two outside engines agree."""

import json
from pathlib import Path

import pytest

import gamesim

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "critter-kitchen"


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference cases are not beside this checkout")
@pytest.mark.parametrize("name", ["games", "games-truck-leftovers", "endings", "plates"])
def test_every_case_matches(name):
    file = REFERENCE / f"{name}.jsonl"
    cases = (gamesim.replay if name.startswith("games") else gamesim.score)(file)
    assert [case.problem for case in cases if case.problem] == []
    expected = [json.loads(line)["expect"] for line in file.read_text("utf-8").splitlines()]
    assert [case.computed for case in cases] == expected
