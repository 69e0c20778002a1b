"""The manual's commands and code run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import gamesim
from gamesim.cli import app

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))


def run_page(page, folder):
    command = [sys.executable, Path(__file__).with_name("page_runner.py"), "page", page]
    # On tables this small, more threads only cost time.
    environment = os.environ | {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, stdin=subprocess.DEVNULL
    )


@each_page
def test_the_blocks_run(page, tmp_path):
    if "examples/" in page.read_text("utf-8"):
        shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    outcome = run_page(page, tmp_path)
    assert outcome.returncode == 0, outcome.stderr[-3000:]


@pytest.mark.parametrize(
    "block",
    [
        "```sh\ngamesim rnu\ntrue\n```",
        "```sh\ngamesim rnu\ngamesim --version\n```",
        "```sh\ngamesim --version\ngamesim rules chess > rules.toml\n```",
        "```python\nassert 1 == 2\n```",
    ],
)
def test_a_broken_block_fails_its_page(block, tmp_path):
    (tmp_path / "page.md").write_text(block)
    outcome = run_page(tmp_path / "page.md", tmp_path)
    assert outcome.returncode == 1
    assert "page.md" in outcome.stderr


def test_blocks_run_in_order_and_share_their_files_and_names(tmp_path):
    blocks = [
        "<!-- file: notes/a.txt -->\n```text\none\n```",
        "```python\nword = open('notes/a.txt').read().strip()\n```",
        "```console\nexit 1\n```",
        "```sh\ngamesim --version > version.txt\n```",
        "```sh\ngamesim --version | cut -d ' ' -f 1 >> version.txt\n```",
        "```python\nprint(word, open('version.txt').read())\n```",
    ]
    (tmp_path / "page.md").write_text("\n\n".join(blocks))
    printed = run_page(tmp_path / "page.md", tmp_path).stdout.split()
    assert printed == ["one", "gamesim", gamesim.__version__, "gamesim"]


def test_every_command_and_option_is_in_the_reference():
    words = set(re.findall(r"[\w-]+", (PROJECT / "docs" / "commands.md").read_text("utf-8")))
    commands = typer.main.get_command(app).commands
    flags = {flag for each in commands.values() for part in each.params for flag in part.opts if "--" in flag}
    assert {*commands, *flags} - words == set()


def test_the_architecture_page_lists_every_public_name():
    promise = (PROJECT / "docs" / "architecture.md").read_text("utf-8").partition("## Two promises")[2]
    commands = {*typer.main.get_command(app).commands, "list_strategies"}
    assert set(gamesim.__all__) - commands - set(re.findall(r"`(\w+)`", promise)) == set()
