"""Gets games ready to play, and explains the wait if that takes a compile."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from ..notices import say
from ..protocol import Matchup
from .waiting import wait_for


@contextmanager
def compile_explained() -> Iterator[None]:
    """Within this, the first compile is announced."""
    from ..compiling import compile_listeners

    announced = threading.Event()

    def announce() -> None:
        if not announced.is_set():
            announced.set()
            say("Compiling to machine code: about 30 s the first time, then only when the code changes.")

    compile_listeners.append(announce)
    try:
        yield
    finally:
        compile_listeners.remove(announce)


def prepare(matchups: Iterable[Matchup]) -> None:
    """Prepare each game in another thread, because the compiler does not heed Ctrl-C for seconds on end."""
    for matchup in matchups:
        wait_for(partial(matchup.game.prepare, matchup))
