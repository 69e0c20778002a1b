"""Settings that look as if they were there to even out the seats."""

import re
from contextlib import suppress

from ...sim.errors import InputError
from ...sim.protocol import Matchup
from ...sim.rules import list_settings
from .variants import changed

_ABOUT_SEATS = re.compile(
    r"head.start|handicap|compensat|komi|\b(first|second|last|later|starting).(player|seat)", re.IGNORECASE
)
_REACHES = (10, 5, 2, 1)


def seat_lever(table: Matchup) -> str | None:
    """What `--vary` could take, such as `head_start=0..10`. Both ends make a valid game."""
    for setting in list_settings(table.game, table.rules):
        words = f"{setting.key.replace('_', ' ')} {setting.description}"
        if type(setting.value) is int and _ABOUT_SEATS.search(words):
            # The default may be nearer to even than the value in force.
            known = sorted(one for one in (setting.value, setting.default) if type(one) is int)
            low, high = (
                _furthest(table, setting.key, known[0], -1),
                _furthest(table, setting.key, known[-1], 1),
            )
            if low < high:
                return f"{setting.key}={low}..{high}"
    return None


def _furthest(table: Matchup, key: str, value: int, way: int) -> int:
    for reach in _REACHES:
        with suppress(InputError):
            changed(table, {key: value + way * reach})
            return value + way * reach
    return value
