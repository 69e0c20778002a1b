"""A run: trials played into one folder."""

import os
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import GamesimError, InputError, PlayError
from ..notices import say
from ..preparation import Preparation
from ..rules.loading import warnings_about
from ..rules.shapes import plain
from ..verifying import QuickChecks
from ..version import VERSION
from ..watching import TimeLimitError
from .chunks import Chunk, play_chunk
from .commands import command_line, pasteable
from .deaths import FatalGameError
from .dispatch import Dispatcher, TrialFailed
from .entries import add_reads, entry_for
from .folder import locked
from .manifest import Manifest, Timing, TrialEntry, read_manifest
from .preparing import compile_explained, prepare
from .progress import Progress, display_for_here
from .row_limit import WORTH_CHECKING_GAMES, check_rows
from .store import Store
from .stored import StoredRun, StoredTrial, how_to_finish, played_here
from .strategy_files import copy_names, read_copy, write_copies
from .trial import Trial, TrialKey

_SAMPLED_GAMES = 8


@contextmanager
def open_run(
    out: str | os.PathLike[str] | None,
    command: str = "run",
    options: Mapping[str, Any] | None = None,
    resume: bool = False,
    jobs: object = None,
    scheduler: str | None = None,
    time_limit: object = None,
) -> Iterator["Run"]:
    """A run in the folder `out`. It is complete once the block ends without an error."""
    if out is not None and not os.fspath(out).strip():
        raise InputError("--out is empty. Name a folder for the results.")
    stored_options = plain(options or {})
    manifest = Manifest(
        gamesim_version=VERSION,
        id=secrets.token_hex(4),
        complete=False,
        command=command,
        command_line=command_line(command, stored_options),
        options=stored_options,
        timing=Timing(started=datetime.now().astimezone()),
    )
    with ExitStack() as resources:
        dispatcher = Dispatcher(resources, jobs, scheduler, time_limit)
        run = Run(Path(os.path.expanduser(out or "results")), manifest, resume, dispatcher, resources)
        yield run
        run.finish()


