"""Nothing is lost or mixed: resuming, earlier runs, the user's files, damage and full disks."""

import errno
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl
import pytest
from dice_off import DiceOffRules, Roller, rows, trial
from pydantic import create_model

from gamesim.sim.errors import InputError
from gamesim.sim.runs import open_run, read_run


def play(folder, planned, resume=False, command="run", **options):
    with open_run(folder, command, {"games": planned.games, **options}, resume=resume, jobs=1) as run:
        run.play([planned])
    return run.stored


def players(stored):
    return stored.main("dice-off").table("players").collect()


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".gamesim.lock")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def fail_at(monkeypatch, method, call, error):
    """Make one call of a method of `Path` fail."""
    original, calls = getattr(Path, method), []

    def failing(path, target):
        calls.append(target)
        if len(calls) == call:
            raise error
        return original(path, target)

    monkeypatch.setattr(Path, method, failing)


def test_resume_extends_a_run_without_playing_it_again(tmp_path):
    play(tmp_path, trial(40)).write("report.html", "40 games")
    before = snapshot(tmp_path / "dice-off")
    stored = play(tmp_path, trial(100), resume=True)
    assert players(stored).equals(rows(trial(100)))
    assert before.items() <= snapshot(tmp_path / "dice-off").items()
    assert not (tmp_path / "report.html").exists()
    assert [path.read_text() for path in tmp_path.glob("earlier/*/report.html")] == ["40 games"]


class Impostor(Roller):
    name = "roller"


@pytest.mark.parametrize(
    ("planned", "options", "words"),
    [
        (trial(40, seed=1), {}, "its seed is 0, not 1"),
        (trial(40, sides=8), {}, "sides is 6, not 8"),
        (trial(40, strategies=(Roller(), Roller())), {}, "its strategies are roller, roller:bonus=1"),
        (trial(40, strategies=(Roller(),) * 3), {}, "2 players, not 3"),
        (trial(40, strategies=(Impostor(), Roller(bonus=1))), {}, "code of the strategy roller has changed"),
        (trial(10), {}, "it holds 40 games"),
        (trial(40, "other"), {}, "it holds the main run of Dice-Off"),
        (trial(40), {"command": "audit"}, "made by `run`"),
        (trial(40), {"vary": ["sides=2..3"]}, "--vary"),
    ],
)
def test_resume_refuses_a_different_run_and_changes_nothing(tmp_path, planned, options, words):
    play(tmp_path, trial(40))
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match=words):
        play(tmp_path, planned, resume=True, **options)
    assert snapshot(tmp_path) == before


def test_resume_refuses_when_a_function_named_by_the_rules_has_changed(tmp_path):
    class Function(str):
        source = "first"

        def load(self):
            return self.source

    planned = trial(5)
    named = create_model("Named", __base__=DiceOffRules, card=(Any, Function("cards.py:mine")))()
    planned = replace(planned, matchup=replace(planned.matchup, rules=named))
    play(tmp_path, planned)
    Function.source = "second"
    with pytest.raises(InputError, match="a function that its rules name has changed"):
        play(tmp_path, planned, resume=True)


@pytest.mark.parametrize("variants", [["a"], ["a", "c"], ["a", "b"]])
def test_resume_refuses_to_leave_out_a_stored_variant(tmp_path, variants):
    with open_run(tmp_path) as run:
        run.play([trial(5, "a"), trial(5, "b")])
        run.play([trial(5, "later")])
    with pytest.raises(InputError, match="not asked for now"), open_run(tmp_path, resume=True) as run:
        run.play([trial(5, variant) for variant in variants])


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_run_that_breaks_at_any_write_is_finished_by_resume(tmp_path, monkeypatch, error):
    # At the least, run.json is written three times, and two chunks of two tables.
    for write in range(1, 8):
        folder = tmp_path / str(write)
        with monkeypatch.context() as patch, pytest.raises((InputError, KeyboardInterrupt)) as raised:
            fail_at(patch, "replace", write, error)
            play(folder, trial(50))
        assert raised.type is KeyboardInterrupt or "Free some space" in str(raised.value)
        assert write == 1 or not read_run(folder).complete
        play(folder, trial(50), resume=True)
        assert pl.read_parquet(folder / "dice-off/games/*.parquet").equals(rows(trial(50), "games"))
        assert players(read_run(folder)).equals(rows(trial(50)))


def test_a_partial_run_says_how_to_finish_it(tmp_path):
    with pytest.raises(KeyboardInterrupt), open_run(tmp_path, "run", {"games": 9}) as run:
        run.play([trial(9)])
        raise KeyboardInterrupt
    with pytest.raises(InputError, match="incomplete.*gamesim run --games 9 --out .* --resume"):
        read_run(tmp_path).require_complete()


