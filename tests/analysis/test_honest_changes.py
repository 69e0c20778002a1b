"""What compare, sweep and tune say of a change that nobody met, of a small one, and of a player's own."""

from pathlib import Path

import pytest

import gamesim
from gamesim.reports.content import wording
from gamesim.reports.experiments.changes import judge
from gamesim.reports.measures import WIN_RATE, Comparison
from gamesim.reports.statistics import Estimate, rivals_of_best

EXAMPLES = Path(gamesim.__file__).parent / "examples"
PIG, DECK = (str(EXAMPLES / name) for name in ("pig.py", "deck_builder.py"))


@pytest.fixture
def play(tmp_path):
    def call(command, game, games=10, **options):
        return getattr(gamesim, command)(game, games=games, jobs=1, report=False, out=tmp_path, **options)

    return call


@pytest.mark.parametrize(
    ("command", "options"),
    [("compare", {"set": "cards.ferry.cost=0"}), ("sweep", {"vary": "cards.ferry.cost=0,3"})],
)
def test_a_free_card_that_no_bot_buys_is_called_unused(play, command, options):
    result = play(command, DECK, players=2, **options)
    [section] = result.sections
    assert result.findings[0].startswith("Nobody used ferry.")
    assert "--strategy learned" in section.findings[0].command
    assert [one.answer for one in section.verdicts] == ["Nobody used it"]
    table = result.table("comparison" if command == "compare" else "sweep_ranges")
    assert set(table["verdict"]) == {"the same"}


def test_an_unused_card_is_named_beside_one_that_is_used(play):
    result = play("compare", DECK, players=2, set=["cards.ferry.cost=0", "cards.temple.points=30"])
    assert result.findings[0].startswith(
        "Changing temple points from 8 to 30 and ferry cost from 3 to 0 moves"
    )
    assert result.findings[1].startswith("Nobody chose ferry,")


def test_a_card_that_acts_without_being_chosen_is_not_called_unused(play):
    result = play("compare", DECK, players=2, set="cards.shell.points=5")
    assert "moves the" in result.findings[0]
    assert "Nobody used" not in " ".join(result.findings)


def test_a_setting_that_never_comes_into_play_leaves_the_games_the_same(play):
    result = play("compare", DECK, players=2, set="last_round=60")
    assert "left every game the same: nobody used it" in result.findings[0]
    assert "undecided" not in result.table("comparison")["verdict"]


def test_a_sweep_names_the_variants_that_are_alike_and_shows_every_row(play):
    result = play("sweep", DECK, games=2, players=2, vary="last_round=1..14,59,60")
    assert "Some variants gave the same games: (last round 59) = (last round 60)." in result.findings
    assert result.sections[0].tables[0].brief.height == 16


@pytest.mark.parametrize(("low", "is_said"), [(0.004, True), (0.011, False)])
def test_a_change_whose_interval_reaches_inside_the_margin_says_so(low, is_said):
    for way in (1, -1):
        found = Estimate(0.03, low, 0.06 - low, 900, 0.001).scaled(way)
        [change] = judge([(Comparison(WIN_RATE, Estimate(0.5), Estimate(0.53), found), None)])
        assert change.outcome == "changed"
        assert ("inside the margin of 1.0 percentage points" in change.caution) == is_said
        assert change.at_a_glance("Moves", "").answer == ("Moves, maybe little" if is_said else "Moves")


def test_the_rivals_of_a_best_are_those_whose_intervals_meet_its_own():
    found = {
        "a": Estimate(9, 8, 10),
        "b": Estimate(6, 3, 9),
        "c": Estimate(7.5, 7, 8),
        "d": Estimate(5, 4, 6),
    }
    assert rivals_of_best(found | {"e": Estimate()}, "a") == ["c", "b"]


@pytest.mark.parametrize("key", ["at", "hold.at", "hold:at", "strategy.at"])
def test_a_sweep_of_a_parameter_plays_the_games_of_that_strategy(play, key):
    rivals = {"set": "target=30", "games": 20}
    swept = play("sweep", PIG, vary=f"{key}=2,20", strategy=["hold", "random"], **rivals)
    rates = swept.table("sweep").filter(measure="strategy_win_rate.hold")
    assert rates["hold:at"].to_list() == [2, 20]
    rows = swept.table("players", variant="hold:at=2")
    assert rates["value"][0] == pytest.approx(rows.filter(strategy="hold:at=2")["win"].mean())
    direct = play("compare", PIG, a="default", strategy=["hold:at=2", "random"], **rivals)
    assert rows["score"].equals(direct.table("players", variant="B")["score"])


def test_tune_finds_a_parameter_and_says_how_to_play_with_it(play):
    # Holding at 60 loses several times the turns that holding at 2 does.
    result = play("tune", PIG, games=30, vary="at=2,60", target="lost_turns=60", strategy="hold")
    assert any(text.startswith("To play with it: --strategy") and "at=60" in text for text in result.findings)


@pytest.mark.parametrize(
    ("vary", "strategy", "message"),
    [
        ("at=0,5", "hold", "hold: at must be a whole number from 1 to 500"),
        ("greed=1,2", "hold", "Or vary a parameter of a --strategy at the table: hold:at"),
        ("at=1,2", ["hold", "hold:at=9"], "gamesim tournament"),
    ],
)
def test_a_bad_parameter_is_refused(play, vary, strategy, message):
    with pytest.raises(gamesim.InputError, match=message):
        play("sweep", PIG, vary=vary, strategy=strategy)


def test_names_read_as_words():
    names = ["hand_size", "cards.fox.cost", "delays.recall", "payouts.0", "thresholds.four_stars"]
    assert list(map(wording.readable, names)) == [
        "hand size",
        "fox cost",
        "recall delay",
        "first of payouts",
        "4-star threshold",
    ]
    assert [wording.ordinal(seat) for seat in (0, 10, 20, 22)] == ["first", "11th", "21st", "23rd"]
