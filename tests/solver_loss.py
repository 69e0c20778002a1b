"""What the planner's plates and menus lose to brute force, in real games of four with all cards.

python tests/solver_loss.py [GAMES]
"""

import sys
from statistics import fmean, stdev

from exact_menus import menu_loss
from exact_plates import Cooking

from gamesim.sim.critter_kitchen.engine.playing import Engine
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.state.kinds import Due
from gamesim.sim.protocol import Matchup
from gamesim.sim.rules import load_rules
from gamesim.strategies.critter_kitchen import Planner
from gamesim.strategies.critter_kitchen.inventory import STAR


def losses(games):
    """In stars: for each cooking, and for each menu that brute force could finish."""
    rules = load_rules(GAME, set=["setup.restaurateurs=true"])
    engine, cookings, menus = Engine(Matchup(GAME, rules, (Planner(),) * 4, seed=7)), [], []
    for match in (match for game in range(games) for match in engine.steps(game)):
        if match.state.table.due == Due.COOK:
            cooking = Cooking(rules, match.shown)
            worth = cooking.worth_of(match.choice)
            cookings.append((cooking.best_worth(at_least=worth) - worth) / STAR)
        elif match.state.table.due == Due.MENU:
            menus.append(menu_loss(match.shown, match.choice.menu))
    return cookings, [loss for loss in menus if loss is not None]


def loss_in_a_game(cookings, menus):
    """A player's, over two cookings and a menu, with its standard error."""
    variance = 4 * stdev(cookings) ** 2 / len(cookings) + stdev(menus) ** 2 / len(menus)
    return 2 * fmean(cookings) + fmean(menus), variance**0.5


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 400
    cookings, menus = losses(games)
    print(f"{len(cookings)} cookings lose {fmean(cookings):.3f} stars each")
    print(
        f"{len(menus)} menus of {4 * games} lose {fmean(menus):.3f}; the rest are too large for brute force"
    )
    print("A player loses {:.3f} in a game (standard error {:.3f})".format(*loss_in_a_game(cookings, menus)))
