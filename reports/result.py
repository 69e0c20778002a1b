"""What a command returns: its findings, tables and plots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

import polars as pl

from ..sim.errors import InputError, unknown
from ..sim.names import find_name, match_name
from ..sim.runs import StoredRun, StoredTrial
from ..sim.runs.commands import pasteable
from .analyses.learning.notes import notes_on_players
from .content.document import Finding, Section
from .content.wording import listed
from .experiments.playing import as_list, report_wanted
from .experiments.variants import value_text
from .output.contents import WARNING, Part, Report, RulesUsed, Source, ranked_findings, with_file_names
from .output.files import PAGE, SUMMARY, report_files
from .output.terminal import terminal_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_SETTINGS_LISTED = 20


@dataclass(frozen=True)
class Analysis:
    """What a command makes of its stored run. Each file in `commands/` that plays has one, as `ANALYSIS`."""

    sections: Callable[[StoredRun], Sequence[Section]]
    #: What it writes beside its report, by path.
    own_files: Callable[[StoredRun], Mapping[str, bytes]] = lambda _: {}
    exit_status: Callable[[StoredRun], int] | None = None


def finish(stored: StoredRun) -> "Result":
    """The result of a run that has just been played, with a report unless it was asked for without."""
    return write_report(stored) if report_wanted(stored) else Result(stored, analyse=False)


def write_report(stored: StoredRun, title: str = "", notes: str = "") -> "Result":
    """Analyse a run, and write its tables, plots, `summary.md` and `report.html`."""
    result = Result(stored, title=title, notes=notes)
    with stored.locked():
        for path, content in report_files(result._report):
            stored.write(path, content)
        for name, content in _analysis_of(stored).own_files(stored).items():
            stored.write(name, content)
    return result


class Result:
    """The outcome of a command. Print it, or leave it last in a notebook cell, for a summary."""

    def __init__(self, stored: StoredRun, analyse: bool = True, title: str = "", notes: str = "") -> None:
        self._stored = stored
        self._title, self._notes = title, notes
        self._summarised = analyse and stored.complete

    @property
    def folder(self) -> Path:
        """Where the results are stored."""
        return self._stored.folder

    @property
    def findings(self) -> list[str]:
        """What was found, in sentences, most important first."""
        return [finding.text for finding, _ in ranked_findings(self.sections)]

    @property
    def sections(self) -> Sequence[Section]:
        """The report's parts, each with its game, title, basis, findings, tables and plots."""
        return self._report.sections

    @property
    def exit_status(self) -> int:
        """0, except that a check gives 1 if a limit failed and 3 if one is undecided."""
        status_of = _analysis_of(self._stored).exit_status
        return status_of(self._finished) if status_of else 0

    @property
    def table_names(self) -> list[str]:
        """The names that `table` accepts: the report's tables, then the raw ones."""
        reported = [table.name for section in self.sections for table in section.tables]
        raw = [name for trial in self._trials for name in trial.table_names]
        return list(dict.fromkeys(reported + raw))

    @property
    def plot_names(self) -> list[str]:
        """The names that `plot` accepts."""
        return list(dict.fromkeys(plot.name for section in self.sections for plot in section.plots))

    def table(self, name: str, game: str | None = None, variant: str | None = None) -> pl.DataFrame:
        """A table of the report, such as `stars`, or a raw one, such as `players`.

        `game` says which, if two games have the table. `variant` picks the raw rows of a variant.
        """
        trials = self._trials
        raw = find_name(name, [each for trial in trials for each in trial.table_names])
        if raw is not None:
            holders = [trial for trial in trials if raw in trial.table_names]
            chosen = _choose_game("table", raw, (trial.entry.game.name for trial in holders), game)
            return _raw_rows([trial for trial in holders if trial.entry.game.name == chosen], raw, variant)
        name = _match("table", name, self.table_names)
        if variant is not None:
            raise InputError(f"The table {name!r} is part of the report and has no variants. Omit variant=.")
        found = {each.game: table for each in self.sections for table in each.tables if table.name == name}
        return found[_choose_game("table", name, found, game)].frame.clone()

    def plot(self, name: str, ax: "Axes | None" = None, game: str | None = None) -> "Figure":
        """A plot of the report, as a new matplotlib figure or drawn on `ax`. Returns the figure."""
        from .output.figures import draw_on, figure_of

        name = _match("plot", name, self.plot_names)
        found = {
            each.game: (plot, each) for each in self.sections for plot in each.plots if plot.name == name
        }
        plot, section = found[_choose_game("plot", name, found, game)]
        if ax is None:
            return figure_of(plot, section.basis)
        draw_on(plot, ax)
        return cast("Figure", ax.figure.figure)

    def __str__(self) -> str:
        try:
            self._stored.require_complete()
        except InputError as refusal:
            return str(refusal)
        if not self._summarised:
            command = pasteable("gamesim", "report", self.folder)
            where = f"The raw results are in {self.folder}. To analyse them: {command}"
            return "\n".join([*_warnings(self._stored), where])
        return self._summary(_analysis_of(self._stored).own_files(self._stored))

    def __repr__(self) -> str:
        return str(self)

    def _summary(self, own_files: Iterable[str] = ()) -> str:
        places = [("Report", self.folder / PAGE), ("Summary", self.folder / SUMMARY)]
        places += [("Also", self.folder / name) for name in own_files]
        homes = dict.fromkeys(StoredRun.game_folder(part.game) for part in self._report.parts)
        places += [
            ("" if later else "Tables and plots", self.folder / home) for later, home in enumerate(homes)
        ]
        if not (self.folder / PAGE).exists():
            places = [("Raw results", self.folder)]
        files = [f"{label and label + ':':18}{path}" for label, path in places]
        return "\n\n".join([terminal_text(self._report), "\n".join(files)]).rstrip()

    def _repr_markdown_(self) -> str | None:
        from .output.markdown import markdown_text
        from .output.markdown_escapes import escaped

        if not self._summarised:
            return None
        notes = [f"Tables: {', '.join(self.table_names)}.", f"Plots: {', '.join(self.plot_names)}."]
        notes += [f"Report: {page}"] if (page := self.folder / PAGE).exists() else []
        return "\n\n".join([markdown_text(self._report, level=3), *map(escaped, notes)])

    @property
    def _finished(self) -> StoredRun:
        self._stored.require_complete()
        return self._stored

    @property
    def _trials(self) -> Sequence[StoredTrial]:
        return self._finished.trials

    @cached_property
    def _report(self) -> Report:
        return Report(with_file_names(parts_of(self._finished)), self._title, self._notes)


