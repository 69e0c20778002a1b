"""Keeps a run's chunks in its folder as they finish."""

import os
import time
import zlib
from bisect import insort
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from ..errors import InputError
from ..inputs import parse_count
from ..notices import say
from . import layout
from .chunks import Chunk
from .entries import add_reads, run_difference, trial_difference
from .folder import (
    check_room,
    move_files,
    move_to_earlier,
    own_chunks,
    retried,
    save_manifest,
    unused,
    write_whole,
    writing,
)
from .manifest import ChunkEntry, FileEntry, Manifest, TrialEntry, read_manifest
from .written import cite_copies, inherit, lasting_files

_SAVE_EVERY_SECONDS = 0.5


class Store:
    """A locked folder and the run that is going into it. Nothing there changes before `begin`."""

    def __init__(self, folder: Path, manifest: Manifest, resume: bool) -> None:
        self.folder = folder
        self.manifest = manifest
        self.has_begun = False
        self._next_save = 0.0
        self._found = None
        if os.path.lexists(folder / layout.MANIFEST):
            self._found = read_manifest(folder, "Move it away, or choose another folder with --out.")
        self._resumed = self._found if resume else None
        self.resumed_notes = self._resumed.notes if self._resumed else {}
        self._has_old_reports = bool(self._resumed and self._resumed.files)
        if self._resumed:
            self._refuse(run_difference(self._resumed, manifest))
            manifest.id, manifest.timing = self._resumed.id, self._resumed.timing
            manifest.files, manifest.trials = self._resumed.files, self._resumed.trials
            manifest.checksums, manifest.inherited = self._resumed.checksums, self._resumed.inherited
            manifest.warnings = self._resumed.warnings
            cite_copies(folder, manifest)
        elif resume:
            say(f"There is no run to resume in {folder}, so this one starts from the beginning.")
        self._unasked = {trial.key: trial for trial in manifest.trials}

    def check(self, entries: list[TrialEntry]) -> None:
        """Refuse trials that do not continue what is stored, or for which there is no room."""
        for entry in entries:
            if known := self.manifest.find(entry.key):
                self._refuse(trial_difference(known, entry) or self._shrinking(known, entry))
        self._refuse(self._other_trials(entries))
        if self.has_begun:
            new_games = {entry.game.name for entry in entries} - {t.game.name for t in self.manifest.trials}
            check_room(self.folder, self.manifest, (), new_games)
            return
        reports = () if self.manifest.options.get("report") is False else layout.REPORTS
        check_room(self.folder, self._found, reports, {entry.game.name for entry in entries})

    def check_room_for(self, names: Iterable[str]) -> None:
        """Refuse if a file that no run here wrote has one of these names."""
        owner = self.manifest if self.has_begun else self._found
        check_room(
            self.folder, owner, [name for name in names if not (owner and name in owner.inherited)], ()
        )

    def check_all_asked(self) -> None:
        """Refuse to end a resumed run that holds trials which this command did not ask for."""
        if self._unasked:
            self._refuse(_also_has(next(iter(self._unasked.values()))))

    def _other_trials(self, entries: list[TrialEntry]) -> str | None:
        """The same command asks for the same trials together, and for a new one only after all the old."""
        asked = {entry.key for entry in entries}
        left = [trial for key, trial in self._unasked.items() if key not in asked]
        if not left or asked <= {trial.key for trial in self.manifest.trials}:
            # To reach a precision, a command first tries out some of them.
            batches = {trial.batch for key, trial in self._unasked.items() if key in asked}
            left = [t for t in left if t.batch in batches and not self.manifest.options.get("precision")]
        return _also_has(left[0]) if left else None

    def _shrinking(self, known: TrialEntry, entry: TrialEntry) -> str | None:
        # A command may ask for a few games first and more later, so only --games itself can tell.
        before = self._resumed.options.get("games") if self._resumed else None
        now = self.manifest.options.get("games")
        if before and now and parse_count(now) < parse_count(before) and known.games_reached > entry.games:
            return f"it holds {known.games_reached:,} games, which is more than {entry.games:,}"
        return None

    def _refuse(self, difference: str | None) -> None:
        if difference:
            raise InputError(
                f"The run in {self.folder} cannot be continued: {difference}. "
                "Ask for the same again, or leave out --resume to start a new run."
            )

    def begin(self, entries: list[TrialEntry]) -> list[TrialEntry]:
        """Make room if this is the first time, and list these trials. Returns their entries in the run."""
        if self._found and not self._resumed and not self.has_begun:
            self._replace(self._found)
        if self._resumed and not self.has_begun:
            self._drop_unsound_chunks()
        batch = max((trial.batch + 1 for trial in self.manifest.trials), default=0)
        listed = [self._listed(entry, batch) for entry in entries]
        if self._has_old_reports and any(entry.missing() for entry in listed):
            self._retire_reports()
        self.manifest.seed = self.manifest.trials[0].seed if self.manifest.trials else None
        self.manifest.timing.finished = None
        self.save()
        self.has_begun = True
        return listed

    def _replace(self, earlier: Manifest) -> None:
        staying = lasting_files(self.folder, [*earlier.files, *earlier.inherited])
        home = move_to_earlier(self.folder, earlier, staying)
        inherit(self.folder, self.manifest, staying, home, earlier.checksums)
        cite_copies(self.folder, self.manifest)
        stays = "".join(
            f"\n{self.folder / name} also stays where it is." for name in staying if name in earlier.files
        )
        say(f"Moved the earlier run to {home}{stays}")

    def _listed(self, entry: TrialEntry, batch: int) -> TrialEntry:
        self._unasked.pop(entry.key, None)
        known = self.manifest.find(entry.key)
        if known is None:
            entry.batch = batch
            self.manifest.trials.append(entry)
            return entry
        known.games, known.tags = max(entry.games, known.games_reached), entry.tags
        return known

    def _drop_unsound_chunks(self) -> None:
        """Forget chunks that are damaged, and delete this run's files that `run.json` does not vouch for."""
        for trial in self.manifest.trials:
            sound = [
                c for c in trial.chunks if all(file.is_intact(self.folder) for file in c.tables.values())
            ]
            if lost := sum(chunk.games for chunk in trial.chunks) - sum(chunk.games for chunk in sound):
                say(f"{lost:,} stored games of {trial.game.title} are damaged, and will be played again.")
            trial.chunks = sound
        listed = {self.folder / file.path for file in self.manifest.chunk_files()}
        for path in set(own_chunks(self.folder, self.manifest)) - listed:
            with writing(path):
                retried(path.unlink, path)

    def _retire_reports(self) -> None:
        """Reports on fewer games must not pass for reports on the extended run."""
        target = unused(self.folder / layout.EARLIER / f"{datetime.now():%Y-%m-%d_%H-%M-%S}_reports")
        staying = lasting_files(self.folder, self.manifest.files)
        move_files(self.folder, self.manifest.files, target, staying)
        inherit(self.folder, self.manifest, staying, target, self.manifest.checksums)
        self.manifest.files, self._has_old_reports = [], False
        say(f"Moved the reports on the games so far to {target}")

    def keep(self, entry: TrialEntry, chunk: Chunk) -> None:
        """Write a chunk. It counts as stored once `run.json` lists it."""
        add_reads(entry, chunk.reads)
        place = next(number for number, trial in enumerate(self.manifest.trials) if trial is entry)
        tables = {}
        for name, content in chunk.files.items():
            number = None if entry.variant is None else place
            path = layout.chunk_path(self.manifest.id, entry.game.name, number, name, chunk.games)
            write_whole(self.folder, path, content)
            tables[name] = FileEntry(
                path=path.as_posix(),
                size=len(content),
                crc32=zlib.crc32(content),
                schema_crc32=zlib.crc32(chunk.schemas[name].encode()),
            )
        stored = ChunkEntry(first_game=chunk.games.start, games=len(chunk.games), tables=tables)
        insort(entry.chunks, stored, key=lambda each: each.first_game)
        if time.monotonic() >= self._next_save:
            self.save()

    def save(self) -> None:
        """Write `run.json`. A long one is written less often, so that it never takes much of the time."""
        start = time.monotonic()
        save_manifest(self.folder, self.manifest)
        self._next_save = start + max(_SAVE_EVERY_SECONDS, 50 * (time.monotonic() - start))


def _also_has(trial: TrialEntry) -> str:
    which = "main run" if trial.variant is None else f"variant {trial.variant!r}"
    return f"it holds the {which} of {trial.game.title}, which is not asked for now"
