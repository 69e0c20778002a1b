"""Who wins, by team."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from ...sim.runs import StoredTrial
from ...sim.steps.telling import team_in_words
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table
from ..experiments.robustness import robust_mark
from ..measures import common_measures, estimate_measures, sides_of
from ..measures.sides import team_results
from ..statistics import (
    CONFIDENCE,
    SHARE_MARGIN,
    Estimate,
    derived,
    estimate_in,
    estimate_table,
    mean,
    rivals_of_best,
    share,
    simultaneous,
    verdict,
)
from .audited import at_counts, counts_basis, second_opinion, with_table_cells
from .gaps import gap_finding, gap_verdict

_MOST_IN_BRIEF = 12
_NOTE = (
    "The intervals hold for all teams of a table at once. A team's win rate is over the games that have it, "
    "and a shared win is split. Its size and score are its members' mean number and score."
)


def team_section(main: StoredTrial, trials: Sequence[StoredTrial]) -> Section | None:
    """None for a game without rival teams. `trials` are `main`, and any of other counts and strategies."""
    trials = [trial for trial in trials if sides_of(trial).teams and not sides_of(trial).together]
    if not trials:
        return None
    trials.sort(key=lambda trial: trial.seats)
    firsts = [trial for trial in trials if set(trial.strategies) == set(main.strategies)] or trials
    level = simultaneous(CONFIDENCE, len(firsts))
    rates = {trial: _rates(trial) for trial in trials}
    gaps = {
        trial: estimate_measures(trial, ["team_gap"], level, common_measures(trial))["team_gap"]
        for trial in trials
    }
    findings = []
    for trial in sorted(firsts, key=lambda trial: trial is not main):
        judged, text = verdict(gaps[trial], SHARE_MARGIN), _sentence(rates[trial], gaps[trial])
        if len(firsts) > 1:
            text = f"At {at_counts([trial.seats])}, {text[0].lower()}{text[1:]}"
        mark = ""
        if (second := second_opinion(trial, trials)) and judged != "undecided":
            same_way = judged == "balanced" or rates[second]["team"][0] == rates[trial]["team"][0]
            holds = same_way and verdict(gaps[second], SHARE_MARGIN) == judged
            mark = robust_mark(second, holds, _ends(rates[second]))
        finding = gap_finding(trial, "team_gap", gaps[trial], text, trial is main)
        findings.append(replace(finding, text=wording.sentences(finding.text, mark)))
    usual = main if main in firsts else firsts[0]
    teams, order = sides_of(usual).teams, rates[usual]["team"]
    if teams and teams.keep_their_seats:
        findings.append(
            Finding("The teams keep their seats, so a team's edge is also that of its seats.", 1.6)
        )
    table = pl.concat(rates.values())
    shown = pl.concat(rates[trial] for trial in firsts)
    words = {team: team_in_words(team) for team in table["team"]}

    def draw(ax: style.Axes) -> None:
        rows = shown.with_columns(
            table=pl.format("{} players", "players"), team=pl.col("team").replace(words)
        )
        style.dots(ax, rows, "team", "win_rate", by="table" if len(firsts) > 1 else None, spec=".0%")
        ax.set(xlabel="Win rate", ylabel="Team", xlim=(0, 1))

    brief = shown.select(*["players"] * (len(firsts) > 1), "team", "size", "^win_rate.*$").head(
        _MOST_IN_BRIEF
    )
    formats = {"win_rate": ".1%", "score": ",.2f", "size": ".3g"}
    size = 7.5, 2 + 0.2 * shown.height
    return Section(
        main.game.name,
        "Are the teams balanced?",
        counts_basis(main, trials),
        findings=findings,
        tables=[Table("teams", "Win rate by team", table, _NOTE, formats, brief, labels={"team": words})],
        plots=[Plot("teams", "Win rate by team", f"A dot plot. {findings[0].text}", draw, size)],
        verdicts=[
            gap_verdict("Teams", gaps[usual], " over ".join(map(team_in_words, (order[0], order[-1]))))
        ],
    )


def _rates(trial: StoredTrial) -> pl.DataFrame:
    """A row for each team, best first."""
    teams = sides_of(trial).teams
    assert teams is not None
    rows = derived(lambda players: team_results(players).with_columns(teams.name), trial.table("players"))
    quantities = {"size": mean("size"), "win_rate": share("win"), "score": mean("score")}
    table = estimate_table(rows, quantities, "team", together=True).drop("size_low", "size_high")
    return with_table_cells(table, trial).sort("win_rate", descending=True, maintain_order=True)


def _ends(rates: pl.DataFrame) -> str:
    ends = rates.row(0, named=True), rates.row(-1, named=True)
    return " against ".join(
        f"{wording.percent(row['win_rate'])} for {team_in_words(row['team'])}" for row in ends
    )


def _sentence(rates: pl.DataFrame, gap: Estimate) -> str:
    size = wording.points(*gap.with_ends, signed=False)
    found = {row["team"]: estimate_in(row, "win_rate") for row in rates.iter_rows(named=True)}
    rivals = [
        team_in_words(team) for team in rivals_of_best(found, rates["team"][0]) if team != rates["team"][-1]
    ]
    close = f" The best cannot be told from {wording.some(rivals, conjunction='or')}." * bool(rivals)
    return {
        "imbalanced": f"Win rates are imbalanced by team: {_ends(rates)}, a gap of {size}.{close}",
        "balanced": f"Win rates are balanced by team: {_ends(rates)}, a gap of {size}.",
        "undecided": f"Balance by team is undecided: {_ends(rates)}, a gap of {size}. More games would tell.",
    }[verdict(gap, SHARE_MARGIN)]
