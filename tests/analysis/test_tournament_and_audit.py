import math

import polars as pl
import pytest
from raffle import analysed, covers, row_of
from scipy.special import ndtr

import gamesim
from gamesim.sim.errors import InputError

# At two players, a lead of 3 points against a difference whose SD is 5 times the root of 2.
STEADY_BEATS_CLUMSY = ndtr(3 / 50**0.5)


def test_a_tournament_recovers_a_known_pairing_and_its_rating(tmp_path):
    result = analysed(gamesim.tournament, tmp_path, strategy=["clumsy", "steady"], players=2, games=4000)
    assert covers(row_of(result, "pairings", strategy="steady"), "share_of_wins", STEADY_BEATS_CLUMSY)
    elo = 400 * math.log10(STEADY_BEATS_CLUMSY / (1 - STEADY_BEATS_CLUMSY))
    assert covers(row_of(result, "ranking", rank=1, strategy="steady"), "rating", elo / 2)
    assert result.findings[0].startswith("steady is the best")


def test_equals_are_level_despite_an_odd_table_and_a_favoured_seat(tmp_path):
    options = {"strategy": ["steady", "thrifty"], "players": 3, "set": "first_bonus=9", "precision": "1%"}
    result = analysed(gamesim.tournament, tmp_path, **options)
    pairing = row_of(result, "pairings", strategy="steady")
    assert covers(pairing, "share_of_wins", 0.5)
    assert pairing["share_of_wins_high"] - pairing["share_of_wins_low"] <= 0.02
    assert "does not clearly beat" in result.findings[0]


def test_a_circle_of_wins_is_named(tmp_path):
    result = analysed(gamesim.tournament, tmp_path, strategy=["rock", "paper", "scissors"], games=400)
    [circle] = (text for text in result.findings if "not transitive" in text)
    assert "rock beats scissors" in circle.replace(", which", "")
    assert result.table("ranking")["beats"].to_list() == [1, 1, 1]


def test_an_unbeaten_strategy_has_a_finite_rating(tmp_path):
    result = analysed(
        gamesim.tournament, tmp_path, strategy=["steady:skill=99", "steady", "clumsy"], games=100
    )
    best = row_of(result, "ranking", rank=1)
    assert best["strategy"].startswith("steady:skill=99")
    assert best["rating_low"] < best["rating"] < best["rating_high"] < 5000


@pytest.mark.parametrize(
    ("entrants", "message"),
    [(["steady"], "two or more"), (["steady", "Steady"], "entered twice"), (["steady"] * 13, "up to 12")],
)
def test_a_tournament_needs_a_sensible_field(tmp_path, entrants, message):
    with pytest.raises(InputError, match=message):
        analysed(gamesim.tournament, tmp_path, strategy=entrants)


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    return analysed(gamesim.audit, tmp_path_factory.mktemp("audit"), games=5000)


def test_an_audit_of_a_fair_game_finds_no_imbalance_at_any_player_count(audit):
    balance = audit.table("seat_balance")
    assert balance["players"].to_list() == [2, 3, 4]
    assert "imbalanced" not in balance["verdict"]


def test_an_audit_recovers_the_known_figures_of_two_players(audit):
    closeness = row_of(audit, "closeness", players=2, strategy="steady")
    assert covers(closeness, "margin", 50**0.5 * (2 / math.pi) ** 0.5)
    assert covers(row_of(audit, "skill_ladder", players=2), "win_rate", STEADY_BEATS_CLUMSY)
    # The signs of two normal numbers with correlation r agree with the chance 1/2 + asin(r) / pi.
    midway = row_of(audit, "comeback", players=2, strategy="steady", scoring_point=2)
    assert covers(midway, "leader_wins", 0.5 + math.asin((8 / 25) ** 0.5) / math.pi)
    assert midway["last_wins"] == pytest.approx(closeness["comeback"])
    assert covers(
        row_of(audit, "luck", players=2, strategy="steady"), "luck", 2 * math.asin(16 / 25) / math.pi
    )


def test_doubtful_rules_are_ranked_by_their_effect(audit):
    assert audit.table("doubtful_rules").select("setting", "players", "verdict", "robust").rows() == [
        ("first_bonus", 4, "matters", "yes"),
        ("duel_bonus", 2, "matters", "yes"),
        ("paint", 4, "changed no game", ""),
    ]


def test_an_audit_finds_a_planted_seat_advantage_and_adds_deep_rungs(tmp_path):
    result = analysed(gamesim.audit, tmp_path, deep=True, players=3, set="first_bonus=2", games=2000)
    assert result.table("seat_balance").select("players", "verdict", "robust").rows() == [
        (3, "imbalanced", "yes")
    ]
    assert result.table("skill_ladder")["weaker"].to_list() == ["clumsy", "steady"]
    assert set(result.table("doubtful_rules").filter(setting="first_bonus")["reading"]) == {"0.0", "6.0"}


def test_luck_is_not_defined_for_a_strategy_without_dice(tmp_path):
    result = analysed(gamesim.audit, tmp_path, strategy="rigid", players=2, games=100)
    assert result.table("luck").select(pl.col("luck").is_null()).item()
    assert any(text.startswith("Luck of the deal is not defined for rigid") for text in result.findings)


def test_a_reading_about_a_restaurateur_is_played_with_restaurateurs_on_both_sides(tmp_path):
    gamesim.audit("critter-kitchen", players=2, strategy="greedy", games=60, out=tmp_path, report=False)
    result, name = gamesim.load(tmp_path), "reading restaurateurs.martha.stars=2"
    for variant, stars in ((f"before {name}", 3), (name, 2)):
        marthas = result.table("players", variant=variant).filter(restaurateur="martha")
        assert set(marthas["stars_restaurateur"]) == {stars}
    assert (
        row_of(result, "doubtful_rules", setting="restaurateurs.martha.stars")["verdict"] != "changed no game"
    )
