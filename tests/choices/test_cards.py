"""`gamesim cards GAME`, against answers that are known."""

from dataclasses import replace
from pathlib import Path

import pytest
import table_games
from choice_games import SHEET, First, Grid, Script, Treadmill, covers, rows_of, write_pick
from own_game_helpers import EXAMPLES, matchup_of

import gamesim
from gamesim.reports.analyses.choices import sizes
from gamesim.reports.analyses.choices.flags import Rated, flagged
from gamesim.reports.analyses.choices.sizes import Need, Sizes
from gamesim.reports.analyses.choices.worth import Scale, Worth
from gamesim.reports.statistics import Estimate
from gamesim.sim.runs.stored import played_here


def cards(game, **options):
    return gamesim.cards(game, **{"games": 600, "jobs": 1, "report": False} | options)


def test_worth_and_edge_are_those_worked_out_by_hand():
    result = cards(write_pick(), strategy="best", games=2000, report=True)
    rows = rows_of(result)
    ace, dud = rows["take ace"], rows["take dud"]
    assert next(iter(rows)) == "take ace"
    assert (ace["offered"], ace["taken"], ace["flag"], ace["knows"]) == (1, 1, "essential", False)
    assert covers(ace, "worth", 10 / 36) and covers(ace, "edge", 10 / 36)
    assert (ace["score_worth"], ace["score_edge"]) == (2, 2)
    assert (dud["taken"], dud["worth"], dud["flag"]) == (0, 0, "dead")
    assert covers(dud, "edge", -13.5 / 36)
    assert result.findings[0].startswith("ace is taken 100% of the time, and a player without it loses 2")
    assert "does not adapt" in " ".join(str(result).split())
    assert {path.name for path in Path("results/pick/plots").iterdir()} == {
        "choices.png",
        "worth_by_cost.png",
    }


def test_the_interval_of_worth_covers_the_truth():
    found = [
        rows_of(cards(write_pick(), strategy="best", games=60, seed=seed, out=str(seed)))
        for seed in range(12)
    ]
    assert sum(covers(rows["take ace"], "worth", 10 / 36) for rows in found) >= 10


def test_identical_cards_are_not_told_apart():
    rows = rows_of(cards(write_pick(SHEET + "twin,3,5\n"), strategy="best"))
    for name in ("take ace", "take twin"):
        assert (rows[name]["worth"], rows[name]["flag"]) == (0, "situational")
        assert covers(rows[name], "taken", 0.5)


def test_a_report_and_a_story_need_only_the_folder():
    before = cards(write_pick(), strategy="best", games=40)
    findings, table = before.findings, before.table("choices")
    played_here.clear()
    story = gamesim.show("results", 1, variant="without take ace")
    assert [step["choices"] for step in story.record["steps"]] == [{"0": "take ace"}, {"1": "take king"}]
    Path("cards.csv").unlink()
    Path("pick.py").unlink()
    again = gamesim.report("results")
    assert (again.findings, again.plot_names) == (findings, ["choices", "worth_by_cost"])
    assert again.table("choices").equals(table)


def test_a_resumed_run_is_the_run_that_it_would_have_been():
    game = write_pick()
    cards(game, strategy="best", games=40)
    longer = cards(game, strategy="best", games=80, resume=True).table("choices")
    assert longer.equals(cards(game, strategy="best", games=80, out="whole").table("choices"))


def test_precision_is_that_of_the_least_certain_worth():
    table = cards(write_pick(), strategy="best", games=None, precision="2%").table("choices")
    assert 0.01 < (table["worth_high"] - table["worth"]).max() <= 0.02


