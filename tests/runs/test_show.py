from dataclasses import replace

import pytest
from dice_off import DiceOff, rows, trial

import gamesim
from gamesim.reports.commands.show import show
from gamesim.sim.catalog import find_game
from gamesim.sim.errors import GamesimError, InputError, PlayError
from gamesim.sim.runs import open_run, read_run, stored


def play_elsewhere(folder, *trials):
    """Store a run and forget it, as if another process had played it."""
    try:
        with open_run(folder, jobs=1) as run:
            run.play(trials)
    finally:
        stored.played_here.clear()


def with_game(game, planned):
    return replace(planned, matchup=replace(planned.matchup, game=game))


def test_show_tells_the_stored_game_of_the_main_run_or_a_variant(tmp_path):
    main, variant = trial(20, seed=3), trial(20, "big die", seed=3, sides=99)
    play_elsewhere(tmp_path, main, variant)
    assert show(tmp_path, "13").record["scores"] == rows(main).filter(game=13)["score"].to_list()
    told = show(tmp_path, 13, "Dice_Off", "Big die")
    assert told.record["scores"] == rows(variant).filter(game=13)["score"].to_list()


@pytest.mark.parametrize(
    ("options", "words"),
    [({"game_number": 20}, "from 0 to 19"), ({"game_number": 1, "variant": "bog"}, "Did you mean 'big'")],
)
def test_show_names_what_is_not_in_the_run(tmp_path, options, words):
    play_elsewhere(tmp_path, trial(20), trial(20, "big", sides=99))
    with pytest.raises(InputError, match=words):
        show(tmp_path, **options)


def test_show_reproduces_a_failure(tmp_path):
    with pytest.raises(PlayError):
        play_elsewhere(tmp_path, trial(50, fails_from=30))
    with pytest.raises(PlayError, match="game 30.*lost die"):
        show(tmp_path, 30)


def test_show_refuses_a_game_that_has_changed(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("from dice_off import DiceOff\nclass Mine(DiceOff):\n    pass\n")
    play_elsewhere(tmp_path / "out", with_game(find_game(file), trial(5)))
    file.write_text(file.read_text().replace("pass", "def scores(self, *_): return [0, 0]"))
    with pytest.raises(InputError, match="mine.py has changed since this run"):
        show(tmp_path / "out", 2)
    with pytest.raises(GamesimError, match="no longer goes as stored: .*mine.py has changed"):
        show(tmp_path / "out", 2, allow_changes=True)


def test_a_notebooks_game_is_shown_there_and_can_be_analysed_anywhere(tmp_path):
    class InACell(DiceOff):
        score_unit = "pips"

    with open_run(tmp_path, jobs=1) as run:
        run.play([with_game(InACell(), trial(5, sides=8))])
    assert len(show(tmp_path, 4).lines) == 2
    stored.played_here.clear()
    (reopened,) = read_run(tmp_path).trials
    assert (reopened.game.title, reopened.game.score_unit, reopened.rules.sides) == ("Dice-Off", "pips", 8)
    with pytest.raises(InputError, match="defined in a notebook"):
        show(tmp_path, 4)


BOT = """
from gamesim.strategies.ratto_zakko import Adult

class Bot(Adult):
    age = 30
"""


def test_show_says_that_a_strategy_has_changed(tmp_path, capsys):
    file = tmp_path / "bot.py"
    file.write_text(BOT)
    gamesim.run("ratto-zakko", strategy=f"{file}:Bot", games=3, jobs=1, out=tmp_path / "out", report=False)
    stored.played_here.clear()
    story = show(tmp_path / "out", 2)
    assert "changed" not in capsys.readouterr().err

    file.write_text(BOT + "# A remark\n")
    assert show(tmp_path / "out", 2, allow_changes=True) == story
    assert "bot.py has changed. Game 2 ends as stored, but" in capsys.readouterr().err

    file.write_text(BOT.replace("30", "8"))
    with pytest.raises(GamesimError, match="no longer goes as stored: .*bot.py has changed"):
        show(tmp_path / "out", 2, allow_changes=True)


def test_a_notebooks_failure_is_reproduced_and_resumed_in_python(tmp_path):
    class InACell(DiceOff):
        pass

    with pytest.raises(PlayError) as failure, open_run(tmp_path, jobs=1) as run:
        run.play([with_game(InACell(), trial(50, "late", fails_from=30))])
    call = str(failure.value).partition("just that game: ")[2].splitlines()[0]
    with pytest.raises(PlayError, match="game 30.*lost die"):
        eval(call)
    with pytest.raises(InputError, match="To finish: repeat the call of gamesim.run with .*resume=True"):
        read_run(tmp_path).require_complete()
