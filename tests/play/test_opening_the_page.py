"""`play ratto-zakko` as a command. No real browser is opened."""

import threading

import pytest

import gamesim
from gamesim.reports.play import browser


@pytest.fixture
def opened(tmp_path, monkeypatch):
    addresses = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISPLAY", "not a real screen")
    monkeypatch.setattr("webbrowser.open", lambda address: addresses.append(address) or True)
    return addresses


def test_the_page_is_written_and_opened(opened, tmp_path, capsys):
    gamesim.play("ratto-zakko")
    page = tmp_path / "results" / "play.html"
    assert page.is_file() and opened == [page.resolve().as_uri()]
    said = capsys.readouterr().out
    assert "play.html" in said and "gamesim calibrate" in said


def test_no_open(opened, tmp_path, capsys):
    gamesim.play("ratto-zakko", strategy="child-10", out="pages", no_open=True)
    assert "child-10" in (tmp_path / "pages" / "play.html").read_text("utf-8") and not opened
    assert "Open it in a browser" in capsys.readouterr().out


def test_without_a_screen_no_browser_is_tried(opened, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.delenv("DISPLAY")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert not browser.open_page(tmp_path / "play.html") and not opened


def test_a_browser_that_stays_open_is_not_waited_for(opened, tmp_path, monkeypatch):
    closed = threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda address: closed.wait())
    monkeypatch.setattr(browser, "_PATIENCE_SECONDS", 0.01)
    assert browser.open_page(tmp_path / "play.html")
    closed.set()


@pytest.mark.parametrize("option, value", [("players", 3), ("seat", 1)])
def test_options_of_the_terminal_are_refused(opened, tmp_path, option, value):
    with pytest.raises(gamesim.InputError, match=f"Leave out --{option}"):
        gamesim.play("ratto-zakko", **{option: value})
    assert not list(tmp_path.iterdir())
