"""Writes play.html: one file that needs no server and no network."""

import base64
import hashlib
import json
import os
import re
import tempfile
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from ....sim.notices import say
from ....sim.protocol import Matchup
from ....sim.ratto_zakko.solo_deal import CARDS_DEALT
from ....sim.ratto_zakko.terms import COLOURS, FOODS
from ....sim.runs.folder import retried, writing
from ....sim.version import VERSION
from .contents import contents

PAGE = "play.html"
#: They share one scope, in this order.
SCRIPTS = ("store", "timings", "sound", "table", "controls", "trial", "flow", "figures", "results", "welcome")
#: A page ends with a checksum of the rest, which tells an untouched one from a user's file.
_SEAL = re.compile(rb"(.*)<!-- gamesim ([0-9a-f]{16}) -->\n", re.DOTALL)


def write_page(matchup: Matchup, out: Path) -> Path:
    """Write the page into the folder `out`. It replaces an earlier page, but never a user's file."""
    html = page_html(matchup).encode()
    path, number = out / PAGE, 1
    with writing(path):
        out.mkdir(parents=True, exist_ok=True)
        while os.path.lexists(path) and not _is_untouched_page(path):
            number += 1
            path = path.with_name(f"play-{number}.html")
        # A run may hold the folder's lock and its name for unfinished files, so this uses neither.
        with tempfile.TemporaryDirectory(prefix=".gamesim-", dir=out) as folder:
            unfinished = Path(folder, PAGE)
            unfinished.write_bytes(html + f"<!-- gamesim {_checksum(html)} -->\n".encode())
            retried(lambda: unfinished.replace(path), path)
    if number > 1:
        say(f"{out / PAGE} is your own or has been edited, so it stays as it is.")
    return path


def page_html(matchup: Matchup) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    game = contents(matchup)
    # Games in progress are kept under this, since they can go on only with the same cards.
    game["id"] = _checksum(json.dumps([game["deals"], game["courses"]]).encode())
    script = '"use strict";\n' + "\n".join(_resource(f"{name}.js") for name in SCRIPTS)
    return templates.get_template("page.html.jinja").render(
        game=game,
        cloches=list(zip(FOODS, COLOURS, strict=True)),
        cards=CARDS_DEALT,
        profile=matchup.strategies[0].label,
        seed=matchup.seed,
        style=Markup(_resource("page.css") + _resource("table.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=VERSION,
    )


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _is_untouched_page(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return False
    sealed = _SEAL.fullmatch(path.read_bytes())
    return sealed is not None and sealed[2].decode() == _checksum(sealed[1])


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
