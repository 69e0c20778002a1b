import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from own_game_helpers import PIG, as_notebook_cell

from gamesim import InputError, Player, list_strategies
from gamesim.sim.catalog import find_game
from gamesim.strategies.catalog import load_strategies, load_strategy, seat_strategies


class Tuned(Player):
    depth = 3
    greed = 0.5
    bold = False
    mood = "calm"
    limits = {"depth": (1, 5000), "greed": (-2, 2)}
    choices = {"mood": ("calm", "very-cross")}


@pytest.fixture(scope="module")
def pig():
    return find_game(PIG)


@pytest.mark.parametrize(
    "text", ["hold:at=1_0", "HOLD:AT=10", " hold : at = 10 ", "hold:at=10.0", "hold:at=1e1", "hold:at=010,"]
)
def test_equal_spellings_give_equal_labels(pig, text):
    strategy = load_strategy(pig, text)
    assert (strategy.label, strategy.at, type(strategy.at)) == ("hold:at=10", 10, int)


def test_a_label_lists_only_changes_in_a_fixed_order(pig):
    assert load_strategy(pig, "hold:at=20").label == "hold"
    assert load_strategy(pig, "search:horizon=9,budget=1,000").label == "search:budget=1000,horizon=9"
    assert Tuned(mood="Very_Cross", bold="yes", greed=1).label == "Tuned:greed=1,bold=true,mood=very-cross"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 5000), st.floats(-2, 2), st.booleans(), st.sampled_from(["calm", "very-cross"]))
def test_a_label_loses_nothing(depth, greed, bold, mood):
    _, _, text = Tuned(depth=depth, greed=greed, bold=bold, mood=mood).label.partition(":")
    again = Tuned(**dict(part.split("=") for part in text.split(",") if part))
    assert again.parameters == {"depth": depth, "greed": greed, "bold": bold, "mood": mood}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hodl", "Did you mean 'hold'"),
        ("hold:a=3", "Did you mean 'at'"),
        ("hold:at=0", "at must be a whole number from 1 to 500, not '0'"),
        ("hold:at=2.5", "whole number"),
        ("hold:at=nan", "whole number"),
        ("hold:at=", "whole number"),
        ("hold:20", "Write hold:key=value"),
        ("hold:at=3,AT=4", "given twice"),
        ("random:x=1", "no parameters"),
        ("", "Unknown Pig strategy"),
        ("no.such.module:Bot", "no module 'no.such.module'"),
    ],
)
def test_bad_text_is_refused_in_one_line(pig, text, message):
    with pytest.raises(InputError, match=message) as refusal:
        load_strategy(pig, text)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "parameters", [{"mood": "sad"}, {"bold": "maybe"}, {"greed": "inf"}, {"depth": True}]
)
def test_values_of_the_wrong_kind_are_refused(parameters):
    with pytest.raises(InputError, match=next(iter(parameters))):
        Tuned(**parameters)


def test_class_attributes_and_later_changes_are_held_to_the_limits(pig):
    class Greedy(Tuned):
        greed = 3
        limits = {"greed": (0, 10)}

    with pytest.raises(InputError, match="greed must be a number from 0 to 2"):
        load_strategy(pig, Greedy)
    changed = Tuned()
    changed.depth = 0
    with pytest.raises(InputError, match="depth"):
        load_strategy(pig, changed)


def test_a_whole_number_may_override_a_fraction():
    class Greedy(Tuned):
        greed = 1

    assert Greedy(greed="1.5").greed == 1.5
    assert Greedy().label == "Greedy"


def test_a_fresh_copy_shares_no_memory():
    class Recalling(Player):
        seen = []

        def __init__(self):
            self.notes = {"turns": []}

    original = Recalling()
    used = original.fresh()
    used.seen.append(1)
    used.notes["turns"].append(1)
    assert (original.fresh().seen, original.fresh().notes) == ([], {"turns": []})


def test_different_strategies_never_share_a_label(pig):
    source = """
        from gamesim import Player
        class Bot(Player):
            def __init__(self, plan=()):
                self.plan = plan
    """
    first, second = as_notebook_cell(source)["Bot"], as_notebook_cell(source)["Bot"]
    given = [first, second, first(), first(plan=[1]), second]
    assert [each.label for each in load_strategies(pig, given)] == ["Bot", "Bot#2", "Bot", "Bot#3", "Bot#2"]


def test_seating():
    ratto = find_game("Natty Ratty")
    seated, rotate = seat_strategies(ratto, None, ())
    assert ([each.label for each in seated], rotate) == (["adult"] * 4, False)
    seated, rotate = seat_strategies(ratto, None, ["adult", "senior", "adult"])
    assert (len(seated), rotate) == (3, True)
    with pytest.raises(InputError, match="2 strategies were given for 5 players"):
        seat_strategies(ratto, 5, ["adult", "senior"])
    with pytest.raises(InputError, match="for 2 to 8 players, not 9"):
        seat_strategies(ratto, 9, ())


def test_a_strategy_for_another_game_is_refused(pig):
    ratto = find_game("ratto_buongustaio")
    with pytest.raises(InputError, match="is for Ratto Zakko, not Pig"):
        load_strategy(pig, load_strategy(ratto, "adult"))
    with pytest.raises(InputError, match="for another game, not Ratto Zakko"):
        load_strategy(ratto, f"{PIG}:Hold")
    with pytest.raises(InputError, match="is for Pig, not Sealed Bids"):
        load_strategy(find_game(PIG.replace("pig.py", "sealed_bids.py")), f"{PIG}:Hold")


def test_the_list_gives_names_ideas_and_parameters():
    rows = {row["strategy"]: row for row in list_strategies(PIG).to_dicts()}
    assert list(rows) == ["random", "search", "learned", "hold"]
    assert rows["hold"]["description"].startswith("Rolls until")
    assert rows["hold"]["parameters"] == "at=20"
    assert "as adult, but age=8" in list_strategies("ratto-zakko")["parameters"].to_list()
