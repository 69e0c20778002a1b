"""Finds strategies, by name, file, module or entry point or as objects, and seats them."""

import importlib
import inspect
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import zip_longest
from typing import Any

from ..sim import plugins
from ..sim.catalog import BUILT_IN_GAMES, find_game, is_built_in
from ..sim.errors import GamesimError, InputError, unknown
from ..sim.names import find_name
from ..sim.parameters import converted, split_parameters
from ..sim.protocol import Game
from ..sim.steps import Player, State, StepGame
from ..sim.strategy import Strategy
from .general import general_roster
from .learning.learned import PolicyUser, SavedPlayer, is_player_file
from .roster import Roster

_ENTRY_POINTS = "gamesim.strategies"
# A reference keeps the `#2` of a namesake, so that a stored game is played again under its own labels.
_NUMBERED = re.compile(r"(?P<name>[^=]*)#(?P<number>[1-9]\d{0,3})(?P<parameters>(:.*=.*)?)")


def roster(game: Game) -> Roster:
    """The strategies that come with a game."""
    if is_built_in(game):
        return importlib.import_module(f".{game.name.replace('-', '_')}", __package__).ROSTER
    if game.roster:
        return game.roster
    if isinstance(game, StepGame):
        return general_roster(game)
    return Roster(Strategy, (Strategy,), default=Strategy.name, ladder=())


def named_strategies(game: Game) -> dict[str, type[Strategy]]:
    """The strategies that this game can be given by name: its own, then the installed ones that load."""
    named = {strategy.name: strategy for strategy in roster(game).strategies}
    for name in plugins.installed_names(_ENTRY_POINTS):
        try:
            named.setdefault(name, type(load_strategy(game, name)))
        except InputError:
            continue
    return named


def load_strategy(game: Game, given: Any, file: bytes | None = None) -> Strategy:
    """A strategy from an object, or from `NAME`, `bots.py:Class` or `module:Class` and any `:key=value`.

    `file` is a stored copy of what it plays by, which takes the place of a `player.npz` or a training.
    """
    parameters: dict[str, str] = {}
    if isinstance(given, str | os.PathLike):
        text = os.fspath(given).strip()
        if numbered := _NUMBERED.fullmatch(text):
            strategy = load_strategy(game, numbered["name"] + numbered["parameters"], file)
            strategy._namesake = int(numbered["number"])
            return strategy
        given, parameters = _from_text(game, text)
    kind = given if isinstance(given, type) else type(given)
    _check_plays(game, kind, given)
    plugins.send_by_value(kind)
    strategy = _made(kind, parameters) if given is kind else _adopted(given, parameters)
    if file:
        return strategy._with_file(file)
    return strategy._with_named_file() if isinstance(strategy, PolicyUser) else strategy


def load_strategies(
    game: Game, given: Iterable[Any], files: Sequence[bytes | None] = ()
) -> tuple[Strategy, ...]:
    """Several strategies that will meet. Different ones with one label become `Bot`, `Bot#2`, ..."""
    strategies = tuple(load_strategy(game, each, file) for each, file in zip_longest(given, files))
    owners: dict[str, Strategy] = {}
    for strategy in strategies:
        while not _same(owners.setdefault(strategy.label, strategy), strategy):
            strategy._namesake += 1
    return strategies


def seat_strategies(game: Game, players: Any, given: Any = ()) -> tuple[tuple[Strategy, ...], bool]:
    """A strategy for each seat, from one for all or one per player, and whether the seats rotate."""
    if not isinstance(given, list | tuple):
        given = () if given is None else (given,)
    count = _player_count(game, players, len(given))
    if len(given) not in (0, 1, count):
        raise InputError(
            f"{len(given)} strategies were given for {count} player{'s' * (count != 1)}. "
            "Give --strategy once for everybody, or once per player."
        )
    own = roster(game)
    rivals = [own.solo_rival] if count == 1 and own.solo_rival else []
    strategies = load_strategies(game, [*(given or [own.default]), *rivals])
    if rivals:
        return strategies, False
    strategies *= count // len(strategies)
    return strategies, len({strategy.label for strategy in strategies}) > 1


def _player_count(game: Game, players: Any, strategies_given: int) -> int:
    counts = game.player_counts
    if players is None:
        wanted = strategies_given if strategies_given > 1 else game.usual_players
        return min(counts, key=lambda count: abs(count - wanted))
    count = converted("--players", players, int, (-float("inf"), float("inf")), ())
    if count not in counts and not (count == 1 and roster(game).solo_rival):
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
        if counts.step > 1:
            allowed = ", ".join(map(str, counts))
        raise InputError(f"{game.title} is for {allowed} players, not {count}. Change --players.")
    return count


