"""Numbers and switches as they are typed into a cell, in any country."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from ..errors import InputError
from .tabs import Number

YES = {"1", "true", "t", "yes", "y", "wahr", "ja", "vrai", "oui", "vero", "verdadero", "si", "sí", "sì"}
NO = {"0", "false", "f", "no", "n", "falsch", "nein", "faux", "non", "falso"}
DASHES = {"-", "–", "—"}

_NUMBER = re.compile(r"([+-]?)[$€£¥]?([+-]?)([\d.,]{1,40})(e[+-]?\d{1,3})?([%$€£¥]?)", re.ASCII)
_SPACED = re.compile(r"(?<=\d)[ '’_](?=\d{3}(?!\d))|(?<=[+\-$€£¥]) | (?=[%$€£¥])")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_WRITTEN_WITH = {
    ".": re.compile(r"(\d+|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?|\.\d+"),
    ",": re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?|,\d+"),
}


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The point or the comma, if these cells show which of the two they use."""
    marks: set[str] = set()
    for cell in cells:
        if not isinstance(cell, Number) and (found := _parts(cell)):
            fitting = [mark for mark, form in _WRITTEN_WITH.items() if form.fullmatch(found[3])]
            marks.update(fitting if len(fitting) == 1 else ())
    return marks.pop() if len(marks) == 1 else None


def cell_number(cell: str, mark: str | None, is_whole: bool = False) -> int | float | None:
    """The number in a cell, or None if it holds something else. `mark` or `is_whole` settles `1,250`."""
    found = _parts(cell)
    if found is None or (found[1] and found[2]):
        return None
    sign, digits, exponent = found[1] or found[2], found[3], found[4] or ""
    if isinstance(cell, Number):
        mark = "."
    elif not _EITHER.fullmatch(digits):
        mark = next((mark for mark, form in _WRITTEN_WITH.items() if form.fullmatch(digits)), None)
    elif mark is None and is_whole and not digits.endswith("000"):
        mark = "." if "," in digits else ","
    elif mark is None:
        whole, small = re.sub("[.,]", "", digits), digits.rstrip("0").rstrip(".,")
        other = f"{small}0" if small == digits else small
        raise InputError(f"{cell!r} could mean two numbers. Write {whole} or {other}.")
    if mark is None:
        return None
    plain = digits.replace("." if mark == "," else ",", "").replace(",", ".")
    number = Decimal(sign + plain + exponent) / (100 if found[5] == "%" else 1)
    return int(number) if number == int(number) else float(number)


def _parts(cell: str) -> re.Match[str] | None:
    text = unicodedata.normalize("NFKC", cell[:100]).lower().replace("−", "-").replace("–", "-")
    return _NUMBER.fullmatch(_SPACED.sub("", text))
