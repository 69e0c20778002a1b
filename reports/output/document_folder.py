"""The folder of a document that belongs to no run. It lists its own files, and touches no others."""

import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ...sim.errors import InputError
from ...sim.notices import say
from ...sim.runs.folder import locked, unused, write_whole, writing
from ...sim.runs.layout import MANIFEST

LIST, FORMAT = ".gamesim-document.json", 1


class _Written(BaseModel):
    format: int = FORMAT
    #: By path, the checksums that a file may have if nobody has edited it.
    files: dict[str, list[int]] = {}


def check_folder(folder: Path, names: list[Path]) -> None:
    """Refuse a run's folder, and one where these files would replace somebody else's."""
    if os.path.lexists(folder / MANIFEST):
        raise InputError(f"{folder} holds a run, whose report this would replace. Choose another --out.")
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder} is a file, and --out names a folder. Choose another --out.")
    own = _written(folder).files
    for name in names:
        if os.path.lexists(folder / name) and name.as_posix() not in own:
            raise InputError(
                f"{folder / name} is in the way, and gamesim report did not write it. "
                "Move it, or choose another folder with --out."
            )


def write_document(folder: Path, files: Mapping[Path, bytes]) -> None:
    """Put these files in place of the folder's earlier document. One that was edited is kept."""
    check_folder(folder, list(files))
    with locked(folder), writing(folder):
        before = _written(folder).files
        after = {name.as_posix(): [zlib.crc32(content)] for name, content in files.items()}
        # Listed first, so that a crash cannot leave a file that seems to be somebody else's.
        _save(folder, {name: before.get(name, []) + after.get(name, []) for name in before | after})
        for name, content in files.items():
            if (path := folder / name).exists() and not _has(path, before.get(name.as_posix(), [])):
                copy = path.rename(unused(path.with_name(f"{path.stem}-edited{path.suffix}")))
                say(f"{path} had been edited. Your version is kept as {copy}")
            write_whole(folder, name, content)
        for stale in before.keys() - after.keys():
            path = folder / stale
            if path.resolve().is_relative_to(folder.resolve()) and _has(path, before[stale]):
                path.unlink()
                with suppress(OSError):
                    path.parent.rmdir()
                    path.parent.parent.rmdir()
        _save(folder, after)


def _has(path: Path, checksums: list[int]) -> bool:
    return path.is_file() and zlib.crc32(path.read_bytes()) in checksums


def _written(folder: Path) -> _Written:
    try:
        written = _Written.model_validate_json((folder / LIST).read_bytes())
    except (OSError, ValidationError):
        return _Written()
    if written.format > FORMAT:
        raise InputError(f"A newer gamesim wrote the document in {folder}. Upgrade, or choose another --out.")
    return written


def _save(folder: Path, files: dict[str, list[int]]) -> None:
    write_whole(folder, LIST, _Written(files=files).model_dump_json(indent=1).encode())
