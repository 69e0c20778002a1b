"""A small game with a card list, and workbooks made by other code than that which reads them."""

import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import xlsxwriter

from gamesim.sim.catalog import find_game
from gamesim.sim.rules import load_rules
from gamesim.sim.rules.shapes import plain

GAME = """
from gamesim import Settings, State, card_list, setting


class Card(Settings):
    cost: int = setting(0, "Price", ge=0)
    points: float = 0
    copies: int = 2
    rare: bool = False
    tags: tuple[str, ...] = ()


class Orchard(State):
    player_counts = 2

    class Rules(Settings):
        cards: dict[str, Card] = card_list("cards.csv")

    def setup(self, dice):
        self.deck = [name for name, card in self.rules.cards.items() for _ in range(card.copies)]
        dice.shuffle(self.deck)
        self.scores, self.turn = [0, 0], 0

    def options(self, seat):
        return ["draw"]

    def apply(self, choice, dice):
        self.scores[self.turn] += self.rules.cards[self.deck.pop()].points
        self.turn = 1 - self.turn if self.deck else None
"""
CLEAN = "name,cost,points,copies\napple,1,1.5,4\nCrème,1200,-2,2\nplum,3,3,0\n"


def card(cost=0, points=0, copies=2, rare=False, tags=()):
    return {"cost": cost, "points": points, "copies": copies, "rare": rare, "tags": list(tags)}


CARDS = {"apple": card(1, 1.5, 4), "Crème": card(1200, -2, 2), "plum": card(3, 3, 0)}


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def cards_of(rules=None, set=(), key="cards"):
    return plain(load_rules(find_game("orchard.py"), rules, set))[key]


def workbook(name, tabs):
    """A cell is a value, None, or (formula, saved value or None)."""
    (_xlsx if name.endswith(".xlsx") else _ods)(name, tabs)
    return name


def _xlsx(name, tabs):
    with xlsxwriter.Workbook(name, {"strings_to_formulas": False}) as book:
        for title, rows in tabs.items():
            tab = book.add_worksheet(title)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, tuple):
                        tab.write_formula(down, across, cell[0], None, "" if cell[1] is None else cell[1])
                    else:
                        tab.write(down, across, cell)


def _ods_cell(cell):
    formula, value = cell if isinstance(cell, tuple) else (None, cell)
    marks = f" table:formula={quoteattr('of:' + formula)}" if formula else ""
    if value is None:
        return f"<table:table-cell{marks}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
    return f"<table:table-cell{marks} office:value-type={kind}>{lines}</table:table-cell>"


def _ods(name, tabs):
    rest = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    body = "".join(
        f"<table:table table:name={quoteattr(title)}><table:table-column/>"
        + "".join(
            # As a spreadsheet saves rows that are grouped.
            ("<table:table-row-group>{}</table:table-row-group>" if place == 1 else "{}").format(
                f"<table:table-row>{''.join(map(_ods_cell, row))}{rest}"
            )
            for place, row in enumerate(rows)
        )
        + f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table>'
        for title, rows in tabs.items()
    )
    urn, kind = "urn:oasis:names:tc:opendocument:xmlns", "application/vnd.oasis.opendocument.spreadsheet"
    spaces = " ".join(f'xmlns:{part}="{urn}:{part}:1.0"' for part in ("office", "table", "text", "manifest"))
    with zipfile.ZipFile(name, "w") as file:
        file.writestr("mimetype", kind)
        file.writestr(
            "META-INF/manifest.xml",
            f'<manifest:manifest {spaces}><manifest:file-entry manifest:full-path="/" '
            f'manifest:media-type="{kind}"/><manifest:file-entry manifest:full-path="content.xml" '
            'manifest:media-type="text/xml"/></manifest:manifest>',
        )
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
