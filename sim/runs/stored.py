"""A run as it lies on disk, for analysis."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import polars as pl

from ..catalog import BUILT_IN_GAMES, find_game
from ..errors import InputError, unknown
from ..protocol import Game, Matchup
from ..rules import SettingInfo, list_settings
from ..rules.loading import restored_rules
from . import layout
from .commands import pasteable
from .folder import earlier_home, locked
from .manifest import Manifest, TrialEntry, inside_folder, read_manifest
from .progress import in_notebook
from .row_limit import check_rows
from .stand_in import StandInGame, StoredRules, stored_settings
from .strategy_files import read_copy
from .trial import TrialKey
from .written import write_owned

#: What this process played, by run id, game and variant. A notebook's games exist nowhere else.
played_here: dict[tuple[str, TrialKey], Matchup] = {}


class StoredRun:
    """One run. It stays that run when a later one takes its place in the folder."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._folder = folder.absolute()
        self._manifest = manifest
        #: `run.json` as last read, while the lock keeps others from changing it.
        self._on_disk: Manifest | None = None
        self.id = manifest.id
        self.version = manifest.gamesim_version
        self.timing = manifest.timing
        self.command = manifest.command
        self.options = manifest.options
        self.command_line = manifest.command_line
        self.notes = manifest.notes
        self.warnings = manifest.warnings
        self.complete = manifest.complete and not any(trial.missing() for trial in manifest.trials)
        self.trials = [StoredTrial(self, entry) for entry in manifest.trials]

    @property
    def folder(self) -> Path:
        """Where the run is now: relative, if that is under the current folder."""
        if not self._is_in(self._folder):
            home = earlier_home(self._folder, self._manifest)
            if not self._is_in(home):
                raise InputError(
                    f"The run that was in {self._folder} has been moved or deleted. Load it again."
                )
            self._folder = home
        return (
            self._folder.relative_to(Path.cwd()) if self._folder.is_relative_to(Path.cwd()) else self._folder
        )

    def _is_in(self, folder: Path) -> bool:
        try:
            with open(folder / layout.MANIFEST, "rb") as file:
                # The id stands near the top, which spares reading a long file for every query.
                return f'"{self.id}"'.encode() in file.read(200) or read_manifest(folder).id == self.id
        except (OSError, InputError):
            return False

    def trials_of(self, game_name: str) -> list["StoredTrial"]:
        return [trial for trial in self.trials if trial.entry.game.name == game_name]

    def main(self, game_name: str | None = None) -> "StoredTrial":
        """The trial that is not a variant, of this game or else of the first."""
        game_name = game_name or self.trials[0].entry.game.name
        for trial in self.trials_of(game_name):
            if trial.variant is None:
                return trial
        raise InputError(f"{self.folder} has no main run of {game_name}. Name one of its games or variants.")

    def require_complete(self) -> None:
        """Refuse a partial run."""
        if not self.complete:
            raise InputError(
                f"The run in {self.folder} is incomplete. {how_to_finish(self.folder, self._manifest)}"
            )

    @staticmethod
    def game_folder(game_name: str) -> Path:
        """A game's folder, relative to the run's."""
        return layout.game_folder(game_name)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs from moving this one, as while its report is written."""
        if self._on_disk is not None:
            yield
            return
        with locked(self.folder, again=True):
            self._on_disk = read_manifest(self.folder)
            try:
                yield
            finally:
                self._on_disk = None

    def write(self, relative: str | Path, content: str | bytes) -> Path:
        """Write a file that belongs to this run, and so moves with it. No other file is overwritten."""
        name = inside_folder(Path(relative).as_posix())
        with self.locked():
            folder, manifest = self.folder, self._on_disk
            assert manifest is not None
            path = write_owned(
                folder, manifest, name, content.encode() if isinstance(content, str) else content
            )
            # A run that is still open saves its own copy again.
            self._manifest.files[:] = manifest.files
            self._manifest.checksums.update(manifest.checksums)
            return path


class StoredTrial:
    """One matchup's rows, and what they were played with."""

    def __init__(self, run: StoredRun, entry: TrialEntry) -> None:
        self._run = run
        self._chunks = sorted(
            (chunk for chunk in entry.chunks if chunk.first_game < entry.games),
            key=lambda chunk: chunk.first_game,
        )
        self.entry = entry
        self.variant = entry.variant
        self.tags: Mapping[str, Any] = entry.tags
        self.strategies = tuple(entry.strategies)
        self.strategy_references = tuple(entry.strategy_references)
        self.seats = len(entry.strategies)
        self.seed = entry.seed
        self.dice_seed = entry.dice_seed
        self.rotate = entry.rotate
        self.by_team = entry.by_team
        self.choices = entry.choices
        self.is_built_in = entry.game.reference in BUILT_IN_GAMES
        self.games_per_deal = entry.games_per_deal
        #: How many games the tables hold. In a partial run, fewer than were asked for.
        self.games = entry.games - sum(len(gap) for gap in entry.missing())
        self.table_names = tuple(dict.fromkeys(name for chunk in self._chunks for name in chunk.tables))
        self._last_game = entry.games - 1
        #: The very matchup, if this process played it.
        self.matchup = played_here.get((run.id, entry.key))

    @cached_property
    def game(self) -> Game:
        """The game. One of the user's is never loaded for this: a stand-in says what was stored of it."""
        if self.matchup is not None:
            return self.matchup.game
        stored = self.entry.game
        return find_game(stored.reference) if self.is_built_in else StandInGame(stored, self.seats)

    @cached_property
    def rules(self) -> Any:
        """The rules. With a stand-in, their sections are plain dicts."""
        if self.matchup is not None:
            return self.matchup.rules
        if self.is_built_in:
            with suppress(InputError):
                return restored_rules(self.game, self.entry.rules)
        return StoredRules(**self.entry.rules)

    @cached_property
    def settings(self) -> list[SettingInfo]:
        """Every setting that was in use."""
        return list_settings(self.game, self.rules) if self.is_built_in else stored_settings(self.entry)

    def strategy_files(self) -> list[bytes | None]:
        """For each seat, the content of the file that its strategy played by. Empty if no seat had one."""
        folder = self._run.folder
        copies = {name: read_copy(folder, name) for name in self.entry.strategy_files if name}
        for name in (name for name, content in copies.items() if content is None):
            raise InputError(
                f"{folder / name}, the copy of a player, is missing or damaged. Restore it, or run again."
            )
        return [copies.get(name or "") for name in self.entry.strategy_files]

    def table(self, name: str) -> pl.LazyFrame:
        """A raw table, in game order."""
        if name not in self.table_names:
            raise unknown("table", name, self.table_names)
        folder = self._run.folder.absolute()
        files = [chunk.tables[name] for chunk in self._chunks if name in chunk.tables]
        sample = max((chunk for chunk in self._chunks if name in chunk.tables), key=lambda each: each.games)
        check_rows(self.entry.game.title, self.games, folder / sample.tables[name].path, sample.games)
        scans = [
            pl.scan_parquet([folder / file.path for file in alike], glob=False, hive_partitioning=False)
            for _, alike in groupby(files, key=lambda file: file.schema_crc32)
        ]
        rows = scans[0] if len(scans) == 1 else pl.concat(scans, how="diagonal_relaxed")
        if self._chunks[-1].first_game + self._chunks[-1].games > self._last_game + 1:
            rows = rows.filter(pl.col("game") <= self._last_game)
        return rows if self.variant is None else rows.drop("variant")

    def __repr__(self) -> str:
        return f"<{self.games:,} games of {self.entry.game.name}, {self.variant or 'main run'}>"


