from collections import Counter
from itertools import permutations

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from own_game_helpers import PIG, SEALED_BIDS, matchup_of, play, write
from pydantic import BaseModel

from gamesim import Dice, InputError, Player, PlayError, State, measure
from gamesim.sim.catalog import find_game


class Scripted(State):
    """Three rounds, in which seat 0 takes 2 coins each time and seat 1 takes 1 coin and 1 gem."""

    score_unit = "gold"
    score_sources = ["coins", "gems"]

    def setup(self, dice):
        self.turn, self.round = [0, 1], 1
        self.scores = [Counter(), Counter()]
        self.tie_breaks = [0, 1]

    def options(self, seat):
        return [{"coins": 2}] if seat == 0 else [{"coins": 1, "gems": 1}]

    def apply(self, choices, dice):
        for seat, taken in choices.items():
            self.scores[seat].update(taken)
        self.round += 1
        self.turn = None if self.round > 3 else [0, 1]

    @measure
    def has_gems(self, seat) -> bool:
        """Players with a gem."""
        return self.scores[seat]["gems"] > 0

    @measure
    def never(self):
        return None


class Guess(State):
    """Seat 0 wins by naming a hidden coin."""

    def setup(self, dice):
        self.turn, self.scores, self.coin = 0, [0, 0.5], dice.roll(2)

    def options(self, seat):
        return [1, 2]

    def apply(self, choice, dice):
        self.scores[0], self.turn = int(choice == self.coin), None


class HiddenGuess(Guess):
    def view(self, seat):
        return None


class RedealtGuess(HiddenGuess):
    def redeal(self, seat, dice):
        self.coin = dice.roll(2)


def first_seat_wins(tables):
    return tables["players"].filter(seat=0)["win"]


def test_sources_rounds_tie_breaks_and_measures_reach_the_tables():
    tables = play(Scripted, games=1)
    assert tables["players"].drop("game", "deal", "strategy").to_dicts() == [
        {"seat": 0, "score": 6, "rank": 2, "win": 0, "gold_coins": 6, "gold_gems": 0, "has_gems": 0},
        {"seat": 1, "score": 6, "rank": 1, "win": 1, "gold_coins": 3, "gold_gems": 3, "has_gems": 1},
    ]
    assert tables["games"].select("tie_break", "decisions", "never").row(0) == (True, 6, None)
    assert tables["standings"].filter(seat=1).select("point", "score").rows() == [(1, 2), (2, 4), (3, 6)]
    own = {each.name: each for each in find_game(Scripted).measures(None)}["has_gems"]
    assert (own.description, own.unit, own.table) == ("Players with a gem", "share", "players")


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(0, 2**40), st.integers(1, 7), st.integers(2, 5))
def test_a_game_does_not_depend_on_its_batch(seed, cut, players):
    whole, rest = (
        play(SEALED_BIDS, ["random"], range(start, 8), seed=seed, players=players) for start in (0, cut)
    )
    assert all(table.filter(pl.col("game") >= cut).equals(rest[name]) for name, table in whole.items())


def test_the_deal_is_keyed_by_seed_and_deal_alone():
    def set_up(number, strategy="random", **keys):
        matchup = matchup_of(SEALED_BIDS, [strategy], **keys)
        return matchup.game.tell(matchup, number).lines[1:3]

    assert set_up(0) == set_up(0, "matcher") == set_up(0, dice_seed=5) == set_up(3, games_per_deal=4)
    assert set_up(1) != set_up(0) != set_up(0, seed=1)
    assert not play(SEALED_BIDS, ["random"])["players"].equals(
        play(SEALED_BIDS, ["random"], dice_seed=1)["players"]
    )


def test_one_seats_extra_rolls_leave_the_others_luck_alone():
    def rolls_of_seat_1(rival):
        matchup = matchup_of(PIG, [rival, "hold"])
        steps = matchup.game.tell(matchup, 0).record["steps"]
        return [roll for step in steps if "1" in step["choices"] for roll in step["rolls"]][:12]

    assert rolls_of_seat_1("hold:at=5") == rolls_of_seat_1("hold:at=12")


def test_a_story_tells_the_game_that_was_played():
    matchup = matchup_of(SEALED_BIDS, ["random", "matcher", "search:budget=4"])
    story = matchup.game.tell(matchup, 4)
    rows = matchup.game.play(matchup, range(6))["players"].filter(game=4)
    assert story.record["scores"] == rows["score"].to_list()
    assert story.record["strategies"] == rows["strategy"].to_list()
    assert story.lines[2].startswith("1. Chance. Rolled")


