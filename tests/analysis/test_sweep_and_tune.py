import pytest
from raffle import Raffle, analysed, row_of

import gamesim
from gamesim.reports.experiments.playing import make_matchup
from gamesim.reports.experiments.variants import read_varied
from gamesim.sim.errors import InputError
from gamesim.sim.rules import load_rules
from gamesim.sim.runs import read_run


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("base=18..21", (18, 19, 20, 21)),
        ("Ace-Bonus = 1 .. -1", (-1, 0, 1)),
        ("base=0..10:5", (0, 5, 10)),
        ("deal_sd=0.1..0.5:0.1", (0.1, 0.2, 0.3, 0.4, 0.5)),
        ("deal_sd=0..1", (0, 0.2, 0.4, 0.6, 0.8, 1)),
        ("paint=red, blue,red", ("red", "blue")),
        ("paint=[1,2],[3]", ("[1,2]", "[3]")),
        ({"base": range(3, 5)}, ("3", "4")),
    ],
)
def test_the_forms_of_vary(vary, values):
    [varied] = read_varied(make_matchup(Raffle(), {}), vary, steps=8)
    assert varied.values == values


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "base"}, "needs a setting and its values"),
        ({"vary": "bass=1..3"}, "base"),
        ({"vary": "base=1..."}, "is not a range"),
        ({"vary": "base=1..3:0"}, "more than 0"),
        ({"vary": "base=20,020"}, "two or more values|not a valid game"),
        ({"vary": ["base=1,2", "base=3"]}, "twice"),
        ({"vary": "cap=18..22"}, "The variant cap=18 is not a valid game. cap is under base"),
        ({"vary": "players=2..5"}, "The variant players=5 is not"),
        ({"vary": "players=2..3", "strategy": ["steady", "clumsy"]}, "mixed table"),
        ({"vary": "players=4,2", "measure": "seat_win_rate.third"}, "In the variant players=2"),
        ({"vary": ["base=1..30", "cap=41..60"]}, r"600 variants \(30 x 20\), and the limit is 400"),
        ({"vary": "base=1..999999999999"}, "999,999,999,999 values"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_is_played(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        analysed(gamesim.sweep, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_a_sweep_follows_a_known_line_from_the_current_value(tmp_path):
    result = analysed(gamesim.sweep, tmp_path, "base=18..22", games=300)
    line = result.table("sweep").filter(measure="score", strategy="steady")
    assert line["base"].to_list() == [18, 19, 20, 21, 22]
    assert line["change"].to_list() == pytest.approx([-2, -1, 0, 1, 2])
    assert result.findings[0].startswith("Varying base moves the mean score and winner's score.")
    assert row_of(result, "sweep_ranges", measure="score")["robust"] == "yes"


def test_a_sweep_of_two_includes_the_player_count_and_draws_a_heat_map(tmp_path):
    vary = {"players": [2, 4], "paint": ["red", "blue"]}
    result = analysed(gamesim.sweep, tmp_path, vary, "seat_win_rate.first", games=2000)
    [heat_map] = result.plot("sweep_seat_win_rate.first").axes[0].images
    assert heat_map.get_array().tolist() == [pytest.approx([0.5, 0.25], abs=0.03)] * 2


def tuned_rules(folder):
    return load_rules(Raffle(), folder / "raffle" / "tuned.toml")


def test_tune_repairs_a_planted_card_and_confirms_it_on_fresh_deals(tmp_path):
    options = {"set": {"ace_bonus": 5, "base": 7}, "games": 4000, "strategy": "clumsy"}
    result = analysed(gamesim.tune, tmp_path, "ace_bonus=-2..6", "card_edge.*=0", **options)
    assert (tuned_rules(tmp_path).ace_bonus, tuned_rules(tmp_path).base) == (0, 7)
    assert row_of(result, "tuning")["before_low"] > 0.2 > 0.02 > row_of(result, "tuning")["after_high"]
    seeds = {trial.tags["part"]: trial.seed for trial in read_run(tmp_path).trials}
    assert seeds["candidate"] != seeds["after"] == seeds["before"]


def test_tune_searches_a_large_space_and_leaves_alone_what_does_not_help(tmp_path):
    result = analysed(gamesim.tune, tmp_path, ["base=0..100", "cap=60..100"], {"score": 37}, games=1000)
    assert (tuned_rules(tmp_path).base, tuned_rules(tmp_path).cap) == (37, 100)
    assert result.findings[0] == "The target is met, and fresh deals confirm it: change base from 20 to 37."


def test_tune_changes_nothing_if_the_target_is_met_already(tmp_path):
    result = analysed(gamesim.tune, tmp_path, "paint=blue,red,green", "score=20", games=1000)
    assert result.findings[0].endswith("change nothing.")


def test_tune_says_when_the_target_is_out_of_reach(tmp_path):
    result = analysed(gamesim.tune, tmp_path, "base=18..22", "score=50", games=100)
    assert result.findings[0] == (
        "The target is out of reach within these values. The nearest is to change base from 20 to 22."
    )


@pytest.mark.parametrize(
    ("vary", "target", "message"),
    [
        ("base=1..3", "score", "is not MEASURE=VALUE"),
        ("base=1..3", "score<=3", "is not MEASURE=VALUE"),
        ("base=1..3", "scores=3", "Did you mean 'score'"),
        ("base=1..3", "seat_gap=3", "write 2%"),
        ("base=1..3", "score=3%", "not a share"),
        ("base=1..3", "joker=0", "give no joker"),
        ("cap=10..30", "score=3", "The variant cap=10 is not a valid game"),
        ("players=2..3", "score=3", "cannot set the number of players"),
    ],
)
def test_a_bad_tuning_is_explained(tmp_path, vary, target, message):
    with pytest.raises(InputError, match=message):
        analysed(gamesim.tune, tmp_path, vary, target, games=200)


def test_tune_repairs_a_restaurateur_that_was_given_too_many_stars(tmp_path):
    planted = {"setup.restaurateurs": True, "setup.restaurateurs_dealt": 1, "restaurateurs.goat.stars": 12}
    result = gamesim.tune(
        "critter-kitchen",
        vary="restaurateurs.goat.stars=0..12:2",
        target="restaurateur_edge.goat=0",
        set=planted,
        strategy="random",
        games=1500,
        out=tmp_path,
        report=False,
    )
    edge = row_of(result, "tuning")
    assert edge["before_low"] > 0.25
    assert abs(edge["after"]) < 0.07


def test_a_search_with_too_few_games_does_not_call_the_target_out_of_reach(tmp_path):
    result = analysed(gamesim.tune, tmp_path, "first_bonus=8,9", "seat_gap=0", games=6, strategy="clumsy")
    assert "too few games to rule out 1 other candidate" in result.findings[0]
