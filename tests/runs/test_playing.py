import json
import os
import shlex

import polars as pl
import pytest
from dice_off import DiceOff, Roller, rows, trial
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim.sim.compiling import compile_listeners
from gamesim.sim.errors import InputError, PlayError
from gamesim.sim.protocol import Matchup
from gamesim.sim.runs import Trial, open_run, pacing, play_in_memory, progress, read_run
from gamesim.sim.runs.chunks import Slice
from gamesim.sim.runs.commands import command_line
from gamesim.sim.runs.pacing import Pace, Task, in_chunks


def play(folder, *trials, **options):
    with open_run(folder, "run", {"game": "dice-off", "games": trials[0].games}, **options) as run:
        run.play(trials)
    return run.stored


def of_game(game, games):
    return Trial(Matchup(game, game.Rules(), (Roller(), Roller())), games)


@pytest.mark.parametrize(("jobs", "threads"), [(1, False), (3, True), (2, False)])
@pytest.mark.parametrize("chunk_bytes", [3_000, 10**9])
def test_rows_do_not_depend_on_jobs_or_chunks(tmp_path, monkeypatch, jobs, threads, chunk_bytes):
    monkeypatch.setattr(pacing, "CHUNK_BYTES", chunk_bytes)
    planned = trial(300, threads=threads)
    stored = play(tmp_path, planned, jobs=jobs)
    assert stored.main("dice-off").table("players").collect().equals(rows(planned))
    assert pl.read_parquet(tmp_path / "dice-off/players/*.parquet").equals(rows(planned))


def test_a_strategy_made_on_the_spot_plays_in_other_processes():
    class Lucky(Roller):
        bonus = 50

    tables = play_in_memory(trial(200, strategies=(Lucky(), Roller()), pids=True), jobs=2)
    assert tables["players"].filter(strategy="Lucky")["win"].sum() == 200
    assert set(tables["games"]["pid"]) - {os.getpid()}


def test_variants_are_stored_apart_and_named(tmp_path):
    play(tmp_path, trial(20), trial(10, "sides=20", sides=20), trial(5, "../odd", sides=2))
    variants = pl.read_parquet(tmp_path / "dice-off/variants/games/*.parquet")
    assert variants["variant"].to_list() == ["sides=20"] * 10 + ["../odd"] * 5
    stored = read_run(tmp_path).trials[1]
    assert (stored.variant, stored.rules.sides, stored.games) == ("sides=20", 20, 10)
    assert stored.table("players").collect().equals(rows(trial(10, sides=20)))


def test_run_json_describes_the_run(tmp_path):
    with open_run(tmp_path, "run", {"games": 8}) as run:
        run.play([trial(8, seed=7, sides=9)])
        run.notes["best"] = (1, 2)
    stored = json.loads((tmp_path / "run.json").read_text())
    assert (stored["format"], stored["seed"], stored["complete"], stored["notes"]) == (
        1,
        7,
        True,
        {"best": [1, 2]},
    )
    assert stored["trials"][0]["strategies"] == ["roller", "roller:bonus=1"]
    assert stored["trials"][0]["rules"]["sides"] == 9


def test_a_trial_is_extended_and_cut_to_what_is_asked(tmp_path):
    with open_run(tmp_path) as run:
        views = [run.play([trial(games)])[0] for games in (30, 90, 40)]
    for view, games in zip(views, (30, 90, 40), strict=True):
        assert view.table("players").collect().equals(rows(trial(games)))
    assert run.stored.main("dice-off").games == 90


def test_a_command_may_play_no_games(tmp_path):
    with open_run(tmp_path, "calibrate") as run:
        run.notes["fit"] = 0.5
        run.stored.write("dice-off/fit.toml", "sides = 4")
    stored = read_run(tmp_path)
    assert (stored.complete, stored.trials, stored.notes) == (True, [], {"fit": 0.5})
    assert json.loads((tmp_path / "run.json").read_text())["files"] == ["dice-off/fit.toml"]


def test_an_invalid_variant_is_named_before_anything_is_played(tmp_path):
    with pytest.raises(InputError, match="'flat' is not a valid game: A die needs two sides"):
        play(tmp_path / "out", trial(10), trial(10, "flat", sides=1))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("jobs", "threads"), [(1, False), (2, True), (2, False)])
