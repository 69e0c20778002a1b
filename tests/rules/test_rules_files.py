import tomllib
from enum import IntEnum
from pathlib import Path
from typing import Any, Literal

import pytest
from dice_off import DiceOff
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, field_validator, model_validator

from gamesim.sim.catalog import BUILT_IN_GAMES, find_game
from gamesim.sim.errors import InputError
from gamesim.sim.rules import changed_rules, find_setting, list_settings, load_rules, rules_text
from gamesim.sim.rules.loading import restored_rules
from gamesim.sim.rules.shapes import plain, shape_of
from gamesim.sim.settings import Settings, setting


class Spice(IntEnum):
    CHILI = 0
    SEA_SALT = 1


class Card(Settings):
    kind: Literal["most-fish", "by-color"]
    stars: int | None = setting(None, "Stars.", ge=0, le=9)
    needs: int | None = setting(None, "Tokens needed.", ge=0, le=9)

    @property
    def summary(self):
        return f"Pays {self.stars}."


class Truck(Settings):
    soup: int = setting(2, "Soup on the truck.", status="assumed", other_readings=[1, 3], ge=0, le=5)
    keeps_leftovers: bool = setting(False, "Leftovers stay.", status="disputed", other_readings=[True])


class Rules(Settings):
    thresholds: tuple[int, int, int] = setting(
        (6, 12, 21), "Least quality for each tier.", status="published"
    )
    per_market: int | tuple[int, ...] = 3
    spices: tuple[Spice, ...] = (Spice.CHILI,)
    title: str = "plain"
    limit: int | None = 5
    speed: float = 1.5
    script: str | None = None
    truck: Truck = Truck()
    bag: dict[str, int] = {"fish-7": 2, "cheese": 3}
    rumors: dict[str, Card] = setting(
        {"bobcat": Card(kind="most-fish", stars=3), "owl": Card(kind="by-color", stars=1, needs=2)},
        "The rumors.",
        status="disputed",
        other_readings=[{"bobcat": {"stars": 2}}],
    )

    @field_validator("script")
    @classmethod
    def beside_the_file(cls, script, info):
        return script and str(info.context["folder"] / script)

    @model_validator(mode="after")
    def in_order(self):
        if sorted(self.thresholds) != list(self.thresholds):
            raise ValueError("thresholds must rise")
        return self


class Kitchen(DiceOff):
    name, title, Rules = "kitchen", "The Kitchen", Rules
    presets = {"by-the-book": {"truck": {"soup": 4}}}


GAME = Kitchen()


@pytest.fixture
def from_file(tmp_path):
    def load(text, game=GAME, set=()):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return load_rules(game, tmp_path / "mine.toml", set)

    return load


def test_a_file_changes_only_what_it_names_in_any_spelling(from_file):
    rules = from_file(
        'SPICES = ["Sea Salt", "chilli"]\n[Rumours.OWL]\nKind = "Most_Fish"\n[truck]\nkeeps-leftovers = true'
    )
    assert rules.spices == (Spice.SEA_SALT, Spice.CHILI)
    assert rules.rumors == {
        "bobcat": Card(kind="most-fish", stars=3),
        "owl": Card(kind="most-fish", stars=1, needs=2),
    }
    assert rules.truck == Truck(soup=2, keeps_leftovers=True)


def test_set_comes_after_the_file_or_the_preset(from_file):
    assert from_file("limit = 1\nspeed = 2", set=["limit=9"]) == Rules(limit=9, speed=2)
    assert load_rules(GAME, "By_the_book", ["limit=9"]) == Rules(limit=9, truck=Truck(soup=4))
    assert (
        load_rules(GAME, "{truck = {soup = 4}}")
        == load_rules(GAME, {"truck.soup": 4})
        == Rules(truck=Truck(soup=4))
    )


def test_a_file_adds_cards_and_entries(from_file):
    rules = from_file('bag.fish-8 = 1\n[rumors."Bobcats"]\nkind = "by-colour"')
    assert rules.bag == {"fish-7": 2, "cheese": 3, "fish-8": 1}
    assert list(rules.rumors) == ["bobcat", "owl", "Bobcats"]


