"""`compare`, `sweep`, `tune`, `check` and `report` on a game with a card list."""

import csv
import re
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from sheet_helpers import CLEAN, card, cards_of, workbook, write

import gamesim
from gamesim.reports.output.sheet_copies import sheet_copies
from gamesim.sim.catalog import find_game
from gamesim.sim.rules import load_rules
from gamesim.sim.sheets import SheetFile, read_sheet
from gamesim.sim.sheets.ods import edited_ods

QUICK = {"games": 40, "jobs": 1, "strategy": "random", "report": False}


def tuned(sheet, *changes):
    [(name, content)] = sheet_copies(load_rules(find_game("orchard.py"), sheet, changes), "tuned").items()
    Path(name).write_bytes(content)
    assert cards_of(name) == cards_of(sheet, changes)
    return name


def test_a_comparison_lists_the_cells_that_changed_and_needs_no_sheet_later():
    write("new.csv", "name,cost,points,copies\napple,1,2.5,4\nCrème,1200,-2,2\nfig,0,0,0\n")
    gamesim.compare("orchard.py", "cards.csv", "new.csv", **QUICK)
    for name in ("cards.csv", "new.csv", "orchard.py"):
        Path(name).unlink()
    result = gamesim.load("results")
    assert result.table("changed_cells").drop("list").rows() == [
        ("apple", "points", "1.5", "2.5"),
        ("plum", "(row)", "present", "absent"),
        ("fig", "(row)", "absent", "present"),
    ]
    # Four apples gain a point each, and two players share them.
    assert result.table("comparison").filter(measure="score")["difference"][0] == pytest.approx(2)


def test_tune_writes_a_copy_of_the_sheet_that_can_be_played():
    write("cards.csv", original := "Name,Points,Text\nDr. Who,1,hello\n")
    gamesim.tune("orchard.py", "cards.dr. who.points=1..6:1", "score=5", **QUICK)
    assert Path("cards.csv").read_text() == original
    copy = "results/orchard/tuned.csv"
    assert Path(copy).read_text() == "Name,Points,Text\nDr. Who,5,hello\n"
    assert "tuned.csv" in "".join(map(str, gamesim.load("results").findings))
    for _ in range(2):
        assert gamesim.run("orchard.py", rules=copy, **QUICK).table("players")["score"].mean() == 5


def test_a_balance_file_names_a_sheet_and_its_cells():
    write("new.csv", "name,points\nKing's Café,1\n")
    limit = """[[limit]]\nmeasure = "score"\nmin = 6.5\nmax = 7.5\nset = "cards.king's café.points=7"\n"""
    write("balance.toml", f'game = "orchard.py"\nrules = "new.csv"\n{limit}')
    assert gamesim.check(**QUICK | {"games": 1000}).exit_status == 0


def test_a_text_copy_keeps_the_layout_and_runs_no_formula():
    text = 'Deck;;;\nName;Points;Qty;Text\n+1 Card;-1,5;2;=cmd|x\n\nÉ;2;1;"a\nb"\nTotal;0,5;3;\n'
    name = tuned(write("new.csv", text, "cp1252"), "cards.é.points=1.125", "cards.é.rare=yes")
    assert list(csv.reader(Path(name).open(encoding="utf-8-sig", newline=""), delimiter=";")) == [
        ["Deck", "", "", ""],
        ["Name", "Points", "Qty", "Text", "rare"],
        ["'+1 Card", "-1,5", "2", "'=cmd|x"],
        [],
        ["É", "1,1250", "1", "a\nb", "yes"],
        ["Total", "-0,375", "3", ""],
    ]


@pytest.mark.parametrize("name", ["new.xlsx", "new.ods"])
def test_a_workbooks_copy_keeps_its_other_columns_and_tabs(name):
    rows = [["Name", "Cost", "Points", "Text"], ["a", 1, ("=B2*2", 2), "=not a formula"], ["b", 2, 1, "hi"]]
    workbook(name, {"Notes": [["Read me"]], "Deck": [*rows, ["Total", ("=SUM(B2:B3)", 3)]]})
    copy = tuned(name, "cards.a.cost=5", "cards.b.tags==1+1")
    assert {tab.name: [row.cells for row in tab.rows()] for tab in read_sheet(copy).tabs(len)} == {
        "Notes": [["Read me"]],
        "Deck": [
            ["Name", "Cost", "Points", "Text", "tags"],
            ["a", "5", "2", "=not a formula"],
            ["b", "2", "1", "hi", "=1+1"],
            ["Total", "7"],
        ],
    }


def test_one_card_of_a_tall_cell_can_change_alone():
    book = openpyxl.Workbook()
    for row in [["name", "cost"], ["a", 5], ["b"], ["c"]]:
        book.active.append(row)
    book.active.merge_cells("B2:B4")
    book.save("new.xlsx")
    assert cards_of(tuned("new.xlsx", "cards.b.cost=1")) == {"a": card(5), "b": card(1), "c": card(5)}


def test_the_starter_rules_hide_no_edit_to_the_sheet():
    gamesim.init(game="orchard.py")
    write("cards.csv", CLEAN.replace("plum,3,3", "fig,3,9"))
    assert cards_of("rules.toml")["fig"] == card(3, 9, 0)


def test_an_edit_splits_the_repeated_and_merged_cells_of_an_ods_file():
    workbook("plain.ods", {"Deck": [[5], [7], [8], [9]]})
    with ZipFile("plain.ods") as plain, ZipFile("new.ods", "w") as packed:
        for name in plain.namelist():
            text = plain.read(name).decode()
            text = text.replace('value="5"', 'value="5" table:number-columns-repeated="3"')
            text = text.replace("<table:table-row>", '<table:table-row table:number-rows-repeated="3">', 1)
            text = text.replace('value="7"', 'value="7" table:number-rows-spanned="2"')
            text = re.sub('<table:table-cell[^>]*"8">.*?-cell>', r"<table:covered-table-cell/>\g<0>", text)
            packed.writestr(name, text)
    edited = edited_ods(Path("new.ods").read_bytes(), {("Deck", 2, 1): 0, ("Deck", 4, 0): 1})
    [tab] = SheetFile("copy", edited).tabs(len)
    assert ["".join(row.cells) for row in tab.rows()] == ["555", "505", "555", "1", "78", "9"]
