"""Strategies in ordinary Python: what they return, what they inherit, and how they fail."""

import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kitchen_bots import RESTAURATEURS, Natural, echo_of, matchup, rows

from gamesim.sim.critter_kitchen.cards.printed import CRITIC_KINDS
from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.python_api.strategy import DECISION_NAMES
from gamesim.sim.errors import InputError, PlayError
from gamesim.strategies.critter_kitchen import Greedy, Planner, Random

ANTHONY = {**RESTAURATEURS, "setup.fixed_restaurateurs": ["anthony"]}


@pytest.mark.parametrize("base", [Random, Greedy, Planner])
def test_returning_the_inherited_choice_changes_nothing(base):
    games = range(60)
    assert rows(matchup(echo_of(base), settings=RESTAURATEURS), games) == rows(
        matchup(base, settings=RESTAURATEURS), games
    )


@pytest.mark.parametrize("critic", CRITIC_KINDS)
def test_every_kind_of_serving_survives_being_named(critic):
    table = {**RESTAURATEURS, "setup.critic": critic, "setup.fixed_restaurateurs": ["heron"]}
    assert rows(matchup(echo_of(Random), seats=2, settings=table)) == rows(
        matchup(Random, seats=2, settings=table)
    )


def test_an_inherited_choice_uses_the_parameters_as_they_are_now():
    class Abstainer(echo_of(Planner)):
        def plan(self, view, dice):
            self.without = "spices"
            return super().plan(view, dice)

    restricted = rows(matchup(Planner(without="spices")))
    assert rows(matchup(Abstainer)) == restricted != rows(matchup(Planner))


def test_an_override_is_obeyed():
    class Faster(Planner):
        def menu(self, view, dice):
            return []

    players = GAME.play(matchup(Faster, Planner), range(20))["players"]
    courses = dict(players.group_by("strategy").max().select("strategy", "courses").rows())
    assert courses == {"Faster": 0, "planner": 7}


def test_steps_and_any_batch_give_the_same_games():
    table = matchup(Natural, echo_of(Greedy), settings=RESTAURATEURS)
    whole, engine = Engine(table).play(range(6)), Engine(table)
    for number in (5, 2):
        *_, match = engine.steps(number)
        assert match.state.result.tobytes() == whole[number].tobytes()
    assert np.array_equal(engine.play(range(3, 6)), whole[3:])


def test_a_memory_lasts_for_one_seat_and_game():
    noted = []

    class Diarist(Random):
        diary = []

        def plan(self, view, dice):
            self.diary.append((view.round, view.me.seat))
            return super().plan(view, dice)

        def menu(self, view, dice):
            noted.append(self.diary == [(number, view.me.seat) for number in range(1, 8)])
            return []

    rows(matchup(Diarist, Diarist), range(3))
    assert noted == [True] * 12


def test_a_kept_view_stays_as_it_was_and_cannot_alter_the_game():
    kept = []

    class Vandal(Random):
        def pick(self, view, dice):
            kept.append((copy.deepcopy(view), str(view), [item.value for item in view.offer]))
            for things in (view.offer, view.pantry, view.locations[0].items, view.others):
                things.clear()
            for thing, name in (
                (view, "pantry"),
                (view.offer[0], "value"),
                (view.me, "stars"),
                (view, "new"),
            ):
                with pytest.raises(AttributeError):
                    setattr(thing, name, 99)
            view.best_menu(["fish7", "allspice"])
            return super().pick(view, dice)

    assert rows(matchup(Vandal), range(12)) == rows(matchup(Random), range(12))
    assert {"kangaroo", "rabbit"} & {view.critic for view, _, _ in kept}
    assert all(
        (str(view), [item.value for item in view.offer]) == (text, values) for view, text, values in kept
    )


def answering(decision, answer):
    def decide(self, view, dice):
        return answer(view) if callable(answer) else answer

    return type("Wrong", (Random,), {decision: decide, "__module__": __name__})


