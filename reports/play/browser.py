"""Opens a page, where there is a screen to open it on."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

_PATIENCE_SECONDS = 3.0


def open_page(page: Path) -> bool:
    """Whether a browser was started."""
    # Without a screen, Python would start a text browser, which takes over the terminal.
    if sys.platform not in ("win32", "darwin") and not any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY"))):
        return False
    opened = threading.Event()

    def start() -> None:
        with suppress(webbrowser.Error, OSError):
            if webbrowser.open(page.resolve().as_uri()):
                opened.set()

    # For some browsers, the call returns only when they are closed.
    thread = threading.Thread(target=start, daemon=True)
    thread.start()
    thread.join(_PATIENCE_SECONDS)
    return opened.is_set() or thread.is_alive()
