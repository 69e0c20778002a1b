"""The measures of one game at one table, by name."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...sim.errors import InputError, unknown
from ...sim.names import find_name, normalised
from ...sim.protocol import Game, Matchup, Measure
from ...sim.runs import StoredTrial
from ...sim.steps import StepGame
from ..content import wording
from ..statistics import mean, share
from .general import general_measures
from .kinds import kind_measures
from .named import NamedMeasure
from .sides import Sides, declared_sides, sides_of
from .taken import measures_in_offers, taken_measures

Registry = dict[str, NamedMeasure]


def registry(
    game: Game,
    rules: Any,
    seats: int,
    strategies: Sequence[str],
    rotate: bool = True,
    sides: Sides | None = None,
) -> Registry:
    """The measures of this kind of table, the general ones, then the game's own."""
    sides = sides or declared_sides(game, seats)
    general = {measure.name: measure for measure in general_measures(game, seats, strategies, rotate, sides)}
    of_kind = {measure.name: measure for measure in kind_measures(game, sides)}
    # The first headline is what `--precision` and a sweep's first plot go by.
    measures = {name: one for name, one in of_kind.items() if name == "win_rate" and one.headline}
    measures |= general | of_kind
    taken = set(general)
    for own in game.measures(rules):
        if own.name in taken:
            raise InputError(f"{game.title} has a measure named {own.name!r}, which is taken. Rename it.")
        taken.add(own.name)
        measures.pop(own.name, None)
        measures[own.name] = _named(game, own)
    if isinstance(game, StepGame):
        measures |= {measure.name: measure for measure in taken_measures()}
    return measures


def measures_of(table: Matchup | StoredTrial) -> Registry:
    """The registry for games that are about to be played, or have been."""
    labels = [strategy if isinstance(strategy, str) else strategy.label for strategy in table.strategies]
    sides = sides_of(table) if isinstance(table, StoredTrial) else None
    measures = registry(table.game, table.rules, table.seats, labels, table.rotate, sides)
    if isinstance(table, StoredTrial) and table.choices and table.choices.counted:
        measures |= {measure.name: measure for measure in measures_in_offers(table)}
    return measures


def common_measures(trial: StoredTrial) -> Registry:
    """The registry, in which no measure of the game's own has taken the place of a common one."""
    return measures_of(trial) | {
        measure.name: measure for measure in kind_measures(trial.game, sides_of(trial))
    }


def headline_names(measures: Registry) -> list[str]:
    """The measures that a comparison reports without being asked."""
    return [name for name, measure in measures.items() if measure.headline and not measure.idle]


def find_measure(measures: Registry, name: str) -> NamedMeasure:
    """The measure that `name` spells. With `*`, the largest distance from zero among its matches."""
    name = str(name).strip()
    found = find_name(name, measures)
    matches = _matches(measures, name) if found is None else (measures[found],)
    if not matches and (unseen := _not_seen_yet(measures, name) or _by_strategy_name(measures, name)):
        return unseen
    if not matches:
        raise InputError(f"{unknown('measure', name, measures)} `gamesim measures GAME` lists them.")
    family = tuple(measure for measure in matches if not measure.unavailable)
    if not family:
        raise InputError(f"{name}: {matches[0].unavailable}")
    if found is not None:
        # Before play, the member of a family could only go by the name as it was typed.
        as_typed = None if "*" in name else _not_seen_yet(measures, name)
        return replace(family[0], name=as_typed.name) if as_typed else family[0]
    first = family[0]
    if any(member.unit != first.unit for member in family):
        raise InputError(f"The measures that match {name!r} are in different units. Narrow the name.")
    description = f"The largest distance from zero among {name}"
    return NamedMeasure(
        name, description, first.unit, first.unit_name, f"largest {name.replace('_', ' ')}", family=family
    )


def has_measure(measures: Registry, name: str) -> bool:
    """A stored game whose file has gone keeps only the general measures."""
    return name in measures or bool(
        _matches(measures, name) or _not_seen_yet(measures, name) or _by_strategy_name(measures, name)
    )


def _matches(measures: Registry, name: str) -> tuple[NamedMeasure, ...]:
    pattern = re.compile(".*".join(map(re.escape, normalised(name).split("*", 3))))
    return tuple(
        one for key, one in measures.items() if not one.family and pattern.fullmatch(normalised(key))
    )


def _not_seen_yet(measures: Registry, name: str) -> NamedMeasure | None:
    """The measure of a team, faction or choice that no game has shown, as before any is played."""
    prefix, _, member = name.partition(".")
    found = find_name(f"{prefix}.*", measures)
    family = measures[found] if found and member else None
    if family is None or family.member is None:
        return None
    one = family.member(member)
    return (
        replace(family, name=one.name, family=(one,), why_unknown=one.why_unknown) if "*" in member else one
    )


def _by_strategy_name(measures: Registry, name: str) -> NamedMeasure | None:
    """`strategy_win_rate.hold` also stands for `hold:at=15`, so that it lasts while `at` is varied."""
    alike = [key for key in measures if key.startswith("strategy_win_rate.")]
    alike = [key for key in alike if find_name(name, [key.partition(":")[0]])]
    if len(alike) != 1:
        return None
    bare = alike[0].partition(":")[0]
    return replace(measures[alike[0]], name=bare, words=f"win rate of {bare.partition('.')[2]}")


def _named(game: Game, measure: Measure) -> NamedMeasure:
    quantity = (share if measure.unit == "share" else mean)(measure.value, measure.where, measure.per)
    return NamedMeasure(
        measure.name,
        measure.description,
        measure.unit,
        unit_name={"score": game.score_unit, "seconds": "s"}.get(measure.unit, ""),
        words=_in_words(measure),
        headline=measure.headline and not measure.unavailable,
        unavailable=measure.unavailable,
        tables=(measure.table,),
        quantities=(quantity,),
    )


def _in_words(measure: Measure) -> str:
    """A singular noun for sentences: `lost_turns` becomes `number of lost turns`."""
    if "." in measure.name:
        family, _, member = measure.name.replace("_", " ").partition(".")
        return f"{family} for {member}"
    words = wording.readable(measure.name)
    if words.endswith("s") and not words.endswith("ss"):
        return f"{'share' if measure.unit == 'share' else 'number'} of {words}"
    return words
