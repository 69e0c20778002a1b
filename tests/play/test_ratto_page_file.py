"""What play.html holds, and where it is written."""

import pytest

import gamesim
from gamesim.reports.play.ratto_zakko.contents import contents
from gamesim.reports.play.ratto_zakko.lessons import lessons
from gamesim.reports.play.ratto_zakko.page import write_page
from gamesim.sim.protocol import Matchup
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.ratto_zakko.rules import Rules
from gamesim.sim.rules import changed_rules
from gamesim.sim.runs.folder import locked
from gamesim.strategies.ratto_zakko import Adult


def matchup(seed=0, **changes):
    return Matchup(GAME, changed_rules(GAME, Rules(), changes), (Adult(),) * 2, seed)


def taught(**changes):
    return {lesson.rule: f"{lesson.action} {lesson.remark}" for lesson in lessons(matchup(**changes).rules)}


@pytest.mark.parametrize(
    ("changes", "rule", "words"),
    [
        ({}, "fly-under-rat", "Grab the fly's cloche. An assumed rule. Then the fly may move."),
        (
            {"fly_under_rat": "shout-rat"},
            "fly-under-rat",
            "Shout “rat”. An assumed rule. Then the cup may move.",
        ),
        ({}, "knock", "Knock. But not if it has the cup or the fly (an assumed rule)."),
        ({"knock_outranks": True}, "knock", "Knock. Even if it has the cup or the fly (an assumed rule)."),
        ({}, "rat", "Shout the name of the food under the cup. "),
        ({"name_moves_cup": True}, "rat", "Shout the name of the food under the cup. Then the cup may move."),
        ({"moves": "never"}, "food-with-fly", "Shout “fly”. "),
    ],
)
def test_a_lesson_follows_the_settings(changes, rule, words):
    assert taught(**changes)[rule] == words


def test_only_rules_that_can_arise_are_taught():
    assert set(taught()) - set(taught(course="starter")) == {"rat", "rat-with-fly", "knock"}
    assert set(taught()) - set(taught(course="dessert")) == {"food-own-colour"}
    assert set(taught()) - set(taught(**{"deck.fly": 0})) == {"fly", "fly-under-rat"}


def test_the_cards_carry_the_answers_of_the_rules_in_force():
    game = contents(matchup(fly_under_rat="shout-rat", knock_outranks=True))
    cards = [card for deal in game["deals"] for card in deal]
    assert game["settings"] == "fly_under_rat=shout-rat knock_outranks=true"
    assert {card["answer"] for card in cards if card["rule"] == "fly-under-rat"} == {"shout:rat"}
    assert any(card["answer"] == "knock" and card["picture"] == card["cup"] for card in cards)


def test_an_untouched_page_is_replaced(tmp_path):
    first = write_page(matchup(1), tmp_path).read_bytes()
    assert write_page(matchup(2), tmp_path).read_bytes() != first
    assert write_page(matchup(1), tmp_path).read_bytes() == first
    assert [path.name for path in tmp_path.iterdir()] == ["play.html"]


def test_an_edited_page_and_a_users_own_file_are_left(tmp_path, capsys):
    page = write_page(matchup(), tmp_path)
    edited = page.read_bytes().replace(b"Your name", b"Dein Name")
    page.write_bytes(edited)
    (tmp_path / "play-2.html").write_text("mine")
    assert write_page(matchup(), tmp_path) == tmp_path / "play-3.html"
    assert (page.read_bytes(), (tmp_path / "play-2.html").read_text()) == (edited, "mine")
    assert "stays as it is" in capsys.readouterr().err


def test_a_page_and_runs_share_a_folder(tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    gamesim.run("ratto-zakko", games=3, jobs=1, out=tmp_path, report=False)
    with locked(tmp_path):
        before = files()
        page = write_page(matchup(), tmp_path)
        written = page.read_bytes()
        assert files() == before | {page: written}
    gamesim.run("ratto-zakko", games=3, jobs=1, seed=1, out=tmp_path, report=False)
    assert page.read_bytes() == written


def test_a_file_in_the_folders_place_is_named(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(gamesim.InputError, match="Move what is in the way"):
        write_page(matchup(), tmp_path / "out")
