"""What an analysis says, before it becomes terminal output, files or a page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import polars as pl

from .style import Axes


@dataclass(frozen=True)
class Finding:
    """A plain sentence or two, with the effect's size and its interval."""

    text: str
    #: Findings are shown highest first: 3 the verdict or an imbalance, 2 a main figure, 1 a detail.
    importance: float = 2
    #: For a problem: the command that would explore or fix it, ready to paste.
    command: str = ""


@dataclass(frozen=True)
class Verdict:
    """One answer at a glance, for the row that opens a game's report. It links to its section."""

    #: What was asked, in a few words: `Turn order`.
    subject: str
    #: The answer, in a word or two: `Uneven`.
    answer: str
    #: Its number with the unit: `4.1 percentage points`.
    figure: str
    #: `info` is a figure that is neither good nor bad.
    status: Literal["good", "problem", "undecided", "info"] = "info"
    #: The interval, or what the figure is of: `3.4 to 4.8, first player over last`.
    detail: str = ""


@dataclass(frozen=True)
class Table:
    """Saved whole as `tables/NAME.csv`. Columns `x_low` and `x_high` are the 95% interval of column `x`.

    A column `seat` of whole numbers counts from 0, and is shown to people counting from 1.
    """

    name: str
    title: str
    frame: pl.DataFrame
    #: How to read it, in a sentence.
    note: str = ""
    #: A format spec by column, such as `.1%` or `+.2f`. It also serves that column's interval.
    formats: Mapping[str, str] = field(default_factory=dict)
    #: A few rows and columns for the terminal and `summary.md`. Without it, the table appears in neither.
    brief: pl.DataFrame | None = None
    #: The title of `brief`, where it must say what was picked.
    brief_title: str = ""
    #: Whether `brief` has fewer rows only because it is laid out another way. If not, the reader is told.
    brief_is_whole: bool = False
    #: Words for a column's heading, where its name is not plain enough. This also serves `brief`.
    headings: Mapping[str, str] = field(default_factory=dict)
    #: By column, words for the values that are code: `{"threshold": {"one_star": "1-star threshold"}}`.
    labels: Mapping[str, Mapping[Any, str]] = field(default_factory=dict)


def top_and_bottom(frame: pl.DataFrame, most: int) -> pl.DataFrame:
    """For a `brief`: of a longer frame, so many of its first and last rows."""
    return frame if frame.height <= most else pl.concat([frame.head(most // 2), frame.tail(most // 2)])


@dataclass(frozen=True)
class Plot:
    """Saved as `plots/NAME.png`. The title is drawn for it; `draw` adds the data and labels the axes."""

    name: str
    title: str
    #: What the plot shows, for a reader who cannot see it.
    alt: str
    draw: Callable[[Axes], None]
    size: tuple[float, float] = (7.5, 4.2)
    #: Whether it is also shown on the first screen, small.
    headline: bool = False


@dataclass(frozen=True)
class Section:
    """The answer to one question about one game."""

    #: The game's name, which is also its folder.
    game: str
    title: str
    #: What it rests on: `100,000 games, 4 players, all planner`.
    basis: str
    findings: Sequence[Finding] = ()
    tables: Sequence[Table] = ()
    plots: Sequence[Plot] = ()
    #: Caveats beyond the assumed and disputed settings, which every report lists anyway.
    assumptions: Sequence[str] = ()
    verdicts: Sequence[Verdict] = ()
    #: Definitions, and how the figures were worked out. The page folds them away.
    methods: Sequence[str] = ()

    def extended(self, findings: Sequence[Finding] = (), assumptions: Sequence[str] = ()) -> "Section":
        """With these after its own."""
        return replace(
            self, findings=[*self.findings, *findings], assumptions=[*self.assumptions, *assumptions]
        )