@pytest.mark.parametrize(
    ("decision", "answer", "words"),
    [
        ("pick", "fish30", "returned 'fish30', but a chef may take only what is at the location"),
        ("pick", None, "returned None, but None is not an item"),
        ("pick", "halibut", "a single token is needed"),
        ("pick", lambda view: view.offer[0] if view.may_leave else "leave", "only before its first pick"),
        ("pick", lambda view: max(view.offer + view.offer), "Say what to compare"),
        ("pick", lambda view: view.pantri, "Did you mean 'pantry'?"),
        ("plan", ["soup-truck"] * 3, "different locations"),
        ("plan", ["soup-truck", "market-1"], "one location for each of view.chefs"),
        ("plan", ["soup-truck", "market-1", "market-5"], "one of view.locations"),
        ("plan", {"soup-truck", "market-1", "market-2"}, "a list is needed"),
        ("plan", lambda view: view.room, "only in `pick`"),
        ("cook", [["soup"]], "at least one ingredient"),
        ("cook", ["fish5"], "a list is needed"),
        ("cook", [[]] * 4, "one for each of view.challenges"),
        ("cook", [["fish5"] * 500], "more ingredients than gamesim allows"),
        ("keep", lambda view: view.pantry, "no more than the fridge holds"),
        ("keep", ["fish5"] * 500, "only what they hold"),
        ("menu", ["fish30"], "only tokens that they hold"),
        ("menu", (1 // zero for zero in [0]), "ZeroDivisionError"),
        ("rumor_slot", 0, "one of view.unseen_rumors"),
        ("consolation", "wine", "'soup' or 'bag'"),
        ("restaurateur", "gordon", "one of view.restaurateurs"),
    ],
)
def test_a_wrong_answer_is_explained(decision, answer, words):
    with pytest.raises(PlayError) as raised:
        rows(matchup(answering(decision, answer), settings=ANTHONY), range(40, 80))
    headline, position = str(raised.value).split("\n", 1)
    assert headline.startswith(
        f"Strategy Wrong failed in game {raised.value.game_number}: test_python_seats.py, line"
    )
    assert words in headline
    assert "Holds:" in position


def test_an_exception_names_its_line_in_play_and_in_steps():
    class Fragile(Random):
        def menu(self, view, dice):
            return {"poodle": []}[view.critic]

    line = Fragile.menu.__code__.co_firstlineno + 1
    table = matchup(Fragile)
    critics = GAME.play(matchup(Random), range(9))["games"]["critic"].to_list()
    number = next(number for number, critic in enumerate(critics) if critic != "poodle")
    expected = rf"game {number}: test_python_seats.py, line {line}: KeyError: '{critics[number]}'\.\nRound 7"
    with pytest.raises(PlayError, match=expected):
        rows(table)
    with pytest.raises(PlayError, match=expected):
        GAME.tell(table, number)


NAMES = st.sampled_from(
    ["fish5", "soup", "leave", "wine2 as fish + shared allspice with rumor:1", "market-1", ""]
)
ANYTHING = st.recursive(NAMES | st.none() | st.integers() | st.floats() | st.text(max_size=3), st.lists)


@settings(derandomize=True, deadline=None, max_examples=120, database=None)
@given(st.sampled_from(DECISION_NAMES), ANYTHING)
def test_any_answer_is_either_played_or_refused_by_a_rule(decision, answer):
    try:
        players = GAME.play(matchup(answering(decision, answer), settings=ANTHONY), range(2))["players"]
    except PlayError as error:
        assert ", but " in str(error).splitlines()[0]
    else:
        assert players["win"].sum() == 2


def test_a_built_in_is_asked_only_for_the_decision_that_is_due():
    class Hasty(Random):
        def pick(self, view, dice):
            return self.cook(view, dice)

    with pytest.raises(PlayError, match="only for the decision that is due"):
        rows(matchup(Hasty))


def test_a_misspelt_or_shadowed_decision_is_refused():
    class Misspelt(Random):
        def picks(self, view, dice):
            return "leave"

    class Shadowed(Random):
        keep = 3

    with pytest.raises(InputError, match=r"line \d+: picks is never called. Did you mean 'pick'"):
        rows(matchup(Misspelt))
    with pytest.raises(InputError, match="keep is the name of a decision"):
        rows(matchup(Shadowed))
