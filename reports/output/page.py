"""A report as one web page that needs no network and no other file."""

import base64
import hashlib
import re
from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from pathlib import PurePosixPath

import jinja2
from markupsafe import Markup, escape

from ...sim.version import VERSION
from ..content.document import Plot, Section
from ..content.text import printable, setting_text
from ..content.wording import counted
from .cells import first_rows, shared_deals
from .contents import Chapter, Report, file_of
from .page_plots import Drawings
from .text_tables import INTERVAL

#: A table with more rows starts folded. Past the second number, the rest is only in its CSV file.
FOLDED_ROWS, MOST_ROWS = 14, 1000
#: Longer notes would push the verdicts off the first screen, and so follow the findings.
SHORT_NOTES_LETTERS, SHORT_NOTES_LINES = 500, 4
_TALLEST_ILLUSTRATION = 520
_QUOTED_COMMAND = re.compile("`((?:gamesim |--)[^`]+)`")


def page_html(report: Report, drawings: Mapping[PurePosixPath, Drawings]) -> str:
    """The page. `drawings` holds each plot by the name of its file."""
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_resource),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"base64": _base64, "setting": setting_text, "counted": counted}
    environment.filters |= {"sentence": _sentence, "command": _command}
    anchors = {id(section): f"section-{index}" for index, section in enumerate(report.sections, 1)}
    environment.globals |= {
        "anchor_of": lambda section: anchors[id(section)],
        "drawings_of": lambda section, plot: drawings[file_of(section, plot)],
        "file_of": file_of,
        "illustration_of": partial(_illustration, drawings),
        "rows_of": lambda section, table: first_rows(section, table, MOST_ROWS),
        "shared_deals": shared_deals,
        "folded_rows": FOLDED_ROWS,
    }
    script = _resource("page.js")
    html = environment.get_template("page.html.jinja").render(
        report=report,
        notes=_notes(report.notes),
        notes_are_short=_are_short(report.notes),
        side_by_side=_stand_side_by_side(report),
        style=Markup(_resource("page.css") + _resource("print.css")),
        script=Markup(script),
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        version=VERSION,
    )
    return printable(html)


def _sentence(text: str) -> Markup:
    """With its intervals marked, so that the eye can pass over them, and its commands as code."""
    html = _QUOTED_COMMAND.sub(r"<code>\1</code>", str(escape(text)))
    return Markup(INTERVAL.sub(r'<span class="range">\g<0></span>', html))


def _command(text: str) -> Markup:
    """With its words marked, so that no line ends in the middle of an option."""
    return Markup(" ").join(Markup("<span>{}</span>").format(word) for word in text.split(" "))


def _notes(text: str) -> Markup:
    if not text:
        return Markup()
    from .notes import notes_html

    return Markup(notes_html(text))


def _are_short(notes: str) -> bool:
    lines = [line for line in notes.splitlines() if line.strip()]
    return len(notes) <= SHORT_NOTES_LETTERS and len(lines) <= SHORT_NOTES_LINES


def _illustration(
    drawings: Mapping[PurePosixPath, Drawings], chapter: Chapter
) -> tuple[Plot, Section] | None:
    """For a game without headline plots: the first plot of a leading finding, if it fits beside them."""
    for _, section in [] if chapter.headlines else chapter.findings:
        for plot in section.plots[:1]:
            small = drawings[file_of(section, plot)].narrow
            if small.fits_a_phone and small.height <= _TALLEST_ILLUSTRATION:
                return plot, section
    return None


def _stand_side_by_side(report: Report) -> bool:
    """Whether the games share the first screen, which has room for three headline plots."""
    counts = [len(chapter.headlines) for chapter in report.chapters]
    return len(counts) > 1 and all(counts) and sum(counts) <= 3


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
