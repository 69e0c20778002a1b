"""What every figure of worth rests on."""

from collections.abc import Iterator, Mapping

from ....sim.parameters import split_parameters
from ....sim.runs import StoredRun, StoredTrial
from ....strategies.learning.learned import Learned
from ...content import wording
from ...content.document import Finding
from ...statistics import SHARE_MARGIN
from .flags import MOST_ENDLESS
from .offers import grouping_note
from .worth import Scale, Worth

#: Below this margin, a table wins too seldom for its losses to show.
_LEAST_MARGIN = 0.01


def basis(stored: StoredRun, main: StoredTrial) -> str:
    return wording.basis(main, sum(trial.games for trial in stored.trials))


def caveats(main: StoredTrial, scale: Scale) -> list[str]:
    who = main.strategies[0]
    if main.entry.strategy_files and not who.startswith("search"):
        players = (
            f"These figures rest on one training of {who}, and are not shown to be robust: it may have "
            f"missed a use for a card. Before you change one, run again with {_second_training(who)} "
            "and another --out, and trust what both runs show."
        )
    else:
        players = (
            f"Only {who} played, and it does not adapt: a ban can cost it more than it would a player who "
            "knew, and what it never takes looks dead. Leave out --strategy for players who learn."
        )
    teams = "team" in main.game.features and not scale.together
    return [players, *["A ban binds one player, and not the rest of the team."] * teams]


def methods(main: StoredTrial, scale: Scale) -> list[str]:
    margin = f"A loss within {scale.amount(scale.margin)} counts as too small to matter."
    if scale.in_wins and scale.margin > SHARE_MARGIN:
        margin += (
            f" That is wider than the {100 * SHARE_MARGIN:g} percentage point that other commands use, "
            "to leave room for the luck of a player's training."
        )
    return [margin, *filter(None, [grouping_note(main)])]


def _second_training(label: str) -> str:
    name, parameters = label.partition(":")[::2]
    if name != Learned.name:
        return "a player that learned from another --seed"
    given = split_parameters(name, parameters) if parameters else {}
    return f"--strategy {Learned(**given | {'training': int(given.get('training', 1)) + 1}).label}"


def doubts(found: Mapping[str, Worth], scale: Scale) -> Iterator[Finding]:
    """Whatever makes the figures mean less than they seem to."""
    if scale.in_wins and scale.margin < _LEAST_MARGIN:
        yield Finding(
            f"These players win only {wording.percent(2 * scale.vital)} of games, so they have little to "
            "lose. Try stronger players or an easier setting.",
            3.5,
        )
    if endless := [name for name, worth in found.items() if worth.endless > MOST_ENDLESS]:
        yield Finding(
            f"Without {wording.listed(endless, 'or')}, games go on far longer than usual or have no end. The "
            "ban was lifted in those games, so its figures say little.",
            2,
        )
