"""Second opinions: a finding is robust when it holds for two competent strategies, made apart."""

from collections.abc import Sequence

from ...sim.protocol import Matchup
from ...sim.runs import StoredTrial
from ...sim.strategy import Strategy
from ...strategies.catalog import load_strategy, roster
from ...strategies.learning.learned import Learned
from ..content import wording
from ..measures import has_measure, measures_of
from .playing import players_at, reseated, searches


def made_apart(one: Strategy, other: Strategy) -> bool:
    """False if one is only the other with its parameters moved. Independent trainings are made apart."""
    return isinstance(one, Learned) or _code_of(type(one)) is not _code_of(type(other))


def _code_of(kind: type[Strategy]) -> type:
    """The nearest class that has more than a name, parameters and their limits."""
    plain = {"name", "limits", "choices", *kind.defaults()}

    def is_code(key: str, value: object) -> bool:
        return callable(value) if key.startswith("__") else key not in plain

    return next(base for base in kind.__mro__ if any(is_code(*member) for member in vars(base).items()))


def second_table(matchup: Matchup, measures: Sequence[str] = ()) -> Matchup | None:
    """The same deals for a second competent strategy, if this table is all of one.

    It is `made_apart` from the first, and never a slower one. For `learned` that is an independent
    training. There is none if one of `measures` is about the first strategy by name.
    """
    players = players_at(matchup)
    labels = {strategy.label for strategy in matchup.strategies[:players]}
    first = matchup.strategies[0]
    competent = [load_strategy(matchup.game, text) for text in roster(matchup.game).competent]
    if isinstance(first, Learned):
        competent = [first, Learned(games=first.games, training=1 if first.training > 1 else 2)]
    if len(labels) > 1 or labels.isdisjoint(strategy.label for strategy in competent):
        return None
    for other in competent:
        if other.label not in labels and made_apart(first, other) and searches(other) <= searches(first):
            second = reseated(matchup, players, other)
            return second if all(has_measure(measures_of(second), name) for name in measures) else None
    return None


def robust_cell(holds: bool | None) -> str:
    """For a table's column `robust`. None means that no second strategy played."""
    return "not tried" if holds is None else "yes" if holds else "no"


def robust_mark(second: StoredTrial | None, holds: bool | None, figure: str = "") -> str:
    """What follows a finding. `figure` is what the second strategy's games gave."""
    if second is None or holds is None:
        return "Not tried with a second competent strategy."
    who = second.strategies[0]
    if second.entry.strategy_files:
        who = f"an independent training ({who})"
    if holds and _is_variation(second):
        return (
            f"Not shown to be robust: it holds for {who}, but that is the same player with a parameter moved."
        )
    if holds:
        return f"Robust, as it holds for {who} too{f': {figure}' if figure else ''}."
    return f"Not shown to be robust: {who} {f'gives {figure}' if figure else 'does not confirm it'}."


def _is_variation(second: StoredTrial) -> bool:
    """Earlier releases took such a built-in strategy for a second opinion, and their runs still report."""
    kinds = roster(second.game).strategies if second.is_built_in else ()
    return any(kind.name == second.strategies[0] and _code_of(kind) is not kind for kind in kinds)


def paired_basis(trial: StoredTrial, each: str, second: StoredTrial | None) -> str:
    return wording.basis(trial, each=f"{each} on the same deals", second=second)
