"""Win rates by faction, allowing for seat."""

import numpy as np
import polars as pl
import pytest

import gamesim
from gamesim.reports.measures.sides import MOST_NAMES, OTHERS, names_in
from gamesim.reports.statistics import CONFIDENCE, estimate, figures, interval, simultaneous

EDGES = '[[limit]]\nmeasure = "faction_edge.*"\nmax = "8 points"'


def duels(dice, games, help_of, chances_by_seat):
    """Seat 0 wins 65%, plus its faction's help, less the other's."""
    factions = np.stack([dice.choice(len(help_of), games, p=chances) for chances in chances_by_seat], axis=1)
    first_wins = dice.random(games) < 0.65 + np.array(help_of)[factions] @ [1, -1]
    wins = np.stack([first_wins, ~first_wins], axis=1).ravel().astype(float)
    game, seat = np.indices(factions.shape).reshape(2, -1)
    columns = {"faction": factions.ravel().astype(str), "win": wins, "score": wins}
    return pl.LazyFrame({"deal": game, "game": game, "seat": seat, **columns})


def edges(rows):
    factions = names_in(rows, "faction")
    [found] = figures([rows], [[factions.wins.edge(place, 1) for place in range(len(factions.names))]])[()]
    return [interval(one, simultaneous(CONFIDENCE, len(found))) for one in found]


@pytest.mark.parametrize(
    ("games", "help_of", "chances", "most"),
    [
        (1000, [0, 0, 0], [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]], 0.99),
        (1000, [0.15, 0, -0.05], [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]], 0.99),
        (100, [0, 0, 0], [[0.5, 0.45, 0.05], [0.45, 0.5, 0.05]], 1),
    ],
    ids=["none ahead", "planted", "rare faction"],
)
def test_all_edges_are_covered_at_once_although_factions_favour_seats(games, help_of, chances, most):
    dice = np.random.default_rng(5)
    truth = help_of - np.mean(chances, axis=0) @ help_of
    covered = [
        all(one.low <= true <= one.high for one, true in zip(found, truth, strict=False))
        for found in (edges(duels(dice, games, help_of, chances)) for _ in range(250))
    ]
    assert 0.925 <= np.mean(covered) <= most


def test_the_edges_are_those_of_least_squares():
    rows = duels(np.random.default_rng(6), 500, [0.1, 0, -0.1], [[0.6, 0.3, 0.1], [0.2, 0.2, 0.6]])
    frame = rows.collect()
    design = frame.select("seat", "faction").to_dummies().to_numpy()
    effects = np.linalg.lstsq(design.astype(float), frame["win"].to_numpy())[0][2:]
    expected = effects - design[:, 2:].mean(axis=0) @ effects
    assert [one.value for one in edges(rows)] == pytest.approx(expected)
    assert estimate(rows, names_in(rows, "faction").wins.level(0, 1)).value == pytest.approx(
        0.5 + expected[0]
    )


def test_factions_that_share_no_seat_are_compared_within_their_own():
    rows = duels(np.random.default_rng(7), 20_000, [0.1, 0, 0, 0], [[0.5, 0.5, 0, 0], [0, 0, 0.5, 0.5]])
    assert [one.value for one in edges(rows)] == pytest.approx([0.05, -0.05, 0, 0], abs=0.012)


def test_very_many_factions_are_pooled():
    rows = duels(np.random.default_rng(8), 500, [0] * 80, [[1 / 80] * 80] * 2)
    names = names_in(rows, "faction").names
    assert (len(names), names[-1]) == (MOST_NAMES + 1, OTHERS)
    assert all(one.known for one in edges(rows))


def test_a_planted_edge_is_found_and_mapped(on_table):
    result = on_table("run", "Duel", set="fox=20", games=6000, report=True)
    table = result.table("factions")
    assert dict(table.select("faction", "win_rate").rows()) == pytest.approx(
        {"fox": 0.7, "hare": 0.4, "owl": 0.4}, abs=0.025
    )
    assert any("fox is ahead" in finding for finding in result.findings)
    assert "random assignment" not in str(result)
    cells = {(row[0], row[1]): row[2] for row in result.table("faction_matchups").rows()}
    assert [cells["fox", "owl"], cells["owl", "fox"], cells["hare", "owl"]] == pytest.approx(
        [0.7, 0.3, 0.5], abs=0.035
    )
    assert "faction_matchups" in result.plot_names


def test_a_faction_that_mostly_has_the_better_seat_is_not_blamed_for_it(on_table):
    result = on_table("run", "Duel", set="deal=fox first", games=4000)
    assert result.table("players").filter(faction="fox")["win"].mean() == pytest.approx(0.65, abs=0.03)
    [fox] = result.table("factions").filter(faction="fox").rows(named=True)
    assert -0.05 < fox["edge_low"] < 0 < fox["edge_high"] < 0.05


def test_a_faction_that_keeps_its_seat_gets_no_edge(on_table, check_table):
    result = on_table("run", "Duel", set=["deal=fixed", "fox=20"], games=500, report=True)
    assert result.table("factions")["edge"].null_count() == 2
    assert any("cannot be told from the seat" in finding for finding in result.findings)
    with pytest.raises(gamesim.InputError, match="cannot be told from the seat"):
        check_table("Duel", EDGES, set="deal=fixed")


def test_a_chosen_faction_is_said_to_be_no_random_assignment(on_table):
    assert any(
        "not a random assignment" in text for text in on_table("run", "Duel", set="deal=chosen").findings
    )


@pytest.mark.parametrize(("fox", "status"), [(0, 0), (20, 1)])
def test_check_limits_every_edge(check_table, fox, status):
    result = check_table("Duel", EDGES, set=f"fox={fox}")
    assert result.exit_status == status
    assert status == 0 or "faction_edge.fox" in str(result)


def test_an_edge_can_be_swept_tuned_and_compared(on_table):
    swept = on_table("sweep", "Duel", "fox=0,10,20", "faction_edge.fox").table("sweep")
    assert list(swept["change"]) == pytest.approx([0, 0.1, 0.2], abs=0.025)
    tuned = on_table("tune", "Duel", "fox=0,15,30", "faction_edge.*=0", set="fox=30", games=600)
    assert "fox from 30 to 0" in tuned.findings[0]
    compared = on_table("compare", "Duel", set="fox=20").table("comparison").filter(measure="faction_edge.*")
    assert compared["verdict"][0] == "changed"


def test_an_edge_that_drifts_from_the_baseline_fails(on_table, check_table):
    baseline = f"baseline = '{on_table('run', 'Duel').folder}'"
    assert check_table("Duel", baseline).exit_status == 0
    limits = check_table("Duel", baseline, set="fox=20").table("limits")
    assert list(limits.filter(measure="drift of faction_edge.fox")["verdict"]) == ["fail"]