def test_a_learned_player_trains_under_the_ban_beside_controls(capsys):
    result = cards(write_pick(), strategy="learned:games=1500", games=400)
    rows = rows_of(result)
    assert (rows["take ace"]["knows"], rows["take ace"]["flag"]) == (True, "essential")
    # It has learned that the king is next best, or it would lose up to 13.5 in 36.
    assert covers(rows["take ace"], "worth", 10 / 36)
    assert rows["take dud"]["flag"] == "dead"
    said, notes = (
        capsys.readouterr().err,
        " ".join([*result.sections[0].assumptions, *result.sections[0].methods]),
    )
    assert said.count("Training on under") == 1 and "Training without" not in said
    assert "one training" in notes and "--strategy learned:games=1500,training=2 " in notes
    assert "within 3.0 percentage points" in notes and "wider than the 1 percentage point" in notes
    files = {trial.variant: trial.entry.strategy_files for trial in result._stored.trials}
    assert len({files[name][0] for name in (None, "without take ace", "control 1", "control 2")}) == 4
    assert files["without take ace"][1] == files["control 1"][1] == files[None][0]


def test_at_default_sizes_a_learned_run_repeats_and_resumes(monkeypatch):
    monkeypatch.setattr(sizes, "_MOVES", 40_000)
    game, options = write_pick(), {"strategy": "learned:games=600", "games": None}
    first = cards(game, **options)
    games = {trial.variant: trial.games for trial in first._stored.trials}
    assert games["control 1"] == games["without take ace"] and sum(games.values()) < 40_000 / 12
    table = first.table("choices")
    assert table["choice"][0] == "take ace"
    assert cards(game, resume=True, **options).table("choices").equals(table)


def test_a_co_operative_table_goes_without_together():
    rows = rows_of(cards(table_games.Vault, strategy=table_games.High, players=2))
    assert covers(rows["1"], "worth", 2 / 3) and covers(rows["1"], "edge", 2 / 3)
    assert (rows["1"]["flag"], rows["0"]["flag"]) == ("essential", "dead")
    assert covers(rows_of(cards(table_games.Choir, strategy=table_games.High, players=3))["1"], "worth", 3)


def test_a_solo_game_without_an_outcome_goes_by_score():
    result = cards(Script, strategy=First, games=50)
    assert rows_of(result)["a"]["worth"] == 2
    assert "a table without it loses 2.00 points" in result.findings[0]


def test_in_a_team_one_player_goes_without():
    # One point behind, a team wins 12.5 games in 36.
    row = rows_of(cards(table_games.Partners, strategy=table_games.High, games=1200))["1"]
    assert covers(row, "worth", 5.5 / 36) and row["score_worth"] == 1


def test_a_ban_that_would_never_let_the_game_end_is_lifted():
    result = cards(Treadmill, strategy=First, games=40)
    assert any(finding.startswith("Without stop, games go on far longer") for finding in result.findings)


def test_thousands_of_options_go_by_their_parts():
    result = cards(Grid, strategy=table_games.High, games=6)
    rows = rows_of(result)
    assert (rows["move 2 *"]["taken"], rows["move * 200..299"]["taken"], rows["move 0 *"]["taken"]) == (
        1,
        1,
        0,
    )
    assert len(rows) == 3 + 21 + 8 + 2
    assert any("grouped by their parts" in note for note in result.sections[0].methods)


def test_a_card_that_is_never_on_offer_is_named():
    findings = cards(write_pick(), strategy="best", set="purse=2", games=40).findings
    assert "Never on offer beside another option, so not measured: ace." in findings


def test_planted_cards_in_the_draft():
    sheet = (EXAMPLES / "draft.csv").read_text("utf-8").splitlines()
    Path("planted.csv").write_text(
        "\n".join([*sheet[:1], *sheet[4:6], "dud,guest,6", "moon,guest,12,25"]), "utf-8"
    )
    small = {"players": 2, "set": ["rounds=1", "hand_size=5"], "games": 200}
    rows = rows_of(cards(EXAMPLES / "draft.py", strategy="greedy", rules="planted.csv", **small))
    assert (next(iter(rows)), rows["take moon"]["flag"]) == ("take moon", "essential")
    assert rows["take dud"]["taken"] < rows["take tea"]["taken"] < rows["take noodles"]["taken"]


