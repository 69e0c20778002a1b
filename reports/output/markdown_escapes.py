"""Any text as Markdown that shows it letter for letter."""

import re

from ..content.text import one_line

_MARKUP = re.compile(r"[\\`*\[\]|~$#!]|(?<![^\W_])_|_(?![^\W_])|^[-+](?=\s|-|$)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# GitHub makes a link of a bare address and notifies whoever follows an @. An empty comment stops both.
_AUTOMATIC_LINK = re.compile(r"(@(?=\w)|:(?=//)|\bwww(?=\.))", re.IGNORECASE)


def escaped(text: str) -> str:
    """The text on one line, so that Markdown shows it letter for letter."""
    plain = _MARKUP.sub(r"\\\g<0>", one_line(text)).translate(_ENTITIES)
    return _AUTOMATIC_LINK.sub(r"\1<!---->", _LIST_NUMBER.sub(r"\1\\\2", plain))


def code_span(text: str) -> str:
    """The text on one line as code, fenced by more backticks than it holds."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{one_line(text)}{padding}{fence}"