class Document(Result):
    """A report in a folder of its own. The raw tables stay with its runs."""

    def __init__(self, report: Report, folder: Path) -> None:
        self._report, self._folder, self._summarised = report, folder, True

    @property
    def folder(self) -> Path:
        return self._folder

    @property
    def exit_status(self) -> int:
        return 0

    @property
    def _trials(self) -> Sequence[StoredTrial]:
        return ()

    def __str__(self) -> str:
        return self._summary()


def parts_of(stored: StoredRun, label: str = "") -> list[Part]:
    """What the run says about each of its games. `label` tells it from other runs."""
    sections = _with_cautions(stored, _analysis_of(stored).sections(stored))
    source = Source(stored.command, stored.command_line, _command_caveat(stored), label)
    parts = []
    for game in dict.fromkeys(section.game for section in sections):
        trials = stored.trials_of(game)
        title = trials[0].entry.game.title if trials else game.replace("-", " ").title()
        own = [section for section in sections if section.game == game]
        parts.append(Part(source, game, title, own, _rules_used(trials) if trials else RulesUsed()))
    return parts


def _analysis_of(stored: StoredRun) -> Analysis:
    return import_module(f".commands.{stored.command}", __package__).ANALYSIS


def _warnings(stored: StoredRun) -> list[str]:
    return [f"Warning: {warning}" for warning in stored.warnings]


