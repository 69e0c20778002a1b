"""Restricted play: what a player loses by going without one thing, against equals who do not."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import polars as pl

from ....sim.errors import InputError
from ....sim.names import match_name
from ....sim.protocol import Matchup
from ....sim.runs import StoredRun, StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import Change, frame_of, judge
from ...experiments.playing import PlayOptions, games_wanted, is_solo, make_matchup, open_play, share_of_time
from ...experiments.robustness import second_table
from ...measures import Comparison, NamedMeasure, measures_of
from ...statistics import SHARE_MARGIN, Estimate, Quantity, figures, interval, mean, share
from .seats import NAME, basis, solo_caveats
from .trials import AS_GIVEN, opinion_trials, play_until_precise, trial_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: Each value of the planner's `without`, and what it forbids.
PARTS = {
    "spices": "spices",
    "rumors": "rumors",
    "zous-chefs": "zous-chefs",
    "merchant": "the Midnight Merchant",
    "truck": "the Soup Truck",
}

_WIN_RATE = NamedMeasure("win_rate", "The restricted player's win rate", "share")
_NOTE = (
    "One player goes without, and meets each deal from every seat. A change is from the same deals with "
    "nobody restricted. A verdict is about the win rate: it needs evidence, after Holm's correction, and a "
    "size past 1 point."
)


def play_without_parts(without: Sequence[str], play: PlayOptions) -> StoredRun:
    named = [match_name("part of Critter Kitchen", str(part), PARTS) for part in without]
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
    return run.stored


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


def effects_of(stored: StoredRun, opinion: int = 1) -> dict[str, tuple[Comparison, Comparison]]:
    """The player's win rate and stars, with each part and without. Empty if this table did not play."""

    def own(trial: StoredTrial) -> list[Quantity]:
        player = pl.col("strategy") == trial.strategies[0]
        return [share("win", player), mean("score", player)]

    free, effects = trial_of(stored, AS_GIVEN, opinion), {}
    for part in PARTS:
        if free and (trial := trial_of(stored, f"without {part}", opinion)):
            olds, news = figures([free.table("players"), trial.table("players")], [own(free), own(trial)])[()]
            wins, stars = (
                Comparison(measure, interval(old), interval(new), interval(new.minus(old)))
                for measure, old, new in zip((_WIN_RATE, measures_of(free)["score"]), olds, news, strict=True)
            )
            effects[part] = wins, stars
    return effects


def parts_section(stored: StoredRun) -> Section:
    """The parts, the most valuable first."""
    first, again, second = effects_of(stored), effects_of(stored, 2), trial_of(stored, AS_GIVEN, 2)
    parts = sorted(first, key=lambda part: first[part][0].change.value)
    judged = judge([(first[part][0], again[part][0] if again else None) for part in parts])
    changes = dict(zip(parts, judged, strict=True))
    table = frame_of([_row(part, change, first[part][1]) for part, change in changes.items()])
    findings = list(_findings(changes, {part: stars for part, (_, stars) in first.items()}, second))
    main = stored.main(NAME)

    def draw(ax: "Axes") -> None:
        tables = [(main, first), *([(second, again)] if second else [])]
        rows = [
            {"without": PARTS[part], "strategy": trial.strategies[0]}
            | effects[part][0].change.columns("change")
            for trial, effects in tables
            for part in parts
        ]
        style.dots(
            ax,
            frame_of(rows),
            "without",
            "change",
            by="strategy",
            spec=".0%",
            reference=0,
            margin=SHARE_MARGIN,
        )
        ax.set(xlabel="Change in win rate (the band is within 1 point)", ylabel="Without")

    title = "What changes for a player who goes without"
    formats = {"win_rate": ".1%", "win_change": "+.1%", "second_win_change": "+.1%", "star_change": "+.2f"}
    brief = table.select("without", "^(win|star)_change.*$", "verdict", "robust")
    return Section(
        NAME,
        "What is each part of the game worth?",
        basis(main, "for each part, on the same deals", second),
        findings,
        [Table("restricted_play", title, table, _NOTE, formats, brief)],
        [Plot("restricted_play", title, f"A dot plot. {findings[0].text}", draw, (7.5, 3.6))],
        [
            "A part's worth is what these strategies make of it. A better player may make more.",
            *solo_caveats(main),
        ],
    )


def _verdict(change: Change) -> str:
    if change.outcome == "changed":
        return "matters" if change.first.change.value < 0 else "better without"
    return "does not matter" if change.outcome == "unchanged" else change.outcome


def _row(part: str, wins: Change, stars: Comparison) -> dict[str, Any]:
    return {
        "without": part,
        **wins.first.after.columns("win_rate"),
        **wins.first.change.columns("win_change"),
        **stars.change.columns("star_change"),
        "verdict": _verdict(wins),
        "robust": wins.robust,
        **(wins.second.change.columns("second_win_change") if wins.second else {}),
        "deals": wins.first.change.deals,
    }


def _findings(
    changes: Mapping[str, Change], stars: Mapping[str, Comparison], second: StoredTrial | None
) -> Iterator[Finding]:
    for place, (part, change) in enumerate(changes.items()):
        in_stars = stars[part].measure.says_change(stars[part].change)
        size = f"win rate changes by {_WIN_RATE.says_change(change.first.change)}, and score by {in_stars}"
        opening = {
            "matters": f"Going without {PARTS[part]} {'costs most' if place == 0 else 'has a cost'}",
            "better without": f"The strategy overrates {PARTS[part]}, and does better without",
            "does not matter": f"Going without {PARTS[part]} makes no difference to speak of",
        }.get(_verdict(change))
        if opening:
            yield Finding(f"{opening}: {size}. {change.mark(second)}", 3 if place == 0 else 2)
    if undecided := [PARTS[part] for part, change in changes.items() if change.outcome == "undecided"]:
        yield Finding(f"The worth of {wording.listed(undecided)} is undecided. More games would tell.")
