"""Gets games ready to play, and explains the wait if that takes a compile."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..protocol import Matchup
from .progress import say


@contextmanager
def compile_explained() -> Iterator[None]:
    """Within this, the first compile is announced."""
    from ..compiling import compile_listeners

    announced = threading.Event()

    def announce() -> None:
        if not announced.is_set():
            announced.set()
            say("Compiling the rules to machine code. This takes up to a minute, the first time only.")

    compile_listeners.append(announce)
    try:
        yield
    finally:
        compile_listeners.remove(announce)


def prepare(matchups: Iterable[Matchup]) -> None:
    """Prepare each game in another thread, because the compiler does not heed Ctrl-C for seconds on end."""
    errors: list[BaseException] = []
    finished = threading.Event()

    def prepare_all() -> None:
        try:
            for matchup in matchups:
                matchup.game.prepare(matchup)
        except BaseException as error:
            errors.append(error)
        finished.set()

    threading.Thread(target=prepare_all, daemon=True).start()
    while not finished.wait(0.1):
        pass
    if errors:
        raise errors[0]
