"""The tables at which strategies are compared."""

from collections.abc import Sequence
from dataclasses import replace

from ...sim.protocol import Matchup
from ...sim.strategy import Strategy


def mixed_table(table: Matchup, strategies: Sequence[Strategy]) -> Matchup:
    """Two strategies meet each deal from every seat or, in a game of teams, from every team."""
    by_team = "team" in table.game.features
    return replace(
        table,
        strategies=tuple(strategies),
        rotate=True,
        by_team=by_team,
        games_per_deal=2 if by_team else table.seats,
    )


def whole_table(table: Matchup, strategy: Strategy) -> Matchup:
    """Everybody plays this strategy."""
    return replace(table, strategies=(strategy,) * table.seats, rotate=False, games_per_deal=1)
