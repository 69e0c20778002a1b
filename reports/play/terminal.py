"""The conversation with a person who plays a step game."""

import io
import re
import shutil
import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ...sim.errors import PlayError
from ..content.text import one_line, printable
from ..content.wording import counted
from ..output.text_tables import wrapped
from .hints import hint
from .layout import labelled, laid_out
from .menu import Menu
from .session import Session
from .table import Table
from .telling import event_lines, opening, result_lines, rules_lines
from .views import NOTHING, Plain

_WIDEST = 110
_MOST_LISTED = 60
_COMMAND = re.compile(r"/?(undo|u)(?: ?([0-9]{1,9}))?|/?(hint|view|all|rules|help|\?|quit|q|exit)")
_HELP: dict[str, Plain] = {
    "2, or #2": "Take the second option. Where the options are numbers, 2 is the option that reads 2",
    "its text": "Take that option. Part of it will do, and lists them if several match",
    "Enter": "Take the only option",
    "undo": "Take back your last move, or with undo 3 your last three. The deal and dice stay the same",
    "hint": "What a learned player prefers",
    "view": "Show your view and options again",
    "all": "List every option",
    "rules": "The game's description, settings and cards",
    "quit": "Stop",
    "/quit": "With a slash, a word is a command even if an option has that name",
}


class _Leaving(Exception):
    """The person has quit, or the input has ended."""


def play_in_terminal(table: Table, command: str) -> None:
    """Play one game. `command` plays the same deal again."""
    again = f"To play this deal again: {command}"
    _prepare_input()
    try:
        _Conversation(table, again).run()
    except _Leaving as leaving:
        _show([str(leaving), again])
    except KeyboardInterrupt:
        _show(["", again])
        if not _in_notebook():
            raise
    except PlayError as error:
        raise PlayError(f"{error}\nSeats count from 0 in this message. {again}", error.game_number) from error


class _Conversation:
    def __init__(self, table: Table, again: str) -> None:
        self._session = Session(table.matchup, table.person)
        self._adviser, self._again = table.adviser, again

    def run(self) -> None:
        session = self._session
        words = "undo, hint, rules, help or quit" if self._adviser else "undo, rules, help or quit"
        _say(*opening(session), f"Type an option's number or its text, or {words}.")
        self._advance(None)
        while True:
            if session.decision:
                self._take_turn(Menu(session.decision.options))
            elif not self._finish():
                return

    def _advance(self, place: int | None) -> None:
        for number, event in enumerate(self._session.advance(place)):
            _show([""] * (number == 0) + event_lines(event, self._session.person, _width()))

    def _take_turn(self, menu: Menu) -> None:
        """Ask until the position changes."""
        self._show_position(menu)
        while True:
            typed = _read(_prompt(menu))
            places = menu.named(typed) if typed else [0] * (len(menu.options) == 1)
            if not places and (command := _COMMAND.fullmatch(typed.casefold())):
                if not command[1]:
                    self._obey(command[3], menu)
                elif self._undo(int(command[2] or 1)):
                    return
                continue
            places = places or menu.containing(typed)
            if len(places) == 1:
                return self._advance(places[0])
            if places:
                _say(f"{len(places):,} options match. Type the number of one:")
                _show_options(menu, places)
            else:
                wrong = f"{one_line(typed)[:40]!r} is not an option. " if typed else ""
                _say(f"{wrong}Type {_choices(menu)}, an option's text, or help.")

    def _obey(self, command: str, menu: Menu) -> None:
        if command in ("quit", "q", "exit"):
            raise _Leaving("You left the game.")
        if command == "view":
            self._show_position(menu)
        elif command == "all":
            _show(menu.lines(range(len(menu.options)), _width() - 2), indent=2)
        elif command == "rules":
            _show(rules_lines(self._session, _width() - 2), indent=2)
        elif command != "hint":
            _show(labelled(_HELP, _width() - 2), indent=2)
        elif self._adviser:
            _show(hint(self._adviser, self._session, menu))
        else:
            _say("Hints come from a learned player. Start with --strategy learned, or with a player.npz.")

    def _undo(self, moves: int) -> bool:
        if not (moves := min(moves, self._session.moves)):
            _say("There is nothing to undo.")
            return False
        if self._session.undo(moves):
            _say(f"Took back {counted(moves, 'move')}.")
        else:
            _say(
                "Warning: The game went another way when it was played again, so this is not the position "
                "that you had. The game or a bot uses chance other than its dice, or keeps something from "
                "one game to the next. Check it with gamesim verify."
            )
        return True

    def _show_position(self, menu: Menu) -> None:
        session, decision = self._session, self._session.decision
        assert decision
        _heading(f"Your move {session.moves + 1}, as seat {session.person + 1}")
        _show_view(decision.view)
        if decision.is_joint:
            _say("", "Others choose at the same time.")
        else:
            _show([""])
        _show_options(menu, range(len(menu.options)))

    def _finish(self) -> bool:
        """Tell the result. True if the person then goes back."""
        session = self._session
        result = result_lines(session, _width() - 2)
        _heading("The end")
        if session.view is not None:
            _show_view(session.view)
        _show(["", *result, self._again])
        if not session.moves:
            return False
        try:
            command = _COMMAND.fullmatch(_read("Press Enter to finish, or type undo: ").casefold())
        except _Leaving:
            return False
        return bool(command and command[1] and self._undo(int(command[2] or 1)))