def test_victory_cards_of_the_deck_builder_are_not_dead():
    rows = rows_of(cards(EXAMPLES / "deck_builder.py", strategy="money", players=2, games=8))
    assert rows["buy temple"]["worth"] > 0.25
    assert "dead" not in {rows[f"buy {name}"]["flag"] for name in ("hut", "orchard", "temple")}
    assert (rows["buy ferry"]["taken"], rows["buy ferry"]["worth"]) == (0, 0)


@pytest.mark.parametrize(
    ("taken", "late", "loss", "score_loss", "flag"),
    [
        (0.9, 0.9, Estimate(0.30, 0.26, 0.34, 900, 0.0), 0, "essential"),
        (0.5, 0.5, Estimate(0.10, 0.06, 0.14, 900, 0.0), 0, "strong"),
        (0.5, 0.5, Estimate(0.05, 0.01, 0.09, 900, 0.03), 0, "undecided"),  # Holm's correction.
        (0.04, 0.04, Estimate(0.10, 0.06, 0.14, 900, 0.0), 0, "situational"),
        (0.5, 0.5, Estimate(0.0, -0.02, 0.02, 900), 0, "situational"),
        (0.04, 0.04, Estimate(0.0, -0.02, 0.02, 900), 0, "dead"),
        (0.04, 0.04, Estimate(0.0, -0.04, 0.04, 900), 0, "undecided"),
        (0.04, 0.30, Estimate(0.0, -0.02, 0.02, 900), 0, "situational"),
        (0.04, 0.04, Estimate(0.0, -0.02, 0.02, 900), 1, "situational"),
        (0.095, 0.095, Estimate(0.0, -0.02, 0.02, 900), 0, "undecided"),
    ],
)
def test_flags(taken, late, loss, score_loss, flag):
    offers = {"choice": "x"}
    for name, value in {"taken": taken, "early": taken, "midway": taken, "late": late}.items():
        offers |= Estimate(value, value - 0.01, value + 0.01).columns(name)
    one = Rated(
        offers, False, Worth(loss, Estimate(score_loss, score_loss - 0.5, score_loss + 0.5), knows=True)
    )
    other = replace(one, offers=offers | {"choice": "y"}, worth=Worth(Estimate(0, -1, 1), knows=True))
    assert flagged([one, other], Scale(True, False, "points", 0.03, 0.25, 1))[0].flag == flag


def test_default_sizes_keep_to_the_budget_and_favour_what_is_in_doubt():
    plan = Sizes(matchup_of(Treadmill), decisions_per_game=190, given=None)
    clear, close = Estimate(0.4, 0.33, 0.47), Estimate(0.02, -0.05, 0.09)
    needs = {f"close {n}": Need(close, True, False) for n in range(20)}
    games = plan.bans(
        needs | {"clear": Need(clear, True, False), "minor": Need(close, True, True)}, 100, 0.03
    )
    assert games["close 0"] > 2 * max(games["clear"], games["minor"])
    tries, minor_tries = plan.tries(21, 1)
    played = 23 * plan.pilot(22) + plan.main + sum(games.values()) + 2 * games["close 0"]
    # 3.2 million decisions, at 190 and a set-up of 10 a game, are 16,000 games.
    assert 15_200 < played + 22 * tries + 2 * minor_tries < 16_160


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("ratto-zakko", {}, "does not list its options"),
        (Treadmill, {"strategy": ["random", First]}, "Give --strategy only once"),
        (table_games.Laps, {"strategy": "random"}, "ever had two options"),
        (Treadmill, {"games": None, "precision": "0%"}, "more than 0"),
    ],
)
def test_refusals(game, options, message):
    with pytest.raises(gamesim.InputError, match=message):
        cards(game, **options)
