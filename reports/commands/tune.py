"""`gamesim tune`: which numbers would fix it?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any, Unpack

from ...sim.errors import InputError
from ...sim.preparation import Variants
from ...sim.protocol import Matchup
from ...sim.rules import rules_text
from ...sim.runs import Run, Trial
from ..experiments.card_changes import with_tuned_sheets
from ..experiments.playing import (
    PlayOptions,
    games_wanted,
    make_matchup,
    open_play,
    share_of_time,
    whole_deals,
    with_offers,
)
from ..experiments.precision import play_sized, read_precision
from ..experiments.robustness import second_table
from ..experiments.targets import Target, Targets, read_targets, target_texts
from ..experiments.tuner import CLOSING_IN, EXPLORING, Outcome, Tuner
from ..experiments.variants import (
    PLAYERS,
    Varied,
    Vary,
    changed,
    is_player_count,
    parameters_among,
    read_varied,
    values_in,
    variant_name,
    vary_texts,
)
from ..measures import estimate_measures, find_measure, measures_of
from ..output.sheet_copies import sheet_copies
from ..result import Analysis, Result, finish
from ..sections.tuning import RULES_FILE, tuning_section

MOST_SETTINGS = 12
_DECIMAL_STEPS = 100
_MINUTES = 3.5
#: The confirmation plays this many times a candidate's games, with the rules before and after.
_CONFIRMING = 5
#: Far from the seeds that people choose, so that the confirmation shares no deal with another run.
_FRESH_SEED = 7_000_003
_MOST_CORNERS = 50
#: A measure with nothing to count in this many games is taken to be out of play.
_ENOUGH_TO_OCCUR = 200


def tune(game: Any, vary: Vary, target: Targets, **play: Unpack[PlayOptions]) -> Result:
    """Find the smallest change within `vary` that meets each `target`, and confirm it on fresh deals.

    `target` is `"MEASURE=VALUE"`, a list of such, or a mapping. The rules found are saved as `tuned.toml`,
    and cards also as a copy of their sheet.
    """
    measures = [text.rpartition("=")[0] for text in target_texts(target)]
    table = with_offers(make_matchup(game, play, paired=True), measures, play)
    varied = _checked(table, read_varied(table, vary, _DECIMAL_STEPS))
    targets = read_targets(measures_of(table), target)
    precision = read_precision(play, table, targets[0].measure.name)
    trials = EXPLORING + CLOSING_IN + 3 * _CONFIRMING
    games = whole_deals(games_wanted(play, share_of_time(table, trials, minutes=_MINUTES)), table)
    with open_play("tune", play, game=game, vary=vary_texts(vary), target=target_texts(target)) as run:
        run.notes.update(
            targets=target_texts(target), current=values_in(table, [one.key for one in varied]), invalid=[]
        )
        candidates = min(EXPLORING + CLOSING_IN, math.prod(len(one.values) + 1 for one in varied))
        run.preparation.variants = Variants(table, candidates + 2, seconded=bool(second_table(table)))
        tuner = Tuner(varied, lambda changes: _play_candidate(run, table, changes, targets, games))
        best = tuner.best(table.seed)
        if best is None:
            raise InputError(f"No candidate was a valid game. {run.notes['invalid'][0]}")
        before = replace(table, seed=table.seed + _FRESH_SEED)
        after = changed(before, best)
        run.notes.update(best=values_in(after, best), candidates=tuner.size, exhausted=tuner.exhausted)
        confirming = [
            Trial(after, games * _CONFIRMING, "tuned", {"part": "after", "opinion": 1}),
            Trial(before, games * _CONFIRMING, None, {"part": "before"}),
        ]
        needed = [one.measure.name for one in (*targets, precision) if one]
        if parameters := parameters_among(table, best):
            names = {key.partition(":")[0] for key in parameters}
            tuned = (one.reference or one.label for one in after.strategies if one.name in names)
            run.notes.update(parameters=parameters, strategies=list(dict.fromkeys(tuned)))
        elif second := second_table(after, needed):
            name = f"tuned, {second.strategies[0].label}"
            confirming.append(Trial(second, games * _CONFIRMING, name, {"part": "after", "opinion": 2}))
        play_sized(run, confirming, precision)
        stored = run.stored
        heading = (
            f"# From `gamesim tune`: the nearest found to {' and '.join(one.text for one in targets)}.\n"
        )
        text = heading + rules_text(table.game, after.rules, only_changes=True)
        stored.write(stored.game_folder(table.game.name) / RULES_FILE, text)
        copies = sheet_copies(after.rules, "tuned", [key for key in best if key not in parameters])
        run.notes["sheets"] = list(copies)
        for name, content in copies.items():
            stored.write(stored.game_folder(table.game.name) / name, content)
    return finish(run.stored)


ANALYSIS = Analysis(lambda stored: [with_tuned_sheets(tuning_section(stored), stored)])


def _checked(table: Matchup, varied: list[Varied]) -> list[Varied]:
    """Refuse a listed value, or the end of a range, that is no valid game whatever the other settings are."""
    if len(varied) > MOST_SETTINGS:
        raise InputError(f"tune varies up to {MOST_SETTINGS} settings, not {len(varied)}. Leave some out.")
    if any(is_player_count(table, one.key) for one in varied):
        raise InputError(f"A rules file cannot set the number of {PLAYERS}. Give --players, or use `sweep`.")
    typed = [one.as_numbers() for one in varied]
    for place, one in enumerate(typed):
        others = [other for other in typed if other is not one]
        values = (one.values[0], one.values[-1]) if one.is_numeric else one.values
        held = [
            values_in(_in_some_game(table, one.key, value, others), [one.key])[one.key] for value in values
        ]
        if not one.is_numeric:
            typed[place] = replace(one, values=tuple(held))
    return typed


def _in_some_game(table: Matchup, key: str, value: Any, others: Sequence[Varied]) -> Matchup:
    corners = product(*((other.values[0], other.values[-1]) for other in others))
    for corner in islice(corners, _MOST_CORNERS):
        try:
            return changed(
                table, {key: value} | {one.key: end for one, end in zip(others, corner, strict=True)}
            )
        except InputError:
            continue
    return changed(table, {key: value})


def _play_candidate(
    run: Run, table: Matchup, changes: dict[str, Any], targets: list[Target], games: int
) -> Outcome | None:
    try:
        matchup = changed(table, changes)
    except InputError as error:
        run.notes["invalid"].append(str(error))
        return None
    values = values_in(matchup, changes)
    [trial] = run.play([Trial(matchup, games, variant_name(values), {"part": "candidate", "values": values})])
    found = estimate_measures(trial, [target.measure.name for target in targets])
    if run.notes.setdefault("first", trial.variant) == trial.variant and trial.games >= _ENOUGH_TO_OCCUR:
        for name in (name for name, estimate in found.items() if not estimate.known):
            why = find_measure(measures_of(trial), name).none_given
            raise InputError(f"{why} Switch on what it measures with --set, or change --target.")
    return Outcome(
        miss=sum(target.miss(found[target.measure.name]) for target in targets),
        seems_met=all(target.seems_met(found[target.measure.name]) for target in targets),
    )