def read_run(folder: str | os.PathLike[str]) -> StoredRun:
    """The run stored in this folder, with every file checked. It may be partial: see `complete`."""
    path = Path(os.path.expanduser(folder))
    if path.name == layout.MANIFEST and path.is_file():
        path = path.parent
    if not os.path.isfile(path / layout.MANIFEST):
        near = [other for other in (path.parent, path / "results") if os.path.isfile(other / layout.MANIFEST)]
        fix = f"Did you mean {near[0]}?" if near else "Name the folder that was given as --out."
        raise InputError(f"There are no results in {path}: it has no {layout.MANIFEST}. {fix}")
    manifest = read_manifest(path)
    for file in manifest.chunk_files():
        if not file.is_intact(path):
            state = "damaged" if (path / file.path).exists() else "missing, so the run is damaged"
            raise InputError(
                f"{path / file.path} is {state}. To play it again: {resume_command(path, manifest)}"
            )
    return StoredRun(path, manifest)


def resume_command(folder: Path, manifest: Manifest) -> str:
    if own_way := manifest.notes.get("in_place_of_resume"):
        return str(own_way)
    if manifest.needs_python or in_notebook():
        return f"repeat the call of gamesim.{manifest.command} with out={str(folder)!r}, resume=True"
    cluster = ("--scheduler", address) if (address := manifest.options.get("scheduler")) else ()
    return f"{manifest.command_line} {pasteable(*cluster, '--out', folder, '--resume')}"


def how_to_finish(folder: Path, manifest: Manifest) -> str:
    asked = sum(trial.games for trial in manifest.trials)
    stored = asked - sum(len(gap) for trial in manifest.trials for gap in trial.missing())
    return f"{stored:,} of {asked:,} games are stored. To finish: {resume_command(folder, manifest)}"
