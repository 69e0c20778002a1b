"""`gamesim restrict`: what is each part of Critter Kitchen worth?"""

from copy import copy
from dataclasses import replace
from typing import Unpack

from ...sim.errors import InputError
from ...sim.protocol import Matchup
from ...sim.runs import StoredRun
from ..critter_kitchen.locations import location_section
from ..critter_kitchen.restricted import PARTS, effects_of, restricted_section
from ..critter_kitchen.seats import NAME, solo_caveats
from ..critter_kitchen.sizing import AS_GIVEN, opinion_trials, play_until_precise
from ..document import Section
from ..experiments.precision import precision_findings
from ..experiments.robustness import second_table
from ..playing import (
    PlayOptions,
    games_wanted,
    is_solo,
    make_matchup,
    open_play,
    report_wanted,
    share_of_time,
)
from ..result import Result, finish
from ..statistics import Estimate


def restrict(**play: Unpack[PlayOptions]) -> Result:
    """Forbid one Critter Kitchen player one thing at a time, and report what that costs against equals.

    `games` is for each restriction. The restricted player meets each deal from every seat.
    """
    table = make_matchup(NAME, play)
    if table.rotate:
        raise InputError("Restricted play needs a table of equals. Give --strategy only once.")
    if not _can_be_restricted(table):
        raise InputError(
            f"The strategy {table.strategies[0].label} cannot be restricted. Give --strategy planner, "
            "or one of its styles or subclasses, and leave its parameter `without` alone."
        )
    tables = [each for each in (table, second_table(table)) if each is not None and _can_be_restricted(each)]
    games = games_wanted(play, share_of_time(table, 2 * (len(PARTS) + 1)))
    with open_play("restrict", play) as run:
        play_until_precise(run, opinion_trials(map(_experiments, tables), games), play, _effects)
    return finish(run.stored, report_wanted(play))


def analyse(stored: StoredRun) -> list[Section]:
    """What each part is worth, and how each chef uses each location."""
    main, worth = stored.main(NAME), restricted_section(stored)
    findings = [*worth.findings, *precision_findings(stored, NAME)]
    caveats = [*worth.assumptions, *solo_caveats(main)]
    return [replace(worth, findings=findings, assumptions=caveats), location_section(main)]


def _can_be_restricted(table: Matchup) -> bool:
    return table.strategies[0].parameters.get("without") == "nothing"


def _experiments(table: Matchup) -> dict[str, Matchup]:
    if not is_solo(table):
        table = replace(table, rotate=True, games_per_deal=table.seats)
    free, *others = table.strategies
    experiments = {AS_GIVEN: table}
    for part in PARTS:
        restricted = copy(free)
        vars(restricted).update(free.checked(free.parameters | {"without": part}))
        experiments[f"without {part}"] = replace(table, strategies=(restricted, *others))
    return experiments


def _effects(stored: StoredRun, unit: str) -> list[Estimate]:
    return [(wins if unit == "share" else stars).change for wins, stars in effects_of(stored).values()]
