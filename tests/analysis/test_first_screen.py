"""Every kind of report, on tiny runs: it has verdicts, its figures are possible, and its commands run."""

import math
import re
import shlex
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import typer

import gamesim
from gamesim.cli import app
from gamesim.reports.statistics import (
    change_in_largest,
    difference,
    edge,
    estimate,
    figures,
    mean,
    pairwise,
    share,
)

EXAMPLES = Path(gamesim.__file__).parent / "examples"
PIG, DRAFT = (str(EXAMPLES / name) for name in ("pig.py", "draft.py"))
LIMITS = f"game = '{PIG}'\nset = ['target=20']\n[[limit]]\nmeasure = 'score'\nmin = 500\nset = ['sides=5']\n"
LIMITS += "[[limit]]\nmeasure = 'seat_gap'\nmax = '3 percentage points'\n"
SHORT = {"set": "target=20"}
REPORTS = {
    "run": ("run", PIG, SHORT),
    "mixed table": ("run", PIG, SHORT | {"strategy": [f"{PIG}:Hold:at=9", "random"]}),
    "teams": ("run", "Partners", {}),
    "factions": ("run", "Duel", {}),
    "co-operative": ("run", "Vault", {}),
    "cut off": ("run", "Stalemate", {"seed": 3}),
    "compare": ("compare", PIG, SHORT),
    "compare teams": ("compare", "Duel", {"set": "fox=0"}),
    "sweep": ("sweep", PIG, {"vary": ["target=10,20", "head_start=0,5"]}),
    "audit": ("audit", PIG, SHORT),
    "audit together": ("audit", "Vault", {}),
    "tune": ("tune", PIG, {"vary": "target=10,20", "target": "score=400"}),
    "tournament": ("tournament", PIG, SHORT),
    "tournament together": ("tournament", "Vault", {}),
    "cards": ("cards", PIG, SHORT | {"strategy": "hold"}),
    "restrict": ("restrict", PIG, SHORT | {"strategy": "hold", "without": "hold"}),
    "check": ("check", "balance.toml", {}),
}
NUMBER = r"[-+]?\d[\d,]*\.?\d*"


@pytest.fixture
def report(tmp_path, monkeypatch, game_file):
    monkeypatch.chdir(tmp_path)
    Path("balance.toml").write_text(LIMITS, "utf-8")

    def make(kind, games):
        command, game, options = REPORTS[kind]
        game = game if "." in game else game_file(game)
        return getattr(gamesim, command)(game, games=games, jobs=1, out="first", report=False, **options)

    return make


def figures_in(text, pattern):
    return [float(one.replace(",", "")) for found in re.findall(pattern, text) for one in found if one]


@pytest.mark.parametrize("kind", REPORTS)
def test_a_tiny_run_has_verdicts_possible_figures_and_commands_that_run(report, kind):
    result = report(kind, 3 if len(kind) % 2 else 2)
    verdicts = [one for section in result.sections for one in section.verdicts]
    assert 1 <= len(verdicts) <= 8
    assert all(one.subject and one.answer and one.figure for one in verdicts)

    tables = [table for section in result.sections for table in section.tables]
    text = " ".join([*result.findings, *(f"{one.figure} ({one.detail})" for one in verdicts)])
    text += " ".join(
        str(cell) for table in tables if table.brief is not None for row in table.brief.rows() for cell in row
    )
    differences = figures_in(text, rf"({NUMBER}) percentage points[a-z ]*(?:\(({NUMBER}) to ({NUMBER}))?")
    assert all(abs(one) <= 100 for one in differences), text
    assert all(0 <= one <= 100 for one in figures_in(text, rf"\(({NUMBER})% to ({NUMBER})%")), text
    assert not re.search(r"\bseat 0\b|\bnan\b", text)
    for table in tables:
        for column, spec in table.formats.items():
            if spec.endswith("%") and column in table.frame.columns:
                cells = table.frame.select(f"^{re.escape(column)}(_low|_high)?$").cast(pl.Float64).to_numpy()
                assert not (np.abs(cells) > 1 + 1e-9).any(), (table.name, column)

    for name in result.plot_names:
        for ax in result.plot(name).axes:
            for axis in (ax.xaxis, ax.yaxis):
                low, high = sorted(axis.get_view_interval())
                ticks = [tick for tick in axis.get_majorticklocs() if low <= tick <= high]
                if any(label.endswith("%") for label in axis.get_major_formatter().format_ticks(ticks)):
                    assert all(abs(tick) <= 1 + 1e-9 for tick in ticks), name

    commands = {finding.command for section in result.sections for finding in section.findings} - {""}
    for command in sorted(commands):
        assert run_small(command) in (0, 1, 3) if kind == "check" else not run_small(command), command


def run_small(command):
    program, name, *words = shlex.split(command)
    assert program == "gamesim"
    if name not in ("show", "rules"):
        words += ["--games", "2", "--jobs", "1", "--no-report", "--out", "second"]
    return typer.main.get_command(app).main([name, *words], standalone_mode=False)


def test_an_uneven_game_is_led_to_an_audit_and_then_to_the_setting_that_evens_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = {"games": 300, "jobs": 1, "report": False, "set": ["target=20", "head_start=15"]}
    for command, expected in [
        ("run", f"gamesim audit {PIG} --set target=20 --set head_start=15"),
        ("audit", "--vary head_start=0..25 --target seat_gap=0 --players 2"),
    ]:
        sections = getattr(gamesim, command)(PIG, out=tmp_path / command, **options).sections
        [glance] = [one for section in sections for one in section.verdicts if one.subject == "Turn order"]
        assert (glance.answer, glance.status) == ("Uneven", "problem")
        assert glance.detail.endswith("second player over first player")
        first = max((one for section in sections for one in section.findings), key=lambda one: one.importance)
        assert "the second player wins" in first.text
        assert expected in first.command
    assert not run_small(first.command)


@pytest.mark.parametrize("seed", range(40))
def test_no_interval_leaves_what_is_possible(seed):
    random = np.random.default_rng(seed)
    deals, seats = random.integers(2, 6), random.integers(2, 5)

    def table():
        deal, seat = np.divmod(np.arange(deals * seats), seats)
        win = seat == random.integers(seats, size=deals)[deal]
        return pl.LazyFrame(
            {"deal": deal, "seat": seat, "win": win, "coins": random.geometric(0.2, len(deal))}
        )

    a, b, first = table(), table(), pl.col("seat") == 0
    by_seat = [share("win", pl.col("seat") == seat) for seat in range(seats)]
    before, after = figures([a, b], [by_seat, by_seat])[()]
    cases = [
        (difference(a, b, share("win", first)), -1, 1),
        (change_in_largest(pairwise(before), pairwise(after)), -1, 1),
        (estimate(a, edge(pl.col("win") - 0.5, first)), -1, 1),
        (estimate(a, mean("coins", first)), 0, math.inf),
    ]
    for found, lowest, highest in cases:
        assert lowest <= found.low <= found.value <= found.high <= highest
