"""What `show` writes, `replay` reads, and both agree with the run's rows."""

import pytest
from kitchen_records import edited, example
from kitchen_rules import random_matchup
from kitchen_table import checked

import gamesim
from gamesim.sim.catalog import find_game
from gamesim.sim.errors import InputError
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.catalog import seat_strategies

RUMOR = """
from pathlib import Path

Path(__file__).with_name("loaded").touch()


def two(meal):
    return 2
"""
RULES = """
[rumors.invented]
kind = "python"
function = "invented.py:two"
"""


def matchup(changes=(), players=3, strategy="random", rules=None, game="critter-kitchen"):
    game = find_game(game)
    strategies, rotate = seat_strategies(game, players, strategy)
    return Matchup(game, load_rules(game, rules, changes), strategies, rotate=rotate)


def told_and_replayed(played, number=0, **options):
    story = played.game.tell(played, number)
    case = checked(gamesim.replay, story.record, **options)
    assert case.problem is None
    scores = played.game.play(played, range(number, number + 1))["players"]["score"].to_list()
    assert (
        scores == case.computed.get("scores")
        or [each["total"] for each in case.computed["players"]] == scores
    )
    return story, case


def test_a_default_record_has_no_extra_key_and_is_told_alike():
    story, case = told_and_replayed(matchup())
    assert list(story.record) == list(example("game"))
    assert list(story.record["setup"]) == list(example("game")["setup"])
    assert [line for line in story.lines[1:] if not line.endswith(": random.")] == case.lines[1:]


@pytest.mark.parametrize(
    "changes",
    [
        {"setup.fixed_restaurateurs": ["anthony", "jamie", "marcus"]},
        {"setup.restaurateurs": True, "setup.critic": "none"},
        {"setup.zous_chef_gift": True},
        {"bag.values": [4], "bag.spices": 0},
        {"shopping.leftover_rumor_tokens": "travel", "cooking.serve_under_threshold": True},
    ],
    ids=["restaurateurs", "no critic", "gift", "small bag", "summary"],
)
def test_changed_rules_travel_in_the_record(changes):
    assert told_and_replayed(matchup(changes))[0].record["rules"]


@pytest.mark.parametrize("seed", range(10))
def test_random_rules(seed):
    told_and_replayed(random_matchup(seed))


def test_a_solo_game_names_the_rival_as_unofficial():
    story, _ = told_and_replayed(matchup(players=1))
    assert any("Player 1" in line and "unofficial" in line for line in story.lines)


def test_anthonys_soup_may_be_left_out_only_for_a_chef_who_found_nothing():
    record = told_and_replayed(matchup({"setup.fixed_restaurateurs": ["anthony"]}, players=5))[0].record
    verdicts = set()
    for number, played in enumerate(record["rounds"]):
        picks = [{}, *played["picks"], {}]
        for place, (before, move, after) in enumerate(zip(picks, picks[1:], picks[2:], strict=False)):
            if move.get("consolation") == "soup" and "consolation" not in after:
                shorter = edited(
                    record, ["rounds", number, "picks"], picks[1 : place + 1] + picks[place + 2 : -1]
                )
                left = before.get("take") == "leave" and before["player"] == 0
                verdicts.add((left, checked(gamesim.replay, shorter).problem is not None))
    assert verdicts and verdicts <= {(True, True), (False, False)}


@pytest.fixture
def rules_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "invented.py").write_text(RUMOR)
    (tmp_path / "rules.toml").write_text(RULES)
    return tmp_path / "rules.toml"


def test_a_python_rumor_in_play_needs_its_rules_file(rules_file):
    story, case = told_and_replayed(
        matchup({"setup.fixed_rumors": ["invented"]}, rules=rules_file), rules=rules_file
    )
    assert case.computed["players"][0]["by_rumor"]["invented"] == 2
    assert story.record["rules"]["rumors"] == {"invented": {"kind": "python"}}
    with pytest.raises(InputError, match="Pass the rules file that defines it with --rules"):
        checked(gamesim.replay, story.record)


def test_a_python_rumor_out_of_play_does_not(rules_file):
    story, _ = told_and_replayed(matchup({"setup.banned": ["invented"]}, rules=rules_file))
    assert "rules" not in story.record


@pytest.mark.parametrize(
    "carried",
    [
        {"rumors": {"invented": {"kind": "python", "function": "invented.py:two"}}},
        {"Rumours": {"picky": {"FUNCTION": "invented.py:two"}}},
        {"rumors.invented": {"kind": "python", "function": "invented.py:two"}},
        {"rumors": {"invented.function": "invented.py:two"}},
        {"rumors": {"invented": '{kind = "python", function = "invented.py:two"}'}},
        {"rumors": '{invented = {kind = "python", function = "invented.py:two"}}'},
        "rules.toml",
    ],
)
def test_a_record_never_loads_code(rules_file, carried):
    with pytest.raises(InputError, match="line 1: rules: "):
        checked(gamesim.score, {**example("ending"), "rules": carried})
    assert not rules_file.with_name("loaded").exists()


@pytest.mark.parametrize("changes", [{}, {"penalty": 2, "start.fly": "fish"}])
def test_ratto_zakko(changes):
    for number in range(3):
        story, case = told_and_replayed(matchup(changes, strategy="child-8", game="ratto-zakko"), number)
        assert case.lines == story.lines and ("rules" in story.record) == bool(changes)


def test_a_wrong_ratto_zakko_record_is_named():
    played = matchup(strategy="adult", game="ratto-zakko")
    record = played.game.tell(played, 0).record
    first = record["turns"][0]
    for key, value, problem in [
        (["turns", 0, "stake"], 9, "card 1: stake is 9"),
        (["turns", 0, "attempts", 1, "paid"], 1, "card 1, seat 1: paid is 1"),
        (["turns", 0], {**first, "card": "rat", "colour": None}, "card 1: that makes 1 of rat"),
        (["turns"], record["turns"][:-1], "a game turns all"),
        (["unclaimed"], 99, "at the end, unclaimed is 99"),
    ]:
        assert problem in checked(gamesim.replay, edited(record, key, value)).problem
