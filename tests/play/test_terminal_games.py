"""Whole games at the terminal: seating, undo, hints, endings and stopping."""

import os
import random
import re
import shlex
import subprocess
import sys
import time

import pytest
from terminal_play import EXAMPLES, offering, played, positions

import gamesim
from gamesim import InputError, Player, PlayError, State, outcome, team
from gamesim.sim import watching

PIG = EXAMPLES / "pig.py"


class Pick(State):
    """Each seat in turn scores the number that it picks."""

    player_counts = range(1, 5)
    default_strategy = "one"

    def setup(self, dice):
        self.turn, self.scores = 0, [0] * self.players

    def options(self, seat):
        return [1, 2, 3]

    def apply(self, choice, dice):
        self.scores[self.turn] += choice
        self.turn = self.turn + 1 if self.turn + 1 < self.players else None


class Two(Player):
    name = "two"

    def choose(self, view, options, dice):
        return 2


class One(Player):
    name = "one"

    def choose(self, view, options, dice):
        return 1


class Teams(Pick):
    @team
    def side(self, seat):
        return "ab"[seat % 2]


class Together(Pick):
    @outcome
    def enough(self, seat):
        return sum(self.scores) >= 5


class Broken(Pick):
    tie_breaks = [0, 1]


class Endless(Pick):
    max_steps, at_max_steps = 2, "draw"


class Moody(Player):
    """Its choices depend on its dice and on all that it has been offered."""

    def __init__(self):
        self.seen = 0

    def choose(self, view, options, dice):
        self.seen += dice.roll(5)
        return options[self.seen % len(options)]


@pytest.mark.parametrize(
    "game, players, pick, verdict",
    [
        (Pick, 2, 3, "You win."),
        (Pick, 2, 1, "Seat 2 wins."),
        (Pick, 2, 2, "A draw."),
        (Pick, 3, 1, "Seat 2 and seat 3 share the win."),
        (Broken, 2, 2, "Seat 2 wins, on the tie-break."),
        (Teams, 4, 3, "You and seat 3 win."),
        (Teams, 4, 1, "Seat 2 and seat 4 win."),
        (Together, 2, 3, "You all win."),
        (Together, 2, 2, "You all lose."),
        (Together, 1, 3, "You lose."),
        (Pick, 1, 3, "seat 1 (you)  3 points"),
        (Endless, 3, 3, "Counted as a draw."),
    ],
)
def test_the_result(game, players, pick, verdict):
    screen = played(game, pick, players=players, strategy="two" if players > 1 else None)
    assert f"\n{verdict}\nTo play this deal again" in screen


def test_bots_fill_the_other_seats_in_order():
    screen = played(Pick, 3, seat=2, strategy=["two", "one", "two"])
    assert "You are seat 2 of 4" in screen and "two in seats 1 and 4 and one in seat 3" in screen
    assert re.findall(r"(You|Seat \d): (\d)\.", screen) == [
        ("Seat 1", "2"),
        ("You", "3"),
        ("Seat 3", "1"),
        ("Seat 4", "2"),
    ]


def test_the_default_bots_are_the_best_that_are_at_hand(tmp_path):
    assert "Bots: one in" in played(Pick)
    assert "Bots: hold in" in played(PIG)
    alone = tmp_path / "alone.py"
    alone.write_text(PIG.read_text().partition("class Hold")[0])
    assert "Bots: search in" in played(alone)


@pytest.mark.parametrize(
    "game, options",
    [
        (PIG, {"strategy": Moody}),
        (PIG, {"strategy": "search:budget=4,horizon=10"}),
        (EXAMPLES / "sealed_bids.py", {"strategy": "random", "set": "rounds=7", "players": 3}),
        (EXAMPLES / "deck_builder.py", {"strategy": "random", "players": 2}),
        (EXAMPLES / "draft.py", {"players": 2}),
    ],
)
def test_moves_that_were_taken_back_leave_no_trace(game, options):
    dice, typed, kept = random.Random(4), [], 0
    while kept < 5:
        detour = dice.randint(1, 2)
        typed += ["#1"] * detour + [f"undo {detour}"] + ["#1"]
        kept += 1
    straight = positions(played(game, *["#1"] * 6, seat=2, **options))
    winding = positions(played(game, *typed, *["undo"] * 5, *["#1"] * 6, seat=2, **options))
    assert len(set(straight)) == 7
    assert set(winding) == set(straight) and winding[-7:] == straight


def test_another_move_after_undo_goes_as_if_it_had_been_the_first():
    options = {"strategy": "search:budget=4", "players": 2}
    bids = EXAMPLES / "sealed_bids.py"
    direct = played(bids, "#1", "#2", "#1", "#1", "#1", **options)
    changed = played(bids, "#1", "#1", "#1", "undo 2", "#2", "#1", "#1", "#1", **options)
    assert direct.split("The end")[1] == changed.split("The end")[1]


def test_the_last_move_can_be_taken_back():
    screen = played(Pick, 1, "undo", 3, players=2, strategy="two")
    assert screen.index("Seat 2 wins.") < screen.index("You win.")


