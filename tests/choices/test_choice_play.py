"""Naming, counting, forbidding and trying choices."""

from dataclasses import replace
from enum import Enum

import polars as pl
import pytest
from choice_games import First, Script
from own_game_helpers import EXAMPLES, PIG, matchup_of

from gamesim import Player
from gamesim.sim.protocol import ChoiceStudy
from gamesim.sim.steps.choice_names import ChoiceNames

FOX = object()
NAMES = ChoiceNames({"Fox": FOX, "Fox Cub": object(), "Fox+": object(), "Hen": object()})
Way = Enum("Way", "north south")


def play(game, strategy, games=1, players=None, **study):
    matchup = replace(matchup_of(game, strategy, players), choices=ChoiceStudy(**study) if study else None)
    return matchup.game.play(matchup, range(games) if isinstance(games, int) else games)


@pytest.mark.parametrize(
    ("option", "grouping", "choices"),
    [
        ("buy fox", "text", ["buy Fox"]),
        ("buy_Fox Cub", "text", ["buy Fox Cub"]),
        ("buy Fox+", "text", ["buy Fox+"]),
        ("buy foxglove", "text", ["buy foxglove"]),
        (("play", 2, FOX, "north"), "parts", ["play Fox"]),
        ("trade Fox for Hen", "text", ["trade Fox", "trade for Hen"]),
        (("go", Way.north, 2), "text", ["go north 2"]),
        (("move", 3, 4), "parts", ["move 3 *", "move * 4"]),
        (("bid", 250), "parts", ["bid 200..299"]),
        ((25, 0.123), "parts", ["21..29 *", "* ~0.1"]),
        ("guess apple", "first word", ["guess *"]),
        ("", "parts", ["(blank)"]),
    ],
)
def test_an_option_is_named_by_its_card_or_its_parts(option, grouping, choices):
    assert [choice.name for choice in NAMES.choices(NAMES.text(option), grouping)] == choices


@pytest.mark.parametrize(
    ("wanted", "matches"),
    [
        ("fox", ["buy Fox", "play Fox"]),
        ("BUY", ["buy Fox", "buy Fox Cub", "buy Fox+"]),
        ("cub", []),
        ("play | fox cub", ["play Fox", "buy Fox Cub"]),
        ("move * 4", ["move 3 4"]),
        ("move 3", ["move 3 4"]),
        ("pl*", ["play Fox"]),
    ],
)
def test_a_text_matches_whole_words_and_whole_names(wanted, matches):
    options = ["buy Fox", "play Fox", "buy Fox Cub", "buy Fox+", "move 3 4", "move 30 40"]
    assert [option for option in options if NAMES.has_text(option, wanted)] == matches


def test_offers_are_counted_by_third_without_forced_moves():
    rows = play(Script, First, counted=True)["offers"].select(
        "stage", "choice", "offered", "taken", "by_chance"
    )
    assert sorted(rows.rows()) == [
        ("early", "a", 1, 1, 0.5),
        ("early", "b", 1, 0, 0.5),
        ("late", "a", 1, 0, 0.5),
        ("late", "b", 1, 1, 0.5),
        ("midway", "a", 1, 1, 0.25),
        ("midway", "b", 1, 0, 0.25),
        ("midway", "c", 1, 0, 0.5),
    ]


@pytest.mark.parametrize(
    ("game", "strategy"), [("draft", "greedy"), ("deck_builder", "money"), ("pig", "random")]
)
def test_counting_and_trying_change_no_game(game, strategy):
    game = str(EXAMPLES / f"{game}.py")
    plain = play(game, strategy, 3, 2)
    studied = play(game, strategy, 3, 2, counted=True, tried=("take tea", "buy hut", "roll"))
    assert studied.keys() - plain.keys() == {"offers", "tries"}
    assert all(studied[name].equals(table) for name, table in plain.items())
    alone = play(game, strategy, range(2, 3), 2, counted=True, tried=("take tea", "buy hut", "roll"))
    assert alone["tries"].height
    assert all(studied[name].filter(game=2).equals(table) for name, table in alone.items())


def test_a_ban_moves_round_the_table_and_binds_nobody_else():
    offers = play(PIG, "random", 6, 2, counted=True, without=("hold",))["offers"].filter(choice="hold")
    by_ban = offers.group_by(banned=pl.col("seat") == pl.col("game") % 2).agg(pl.sum("taken") > 0)
    assert dict(by_ban.rows()) == {True: False, False: True}


def test_a_ban_on_what_is_never_taken_changes_no_game():
    game = str(EXAMPLES / "deck_builder.py")
    assert play(game, "money", 4, without=("buy kiln",))["standings"].equals(
        play(game, "money", 4)["standings"]
    )


def test_a_forbidden_choice_is_taken_when_there_is_no_other():
    assert play(Script, First, without=("b", "only"))["players"]["score"].to_list() == [3]


def test_a_strategy_that_insists_gets_something_else():
    class Stubborn(Player):
        def choose(self, view, options, dice):
            return "a" if len(set(view.options(0))) > 1 else options[0]

    assert play(Script, Stubborn, without=("a",))["players"]["score"].to_list() == [0]


def test_a_strategy_does_not_remember_the_answer_that_was_refused():
    class Diarist(Player):
        diary = []

        def choose(self, view, options, dice):
            # Its diary is right so far, or it would take the last option.
            choice = options[0 if self.diary == view.taken else -1]
            self.diary.append(choice)
            return choice

    offers = play(Script, Diarist, counted=True, without=("a",))["offers"]
    assert offers.filter(taken=1)["choice"].to_list() == ["b", "b", "b"]


def test_a_try_is_taking_less_passing_whichever_the_player_did():
    tries = play(Script, First, 12, together=True, tried=("a", "c", "absent"))["tries"]
    assert set(tries.select("choice", "lead_change").rows()) == {("a", 1.0), ("c", -1.0)}
