"""Files that release 0.1 wrote or read. Every later release must open them, so never make them again.

The run is that of `gamesim run --games 12 --no-report`.
"""

import json
import tarfile
from pathlib import Path

import polars as pl
import pytest

import gamesim
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.errors import GamesimError
from gamesim.sim.rules import load_rules

FILES = Path(__file__).parent / "format_1"


@pytest.fixture
def run(tmp_path):
    with tarfile.open(FILES / "run.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    return tmp_path / "run"


def players(run, game):
    return pl.read_parquet(run / game / "players" / "*.parquet").sort("game", "seat")


@pytest.mark.parametrize("game", ["critter-kitchen", "ratto-zakko"])
def test_load_gives_every_row(run, game):
    rows = gamesim.load(run).table("players", game=game)
    assert rows.height == 12 * 4 and rows.equals(players(run, game))


def test_report_gives_the_three_main_results(run):
    result = gamesim.report(run)
    mean = players(run, "critter-kitchen")["score"].mean()
    assert f"{mean:.2f}" in (run / "report.html").read_text("utf-8")
    for name in ("stars", "threshold_sensitivity", "rule_difficulty"):
        (file,) = run.glob(f"*/tables/{name}.csv")
        assert pl.read_csv(file).height == result.table(name).height > 0


@pytest.mark.parametrize("game", ["critter-kitchen", "ratto-zakko"])
def test_show_tells_the_stored_game_or_says_that_the_code_has_changed(run, game):
    try:
        record = gamesim.show(run, 3, game).record
    except GamesimError as refusal:
        assert "Game 3 no longer goes as stored" in str(refusal) and "has changed since" in str(refusal)
    else:
        scores = record.get("scores") or [player["total"] for player in record["expect"]["players"]]
        assert scores == players(run, game).filter(game=3)["score"].to_list()


def test_the_rules_file_means_the_same():
    rules = load_rules(GAME, FILES / "rules.toml")
    assert (rules.thresholds.four_stars, rules.cooking.fridge, rules.critics["yak"].amount) == (23, (4, 8), 3)
    assert rules.setup.banned == ("picky", "dash") and rules.bag.values_of("wine") == (2, 4, 6)
    assert rules.challenges["picnic"].foods == ("bread", "cheese", "wine")


def test_the_record_replays_to_its_result():
    (case,) = gamesim.replay(FILES / "record.json")
    assert (case.problem, case.computed) == (None, json.loads((FILES / "record.json").read_text())["expect"])


def test_the_balance_file_is_checked(tmp_path):
    result = gamesim.check(FILES / "balance.toml", games=300, strategy="random", out=tmp_path, report=False)
    assert result.exit_status == 1
    assert set(result.table("games")["critic"]) == {"yak"}


def test_the_player_still_beats_random_at_pig(tmp_path):
    """It is that of `gamesim learn examples/pig.py --games 1500`, which won 75%."""
    player, pig = str(FILES / "player.npz"), FILES.parents[2] / "examples" / "pig.py"
    result = gamesim.run(pig, strategy=[player, "random"], games=300, jobs=1, out=tmp_path, report=False)
    assert result.table("players").filter(strategy=player)["win"].mean() > 0.68
