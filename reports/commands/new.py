"""`gamesim new`: a working card game to start from."""

import json
import os
from pathlib import Path

from ...sim.errors import InputError
from ...sim.runs.commands import pasteable
from ..starter.files import check_is_folder, rendered, write_missing

_FILES = ("game.py", "cards.csv", "balance.toml")
_LONGEST_NAME = 80


def new(name: str | os.PathLike[str]) -> str:
    """Write a small card game, its sheet and its limits into the folder `name`. No file is overwritten.

    Returns what was written and what was left.
    """
    text = os.fspath(name)
    home = Path(os.path.expanduser(text))
    title = Path(os.path.abspath(home)).name
    if not (text.strip() and text.isprintable() and 0 < len(title) <= _LONGEST_NAME):
        raise InputError(
            f"Name the game in 1 to {_LONGEST_NAME} plain characters, as in: gamesim new my-game"
        )
    if home.suffix == ".py":
        raise InputError(f"NAME is a folder for the game's files, so leave out .py: gamesim new {home.stem}")
    check_is_folder(home)
    files = {file: rendered(f"new-{file}", title=json.dumps(title, ensure_ascii=False)) for file in _FILES}
    lines = write_missing(home, files)
    return "\n".join([*lines, f"Next: {pasteable('gamesim', 'cards', home / 'game.py')}"])
