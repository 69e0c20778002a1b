"""Reads what a `State` class declares, and refuses at once what could not work."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import polars as pl
from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..plugins import failure_in_words
from ..protocol import Measure
from .ending import hooks_of
from .state import State

MOST_PLAYERS = 100
_COLUMNS = (
    "game",
    "deal",
    "seat",
    "strategy",
    "variant",
    "score",
    "rank",
    "win",
    "point",
    "tie_break",
    "decisions",
)
#: The columns that each feature adds. In a game without it, a measure may have such a name.
FEATURE_COLUMNS: dict[str, dict[str, Any]] = {
    "team": {"team": pl.String},
    "faction": {"faction": pl.String, "faction_chosen": pl.Boolean},
    "cut_off": {"cut_off": pl.Boolean},
}


@dataclass(frozen=True)
class OwnMeasure:
    """A method marked `@measure`."""

    name: str
    read: Callable[..., Any]
    per_player: bool
    measure: Measure


def check_declaration(state_class: type[State]) -> None:
    """Raise `InputError` for the first thing that is wrong with the class itself."""
    for problem in (*_method_problems(state_class), *_attribute_problems(state_class)):
        raise InputError(f"{state_class.__name__}: {problem}")


def title_of(state_class: type[State]) -> str:
    """`LoveLetter` is `Love Letter`, unless the class has a `title`."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", " ", state_class.__name__).strip()
    return str(vars(state_class).get("title", words))


def name_of(state_class: type[State]) -> str:
    """The title in a form that is safe as a folder's name."""
    return "-".join(re.findall(r"[^\W_]+", title_of(state_class).lower()))[:80] or "game"


def player_counts_of(state_class: type[State]) -> range:
    """The allowed numbers of players."""
    counts = state_class.player_counts
    return range(counts, counts + 1) if isinstance(counts, int) else counts


def features_of(state_class: type[State]) -> frozenset[str]:
    """How the game departs from "the highest score wins, alone"."""
    return frozenset([*hooks_of(state_class), *["cut_off"] * (state_class.at_max_steps != "error")])


def own_measures(state_class: type[State]) -> list[OwnMeasure]:
    """The class's measures, in the order written."""
    attributes = {key: value for base in reversed(state_class.__mro__) for key, value in vars(base).items()}
    taken = set(_COLUMNS).union(*(FEATURE_COLUMNS.get(each, ()) for each in features_of(state_class)))
    found = []
    for name, method in attributes.items():
        if inspect.isfunction(method) and vars(method).get("is_measure"):
            signature = inspect.signature(method)
            if name in taken or len(signature.parameters) > 2:
                problem = "is the name of a standard column" if name in taken else "takes more than a seat"
                raise InputError(f"{state_class.__name__}: the measure {name} {problem}. Change it.")
            per_player = len(signature.parameters) == 2
            measure = Measure(
                name,
                (inspect.getdoc(method) or name.replace("_", " ").capitalize()).splitlines()[0].rstrip("."),
                "players" if per_player else "games",
                pl.col(name),
                where=pl.col(name).is_not_null(),
                unit="share" if re.search(r"\bbool\b", str(signature.return_annotation)) else "number",
                headline=True,
            )
            found.append(OwnMeasure(name, method, per_player, measure))
    return found


def _method_problems(state_class: type[State]) -> list[str]:
    problems = []
    if state_class.__init__ is not State.__init__:
        problems.append("move what __init__ does into setup(self, dice).")
    for name in ("setup", "options", "apply", "view", "redeal"):
        method, model = getattr(state_class, name), getattr(State, name)
        arguments = list(inspect.signature(model).parameters)
        if (method is model and name in ("setup", "options", "apply")) or not _takes(method, len(arguments)):
            problems.append(f"it needs a method {name}({', '.join(arguments)}).")
    for name in ("turn", "scores", "round", "tie_breaks"):
        if inspect.isfunction(getattr(state_class, name, None)):
            problems.append(f"{name} is read as an attribute. Put @property above it, or rename it.")
    for hook, method in hooks_of(state_class).items():
        if not inspect.isfunction(method) or not _takes(method, 2):
            problems.append(f"the method marked @{hook} must be a plain one that takes (self, seat).")
    return problems


def _takes(method: Any, count: int) -> bool:
    try:
        inspect.signature(method).bind(*range(count))
    except TypeError:
        return False
    return True


def _attribute_problems(state_class: type[State]) -> list[str]:
    problems = []
    if hasattr(state_class, "players"):
        problems.append("give the number of players as player_counts = 2, or player_counts = range(2, 5).")
    counts = player_counts_of(state_class)
    if not (isinstance(counts, range) and counts and 1 <= counts[0] <= counts[-1] <= MOST_PLAYERS):
        problems.append(
            f"player_counts must be a number or a range such as range(2, 5), within 1 to {MOST_PLAYERS}."
        )
    sources: Any = state_class.score_sources
    if not isinstance(sources, list | tuple) or not all(isinstance(source, str) for source in sources):
        problems.append("score_sources must be a list of names.")
    elif len(set(sources)) < len(sources):
        problems.append("score_sources names a source twice.")
    if not isinstance(state_class.max_steps, int) or state_class.max_steps < 1:
        problems.append("max_steps must be a whole number above 0.")
    if state_class.at_max_steps not in ("error", "draw", "score"):
        problems.append(
            f'at_max_steps must be "draw", "score" or "error", not {state_class.at_max_steps!r:.40}.'
        )
    rules: Any = state_class.Rules
    if not (isinstance(rules, type) and issubclass(rules, BaseModel)):
        return [*problems, "Rules must be a subclass of gamesim.Settings."]
    try:
        rules()
    except ValidationError as error:
        first = error.errors()[0]
        problems.append(
            f"the setting {'.'.join(map(str, first['loc']))} needs a valid default: {first['msg']}."
        )
    except InputError:
        raise
    except Exception as error:
        problems.append(f"its default settings cannot be checked: {failure_in_words(error)}.")
    return problems
