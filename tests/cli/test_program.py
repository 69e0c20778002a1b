"""The `gamesim` program: what it passes on, what it prints and how it ends."""

import ast
import errno
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

import gamesim
from gamesim.cli import app
from gamesim.reports.program.console import run_program

COMMANDS = list(typer.main.get_command(app).commands)


def python(code, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([sys.executable, "-c", code], **options)


@pytest.fixture
def answer(monkeypatch):
    """Makes `gamesim.NAME` return or raise something. Returns the list of the options that it gets."""

    def install(name, outcome):
        calls = []

        def function(**options):
            calls.append(options)
            if isinstance(outcome, BaseException):
                raise outcome
            return outcome

        monkeypatch.setitem(vars(gamesim), name, function)
        return calls

    return install


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_a_function(command, capsys):
    assert run_program(app, [command, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"Usage: gamesim {command}")
    assert getattr(gamesim, {"strategies": "list_strategies"}.get(command, command)).__doc__


def test_help_and_import_load_no_heavy_library():
    code = "import atexit, sys, gamesim.cli; atexit.register(lambda: print(*sys.modules))"
    loaded = set(
        python(f"{code}; gamesim.cli.main(['run', '-h'])", text=True).stdout.splitlines()[-1].split()
    )
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "polars", "matplotlib", "scipy", "pandas", "rich"}


def test_type_checkers_see_the_same_names_as_python():
    tree = ast.parse(Path(gamesim.__file__).read_text())
    declared = {
        node.name for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname == node.name
    }
    assert declared == set(gamesim.__all__)


def test_python_dash_m_gives_the_version():
    told = subprocess.run([sys.executable, "-m", "gamesim", "--version"], capture_output=True, text=True)
    assert told.stdout == f"gamesim {gamesim.__version__}\n"


def test_only_what_was_given_is_passed_on(answer):
    calls = answer("sweep", SimpleNamespace(exit_status=0))
    run_program(app, "sweep toy --vary a=1..2 --vary b=3,4 --games 100k --seed 0 --no-report".split())
    given = {"game": "toy", "vary": ["a=1..2", "b=3,4"], "games": "100k", "seed": 0, "report": False}
    assert calls == [{**given, "resume": False}]


@pytest.mark.parametrize(
    "typed, hint",
    [
        ("rnu", "Did you mean 'run'?"),
        ("run --gaems 5", "Did you mean --games?"),
        ("sweep toy", "--vary"),
        ("run --seed many", "--seed"),
        ("run --games", "--games"),
        ("run one two", "two"),
        ("run critter-kichen", "Did you mean 'critter-kitchen'?"),
        ("report no-such-folder", "no-such-folder"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(typed, hint, capsys):
    assert run_program(app, typed.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1 and hint in printed.err


@pytest.mark.parametrize(
    "error, status, message",
    [
        (gamesim.InputError("Two\nlines \x1b[2J"), 2, "Error: Two lines \\x1b[2J\n"),
        (gamesim.PlayError("Hoarder failed.\nTo reproduce it: ...", 7), 1, "Error: Hoarder failed.\nTo"),
        (OSError(errno.ENOSPC, "No space left on device", "out"), 2, "(out). Free some space"),
        (PermissionError(errno.EACCES, "Permission denied", "out"), 2, "Error: Permission denied (out).\n"),
        (KeyboardInterrupt(), 130, "Stopped.\n"),
    ],
)
def test_each_kind_of_failure_ends_cleanly(answer, capsys, error, status, message):
    answer("run", error)
    assert run_program(app, ["run"]) == status
    assert message in capsys.readouterr().err


def test_cases_print_as_json_lines_and_a_problem_gives_status_1(answer, capsys):
    cases = [SimpleNamespace(computed={"stars": n}, lines=["told"], problem=n and "Round 2") for n in (0, 1)]
    answer("replay", cases)
    assert run_program(app, ["replay", "games.jsonl", "--json"]) == 1
    printed = capsys.readouterr()
    assert [json.loads(line) for line in printed.out.splitlines()] == [{"stars": 0}, {"stars": 1}]
    assert printed.err == "Round 2\n"


PRINTS = """
import gamesim.cli
gamesim.report = lambda folder: "Crème ±3 料"
gamesim.cli.main(["report", "toy"])
"""


def test_output_survives_a_terminal_without_unicode():
    assert python(PRINTS, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout == b"Creme +/-3 ?\n"


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    ended = python(PRINTS, stdout=writer)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        ended = python(PRINTS, stdout=full, text=True)
    assert ended.returncode == 2
    assert ended.stderr.count("\n") == 1 and "No space left" in ended.stderr
