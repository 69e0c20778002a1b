"""Shows how far a run has come: a bar in a terminal or a notebook, an occasional line in a log."""

import sys
import threading
import time
from collections import Counter
from typing import Any

from ..notices import say
from .pacing import Pace, Task, games_by_pace, seconds_for

#: Once this share of the work is done, the cost of starting no longer misleads.
_TELLING_SHARE = 0.2


class Progress:
    """Counts games, from any thread. Without a `display` it shows nothing."""

    def __init__(self, display: "Display | None" = None) -> None:
        self._display = display
        self._lock = threading.Lock()
        self._piloted = 0
        self._has_variants = False
        # Games differ in cost, so they are counted by pace.
        self._due: Counter[Pace] = Counter()
        self._done: Counter[Pace] = Counter()
        self._since = time.monotonic()
        self._done_before: Counter[Pace] = Counter()
        #: When the first of the expected games came back, and what was done by then.
        self._first: tuple[float, Counter[Pace]] | None = None

    def expect(self, tasks: list[Task], piloted: int = 0) -> None:
        """Add these tasks to the work ahead, and some games that were played before they could be timed."""
        self._piloted += piloted
        self._has_variants |= any(task.trial.variant is not None for task in tasks)
        self._due.update(games_by_pace(tasks))
        self._since, self._done_before = time.monotonic(), self._done.copy()
        self._first = None

    def advance(self, task: Task, games: int) -> None:
        """Count some of a task's games as played."""
        with self._lock:
            self._done[task.pace] += games
            if games and self._first is None:
                self._first = time.monotonic(), self._done.copy()
            if self._display is not None and games:
                self._display.show(seconds_for(self._done) / seconds_for(self._due), self._in_words())

    def _in_words(self) -> str:
        count = f"{self._piloted + self._done.total():,} of {self._piloted + self._due.total():,} games"
        count += " (all variants)" * self._has_variants
        if self._done == self._due or (rate := self._rate()) is None:
            return count
        return f"{count}, {duration(seconds_for(self._due - self._done) * rate)} left"

    def _rate(self) -> float | None:
        """Seconds by the clock for each second of work. None while that would mostly time the start."""
        now, done = time.monotonic(), seconds_for(self._done - self._done_before)
        if self._first:
            arrived, first_games = self._first
            # Workers hand in their first games together, so a short time after that says nothing.
            if now - arrived >= arrived - self._since and (later := seconds_for(self._done - first_games)):
                return (now - arrived) / later
        is_telling = done >= _TELLING_SHARE * seconds_for(self._due - self._done_before)
        return (now - self._since) / done if is_telling else None

    def close(self) -> None:
        with self._lock:
            if self._display is not None:
                self._display.close()
            self._display = None


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(1, round(seconds))} s"
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 100 else f"{minutes // 60} h {minutes % 60} min"


class Display:
    """Plain lines, further and further apart, for a log."""

    def __init__(self, done: str = "Played") -> None:
        self._done = done
        self._pause = 5.0
        self._next = time.monotonic() + self._pause

    def show(self, share: float, words: str) -> None:
        if time.monotonic() >= self._next:
            say(f"{self._done} {words}")
            self._pause = min(2 * self._pause, 60)
            self._next = time.monotonic() + self._pause

    def close(self) -> None:
        pass


class TerminalBar(Display):
    """A bar that leaves no trace."""

    def __init__(self, doing: str = "Playing") -> None:
        from rich import console, progress

        self._bar = progress.Progress(
            doing,
            progress.BarColumn(bar_width=24),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.description}"),
            console=console.Console(file=sys.stderr),
            transient=True,
            refresh_per_second=5,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("", total=1.0)

    def show(self, share: float, words: str) -> None:
        self._bar.update(self._task, completed=share, description=words)
        self._bar.start()

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()


class NotebookBar(Display):
    """The browser's own progress element, which needs no widget extension."""

    def __init__(self) -> None:
        from IPython.display import display

        # Made in the cell's own thread, so that it appears under that cell.
        self._handle: Any = display(self._content(0.0, "Starting"), raw=True, display_id=True)
        self._next = 0.0
        self._latest: dict[str, str] = {"text/plain": "", "text/html": ""}

    @staticmethod
    def _content(share: float, words: str) -> dict[str, str]:
        return {"text/plain": words, "text/html": f'<progress value="{share:.3f}"></progress> {words}'}

    def show(self, share: float, words: str) -> None:
        self._latest = self._content(share, words)
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + 0.2
            self._handle.update(self._latest, raw=True)

    def close(self) -> None:
        self._handle.update(self._latest, raw=True)


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def display_for_here(doing: str = "Playing", done: str = "Played") -> Display:
    """The display that suits where this is running."""
    if in_notebook():
        return NotebookBar()
    return TerminalBar(doing) if sys.stderr is not None and sys.stderr.isatty() else Display(done)
