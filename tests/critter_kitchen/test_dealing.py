"""Set-up: what is dealt, how settings change it, and that strategies do not."""

from collections import Counter

import polars as pl
import pytest
from kitchen_table import ending, plate, stars

from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.critter_kitchen.text.words import card_name
from gamesim.sim.errors import InputError
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.catalog import load_strategy, roster

RUMORS = ["rumor_1", "rumor_2", "rumor_3"]
ZOUS_CHEFS = [f"zous_chef_{number}" for number in range(1, 7)]
NEW_PIECES = """
[setup]
fixed_challenges = ["surf-and-turf"]
critic = "wallaby"

[bag]
values = [4, 9]

[challenges.surf-and-turf]
foods = ["fish", "meat"]

[critics.wallaby]
kind = "kangaroo"
value = 4
worth = 10

[rumors.fishmonger]
kind = "wine-cellar"
food = "fish"
stars = 2
"""


def matchup(changes=(), rules=None, seats=4, strategy="random", **options):
    players = (load_strategy(GAME, strategy),) * seats
    return Matchup(GAME, load_rules(GAME, rules, changes), players, **options)


def played(changes=(), games=400, **options):
    return GAME.play(matchup(changes, **options), range(games))


def dealt(table, columns):
    return set(pl.concat([table[column] for column in columns]).drop_nulls())


def test_every_card_is_dealt_and_none_twice_in_a_game():
    tables = played({"setup.restaurateurs": True})
    games, plates, players = tables["games"], tables["plates"], tables["players"]
    assert [len(dealt(games, columns)) for columns in (["critic"], RUMORS, ZOUS_CHEFS)] == [12, 28, 12]
    assert (len(dealt(plates, ["challenge"])), len(dealt(players, ["restaurateur"]))) == (7, 10)
    for row in games.select(*RUMORS, "extra_rumor", *ZOUS_CHEFS).rows():
        assert max(Counter(filter(None, row)).values()) == 1
    for table, column, count in (
        (plates, "challenge", 6),
        (players, "restaurateur", 4),
        (players, "priority", 4),
    ):
        assert set(table.group_by("game").agg(pl.col(column).n_unique())[column]) == {count}


def test_the_extra_rumor_is_in_play_only_with_jamie():
    tables = played({"setup.restaurateurs": True})
    with_jamie = set(tables["players"].filter(restaurateur="jamie")["game"])
    assert set(tables["games"].drop_nulls("extra_rumor")["game"]) == with_jamie != set()


def test_restaurateurs_are_off_by_default():
    assert dealt(played(games=20)["players"], ["restaurateur"]) == set()


def test_each_player_keeps_one_of_two_restaurateurs():
    table, offers = matchup({"setup.restaurateurs": True}, seats=5), []
    for match in Engine(table).steps(0):
        if match.state.table.due != Due.RESTAURATEUR:
            break
        names = [card_name(table.rules, "restaurateurs", card) for card in match.shown.hand.restaurateurs]
        offers.append((list(filter(None, names)), names[match.choice.option]))
    assert len({name for names, _ in offers for name in names}) == 5 * 2
    kept = [card_name(table.rules, "restaurateurs", each.restaurateur) for each in match.state.table.players]
    assert kept == [name for _, name in offers]


def test_deals_differ_from_game_to_game_and_seed_to_seed():
    deals = [played(games=100, seed=seed)["games"].select("critic", *RUMORS, *ZOUS_CHEFS) for seed in (0, 1)]
    assert pl.concat(deals).n_unique() == 200


def test_every_priority_order_is_about_as_likely():
    orders = played(games=1200, seats=3)["players"].group_by("game").agg("priority")["priority"].to_list()
    counts = Counter(map(tuple, orders))
    # 200 each, with a standard deviation of 13.
    assert len(counts) == 6 and all(150 < count < 250 for count in counts.values())


def first_stock(table, game):
    state = next(match.state for match in Engine(table).steps(game) if match.state.table.due == Due.PLAN)
    parts = (state.table.goods, state.table.priority, state.table.critic, state.challenges, state.rumors)
    return [part.tobytes() for part in (*parts, state.zous_chefs)]


def test_set_up_and_first_stock_do_not_depend_on_the_strategies():
    tables = [matchup(), matchup(dice_seed=5), matchup(strategy=roster(GAME).default)]
    for game in range(3):
        assert [first_stock(table, game) for table in tables] == [first_stock(tables[0], game)] * 3
    assert first_stock(tables[0], 0)[0] != first_stock(tables[0], 1)[0]


def test_fixing_cards():
    tables = played(
        {
            "setup.critic": "Tree Shrew",
            "setup.fixed_rumors": ["tender", "picky"],
            "setup.fixed_zous_chefs": ["otto"],
            "setup.fixed_challenges": ["wine-dine"],
            "setup.fixed_restaurateurs": ["heron"],
        }
    )
    games, players = tables["games"], tables["players"]
    fixed = games.select("critic", "rumor_1", "rumor_2", "zous_chef_1").unique()
    assert fixed.rows() == [("tree-shrew", "tender", "picky", "otto")]
    assert len(dealt(games, ["rumor_3"])) == 26
    assert dealt(tables["plates"].filter(cooking=1, plate=1), ["challenge"]) == {"wine-dine"}
    assert players.drop_nulls("restaurateur").select("seat", "restaurateur").unique().rows() == [(0, "heron")]


def test_banning_cards():
    banned = {"cow", "picky", "otto", "wine-dine", "heron"}
    tables = played({"setup.banned": sorted(banned), "setup.restaurateurs": True})
    cards = dealt(tables["games"], ["critic", *RUMORS, *ZOUS_CHEFS]) | dealt(tables["plates"], ["challenge"])
    cards |= dealt(tables["players"], ["restaurateur"])
    assert len(cards) == 12 + 28 + 12 + 7 + 10 - len(banned) and not cards & banned


def test_leaving_out_the_advanced_rumors():
    rumors = dealt(played({"setup.advanced_rumors": False})["games"], RUMORS)
    assert len(rumors) == 14 and "tender" not in rumors and "picky" in rumors


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"setup.banned": ["wine-dine", "street-eats"]}, "Too few challenges"),
        ({"setup.banned": ["cow"], "setup.critic": "cow"}, "also banned"),
        ({"setup.banned": ["kangeroo"]}, "Did you mean 'kangaroo'"),
    ],
)
def test_impossible_decks_are_refused(changes, message):
    with pytest.raises(InputError, match=message):
        load_rules(GAME, set=changes)


def test_a_rules_file_adds_a_challenge_changes_the_bag_and_adds_cards(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text(NEW_PIECES)
    record = GAME.tell(matchup(rules=file), 0).record
    assert (record["setup"]["critic"], record["setup"]["challenges"][0]) == ("wallaby", "surf-and-turf")
    drawn = [token for each in record["rounds"] for token in each["draws"] if ":" not in token]
    assert {token[-1] for token in drawn if token != "allspice"} == {"4", "9"}
    assert "fishmonger" in dealt(played(rules=file)["games"], RUMORS)

    assert plate("fish4, meat9", "fish, meat", critic="wallaby", rules=file) == (19, 2)
    fish_left = {"menu": [], "leftovers": ["fish4", "fish9", "meat4"]}
    assert stars(ending(fish_left, rumors=["fishmonger"], rules=file), "rumors") == [4, 0]


def test_a_cards_numbers_are_settings():
    assert plate("fish2 + allspice, cheese2", critic="tree-shrew", set="critics.tree-shrew.factor=5") == (
        12,
        2,
    )
