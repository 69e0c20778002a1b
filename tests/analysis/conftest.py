import pytest

import gamesim

# Strategies count as a game's own only in a file with no other game.
ONE_GAME = """
import table_games

class {game}(table_games.{game}): pass
class Low(table_games.Low): name = "low"
class High(table_games.High): name = "high"
"""


@pytest.fixture
def game_file(tmp_path):
    """Writes a file with one of `table_games`."""

    def write(game):
        file = tmp_path / "game.py"
        file.write_text(ONE_GAME.format(game=game), "utf-8")
        return str(file)

    return write


@pytest.fixture
def on_table(tmp_path, game_file):
    """Runs a command on one of `table_games`."""

    def call(command, game, *arguments, **options):
        usual = {"games": None if "precision" in options else 2000, "jobs": 1, "report": False}
        return getattr(gamesim, command)(game_file(game), *arguments, out=tmp_path / "out", **usual | options)

    return call


@pytest.fixture
def check_table(tmp_path, game_file):
    """Checks these lines of a balance file on one of `table_games`."""

    def call(game, lines, **options):
        file = tmp_path / "balance.toml"
        file.write_text(f"game = '{game_file(game)}'\n{lines}\n", "utf-8")
        usual = {"games": 4000, "jobs": 1, "report": False}
        return gamesim.check(file, out=tmp_path / "checked", **usual | options)

    return call
