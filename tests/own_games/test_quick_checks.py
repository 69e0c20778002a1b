"""The checks that every command makes before it plays a user's game."""

import pytest
from own_game_helpers import SEALED_BIDS, matchup_of, write

import gamesim
from gamesim.sim.verifying import QuickChecks, quick

GAME = """
    import os, random
    from gamesim import Player, State

    class Draw(State):
        pile = []

        def setup(self, dice):
            self.scores, self.turn, self.secret = [0, 0], 0, dice.roll(4)

        def options(self, seat):
            return {options}

        def apply(self, choice, dice):
            {step}
            self.scores[self.turn] += choice == self.secret
            self.turn = None if self.turn else 1

        def view(self, seat):
            return None

        def redeal(self, seat, dice):
            {redeal}

    class Guesser(Player):
        def choose(self, view, options, dice):
            return {choice}
"""
SOUND = {"options": "[1, 2, 3, 4]", "step": "pass", "redeal": "self.secret = dice.roll(4)", "choice": "1"}
SHARED_PILE = "self.pile.append(1); self.scores[0] += len(self.pile)"


def game_file(folder, **faults):
    return write(folder / "draw.py", GAME.format(**SOUND | faults))


def warnings_for(game, strategy="random"):
    return QuickChecks().new_warnings([matchup_of(game, [strategy])])


@pytest.mark.parametrize(
    ("fault", "strategy", "words"),
    [
        ({"step": SHARED_PILE}, "random", "play changes Draw.pile"),
        ({"step": "self.scores[0] += random.random()"}, "search", "Python's random module"),
        ({"options": "[len(word) for word in {'a', 'bb', 'ccc', 'dddd'}]"}, "random", "in another process"),
        ({"redeal": "pass"}, "search", "cannot see secret"),
        ({"redeal": "pass", "choice": "self.imagine(dice).secret"}, "Guesser", "cannot see secret"),
        ({"choice": "random.choice(options)"}, "Guesser", "With strategy Guesser"),
    ],
)
def test_each_fault_gives_one_warning_that_points_to_verify(tmp_path, fault, strategy, words):
    (warning,) = warnings_for(game_file(tmp_path, **fault), strategy)
    assert words in warning
    assert "gamesim verify" in warning and "\n" not in warning


def test_sound_games_give_none(tmp_path):
    for strategy in ("random", "search", "Guesser"):
        assert warnings_for(game_file(tmp_path), strategy) == []
    assert warnings_for(SEALED_BIDS, "search") == []


def test_a_redeal_is_no_matter_where_nobody_searches(tmp_path):
    assert warnings_for(game_file(tmp_path, redeal="pass"), "Guesser") == []


@pytest.mark.parametrize("step", ["os._exit(0)", "1 / 0", "while True: pass", "print(input())"])
def test_a_game_that_fails_or_hangs_is_left_for_the_run_to_report(tmp_path, monkeypatch, step):
    monkeypatch.setattr(quick, "_MOST_SECONDS", 0.2)
    assert warnings_for(game_file(tmp_path, step=step)) == []


def test_a_game_is_checked_again_only_once_it_is_edited(tmp_path, monkeypatch):
    checked = []
    check = quick._check
    monkeypatch.setattr(quick, "_check", lambda matchups: checked.append(1) or check(matchups))
    faulty = game_file(tmp_path, step="self.scores[1] += 2 * random.random()")
    assert warnings_for(faulty) == warnings_for(faulty) != []
    assert warnings_for("ratto-zakko", "adult") == []
    assert len(checked) == 1
    assert warnings_for(game_file(tmp_path, step="self.scores[1] += 2")) == []


def test_the_warning_is_printed_first_and_stored_and_the_rows_are_undisturbed(tmp_path, capsys):
    game = game_file(tmp_path, step=SHARED_PILE, options="[0]")
    result = gamesim.run(game, games=3, jobs=1, out=tmp_path / "out", report=False)
    assert "Warning: In game 0, Draw goes another way" in capsys.readouterr().err
    # Each game adds two cards to the pile, so seat 0 scores 1 + 2, 3 + 4 and 5 + 6.
    assert result.table("players").filter(seat=0)["score"].to_list() == [3, 7, 11]
    (tmp_path / "draw.py").unlink()
    assert "play changes Draw.pile" in gamesim.load(tmp_path / "out").findings[0]
