"""`gamesim cards` on decks whose answers are known."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamesim
from gamesim.reports.analyses.critter_kitchen.cards.flags import Card, Deck, flags_on
from gamesim.reports.analyses.critter_kitchen.cards.suggested_stars import best_changes
from gamesim.reports.analyses.critter_kitchen.cards.worth import WINS, restaurateur_cards
from gamesim.reports.statistics import Estimate
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.settings import Rules
from gamesim.sim.errors import InputError
from gamesim.sim.rules import load_rules

PRINTED = Rules()
DECKS = ("restaurateurs", "zous_chefs", "critics", "rumors")
QUIET = {"even", "typical", "undecided"}


def only(**decks):
    """Rules whose decks hold just these cards."""
    banned = [name for deck in DECKS for name in getattr(PRINTED, deck)]
    setup = {"banned": banned, "critic": "random" if "critics" in decks else "none"}
    return {"setup": setup | {"rumors_dealt": int("rumors" in decks)}, **decks}


def copies(count, **card):
    return {f"{card['kind']}-{number}": card for number in range(count)}


def played(folder, rules, games, **options):
    return gamesim.cards(
        rules=rules, games=games, out=folder, **{"strategy": "random", "report": False, **options}
    )


def row(result, table, name):
    frame = result.table(table)
    return frame.row(by_predicate=pl.col(frame.columns[0]) == name, named=True)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    rules = only(
        restaurateurs=copies(5, kind="goat") | {"tycoon": {"kind": "goat", "stars": 7}},
        zous_chefs=copies(5, kind="ginger") | {"glutton": {"kind": "ginger", "amount": 15}},
        critics={"lavish": {"kind": "capybara", "stars": 2}, "idle": {"kind": "poodle", "stars": 0}},
        rumors={
            "gossip": {"kind": "super-chatty", "stars": 3},
            "silence": {"kind": "odd-tastes", "stars": 0},
        },
    )
    return played(tmp_path_factory.mktemp("planted"), rules, 1200, report=True)


def test_a_planted_restaurateur_is_found(planted):
    assert planted.table("restaurateurs").filter(flag="strong")["restaurateur"].to_list() == ["tycoon"]
    tycoon = row(planted, "restaurateurs", "tycoon")
    assert tycoon["star_edge_low"] < 7 - 2 < tycoon["star_edge_high"]
    assert "Tycoon" in planted.findings[0]


def test_the_suggested_stars_undo_the_plant_on_fresh_deals(planted):
    table = planted.table("printed_stars")
    assert table.filter(pl.col("printed") != pl.col("suggested")).select(
        "restaurateur", "suggested"
    ).rows() == [("tycoon", 2)]
    assert table["edge_then"].abs().max() < 0.06 < table["edge_now"].max()
    saved = load_rules(GAME, planted.folder / "critter-kitchen" / "evened.toml")
    assert (saved.restaurateurs["tycoon"].stars, saved.setup.restaurateurs) == (2, True)


def test_a_planted_zous_chef_is_found(planted):
    assert planted.table("zous_chefs").filter(flag="strong")["zous_chef"].to_list() == ["glutton"]
    gifted = planted.table("players", variant="zous-chef gifts").filter(zous_chef_gift="glutton")
    assert row(planted, "zous_chefs", "glutton")["win_gain"] == pytest.approx(gifted["win"].mean() - 1 / 4)


def test_a_critic_is_worth_what_it_adds_to_the_same_deals(planted):
    games = planted.table("games").filter(critic="lavish")["game"].to_list()
    plates = planted.table("plates").filter(pl.col("game").is_in(games))
    scoring = (plates["quality"] >= 6).to_numpy().reshape(-1, 6).sum(axis=1)
    lavish, idle = row(planted, "critics", "lavish"), row(planted, "critics", "idle")
    # Random players play the same with any of these critics.
    assert lavish["score_change"] == pytest.approx(2 * scoring.mean())
    assert lavish["pays"] == lavish["raises"] == pytest.approx((scoring > 0).mean())
    assert (lavish["flag"], idle["flag"], idle["score_change"], idle["pays"]) == ("high", "dull", 0, 0)


def test_a_rumor_is_worth_what_it_paid(planted):
    games = planted.table("games").filter(rumor_1="gossip")["game"].to_list()
    seen = (
        planted.table("players").filter(pl.col("game").is_in(games))["rumors_seen"].to_numpy().reshape(-1, 4)
    )
    gossip, silence = row(planted, "rumors", "gossip"), row(planted, "rumors", "silence")
    assert (gossip["paid"], gossip["pays"]) == pytest.approx((3 * seen.mean(), (seen > 0).mean()))
    assert gossip["parts_players"] == pytest.approx((np.ptp(seen, axis=1) > 0).mean())
    assert (gossip["flag"], silence["flag"], silence["paid"]) == ("high", "dull", 0)


def test_identical_cards_raise_no_more_flags_than_chance(tmp_path):
    rules = only(
        restaurateurs=copies(8, kind="goat"),
        zous_chefs=copies(8, kind="ginger"),
        critics=copies(5, kind="rabbit"),
        rumors=copies(5, kind="mercurial"),
    )
    results = [played(tmp_path / str(seed), rules, 150, seed=seed) for seed in range(4)]
    tables = [result.table(deck).select("^.*flag$") for result in results for deck in DECKS]
    # A whole run has up to a 5% chance of a false alarm, so two among these would be too many.
    assert sum(not {flag for column in table for flag in column} <= QUIET for table in tables) <= 1


def test_fair_cards_are_seldom_flagged_even_in_short_runs():
    def fair_trial(dice, games=60):
        scores = dice.normal(size=(games, 4))
        players = {
            "deal": np.repeat(range(games), 4),
            "game": np.repeat(range(games), 4),
            "seat": np.tile(range(4), games),
            "score": scores.ravel(),
            "win": (scores == scores.max(axis=1, keepdims=True)).ravel() * 1.0,
            "restaurateur": np.array([*PRINTED.restaurateurs])[
                dice.random((games, 10)).argsort()[:, :4].ravel()
            ],
        }
        return SimpleNamespace(table=lambda _: pl.LazyFrame(players), rules=rules, seats=4, games_per_deal=1)

    rules, dice = load_rules(GAME, set="setup.restaurateurs=true"), np.random.default_rng(0)
    runs = [restaurateur_cards(fair_trial(dice)) for _ in range(200)]
    assert sum(any(not set(card.flags.values()) <= QUIET for card in cards) for cards in runs) <= 5


def test_a_fixed_critic_is_still_measured_and_empty_decks_are_named(tmp_path):
    rules = only()
    rules["setup"]["banned"].remove("kangaroo")
    rules["setup"]["critic"] = "kangaroo"
    result = played(tmp_path, rules, 200)
    [kangaroo] = result.table("critics").rows(named=True)
    assert kangaroo["score_change_low"] > 0
    assert kangaroo["score_edge"] is None and kangaroo["pays"] is None
    assert [caveat.split()[0] for caveat in result.sections[0].assumptions] == ["Restaurateurs", "Zous-chefs"]


def test_a_fanatic_pays_what_the_same_game_loses_without_it(tmp_path):
    def fanatic(factor):
        rules = only(rumors={"fan": {"kind": "fanatic", "food": "fish", "factor": factor}})
        return played(tmp_path / str(factor), rules, 100)

    counted, uncounted = fanatic(3), fanatic(1)
    gains = counted.table("players")["score"] - uncounted.table("players")["score"]
    fan = row(counted, "rumors", "fan")
    assert (fan["paid"], fan["pays"]) == pytest.approx((gains.mean(), (gains > 0).mean()))
    assert 0 < fan["pays"] < 1


def test_a_rumor_written_in_python_is_measured(tmp_path):
    (tmp_path / "mine.py").write_text("def flat(table):\n    return 2\n")
    rules = only(rumors={"mine": {"kind": "python", "function": f"{tmp_path / 'mine.py'}:flat"}})
    mine = row(played(tmp_path / "out", rules, 20), "rumors", "mine")
    assert (mine["paid"], mine["pays"], mine["parts_players"]) == (2, 1, 0)


def test_a_longer_run_may_suggest_other_stars_and_still_resume(tmp_path):
    rules = only(restaurateurs=copies(7, kind="goat") | {"tycoon": {"kind": "goat", "stars": 30}})
    short = played(tmp_path / "resumed", rules, 40).table("printed_stars")
    resumed = played(tmp_path / "resumed", rules, 400, resume=True).table("printed_stars")
    assert resumed.equals(played(tmp_path / "unbroken", rules, 400).table("printed_stars"))
    assert (
        short.sort("restaurateur")["suggested"].to_list()
        != resumed.sort("restaurateur")["suggested"].to_list()
    )


def test_one_game_flags_nothing(tmp_path):
    result = played(tmp_path, None, 1, report=True)
    assert {flag for deck in DECKS for flag in result.table(deck)["flag"]} == {"undecided"}


def test_rules_without_cards_are_refused(tmp_path):
    with pytest.raises(InputError, match="no cards to measure"):
        played(tmp_path, only(), 10)


def test_a_flag_needs_evidence_after_holm_and_size():
    def flags(*edges):
        return [flag for [flag] in flags_on([Card("", {"win_edge": edge}) for edge in edges], [WINS])]

    marginal, noise = Estimate(0.05, 0.012, 0.088, 500, 0.01), Estimate(0.0, -0.05, 0.05, 500, 1.0)
    assert flags(marginal) == ["strong"]
    assert flags(marginal, noise) == ["undecided", "undecided"]
    assert flags(Estimate(-0.005, -0.006, -0.004, 10**6, 1e-9)) == ["even"]


def test_a_flag_is_robust_only_if_the_second_table_gives_it_too():
    def cards(*flags):
        return [
            Card(name, {"win_edge": Estimate(0.1)}, {"flag": flag})
            for name, flag in zip("abc", flags, strict=True)
        ]

    deck = Deck(
        cards("strong", "strong", "undecided"),
        cards("strong", "weak", "weak"),
        SimpleNamespace(strategies=["greedy"]),
    )
    assert deck.frame("card", "win_edge", lambda _: {})["robust"].to_list() == ["yes", "no", ""]
    assert deck.mark(deck.cards[:2]) == "Partly robust: greedy does not confirm B."


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.integers(0, 40), min_size=4, max_size=8))
def test_cards_that_differ_only_in_printed_stars_are_given_equal_ones(printed):
    dice, printed = np.random.default_rng(0), np.array(printed)
    cards = dice.random((4000, len(printed))).argsort(axis=1)[:, :3]
    stars = printed + best_changes(cards, dice.normal(20, 3, cards.shape) + printed[cards], printed)
    assert len(set(stars)) == 1
    assert printed.min() <= stars[0] <= printed.max()
