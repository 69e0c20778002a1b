"""`gamesim play`: a person plays, in the terminal or on a page."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...sim.catalog import find_game
from ...sim.errors import InputError
from ..experiments.playing import PlayOptions, make_matchup


def play(
    game: Any,
    strategy: Any = None,
    players: int | str | None = None,
    seat: int | str | None = None,
    rules: Any = None,
    set: str | Sequence[str] | Mapping[str, Any] | None = None,
    seed: int | str | None = None,
    out: str | os.PathLike[str] | None = None,
    no_open: bool = False,
) -> None:
    """Play `game` yourself."""
    found = find_game(game)
    if found.name != "ratto-zakko":
        raise InputError(f"{found.title} cannot be played this way.")
    from ..play.ratto_zakko.page import write_page

    matchup = make_matchup(found, PlayOptions(players=players, rules=rules, set=set, seed=seed))
    print(f"Wrote {write_page(matchup, Path('results' if out is None else out))}")