def test_an_exception_names_the_first_failing_game_and_keeps_the_rest(tmp_path, jobs, threads):
    with pytest.raises(PlayError) as raised:
        play(tmp_path, trial(900, fails_from=700, threads=threads), jobs=jobs)
    assert raised.value.game_number == 700
    assert "KeyError: 'lost die'" in str(raised.value) and "dice_off.py, line" in str(raised.value)
    assert "gamesim run dice-off --games 900" in str(raised.value) and "--game-number 700" in str(
        raised.value
    )
    kept = read_run(tmp_path)
    assert not kept.complete and 0 < kept.trials[0].games <= 700
    assert kept.trials[0].table("players").collect().equals(rows(trial(kept.trials[0].games)))


def test_tables_that_break_the_protocol_are_refused():
    class Forgetful(DiceOff):
        def play(self, matchup, games):
            return {"players": super().play(matchup, games)["players"].head(1)}

    with pytest.raises(PlayError, match="a row for each player"):
        play_in_memory(of_game(Forgetful(), 5))


def test_a_column_that_appears_late_is_kept(tmp_path):
    class Growing(DiceOff):
        def play(self, matchup, games):
            tables = super().play(matchup, games)
            late = {"bonus": pl.when(pl.col("game") >= 90).then(1)} if games.stop > 90 else {}
            return {**tables, "games": tables["games"].with_columns(**late)}

    games = play(tmp_path, of_game(Growing(), 100), jobs=1).trials[0].table("games").collect()
    assert games["bonus"].to_list() == [None] * 90 + [1] * 10


def test_a_compile_is_explained_once(tmp_path, capsys):
    class Compiling(DiceOff):
        def prepare(self, matchup):
            for listener in compile_listeners * 2:
                listener()

    play(tmp_path, of_game(Compiling(), 5))
    printed = capsys.readouterr()
    assert printed.err.count("Compiling") == 1 and not printed.out


def test_time_left_follows_the_cost_of_the_games(monkeypatch):
    class Recorder(progress.Display):
        def show(self, share, words):
            self.shown = share, words

    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    quick, slow = Task(trial(1000), range(1000), Pace(0.001, 1)), Task(trial(3), range(3), Pace(1, 1))
    meter = progress.Progress(display := Recorder())
    meter.expect([quick, slow])
    now[0] = 10.0
    meter.advance(quick, 1000)
    assert display.shown == (0.25, "1,000 of 1,003 games, 30 s left")


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.integers(1, 20_000), st.floats(1e-5, 1), st.floats(10, 1e5), st.integers(1, 16))
def test_chunks_cover_every_game_once_within_the_memory_limit(games, seconds, size, workers):
    chunks = list(in_chunks([Task(trial(games), range(games), Pace(seconds, size))], workers))
    assert [number for chunk in chunks for number in chunk.games] == list(range(games))
    assert max(len(chunk.games) for chunk in chunks) * size <= 1.6 * pacing.CHUNK_BYTES


@pytest.mark.parametrize(
    ("games", "seconds", "size"), [(10**6, 1e-5, 1000), (10**6, 4e-4, 1000), (4000, 1, 1000)]
)
def test_long_runs_make_few_files(games, seconds, size):
    assert len(list(in_chunks([Task(trial(games), range(games), Pace(seconds, size))], 2))) < 250


def test_chunks_grow_once_the_games_prove_quicker_than_they_seemed():
    pace = Pace(seconds=0.01)
    chunks = in_chunks([Task(trial(10**6), range(10**6), pace)], 2)
    assert len(next(chunks).games) == 100
    pace.learn([Slice(games=100, seconds=0.001, bytes=100)])
    assert len(list(chunks)) < 30


@pytest.mark.skipif(os.name == "nt", reason="quoted for a POSIX shell")
def test_the_command_line_can_be_pasted():
    options = {"game": "my game.py", "a": None, "b": {"sides": 8}, "games": 50, "strategy": ["a", "b:x=1"]}
    options |= {"set": {"t": [1, 2]}, "deep": True, "report": False, "jobs": 2, "players": None}
    assert shlex.split(command_line("compare", options)) == [
        *("gamesim", "compare", "my game.py", "default", "{sides = 8}", "--games", "50"),
        *("--strategy", "a", "--strategy", "b:x=1", "--set", "t=[1, 2]", "--deep", "--no-report"),
    ]


def test_time_left_leaves_out_the_start_of_the_workers(monkeypatch):
    shown, now = [], [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(progress.Display, "show", lambda self, share, words: shown.append(words))
    meter = progress.Progress(progress.Display())
    meter.expect([task := Task(trial(8000), range(8000), Pace(0.001, 1))])
    for now[0], games in [(5.0, 1), (5.1, 1), (10.0, 999)]:
        meter.advance(task, games)
    assert shown == ["1 of 8,000 games", "2 of 8,000 games", "1,001 of 8,000 games, 35 s left"]
