"""The deal for one timed player, and what the model expects of it."""

import math
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mean

import pytest
from ratto_tester import by_the_rulebook

from gamesim.sim.protocol import Matchup
from gamesim.sim.ratto_zakko.answers import decision_table
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.ratto_zakko.rules import Rules
from gamesim.sim.ratto_zakko.solo_deal import deal
from gamesim.sim.ratto_zakko.solo_model import expected, surprises
from gamesim.sim.ratto_zakko.terms import RULE_NAMES
from gamesim.sim.rules import changed_rules
from gamesim.strategies.ratto_zakko import Adult, Child8

CHANGES = [
    {},
    {"course": "starter"},
    {"course": "dessert", "knock_outranks": True},
    {"fly_under_rat": "shout-rat", "name_moves_cup": True},
    {"moves": "never"},
    {"moves": "stack"},
    {"moves": "apart", "start.fly": "cheese"},
    {"deck.own_colour": 0, "deck.wrong_colour": 0},
    {"deck.wrong_colour": 0, "deck.fly": 0, "deck.rat": 0},
]
BARE_RACE = {
    **{f"delays.{delay}": 0 for delay in ("per_bit", "override", "recall", "switch", "after_error")},
    **{"people.spread": 0, "people.missed_move": 0},
}


def rules_with(changes):
    return changed_rules(GAME, Rules(), changes)


def courses_dealt(rules, deals):
    return [cards for number in range(deals) for cards in deal(rules, 3, number).values()]


def judged(card):
    course, (picture, colour), fly, cup = card.situation
    view = {"picture": picture, "colour": colour, "fly": fly, "cup": cup, "canKnock": course == "dessert"}
    return by_the_rulebook(view)


def model_of(changes, profile=Adult, bits=None):
    rules = rules_with(changes)
    deals = [deal(rules, 3, number) for number in range(2)]
    found = surprises(rules, deals) if bits is None else dict.fromkeys(decision_table(rules), bits)
    return expected(Matchup(GAME, rules, (profile(),) * 2), deals, found)


def test_every_rule_comes_up_ten_times_in_every_deal():
    for number in range(50):
        dealt = Counter(judged(card)[0] for cards in deal(Rules(), 3, number).values() for card in cards)
        assert dealt == dict.fromkeys(RULE_NAMES, 10) | {"food-wrong-colour": 30}


def test_a_deal_depends_on_the_seed_and_its_number_alone():
    assert deal(Rules(), 1, 2) == deal(Rules(), 1, 2)
    assert deal(Rules(), 1, 3) != deal(Rules(), 1, 2) != deal(Rules(), 2, 2)


@pytest.mark.parametrize("changes", CHANGES, ids=str)
def test_a_deal_could_happen_at_a_table(changes):
    rules = rules_with(changes)
    courses = courses_dealt(rules, 10)
    assert sum(map(len, courses)) == 1200
    for cards in courses:
        assert cards[0].situation[2:] == (rules.start.fly, rules.start.cup)
        assert all(card.after == following.situation[2:] for card, following in pairwise(cards))
        for situation, _, after in cards:
            response, picture = decision_table(rules)[situation].response, situation.card.picture
            if after.fly != situation.fly:
                assert response == "shout:fly" or (picture == "fly" and response.startswith("grab"))
            if after.cup != situation.cup:
                assert response == "shout:rat" or (
                    rules.name_moves_cup and response == f"shout:{situation.cup}"
                )
            if rules.moves == "never":
                assert after == situation[2:]


def test_the_old_place_of_the_fly_lasts_until_the_fly_next_decides_a_card():
    for cards in courses_dealt(Rules(), 10):
        old = "fish"
        for card in cards:
            assert card.old_fly == old
            if judged(card)[0] in ("fly", "fly-under-rat", "food-with-fly", "rat-with-fly"):
                old = card.situation.fly


def test_the_table_and_the_last_card_do_not_give_the_next_answer_away():
    def role(card):
        response = judged(card)[1]
        return (
            "the fly's"
            if response == f"grab:{card.situation.fly}"
            else response.replace(card.situation.cup, "")
        )

    following = defaultdict(Counter)
    for cards in courses_dealt(Rules(), 300):
        for last, card in pairwise(cards):
            following[card.situation.course, last.after.together, judged(last)[0]][role(card)] += 1
    best_guesses = sum(max(counts.values()) for counts in following.values())
    assert best_guesses / sum(counts.total() for counts in following.values()) < 0.25


def test_the_fly_cannot_be_found_by_looking_at_the_cup():
    cards = [card for cards in courses_dealt(Rules(), 100) for card in cards]
    assert mean(card.after.together for card in cards) < 0.5


def test_no_rule_is_dealt_early_or_late_in_its_course():
    places = defaultdict(list)
    for cards in courses_dealt(Rules(), 200):
        for place, card in enumerate(cards):
            places[judged(card)[0]].append((place + 0.5) / len(cards))
    assert [mean(each) for each in places.values()] == pytest.approx([0.5] * 10, abs=0.05)


def test_surprise_is_that_of_the_page_and_not_of_the_deck():
    # Without moves, 120 cards go to 6 rules: 15 each, and 45 to the wrong colours. 3 foods are free.
    rules = rules_with({"course": "main", "moves": "never"})
    bits = surprises(rules, [deal(rules, 0, 0)])
    shares = {decision_table(rules)[situation].rule: 2**-each for situation, each in bits.items()}
    assert shares == pytest.approx(
        dict.fromkeys(("fly", "rat", "food-with-fly", "food-under-rat"), 15 / 120)
        | dict.fromkeys(("food-own-colour", "food-wrong-colour"), 20 / 120)
    )


def test_the_bare_model_gives_the_laboratory_figures():
    model = model_of(BARE_RACE)
    for rule, seconds, errors in [("food-own-colour", 0.704, 0.029), ("food-wrong-colour", 0.795, 0.05)]:
        assert model[rule].seconds == pytest.approx(seconds, abs=0.025)
        assert model[rule].error_rate == pytest.approx(errors, abs=0.01)


def test_the_model_follows_the_surprise_the_profile_and_the_memory():
    bare = model_of(BARE_RACE)
    surprised = model_of(BARE_RACE | {"delays.per_bit": 0.1}, bits=math.log2(3) + 2)
    assert surprised["rat"].seconds - bare["rat"].seconds == pytest.approx(0.2)
    child = model_of(BARE_RACE, Child8)
    assert child["food-own-colour"].seconds == pytest.approx(2 * bare["food-own-colour"].seconds)
    forgetful = model_of(BARE_RACE | {"people.missed_move": 1})
    assert forgetful["fly"].error_rate > 0.5 > 0.05 > bare["fly"].error_rate
