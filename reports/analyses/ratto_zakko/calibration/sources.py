"""Joins the observations of several files, or of a folder."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from .....sim.errors import InputError
from .....sim.sheets import SHEET_ENDINGS
from ....content import wording
from .observations import Observations, read_observations
from .sheet import MAX_ROWS, NoTimingsError

MAX_FILES = 1_000
_ENDINGS = (*SHEET_ENDINGS, ".json", ".jsonl")
#: Two files with fewer rows than this might agree by chance.
_LEAST_REPEATED = 5


def read_sources(paths: Sequence[str | os.PathLike[str]]) -> Observations:
    """The rows come sorted, so that no result depends on the order of the files or of their rows."""
    files, unrelated = _read_each(paths)
    repeats = _repeats(files)
    kept = {name: each for name, each in files.items() if name not in repeats and each.frame.height}
    if not kept:
        raise InputError(
            f"{wording.some([os.fspath(path) for path in paths])}: no usable observations. A file of "
            "timings needs the columns rule, time and correct, and a row for each response."
        )
    nameless = [name for name, each in kept.items() if len(kept) > 1 and (each.frame["player"] == "").all()]
    for name in nameless:
        kept[name] = replace(kept[name], frame=kept[name].frame.with_columns(player=pl.lit(name)))
    remarks = {
        "Passed over, since they hold no timings": unrelated,
        "Passed over, since another file has all of their rows": repeats,
        "Each read as one person's, since they name no player": nameless,
    }
    rows = pl.concat(each.frame for each in kept.values())
    frame = rows.unique("identity", keep="last", maintain_order=True).drop("identity")
    twice = rows.height - frame.height
    return Observations(
        frame.sort(pl.exclude("place"), maintain_order=True),
        [place for each in kept.values() for place in each.left_out],
        {row for each in kept.values() for row in each.not_counted},
        _shared_settings(kept),
        [
            *dict.fromkeys(text for each in kept.values() for text in each.readings),
            *(f"{remark}: {wording.some(names)}." for remark, names in remarks.items() if names),
            *[f"{wording.counted(twice, 'repeat')} of a response that was saved before: left out."]
            * (twice > 0),
        ],
    )


def _read_each(paths: Sequence[str | os.PathLike[str]]) -> tuple[dict[str, Observations], list[str]]:
    """The files' observations by name, and the names of a folder's files that are about something else."""
    given = [os.fspath(path) for path in paths]
    names = list(dict.fromkeys(name for path in given for name in _files_at(path)))
    if len(names) > MAX_FILES:
        raise InputError(f"{len(names):,} files are over the limit of {MAX_FILES:,}. Join some of them.")
    files, unrelated, rows = {}, {}, 0
    for name in names:
        try:
            files[name] = read_observations(name)
        except NoTimingsError as error:
            if name in given:
                raise
            unrelated[name] = error
            continue
        if (rows := rows + files[name].frame.height) > MAX_ROWS:
            raise InputError(f"With {name}, the files are over the limit of {MAX_ROWS:,} rows. Use fewer.")
    if unrelated and not files:
        raise next(iter(unrelated.values()))
    return files, list(unrelated)


def _files_at(path: str) -> list[str]:
    folder = Path(os.path.expanduser(path))
    if not path or not os.path.isdir(folder):
        return [path]
    try:
        # Excel and macOS leave hidden files beside the real ones.
        shown = [each for each in sorted(folder.iterdir()) if not each.name.startswith((".", "~$"))]
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Name a folder that you may read."
        ) from None
    if names := [str(each) for each in shown if each.suffix.lower() in _ENDINGS and each.is_file()]:
        return names
    raise InputError(f"{path} holds no {wording.listed(_ENDINGS, 'or')} file. Name the folder that does.")


def _repeats(files: dict[str, Observations]) -> list[str]:
    """The copies, and the earlier saves of a sitting that went on."""
    kept: list[Counter[tuple[object, ...]]] = []
    repeats = []
    for name in sorted(files, key=lambda name: -files[name].frame.height):
        rows = Counter(files[name].frame["player", "rule", "seconds", "right"].rows())
        if rows.total() >= _LEAST_REPEATED and any(
            all(count <= other[row] for row, count in rows.items()) for other in kept
        ):
            repeats.append(name)
        else:
            kept.append(rows)
    return repeats


def _shared_settings(files: dict[str, Observations]) -> set[str]:
    seen: dict[str, tuple[str, str]] = {}
    for name, each in files.items():
        for pair in sorted(each.settings):
            first, first_name = seen.setdefault(pair.partition("=")[0], (pair, name))
            if first.casefold() != pair.casefold():
                raise InputError(
                    f"{first_name} was played with {first[:60]}, and {name} with {pair[:60]}. "
                    "Calibrate each set of rules apart."
                )
    return {pair for pair, _ in seen.values()}