def _with_cautions(stored: StoredRun, sections: Sequence[Section]) -> Sequence[Section]:
    """The sections, with the run's warnings, what `--precision` came to, and what an old run lacks."""
    if not sections:
        return sections
    sizes = dict(stored.notes.get("precision", {}))
    first, *rest = (
        each.extended([Finding(sizes.pop(each.game), 1)]) if each.game in sizes else each for each in sections
    )
    if any(trial.entry.settings is None and not trial.is_built_in for trial in stored.trials):
        first = first.extended(assumptions=[_without_defaults(stored)])
    first = first.extended(assumptions=[*notes_on_players(stored)])
    if not stored.warnings:
        return [first, *rest]
    findings = [Finding(text, importance=WARNING) for text in _warnings(stored)]
    return [Section(first.game, "Warnings", "Checks made before the run", findings), first, *rest]


def _without_defaults(stored: StoredRun) -> str:
    """What can be said of the settings of a run of release 0.1."""
    text = "This run was stored without the defaults of its settings, so it cannot say which are assumed."
    given = [f"--{key} {each}" for key in ("rules", "set") for each in as_list(stored.options.get(key))]
    if given:
        text += f" They were changed by {listed(given)}."
    first, *others = [{one.key: value_text(one.value) for one in trial.settings} for trial in stored.trials]
    shared = [f"{key} = {value}" for key, value in first.items() if all(o.get(key) == value for o in others)]
    if 0 < len(shared) <= _MOST_SETTINGS_LISTED:
        text += f" Every game had {listed(shared)}."
    return f"{text} run.json has every value."


def _command_caveat(stored: StoredRun) -> str:
    loadable = all(trial.entry.game.reference and all(trial.strategy_references) for trial in stored.trials)
    text = (
        "A game or strategy was defined in a notebook or script. For a shell, put it in a file and name that."
    )
    return "" if loadable else text


def _rules_used(trials: Sequence[StoredTrial]) -> RulesUsed:
    """The settings of a game's main run, or those that a comparison's sides or a sweep's variants share."""
    first, *others = [trial for trial in trials if trial.variant is None or "side" in trial.tags] or trials
    settings = first.settings
    changed = [setting for setting in settings if setting.value != setting.default]
    for other in others:
        if changed and other.entry.rules != first.entry.rules:
            changed = [setting for setting in changed if setting in other.settings]
    return RulesUsed(changed, [setting for setting in settings if setting.status in ("assumed", "disputed")])


def _match(kind: str, name: str, names: list[str]) -> str:
    found = find_name(name, names)
    if found is None:
        message = str(unknown(kind, name, names))
        complete = all(each in message for each in names)
        raise InputError(message if complete else f"{message} Choose from: {', '.join(names)}.")
    return found


def _choose_game(kind: str, name: str, holders: Iterable[str], game: str | None) -> str:
    games = list(dict.fromkeys(holders))
    chosen = games[0] if game is None and len(games) == 1 else find_name(game or "", games)
    if chosen is None:
        choices = listed((f"game={each!r}" for each in games), "or")
        raise InputError(f"The {kind} {name!r} belongs to {listed(games)}. Ask for it with {choices}.")
    return chosen


def _raw_rows(trials: list[StoredTrial], name: str, variant: str | None) -> pl.DataFrame:
    """One variant's rows, or the main run's, or, where there is no main run, those of every variant."""
    if variant is not None:
        variant = match_name("variant", variant, [trial.variant for trial in trials if trial.variant])
    tables = [trial.table(name) for trial in trials if trial.variant == variant]
    tables = tables or [trial.table(name).with_columns(variant=pl.lit(trial.variant)) for trial in trials]
    return pl.concat(tables, how="diagonal_relaxed").collect()
