"""Co-operative and solo games."""

import pytest
from table_games import Vault

import gamesim


def titles(result):
    return [section.title for section in result.sections if section.findings]


def by(table, key, column):
    return dict(table.select(key, column).rows())


def test_the_headline_is_the_tables_win_rate_at_each_count(on_table):
    result = on_table("run", "Vault", games=5000, report=True)
    assert by(result.table("by_player_count"), "players", "win_rate") == {
        1: pytest.approx(1 / 3, abs=0.04),
        2: pytest.approx(1 / 6, abs=0.03),
        3: pytest.approx(1 / 12, abs=0.012),
    }
    assert result.findings[0].startswith("At 3 players the table wins")
    assert titles(result) == ["How often is the game won?", "How do games end?"]
    assert "drawn" not in str(result)
    assert gamesim.load(result.folder).findings == result.findings


def test_players_keeps_a_run_to_one_count(on_table):
    table = on_table("run", "Vault", players=2, strategy="high").table("by_player_count")
    assert by(table, "players", "win_rate") == {2: pytest.approx(2 / 3, abs=0.03)}


@pytest.mark.parametrize(("game", "score"), [("Patience", 4), ("Choir", 5)])
def test_a_table_that_only_scores_has_no_win_rate(on_table, game, score):
    result = on_table("run", game)
    assert "win" not in " ".join(result.findings)
    assert "average" in result.findings[0]
    assert by(result.table("scores"), "statistic", "value")["mean score"] == pytest.approx(score, abs=0.15)
    with pytest.raises(gamesim.InputError, match="@outcome"):
        on_table("run", game, precision="win_rate=5%")


def test_rivals_who_may_all_win_are_not_taken_for_a_table_that_plays_together(on_table):
    result = on_table("run", "Hurdles", strategy=["high", "low", "low"], games=3000)
    assert "by_player_count" not in result.table_names
    # 3 in 5 and 1 in 5, at a table whose mean is 1 in 3.
    edges = by(result.table("scores_by_strategy"), "strategy", "win_edge")
    assert edges == {
        "high": pytest.approx(3 / 5 - 1 / 3, abs=0.03),
        "low": pytest.approx(1 / 5 - 1 / 3, abs=0.02),
    }
    assert "imbalanced" not in result.table("scores_by_seat")["verdict"]


def test_tune_sets_a_difficulty(on_table):
    result = on_table("tune", "Vault", "needs=1..6", "win_rate=50%", strategy="high", games=1000)
    assert "needs from 3 to 4" in result.findings[0]


def test_compare_and_sweep_leave_out_what_means_nothing(on_table):
    table = on_table("compare", "Vault", set="needs=5", strategy="high").table("comparison")
    assert by(table, "measure", "difference") == {"win_rate": pytest.approx(-1 / 3, abs=0.04), "decisions": 0}
    swept = on_table("sweep", "Vault", "players=1..3", games=300).table("sweep")
    assert set(swept["measure"]) == {"win_rate", "decisions"}


def test_precision_goes_by_the_win_rate(on_table):
    result = on_table("run", "Vault", precision=0.02, players=1)
    [row] = result.table("by_player_count").rows(named=True)
    assert 0.03 < row["win_rate_high"] - row["win_rate_low"] <= 0.04


@pytest.mark.parametrize(
    ("game", "players", "measure", "expected"),
    [
        ("Vault", 3, "win_rate", [2 / 3, 1 / 12, 0]),
        ("Vault", 1, "win_rate", [2 / 3, 1 / 3, 0]),
        ("Patience", 1, "score", [4.5, 4, 3.5]),
        ("Choir", 2, "score", [5.5, 4.5, 3.5]),
    ],
)
def test_a_tournament_compares_whole_tables(on_table, game, players, measure, expected):
    result = on_table("tournament", game, players=players, strategy=["low", "random", "high"], games=1000)
    ranking = result.table("ranking")
    assert ranking.select("strategy", "beats").rows() == [("high", 2), ("random", 1), ("low", 0)]
    assert list(ranking[measure]) == pytest.approx(expected, abs=0.05 if measure == "win_rate" else 0.2)


def test_an_audit_has_a_ladder_of_whole_tables_and_no_seats(on_table):
    result = on_table("audit", "Vault", games=600)
    assert "Is it fair?" not in titles(result) and "Is it close?" not in titles(result)
    top = result.table("skill_ladder").filter(stronger="high")
    assert by(top, "players", "lead") == dict.fromkeys([1, 2, 3], pytest.approx(2 / 3, abs=0.1))


@pytest.mark.parametrize(("strategy", "status"), [("high", 0), ("random", 1)])
def test_check_limits_the_win_rate(check_table, strategy, status):
    limit = '[[limit]]\nmeasure = "win_rate"\nmin = "50%"\nmax = "80%"'
    assert check_table("Vault", limit, strategy=strategy).exit_status == status


def test_show_says_how_the_table_did(on_table):
    result = on_table("run", "Vault", strategy="high", players=3, games=12)
    wins = result.table("players").filter(seat=0)["win"]
    told = [gamesim.show(result.folder, number).lines[-1] for number in range(12)]
    assert told == ["Everybody wins." if win else "Nobody wins." for win in wins]
    assert len(set(told)) == 2


def test_the_list_of_measures_knows_the_kind_of_table():
    assert list(gamesim.measures(Vault).filter("headline")["measure"]) == ["win_rate", "decisions"]


@pytest.mark.parametrize("command", ["run", "tournament"])
@pytest.mark.parametrize("game", ["Patience", "Choir"])
def test_a_precision_in_percent_is_refused_where_nobody_can_win(on_table, command, game):
    with pytest.raises(gamesim.InputError, match="no win rate"):
        on_table(command, game, precision="3%")
