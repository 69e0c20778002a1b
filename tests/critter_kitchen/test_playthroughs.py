"""Games that gamesim itself recorded, which hold every printed card to what it did then."""

import json
from pathlib import Path

import pytest
from kitchen_table import checked

import gamesim
from gamesim.sim.critter_kitchen.settings import Rules

FILE = Path(__file__).with_name("playthroughs.jsonl")


def alterations():
    """Each card's name, with a change to one thing that it does."""
    rules = Rules()
    for deck in ("critics", "restaurateurs", "zous_chefs"):
        for name, card in getattr(rules, deck).items():
            yield from ((name, f"{deck}.{name}.effects.{effect.key}=false") for effect in card.all_effects)
    for name, card in rules.rumors.items():
        for key in ("stars", "bonus", "factor"):
            if getattr(card, key):
                yield name, f"rumors.{name}.{key}={getattr(card, key) + 1}"
    for name, card in rules.challenges.items():
        yield name, f"challenges.{name}.foods={card.foods[0]}"


def notices(record, name, change):
    is_dealt = f'"{name}"' in json.dumps(record["setup"])
    return is_dealt and checked(gamesim.replay, record, set=change).problem is not None


def test_every_game_plays_as_it_was_recorded():
    assert {case.problem for case in gamesim.replay(FILE)} == {None}


@pytest.mark.parametrize(("name", "change"), list(alterations()))
def test_some_game_notices_a_change_to_each_card(name, change):
    assert any(notices(json.loads(line), name, change) for line in FILE.read_text("utf-8").splitlines())
