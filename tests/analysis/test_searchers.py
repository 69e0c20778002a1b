"""A strategy says that it searches, and only then gets few games."""

import pytest
from own_game_helpers import PIG

import gamesim
from gamesim.reports.commands import run as run_module


class Thrifty(gamesim.Player):
    budget = 20

    def choose(self, view, options, dice):
        return options[-1]


@gamesim.searches
class Deep(gamesim.Player):
    #: As a parameter, the decorator's name is free.
    searches = 3

    def choose(self, view, options, dice):
        return dice.choice(options)


class Deeper(Deep):
    pass


@pytest.fixture
def games_of(tmp_path, monkeypatch):
    monkeypatch.setattr(run_module, "DEFAULT_GAMES", 70)

    def games_of(strategy, **more):
        result = gamesim.run(PIG, strategy=[strategy, "hold"], jobs=1, out=tmp_path, report=False, **more)
        return result.table("games").height

    return games_of


@pytest.mark.parametrize("strategy", [Deep, Deeper(searches=5)])
def test_one_searcher_gets_a_minute_of_120_games(games_of, strategy, capsys):
    assert games_of(strategy) == 120
    assert "Note" not in capsys.readouterr().err


def test_a_budget_makes_no_searcher_and_its_author_is_told(games_of, capsys):
    assert games_of(Thrifty, games=5) == 5
    assert "Note" not in capsys.readouterr().err
    assert games_of(Thrifty(budget=30)) == 70
    assert capsys.readouterr().err.count("put @gamesim.searches above its class") == 1


def test_only_a_strategy_can_search():
    with pytest.raises(gamesim.InputError, match="above `class`"):
        gamesim.searches(Deep.choose)