def test_undo_says_so_if_the_game_has_chance_of_its_own():
    class Unsteady(offering("go")):
        def view(self, seat):
            return random.random()

    assert "went another way" in played(Unsteady, "go", "undo")


def test_the_deal_is_that_of_a_runs_first_game(tmp_path):
    class Lucky(Pick):
        def apply(self, choice, dice):
            super().apply(dice.roll(10**6), dice)

    gamesim.run(Lucky, games=1, players=2, seed=9, jobs=1, out=tmp_path, report=False)
    scores = gamesim.show(tmp_path, 0).record["scores"]
    assert re.findall(r"  (\d+) points", played(Lucky, 1, players=2, seed=9)) == [f"{s:.0f}" for s in scores]


def test_a_learned_player_hints_and_is_trained_once_for_all_deals(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GAMESIM_CACHE", str(tmp_path))
    options = {"strategy": "learned:games=1500", "players": 2}
    screen = played(Teams, "hint", 1, **options)
    hints = re.findall(r"(\d+)%  \d\. (\d)", screen)
    assert hints[0][1] == "3" and int(hints[0][0]) > 60
    assert abs(sum(int(share) for share, _ in hints) - 100) <= 1
    assert "Training" in capsys.readouterr().err
    played(Teams, seed=2, **options)
    assert "Training" not in capsys.readouterr().err


def test_without_a_learned_player_hint_says_how_to_get_one():
    assert "--strategy learned" in played(PIG, "hint")


def test_only_the_bots_time_is_watched(monkeypatch, capsys):
    class Slow(Player):
        def choose(self, view, options, dice):
            time.sleep(0.4)
            return 1

    def slow_person(prompt):
        time.sleep(0.4)
        return "1"

    monkeypatch.setattr(watching, "WARN_AFTER_SECONDS", 0.2)
    monkeypatch.setattr("builtins.input", slow_person)
    gamesim.play(Pick, players=2, strategy=Slow)
    warnings = [line for line in capsys.readouterr().err.splitlines() if "has spent" in line]
    assert warnings and all("strategy Slow" in line for line in warnings)


def test_a_fault_is_named_with_the_way_back_to_it():
    class Faulty(Pick):
        def apply(self, choice, dice):
            super().apply(6 // (3 - choice), dice)

    with pytest.raises(PlayError, match=r"(?s)Faulty failed: .*ZeroDivisionError.*seed=1"):
        played(Faulty, 3)


def test_the_quick_checks_are_made(tmp_path, capsys):
    unsteady = tmp_path / "unsteady.py"
    unsteady.write_text("import random\n" + PIG.read_text().replace("dice.roll(", "random.randint(1, "))
    played(unsteady)
    assert "gamesim verify" in capsys.readouterr().err


@pytest.mark.parametrize(
    "game, options, message",
    [
        ("critter-kitchen", {}, "Critter Kitchen cannot be played this way.*gamesim show"),
        (PIG, {"seat": 0}, "--seat must be a whole number from 1 to 2"),
        (PIG, {"seat": 3}, "--seat must be a whole number from 1 to 2"),
        (PIG, {"strategy": ["hold", "hold"]}, "2 strategies were given for 1 bot"),
        (PIG, {"strategy": "hodl"}, "Did you mean 'hold'"),
        (PIG, {"out": "x"}, "Leave out --out"),
        (PIG, {"no_open": True}, "Leave out --no-open"),
        (Pick, {"players": 1, "strategy": "two"}, "there are no bots"),
    ],
)
def test_refusals(game, options, message):
    with pytest.raises(InputError, match=message):
        played(game, **options)


def test_openspiel_games():
    pytest.importorskip("pyspiel")
    screen = played("openspiel:tic_tac_toe", "1 1", strategy="random")
    assert "You: x(1,1).\nSeat 2: o(" in screen and "\n  .x." in screen.replace("o", ".")
    # Here the rival's moves are secret.
    screen = played("openspiel:phantom_ttt", "1", strategy="random")
    assert "Your move 2" in screen and "Seat 2" not in screen


def program(arguments, typed):
    command = [sys.executable, "-m", "gamesim", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, timeout=120)


def test_piped_input_and_the_command_that_deals_again():
    typed = b"\xff\xfe\nroll\r\nroll\nroll\n"
    first = program(["play", str(PIG), "--set", "target=30", "--seat", "2", "--strategy", "hold:at=9"], typed)
    assert (first.returncode, first.stderr) == (0, b"")
    assert b"You: roll." in first.stdout
    again = re.search(r"again: gamesim (.*)", first.stdout.decode())[1]
    assert program(shlex.split(again), typed).stdout == first.stdout


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("key, status", [("c", 130), ("d", 0)])
def test_control_keys_stop_cleanly(key, status):
    pexpect = pytest.importorskip("pexpect")
    child = pexpect.spawn(sys.executable, ["-m", "gamesim", "play", str(PIG)], encoding="utf-8", timeout=120)
    child.expect("Your choice")
    child.sendline("roll")
    child.expect("Your choice")
    child.sendcontrol(key)
    rest = child.read()
    child.close()
    assert child.exitstatus == status
    assert "To play this deal again" in rest and "Traceback" not in rest
