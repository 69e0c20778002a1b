"""Named measures, on games worked out by hand."""

from types import SimpleNamespace

import polars as pl
import pytest
from raffle import Raffle, RaffleRules

import gamesim
from gamesim.reports.measures import estimate_measures, find_measure, registry
from gamesim.sim.errors import InputError
from gamesim.sim.protocol import Measure

# Each seat's score at four scoring points. In the last game a tie-break goes to seat 1.
GAMES = [
    [[1, 5, 6, 10], [2, 3, 7, 7], [0, 1, 2, 4]],
    [[3, 3, 3, 3], [0, 2, 2, 2], [0, 1, 3, 9]],
    [[0, 0, 4, 8], [0, 0, 5, 8], [0, 0, 1, 3]],
]
RANKS = [[1, 2, 3], [2, 3, 1], [2, 1, 3]]


@pytest.fixture(scope="module")
def trial():
    seats = [(game, seat) for game in range(3) for seat in range(3)]
    players = [
        {"game": game, "deal": game, "seat": seat, "strategy": "bold" if seat == game else "shy"}
        | {"score": GAMES[game][seat][-1], "rank": RANKS[game][seat], "win": float(RANKS[game][seat] == 1)}
        | {"card": ("ace", "king", "queen")[RANKS[game][seat] - 1]}
        for game, seat in seats
    ]
    standings = [
        {"game": game, "deal": game, "seat": seat, "point": point + 1, "score": score}
        for game, seat in seats
        for point, score in enumerate(GAMES[game][seat])
    ]
    games = {"game": [0, 1, 2], "deal": [0, 1, 2], "tie_break": [False, False, True]}
    tables = {"players": players, "standings": standings, "games": games}
    return SimpleNamespace(
        game=Raffle(),
        rules=RaffleRules(),
        seats=3,
        rotate=True,
        strategies=("bold", "shy", "shy"),
        table_names=tuple(tables),
        table=lambda name: pl.LazyFrame(tables[name]),
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("score", 54 / 9),
        ("score_spread", (396 / 9 - 36) ** 0.5),
        ("winner_score", (10 + 9 + 8) / 3),
        ("margin", (3 + 6 + 0) / 3),
        ("tie_break_share", 1 / 3),
        ("seat_gap", 0),
        ("seat_win_rate.third", 1 / 3),
        # Nobody leads or trails midway through the third game.
        ("leader_holds", 1 / 2),
        ("comeback", 1 / 2),
        ("lead_changes", (3 + 2 + 2) / 3),
        ("strategy_win_rate.bold", 1 / 3),
        ("card_edge.king", -1 / 3),
        ("Card-Edge.*", 2 / 3),
    ],
)
def test_each_measure(trial, name, expected):
    assert estimate_measures(trial, [name])[name].value == pytest.approx(expected)


def test_a_measure_with_nothing_to_count_is_unknown(trial):
    assert not estimate_measures(trial, ["joker"])["joker"].known


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("seat_gapp", "Did you mean 'seat_gap'"),
        ("s*", "different units"),
        ("dog.*", "Unknown measure"),
        ("card_edge.two", "Add a two"),
    ],
)
def test_a_wrong_name_is_explained(name, message):
    with pytest.raises(InputError, match=message):
        find_measure(registry(Raffle(), RaffleRules(), 4, ["steady"]), name)


def test_the_listing_has_general_and_own_measures():
    listing = gamesim.measures(Raffle())
    assert {"score", "seat_gap", "seat_win_rate.fourth", "card_edge.ace"} <= set(listing["measure"])
    assert listing.filter(measure="margin")["unit"].item() == "points"


def test_a_games_own_measure_may_not_take_a_general_name(tmp_path):
    class Clashing(Raffle):
        def measures(self, rules):
            return [Measure("margin", "Something else", "players", pl.col("rank"))]

    with pytest.raises(InputError, match="'margin', which is taken"):
        gamesim.run(Clashing(), out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
