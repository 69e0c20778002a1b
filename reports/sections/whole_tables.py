"""Strategies in a co-operative or solo game: each plays a whole table, and all play the same deals."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

import polars as pl

from ...sim.runs import StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table, Verdict
from ..experiments.changes import frame_of
from ..measures import NamedMeasure, common_measures, sides_of
from ..statistics import Estimate, by_direction, difference, estimate, estimate_in, verdicts
from .audited import at_counts

Pair = tuple[StoredTrial, StoredTrial]


def table_measure(trial: StoredTrial) -> NamedMeasure:
    """What a table plays for."""
    return common_measures(trial)["win_rate" if sides_of(trial).has_winners else "score"]


def leads(pairs: Iterable[Pair]) -> list[Estimate]:
    """How far the first table of each pair is ahead of the second, on the deals that both played."""
    return [
        difference(other.table("players"), one.table("players"), table_measure(one).quantities[0])
        for one, other in pairs
    ]


def whole_table_ranking(trials: Sequence[StoredTrial]) -> Section:
    """A tournament's answer."""
    measure = table_measure(trials[0])
    found = {trial: estimate(trial.table("players"), measure.quantities[0]) for trial in trials}
    order = sorted(trials, key=lambda trial: -found[trial].value)
    pairings = _pairings(list(combinations(order, 2)), measure).drop("players")
    beaten = pairings.filter(pl.col("verdict") == "better")["strategy"].to_list()
    ranking = frame_of(
        [
            {"rank": place, "strategy": trial.strategies[0], **found[trial].columns(measure.name)}
            | {"beats": beaten.count(trial.strategies[0]), "deals": found[trial].deals}
            for place, trial in enumerate(order, start=1)
        ]
    )
    best, rivals = order[0].strategies[0], pairings.head(len(order) - 1)
    unbeaten = rivals.filter(pl.col("verdict") != "better")["other"].to_list()
    verdict = (
        f"is first, but does not clearly beat {wording.listed(unbeaten, 'or')}" if unbeaten else "is the best"
    )
    text = (
        f"{best} {verdict}: its {measure.title} is {measure.says(found[order[0]])}, a lead of "
        f"{measure.says_change(estimate_in(rivals.row(0, named=True), 'lead'))} over {rivals['other'][0]}."
    )

    def draw(ax: style.Axes) -> None:
        style.dots(ax, ranking, "strategy", measure.name, spec=measure.spec)
        ax.set(xlabel=measure.axis_label.capitalize(), ylabel="Strategy")

    games, title = sum(trial.games for trial in trials), f"The {measure.title} of each strategy"
    formats = {measure.name: measure.spec, "lead": f"+{measure.spec}"}
    return Section(
        trials[0].game.name,
        "Which strategy is best?",
        f"{wording.counted(games, 'game')}, {at_counts([trials[0].seats])}, "
        "each strategy at a table of its own on the same deals",
        findings=[Finding(text, 3, follow_up.with_more_games(order[0]) * ("undecided" in rivals["verdict"]))],
        verdicts=[
            measure.verdict(
                "Best strategy",
                "No clear best" if unbeaten else best,
                found[order[0]],
                "undecided" if "undecided" in rivals["verdict"] else "info",
                f"the {measure.title} of {best}",
            )
        ],
        tables=[
            Table(
                "ranking",
                f"{title}, and how many it clearly beats",
                ranking,
                "",
                formats,
                ranking.drop("deals"),
            ),
            Table("pairings", "Each table's lead over each lower one", pairings, "", formats),
        ],
        plots=[
            Plot("ranking", title, f"A dot plot. {text}", draw, (7.5, 2 + 0.3 * len(order)), headline=True)
        ],
    )


