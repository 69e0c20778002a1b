"""From a balance file to the tables to play and the limits to decide. Every mistake shows before play."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

from ....sim.errors import InputError, prefixed
from ....sim.protocol import Matchup
from ....sim.rules import load_rules
from ....sim.runs import StoredTrial, read_run
from ...content import wording
from ...content.follow_up import assignments
from ...experiments.playing import (
    PlayOptions,
    check_options,
    games_wanted,
    make_matchup,
    players_at,
    reseated,
    share_of_time,
    with_offers,
)
from ...experiments.precision import read_amount
from ...measures import NamedMeasure, estimate_measures, find_measure, headline_names, measures_of
from .balance_file import BalanceFile, Limit
from .outcomes import Outcome, Reading

#: The default budget, and the time past which it is cut down for a slow game.
_USUAL_GAMES, _USUAL_MINUTES = 200_000, 5


@dataclass(frozen=True)
class Plan:
    #: By `Outcome.table`. The file's own is under the empty name.
    tables: Mapping[str, Matchup]
    outcomes: list[Outcome]
    #: The most games to play at each table.
    budget: int
    baseline: StoredTrial | None
    #: The file's game and options, with the command's laid over them.
    played_with: Mapping[str, Any]


def make_plan(balance: BalanceFile, play: PlayOptions) -> Plan:
    """`play` holds the command's options, which win over the file's. Its `set` adds to the file's."""
    check_options(play)
    if play.get("precision") is not None:
        raise InputError("check plays until each limit is decided, so it takes no --precision. Use --games.")
    given = {key: value for key, value in play.items() if value is not None and key != "set"}
    options = cast(PlayOptions, {**balance.options, **given})
    with prefixed(f"{balance.path}: "):
        main = make_matchup(balance.game, options)
    main = replace(main, rules=load_rules(main.game, main.rules, play.get("set")))
    tables = {"": main}
    outcomes: list[Outcome] = []
    for limit in balance.limits:
        with prefixed(f"{limit.place}: "):
            table = _table_name(limit.table)
            tables.setdefault(table, _changed_table(main, limit.table, options))
            tables[table] = with_offers(tables[table], [limit.measure], options)
            outcomes += _outcomes(limit, table, tables[table])
            if limit.drift is not None and balance.baseline is None:
                raise InputError('drift needs stored results. Add baseline = "FOLDER" above the limits.')
    baseline = None
    if balance.baseline is not None:
        with prefixed(f"{balance.path}: "):
            baseline = _baseline(balance.baseline, main, Path(play.get("out") or "results"))
        if not any(outcome.is_drift for outcome in outcomes):
            outcomes += _usual_drift(main, baseline)
    budget = games_wanted(options, share_of_time(main, len(tables), _USUAL_GAMES, _USUAL_MINUTES))
    if baseline is not None:
        most = {"most_games": baseline.games}
        outcomes = [outcome.model_copy(update=most) if outcome.is_drift else outcome for outcome in outcomes]
        if all(outcome.is_drift for outcome in outcomes):
            budget = min(budget, baseline.games)
    changes = [*balance.options.get("set", ()), *assignments(play.get("set"))]
    played_with = {key: options.get(key) for key in ("rules", "strategy")} | {
        "game": balance.game,
        "set": changes,
    }
    return Plan(tables, outcomes, budget, baseline, played_with)


def _table_name(changes: Mapping[str, Any]) -> str:
    parts = [wording.counted(changes["players"], "player")] if "players" in changes else []
    return ", ".join([*parts, *changes.get("strategy", ()), *changes.get("set", ())])


def _changed_table(main: Matchup, changes: Mapping[str, Any], options: PlayOptions) -> Matchup:
    table = replace(main, rules=load_rules(main.game, main.rules, changes.get("set")))
    if changes.keys() & {"players", "strategy"}:
        strategy = changes.get("strategy", options.get("strategy"))
        one_each = len(changes.get("strategy", ())) > 1
        players = changes.get("players", None if one_each else players_at(main))
        table = reseated(table, players, strategy, paired=False)
    table.game.check(table)
    return table


