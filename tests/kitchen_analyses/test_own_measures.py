"""Critter Kitchen's named measures."""

import polars as pl
import pytest

from gamesim.reports.experiments.playing import make_matchup
from gamesim.reports.measures import estimate_measures, find_measure, measures_of
from gamesim.sim.critter_kitchen.state.structs import STAR_SOURCES
from gamesim.sim.errors import InputError
from gamesim.sim.runs import Trial, open_run


def stored(folder, *changes):
    matchup = make_matchup("critter-kitchen", {"strategy": "random", "players": 3, "set": changes})
    with open_run(folder) as run:
        return run.play([Trial(matchup, 300)])[0]


def test_stars_by_source_add_up_to_the_score(tmp_path):
    sources = [f"stars.{source}" for source in STAR_SOURCES]
    found = estimate_measures(stored(tmp_path), [*sources, "score", "star_share.rumors"])
    assert sum(found[name].value for name in sources) == pytest.approx(found["score"].value)
    assert found["star_share.rumors"].value == pytest.approx(
        found["stars.rumors"].value / found["score"].value
    )


def test_a_restaurateurs_edge_is_its_win_rate_less_an_even_share(tmp_path):
    trial = stored(
        tmp_path, "setup.restaurateurs=true", "restaurateurs.goat.stars=99", "setup.restaurateurs_dealt=1"
    )
    found = estimate_measures(trial, ["restaurateur_edge.goat", "restaurateur_edge.julia"])
    julia = trial.table("players").filter(pl.col("restaurateur") == "julia").collect()["win"].mean()
    assert found["restaurateur_edge.goat"].value == pytest.approx(2 / 3)
    assert found["restaurateur_edge.julia"].value == pytest.approx(julia - 1 / 3)


@pytest.mark.parametrize(
    ("changes", "name", "fix"),
    [
        ([], "goat", "setup.restaurateurs = true"),
        ([], "*", "setup.restaurateurs = true"),
        (["setup.restaurateurs=true", "setup.banned=['goat']"], "goat", "setup.banned"),
    ],
)
def test_the_edge_of_a_card_that_is_not_dealt_says_what_to_set(changes, name, fix):
    measures = measures_of(make_matchup("critter-kitchen", {"set": changes}))
    with pytest.raises(InputError, match=fix):
        find_measure(measures, f"restaurateur_edge.{name}")
