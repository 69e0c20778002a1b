"""Files that a user edits, names in a later command, or has open elsewhere."""

import json
import shlex
from pathlib import Path

import pytest
from dice_off import trial

import gamesim
from gamesim.cli import app
from gamesim.reports.program.console import run_program
from gamesim.sim.errors import InputError
from gamesim.sim.runs import folder, open_run, read_run

GAME = """
from gamesim import Settings, State, setting

class Gift(State):
    player_counts = 2

    class Rules(Settings):
        prize: int = setting(1, "Points for each player", ge=0, le=9)

    def setup(self, dice):
        self.scores, self.turn = [0, 0], 0

    def options(self, seat):
        return ["take", "thank"]

    def apply(self, choice, dice):
        self.scores, self.turn = [self.rules.prize] * 2, None
"""
OUT = Path("results")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(folder, "RETRY_SECONDS", (0, 0))


def play(games=5, resume=False, **files):
    with open_run(OUT, "run", {"games": games}, resume=resume, jobs=1) as run:
        run.play([trial(games)])
        for name, content in files.items():
            run.stored.write(name.replace("_", "."), content)
    return run.stored


def contents():
    files = (path for path in OUT.rglob("*") if path.name != ".gamesim.lock")
    return {path: path.is_file() and path.read_bytes() for path in files}


def refuse(monkeypatch, method, name, times, error=None):
    """Act as Windows does while the file `name` is open in another program."""
    original, left = getattr(Path, method), [times]

    def change(path, target):
        if name in (path.name, Path(target).name) and left[0]:
            left[0] -= 1
            raise error or PermissionError(13, "The file is being used by another process")
        return original(path, target)

    monkeypatch.setattr(Path, method, change)


def test_the_advice_of_tune_and_the_command_that_reproduces_a_run_keep_working():
    Path("gift.py").write_text(GAME)
    small = {"games": 4, "jobs": 1, "report": False}

    def tune(score):
        gamesim.tune("gift.py", "prize=3,7", f"score={score}", **small)

    def score(result):
        return set(result.table("players")["score"])

    tune(7)
    for _ in range(2):
        assert score(gamesim.run("gift.py", rules="results/gift/tuned.toml", **small)) == {7}
    reproduce = read_run(OUT).command_line
    gamesim.run("gift.py", rules="results/gift/tuned.toml", resume=True, **small)
    assert read_run(OUT).command_line == reproduce
    tune(3)
    assert score(gamesim.run("gift.py", rules="results/gift/tuned.toml", **small)) == {3}
    assert run_program(app, shlex.split(reproduce)[1:]) == 0
    assert score(gamesim.load(OUT)) == {7}
    assert not list(OUT.rglob("*edited*"))


def test_a_rules_file_stays_when_its_run_is_extended_and_a_report_does_not():
    play(calibrated_toml="sides = 4", summary_md="Five games")
    play(9, resume=True)
    assert (OUT / "calibrated.toml").read_text() == "sides = 4" and not (OUT / "summary.md").exists()


@pytest.mark.parametrize("written", ["first", "second"])
def test_an_edited_file_is_kept_and_the_user_is_told(capsys, written):
    play(summary_md="first")
    for edit, copy in [("my notes", "summary-edited.md"), ("more notes", "summary-edited-2.md")]:
        (OUT / "summary.md").write_text(edit)
        read_run(OUT).write("summary.md", written)
        assert (OUT / copy).read_text() == edit and (OUT / "summary.md").read_text() == written
        assert f"Your version is kept as {OUT / copy}" in capsys.readouterr().err


@pytest.mark.parametrize("resume", [True, False])
def test_an_edited_rules_file_is_kept_when_a_run_writes_it_again(resume):
    play(tuned_toml="sides = 4")
    (OUT / "tuned.toml").write_text("sides = 5")
    play(resume=resume, tuned_toml="sides = 4")
    assert (OUT / "tuned-edited.toml").read_text() == "sides = 5"


def test_a_file_that_was_not_edited_leaves_no_copy():
    play(summary_md="first")
    for content in ("second", "third"):
        read_run(OUT).write("summary.md", content)
    play(resume=True, summary_md="fourth")
    assert [path.name for path in OUT.rglob("*.md")] == ["summary.md"]


def test_files_of_a_run_without_checksums_are_kept(capsys):
    play(summary_md="first", report_html="first")
    manifest = json.loads((OUT / "run.json").read_text())
    del manifest["checksums"]
    (OUT / "run.json").write_text(json.dumps(manifest))
    for name in ("summary.md", "report.html"):
        read_run(OUT).write(name, "second")
    assert [path.read_text() for path in OUT.glob("earlier/*/*")] == ["first", "first"]
    assert capsys.readouterr().err.count("the old ones are kept") == 1


@pytest.mark.parametrize("method", ["rename", "replace"])
def test_a_file_that_is_open_for_a_moment_is_waited_for(monkeypatch, method):
    play(summary_md="first")
    refuse(monkeypatch, method, "summary.md", times=2)
    assert play(summary_md="second").complete
    assert sorted(path.read_text() for path in OUT.rglob("summary.md")) == ["first", "second"]


@pytest.mark.parametrize(
    ("name", "resume"), [("summary.md", False), ("run.json", False), ("summary.md", True)]
)
def test_a_run_is_never_left_half_moved(monkeypatch, name, resume):
    play(tuned_toml="sides = 4", report_html="page", summary_md="first")
    before = contents()
    refuse(monkeypatch, "rename", name, times=-1)
    with pytest.raises(InputError, match="it is open in another program"):
        play(9, resume=resume)
    assert contents() == before


def test_ctrl_c_undoes_a_move(monkeypatch):
    play(summary_md="first")
    before = contents()
    refuse(monkeypatch, "rename", "run.json", times=1, error=KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        play()
    assert contents() == before


def test_a_file_that_stays_open_is_named_and_left_whole(monkeypatch):
    stored = play(summary_md="first")
    before = contents()
    refuse(monkeypatch, "replace", "summary.md", times=-1)
    with pytest.raises(InputError, match=r"summary\.md: it is open in another program"):
        stored.write("summary.md", "second")
    assert contents() == before
