"""`gamesim restrict`: what is each part of the game worth?"""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Unpack

from ...sim.catalog import find_game
from ...sim.errors import InputError
from ...sim.names import match_name
from ...sim.protocol import Matchup
from ...sim.runs import StoredRun
from ..analyses.choices import restricted_section as any_game
from ..analyses.choices.experiments import play_restricted
from ..analyses.critter_kitchen.locations import location_section
from ..analyses.critter_kitchen.restricted import PARTS, effects_of, restricted_section
from ..analyses.critter_kitchen.seats import NAME, solo_caveats
from ..analyses.critter_kitchen.sizing import AS_GIVEN, opinion_trials, play_until_precise
from ..content.document import Section
from ..experiments.playing import (
    PlayOptions,
    as_list,
    games_wanted,
    is_solo,
    make_matchup,
    open_play,
    report_wanted,
    share_of_time,
)
from ..experiments.precision import precision_findings
from ..experiments.robustness import second_table
from ..result import Result, finish
from ..statistics import Estimate


def restrict(game: Any = None, without: str | Sequence[str] = (), **play: Unpack[PlayOptions]) -> Result:
    """Forbid one player one thing at a time, and report what that costs against equals.

    Each of `without` forbids the options that hold its words. Without `game`, it is one of Critter Kitchen's
    parts. `games` is for each restriction. The restricted player meets each deal from every seat.
    """
    if game is not None and find_game(game) is not find_game(NAME):
        return finish(play_restricted(game, as_list(without), play), report_wanted(play))
    named = [match_name("part of Critter Kitchen", str(part), PARTS) for part in as_list(without)]
    parts = [part for part in PARTS if part in named or not named]
    table = make_matchup(NAME, play)
    if table.rotate:
        raise InputError("Restricted play needs a table of equals. Give --strategy only once.")
    if not _can_be_restricted(table):
        raise InputError(
            f"The strategy {table.strategies[0].label} cannot be restricted. Give --strategy planner, "
            "or one of its styles or subclasses, and leave its parameter `without` alone."
        )
    tables = [each for each in (table, second_table(table)) if each is not None and _can_be_restricted(each)]
    games = games_wanted(play, share_of_time(table, 2 * (len(parts) + 1)))
    with open_play("restrict", play, without=named or None) as run:
        trials = opinion_trials((_experiments(each, parts) for each in tables), games)
        play_until_precise(run, trials, play, _effects)
    return finish(run.stored, report_wanted(play))


def analyse(stored: StoredRun) -> list[Section]:
    """What each part is worth and, in Critter Kitchen, how each chef uses each location."""
    if stored.trials[0].choices:
        return [any_game.restricted_section(stored)]
    main, worth = stored.main(NAME), restricted_section(stored)
    findings = [*worth.findings, *precision_findings(stored, NAME)]
    caveats = [*worth.assumptions, *solo_caveats(main)]
    return [replace(worth, findings=findings, assumptions=caveats), location_section(main)]


def _can_be_restricted(table: Matchup) -> bool:
    return table.strategies[0].parameters.get("without") == "nothing"


def _experiments(table: Matchup, parts: Sequence[str]) -> dict[str, Matchup]:
    if not is_solo(table):
        table = replace(table, rotate=True, games_per_deal=table.seats)
    free, *others = table.strategies
    experiments = {AS_GIVEN: table}
    for part in parts:
        restricted = copy(free)
        vars(restricted).update(free.checked(free.parameters | {"without": part}))
        experiments[f"without {part}"] = replace(table, strategies=(restricted, *others))
    return experiments


def _effects(stored: StoredRun, unit: str) -> list[Estimate]:
    return [(wins if unit == "share" else stars).change for wins, stars in effects_of(stored).values()]
