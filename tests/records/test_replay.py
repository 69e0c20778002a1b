"""`gamesim replay` and `gamesim score` on well-formed records, legal and not."""

import json
from pathlib import Path

import pytest
from kitchen_records import EXAMPLES, REMOVED, edited, example
from kitchen_table import checked, diner, ending

import gamesim
from gamesim.cli import main

PICKS, PLANS, DRAWS = ("rounds", 0, "picks"), ("rounds", 0, "plans"), ("rounds", 0, "draws")
GAME = example("game")


def test_the_example_game_is_told():
    (case,) = gamesim.replay(EXAMPLES / "game.json")
    assert (case.problem, case.computed) == (None, GAME["expect"])
    lines = iter(line.strip() for line in case.lines)
    for told in [
        "Critic: kangaroo.",
        "Round 1",
        "Challenge: comfort-food (wine, bread, meat).",
        "Market 1: cheese 3, cheese 3, bread spice.",
        "Player 0: mouse to Market 2, lizard to Chef Academy, boar to Midnight Merchant.",
        "Player 0's mouse takes bread 6.",
        "Player 1 was first among equals, and goes to the back. Priority: 0, 1.",
        "Player 0's Lily brings 1 bisque.",
        "Player 1 spends the wild token on rumor 2.",
        "comfort-food (wine, bread, meat): bread 4 with bread spice, 1 bisque, 1 soup. Quality 12: 2 stars.",
        "comfort-food (wine, bread, meat): not served.",
        "Player 1 goes to the front. Priority: 1, 0.",
        "Player 0 is over the fridge limit, and discards fish 2, wine 2.",
        "Player 1's Otto draws meat spice from the bag.",
        "Player 1's menu: bread 6 with bread spice, carrot 4,",
        "Player 1 wins with 42 stars.",
    ]:
        assert any(line.startswith(told) for line in lines), told


def test_no_expect_is_needed():
    bare = edited(GAME, ["expect"], REMOVED)
    for played in bare["rounds"]:
        del played["expect"]
    case = checked(gamesim.replay, bare)
    assert (case.problem, case.computed) == (None, GAME["expect"])


@pytest.mark.parametrize(
    ("key", "value", "problem"),
    [
        (("setup", "rumors", 1), "carrot-fanatic", "set-up: carrot-fanatic is dealt 2 times"),
        (("setup", "challenges", 1), "comfort-food", "set-up: comfort-food is dealt 2 times"),
        (("setup", "zous_chefs", 1), "lily", "set-up: lily is dealt 2 times"),
        (("setup", "zous_chefs", 5), REMOVED, "set-up: 6 zous-chefs are offered"),
        (("setup", "restaurateurs"), ["goat", "goat"], "set-up: goat is dealt 2 times"),
        (("setup", "restaurateurs"), ["jamie", "goat"], "set-up: a card in play adds an extra rumor"),
        (("setup", "extra_rumor"), "picky", "no card in play adds an extra rumor"),
        (("setup", "priority"), [1, 1], "set-up, player 0: the priority order"),
        (("setup", "gift"), {"round": 1, "player": 0}, "setup.zous_chef_gift"),
        (DRAWS, ["fish7", "fish7"], "round 1: draws[1] is fish7, but a drawn token must be in the bag"),
        ((*DRAWS, 10), REMOVED, "round 1: draws[10] is missing"),
        (DRAWS, [*GAME["rounds"][0]["draws"], "wine7"], "round 1: the round draws 11 tokens"),
        (("rounds", 6, "draws", 11), "rumor:1", "round 7, player 1: draws[11] is rumor:1, but that rumor"),
        (
            (*PLANS, 1, "boar"),
            "market-2",
            "round 1, player 1: sends mouse to chef-academy, lizard to market-2",
        ),
        ((*PLANS, 1, "boar"), "market-3", "every chef must go to one of the locations"),
        ((*PLANS, 0, "zous"), "market-1", "round 1, player 0: the plan has a zous"),
        (("rounds", 1, "plans", 0, "zous"), REMOVED, "round 2, player 0: the plan has no zous"),
        ((*PICKS, 0, "take"), "fish7", "round 1, player 0: picks[0] takes fish7 at market-2, but a chef may"),
        (
            (*PICKS, 0, "player"),
            1,
            "round 1, player 1: picks[0] takes bread6 at market-2, but player 0 is to",
        ),
        ((*PICKS, 0, "location"), "market-1", "player 0 is to pick at Market 2"),
        (
            (*PICKS, 2, "take"),
            "leave",
            "round 1, player 1: picks[2] leaves market-2, but a chef may leave only",
        ),
        ((*PICKS, 8), REMOVED, "round 1, player 0: the picks end here"),
        (PICKS, [*GAME["rounds"][0]["picks"], {"player": 1, "slot": 1}], "player 1: picks[9] chooses slot 1"),
        ((*PICKS, 1), {"player": 1, "consolation": "bag"}, "but player 1 is to pick"),
        (
            ("rounds", 2, "picks", 6, "slot"),
            1,
            "round 3, player 1: picks[6] chooses slot 1, but a rumor token",
        ),
        (("rounds", 2, "picks", 6, "slot"), REMOVED, "player 1 is to choose a slot"),
        (
            ("rounds", 2, "meals", 1, 2),
            ["fish7"],
            "round 3, player 1: serves fish7 for ultimate-melt, but each",
        ),
        (("rounds", 2, "meals", 1, 2), ["bread3", "fish2"], "under the lowest threshold"),
        (("rounds", 2, "meals", 1, 2), ["bread7", "fish7"], "round 3, player 1: serves more bread7"),
        (
            ("rounds", 2, "keep", 0),
            [],
            "round 3, player 0: keeps nothing, but a player within the fridge limit",
        ),
        (("rounds", 5, "keep", 0), [*GAME["rounds"][5]["keep"][0], "fish2"], "no more than the fridge holds"),
        (("rounds", 5, "keep", 0), ["meat7"], "round 6, player 0: keeps meat7, but a player may use only"),
        (("menus", 1), ["bread5", "bread6"], "round 7, player 1: the menu is bread5, bread6, but a course"),
        (("menus", 1), ["meat7"], "only tokens that they hold"),
    ],
)
def test_the_first_illegal_move_is_named(key, value, problem):
    case = checked(gamesim.replay, edited(GAME, key, value))
    assert problem in case.problem
    assert case.computed is None and case.lines[-1].startswith("Stopped at")


