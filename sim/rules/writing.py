"""Writes rules as a commented TOML file that loads back to the same rules."""

import textwrap
from typing import Any

from ..protocol import Game
from .listing import Node, rules_tree
from .loading import RULES_FORMAT, heading_keys
from .shapes import plain
from .values import toml_key, toml_text

_WIDTH = 100
_MARKS = {"assumed": "that no source gives", "disputed": "on which the sources differ"}


def rules_text(game: Game, rules: Any, only_changes: bool = False) -> str:
    """The rules file for these rules: whole, or only what differs from the defaults."""
    body = _section(rules_tree(game, rules), only_changes)
    advice = "" if only_changes else "Change what you like and pass the file with --rules. "
    lines = _comment(f"Rules for {game.title}. {advice}Whatever is left out keeps its default.")
    for mark, meaning in _MARKS.items():
        if any(line.startswith(f"# {mark.upper()}.") for line in body):
            lines += _comment(f"{mark.upper()} marks a value {meaning}.")
    heading = {"format": RULES_FORMAT, "game": game.name}
    lines += [f"{key} = {toml_text(heading[key])}" for key in heading_keys(game)]
    return "\n".join(lines + body) + "\n"


def _section(section: Node, only_changes: bool) -> list[str]:
    children = [child for child in section.children() if not only_changes or _is_changed(child)]
    summary = getattr(section.value, "summary", None)
    is_card = isinstance(summary, str) and bool(section.key)
    lines = []
    if section.key:
        lines += ["", *_comment(section.description), *_comment(str(summary) if is_card else "")]
        lines.append(f"[{'.'.join(map(toml_key, section.key))}]")
    settings = [child for child in children if not child.is_section]
    for setting in settings:
        comment = _comment("" if is_card else setting.description) + _comment(_remarks(setting))
        spaced = comment and not is_card and not (section.key and setting is settings[0])
        lines += [""] * bool(spaced) + comment
        lines.append(f"{toml_key(setting.key[-1])} = {toml_text(setting.value)}")
    for child in children:
        if child.is_section:
            lines += _section(child, only_changes)
    return lines


def _is_changed(node: Node) -> bool:
    return node.default is None or plain(node.value) != plain(node.default)


def _remarks(setting: Node) -> str:
    remarks = []
    if setting.mark and setting.mark.status in _MARKS:
        remarks.append(f"{setting.mark.status.upper()}.")
    if setting.mark and (readings := [toml_text(reading) for reading in setting.mark.other_readings]):
        remarks.append(f"Other reading{'s' * (len(readings) > 1)}: {' or '.join(readings)}.")
    if setting.default is not None and _is_changed(setting):
        remarks.append(f"Changed from {toml_text(setting.default)}.")
    return " ".join(remarks)


def _comment(text: str) -> list[str]:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(
        printable, _WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False
    )
