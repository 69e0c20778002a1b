"""Redealing what a player cannot see changes neither their view nor any built-in's choice."""

from collections import Counter

import pytest
from kitchen_bots import RESTAURATEURS, matchup

from gamesim.sim.compiling import copy_struct, entry, new_struct
from gamesim.sim.critter_kitchen.engine.driver import MATCH, call_strategy
from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.engine.views import sample_state, show_view
from gamesim.sim.critter_kitchen.rulebook.rounds import count_chefs
from gamesim.sim.critter_kitchen.state.kinds import DECISIONS, Due
from gamesim.sim.critter_kitchen.state.structs import STRATEGY
from gamesim.sim.critter_kitchen.state.tokens import FIRST_RUMOR
from gamesim.strategies.critter_kitchen import ROSTER, Random

TABLES = [
    (4, {}),
    (2, {**RESTAURATEURS, "setup.fixed_restaurateurs": ["anthony"]}),
    (5, {**RESTAURATEURS, "setup.fixed_restaurateurs": ["jamie", "marcus"], "setup.critic": "raccoon"}),
]


redeal, show = entry(sample_state), entry(show_view)


def redealt(match, key):
    other = copied(match)
    redeal(other.shown, key, other.state)
    show(other.state, other.shown)
    return other


def copied(match):
    other = new_struct(MATCH)
    copy_struct(other, match)
    return other


@pytest.fixture(scope="module")
def positions():
    return [
        copied(match)
        for seats, settings in TABLES
        for match in Engine(matchup(Random, seats=seats, settings=settings)).steps(1)
        if match.state.table.due < DECISIONS
    ]


def tokens_in(pile):
    return pile.tokens[: pile.count].tolist()


def every_token(state):
    """Wherever it is: in the bag, at a location, with a player, or out of the game."""
    table = state.table
    tokens = Counter(dict(enumerate(state.bag.counts.tolist())))
    tokens.update({FIRST_RUMOR + kind: int(gone) for kind, gone in enumerate(table.rumor_tokens_gone)})
    for pile in (*table.goods, *(hand.pantry for hand in state.hands)):
        tokens.update(tokens_in(pile))
    tokens.update(token for player in table.players for token in player.rumor_tokens.tolist() if token)
    return +tokens


def what_was_chosen(table, choice):
    """The rest of the record is left over from other decisions."""
    if table.due in (Due.COOK, Due.MENU):
        plates = choice.plates if table.due == Due.COOK else [choice.menu]
        return [(plate.soup, plate.bisque, plate.servings[: plate.count].tolist()) for plate in plates]
    if table.due == Due.PLAN:
        return choice.plan[: count_chefs(table, table.seat)].tolist()
    if table.due == Due.KEEP:
        return tokens_in(choice.keep)
    return choice.token if table.due == Due.PICK else choice.option


def test_the_positions_cover_every_decision(positions):
    assert {Due(match.state.table.due) for match in positions} == {Due(due) for due in range(DECISIONS)}


def test_a_redeal_keeps_the_view_and_every_token(positions):
    for key, match in enumerate(positions):
        other = redealt(match, key)
        assert other.shown.tobytes() == match.shown.tobytes()
        assert every_token(other.state) == every_token(match.state)
        for seat, player in enumerate(match.state.table.players):
            pantry = tokens_in(other.state.hands[seat].pantry)
            assert len(pantry) == player.holding and Counter(tokens_in(player.remembered)) <= Counter(pantry)


@pytest.mark.parametrize(
    "hidden",
    [
        lambda state: state.bag.key.tobytes(),
        lambda state: state.rumors["number"].tobytes(),
        lambda state: state.challenges["number"].tobytes(),
        lambda state: state.zous_chefs["number"].tobytes(),
        lambda state: str([tokens_in(hand.pantry) for hand in state.hands]),
    ],
    ids=["bag", "rumors", "challenges", "zous-chefs", "pantries"],
)
def test_what_is_hidden_differs_between_redeals(positions, hidden):
    match = next(match for match in positions if match.state.table.round_number == 4)
    # The fewest ways are the challenges': two places for the three cards that nobody has seen.
    assert len({hidden(redealt(match, key).state) for key in range(40)}) >= 6


def test_a_secret_plan_shows_nowhere_in_the_next_players_view():
    class Reversed(Random):
        def plan(self, view, dice):
            return super().plan(view, dice)[::-1]

    def second_view(first_player):
        steps = Engine(matchup(first_player)).steps(0)
        match = next(
            match for match in steps if (match.state.table.due, match.state.table.seat) == (Due.PLAN, 1)
        )
        return match.state.choices[0].plan.tolist(), match.shown.tobytes()

    (plan, view), (other_plan, other_view) = second_view(Random), second_view(Reversed)
    assert plan != other_plan and view == other_view


@pytest.mark.parametrize("kind", ROSTER.strategies, ids=lambda kind: kind.name)
def test_a_built_in_plays_alike_from_the_table_in_place_and_from_copies(kind):
    """A run gives it the first, and the test below the second. So it neither peeks nor alters the table."""
    searches = "budget" in kind.defaults()
    for seats, settings in TABLES:
        table = matchup(kind(budget=2) if searches else kind, seats=seats, settings=settings)
        in_place, with_copies, games = Engine(table), Engine(table), range(1 if searches else 20)
        with_copies.match.copies_views = True
        assert in_place.play(games).tobytes() == with_copies.play(games).tobytes()
        assert (in_place.match.shown.table.seats, with_copies.match.shown.table.seats) == (0, seats)


@pytest.mark.parametrize("kind", ROSTER.strategies, ids=lambda kind: kind.name)
def test_a_redeal_changes_no_built_ins_choice(positions, kind):
    packed = new_struct(STRATEGY)
    kind(**({"budget": 8} if "budget" in kind.defaults() else {})).pack(packed)

    def choice_in(match):
        table = match.state.table
        copy_struct(match.seats[table.seat].strategy, packed)
        assert call_strategy(match, packed.addresses[table.due])
        return what_was_chosen(table, match.choice)

    for key, match in enumerate(positions):
        if match.state.table.due != Due.PICK or key % 4 == 0:
            assert choice_in(redealt(match, key)) == choice_in(copied(match))