@pytest.mark.parametrize(
    ("key", "value", "problem"),
    [
        (("rounds", 0, "expect", "priority"), [1, 0], "round 1, player 0: expect.priority is [1, 0]"),
        (
            ("rounds", 2, "expect", "stars", 1),
            7,
            "round 3, player 1: expect.stars is 7, but the rules give 6",
        ),
        (
            ("rounds", 0, "expect", "pantries", 0, 0),
            "meat7",
            "has meat7, which the player lacks, and lacks bread6",
        ),
        (("rounds", 1, "expect", "rumor_tokens", 1, 0), None, "round 2, player 1: expect.rumor_tokens"),
        (
            ("expect", "players", 1, "stars", "soup"),
            1,
            "final scoring, player 1: expect.players[1].stars.soup",
        ),
        (("expect", "players", 0, "by_rumor", "picky"), 2, "by_rumor.picky is 2, but the rules give 0"),
        (("expect", "winner"), 0, "final scoring: expect.winner is 0, but the rules give 1"),
    ],
)
def test_a_failed_expect_is_named_and_the_game_goes_on(key, value, problem):
    case = checked(gamesim.replay, edited(GAME, key, value))
    assert problem in case.problem
    assert case.computed == GAME["expect"]


def test_settings_come_from_rules_then_the_record_then_set():
    def soup_stars(**options):
        record = {**edited(example("ending"), ["expect"], REMOVED), "rules": options.pop("carried", None)}
        return checked(gamesim.score, record, **options).computed["players"][1]["stars"]["soup"]

    five, seven = {"menu": {"soup_stars": 5}}, {"menu": {"soup_stars": 7}}
    assert soup_stars(rules=five) == 5
    assert soup_stars(rules=five, carried=seven) == 7
    assert soup_stars(rules=five, carried=seven, set="menu.soup_stars=9") == 9


@pytest.mark.parametrize(
    ("diners", "options", "problem"),
    [
        (
            ["fish7", diner("", "fish7")],
            {},
            "player 1: that makes 2 of fish7 on the table, but the game has 1",
        ),
        ([diner("", "allspice, " * 4)], {}, "makes 4 of allspice"),
        ([diner("", "fish2, " * 300)], {}, "makes 300 of fish2"),
        ([diner(tokens=["rumor:wild"] * 2 + [None])] * 2, {}, "makes 4 of rumor:wild"),
        ([diner(tokens=["rumor:2", None, None])], {}, "rumor:2 is in slot 1"),
        (["", "fish2, fish3"], {}, "ending, player 1: the menu is fish2, fish3, but a course"),
        ([""], {"rumors": ["picky", "picky"]}, "picky is dealt 2 times"),
    ],
)
def test_an_impossible_ending_is_named(diners, options, problem):
    case = ending(*diners, **options)
    assert problem in case.problem and case.computed is None


def command(capsys, *arguments):
    with pytest.raises(SystemExit) as end:
        main([str(argument) for argument in arguments])
    printed = capsys.readouterr()
    return end.value.code or 0, printed.out.splitlines(), printed.err


def test_the_commands_print_a_line_per_case_and_set_the_status(tmp_path: Path, capsys):
    file = tmp_path / "cases.jsonl"
    illegal_plate = {"critic": None, "required": ["fish", "meat"], "plate": ["fish7"]}
    file.write_text(f"{json.dumps(example('ending'))}\n{json.dumps(illegal_plate)}\n")
    status, lines, _ = command(capsys, "score", file, "--json")
    assert (status, len(lines)) == (0, 2)
    assert json.loads(lines[1]) == {"legal": False, "quality": None, "stars": 0}
    assert "challenges" not in lines[0]

    file.write_text(json.dumps({**illegal_plate, "expect": {"legal": True}}))
    assert command(capsys, "score", file)[0] == 1
    file.write_text(f"{json.dumps(edited(GAME, [*PICKS, 0, 'take'], 'fish7'))}\n{json.dumps(GAME)}")
    status, lines, error = command(capsys, "replay", file, "--json")
    assert (status, [json.loads(line) for line in lines]) == (1, [None, GAME["expect"]])
    assert "line 1: round 1, player 0" in error
    status, lines, error = command(capsys, "score", file)
    assert (status, lines) == (2, []) and "Use `gamesim replay`" in error
