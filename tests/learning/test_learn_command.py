import shlex
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
import table_games

import gamesim
from gamesim import InputError, PlayError
from gamesim.strategies.learning import lessons
from gamesim.strategies.learning.storage import policy_in

QUICK = {"players": 2, "jobs": 1, "report": False}
PLAYER = Path("results/player.npz")


def said(result):
    return " ".join(result.findings)


def trained_games(file=PLAYER):
    return policy_in(file.read_bytes()).about["games"]


def stop_after(monkeypatch, rounds, stop):
    train = lessons.train

    def stopped(*arguments):
        for _, stage in zip(range(rounds + 1), train(*arguments), strict=False):
            yield stage
        raise stop

    monkeypatch.setattr(lessons, "train", stopped)


def test_the_report_has_the_curve_and_the_habits(learnt):
    curve = learnt.table("learning_curve")
    assert set(curve["against"]) == {"random", "coins", "the finished player"}
    first, *_, last = curve.filter(against="coins").sort("trained_games").iter_rows(named=True)
    assert (first["trained_games"], last["trained_games"]) == (0, 600)
    assert first["win_rate_high"] < 0.7 and last["win_rate_low"] > 0.9
    assert "It beats random" in said(learnt) and 'Late it favours "buy gem"' in said(learnt)
    assert '"buy rock"' in next(text for text in learnt.findings if "never takes" in text)
    assert learnt.table("habits")["choice"][0] == "buy gem"
    assert {"learning_curve.png", "habits.png"} <= {file.name for file in learnt.folder.glob("*/plots/*")}


def test_the_report_is_rebuilt_without_the_game_the_player_or_numba(market):
    findings = gamesim.learn(market, games=40, **QUICK).findings
    for file in [market, *Path("results").rglob("*.npz")]:
        file.unlink()
    script = "import gamesim, sys; print(gamesim.load('results').findings, 'numba' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout == f"{findings} False\n"


def test_the_same_seed_and_games_give_the_same_file_for_any_jobs(market):
    def trained(out, **options):
        gamesim.learn(market, games=60, out=out, **QUICK | options)
        return Path(out, "player.npz").read_bytes()

    assert trained("a") == trained("b", jobs=2) != trained("c", seed=1)


def test_it_trains_on_from_the_player_in_its_own_folder(market):
    gamesim.learn(market, games=40, **QUICK)
    before = PLAYER.read_bytes()
    result = gamesim.learn(market, games=30, **QUICK, **{"from": str(PLAYER)})
    assert trained_games() == 70 and result.table("learning_curve")["trained_games"].min() == 40
    # The command that reproduces it names the copy, which no later run replaces.
    words = shlex.split(result._stored.command_line)
    assert Path(words[words.index("--from") + 1]).read_bytes() == before


def test_minutes_end_it_before_the_games_do(market):
    gamesim.learn(market, minutes=0.005, games=10**8, **QUICK)
    assert 0 < trained_games() < 10**6


def test_ctrl_c_keeps_the_player_and_says_how_to_go_on(market, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stop:
        stop_after(patch, 2, KeyboardInterrupt)
        gamesim.learn("market.py", games=400, **QUICK)
    games, advice = trained_games(), f"--from {PLAYER} --out results"
    assert 0 < games < 400 and advice in stop.value.__notes__[0]
    with pytest.raises(InputError, match="incomplete.*--from"):
        gamesim.report("results")
    gamesim.learn(market, games=10, from_="results", **QUICK)
    assert trained_games() == games + 10


def test_ctrl_c_before_any_training_leaves_the_earlier_run(market, monkeypatch):
    gamesim.learn(market, games=20, **QUICK)
    stop_after(monkeypatch, 0, KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        gamesim.learn(market, games=400, **QUICK)
    assert trained_games() == 20 and gamesim.load("results").findings


def test_a_file_in_the_way_is_named_before_training(market, trainings):
    PLAYER.parent.mkdir()
    PLAYER.write_text("mine")
    with pytest.raises(InputError, match="player.npz is in the way"):
        gamesim.learn(market, games=20, **QUICK)
    assert PLAYER.read_text() == "mine" and not trainings


def test_a_fault_in_training_is_named(market):
    market.write_text(market.read_text().replace("self.bought += 1", "self.bought += 1 // (self.bought < 5)"))
    with pytest.raises(PlayError, match="(?s)ZeroDivisionError.*training game"):
        gamesim.learn(market, games=20, **QUICK)


def test_it_says_what_it_cannot_read_and_that_it_does_not_beat_random(market):
    text = market.read_text().replace("self.bought += 1", "self.bought += 1; self.oracle = len")
    market.write_text(
        text.replace('{"buy coin": 1, "buy gem": self.rules.gem}.get(choice, -3)', "dice.roll(6)")
    )
    report = said(gamesim.learn(market, games=100, **QUICK))
    assert "cannot read all of the view: oracle is a builtin_function_or_method" in report
    assert "does not clearly beat random" in report and "--minutes" in report


def test_a_game_without_choices_has_nothing_to_learn(market):
    market.write_text(market.read_text().replace(', "buy gem", "buy rock"', ""))
    assert "nothing to learn" in said(gamesim.learn(market, games=20, **QUICK))


@pytest.mark.parametrize("players", [1, 3])
def test_a_co_operative_table_is_measured_whole(market, players):
    result = gamesim.learn(table_games.Vault, games=600, **QUICK | {"players": players})
    wins = dict(result.table("strength").select("strategy", "win_rate").iter_rows())
    # All must pick the one safe lock of two, and then four faces of the die open it.
    assert wins["all player.npz"] == pytest.approx(2 / 3, abs=0.12)
    assert wins["all random"] == pytest.approx(2 / 3 / 2**players, abs=0.12)
    assert "It beats random" in said(result) and "even" not in said(result)


def test_a_team_is_measured_against_a_team(market):
    result = gamesim.learn(table_games.Partners, games=400, **QUICK | {"players": 4})
    teams = result.table("players", variant="player.npz v random").group_by("game", "team")
    assert teams.agg(pl.n_unique("strategy"))["strategy"].max() == 1
    assert "over an even share of 50.0%" in said(result)


def test_an_openspiel_game_is_judged_by_its_score(market):
    pytest.importorskip("pyspiel")
    result = gamesim.learn("openspiel:tic_tac_toe", games=60, **QUICK)
    assert {"win_rate", "score"} <= set(result.table("learning_curve").columns)
    assert "over the table's mean" in said(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minutes": 0}, "--minutes must be a number"),
        ({"minutes": "soon"}, "--minutes must be a number"),
        ({"games": 0}, "--games"),
        ({"against": "coin"}, "Did you mean 'coins'"),
        ({"strategy": "coins"}, "--against"),
        ({"resume": True}, "--from"),
        ({"minuts": 1}, "Did you mean 'minutes'"),
        ({"from_": "gone.npz"}, "no such file"),
        ({"from_": "market.py"}, "damaged, or is no player"),
        ({"game": "ratto-zakko"}, "has no learned players"),
        ({"game": table_games.Vault, "players": 1, "against": "random"}, "Leave out --against"),
    ],
)
def test_bad_input_is_refused_at_once(market, options, message):
    with pytest.raises(InputError, match=message):
        gamesim.learn(**{"game": market} | options)
    assert not Path("results").exists()