def _choices(menu: Menu) -> str:
    mark, count = "#" * menu.has_numbers, len(menu.options)
    return f"{mark}1 to {mark}{count}" if count > 1 else f"{mark}1"


def _prompt(menu: Menu) -> str:
    if len(menu.options) == 1:
        return "Your choice (Enter takes it): "
    return f"Your choice ({'the value itself, or ' * menu.has_numbers}{_choices(menu)}): "


def _show_options(menu: Menu, places: Sequence[int]) -> None:
    _show(menu.lines(places[:_MOST_LISTED], _width() - 2), indent=2)
    if (more := len(places) - _MOST_LISTED) > 0:
        _say(f"And {more:,} more. Type part of an option to find it, or all to list every one.")


def _show_view(view: Plain) -> None:
    if not view or view == NOTHING:
        view = "Your view is empty."
    _show(
        (labelled(view, _width() - 2) if isinstance(view, dict) else laid_out(view, _width() - 2)), indent=2
    )


def _heading(text: str) -> None:
    _show(["", f"--- {text} ---"])


def _say(*paragraphs: str) -> None:
    _show(line for paragraph in paragraphs for line in wrapped(one_line(paragraph), _width()))


def _show(lines: Iterable[str], indent: int = 0) -> None:
    print(printable("\n".join((" " * indent + line).rstrip() for line in lines)), flush=True)


def _prepare_input() -> None:
    # Polars makes a read go on after Ctrl-C, which would then do nothing until Enter is pressed.
    if hasattr(signal, "siginterrupt"):
        signal.siginterrupt(signal.SIGINT, True)
    # One stray byte would otherwise cost all the input that was read along with it.
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        with suppress(OSError, ValueError):
            sys.stdin.reconfigure(errors="replace")


def _read(prompt: str) -> str:
    try:
        typed = input(prompt)
    except BrokenPipeError:
        raise
    # The last three: input is closed, or this is a notebook that runs with nobody there.
    except (EOFError, OSError, RuntimeError, ValueError):
        _show([""])
        raise _Leaving("The input ended before the game did.") from None
    typed = typed.replace("\ufeff", "").strip()
    # A terminal and a notebook show what was typed themselves.
    if not _in_notebook() and not (sys.stdin.isatty() and sys.stdout.isatty()):
        _show([one_line(typed)[:200]])
    return typed


def _in_notebook() -> bool:
    return type(sys.stdout).__module__.startswith("ipykernel")


def _width() -> int:
    return max(min(shutil.get_terminal_size((100, 24)).columns - 1, _WIDEST), 30)
