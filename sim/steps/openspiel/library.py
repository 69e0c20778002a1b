"""Reaches OpenSpiel, which may not be installed, and words its errors."""

import importlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from ...errors import InputError


@lru_cache(maxsize=32)
def load_once(name: str, parameters: str) -> Any:
    """The game with these parameters, which are JSON."""
    if name not in pyspiel().registered_names():
        importlib.import_module("open_spiel.python.games")
    return pyspiel().load_game(name, json.loads(parameters))


def tensor_source(game: Any) -> str | None:
    """The method of a state that gives a seat's knowledge as numbers."""
    kind = game.get_type()
    if kind.provides_information_state_tensor and game.information_state_tensor_size() <= 6000:
        return "information_state_tensor"
    return "observation_tensor" if kind.provides_observation_tensor else None


def pyspiel() -> Any:
    """OpenSpiel's module."""
    try:
        import pyspiel as module
    except ImportError:
        raise InputError("OpenSpiel is not installed. Install it with: pip install open_spiel") from None
    return module


@contextmanager
def refusals(what: str) -> Iterator[None]:
    """Turn OpenSpiel's errors into one line. It also prints each of them itself, which is kept quiet."""
    sys.stderr.flush()
    kept = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"OpenSpiel cannot play {what}: {' '.join(str(error).split())[:300]}") from None
    finally:
        os.dup2(kept, 2)
        os.close(kept)
