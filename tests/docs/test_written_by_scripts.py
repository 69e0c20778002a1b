"""The parts of the manual that scripts write."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from gamesim.sim.catalog import BUILT_IN_GAMES, find_game
from gamesim.sim.rules import list_settings, load_rules

DOCS = Path(__file__).parents[2] / "docs"


def script(name):
    return SimpleNamespace(**runpy.run_path(str(DOCS / name)))


def test_the_settings_page_is_current():
    written = script("refresh_settings.py").page_text()
    assert (DOCS / "settings.md").read_text("utf-8") == written, "Run: python docs/refresh_settings.py"


@pytest.mark.parametrize("name", BUILT_IN_GAMES)
def test_the_settings_page_has_every_setting_and_doubt(name):
    lines = script("refresh_settings.py").page_text().splitlines()
    rows = {line.split("`")[1]: line for line in lines if line.startswith("| `")}
    game = find_game(name)
    for setting in list_settings(game, load_rules(game)):
        card, _, field = setting.key.rpartition(".")
        row = rows.get(setting.key) or rows[card]
        assert setting.key in rows or field == "kind" or f"`{field} = " in row
        if setting.status in ("assumed", "disputed"):
            assert setting.status in row.lower()


def test_refreshing_the_readme_rewrites_its_block_and_nothing_else(tmp_path):
    pytest.importorskip("playwright", reason="Playwright takes the picture")
    readme = script("refresh_readme.py")
    if readme.chromium() is None:
        pytest.skip("no Chromium on the PATH")
    (tmp_path / "docs").mkdir()
    (tmp_path / "README.md").write_text(f"Before\n\n{readme.START}\nstale\n{readme.END}\n\nAfter\n")

    readme.refresh(tmp_path, games=100)

    text = (tmp_path / "README.md").read_text("utf-8")
    assert text.startswith(f"Before\n\n{readme.START}") and text.endswith(f"{readme.END}\n\nAfter\n")
    assert "100 games" in text and "Hardest rule: " in text and text.count("\n1. ") == 2
    assert "stale" not in text and "report.html" not in text
    assert (tmp_path / readme.PICTURE).read_bytes().startswith(b"\x89PNG")


def test_output_without_the_expected_parts_is_refused():
    with pytest.raises(SystemExit, match="no verdicts"):
        script("refresh_readme.py").excerpt("Game\n====\n\nSomething else?\n- No.")
