"""`run.json`: what a run is, and which files hold it."""

import json
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_serializer

from ..errors import InputError
from ..inputs import read_text
from ..protocol import ChoiceStudy
from ..settings import Status
from .layout import MANIFEST
from .trial import TrialKey

#: The newest format. Release 0.1 reads only format 1, and would misread a game that has `features`.
RUN_FORMAT = 2


def inside_folder(path: str) -> str:
    """Refuse a path that could lead out of the results folder."""
    for flavour in (PurePosixPath(path), PureWindowsPath(path)):
        if flavour.anchor or ".." in flavour.parts or not flavour.parts:
            raise ValueError(f"{path!r} is not inside the results folder")
    return path


Inside = Annotated[str, AfterValidator(inside_folder)]


class _Entry(BaseModel):
    # Keys that a later release adds within the same format are kept.
    model_config = ConfigDict(extra="allow", ser_json_inf_nan="constants", defer_build=True)


class FileEntry(_Entry):
    path: Inside
    size: int
    crc32: int
    #: Equal for files that have the same columns and types.
    schema_crc32: int

    def is_intact(self, folder: Path) -> bool:
        try:
            content = (folder / self.path).read_bytes()
        except OSError:
            return False
        return len(content) == self.size and zlib.crc32(content) == self.crc32


class ChunkEntry(_Entry):
    first_game: int
    games: int
    tables: dict[str, FileEntry]


class MeasureEntry(_Entry):
    """A measure that is the mean of the column of its name, and so needs none of the game's code."""

    name: str
    description: str
    table: str
    unit: Literal["share", "score", "seconds", "number"]
    headline: bool


class SettingEntry(_Entry):
    """What a report says of a setting, beside its value."""

    default: Any
    description: str
    status: Status | None
    other_readings: list[Any]


class GameEntry(_Entry):
    name: str
    title: str
    version: int
    score_unit: str
    seat_column: str
    seat_title: str
    reference: str | None
    fingerprint: str
    measures: list[MeasureEntry] = []
    features: list[str] = []


class TrialEntry(_Entry):
    game: GameEntry
    variant: str | None
    tags: dict[str, Any]
    games: int
    seed: int
    dice_seed: int
    games_per_deal: int
    rotate: bool
    by_team: bool = False
    choices: ChoiceStudy | None = None
    strategies: list[str]
    strategy_references: list[str | None]
    strategy_fingerprints: list[str]
    #: For each seat, the copy of the file that its strategy played by. Empty if no seat had one.
    strategy_files: list[Inside | None] = []
    rules: dict[str, Any]
    #: Of the users' functions that the rules name.
    rules_fingerprint: str = ""
    #: The settings of a user's game that are changed, assumed or disputed. Release 0.1 stored none.
    settings: dict[str, SettingEntry] | None = None
    #: The hash of each file of the user's that was imported or read, by its path. Release 0.1 stored none.
    user_files: dict[str, str] | None = None
    #: Trials that were first asked for together have the same number.
    batch: int = 0
    chunks: list[ChunkEntry] = []

    @property
    def key(self) -> TrialKey:
        return self.game.name, self.variant

    def missing(self) -> list[range]:
        """The games that are asked for and not stored."""
        gaps, reached = [], 0
        for chunk in sorted(self.chunks, key=lambda chunk: chunk.first_game):
            gaps.append(range(reached, min(chunk.first_game, self.games)))
            reached = chunk.first_game + chunk.games
        return [gap for gap in (*gaps, range(reached, self.games)) if gap]

    @property
    def games_reached(self) -> int:
        return max((chunk.first_game + chunk.games for chunk in self.chunks), default=0)


class Timing(_Entry):
    started: datetime
    finished: datetime | None = None
    #: Spent playing, over all sittings.
    seconds: float = 0.0


class Manifest(_Entry):
    format: int = 1
    gamesim_version: str
    id: str = Field(pattern=r"^[0-9a-f]{8}$")
    complete: bool
    command: str = Field(pattern=r"^\w+$")
    command_line: str
    options: dict[str, Any]
    seed: int | None = None
    timing: Timing
    notes: dict[str, Any] = {}
    #: Reports and whatever else the run wrote beside its chunks.
    files: list[Inside] = []
    #: The CRC-32 of each of `files` and `inherited` as written, which shows whether the user has edited it.
    checksums: dict[Inside, int] = {}
    #: Rules files and players that an earlier run left here, each with the path of its copy under `earlier`.
    inherited: dict[Inside, Inside] = {}
    #: What the checks before the run found. Every report opens with these.
    warnings: list[str] = []
    trials: list[TrialEntry] = []

    @field_serializer("format")
    def _oldest_format_that_fits(self, _: int) -> int:
        is_new = (t.game.features or t.by_team or (t.choices and t.choices.without) for t in self.trials)
        return 2 if any(is_new) else 1

    def chunk_files(self) -> Iterator[FileEntry]:
        return (file for trial in self.trials for chunk in trial.chunks for file in chunk.tables.values())

    @property
    def needs_python(self) -> bool:
        """Whether a game or a strategy lives in a notebook or a script, where no command can load it."""
        return any(None in (trial.game.reference, *trial.strategy_references) for trial in self.trials)

    def find(self, key: TrialKey) -> TrialEntry | None:
        return next((trial for trial in self.trials if trial.key == key), None)


def read_manifest(
    folder: Path, advice: str = "Restore it from a copy, or run again into another folder."
) -> Manifest:
    path = folder / MANIFEST
    damaged = InputError(f"{path} is damaged, or was not written by gamesim. {advice}")
    try:
        content = json.loads(read_text(path, max_bytes=2_000_000_000))
        stored_format = content["format"]
        if stored_format in range(1, RUN_FORMAT + 1):
            return Manifest.model_validate(content)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged from None
    if isinstance(stored_format, int) and stored_format > RUN_FORMAT:
        raise InputError(
            f"{path} is in a newer format ({stored_format}) than this gamesim reads. Upgrade gamesim."
        )
    raise damaged
