"""The files that a run writes beside its rows, which a user may edit, or name in a later command."""

import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..notices import say
from .commands import command_line
from .folder import earlier_home, in_the_way, save_manifest, unused, write_whole, writing
from .layout import RESERVED_FOLDERS
from .manifest import Manifest


def write_owned(folder: Path, manifest: Manifest, name: str, content: bytes) -> Path:
    """Write a file as this run's, keeping a version that may be the user's. The caller holds the lock."""
    path = folder / name
    if os.path.lexists(path) and name not in manifest.files and name not in manifest.inherited:
        raise in_the_way(path)
    with writing(path):
        before = path.read_bytes() if path.exists() else None
    written = manifest.checksums.get(name)
    if before is not None and before != content and zlib.crc32(before) != written:
        _keep(folder, manifest, name, before, is_edited=written is not None)
    if name not in manifest.files:
        # Listed first, so that a crash cannot leave a file that seems to be somebody else's.
        manifest.files.append(name)
        manifest.checksums[name] = zlib.crc32(content if before is None else before)
        save_manifest(folder, manifest, durable=False)
    if before != content:
        write_whole(folder, name, content)
    if manifest.checksums.get(name) != zlib.crc32(content):
        manifest.checksums[name] = zlib.crc32(content)
        save_manifest(folder, manifest, durable=False)
    return path


def _keep(folder: Path, manifest: Manifest, name: str, content: bytes, is_edited: bool) -> None:
    path = folder / name
    if is_edited:
        copy = unused(path.with_name(f"{path.stem}-edited{path.suffix}"))
        write_whole(folder, copy.relative_to(folder), content)
        say(f"{path} had been edited. Your version is kept as {copy}")
        return
    # Release 0.1 stored no checksums, so any of its files may have been edited.
    home = Path(f"{earlier_home(folder, manifest)}_reports")
    if not home.exists():
        say(f"The report's files are written afresh. In case you edited any, the old ones are kept in {home}")
    write_whole(folder, unused(home / name).relative_to(folder), content)


def lasting_files(folder: Path, names: Iterable[str]) -> list[str]:
    """Those of these files that stay in place when their run is moved away."""
    return [
        name for name in dict.fromkeys(names) if _is_for_later_runs(Path(name)) and (folder / name).is_file()
    ]


def _is_for_later_runs(file: Path) -> bool:
    """A rules file, a trained player, or a tuned copy of a card sheet."""
    is_sheet = file.name.startswith("tuned") and file.parent.name not in RESERVED_FOLDERS
    return is_sheet or file.suffix in (".toml", ".npz")


def inherit(
    folder: Path, manifest: Manifest, names: Iterable[str], copies: Path, checksums: dict[str, int]
) -> None:
    """Note that these files have stayed, and that their copies are in the folder `copies`."""
    for name in names:
        manifest.inherited.setdefault(name, (copies / name).relative_to(folder).as_posix())
        if name in checksums:
            manifest.checksums[name] = checksums[name]


def cite_copies(folder: Path, manifest: Manifest) -> None:
    """Have the run's command line name the copies, since a later run may write the files anew."""
    copies = {os.path.realpath(folder / name): folder / copy for name, copy in manifest.inherited.items()}

    def cited(value: Any) -> Any:
        if isinstance(value, list):
            return [cited(item) for item in value]
        if isinstance(value, str) and _is_for_later_runs(Path(value)):
            copy = copies.get(os.path.realpath(os.path.expanduser(value)))
            return str(copy) if copy and copy.is_file() else value
        return value

    options = {key: cited(value) for key, value in manifest.options.items()}
    manifest.command_line = command_line(manifest.command, options)
