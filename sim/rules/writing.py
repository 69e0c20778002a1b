"""Writes rules as a commented TOML file that loads back to the same rules."""

import textwrap
from typing import Any

from ..protocol import Game
from .card_list import CardList, card_source
from .listing import Node, default_rules, rules_tree
from .loading import RULES_FORMAT, heading_keys
from .shapes import fields_of, plain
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
    return "\n".join(lines + _heading(game) + body) + "\n"


def starter_rules_text(game: Game) -> str:
    """A rules file that changes nothing, so that it never hides a later edit to the game itself."""
    lines = _comment(
        f"Rules for {game.title}. Every setting is shown as a comment, with its default when this file was "
        "written. To change one, remove the # before it. The others follow the game."
    )
    return "\n".join([*lines, *_heading(game), *_commented(rules_tree(game, default_rules(game)))]) + "\n"


def _heading(game: Game) -> list[str]:
    heading = {"format": RULES_FORMAT, "game": game.name}
    return [f"{key} = {toml_text(heading[key])}" for key in heading_keys(game)]


def _commented(section: Node) -> list[str]:
    """Whole dotted keys, so that each line works alone once its # is removed."""
    lines = []
    for child in section.children():
        notes = [f"#{line}" for line in _comment(child.description) + _comment(_remarks(child))]
        lines += ["", *notes] if notes or not section.key else []
        if isinstance(child.value, CardList):
            lines.append(f"## {_key(child)} come from the game's sheet. Change them there.")
        elif child.is_section and child.value:
            lines += _commented(child)
        else:
            lines.append(f"# {_key(child)} = {toml_text(child.value)}")
    return lines


def _key(node: Node) -> str:
    return ".".join(map(toml_key, node.key))


def _card_rows(cards: Node, name_key: str) -> list[str]:
    """A list is replaced whole, so this form can also add, remove and reorder cards."""
    lines = []
    for name, card in cards.value.items():
        cells = {name_key: name, **plain(card)}
        lines += [
            "",
            f"[[{_key(cards)}]]",
            *(f"{toml_key(key)} = {toml_text(cell)}" for key, cell in cells.items()),
        ]
    return lines


def _section(section: Node, only_changes: bool) -> list[str]:
    children = [child for child in section.children() if not only_changes or _is_changed(child)]
    summary = getattr(section.value, "summary", None)
    is_card = section.is_row or (isinstance(summary, str) and bool(section.key))
    lines = []
    if section.key:
        lines += [
            "",
            *_comment(section.description),
            *_comment(str(summary) if is_card and not section.is_row else ""),
        ]
        lines.append(f"[{_key(section)}]")
    settings = [child for child in children if not child.is_section]
    for setting in settings:
        comment = _comment("" if is_card else setting.description) + _comment(_remarks(setting))
        spaced = comment and not is_card and not (section.key and setting is settings[0])
        lines += [""] * bool(spaced) + comment
        lines.append(f"{toml_key(setting.key[-1])} = {toml_text(setting.value)}")
    for child in children:
        if _has_other_cards(child) and (
            source := card_source(fields_of(section.value.__class__)[child.key[-1]])
        ):
            lines += _card_rows(child, source.name_key)
        elif child.is_section:
            lines += _section(child, only_changes)
    return lines


def _has_other_cards(node: Node) -> bool:
    return isinstance(node.value, CardList) and list(node.value) != list(node.default or ())


def _is_changed(node: Node) -> bool:
    return node.default is None or plain(node.value) != plain(node.default) or _has_other_cards(node)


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
