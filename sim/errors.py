"""The errors that reach users as a message, without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class GamesimError(Exception):
    """Something went wrong, and the message says what to do about it."""

    exit_status = 2


class InputError(GamesimError, ValueError):
    """An option, a setting or a file is wrong. The message is one line: the cause, then the fix."""


class PlayError(GamesimError):
    """A strategy or a game failed during play. The runner adds the command that reproduces it."""

    exit_status = 1

    def __init__(self, message: str, game_number: int) -> None:
        super().__init__(message, game_number)
        self.message = message
        self.game_number = game_number

    def __str__(self) -> str:
        return self.message


@contextmanager
def prefixed(start: str) -> Iterator[None]:
    """Begin the message of any `InputError` with this, such as the place of the mistake."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{start}{error}") from None


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = list(choices)
    message = f"Unknown {kind} {str(name)[:80]!r}."
    listed = len(names) <= 14
    by_lower_case = {choice.lower(): choice for choice in names}
    nearest = get_close_matches(str(name)[:80].lower(), by_lower_case, n=1, cutoff=0.6 if listed else 0.0)
    if nearest:
        message += f" Did you mean {by_lower_case[nearest[0]]!r}?"
    if listed and names:
        message += f" Choose from: {', '.join(names)}."
    return InputError(message)
