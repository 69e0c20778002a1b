"""Cards that a rules file puts together from effects, by cases worked out on paper."""

import json
import re
from pathlib import Path

import polars as pl
import pytest
from kitchen_bots import matchup
from kitchen_rules import random_matchup
from kitchen_table import Table, diner, ending, plate, qualities, stars
from kitchen_views import choice_of, view_of

import gamesim
from gamesim.sim.critter_kitchen.cards.effects import TABLE_EFFECTS
from gamesim.sim.critter_kitchen.engine.invariants import check_games
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.settings import Rules
from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.critter_kitchen.state.tokens import TOKEN_NAMES
from gamesim.sim.errors import InputError
from gamesim.sim.rules import load_rules
from gamesim.strategies.critter_kitchen import Planner


def card(deck, **effects):
    return {deck: {"otter": {"effects": effects}}}


def test_an_invented_critic_has_each_of_its_effects():
    rules = card(
        "critics",
        add_value={"food": "fish", "bonus": 2},
        ingredient_stars={"foods": ["fish", "meat"], "value": 6, "stars": 3},
        wild_spices=True,
    )
    assert plate("fish4 + spice:wine, cheese3", critic="otter", rules=rules) == (2 * 6 + 3, 2)
    table = ending("fish4, meat5, wine7", "fish3, meat6", critic="otter", rules=rules)
    assert (qualities(table), stars(table, "critic")) == ([6 + 5 + 7, 5 + 6], [3, 3])


def test_a_restaurateurs_effects_are_its_owners_alone_and_its_values_hold_on_plates():
    rules = card("restaurateurs", multiply_value={"food": "fish", "factor": 3}, joins_course={"food": "fish"})
    assert plate("fish4, cheese3", restaurateur="otter", rules=rules) == (15, 2)
    table = ending(diner("fish4, fish5", restaurateur="otter"), "fish7", rules=rules)
    assert (qualities(table), stars(table, "restaurateur")) == ([9, 7], [0, 0])
    assert "holds one" in ending(diner(restaurateur="otter"), "fish4, fish5", rules=rules).problem


def test_two_cards_give_new_values_then_additions_then_factors():
    rules = card("critics", add_value={"bonus": 1}, multiply_value={"food": "fish", "factor": 2})
    rules |= card("restaurateurs", new_value={"value": 2, "worth": 5}, add_value={"food": "fish", "bonus": 3})
    quality, _ = plate("fish2, cheese2", critic="otter", restaurateur="otter", rules=rules)
    assert quality == (5 + 1 + 3) * 2 + (5 + 1)


def test_two_cards_stars_add_up():
    rules = card("critics", quality_stars={"quality": 10, "stars": 5})
    for servings, expected in [("fish4, cheese5", 1), ("fish5, cheese5", 1 + 5)]:
        assert plate(servings, critic="otter", restaurateur="graham", rules=rules)[1] == expected
    grand = "fish7 + allspice, cheese6 + allspice"
    assert plate(grand, critic="otter", restaurateur="graham", rules=rules) == (26, 4 + 5 + 1)


def test_an_invented_zous_chef_has_each_of_its_effects():
    rules = card("zous_chefs", extra_picks={"amount": 1}, truck_picks={"amount": 1}, to_the_front=True)
    table = Table(zous="otter", priority=[1, 2, 0], rules=rules).shop("0 zous", "fish2, fish3, fish4, fish5")
    table.picks("0 fish5, 0 fish4, 0 fish3, 0 bisque")
    assert (table.gains[0], table.priority) == ("bisque, fish3, fish4, fish5", [0, 1, 2])


def test_a_printed_card_can_gain_and_lose_an_effect():
    changes = ["critics.mouse.effects.joins-course=false", "critics.mouse.effects.spice-factor.factor=4"]
    assert "holds one" in ending("cheese2, cheese3", critic="mouse", set=changes).problem
    table = ending("cheese2 + allspice", critic="mouse", set=changes)
    assert (qualities(table)[0], stars(table, "best_courses")[0]) == (8, 1 + 2)
    summary = load_rules(GAME, set=changes).critics["mouse"].summary
    assert summary == "The best course of cheese pays 2 more. A spice multiplies by 4."