def _from_text(game: Game, text: str) -> tuple[Any, dict[str, str]]:
    own = roster(game)
    named = {strategy.name: strategy for strategy in own.strategies}
    if is_player_file(text):
        return SavedPlayer, {"file": text}
    in_file = plugins.split_file(text)
    source, rest = in_file or (part.strip() for part in text.partition(":")[::2])
    if not in_file and (name := find_name(source, named)):
        return named[name], split_parameters(name, rest)
    installed = plugins.installed_names(_ENTRY_POINTS)
    if not in_file and (name := find_name(source, installed)):
        return plugins.load_installed(_ENTRY_POINTS, name), split_parameters(name, rest)
    class_name, _, parameters = ("", "", rest) if "=" in rest.partition(":")[0] else rest.partition(":")
    module = plugins.load_module(source) if in_file or class_name else None
    if module is None:
        if class_name and "." in source:
            raise InputError(
                f"There is no module {source!r}. Install it, or name a file: bots.py:{class_name}"
            )
        if find_name(source, ["learned"]):
            raise InputError(not_learnable(game))
        raise unknown(f"{game.title} strategy", source, [*named, *installed])
    defined = plugins.defined_in(module, Strategy)
    if not defined and not hasattr(module, class_name):
        raise InputError(f"{source} has no strategy. Write one as a subclass of {_base_in_words(own)}.")
    if not class_name and len(defined) > 1:
        raise InputError(
            f"{source} has several strategies: {', '.join(defined)}. Name one: {source}:{next(iter(defined))}"
        )
    class_name = class_name.strip() or next(iter(defined))
    candidates = {strategy.name: strategy for strategy in defined.values()} | defined
    found = plugins.member(module, class_name, "strategy", candidates, source)
    return found, split_parameters(f"{source}:{class_name}", parameters)


def _check_plays(game: Game, kind: type, given: Any) -> None:
    own = roster(game)
    if not issubclass(kind, Strategy):
        what = getattr(given, "__name__", None) or f"{given!r:.80}"
        raise InputError(f"{what} is not a strategy. Write one as a subclass of {_base_in_words(own)}.")
    if issubclass(kind, PolicyUser) and not isinstance(game, StepGame):
        raise InputError(not_learnable(game))
    if not issubclass(kind, own.base):
        homes = (find_game(name) for name in BUILT_IN_GAMES if _descends_from(kind, name))
        home = next((other.title for other in homes), "another game")
        raise InputError(
            f"Strategy {kind.name} is for {home}, not {game.title}. Use a subclass of {_base_in_words(own)}."
        )
    if isinstance(game, StepGame):
        _check_home_file(game, kind)


def not_learnable(game: Game) -> str:
    return (
        f"{game.title} has no learned players: those are for games written as a gamesim.State, and "
        "OpenSpiel's. gamesim strategies lists the ones that it has."
    )


def _descends_from(kind: type, game_name: str) -> bool:
    return any(game_name.replace("-", "_") in base.__module__.split(".") for base in kind.__mro__)


def _check_home_file(game: StepGame, kind: type[Strategy]) -> None:
    """A strategy that shares a file with one game is for that game, and for its variants."""
    homes = (
        plugins.defined_in(sys.modules.get(kind.__module__), State) if kind.__module__ != "__main__" else {}
    )
    family = {base.__name__ for base in game.state_class.__mro__}
    if len(homes) == 1 and family.isdisjoint(homes):
        raise InputError(
            f"Strategy {kind.name} is for {next(iter(homes))}, not {game.title}. "
            "If it plays both, move it to a file of its own."
        )


def _base_in_words(own: Roster) -> str:
    if own.base is Player:
        return "gamesim.Player"
    example = own.strategies[0]
    return f"{example.__name__} or another class in {example.__module__.rpartition('.')[0]}"


def _made(kind: type[Strategy], parameters: Mapping[str, Any]) -> Strategy:
    """A new strategy. Its own `__init__` sees the parameters, and need not accept them or pass them on."""
    strategy = object.__new__(kind)
    try:
        values = kind.checked(parameters)
        vars(strategy).update(values)
        accepted = inspect.signature(kind.__init__).parameters
        takes_any = any(argument.kind is argument.VAR_KEYWORD for argument in accepted.values())
        given = {key for key in values if find_name(key, parameters)}
        kind.__init__(strategy, **{key: values[key] for key in given if takes_any or key in accepted})
        vars(strategy).update(kind.checked(strategy.parameters | {key: values[key] for key in given}))
    except GamesimError:
        raise
    except Exception as error:
        raise InputError(f"Cannot make strategy {kind.name}: {plugins.failure_in_words(error)}") from error
    return strategy


def _adopted(given: Strategy, parameters: Mapping[str, Any]) -> Strategy:
    """A checked copy of a ready-made strategy."""
    strategy = copy(given)
    vars(strategy).update(strategy.checked({**strategy.parameters, **parameters}))
    try:
        rebuilt = _made(type(strategy), strategy.parameters)
        strategy._has_own_state = not _same(
            strategy, rebuilt._with_file(given._file) if given._file else rebuilt
        )
    except InputError:
        strategy._has_own_state = True
    return strategy


def _same(one: Strategy, other: Strategy) -> bool:
    return one is other or (type(one) is type(other) and one.fingerprint == other.fingerprint)
