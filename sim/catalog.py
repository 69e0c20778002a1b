"""Finds a game: built in, in a file or a module, installed, from OpenSpiel, or given as an object."""

import importlib
import inspect
import os
from pathlib import Path
from types import ModuleType
from typing import Any

from . import plugins
from .errors import InputError, unknown
from .names import find_name
from .protocol import Game
from .steps import State, StepGame
from .steps.openspiel import openspiel_game

BUILT_IN_GAMES = ("critter-kitchen", "ratto-zakko")
_ALIASES = {"ratto-buongustaio": "ratto-zakko", "natty-ratty": "ratto-zakko"}
_ENTRY_POINTS = "gamesim.games"


def find_game(game: Any) -> Game:
    """The game that a name, a path, `module:Class`, `openspiel:NAME`, a class or an object stands for."""
    if isinstance(game, str | os.PathLike):
        return _from_text(os.fspath(game).strip())
    return _from_object(game)


def game_names() -> list[str]:
    """The games that can be asked for by name."""
    return [*BUILT_IN_GAMES, *plugins.installed_names(_ENTRY_POINTS)]


def is_built_in(game: Game) -> bool:
    """Whether this is one of gamesim's own games."""
    return game.name in BUILT_IN_GAMES and type(game).__module__.startswith("gamesim.")


def game_reference(game: Game) -> str | None:
    """The text with which `find_game` finds this game again. None if there is none, as for a notebook's."""
    if is_built_in(game):
        return game.name
    return game.reference or plugins.reference_of(_definition(game))


def game_fingerprint(game: Game) -> str:
    """Changes when the game's source code does."""
    return plugins.fingerprint(type(game), _definition(game))


def game_files(game: Game) -> dict[str, str]:
    """The user's files that the game imports, names or has read so far, each with its hash."""
    return {} if is_built_in(game) else plugins.user_files(_definition(game))


def game_digest(game: Game) -> str:
    """Changes when the game's code or data does, and not when its files are moved.

    A file whose name is worked out during play counts once it has been read, so play a game first.
    """
    return plugins.fingerprint(game.version, game_fingerprint(game), *sorted(game_files(game).values()))


def _definition(game: Game) -> type:
    """The class that holds the game's rules."""
    return game.state_class if isinstance(game, StepGame) else type(game)


def _from_text(text: str) -> Game:
    if name := find_name(text, [*BUILT_IN_GAMES, *_ALIASES]):
        folder = _ALIASES.get(name, name).replace("-", "_")
        return importlib.import_module(f".{folder}.game", __package__).GAME
    source, _, class_name = text.partition(":")
    if source.lower().replace("_", "").replace("-", "") == "openspiel" and not text.endswith(".py"):
        return openspiel_game(class_name.strip())
    if in_file := plugins.split_file(text):
        source, class_name = in_file
    elif name := find_name(text, plugins.installed_names(_ENTRY_POINTS)):
        return _from_object(plugins.load_installed(_ENTRY_POINTS, name))
    if (in_file or class_name) and (module := plugins.load_module(source)):
        return _from_module(module, class_name.strip(), source)
    files = [file.name for file in Path().glob("*.py") if file.stem.lower() == text.lower()]
    if files:
        raise InputError(f"Unknown game {text!r}. Did you mean the file {files[0]!r}?")
    raise unknown("game", text, [*game_names(), *_ALIASES])


def _from_module(module: ModuleType, class_name: str, source: str) -> Game:
    defined = plugins.defined_in(module, State) | plugins.defined_in(module, Game)
    if class_name:
        return _from_object(plugins.member(module, class_name, "game", defined, source))
    if len(defined) > 1:
        raise InputError(
            f"{source} has several games: {', '.join(defined)}. Name one: {source}:{next(iter(defined))}"
        )
    if not defined:
        raise InputError(f"{source} has no game. Write it as a subclass of gamesim.State.")
    return _from_object(*defined.values())


def _from_object(game: Any) -> Game:
    if isinstance(game, ModuleType):
        return _from_module(game, "", game.__name__)
    if isinstance(game, type) and issubclass(game, Game) and not inspect.isabstract(game):
        game = game()
    if not isinstance(game, Game):
        state_class = game if isinstance(game, type) else type(game)
        if not issubclass(state_class, State):
            raise InputError(
                f"{game!r:.80} is not a game. Give a name, a file, or a subclass of gamesim.State."
            )
        game = StepGame(state_class)
        if find_name(game.name, [*BUILT_IN_GAMES, *_ALIASES]):
            raise InputError(f"A built-in game is called {game.name} already. Give your class another name.")
    if not is_built_in(game):
        plugins.send_by_value(_definition(game))
    return game
