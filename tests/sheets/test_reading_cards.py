"""Card sheets as people save them."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
from sheet_helpers import CARDS, CLEAN, GAME, card, cards_of, workbook, write

from gamesim import InputError
from gamesim.reports.analyses.ratto_zakko.calibration.observations import read_observations

WORKBOOKS = pytest.mark.parametrize("name", ["new.xlsx", "new.ods"])
ROWS = [["Name", "Cost", "Points", "Qty"], ["apple", 1, 1.5, 4], ["Crème", 1200, -2], ["plum", 3, 3, 0]]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"```csv\n{CLEAN}```\n",
        "name\tcost\tpoints\tqty\n\t(gold)\tVP\napple\t1\t1.5\t4\nCrème\t1200\t-2\nplum\t3\t3\t0",
        "sep=;\nMy cards;;;\n;;;\nCARD NAME;Cost;Points;Qty\napple;1;1,5;4\n;;;\nCrème;1.200;-2;\n"
        "plum;3;3,0;0\nTotal;1204;2,5;6",
        'ID\tTitle\tcost (gold)\tPoint\t#count\tText\n7\tapple\t1\t1.5\t4\t"two\nlines"\n'
        "8\tCrème\t1 200\t-2\t\n9\tplum\t$3\t+3\t0\t\n\t\t1204\t\t4\t",
        'Art,Card,Quantity,Cost,Points\n=IMAGE(A1), apple ,4,1,150%\n,Crème,2,"1,200",-2\n# gone\n'
        ",plum,0,3.0,3\nTotals:,,6,,",
        "id|count|cost|points\napple|4|1|1.5\nid|count|cost|points\nCrème||1200|-2\nplum|0|3|3"
        "\n\nLast edit: May",
    ],
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("cp1252", "\n")])
def test_every_way_of_saving_text_gives_the_same_cards(text, encoding, end):
    found = cards_of(write("new.txt", text.replace("\n", end), encoding))
    assert list(found.items()) == list(CARDS.items())


@WORKBOOKS
def test_a_workbook_gives_the_same_cards(name):
    rows = [
        ["My cards"],
        [],
        [None, "Name", "Cost", "Points", "Qty", "Art"],
        [None, "apple", ("=0.1*3/0.3", 1.0000000000000002), 1.5, "4", ("=IMAGE(B4)", None)],
        [None, "Crème", 1200, -2, None, "two\nlines"],
        [],
        [None, "plum", 3, 3, 0],
        [None, None, ("=SUM(C4:C7)", None)],
    ]
    tabs = {"Notes": [["Read me"]], "Testers": [["Name", "Count"], ["A", 3]], "Sheet3": rows}
    assert cards_of(workbook(name, tabs)) == CARDS


@WORKBOOKS
@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["Apple", 1], r"row 5, column A \(Name\): 'Apple' is also in row 2"),
        (["fig", "two"], r"row 5, column B \(Cost\): 'two' is not a number"),
        (["fig", ("=B2+1", None)], r"row 5, column B \(Cost\): the formula '=B2\+1' has no saved value"),
        (["fig", ("=1/0", "#DIV/0!")], r"row 5, column B \(Cost\): its formula gave #DIV/0!"),
        (["fig", -1], r"row 5, column B \(Cost\): '-1' will not do: it must be greater than or equal to 0"),
        (["fig", 1.5], r"row 5, column B \(Cost\): '1.5' will not do"),
        (["fig", 1, 1, -1], r"row 5, column D \(Qty\): there cannot be -1 copies"),
        (["fig", 1, 1, "-"], r"row 5, column D \(Qty\): '-' is not a number"),
        ([None, 7], r"row 5, column A \(Name\): the card has no name"),
    ],
)
def test_a_mistake_is_named_with_its_tab_row_and_column(name, row, message):
    with pytest.raises(InputError, match=f"^{name}, tab 'Deck', {message}"):
        cards_of(workbook(name, {"Deck": [*ROWS, row]}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row of headings"),
        ("name,cost", "has no cards"),
        ("name,art\nfig,x", "has no column 'cost'"),
        ("name,qty,count\nfig,1,2", "'qty' and 'count' both give copies"),
        ("name,points\nfig,1,5", "line 2: there are more cells than headings"),
        ('name,cost,text\nfig,1,"open\nyew,2,x', "line 2: .* unclosed quote"),
        ("name;points\nfig;1,250", r"row 2, column B .*could mean two numbers. Write 1250 or 1,25\."),
        ("name,rare\nfig,perhaps", "neither yes nor no"),
        ("name,cost\nfig,=1+1", "has no saved value"),
        ("name,points\nfig,1e999", "row 2, column B"),
        ("name,cost\n" + "".join(f"c{n},1\n" for n in range(2001)), "over 2,000 cards"),
        ("x" * 20_000_001, "limit of 20 MB"),
        ("PK\x03\x04 and no more", "is damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_text_file_is_refused(text, message):
    with pytest.raises(InputError, match=f"^new.csv.*{message}"):
        cards_of(write("new.csv", text))


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    with zipfile.ZipFile("new.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("xl/workbook.xml", " " * 50_000_001)
    with pytest.raises(InputError, match="limit of 50 MB"):
        cards_of("new.xlsx")


def test_switches_and_lists():
    text = 'name,rare,tags\na,x,"red, big"\nb,FALSCH,"red\nbig, really"\nc,,'
    assert cards_of(write("new.csv", text)) == {
        "a": card(rare=True, tags=["red", "big"]),
        "b": card(tags=["red", "big, really"]),
        "c": card(),
    }


def test_cards_may_have_names_that_look_like_something_else():
    names = ["Total", "Mean", "'Tis", "#1", "007", "Attack -1", "Attack 1", "Total War"]
    assert list(cards_of(write("new.csv", "name,cost\n" + "".join(f"{name},1\n" for name in names)))) == names


def test_a_name_in_another_case_is_the_games_own_card():
    assert list(cards_of(write("new.csv", "name,cost\nAPPLE,1\nFig,1"))) == ["apple", "Fig"]


def test_a_misspelt_heading_is_not_passed_over_in_silence(capsys):
    cards_of(write("new.csv", "name,cost,ponts\nfig,1,5"))
    assert "no column 'points', so its default is used. Is it 'ponts'?" in capsys.readouterr().err


def test_a_row_with_only_a_name_is_not_taken_for_a_card_in_silence(capsys):
    assert "Fruit" in cards_of(write("new.csv", "name,cost,points\nFruit\nfig,1,5\n# Nuts\npecan,2,2"))
    assert "row 2: 'Fruit' has only a name, and is read as a card" in capsys.readouterr().err


def test_a_whole_number_settles_what_a_comma_means():
    assert cards_of(write("new.tsv", "name\tcost\nfig\t1,250")) == {"fig": card(1250)}
    with pytest.raises(InputError, match="Write 2000 or 2"):
        cards_of(write("new.tsv", "name\tcost\nfig\t2,000"))


def test_a_tall_cell_counts_for_each_of_its_rows_and_a_hidden_tab_for_nothing():
    book = openpyxl.Workbook()
    for row in [["name", "cost"], ["a", 5], ["b"], ["c"]]:
        book.active.append(row)
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.active.merge_cells("B2:B3")
    book.save("new.xlsx")
    assert cards_of("new.xlsx") == {"a": card(5), "b": card(5), "c": card(0)}


@WORKBOOKS
def test_two_tabs_with_cards_are_not_guessed_between(name):
    with pytest.raises(InputError, match="tabs 'v1', 'v2'. Name the right one 'cards'"):
        cards_of(workbook(name, {"v1": ROWS, "v2": ROWS}))
    assert cards_of(workbook(name, {"v1": ROWS[:2], "Cards": ROWS})) == CARDS


@WORKBOOKS
def test_several_lists_go_by_the_names_of_tabs(name):
    lists = (
        f'cards: dict[str, Card] = card_list("{name}")\n        events: dict[str, Card] = card_list("{name}")'
    )
    write("orchard.py", GAME.replace('cards: dict[str, Card] = card_list("cards.csv")', lists))
    events = [["name", "cost"], ["storm", 9]]
    workbook(name, {"Event": events, "CARDS": ROWS})
    assert (cards_of(), cards_of(key="events")) == (CARDS, {"storm": card(9)})

    other = workbook(f"other{Path(name).suffix}", {"events": [*events, ["calm", 1]]})
    assert (cards_of(other), list(cards_of(other, key="events"))) == (CARDS, ["storm", "calm"])
    assert cards_of(write("v2.csv", "name,cost\nstorm,4"), key="events") == {"storm": card(4)}
    assert cards_of(write("cards-v2.csv", "name,cost\nstorm,4")) == CARDS
    assert cards_of(write("my events.csv", "name,cost\nfog,4"), key="events") == {"fog": card(4)}
    with pytest.raises(InputError, match="say which it is: --set cards=v3.csv"):
        cards_of(write("v3.csv", "name,cost\nfog,4"))

    workbook(name, {"Evnts": [["name"]], "Cards": ROWS})
    with pytest.raises(InputError, match="has no tab 'events'"):
        cards_of()


@WORKBOOKS
def test_calibrate_reads_workbooks_too(name):
    rows = [["Rule", "Time (ms)", "Correct"], *[["fly", 850.125, 1], ["knock", ("=600*2", 1200), "no"]] * 10]
    found = read_observations(workbook(name, {"Notes": [["Player", "Age"]], "May": rows}))
    assert found.frame["seconds", "right"].rows() == [(0.850125, True), (1.2, False)] * 10
    with pytest.raises(InputError, match="tab 'May', row 22, column B .* no saved value"):
        read_observations(workbook(name, {"May": [*rows, ["fly", ("=B2", None), 1]]}))
