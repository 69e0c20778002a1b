"""Spreadsheets as people save them: text with any separator, .xlsx and .ods."""

from .files import SHEET_ENDINGS, SheetFile, read_sheet
from .tabs import Number, Row, Tab, Unsaved, heading_words

__all__ = ["SHEET_ENDINGS", "Number", "Row", "SheetFile", "Tab", "Unsaved", "heading_words", "read_sheet"]