def whole_table_ladder(trials: Sequence[StoredTrial], main: StoredTrial, caveats: list[str]) -> Section:
    """An audit's skill ladder. At each player count, `trials` come weakest first."""
    measure = table_measure(main)
    table = _pairings([(up, down) for down, up in pairwise(trials) if up.seats == down.seats], measure)
    table = table.rename({"strategy": "stronger", "other": "weaker"})
    counts, ahead = at_counts(sorted({trial.seats for trial in trials})), (table["verdict"] == "better").sum()
    pays = "pays" if ahead == table.height else "pays on some rungs" if ahead else "is not shown to pay"
    verdict = (
        f"Skill {pays}: at {counts}, a table of the stronger strategy clearly does better on {ahead} of "
        f"{wording.counted(table.height, 'rung')}."
    )
    usual = [trial for trial in trials if trial.seats == main.seats] or trials
    each = wording.listed(
        f"{measure.says(estimate(trial.table('players'), measure.quantities[0]))} for {trial.strategies[0]}"
        for trial in usual
    )
    steps = f"At {at_counts([usual[0].seats])} the {measure.title} is {each}."

    def draw(ax: style.Axes) -> None:
        rows = table.with_columns(
            rung=pl.format("{} over {}", "stronger", "weaker"),
            table=pl.Series([at_counts([n]) for n in table["players"]]),
        )
        style.dots(ax, rows, "rung", "lead", by="table", spec=measure.spec, reference=0)
        ax.set_xlabel(f"The stronger table's {measure.axis_label}, less the weaker one's")

    games = wording.counted(sum(trial.games for trial in trials), "game")
    brief = table.filter(pl.col("players") == usual[0].seats).drop("players", "deals")
    note = f"Each strategy fills a table. The lead is in the {measure.title}, on the same deals."
    formats, at_main = {"lead": f"+{measure.spec}"}, f"The skill ladder at {at_counts([usual[0].seats])}"
    size = 7.5, 2.2 + 0.2 * table.height
    return Section(
        main.game.name,
        "Is it a game of skill?",
        f"{games} at {counts}, on the same deals",
        findings=[Finding(verdict, 2.8, ladder_command(main, table["verdict"])), Finding(steps, 2.3)],
        verdicts=[ladder_verdict(table["verdict"], "better")],
        tables=[Table("skill_ladder", "The skill ladder", table, note, formats, brief, at_main)],
        plots=[Plot("skill_ladder", "What each step up in skill gains", f"A dot plot. {steps}", draw, size)],
        assumptions=caveats,
    )


def ladder_verdict(rungs: pl.Series, ahead: str) -> Verdict:
    """From each rung's verdict. `ahead` is the one that says that the stronger strategy does better."""
    won = int((rungs == ahead).sum())
    figure, detail = (
        f"{won} of {wording.counted(len(rungs), 'pairing')}",
        "the stronger strategy is clearly ahead",
    )
    if won == len(rungs):
        return Verdict("Skill", "Pays", figure, "good", detail)
    if won:
        return Verdict("Skill", "Pays in part", figure, "info", detail)
    if "undecided" in rungs:
        return Verdict("Skill", "Undecided", figure, "undecided", detail)
    return Verdict("Skill", "Does not pay", figure, "problem", detail)


def ladder_command(main: StoredTrial, rungs: pl.Series) -> str:
    """Where a rung is open, more games. Where one is no step up, a player that learns what can be gained."""
    if "undecided" in rungs:
        return follow_up.with_more_games(main)
    if rungs.is_in(["better", "wins more"]).all():
        return ""
    return follow_up.follow_up(
        main, "learn" if follow_up.can_be_learned(main) else "tournament", strategies=()
    )


def _pairings(pairs: Sequence[Pair], measure: NamedMeasure) -> pl.DataFrame:
    found, rows = leads(pairs), []
    for (one, other), lead, judged in zip(pairs, found, verdicts(found, measure.margin(0)), strict=True):
        rows.append(
            {"players": one.seats, "strategy": one.strategies[0], "other": other.strategies[0]}
            | lead.columns("lead")
            | {"verdict": by_direction(judged, lead, "better", "level", "worse"), "deals": lead.deals}
        )
    return frame_of(rows)
