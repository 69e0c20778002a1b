"""Each cell of a card list is a setting."""

import copy
import csv
import pickle
from pathlib import Path

import cloudpickle
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sheet_helpers import CARDS, CLEAN, GAME, card, cards_of, write

import gamesim
from gamesim.sim.catalog import find_game
from gamesim.sim.rules import card_lists, find_setting, load_rules
from gamesim.sim.rules.values import toml_for, toml_text

NAMES = ["Big Top", "Dr. Who", "Dr", "King's Café", "龍の巣", "v1.5", "Smith Jr.", "Slot [1]", "+1 Card", "7"]


def sheet_of(names):
    with open("cards.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "cost"], *([name, 1] for name in names)])


@pytest.mark.parametrize("name", NAMES)
def test_any_name_can_be_set_varied_and_written(name):
    sheet_of(NAMES)
    expected = {other: card(4 if other == name else 1) for other in NAMES}
    for key in (f"cards.{name}.cost", f"Cards.{name.upper()}.COST", f'cards."{name}".cost'):
        assert cards_of(set=f"{key}=4") == expected
        game = find_game("orchard.py")
        assert find_setting(game, load_rules(game), key).key == f"cards.{name}.cost"
    assert cards_of(write("rules.toml", f"[cards.{toml_text(name)}]\ncost = 4")) == expected


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text("a.é龍' ,[]0", min_size=1, max_size=6), min_size=1, max_size=4))
def test_a_rules_file_gives_back_the_sheet_that_it_was_written_from(texts):
    names = [" ".join(f"c{place}{text}".split()) for place, text in enumerate(texts)]
    Path("new.csv").write_text("name,cost\n" + "".join(f'"{name}",1\n' for name in names), encoding="utf-8")
    written = write("all.toml", gamesim.rules("orchard.py", "new.csv", f"cards.{names[0]}.cost=4"))
    assert list(cards_of(written).items()) == [(name, card(4 if name == names[0] else 1)) for name in names]


def test_printed_rules_keep_their_names_in_any_encoding():
    sheet_of(NAMES)
    printed = toml_for("ascii", gamesim.rules("orchard.py", set="cards.龍の巣.cost=4"))
    assert cards_of(write("all.toml", printed, "ascii"))["龍の巣"] == card(4)


def test_a_name_with_an_equals_sign_goes_in_quotes_and_apostrophes_are_alike():
    sheet_of(["E=mc2", "King’s"])
    found = cards_of(set=['cards."E=mc2".cost=4', "cards.king's.cost=5"])
    assert found == {"E=mc2": card(4), "King’s": card(5)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("cards.aple.cost=4", "Unknown card 'aple'. Did you mean 'apple'"),
        ("cards.zebra.cost=4", "Unknown card 'zebra'"),
        ("cards.apple.cots=4", "Did you mean 'cards.apple.cost'"),
        ("cards.apple.cost=-1", "cards.apple.cost must be a whole number that is at least 0"),
        ("cards.apple=4", "cards.apple is a section"),
        ("cards=gone.csv", "gone.csv: there is no such file"),
    ],
)
def test_a_mistyped_change_is_refused(change, message):
    with pytest.raises(gamesim.InputError, match=message):
        cards_of(set=change)


def test_a_cell_without_a_value_is_a_setting_too():
    write("orchard.py", GAME.replace("rare: bool = False", "bonus: int | None = None"))
    game = find_game("orchard.py")
    assert find_setting(game, load_rules(game), "cards.plum.bonus").value is None
    assert cards_of(write("all.toml", gamesim.rules("orchard.py"))) == cards_of()


def test_paths_are_relative_to_the_file_that_names_them(project, monkeypatch):
    Path("ideas").mkdir()
    write("ideas/cheap.csv", "name,cost\nfig,1")
    assert cards_of(write("ideas/rules.toml", 'cards = "cheap.csv"')) == {"fig": card(1)}
    monkeypatch.chdir("ideas")
    assert list(load_rules(find_game("../orchard.py")).cards) == list(CARDS)


def test_a_notebook_reads_from_its_working_folder_and_sees_each_edit():
    cell = {"__name__": "__main__"}
    exec(GAME, cell)
    assert cell["Orchard"].Rules().cards["plum"].points == 3
    write("cards.csv", CLEAN.replace("plum,3,3", "plum,3,9"))
    assert cell["Orchard"].Rules().cards["plum"].points == 9


def test_all_games_share_one_list_that_none_can_change():
    rules = load_rules(find_game("orchard.py"), set="cards.plum.cost=4")
    assert card_lists(rules) == {"cards": rules.cards}
    assert copy.deepcopy(rules.cards) is rules.cards
    assert hash(rules) == hash(load_rules(find_game("orchard.py"), set="cards.plum.cost=4"))
    with pytest.raises(TypeError, match="cannot be changed"):
        rules.cards.pop("plum")


def test_a_worker_needs_no_sheet():
    sent = cloudpickle.dumps(load_rules(find_game("orchard.py")))
    Path("cards.csv").unlink()
    assert pickle.loads(sent).cards["Crème"].cost == 1200


def test_a_list_needs_a_class_for_its_cards_and_a_sheet_needs_a_list():
    write("orchard.py", GAME.replace("dict[str, Card]", "list[Card]"))
    with pytest.raises(gamesim.InputError, match=r"cards: dict\[str, Card\]"):
        cards_of()
    with pytest.raises(gamesim.InputError, match="is a sheet, but Ratto Zakko has no card list"):
        gamesim.rules("ratto-zakko", rules="cards.csv")