def test_a_new_run_moves_the_earlier_one_whole_and_nothing_else(tmp_path, capsys):
    first = play(tmp_path, trial(30))
    first.write("report.html", "first")
    first.write("dice-off/tables/stars.csv", "a,b")
    own = snapshot(tmp_path)
    mine = [tmp_path / "notes.txt", tmp_path / "dice-off/tables/mine.csv", tmp_path / "dice-off/mine.toml"]
    for path in mine:
        path.write_text("mine")
    play(tmp_path, trial(20, seed=1))
    (home,) = (tmp_path / "earlier").iterdir()
    assert snapshot(home) == own and str(home) in capsys.readouterr().err
    assert [path.read_text() for path in mine] == ["mine"] * 3
    assert pl.read_parquet(tmp_path / "dice-off/players/*.parquet").equals(rows(trial(20, seed=1)))


def test_a_move_that_was_cut_short_is_finished(tmp_path, monkeypatch):
    play(tmp_path, trial(30))
    own = snapshot(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at(patch, "rename", 3, KeyboardInterrupt())
        play(tmp_path, trial(20))
    play(tmp_path, trial(20))
    assert [snapshot(home) for home in (tmp_path / "earlier").iterdir()] == [own]


def test_a_held_run_never_reads_its_successor(tmp_path):
    first = play(tmp_path, trial(30))
    query = first.main("dice-off").table("players")
    play(tmp_path, trial(30, seed=1))
    assert players(first).equals(rows(trial(30)))
    assert first.write("summary.md", "first").parent.parent == tmp_path / "earlier"
    with pytest.raises(FileNotFoundError):
        query.collect()
    shutil.rmtree(tmp_path / "earlier")
    with pytest.raises(InputError, match="moved or deleted"):
        players(first)


@pytest.mark.parametrize("name", ["report.html", "run.json", "dice-off", "dice-off/players/mine.parquet"])
def test_a_users_file_in_the_way_is_refused_and_kept(tmp_path, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match="--out"):
        play(tmp_path, trial(5))
    assert snapshot(tmp_path) == {Path(name): b"{}"}


def test_a_run_overwrites_its_own_files_only(tmp_path):
    stored = play(tmp_path, trial(5))
    stored.write("summary.md", "one")
    assert read_run(tmp_path).write("summary.md", "two").read_text() == "two"
    (tmp_path / "junit.xml").write_text("mine")
    with pytest.raises(InputError, match="in the way"):
        stored.write("junit.xml", "ours")


def test_two_runs_cannot_share_a_folder(tmp_path):
    with open_run(tmp_path) as run, ThreadPoolExecutor() as other:
        run.play([trial(10)])
        with pytest.raises(InputError, match="Another run"):
            play(tmp_path, trial(5))
        with pytest.raises(InputError, match="Another run"):
            other.submit(play, tmp_path, trial(5)).result()
    assert players(read_run(tmp_path)).equals(rows(trial(10)))


@pytest.mark.parametrize("harm", [lambda data: data[:-9], lambda data: data[:20] + b"?" + data[21:], None])
def test_a_damaged_chunk_is_named_and_resume_mends_it(tmp_path, harm):
    play(tmp_path, trial(60))
    chunk = min(tmp_path.glob("dice-off/players/*.parquet"))
    chunk.write_bytes(harm(chunk.read_bytes())) if harm else chunk.unlink()
    with pytest.raises(InputError, match=f"{chunk.name}.*damaged.*--resume"):
        read_run(tmp_path)
    play(tmp_path, trial(60), resume=True)
    assert pl.read_parquet(tmp_path / "dice-off/players/*.parquet").equals(rows(trial(60)))


@pytest.mark.parametrize(
    ("change", "words"),
    [({"format": 3}, "newer format"), ({"trials": 3}, "damaged"), ({"files": ["../thesis.tex"]}, "damaged")],
)
def test_a_newer_or_damaged_run_json_is_named_and_left_alone(tmp_path, change, words):
    play(tmp_path, trial(5))
    path = tmp_path / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    before = snapshot(tmp_path)
    for action in (lambda: read_run(tmp_path), lambda: play(tmp_path, trial(5))):
        with pytest.raises(InputError, match=words):
            action()
    assert snapshot(tmp_path) == before


def test_a_copied_run_opens_under_any_name_and_reading_writes_nothing(tmp_path):
    play(tmp_path / "out", trial(20))
    copy = tmp_path / "résultats [v2] x=1*"
    shutil.copytree(tmp_path / "out", copy, ignore=shutil.ignore_patterns(".*"))
    before = sorted(copy.rglob("*"))
    assert players(read_run(copy)).equals(rows(trial(20)))
    assert sorted(copy.rglob("*")) == before
