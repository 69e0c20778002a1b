"""Input that must neither hang nor change the rules without a word."""

from types import SimpleNamespace

import pytest

import gamesim
from gamesim.sim import inputs
from gamesim.sim.rules import load_rules

LONG_KEY = "a." * 200_000 + "a"


class Dish(gamesim.Settings):
    points: int = 1


class Rules(gamesim.Settings):
    cards: dict[str, Dish] = {"maki roll": Dish(), "tempura": Dish()}
    prices: dict[str, int] = {"St. Ives": 1}


GAME = SimpleNamespace(Rules=Rules, presets={}, name="sushi", title="Sushi")


@pytest.mark.parametrize(
    ("change", "nearest"), [("cards.maki.points=3", "cards.maki roll"), ("prices.x=3", "prices.St. Ives")]
)
def test_a_new_entry_is_added_with_a_warning_that_names_the_nearest(change, nearest, capsys):
    rules = load_rules(GAME, set=change)
    assert len(rules.cards) + len(rules.prices) == 4
    assert f"is new, and was added. Did you mean '{nearest}'?" in capsys.readouterr().err


def test_an_entry_that_exists_gives_no_warning(capsys):
    rules = load_rules(GAME, set=["cards.Maki_Roll.points=3", "prices.st. ives=4"])
    assert (rules.cards["maki roll"].points, rules.prices, capsys.readouterr().err) == (
        3,
        {"St. Ives": 4},
        "",
    )


@pytest.fixture
def short_toml_only(monkeypatch):
    """Fail at once where the parser would take minutes and gigabytes."""
    loads = inputs.tomllib.loads

    def checked(text):
        assert text.count(".") < 1000
        return loads(text)

    monkeypatch.setattr(inputs.tomllib, "loads", checked)


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "x = {{{} = 1}}"])
@pytest.mark.parametrize("key", [LONG_KEY, '"=" . ' * 60_000 + "a"], ids=["bare", "quoted"])
def test_an_overlong_key_in_a_file_is_refused_unparsed(form, key, tmp_path, short_toml_only):
    (path := tmp_path / "long.toml").write_text(form.format(key))
    for read in (lambda: load_rules(GAME, path), lambda: gamesim.check(path)):
        with pytest.raises(gamesim.InputError, match="long.toml has a key or a value too long"):
            read()


@pytest.mark.parametrize(
    "given",
    [
        {"set": f"{LONG_KEY}=1"},
        {"set": f"cards.{LONG_KEY}=1"},
        {"set": f"prices={{{LONG_KEY} = 1}}"},
        {"set": f"prices.x=1\n{LONG_KEY} = 1"},
        {"rules": f"{{{LONG_KEY} = 1}}"},
    ],
    ids=range(5),
)
def test_an_overlong_key_in_an_option_is_refused_in_few_words(given, short_toml_only):
    with pytest.raises(gamesim.InputError) as refusal:
        load_rules(GAME, **given)
    assert len(str(refusal.value)) < 400


def test_dots_in_text_comments_and_numbers_are_no_key():
    dots = "." * 100
    text = f'# {dots}\na = \'{dots}\'\nb = """\n\\"{dots}"""\nc = [{"1.5, " * 100}]'
    assert inputs.parse_toml(text) == {"a": dots, "b": f'"{dots}', "c": [1.5] * 100}


class Meal(gamesim.State):
    Rules = Rules

    def setup(self, dice):
        self.scores, self.turn = [dice.roll(), dice.roll()], 0

    def options(self, seat):
        return ["eat"]

    def apply(self, choice, dice):
        self.turn = None


@pytest.mark.parametrize(("command", "own"), [("run", {}), ("sweep", {"vary": "cards.tempura.points=2,3"})])
def test_a_new_entry_is_told_once_and_heads_the_stored_report(command, own, tmp_path, capsys):
    getattr(gamesim, command)(Meal, games=20, jobs=1, out=tmp_path, report=False, set="prices.x=3", **own)
    assert capsys.readouterr().err.count("is new, and was added") == 1
    assert "is new, and was added" in gamesim.load(tmp_path).findings[0]
