"""Runs the blocks of one page of the manual in the current folder, with few games and on one core.

python page_runner.py page PAGE.md      runs the page
python page_runner.py gamesim ...       is the `gamesim` command that the page's shell blocks get

Starting the program costs more than a few games do, so a block of plain `gamesim` lines runs in the page's
own process. Any other shell block goes to bash.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import types
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from markdown_it import MarkdownIt

import gamesim
from gamesim.cli import app
from gamesim.reports.program.console import run_program
from gamesim.sim.inputs import parse_count
from gamesim.strategies.learning.course import Course
from gamesim.strategies.learning.learned import Learned

GAMES = 24
PLAYING = "audit cards check compare restrict run sweep tournament tune verify".split()
UNDECIDED = 3
# Words that mean the same to shlex as to a shell, and perhaps a file for the output.
PLAIN_COMMAND = re.compile(r"""gamesim((?: +(?:[\w.,:=/%+-]|"[^"$`\\]*"|'[^']*')+)*)(?: > ([\w.-]+))?""")


def steps_of(page):
    """The page's steps in order: ("file", name, text), ("sh", line, text) or ("python", line, text)."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    for before, block in zip([None, *tokens], tokens, strict=False):
        if block.type != "fence":
            continue
        if before and (named := re.fullmatch(r"<!-- file: (.+?) -->\s*", before.content)):
            yield "file", named[1], block.content
        elif block.info.strip() in ("sh", "python"):
            yield block.info.strip(), block.map[0] + 1, block.content


def cut_down():
    def with_few_games(name):
        def play(*arguments, games=GAMES, precision=None, **options):
            if name != "verify":
                options.setdefault("jobs", 1)
            return gamesim.__getattr__(name)(*arguments, games=min(parse_count(games), GAMES), **options)

        return play

    def show(folder, game_number, *arguments, **options):
        number = parse_count(game_number, lowest=0) % 10
        return gamesim.__getattr__("show")(folder, number, *arguments, **options)

    vars(gamesim).update({name: with_few_games(name) for name in PLAYING}, show=show)
    Learned._course = property(lambda player: Course(min(player.games or GAMES, GAMES), player.training))


def run_page(page):
    # Blocks share one `__main__` and import from the folder, as a notebook's cells do.
    notebook = types.ModuleType("__main__")
    runner, sys.modules["__main__"] = sys.modules["__main__"], notebook
    sys.path[0] = os.getcwd()
    with tempfile.TemporaryDirectory() as programs:
        program = Path(programs, "gamesim")
        program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, runner.__file__])} gamesim "$@"\n')
        program.chmod(0o755)
        os.environ["PATH"] = os.pathsep.join([programs, str(Path(sys.executable).parent), os.environ["PATH"]])
        for kind, place, text in steps_of(page):
            if kind == "file":
                Path(place).parent.mkdir(parents=True, exist_ok=True)
                Path(place).write_text(text, "utf-8")
            elif kind == "python":
                exec(compile("\n" * place + text, str(page), "exec"), vars(notebook))
            elif not shell_block_passes(text):
                sys.exit(f"{page.name}, line {place}: this block failed:\n{text}")


def shell_block_passes(text):
    commands = [PLAIN_COMMAND.fullmatch(line) for line in text.splitlines() if line]
    if not all(commands):
        return subprocess.run(["bash", "-ec", text]).returncode == 0
    return all(status_of(shlex.split(command[1]), command[2]) == 0 for command in commands)


def status_of(arguments, output=None):
    with ExitStack() as stack:
        if output:
            stack.enter_context(redirect_stdout(stack.enter_context(open(output, "w", encoding="utf-8"))))
        status = run_program(app, arguments)
    # So few games seldom decide a check.
    return 0 if status == UNDECIDED else status


if __name__ == "__main__":
    cut_down()
    if sys.argv[1] == "page":
        run_page(Path(sys.argv[2]))
    else:
        sys.exit(status_of(sys.argv[2:]))