def test_search_sees_what_is_open_and_nothing_that_is_hidden():
    assert first_seat_wins(play(Guess, ["search"], 50)).mean() == 1
    assert 0.4 < first_seat_wins(play(RedealtGuess, ["search:budget=8"], 300)).mean() < 0.6
    with pytest.raises(InputError, match=r"search cannot play Hidden Guess: it has a view\(\) but no redeal"):
        play(HiddenGuess, ["search"])


def test_search_handles_options_that_are_objects():
    class Card:
        def __init__(self, value):
            self.value = value

    class Pick(State):
        def setup(self, dice):
            self.turn, self.scores, self.hand = 0, [0, 2], [Card(1), Card(3), Card(0)]

        def options(self, seat):
            return self.hand

        def apply(self, card, dice):
            self.hand.remove(card)
            self.scores[0], self.turn = card.value, None

    assert first_seat_wins(play(Pick, ["search"])).mean() == 1


def test_a_strategy_can_neither_alter_the_game_nor_remember_another():
    class Meddler(Player):
        bids = []

        def choose(self, view, options, dice):
            self.bids.append(options[0])
            assert len(self.bids) <= 5
            view["hand"].clear()
            view["scores"][self.seat]["prizes"] = 99
            return options.pop(0)

    class Lowest(Player):
        def choose(self, view, options, dice):
            return options[0]

    assert play(SEALED_BIDS, [Meddler])["players"]["score"].equals(
        play(SEALED_BIDS, [Lowest])["players"]["score"]
    )


def test_a_game_that_changes_its_rules_spoils_no_other_game():
    class Drawing(Guess):
        class Rules(BaseModel):
            coins: list[int] = [1, 2]

        def setup(self, dice):
            super().setup(dice)
            self.coin = self.rules.coins.pop()

    assert first_seat_wins(play(Drawing, ["search"], 5)).sum() == 5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return 'fold'", "chose 'fold', which is not an option"),
        ("pass", "Does choose\\(\\) return"),
        ("return {}['x']", "failed: bots.py, line 4: KeyError: 'x'"),
    ],
)
def test_a_strategys_mistake_names_it_the_game_and_the_position(tmp_path, line, message):
    source = (
        f"from gamesim import Player\nclass Bad(Player):\n def choose(self, view, options, dice):\n  {line}"
    )
    with pytest.raises(PlayError, match=message) as failure:
        play(PIG, [write(tmp_path / "bots.py", source)], range(7, 9))
    assert failure.value.game_number == 7
    for words in (
        "In game 7, strategy Bad in seat 0",
        "scores [0, 0], turn 0, at_stake 0",
        "Options: [roll]",
    ):
        assert words in str(failure.value)


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"apply": lambda self, choice: None}, r"needs a method apply\(self, choice, dice\)"),
        ({"options": State.options}, r"needs a method options\(self, seat\)"),
        ({"__init__": lambda self: None}, "into setup"),
        ({"scores": lambda self: [0, 0]}, "@property"),
        ({"players": 3}, "player_counts = 2"),
        ({"player_counts": (2, 4)}, "a number or a range"),
        ({"score_sources": "coins"}, "list of names"),
        ({"Rules": dict}, "gamesim.Settings"),
        ({"score": measure(lambda self: 1)}, "standard column"),
    ],
)
def test_a_class_that_cannot_work_is_refused_at_once(attributes, message):
    with pytest.raises(InputError, match=message):
        find_game(type("Broken", (Guess,), attributes))


def test_a_misspelt_choose_does_not_play_at_random():
    class Typo(Player):
        def chose(self, view, options, dice):
            return options[0]

    with pytest.raises(InputError, match="Typo needs a method choose"):
        play(Guess, [Typo])


def test_dice_are_fair():
    dice, orders = Dice(1), Counter()
    for _ in range(6000):
        cards = [1, 2, 3]
        dice.shuffle(cards)
        orders[tuple(cards)] += 1
    assert set(orders) == set(permutations([1, 2, 3]))
    for draw in (lambda: dice.roll(6), lambda: dice.randint(1, 6), lambda: dice.choice(range(1, 7))):
        faces = Counter(draw() for _ in range(6000))
        assert set(faces) == {1, 2, 3, 4, 5, 6}
        assert all(abs(count - 1000) < 120 for count in [*faces.values(), *orders.values()])
