"""What a report holds, and in what order, whichever form it takes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, TypeVar

from ...sim.catalog import BUILT_IN_GAMES
from ...sim.runs.layout import game_folder
from ..content.document import Finding, Plot, Section, Table, Verdict
from ..content.wording import counted, listed

if TYPE_CHECKING:
    from ...sim.rules import SettingInfo

Item = TypeVar("Item", Table, Plot)

#: Findings of the first importance and above may open a report. Those of the second are warnings.
MAIN_FINDING, WARNING = 2, 100
#: Details fill the opening findings up to the first number. Main findings go on to the second.
FEW_FINDINGS, MOST_FINDINGS = 3, 5
_MOST_VERDICTS, _MOST_HEADLINES = 8, 3
_KINDS = {
    "audit": "Balance audit",
    "calibrate": "Playtest calibration",
    "cards": "Card report",
    "check": "Balance check",
    "compare": "Comparison of two sets of rules",
    "learn": "Report on a trained player",
    "restrict": "What each part of the game is worth",
    "sweep": "Sensitivity report",
    "tournament": "Tournament of strategies",
    "tune": "Tuning report",
}


@dataclass(frozen=True)
class RulesUsed:
    """The settings of one game that a reader should know about."""

    changed: Sequence["SettingInfo"] = ()
    #: Those whose value is assumed or disputed.
    doubtful: Sequence["SettingInfo"] = ()

    @property
    def doubts(self) -> str:
        """`3 assumed settings and 1 disputed setting`."""
        return listed(_by_status(self.doubtful))


@dataclass(frozen=True)
class Source:
    """The run behind a part of a report."""

    command: str
    #: What reproduces it.
    command_line: str
    #: Why the command may not run as it stands.
    command_caveat: str = ""
    #: What tells it from the other runs of a report, if there are any.
    label: str = ""

    @property
    def kind(self) -> str:
        return _KINDS.get(self.command, "Balance report")

    def labelled(self, text: str) -> str:
        return f"{self.label}: {text}" if self.label and text else self.label or text


@dataclass(frozen=True)
class Part:
    """What one run says about one game."""

    source: Source
    game: str
    title: str
    sections: Sequence[Section]
    rules: RulesUsed = field(default_factory=RulesUsed)

    @property
    def evidence(self) -> list[Section]:
        """The sections, but for one that holds only warnings."""
        return [each for each in self.sections if not (each.findings and all(map(_warns, each.findings)))]

    @property
    def caveats(self) -> list[str]:
        """What the sections assume, each said once."""
        return list(dict.fromkeys(text for section in self.sections for text in section.assumptions))


@dataclass(frozen=True)
class Chapter:
    """All that a report says about one game. It opens with verdicts, headline plots and a few findings."""

    parts: Sequence[Part]

    @property
    def title(self) -> str:
        return self.parts[0].title

    @cached_property
    def sections(self) -> list[Section]:
        return [section for part in self.parts for section in part.evidence]

    def source_of(self, section: Section) -> Source:
        return next(part.source for part in self.parts if any(section is each for each in part.sections))

    def basis_of(self, section: Section) -> str:
        """What the section rests on, after the label of its run."""
        return self.source_of(section).labelled(section.basis)

    @cached_property
    def basis(self) -> str:
        """What the first section rests on. Whatever rests on something else says so."""
        return self.basis_of(self.sections[0]) if self.sections and len(self.parts) == 1 else ""

    def own_basis(self, section: Section) -> str:
        """What the section rests on, unless the chapter has said it."""
        return "" if (basis := self.basis_of(section)) == self.basis else basis

    @property
    def doubts(self) -> str:
        """`2 caveats and 8 disputed settings`."""
        caveats = {text for part in self.parts for text in part.caveats}
        settings = {setting.key: setting for part in self.parts for setting in part.rules.doubtful}
        return listed([counted(len(caveats), "caveat")] * bool(caveats) + _by_status([*settings.values()]))

    @property
    def warnings(self) -> list[str]:
        return [
            part.source.labelled(finding.text)
            for part in self.parts
            for section in part.sections
            for finding in filter(_warns, section.findings)
        ]

    @cached_property
    def verdicts(self) -> list[tuple[Verdict, Section]]:
        """The opening row, problems first."""
        found = [(verdict, section) for section in self.sections for verdict in section.verdicts]
        return sorted(found, key=lambda pair: pair[0].status != "problem")[:_MOST_VERDICTS]

    def other_verdicts(self, section: Section) -> list[Verdict]:
        """The section's verdicts for which the opening row has no room."""
        return [each for each in section.verdicts if not any(each is shown for shown, _ in self.verdicts)]

    @cached_property
    def headlines(self) -> list[tuple[Plot, Section]]:
        found = [(plot, section) for section in self.sections for plot in section.plots if plot.headline]
        return found[:_MOST_HEADLINES]

    @cached_property
    def findings(self) -> list[tuple[Finding, Section]]:
        """The few that open the chapter, most important first. What two runs say alike is said once."""
        ranked: dict[str, tuple[Finding, Section]] = {}
        for finding, section in ranked_findings(self.sections):
            ranked.setdefault(finding.text, (finding, section))
        main = sum(finding.importance >= MAIN_FINDING for finding, _ in ranked.values())
        return list(ranked.values())[: min(max(main, FEW_FINDINGS), MOST_FINDINGS)]

    def other_findings(self, section: Section) -> list[Finding]:
        """The section's findings that do not open the chapter."""
        return [
            finding
            for finding, _ in ranked_findings([section])
            if not any(finding is shown for shown, _ in self.findings)
        ]

    @property
    def is_main_job(self) -> bool:
        """Whether its text forms keep to one screen, with only the headline plots' tables."""
        [first, *others] = self.parts
        is_built_in_run = first.game in BUILT_IN_GAMES and first.source.command == "run"
        return is_built_in_run and bool(self.headlines) and not others

    @property
    def summarised(self) -> list[Section]:
        """The sections that the terminal and `summary.md` go into."""
        if not self.is_main_job:
            return self.sections
        return [each for each in self.sections if any(plot.headline for plot in each.plots)]


