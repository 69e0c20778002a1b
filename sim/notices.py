"""Tells the user something while a command is at work."""

import sys
from contextlib import suppress


def say(message: str) -> None:
    """Print to standard error. A closed stream does not stop a run."""
    with suppress(OSError, ValueError):
        print(message, file=sys.stderr, flush=True)
