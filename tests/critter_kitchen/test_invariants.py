"""Random play keeps every invariant after every move, and the checker notices when one is broken."""

import subprocess
import sys
from pathlib import Path

import pytest
from kitchen_rules import random_matchup
from kitchen_table import Table

from gamesim.sim.critter_kitchen.engine.invariants import Broken, broken_invariant, check_games
from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.critter_kitchen.state.piles import put
from gamesim.sim.critter_kitchen.text.notation import read_token


def test_every_player_count_card_and_reading():
    script = Path(__file__).parents[2] / "benchmarks" / "invariants.py"
    done = subprocess.run([sys.executable, script, "2000"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "2,000 games of random at 80 tables" in done.stdout


@pytest.mark.parametrize("seed", range(20))
def test_random_rules(seed):
    moves, broken = check_games(random_matchup(seed), range(20))
    assert broken == {}
    assert moves > 20 * 30


def lose_a_token(table):
    table.state.bag.counts[read_token("fish7")] = 0


def make_a_token(table):
    put(table.table.goods[2], read_token("fish7"))


def repeat_a_seat(table):
    table.table.priority[0] = table.table.priority[1]


def owe_soup(table):
    table.table.players[1].soup = -1


def remember_wrongly(table):
    put(table.table.players[1].remembered, read_token("fish7"))


def peek(table):
    table.state.hands[1].rumors[0] = table.state.rumors[0]


def overfill_the_fridge(table):
    table.give(1, "fish2, fish3, fish4, fish5, fish6, fish7")
    table.table.round_number, table.table.due = 3, Due.NEXT_ROUND
    table.table.goods["count"] = 0


def add_a_star(table):
    table.state.result.players[1].stars.soup += 1


def share_a_rank(table):
    table.state.result.players[1].rank = 1


@pytest.mark.parametrize(
    ("spoil", "invariant"),
    [
        (lose_a_token, Broken.NO_TOKEN_IS_MADE_OR_LOST),
        (make_a_token, Broken.NO_TOKEN_IS_MADE_OR_LOST),
        (repeat_a_seat, Broken.PRIORITY_IS_A_PERMUTATION),
        (owe_soup, Broken.HOLDINGS_ARE_POSSIBLE),
        (remember_wrongly, Broken.WHAT_IS_REMEMBERED_IS_HELD),
        (peek, Broken.A_RUMOR_IS_SEEN_BY_ITS_TOKEN),
        (overfill_the_fridge, Broken.THE_FRIDGE_LIMIT_IS_KEPT),
        (add_a_star, Broken.STARS_ADD_UP),
        (share_a_rank, Broken.RANKS_FOLLOW_STARS),
    ],
)
def test_the_checker_notices(spoil, invariant):
    table = Table().idle(7)
    table.serve_empty_menus()
    assert broken_invariant(table.match.rules, table.state) == Broken.NONE
    spoil(table)
    assert broken_invariant(table.match.rules, table.state) == invariant