@dataclass(frozen=True)
class Report:
    """Everything that one run has to say, or several."""

    parts: Sequence[Part]
    #: The user's own title, and their notes in Markdown.
    own_title: str = ""
    notes: str = ""

    @cached_property
    def chapters(self) -> list[Chapter]:
        games = dict.fromkeys(part.game for part in self.parts)
        return [Chapter([part for part in self.parts if part.game == game]) for game in games]

    @property
    def sections(self) -> list[Section]:
        return [section for chapter in self.chapters for part in chapter.parts for section in part.sections]

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(part.source for part in self.parts))

    @property
    def title(self) -> str:
        return self.own_title or listed(chapter.title for chapter in self.chapters)

    @property
    def kind(self) -> str:
        """What sort of report it is, for a reader who does not know the commands."""
        kinds = {source.kind for source in self.sources}
        return kinds.pop() if len(kinds) == 1 else "Balance report"


def ranked_findings(sections: Sequence[Section]) -> list[tuple[Finding, Section]]:
    """Every finding with its section, most important first."""
    found = [(finding, section) for section in sections for finding in section.findings]
    return sorted(found, key=lambda pair: -pair[0].importance)


def verdict_text(verdict: Verdict) -> str:
    """`Turn order: Uneven. 4.1 percentage points (3.4 to 4.8)`."""
    said = ". ".join(filter(None, [verdict.answer, verdict.figure]))
    return f"{verdict.subject}: {said}" + f" ({verdict.detail})" * bool(verdict.detail)


def _by_status(settings: Sequence["SettingInfo"]) -> list[str]:
    statuses = Counter(str(setting.status) for setting in settings)
    return [counted(count, f"{status} setting") for status, count in sorted(statuses.items())]


def _warns(finding: Finding) -> bool:
    return finding.importance >= WARNING


def file_of(section: Section, item: Table | Plot) -> PurePosixPath:
    """Where a table or a plot is saved, from the report's folder."""
    place = f"tables/{item.name}.csv" if isinstance(item, Table) else f"plots/{item.name}.png"
    return PurePosixPath(game_folder(section.game).name, place)


def with_file_names(parts: Sequence[Part]) -> list[Part]:
    """The parts, with tables and plots named so that each is a file of its own on any system.

    A name that two runs share gets its run's label in front.
    """

    def key(section: Section, item: Table | Plot) -> str:
        return str(file_of(section, item)).casefold()

    def keys(section: Section) -> set[str]:
        return {key(section, each) for each in section.tables} | {
            key(section, each) for each in section.plots
        }

    runs_with = Counter(name for part in parts for name in set().union(*map(keys, part.sections)))
    taken: set[str] = set()

    def renamed(label: str, section: Section, items: Sequence[Item]) -> Iterator[Item]:
        for item in items:
            wanted = f"{label[-30:]}-{item.name}" if runs_with[key(section, item)] > 1 else item.name
            stem = re.sub(r"[^\w.-]+", "_", wanted).strip(".")[:60] or "unnamed"
            item, copy = replace(item, name=stem), 1
            while key(section, item) in taken:
                copy += 1
                item = replace(item, name=f"{stem}_{copy}")
            taken.add(key(section, item))
            yield item

    def section_of(label: str, each: Section) -> Section:
        tables, plots = renamed(label, each, each.tables), renamed(label, each, each.plots)
        return replace(each, tables=[*tables], plots=[*plots])

    return [
        replace(part, sections=[section_of(part.source.label, each) for each in part.sections])
        for part in parts
    ]
