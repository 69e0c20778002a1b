"""Tells what kind of sheet a file is from its content, and refuses one that is too large."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from typing import Literal
from zipfile import ZipFile

from ..errors import InputError
from ..inputs import decoded_text, read_bytes, unfenced
from .tabs import HeadingCount, Row, Tab
from .text import text_tab

SHEET_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods")
MAX_BYTES = 20_000_000
#: A workbook is a zip archive. This is for its cells once unpacked, without its pictures.
MAX_UNPACKED_BYTES = 50_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class SheetFile:
    #: What to call it in a message.
    name: str
    content: bytes = field(repr=False)

    @property
    def kind(self) -> Literal["text", "xlsx", "ods"]:
        if self.content.startswith(_OLD_EXCEL):
            raise InputError(
                f"{self.name} is in Excel's old format, or has a password. Save it as .xlsx, without one."
            )
        if not self.content.startswith(b"PK\x03\x04"):
            return "text"
        with self._readable():
            parts = {part.filename: part.file_size for part in ZipFile(BytesIO(self.content)).infolist()}
        if sum(size for name, size in parts.items() if name.endswith((".xml", ".rels"))) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{self.name} unpacks to over the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB. "
                "Save the tab that is needed as a file of its own."
            )
        if "xl/workbook.xml" in parts or "content.xml" in parts:
            return "xlsx" if "xl/workbook.xml" in parts else "ods"
        raise InputError(f"{self.name} is not a sheet that gamesim reads. Save it as .xlsx, .ods or .csv.")

    @property
    def text(self) -> str:
        return unfenced(decoded_text(self.content, self.name))

    def tabs(self, count: HeadingCount) -> list[Tab]:
        """`count` helps to find a text file's separator."""
        read: Callable[[str, bytes], list[Tab]]
        # Each library takes a while to import, and most sheets need neither.
        match self.kind:
            case "text":
                return [text_tab(self.name, self.text, count)]
            case "xlsx":
                from .xlsx import xlsx_tabs as read
            case "ods":
                from .ods import ods_tabs as read
        with self._readable():
            return [replace(tab, rows=partial(self._rows, tab)) for tab in read(self.name, self.content)]

    def _rows(self, tab: Tab) -> Iterator[Row]:
        with self._readable():
            yield from tab.rows()

    @contextmanager
    def _readable(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Zip, XML and both libraries each have errors of their own.
            raise InputError(
                f"{self.name} is damaged ({str(error)[:80]}). Open it in your spreadsheet and save it again."
            ) from error


def read_sheet(path: str | os.PathLike[str]) -> SheetFile:
    return SheetFile(os.fspath(path), read_bytes(path, MAX_BYTES))
