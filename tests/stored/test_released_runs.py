"""A folder from each command of release 0.1. Every later release must open them, so never make them again.

The archive holds the tables that the release reported, and the files that were played, which lay in `/games`.
"""

import json
import os
import tarfile
from datetime import datetime
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import gamesim

ARCHIVE = Path(__file__).parent / "format_1" / "commands.tar.xz"
COMMANDS = ["run", "compare", "sweep", "tune", "tournament", "audit", "check", "cards", "restrict"]
#: In these columns, the release let an interval leave what is possible.
POSSIBLE = {"paid_low": (0, None), "items_low": (0, None)}
POSSIBLE |= {"win_change_low": (-1, 1), "win_change_high": (-1, 1)}
POSSIBLE |= {"second_win_change_low": (-1, 1), "second_win_change_high": (-1, 1)}


def unpack(command, home):
    with tarfile.open(ARCHIVE) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            if member.name.startswith(f"{command}/") or member.name.endswith(".py"):
                (home / member.name).parent.mkdir(parents=True, exist_ok=True)
                (home / member.name).write_bytes(archive.extractfile(member).read())
    manifest = home / command / "run.json"
    manifest.write_text(manifest.read_text("utf-8").replace('"/games/', f'"{home.as_posix()}/'), "utf-8")
    return home / command


@pytest.mark.parametrize("command", COMMANDS)
def test_it_gives_the_tables_of_the_release_and_runs_none_of_its_files(command, tmp_path):
    folder = unpack(command, tmp_path)
    for file in tmp_path.glob("*.py"):
        file.write_text("open(__file__ + '.ran', 'w').close()")
    result = gamesim.load(folder)
    released = {file.stem: pl.read_csv(file) for file in folder.glob("*/tables/*.csv")}
    assert released and result.findings and result.table("players").height
    for name, then in released.items():
        now = result.table(name)
        figures = then.select(
            pl.selectors.numeric() - pl.selectors.by_name(now.select(pl.col(pl.String)).columns)
        )
        assert now.height == then.height, name
        figures = figures.with_columns(
            pl.col(column).clip(*limits) for column, limits in POSSIBLE.items() if column in figures.columns
        )
        assert_frame_equal(
            now.select(figures.columns).fill_nan(None), figures.fill_nan(None), check_dtypes=False
        )
    assert result.exit_status == (command == "check")
    assert not list(tmp_path.glob("*.ran"))


def test_a_comparison_is_reported_with_what_differs(tmp_path):
    folder = unpack("compare", tmp_path)
    result = gamesim.report(folder)
    assert result.table("changed_settings").rows() == [
        ("prices.plum", "3", "5"),
        ("extras.kiwi", "none", "4"),
    ]
    assert "stored without the defaults" in (folder / "summary.md").read_text("utf-8")
    assert json.loads((folder / "run.json").read_text("utf-8"))["format"] == 1


def test_a_game_is_shown_as_it_was_stored(tmp_path):
    folder = unpack("run", tmp_path)
    scores = gamesim.load(folder).table("players").filter(game=5)["score"].to_list()
    assert gamesim.show(folder, 5).record["scores"] == scores


@pytest.mark.parametrize("name", ["market.py", "bots.py"])
def test_a_file_that_was_edited_since_is_named_and_not_run(name, tmp_path):
    folder, file = unpack("run", tmp_path), tmp_path / name
    file.write_text(file.read_text("utf-8") + "open(__file__ + '.ran', 'w').close()", "utf-8")
    started = datetime.fromisoformat(json.loads((folder / "run.json").read_bytes())["timing"]["started"])
    for each in tmp_path.glob("*.py"):
        os.utime(each, (started.timestamp() + 60,) * 2)
    with pytest.raises(gamesim.InputError, match=f"^[^ ]*{name} may have changed since.*--allow-changes"):
        gamesim.show(folder, 5)
    assert not list(tmp_path.glob("*.ran"))
    assert gamesim.show(folder, 5, allow_changes=True).lines and list(tmp_path.glob("*.ran"))


def test_a_new_report_says_what_was_set_and_with_which_values_it_played(tmp_path):
    said = " ".join(gamesim.load(unpack("run", tmp_path)).sections[0].assumptions)
    assert "changed by --set head_start=1" in said and "prices.plum = 3" in said