def test_a_path_is_resolved_beside_the_file(from_file, tmp_path):
    rules = from_file('script = "mine.py"', set=["limit=2"])
    assert Path(rules.script) == tmp_path / "mine.py"


@pytest.mark.parametrize(
    ("change", "key", "value"),
    [
        ("thresholds=5,11,20", "thresholds", (5, 11, 20)),
        ("thresholds = [5, 11, 20]", "thresholds", (5, 11, 20)),
        ("thresholds.1=13", "thresholds", (6, 13, 21)),
        ("thresholds[2]=22", "thresholds", (6, 12, 22)),
        ("per-market=4", "per_market", 4),
        ("per-market=3,4", "per_market", (3, 4)),
        ("spices=sea_salt", "spices", (Spice.SEA_SALT,)),
        ("spices=[chilli, sea-salt]", "spices", (Spice.CHILI, Spice.SEA_SALT)),
        ("spices=", "spices", ()),
        ("title=a,b=c", "title", "a,b=c"),
        ("title=12", "title", "12"),
        ('title="none"', "title", "none"),
        ("limit=None", "limit", None),
        ("speed=.5", "speed", 0.5),
        ("truck.keeps-leftovers=Yes", "truck", Truck(keeps_leftovers=True)),
        ("truck={soup=0}", "truck", Truck(soup=0)),
    ],
)
def test_set_reads_values_naturally(change, key, value):
    assert getattr(load_rules(GAME, set=[change]), key) == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("treshold = 1", "Did you mean 'thresholds'?"),
        ("soup = 1", "Did you mean 'truck.soup'?"),
        ("[truck]\nlimit = 1", "Did you mean 'limit'?"),
        ("[truk]\nsoup = 1", "Did you mean 'truck.soup'?"),
        ("rumors.bobkat.stars = 1", "Did you mean 'rumors.bobcat'?"),
        ("rumors.owl.star = 1", "Did you mean 'rumors.owl.stars'?"),
        ("rumors.walrus.stars = 1", "rumors.walrus needs a value for: kind"),
        ("bag.chese = 1", "Did you mean 'bag.cheese'?"),
        ('rumors.owl.kind = "most-fsh"', "Choose from: most-fish, by-color"),
        ("truck.soup = 6", "truck.soup must be a whole number from 0 to 5, not 6"),
        ("truck.soup = 1.5", "truck.soup must be a whole number from 0 to 5, not 1.5"),
        ("truck.soup = true", "truck.soup must be a number"),
        ('truck.keeps_leftovers = "maybe"', "must be true or false"),
        ("truck = 3", "truck is a section"),
        ("limit.x = 3", "Unknown setting 'limit.x'"),
        ("speed = nan", "speed must be a number"),
        ("thresholds = [1, 2]", "thresholds needs more values"),
        ("thresholds = [1, 2, 3, 4]", "thresholds must have at most 3 entries"),
        ("thresholds.3 = 1", "count from 0"),
        ("thresholds = [9, 2, 3]", "thresholds: thresholds must rise."),
        ("limit = 1\nLimit = 2", "limit is given twice"),
        ("rumors.owl.stars = 1\nrumours.owl.stars = 2", "rumors is given twice"),
        (f"per_market = {[1] * 1001}", "The limit is 1,000"),
        ("format = 2", "newer format"),
        ('game = "chess"', "holds rules for 'chess', not kitchen"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(from_file, text, words):
    with pytest.raises(InputError) as raised:
        from_file(text)
    message = str(raised.value)
    assert "mine.toml" in message and words in message and "\n" not in message


def test_mistakes_in_options():
    with pytest.raises(InputError, match="not KEY=VALUE"):
        load_rules(GAME, set=["limit"])
    with pytest.raises(InputError, match="Did you mean 'by-the-book'"):
        load_rules(GAME, "by-the-bok")


def test_a_subclass_of_text_is_one_value_and_not_a_list():
    class Name(str):
        pass

    shape = shape_of(Name | None)
    assert (shape.items, shape.scalars) == (None, [Name])


class Board(BaseModel):
    width: int = 3


class PlainRules(BaseModel):
    game: str = "short"
    board: Board = Board()
    boards: dict[str, Board] = {"small": Board()}
    more: list[Board] = []
    anything: dict[str, Any] = {}


class Plain(DiceOff):
    Rules = PlainRules


@pytest.mark.parametrize(
    "text", ["bord.width = 4", "board.widht = 4", "boards.smal.width = 4", "[[more]]\nwidht = 4"]
)
def test_a_misspelt_key_is_refused_by_a_model_that_would_ignore_it(from_file, text):
    with pytest.raises(InputError, match="Did you mean"):
        from_file(text, Plain())


def test_a_plain_model_prints_and_loads_back(from_file):
    rules = load_rules(Plain(), set=["game=long", "more=[{width=5}]", "anything.depth=2", "anything.on=yes"])
    assert rules == PlainRules(game="long", more=[Board(width=5)], anything={"depth": 2, "on": True})
    assert from_file(rules_text(Plain(), rules), Plain()) == rules


def test_settings_are_listed_with_their_status():
    listed = {
        setting.key: setting
        for setting in list_settings(GAME, changed_rules(GAME, Rules(), {"truck.soup": 5}))
    }
    soup = listed["truck.soup"]
    assert (soup.value, soup.default, soup.status, soup.other_readings) == (5, 2, "assumed", (1, 3))
    assert (listed["rumors.bobcat.stars"].status, listed["rumors.bobcat.stars"].other_readings) == (
        "disputed",
        (2,),
    )
    assert listed["rumors.owl.stars"].status is None
    assert "rumors.bobcat.needs" not in listed
    assert find_setting(GAME, Rules(), "Rumours.Owl.needs").key == "rumors.owl.needs"
    assert find_setting(GAME, Rules(), "thresholds[1]").value == 12


def test_the_printed_file_is_commented_and_marked():
    text = rules_text(GAME, Rules())
    assert 'format = 1\ngame = "kitchen"\n' in text
    assert "# Soup on the truck.\n# ASSUMED. Other readings: 1 or 3.\nsoup = 2\n" in text
    assert (
        '# Pays 3.\n[rumors.bobcat]\nkind = "most-fish"\n# DISPUTED. Other reading: 2.\nstars = 3\n' in text
    )


def test_only_changes_are_printed_when_asked():
    text = rules_text(GAME, load_rules(GAME, set=["rumors.owl.needs=4"]), only_changes=True)
    assert tomllib.loads(text) == {"format": 1, "game": "kitchen", "rumors": {"owl": {"needs": 4}}}


optional = st.none() | st.integers(0, 9)
cards = st.builds(Card, kind=st.sampled_from(["most-fish", "by-color"]), stars=optional, needs=optional)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.builds(
        Rules,
        title=st.text(),
        limit=optional,
        speed=st.floats(allow_nan=False, allow_infinity=False),
        per_market=st.integers(0, 9) | st.lists(st.integers(0, 9)).map(tuple),
        spices=st.lists(st.sampled_from(Spice)).map(tuple),
        rumors=st.fixed_dictionaries({"bobcat": cards, "owl": cards}, optional={'Dr. "É"': cards}),
    ),
    st.booleans(),
)
def test_any_rules_load_back_from_their_file_and_from_storage(rules, only_changes):
    assert load_rules(GAME, tomllib.loads(rules_text(GAME, rules, only_changes))) == rules
    assert restored_rules(GAME, plain(rules)) == rules


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.sampled_from(
        [setting.key for setting in list_settings(GAME, Rules())] + ["truck", "rumors", "rumors.new"]
    )
    | st.text(max_size=8),
    st.text('0123456789-.,[]{}="\n ekindtrue', max_size=12) | st.text(max_size=5),
)
def test_any_change_gives_rules_or_a_one_line_message(key, value):
    try:
        assert isinstance(load_rules(GAME, set=[f"{key}={value}"]), Rules)
    except InputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize("name", BUILT_IN_GAMES)
def test_a_built_in_game_loads_back_with_every_preset_and_reading(from_file, name):
    game = find_game(name)
    for preset in ("default", *game.presets):
        rules = load_rules(game, preset)
        assert from_file(rules_text(game, rules), game) == rules == restored_rules(game, plain(rules))
    default = load_rules(game)
    for listed in list_settings(game, default):
        for reading in listed.other_readings:
            changed = changed_rules(game, default, {listed.key: reading})
            assert plain(find_setting(game, changed, listed.key).value) == plain(reading)
