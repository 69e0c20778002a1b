"""What runs in a worker process, on this machine or in a cluster."""

import threading

import cloudpickle

from ..errors import GamesimError, InputError
from ..plugins import failure_in_words, pickled
from ..protocol import Matchup
from ..version import VERSION
from .chunks import Chunk, play_chunk

# Each of a worker's threads keeps the last matchup that it unpacked.
_last = threading.local()


def packed(matchup: Matchup) -> bytes:
    """The matchup with the user's own code in it, so that a worker needs none of their files."""
    try:
        return pickled(matchup)
    except Exception as error:
        raise InputError(
            f"The game or a strategy cannot be sent to other processes ({failure_in_words(error)}). "
            "Take that object out of it, or use --jobs 1 without --scheduler."
        ) from error


def play_packed(version: str, matchup: bytes, games: range, variant: str | None, first_slice: int) -> Chunk:
    """Play a chunk that was sent by this version of gamesim."""
    if version != VERSION:
        return Chunk(games[:0], error=wrong_version("A worker", VERSION, version))
    if getattr(_last, "packed", None) != matchup:
        try:
            unpacked = cloudpickle.loads(matchup)
            unpacked.game.prepare(unpacked)
        except Exception as error:
            problem = f"A worker cannot load the game or a strategy ({failure_in_words(error)})."
            return Chunk(games[:0], error=GamesimError(f"{problem} Install there what they import."))
        _last.packed, _last.matchup = matchup, unpacked
    return play_chunk(_last.matchup, games, variant, first_slice)


def wrong_version(worker: str, found: str | None, wanted: str) -> InputError:
    has = f"gamesim {found}" if found else "no gamesim"
    return InputError(f"{worker} has {has}, and this is {wanted}. Install gamesim {wanted} on every worker.")
