"""How the program prints and how it ends: one line for an error, and never a traceback for bad input."""

import codecs
import errno
import faulthandler
import gc
import io
import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from difflib import get_close_matches
from typing import NoReturn, TextIO

import typer

from ...sim.errors import GamesimError, InputError
from ...sim.exits import c_exit_failing, end_process, exits_refused
from ..content.text import one_line, printable

GAME_FAULT = 1
BAD_INPUT = 2
# As a shell reports a program that these signals ended.
INTERRUPTED = 130
PIPE_CLOSED = 141

_C_EXIT = "Error: Your code, or a library that it uses, called C's exit(). To find the game, add --jobs 2."
_LOOKALIKES = {"±": "+/-", "×": "x", "−": "-", "–": "-", "—": "-", "→": "->", "≤": "<=", "≥": ">=", "★": "*"}


def say(text: str) -> None:
    """Print to standard output."""
    print(printable(text), flush=True)


def complain(text: str) -> None:
    """Print to standard error, if anybody is still listening."""
    try:
        print(printable(text), file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


@contextmanager
def output_diverted() -> Iterator[None]:
    """Send standard output to standard error, even that of compiled libraries and other programs."""
    sys.stdout.flush()
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(output, 1)
        os.close(output)


def start_program() -> None:
    """Settings that suit a short-lived process, and that a library may not impose on its caller."""
    # Imports make a million objects that never die, which the usual threshold has searched over and over.
    gc.set_threshold(200_000, 20, 20)
    # Idle BLAS threads spin on the cores that play the games.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A crash in machine code then says where it was, if standard error is a real file.
    with suppress(OSError, RuntimeError):
        faulthandler.enable(all_threads=False)


def end_program(status: int) -> NoReturn:
    """Exit. After Ctrl-C, do so at once: a compile may still be running in another thread."""
    if status == INTERRUPTED:
        _flush_or_abandon(sys.stdout)
        end_process(status)
    gc.freeze()  # Spares the last collection, which would visit every object.
    sys.exit(status)


def run_program(app: typer.Typer, arguments: Sequence[str]) -> int:
    """Run the command that `arguments` name, and return the exit status."""
    _survive_any_encoding()
    try:
        command = typer.main.get_command(app)
        with (
            command.make_context("gamesim", list(arguments)) as context,
            exits_refused(),
            c_exit_failing(_C_EXIT, GAME_FAULT),
        ):
            return command.invoke(context) or 0
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        complain(f"Error: {_usage_message(error)}")
        return BAD_INPUT
    except GamesimError as error:
        complain(f"Error: {one_line(str(error)) if isinstance(error, InputError) else error}")
        return error.exit_status
    except SystemExit as stop:
        from ...sim.plugins import failure_in_words

        complain(f"Error: Your code tried to end the program: {failure_in_words(stop)}. Take that call out.")
        return GAME_FAULT
    except KeyboardInterrupt as stop:
        complain(" ".join(["Stopped.", *map(str, stop.args), *getattr(stop, "__notes__", [])]))
        return INTERRUPTED
    except BrokenPipeError:
        _abandon(sys.stdout)
        return PIPE_CLOSED
    except OSError as error:
        complain(f"Error: {_system_message(error)}")
        _flush_or_abandon(sys.stdout)
        return BAD_INPUT


def _usage_message(error: typer.TyperException) -> str:
    context = getattr(error, "ctx", None)
    message = one_line(error.format_message())
    if nearest := get_close_matches(
        getattr(error, "option_name", ""), getattr(error, "possibilities", None) or []
    ):
        message = f"{message.partition(' (')[0]}. Did you mean {nearest[0]}?"
    ending = "" if message.endswith((".", "?")) else "."
    return f"{message}{ending} See: {context.command_path if context else 'gamesim'} --help"


def _system_message(error: OSError) -> str:
    place = f" ({error.filename})" if error.filename else ""
    message = one_line(f"{error.strerror or error}{place}.")
    # Polars reports a full disk without its number.
    if error.errno in (errno.ENOSPC, errno.EDQUOT) or "No space left" in message:
        message += " Free some space, then repeat the command, with --resume if it plays games."
    return message


def _flush_or_abandon(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        _abandon(stream)


def _abandon(stream: TextIO) -> None:
    """Python flushes the stream again as it exits, which must not fail a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _survive_any_encoding() -> None:
    codecs.register_error("gamesim.lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="gamesim.lookalike")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    """The nearest ASCII for a character that the terminal cannot show."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(character) or unaccented or "?", error.start + 1