class Run:
    """A run in progress. Its folder is left alone until the first trials have passed their checks."""

    def __init__(
        self, folder: Path, manifest: Manifest, resume: bool, dispatcher: Dispatcher, resources: ExitStack
    ) -> None:
        #: Any JSON that the command's analysis will need.
        self.notes: dict[str, Any] = {}
        #: How its strategies get ready for each table.
        self.preparation = Preparation(dispatcher.jobs, dispatcher.limit, warn=self._warn)
        self._folder = folder
        self._manifest = manifest
        self._resume = resume
        self._dispatcher = dispatcher
        self._resources = resources
        self._checks = QuickChecks()
        self._said: set[str] = set()
        self._opened: Store | None = None
        self._progress: Progress | None = None

    def play(self, trials: Sequence[Trial]) -> list[StoredTrial]:
        """Play whatever of these trials is not stored yet. Each comes back with just the games asked for."""
        trials, entries = self._checked(trials)
        if any(map(_needs_files, trials)):
            trials = [replace(trial, matchup=self.preparation.ready(trial.matchup)) for trial in trials]
            entries = [self._entry_for(trial) for trial in trials]
        with compile_explained():
            prepare(trial.matchup for trial in trials)
            for trial, entry in zip(trials, entries, strict=True):
                self._check_size(trial, entry)
            listed = {entry.key: entry for entry in self._begin(entries)}
            for trial, entry in zip(trials, entries, strict=True):
                write_copies(self._folder, entry, trial.matchup)
            played_here.update({(self._manifest.id, trial.key): trial.matchup for trial in trials})
            with self._kept_on_failure():
                self._play_missing(trials, listed)
        run = StoredRun(self._folder, self._manifest.model_copy(update={"trials": []}))
        return [
            StoredTrial(run, listed[trial.key].model_copy(update={"games": trial.games})) for trial in trials
        ]

    def check(self, trials: Sequence[Trial], files: Sequence[str] = ()) -> None:
        """Refuse now what `play` would refuse, and `files` that could not be written, before long work."""
        self._checked(trials)
        self._store().check_room_for(files)

    def resumed_notes(self) -> dict[str, Any]:
        """The notes of the run that this one continues, if it does."""
        return self._store().resumed_notes if self._resume else {}

    def _checked(self, trials: Sequence[Trial]) -> tuple[list[Trial], list[TrialEntry]]:
        if len({trial.key for trial in trials}) < len(trials):
            raise InputError("The same variant is asked for twice. Give each value or strategy once.")
        for trial in trials:
            trial.check()
        self._dispatcher.connect()
        trials = [self._as_begun(trial) if _needs_files(trial) else trial for trial in trials]
        entries = [self._entry_for(trial) for trial in trials]
        self._store().check(entries)
        for trial in trials:
            for warning in warnings_about(trial.matchup.rules):
                self._warn(warning, was_said=True)
        for warning in self._checks.new_warnings([trial.matchup for trial in trials]):
            self._warn(warning)
        return trials, entries

    def _entry_for(self, trial: Trial) -> TrialEntry:
        entry = entry_for(trial)
        entry.strategy_files = copy_names(trial.matchup, self._manifest.id)
        return entry

    def _as_begun(self, trial: Trial) -> Trial:
        """A trial that has begun goes on with the files that it began with. A lost one is made again."""
        known, matchup = self._store().manifest.find(trial.key), trial.matchup
        if not known or not known.strategy_files or known.strategies != [s.label for s in matchup.strategies]:
            return trial
        copies = {name: read_copy(self._folder, name) for name in set(known.strategy_files) if name}
        strategies = tuple(
            each._with_file(content) if not each._file and (content := copies.get(name or "")) else each
            for each, name in zip(matchup.strategies, known.strategy_files, strict=False)
        )
        return replace(trial, matchup=self.preparation.ready(replace(matchup, strategies=strategies)))

    @property
    def stored(self) -> StoredRun:
        """The run as it stands."""
        if not self._manifest.complete:
            self._store().check([])
            self._begin([])
        return StoredRun(self._folder, self._manifest)

    def finish(self) -> None:
        """Mark the run as whole."""
        store = self._store()
        store.check([])
        store.check_all_asked()
        self._begin([])
        if any(trial.missing() for trial in self._manifest.trials):
            raise InputError(
                f"The run in {self._folder} was started with more games than are asked for now. "
                "Ask for the same again, or leave out --resume to start a new run."
            )
        self._manifest.complete = True
        self._manifest.timing.finished = datetime.now().astimezone()
        store.save()

    def _store(self) -> Store:
        if self._opened is None:
            self._resources.enter_context(locked(self._folder))
            self._opened = Store(self._folder, self._manifest, self._resume)
        return self._opened

    def _warn(self, warning: str, was_said: bool = False) -> None:
        if warning not in self._manifest.warnings:
            self._manifest.warnings.append(warning)
        if not was_said and warning not in self._said:
            self._said.add(warning)
            say(f"Warning: {warning}")

    def _check_size(self, trial: Trial, entry: TrialEntry) -> None:
        """Refuse at once more games than a report could read. A fault in these few is met again later."""
        if trial.games < WORTH_CHECKING_GAMES or self._manifest.options.get("report") is False:
            return
        sample = self._dispatcher.play_now(
            trial, partial(play_chunk, trial.matchup, range(_SAMPLED_GAMES), None)
        )
        add_reads(entry, sample.reads)
        for file in sample.files.values():
            check_rows(entry.game.title, trial.games, file, len(sample.games))

    def _begin(self, entries: list[TrialEntry]) -> list[TrialEntry]:
        self._manifest.notes = plain(self.notes)
        return self._store().begin(entries)

    def _play_missing(self, trials: Sequence[Trial], listed: dict[TrialKey, TrialEntry]) -> None:
        def keep(trial: Trial, chunk: Chunk) -> None:
            if chunk.games:
                self._store().keep(listed[trial.key], chunk)

        if self._progress is None:
            self._progress = Progress(display_for_here())
            self._resources.callback(self._progress.close)
        due = [(trial, games) for trial in trials for games in listed[trial.key].missing()]
        start = time.monotonic()
        try:
            self._dispatcher.play(due, keep, self._progress)
        except TrialFailed as failed:
            error = failed.error
            raise (
                self._reproducible(error, failed.trial) if isinstance(error, PlayError) else error
            ) from error.__cause__
        finally:
            self._manifest.timing.seconds = round(self._manifest.timing.seconds + time.monotonic() - start, 3)

    @contextmanager
    def _kept_on_failure(self) -> Iterator[None]:
        """List the finished chunks whatever happens, and say how to go on."""
        try:
            yield
            self._store().save()
        except BaseException as error:
            with suppress(InputError):
                self._store().save()
            advice = how_to_finish(self._folder, read_manifest(self._folder))
            if isinstance(error, KeyboardInterrupt):
                error.add_note(advice)
            elif isinstance(error, GamesimError) and not isinstance(error, PlayError):
                raise type(error)(f"{error} {advice}") from error.__cause__
            raise

    def _reproducible(self, error: PlayError, trial: Trial) -> PlayError:
        which: dict[str, Any] = {}
        limit: dict[str, Any] = {}
        if len({entry.game.name for entry in self._manifest.trials}) > 1:
            which["game"] = trial.matchup.game.name
        if trial.variant is not None:
            which["variant"] = trial.variant
        if isinstance(error, TimeLimitError):
            limit["time_limit"] = self._dispatcher.limit.seconds
        if self._manifest.needs_python:
            again = f"repeat the call of gamesim.{self._manifest.command}"
            keywords = "".join(f", {key}={value!r}" for key, value in (which | limit).items())
            show = f"gamesim.show({str(self._folder)!r}, {error.game_number}{keywords})"
        else:
            again = f"{self._manifest.command_line} {pasteable(*_flags(limit))}".rstrip()
            again += " --jobs 2" * isinstance(error, FatalGameError)
            flags = _flags(which | limit)
            show = pasteable("gamesim", "show", self._folder, "--game-number", error.game_number, *flags)
        lines = [
            error.message,
            f"To reproduce it: {again}",
            *[f"To play just that game: {show}"]
            * (not isinstance(error, TimeLimitError) or error.can_be_shown),
            f"The games finished so far are kept in {self._folder}.",
        ]
        return type(error)("\n".join(lines), error.game_number)


def _needs_files(trial: Trial) -> bool:
    return any(strategy._needs_file for strategy in trial.matchup.strategies)


def _flags(options: Mapping[str, Any]) -> list[object]:
    return [word for key, value in options.items() for word in (f"--{key.replace('_', '-')}", value)]