def test_an_invented_card_survives_being_printed_stored_and_recorded(tmp_path):
    changes = card("critics", wild_spices={}, plate_stars={"stars": 2}) | {"setup": {"critic": "otter"}}
    file = tmp_path / "rules.toml"
    file.write_text(gamesim.rules("critter-kitchen", rules=changes))
    assert load_rules(GAME, file) == load_rules(GAME, changes)
    gamesim.run("critter-kitchen", rules=file, strategy="random", games=2, jobs=1, out=tmp_path, report=False)
    record = gamesim.show(tmp_path, 1).record
    assert record["rules"]["critics"]["otter"]["effects"] == {
        "wild-spices": True,
        "plate-stars": {"stars": 2},
    }
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert gamesim.replay(tmp_path / "game.json")[0].problem is None


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("critics.otter.effects.add-valu.bonus=1", "Did you mean 'add-value'?"),
        ("critics.otter.effects.add-value=true", "'add-value' needs a value for: bonus"),
        ("critics.otter.effects.add-value.stars=1", "has no 'stars'. It has: bonus, food, foods, value"),
        ("critics.otter.effects.add-value.bonus=100", "from 0 to 99, not 100"),
        ("critics.otter.effects.goes-first=true", "cannot have the effect 'goes-first'"),
        ("zous_chefs.otter.effects.wild-spices=true", "Choose from: room-alone,"),
        ("rumors.picky.effects.wild-spices=true", "Unknown setting"),
        ("critics.kangeroo.effects.wild-spices=true", "Did you mean 'kangaroo'? To add a card"),
        ("critics.kangeroo.worth=8", "Did you mean 'critics.kangaroo'?"),
    ],
)
def test_a_wrong_effect_is_explained(change, words):
    with pytest.raises(InputError, match=re.escape(words)):
        load_rules(GAME, set=change)


def test_a_card_has_at_most_eight_effects():
    effects = {effect.key: dict.fromkeys(effect.needs, 1) for effect in TABLE_EFFECTS[:9]}
    with pytest.raises(InputError, match="may have 8 effects, and this has 9"):
        load_rules(GAME, card("critics", **effects))


def test_a_card_that_changes_its_kind_keeps_only_the_numbers_that_both_kinds_have():
    def numbers(deck, name, *changes, rules=None):
        return getattr(load_rules(GAME, rules, changes), deck)[name].model_dump(exclude_none=True)

    kangaroo = {"kind": "kangaroo", "value": 6, "worth": 9}
    assert numbers("critics", "cow", "critics.cow.kind=Kangaroo") == kangaroo
    assert (
        numbers("critics", "cow", rules={"critics": {"cow": {"kind": "kangaroo", "amount": 4}}}) == kangaroo
    )
    assert (
        numbers("critics", "yak", "critics.yak.kind=kangaroo", rules={"critics.yak.kind": "cow"}) == kangaroo
    )
    assert numbers("restaurateurs", "bobcat", "restaurateurs.bobcat.kind=heron") == {
        "kind": "heron",
        "stars": 2,
    }
    assert numbers("rumors", "to-go", "rumors.to-go.kind=fish-fanatic")["food"] == "fish"
    with pytest.raises(InputError, match="kind 'kangaroo' has no 'amount'"):
        load_rules(GAME, set=["critics.cow.kind=kangaroo", "critics.cow.amount=5"])


def test_the_planner_picks_for_an_invented_critic():
    def picked(critic):
        rules = load_rules(GAME, card("critics", ingredient_stars={"food": "fish", "stars": 2}))
        view = view_of(Due.PICK, rules=rules, critic=critic, offer=["fish3", "meat6"], round_number=7)
        return TOKEN_NAMES[choice_of(Planner(), view).token]

    assert (picked(None), picked("otter")) == ("meat6", "fish3")


@pytest.mark.parametrize(("bonus", "kept"), [(0, False), (5, True)])
def test_the_planner_keeps_an_invented_restaurateur_if_it_is_strong(bonus, kept):
    settings = {"setup.restaurateurs": True, "restaurateurs.otter.effects.add-value.bonus": bonus}
    players = GAME.play(matchup(Planner, Planner, settings=settings), range(1000))["players"]
    # It is among the 8 cards dealt of 11 in about 727 games.
    held = players.filter(restaurateur="otter")
    assert held.height > 680 if kept else held.height == 0
    assert not kept or held.select(pl.mean("win")).item() > 0.5


@pytest.mark.parametrize("strategy", ["greedy", "planner"])
def test_the_players_make_only_legal_choices_under_any_effects(strategy):
    for seed in range(100, 130):
        assert check_games(random_matchup(seed, strategy), range(3))[1] == {}


def test_only_the_printed_cards_file_names_a_card():
    rules, root = Rules(), Path(gamesim.__file__).parent
    # These are also a chef, a line in a plot and a way to fit a model.
    names = {*rules.critics, *rules.restaurateurs, *rules.zous_chefs} - {"mouse", "dash", "newton"}
    pattern = re.compile(rf"\b({'|'.join(name.replace('-', '.') for name in names)})\b", re.IGNORECASE)
    files = [file for layer in ("sim", "strategies", "reports") for file in (root / layer).rglob("*.py")]
    assert [file.name for file in files if pattern.search(file.read_text("utf-8"))] == ["printed.py"]
