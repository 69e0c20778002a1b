"""A report as one web page that needs no network and no other file."""

import base64
import hashlib
from collections.abc import Mapping
from importlib.resources import files

import jinja2
from markupsafe import Markup

from ...sim.version import VERSION
from ..content.text import printable, setting_text
from .cells import columns_of
from .contents import Report

#: A table with more rows starts folded. Past the second number, the rest is only in its CSV file.
FOLDED_ROWS, MOST_ROWS = 14, 1000


def page_html(report: Report, pictures: Mapping[tuple[str, str], bytes]) -> str:
    """The page. `pictures` holds each plot's PNG by game and plot name."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"base64": _base64, "setting": setting_text}
    script = _resource("page.js")
    html = environment.from_string(_resource("page.html.jinja")).render(
        report=report,
        pictures=pictures,
        anchors={id(section): f"section-{index}" for index, section in enumerate(report.sections, 1)},
        id=id,
        columns_of=columns_of,
        folded_rows=FOLDED_ROWS,
        most_rows=MOST_ROWS,
        style=Markup(_resource("page.css")),
        script=Markup(script),
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        version=VERSION,
    )
    return printable(html)


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
