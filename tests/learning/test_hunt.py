import pytest
import table_games

import gamesim
from gamesim.strategies import general
from gamesim.strategies.learning import course

QUICK = {"players": 2, "jobs": 1, "report": False}


def test_a_weak_strategy_is_exploited_and_the_difference_is_named(market):
    result = gamesim.learn(market, games=600, against="coins", **QUICK | {"players": 3})
    [exploit] = result.table("exploits").iter_rows(named=True)
    assert (
        exploit["even"] == pytest.approx(1 / 3)
        and 0.5 < exploit["lead_low"] < exploit["lead"] <= 2 / 3 + 1e-9
    )
    assert result.findings[0].startswith("coins can be exploited")
    assert result.findings[1].startswith('More often than coins, it takes "buy gem"')
    rows = {row["choice"]: row for row in result.table("differences").iter_rows(named=True)}
    assert (rows["buy coin"]["theirs_a_game"], rows["buy coin"]["verdict"]) == (4, "less")


def test_the_best_strategy_is_not_exploited(market):
    result = gamesim.learn(market, games=400, against="coins", set="gem=0", **QUICK)
    assert result.findings[0].startswith("No way to exploit coins was found")


def test_a_hunter_that_has_not_learned_yet_clears_nobody(market):
    result = gamesim.learn(market, games=1, against="coins", set="gem=-5", **QUICK)
    assert result.table("exploits")["lead_high"][0] < 0 and "shows little" in result.findings[0]


def test_a_rival_may_be_another_file_of_the_same_name(market, learnt):
    (market.parent / "player.npz").write_bytes((learnt.folder / "player.npz").read_bytes())
    result = gamesim.learn(market, games=20, against="player.npz", **QUICK)
    assert set(result.table("players")["strategy"]) == {"player.npz", "player.npz#2"}


def test_among_partners_it_is_measured_by_what_it_adds(market):
    result = gamesim.learn(table_games.Vault, games=800, against="random", **QUICK)
    # One sure pick in place of a coin's toss doubles the table's 1 in 6.
    assert result.table("exploits")["lead"][0] == pytest.approx(1 / 6, abs=0.08)
    assert result.findings[0].startswith("One trained player lifts a table of random")


@pytest.mark.parametrize(
    ("gem", "verdict"),
    [(3, 'One way to play looks dominant: taking "buy gem"'), (0, "No dominant way to play")],
)
def test_a_deep_audit_names_a_choice_that_is_far_too_good(market, monkeypatch, trainings, gem, verdict):
    monkeypatch.setattr(course, "DEFAULT_MOVES", 50_000)
    monkeypatch.setattr(general, "_DEEP_RUNGS", general._DEEP_RUNGS[-2:])
    monkeypatch.setattr(general.PlayoutSearch, "budget", 2)
    result = gamesim.audit(market, deep=True, set={"gem": gem}, games=100, **QUICK)
    assert any(finding.startswith(verdict) for finding in result.findings)
    assert result.table("exploits")["against"].to_list() == ["coins", "learned"]
    assert result.table("skill_ladder")["stronger"].to_list() == ["coins", "learned", "search:player=learned"]
    assert [moves for moves, _ in trainings] == [5000, 5000, 2500]
    assert "only 10% of their training" in " ".join(result._stored.warnings)


def test_a_short_deep_audit_resumes_with_the_players_that_it_has(market, monkeypatch, trainings):
    monkeypatch.setattr(course, "DEFAULT_MOVES", 50_000)
    monkeypatch.setattr(general, "_DEEP_RUNGS", ("learned",))
    gamesim.audit(market, deep=True, games=4, **QUICK)
    result = gamesim.audit(market, deep=True, games=8, resume=True, **QUICK)
    assert [moves for moves, _ in trainings] == [200, 200, 100]
    assert result.table("exploits")["deals"].to_list() == [4, 4]
