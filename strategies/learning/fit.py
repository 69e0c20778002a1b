"""Whether a player from a file can play the game at hand."""

from dataclasses import replace

from ...sim.errors import InputError
from ...sim.preparation import Preparation
from ...sim.protocol import Matchup
from ...sim.watching import watching
from .policy import Policy
from .selfplay import Lesson
from .survey import observe

_SAMPLES = 200
#: Shares of what a game shows and offers. Below the first a player is lost; below the second, hampered.
_LEAST_KNOWN, _WELL_KNOWN = 0.25, 0.9


def with_own_fit(policy: Policy, matchup: Matchup, preparation: Preparation) -> Policy:
    """Notes how much it knows of the game that it trained on. Of a vast view, that is far from all."""
    return replace(policy, about={**policy.about, "known": _known_share(policy, matchup, preparation)})


def check_fit(
    policy: Policy, name: str, matchup: Matchup, preparation: Preparation, trains_on: bool = False
) -> None:
    """Refuse a player of another game, and warn of one that was trained for another version or table."""
    known = _known_share(policy, matchup, preparation) / (policy.about.get("known") or 1)
    home, players, title = policy.about["game"], policy.about["players"], matchup.game.title
    if known < (_LEAST_KNOWN if home == title else _WELL_KNOWN):
        other = f"another version of {title}" if home == title else home
        raise InputError(
            f"{name} does not fit {title}: it was trained for {other}, and knows only {known:.0%} of "
            "what this game shows or offers. Train a new player, with gamesim learn and no --from."
        )
    differences = [f"for {home}"] * (home != title)
    differences += ["on other views or options"] * (known < _WELL_KNOWN)
    differences += [f"at a table of {players}"] * (players != matchup.seats)
    if differences and not trains_on:
        preparation.warn(
            f"{name} was trained {' and '.join(differences)}, so it may play less well here. "
            "To train it on, give it to gamesim learn as --from."
        )


def _known_share(policy: Policy, matchup: Matchup, preparation: Preparation) -> float:
    """Judged at the player's own count where that is a game, since more seats alone would lower it."""
    key = "fit", policy.encoding, repr(matchup.rules), matchup.seats
    if key not in preparation.memory:
        table = Matchup(matchup.game, matchup.rules, matchup.strategies[:1] * policy.about["players"])
        if not _is_a_game(table):
            table = replace(table, strategies=matchup.strategies[:1] * matchup.seats)
        with watching(preparation.limit):
            samples, _ = observe(Lesson(table), None, _SAMPLES)
        preparation.memory[key] = policy.encoding.known_share(samples)
    return preparation.memory[key]


def _is_a_game(table: Matchup) -> bool:
    if table.seats not in table.game.player_counts:
        return False
    try:
        table.game.check(table)
    except InputError:
        return False
    return True
