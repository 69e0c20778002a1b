"""Whole games: what is conserved, how pieces move, and what depends on which seed."""

import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from ratto_trials import check_invariants, matchup

from gamesim.sim.errors import InputError
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.strategies.ratto_zakko import Adult, Child8, Senior

FLY_DECIDES = {"food-with-fly", "fly", "fly-under-rat", "rat-with-fly"}
CUP_MOVES = {"food-under-rat", "food-under-rat-and-fly"}


def turns_of(played, games=6):
    return [GAME.tell(played, game).record["turns"] for game in range(games)]


def cards_of(played, game):
    return [(turn["card"], turn["colour"]) for turn in GAME.tell(played, game).record["turns"]]


@pytest.mark.parametrize("seats", range(2, 9))
def test_no_card_is_made_or_lost(seats):
    played = matchup(strategies=([Adult(), Child8(), Senior()] * 3)[:seats])
    tables = GAME.play(played, range(600))
    check_invariants(played, tables)
    assert dict(tables["games"]["course", "turns"].rows()) == {"starter": 57, "main": 64, "dessert": 64}


def test_the_whole_deck_is_dealt_in_an_order_that_only_the_deal_decides():
    played = matchup({"course": "main"})
    counts = Counter(cards_of(played, 0))
    assert (counts.pop(("fly", None)), counts.pop(("rat", None))) == (7, 7)
    assert list(counts.values()) == [2] * 25
    assert cards_of(played, 0) != cards_of(played, 1) != cards_of(replace(played, seed=1), 1)
    others = replace(played, strategies=(Child8(), Senior()), dice_seed=5, games_per_deal=2)
    assert cards_of(others, 2) == cards_of(others, 3) == cards_of(played, 1)


def test_a_game_is_the_same_in_any_batch_and_when_told():
    played = matchup(strategies=[Adult(), Child8(), Senior()])
    whole, part = GAME.play(played, range(20)), GAME.play(played, range(13, 15))
    for name, table in part.items():
        assert table.equals(whole[name].filter(pl.col("game").is_between(13, 14)))
    story, rows = GAME.tell(played, 13), part["players"].filter(game=13)
    assert json.loads(json.dumps(story.record))["scores"] == rows["score"].to_list()
    assert story.record["strategies"] == rows["strategy"].to_list()
    assert sum(line.startswith("Card ") for line in story.lines) == len(story.record["turns"])
    assert not GAME.play(replace(played, dice_seed=1), range(20))["players"].equals(whole["players"])


@pytest.mark.parametrize("seats", range(2, 9))
def test_each_course_meets_each_seating_equally(seats):
    played = matchup(strategies=[Child8(), *[Adult()] * (seats - 1)])
    child = GAME.play(played, range(9 * seats))["players"].filter(strategy="child-8")
    assert child.group_by("course", "seat").len()["len"].to_list() == [3] * 3 * seats


def test_a_winner_moves_the_piece_that_was_called_to_one_of_the_other_four_cloches():
    steps = Counter()
    for turns in turns_of(matchup(), games=30):
        assert (turns[0]["fly"], turns[0]["cup"]) == ("fish", "cheese")
        for turn, following in zip(turns, turns[1:], strict=False):
            called = (
                {"fly"} if turn["rule"] in FLY_DECIDES else {"cup"} if turn["rule"] in CUP_MOVES else set()
            )
            moved = {piece for piece in ("fly", "cup") if turn[piece] != following[piece]}
            assert moved == (set() if turn["winner"] is None else called)
            steps.update((turn[piece], following[piece]) for piece in moved)
    assert len(steps) == 20 and max(steps.values()) < 3 * min(steps.values())


@pytest.mark.parametrize(
    ("habit", "holds"),
    [
        ("never", lambda turn: (turn["fly"], turn["cup"]) == ("fish", "cheese")),
        ("stack", lambda turn: turn["fly"] == turn["cup"]),
        ("apart", lambda turn: turn["fly"] != turn["cup"]),
    ],
)
def test_habits_come_from_the_profile_or_else_from_the_rules(habit, holds):
    attentive = {"people.missed_move": 0}
    for played in (matchup(attentive, [Adult(moves=habit)] * 4), matchup(attentive | {"moves": habit})):
        assert all(holds(turn) for turns in turns_of(played) for turn in turns[40:])


def test_who_misses_a_move_goes_by_the_old_place_until_the_fly_next_decides_a_card():
    for turns in turns_of(matchup(strategies=[Adult(memory=0)] * 3)):
        beliefs = ["fish"] * 3
        for turn in turns:
            assert [attempt["believed_fly"] for attempt in turn["attempts"]] == beliefs
            if turn["rule"] in FLY_DECIDES:
                beliefs = [turn["fly"]] * 3
                if turn["move"]:
                    beliefs[turn["winner"]] = turn["move"]["to"]


def test_grabs_are_told_apart_more_finely_than_shouts_and_knocks():
    for turn in (turn for turns in turns_of(matchup(), games=12) for turn in turns):
        times = sorted(attempt["seconds"] for attempt in turn["attempts"] if attempt["right"])
        window = 0.01 if turn["answer"].startswith("grab") else 0.05
        if len(times) > 1 and abs(times[1] - times[0] - window) > 2e-4:
            assert (turn["winner"] is None) == (times[1] - times[0] < window)


def test_a_subclass_can_choose_where_to_move():
    class Fond(Adult):
        caution = 1

        def move_fly(self, view):
            return ["Chilli", view.cup]

    moves = [turn for turns in turns_of(matchup(strategies=[Fond()] * 2)) for turn in turns if turn["move"]]
    flies = [(turn["move"]["to"], turn["cup"]) for turn in moves if turn["move"]["piece"] == "fly"]
    assert all(to in ("chili", cup) for to, cup in flies) and len({to for to, _ in flies}) > 1


@pytest.mark.parametrize(
    ("move", "problem"),
    [
        (lambda *_: "soup", "returned 'soup'"),
        (lambda *_: [], r"returned \[\]"),
        (lambda *_: 1 / 0, "ZeroDiv"),
    ],
)
def test_a_bad_move_is_named_before_play(move, problem):
    clumsy = type("Clumsy", (Adult,), {"move_cup": move})
    with pytest.raises(InputError, match=f"Clumsy.move_cup .*{problem}.* the cup on the apple"):
        GAME.check(matchup(strategies=[clumsy(), Adult()]))


def test_any_valid_rules_stay_in_bounds_and_give_the_same_rows_uncompiled():
    def fingerprints(cases, **environment):
        script = Path(__file__).with_name("ratto_random_rules.py")
        path = os.pathsep.join([str(script.parents[1]), *sys.path])
        done = subprocess.run(
            [sys.executable, script, str(cases)],
            env=os.environ | environment | {"PYTHONPATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    checked = fingerprints(27, NUMBA_BOUNDSCHECK="1", NUMBA_DISABLE_JIT="0")
    assert len(set(checked)) == 30
    assert checked[:8] == fingerprints(5, NUMBA_DISABLE_JIT="1")