def _outcomes(limit: Limit, table: str, matchup: Matchup) -> Iterator[Outcome]:
    measure = find_measure(measures_of(matchup), limit.measure)
    lowest, highest, drift = (
        None if amount is None else read_amount(amount, measure, key)
        for key, amount in [("min", limit.min), ("max", limit.max), ("drift", limit.drift)]
    )
    in_points = measure.is_gap or (lowest or 0) < 0 or "point" in f"{limit.min} {limit.max}".lower()
    # As in every command, a name with * stands for distances from zero.
    if measure.family and lowest is None and highest is not None:
        lowest = -highest
    if lowest is not None and highest is not None and lowest > highest:
        raise InputError(f"No value lies between {lowest:g} and {highest:g}. Make max the larger.")
    if drift is not None and drift <= 0:
        raise InputError(f"drift is how far the measure may move, so it must be over 0, not {limit.drift}.")
    if lowest is not None or highest is not None:
        yield _outcome(
            measure,
            matchup,
            in_points,
            name=limit.name,
            table=table,
            changes=tuple(limit.table.get("set", ())),
            lowest=lowest,
            highest=highest,
        )
    if drift is not None:
        both = limit.name and (lowest is not None or highest is not None)
        yield _drift(measure, matchup, drift, f"{limit.name} (drift)" if both else limit.name)


def _drift(measure: NamedMeasure, matchup: Matchup, most: float, name: str = "") -> Outcome:
    return _outcome(measure, matchup, True, name=name, is_drift=True, lowest=-most, highest=most)


def _outcome(measure: NamedMeasure, matchup: Matchup, in_points: bool, **limit: Any) -> Outcome:
    is_share = measure.unit == "share"
    is_open = measure.member is not None
    members = [measure] if is_open else measure.family or [measure]
    return Outcome(
        measure=measure.name,
        strategies=tuple(strategy.label for strategy in matchup.strategies),
        unit=("points" if in_points else "%") if is_share else measure.unit_name,
        is_share=is_share,
        readings=tuple(Reading(measure=member.name) for member in members),
        is_open=is_open,
        **limit,
    )


def _usual_drift(main: Matchup, baseline: StoredTrial) -> list[Outcome]:
    """Each headline measure may move by as much as a comparison would ignore."""
    measures = measures_of(main)
    before = estimate_measures(
        baseline, [name for name in headline_names(measures) if name in headline_names(measures_of(baseline))]
    )
    return [
        _drift(measures[name], main, measures[name].margin(found.value))
        for name, found in before.items()
        if found.known
    ]


def _baseline(folder: Path, main: Matchup, out: Path) -> StoredTrial:
    how = f"Store one with `gamesim run GAME --out {folder} --no-report`, using the file's rules and players."
    if folder.resolve() == out.expanduser().resolve():
        raise InputError(f"The baseline {folder} is also where the results go. Give --out another folder.")
    if not folder.is_dir():
        raise InputError(f"The baseline {folder} is not a folder of results. {how}")
    stored = read_run(folder)
    stored.require_complete()
    trial = next((each for each in stored.trials_of(main.game.name) if each.variant is None), None)
    if trial is None:
        raise InputError(f"The baseline {folder} has no main run of {main.game.title}. {how}")
    labels = [strategy.label for strategy in main.strategies]
    if sorted(trial.strategies) != sorted(labels):
        now = f"{wording.counted(main.seats, 'player')}, {wording.lineup(labels)}"
        raise InputError(f"The baseline {folder} has {wording.basis(trial)}, but the check has {now}. {how}")
    changed = trial.game.features ^ main.game.features
    if hooks := sorted(changed & {"outcome", "team"}):
        raise InputError(
            f"The baseline {folder} counts wins in another way: @{hooks[0]} has come or gone. {how}"
        )
    if not changed:
        # Its measures are those of the game as it is here, wherever its file lay when it was stored.
        trial.game = main.game
    return trial
