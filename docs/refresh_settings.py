"""Writes settings.md from the games' own settings: `python docs/refresh_settings.py`."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from gamesim.sim.catalog import BUILT_IN_GAMES, find_game
from gamesim.sim.rules import SettingInfo, list_settings, load_rules
from gamesim.sim.rules.values import toml_text

PAGE = Path(__file__).with_name("settings.md")
OPENING = """\
<!-- Written by refresh_settings.py from the games' settings. Change those, then run it. -->

# Settings

Every setting of the built-in games, with its default. Change one with `--set KEY=VALUE` or in a
[rules file](rules-files.md). `gamesim rules GAME` prints the same as a file that you can edit.

**Assumed** marks a value that no source gives, and **disputed** one on which the sources differ. The other
readings follow the mark, and `gamesim audit` plays each.

A card's numbers are settings too: `worth` of `critics.kangaroo` is `critics.kangaroo.worth`.
Its `kind` is the rule that it follows, and is left out here where it is the card's own name."""


def page_text() -> str:
    parts = [OPENING]
    for game in map(find_game, BUILT_IN_GAMES):
        rules = load_rules(game)
        parts.append(f"## {game.title}")
        for section, group in groupby(list_settings(game, rules), key=_section_of):
            settings = list(group)
            holder = getattr(rules, section, None)
            parts += [f"### {section}"] if section else []
            if isinstance(holder, dict):
                parts.append(_card_table(section, holder, settings))
            else:
                parts.append(_setting_table(settings, holder))
    return "\n\n".join(parts) + "\n"


def _section_of(setting: SettingInfo) -> str:
    return setting.key.partition(".")[0] if "." in setting.key else ""


def _setting_table(settings: list[SettingInfo], section: object) -> str:
    rows = [(f"`{each.key}`", _code(each.default), _meaning(each)) for each in settings]
    # A table that starts empty has no settings to list, but users can fill it.
    for name, field in getattr(type(section), "model_fields", {}).items():
        if getattr(section, name) == {}:
            rows.append((f"`{_section_of(settings[0])}.{name}`", "empty", field.description))
    return _table(("Setting", "Default", "Meaning"), rows)


def _card_table(section: str, cards: dict[str, object], settings: list[SettingInfo]) -> str:
    rows = []
    for name, card in cards.items():
        own = {each.key.split(".")[2]: each for each in settings if each.key.split(".")[1] == name}
        shown = {field: each for field, each in own.items() if (field, each.default) != ("kind", name)}
        numbers = ", ".join(f"`{field} = {toml_text(each.default)}`" for field, each in shown.items())
        doubts = [_doubt(each, f" `{field}`") for field, each in own.items()]
        meaning = getattr(card, "summary", None) or " ".join(each.description for each in own.values())
        rows.append((f"`{section}.{name}`", numbers, " ".join(filter(None, [meaning, *doubts]))))
    return _table(("Card", "Defaults", "Meaning"), rows)


def _meaning(setting: SettingInfo) -> str:
    return f"{setting.description.rstrip('.')}. {_doubt(setting)}".rstrip()


def _doubt(setting: SettingInfo, about: str = "") -> str:
    if setting.status not in ("assumed", "disputed"):
        return ""
    readings = " or ".join(map(_code, setting.other_readings))
    return f"**{setting.status.capitalize()}**{about}{f': {readings}' if readings else ''}."


def _code(value: object) -> str:
    return f"`{toml_text(value)}`"


def _table(heading: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


if __name__ == "__main__":
    PAGE.write_text(page_text(), "utf-8")
