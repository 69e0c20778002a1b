"""Users' text stays text: it cannot steer a terminal or break a file."""

import json
import re

# Control characters, marks that reverse the text after them, and code points that no file may hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text, with anything unprintable spelled out as an escape. Lines and tabs stay."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """The printable text on a single line."""
    return re.sub(r"\s*[\n\t\u2028\u2029]\s*", " ", printable(text)).strip()


def setting_text(value: object) -> str:
    """A setting's value as a rules file writes it."""
    return "none" if value is None else json.dumps(value, ensure_ascii=False, default=str)
