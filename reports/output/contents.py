"""What a report holds, whichever form it takes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar

from ..content.document import Finding, Plot, Section, Table
from ..content.wording import counted, listed

if TYPE_CHECKING:
    from ...sim.rules import SettingInfo

Item = TypeVar("Item", Table, Plot)

#: Findings of this importance and above open the report. The rest stay with their section.
MAIN_FINDING = 2


@dataclass(frozen=True)
class RulesUsed:
    """The settings of one game that a reader should know about."""

    changed: Sequence["SettingInfo"] = ()
    #: Those whose value is assumed or disputed.
    doubtful: Sequence["SettingInfo"] = ()

    @property
    def doubts(self) -> str:
        """`3 assumed settings and 1 disputed setting`."""
        statuses = [str(setting.status) for setting in self.doubtful]
        return listed(
            counted(statuses.count(status), f"{status} setting") for status in sorted(set(statuses))
        )


@dataclass(frozen=True)
class Report:
    """Everything that one command has to say."""

    command: str
    #: What reproduces it.
    command_line: str
    sections: Sequence[Section]
    #: Both by the game's name.
    titles: Mapping[str, str] = field(default_factory=dict)
    rules: Mapping[str, RulesUsed] = field(default_factory=dict)
    #: Why the command may not run as it stands.
    command_caveat: str = ""

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys(section.game for section in self.sections))

    @property
    def title(self) -> str:
        return f"{listed(map(self.title_of, self.games))}: gamesim {self.command}".lstrip(": ")

    def title_of(self, game: str) -> str:
        return self.titles.get(game) or game.replace("-", " ").title()

    def sections_of(self, game: str) -> list[Section]:
        return [section for section in self.sections if section.game == game]

    def rules_of(self, game: str) -> RulesUsed:
        return self.rules.get(game, RulesUsed())

    def caveats_of(self, game: str) -> list[str]:
        """What the game's sections assume, each said once."""
        return list(dict.fromkeys(text for section in self.sections_of(game) for text in section.assumptions))

    @property
    def findings(self) -> list[tuple[Finding, Section]]:
        """Every finding with its section, most important first."""
        found = [(finding, section) for section in self.sections for finding in section.findings]
        return sorted(found, key=lambda pair: -pair[0].importance)

    @property
    def main_findings(self) -> list[tuple[Finding, Section]]:
        """The findings that open the report."""
        return [pair for pair in self.findings if pair[0].importance >= MAIN_FINDING] or self.findings

    def details_of(self, section: Section) -> list[Finding]:
        """The section's findings that do not open the report."""
        lesser = self.findings[len(self.main_findings) :]
        return [finding for finding, home in lesser if home is section]


def with_file_names(sections: Sequence[Section]) -> list[Section]:
    """The sections, with tables and plots named so that each is a file of its own on any system."""
    taken: set[tuple[str, type, str]] = set()

    def renamed(game: str, items: Sequence[Item]) -> Iterator[Item]:
        for item in items:
            name = stem = re.sub(r"[^\w.-]+", "_", item.name).strip(".")[:60] or "unnamed"
            copy = 1
            while (game, type(item), name.casefold()) in taken:
                copy += 1
                name = f"{stem}_{copy}"
            taken.add((game, type(item), name.casefold()))
            yield replace(item, name=name)

    return [
        replace(each, tables=[*renamed(each.game, each.tables)], plots=[*renamed(each.game, each.plots)])
        for each in sections
    ]
