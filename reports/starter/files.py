"""Fills in the starter files, and writes those that are not there yet."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2

from ...sim.errors import InputError


def rendered(template: str, **values: Any) -> str:
    """`NAME.jinja` of this folder."""
    # GitHub's workflows use Jinja's usual braces themselves.
    templates = jinja2.Environment(
        "<%", "%>", "<<", ">>",
        loader=jinja2.PackageLoader(__package__, "."),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )  # fmt: skip
    return templates.get_template(f"{template}.jinja").render(**values)


def check_is_folder(home: Path) -> None:
    if home.exists() and not home.is_dir():
        raise InputError(f"{home} is a file. Name a folder for the starter files.")


def write_missing(home: Path, files: Mapping[str, str]) -> list[str]:
    """For each file, a line that says whether it was written or left."""
    return [
        f"Wrote {home / name}" if _write_new(home / name, text) else f"Left {home / name} as it was"
        for name, text in files.items()
    ]


def _write_new(path: Path, text: str) -> bool:
    """False if something is there already."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("x", encoding="utf-8", newline="\n")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(text)
    except OSError:
        # Half a file would be taken for the designer's own next time.
        path.unlink()
        raise
    return True
