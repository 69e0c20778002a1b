"""`gamesim rules`: a game's whole rules file."""

from ...sim.catalog import find_game
from ...sim.protocol import Game
from ...sim.rules import load_rules, rules_text
from ...sim.rules.loading import RulesSource, SetOption


def rules(game: str | Game, rules: RulesSource = None, set: SetOption = ()) -> str:
    """The game's rules as a commented TOML file, with assumed and disputed values marked."""
    found = find_game(game)
    return rules_text(found, load_rules(found, rules, set))
