"""Teams: even and fixed, or uneven and dealt in secret."""

import polars as pl
import pytest

import gamesim


def test_partners_each_get_a_whole_win_and_the_margin_is_the_teams(on_table):
    result = on_table("run", "Partners", strategy="low", report=True)
    assert list(result.table("teams")["win_rate"]) == pytest.approx([0.5, 0.5], abs=0.03)
    assert "scores_by_seat" not in result.table_names
    # Two dice differ by 35/18 on average, and are level once in six.
    assert result.table("scores").filter(statistic="winning margin")["value"][0] == pytest.approx(
        35 / 18, abs=0.1
    )
    assert result.table("endings")["share"][0] == pytest.approx(1 / 6, abs=0.025)


def test_a_secret_team_of_one_has_its_own_win_rate_and_no_seat_is_blamed(on_table):
    result = on_table("run", "Traitor", games=4000)
    assert result.table("teams").select("team", "size", "win_rate").rows() == [
        ("crew", 3, pytest.approx(0.7, abs=0.025)),
        ("traitor", 1, pytest.approx(0.3, abs=0.025)),
    ]
    assert "imbalanced by team" in result.findings[0]
    seats = result.table("scores_by_seat")
    assert list(seats["win_rate"]) == pytest.approx([(3 * 0.7 + 0.3) / 4] * 4, abs=0.03)
    assert (seats["win_edge_low"] < 0).all() and (seats["win_edge_high"] > 0).all()


# A lead of 2 on a die wins 26 in 36 and draws 4. The high bidder wins 5 in 10 as traitor, and 9 as crew.
@pytest.mark.parametrize(("game", "players", "share"), [("Partners", 4, 28 / 36), ("Traitor", 5, 0.7)])
def test_a_tournament_gives_each_team_one_strategy(on_table, game, players, share):
    result = on_table("tournament", game, strategy=["low", "high"], players=players)
    assert list(result.table("ranking")["strategy"]) == ["high", "low"]
    assert result.table("pairings")["share_of_wins"][0] == pytest.approx(share, abs=0.03)
    rows = result.table("players", variant="low v high")
    assert rows.group_by("game", "team").agg(pl.n_unique("strategy"))["strategy"].max() == 1


def test_equal_strategies_are_level_however_uneven_the_teams(on_table):
    result = on_table("tournament", "Traitor", strategy=["high", "high#2"], players=5, games=400)
    assert result.table("pairings")["share_of_wins"].to_list() == [0.5, 0.5]


def test_an_audit_goes_by_team_at_every_count(on_table):
    result = on_table("audit", "Traitor", games=1000)
    traitors = result.table("teams").filter(team="traitor")
    assert list(traitors["players"]) == [3, 4, 5]
    assert list(traitors["win_rate"]) == pytest.approx([0.3] * 3, abs=0.05)
    top = result.table("skill_ladder").filter(stronger="high")
    assert list(top["even"]) == [0.5] * 3
    assert list(top["win_rate"]) == pytest.approx([0.7] * 3, abs=0.08)
    assert set(top["verdict"]) == {"wins more"}


def test_tune_evens_out_the_teams(on_table):
    result = on_table("tune", "Traitor", "chance=2..8", "team_win_rate.traitor=50%", games=600)
    assert "chance from 3 to 5" in result.findings[0]


def test_a_misspelt_team_is_answered_with_those_that_played(check_table):
    with pytest.raises(gamesim.InputError, match="team 'traiter'. They had crew and traitor"):
        check_table("Traitor", '[[limit]]\nmeasure = "team_win_rate.traiter"\nmin = "40%"')


def test_show_names_the_teams_and_the_one_that_won(on_table):
    result = on_table("run", "Partners", games=20)
    wins = result.table("players").filter(seat=0)["win"]
    verdicts = {1: "Won by north-south.", 0: "Won by east-west.", 0.5: "Shared by north-south and east-west."}
    for number, win in enumerate(wins):
        *_, teams, last = gamesim.show(result.folder, number).lines
        assert teams == "Teams: north-south has seats 1, 3; east-west has seats 2, 4."
        assert last.endswith(verdicts[win])
    assert set(wins) == set(verdicts)


def test_teams_that_form_in_play_leave_the_strategies_to_seats_and_50_percent_even(on_table):
    equals = on_table("tournament", "LateAllies", strategy=["high", "high#2"], games=3000)
    assert equals.table("pairings")["share_of_wins"][0] == pytest.approx(0.5, abs=0.025)
    assert "seats rotated" in equals.sections[0].basis
    unequal = on_table("tournament", "LateAllies", strategy=["low", "high"], games=600).table("pairings")
    assert unequal.select("strategy", "verdict").row(0) == ("high", "better")
