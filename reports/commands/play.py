"""`gamesim play`: a person plays, in the terminal or on a page."""

import os
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...sim.catalog import find_game, game_reference, is_built_in
from ...sim.errors import InputError
from ...sim.protocol import Game
from ...sim.runs.commands import command_line, pasteable
from ...sim.steps import StepGame
from ..content.text import printable
from ..experiments.playing import PlayOptions, as_list, make_matchup
from ..play.browser import open_page
from ..play.table import seated
from ..play.terminal import play_in_terminal

#: A new seed is short enough to type.
_SEEDS = 1_000_000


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
    """Play `game` yourself: a step game against bots, or Ratto Zakko on a page. Seats count from 1."""
    found, bots = find_game(game), as_list(strategy)
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    options = PlayOptions(players=players, rules=rules, set=set, seed=seed)
    if is_built_in(found) and found.name == "ratto-zakko":
        _refuse("Ratto Zakko's page is played alone", players=players, seat=seat)
        if len(bots) > 1:
            raise InputError("Ratto Zakko's page compares a player with one profile. Give --strategy once.")
        options["strategy"] = bots
        return _play_on_page(found, options, Path("results" if out is None else out).expanduser(), no_open)
    if not isinstance(found, StepGame):
        name = pasteable(game_reference(found) or "GAME")
        raise InputError(
            f"{found.title} cannot be played this way: play is for games written as a gamesim.State, "
            "OpenSpiel's, and Ratto Zakko. To follow a game between bots, move by move: "
            f"gamesim run {name} --games 10, then gamesim show results --game-number 0"
        )
    _refuse(f"{found.title} is played here, and has no page", out=out, no_open=no_open or None)
    if players is None and len(bots) > 1:
        options["players"] = min(found.player_counts, key=lambda count: abs(count - len(bots) - 1))
    matchup = make_matchup(found, options | {"strategy": "random"})
    table = seated(matchup, bots, seat)
    given = {"strategy": bots or None, "players": players, "seat": seat, "rules": rules, "set": set or None}
    play_in_terminal(table, _command(game, given | {"seed": matchup.seed}))


def _refuse(reason: str, **options: Any) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"{reason}. Leave out --{name.replace('_', '-')}.")


def _play_on_page(game: Game, options: PlayOptions, out: Path, no_open: bool) -> None:
    from ..play.ratto_zakko.page import write_page

    page = write_page(make_matchup(game, options), out)
    opened = not no_open and open_page(page)
    start = "It is opening in your browser" if opened else "Open it in a browser"
    print(
        printable(
            f"Wrote {page}\n{start}, or send the file to your testers: it needs no network.\n"
            "Each player saves a CSV file at the end. Put those in one folder, then: gamesim calibrate FOLDER"
        ),
        flush=True,
    )


def _command(game: Any, given: dict[str, Any]) -> str:
    """The command that plays this deal again or, where objects were given, what to add to the call."""
    options = {"game": game, **given}
    words = {key: _as_typed(value) for key, value in options.items() if value is not None}
    if None in words.values() or isinstance(given["rules"], Mapping):
        return f"repeat the call with seed={given['seed']}"
    return command_line("play", words)


def _as_typed(value: Any) -> Any:
    """None for what cannot be typed in a shell."""
    if isinstance(value, list | tuple):
        items = [_as_typed(item) for item in value]
        return None if None in items else items
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value if isinstance(value, str | int | Mapping) else None
