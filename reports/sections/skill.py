"""Skill and luck: the ladder of strategies, and how much the deal decides."""

from typing import TYPE_CHECKING, Any

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from .. import style, wording
from ..document import Finding, Plot, Section, Table
from ..experiments.changes import frame_of, tagged
from ..statistics import (
    SHARE_MARGIN,
    Estimate,
    any_game_differs,
    estimate_in,
    figures,
    interval,
    luck_of_the_deal,
    share,
    verdicts,
)
from .audited import at_counts, audit_basis, audited_tables, table_cells

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_QUESTION = "Is it a game of skill?"


def ladder_section(stored: StoredRun, main: StoredTrial) -> Section | None:
    """One stronger player at a table of the next weaker, rung by rung. None for a game played alone."""
    trials, players = tagged(stored, part="ladder"), main.tags["players"]
    deeper = ["`--deep` adds the slow search players to the skill ladder."] * stored.notes["deep_rungs_left"]
    if players < 2:
        return None
    if not trials:
        text = " ".join(["There is no skill ladder, as the game has only one quick strategy.", *deeper])
        return Section(main.game.name, _QUESTION, wording.basis(main), [Finding(text)])
    table = _rungs(trials)
    usual = table.filter(pl.col("players") == players)
    findings = [Finding(_ladder_verdict(table), 2.8), Finding(_ladder_steps(usual, players), 2.3)]

    def draw(ax: "Axes") -> None:
        rows = table.with_columns(
            (pl.col("win_rate", "win_rate_low", "win_rate_high") - pl.col("even")).name.keep(),
            rung=pl.format("{} among {}", "stronger", "weaker"),
            table=pl.format("{} players", "players"),
        )
        style.dots(ax, rows, "rung", "win_rate", by="table", spec=".0%", reference=0)
        ax.set_xlabel("The stronger player's win rate, less an even share")

    counts = at_counts(table["players"].unique().sort().to_list())
    games = wording.counted(sum(trial.games for trial in trials), "game")
    height = 2 + 0.14 * table.height + 0.2 * usual.height
    return Section(
        main.game.name,
        _QUESTION,
        f"{games} at {counts}, seats rotated on the same deals",
        findings=findings,
        tables=[
            Table(
                "skill_ladder",
                "The skill ladder",
                table,
                "One player of the stronger strategy sits at a table of the weaker one.",
                {"win_rate": ".1%", "even": ".1%"},
                usual.drop("players", "deals", "even"),
                f"The skill ladder at {at_counts([players])}",
            )
        ],
        plots=[
            Plot(
                "skill_ladder",
                "What each step up in skill wins",
                f"A dot plot. {findings[1].text}",
                draw,
                (7.5, height),
            )
        ],
        assumptions=deeper,
    )


def _rungs(trials: list[StoredTrial]) -> pl.DataFrame:
    rows: list[dict[str, Any]] = []
    edges = []
    for trial in trials:
        stronger, weaker = trial.strategies[:2]
        [[wins]] = figures([trial.table("players")], [[share("win", pl.col("strategy") == stronger)]])[()]
        edges.append(interval(wins.less(1 / trial.seats)))
        cells = {"players": trial.seats, "stronger": stronger, "weaker": weaker}
        rows.append(cells | interval(wins).columns("win_rate") | {"even": 1 / trial.seats})
    for row, edge, judged in zip(rows, edges, verdicts(edges, SHARE_MARGIN), strict=True):
        side = "wins more" if edge.value > 0 else "wins less"
        row |= {"verdict": {"imbalanced": side, "balanced": "level"}.get(judged, judged), "deals": edge.deals}
    return frame_of(rows)


def _ladder_verdict(table: pl.DataFrame) -> str:
    counts = at_counts(table["players"].unique().sort().to_list())
    ahead = (table["verdict"] == "wins more").sum()
    if ahead == table.height:
        return f"Skill pays: on every rung, at {counts}, the stronger player wins more than its share."
    endings = {
        "wins less": "it wins less in {}",
        "level": "it is level in {}",
        "undecided": "{} would take more games",
    }
    rest = [
        text.format(count) for word, text in endings.items() if (count := (table["verdict"] == word).sum())
    ]
    return (
        f"Skill {'pays on some rungs' if ahead else 'is not shown to pay'}: at {counts}, the stronger player "
        f"wins more than its share in {ahead} of {wording.counted(table.height, 'pairing')}; "
        f"{wording.listed(rest)}."
    )


def _ladder_steps(rungs: pl.DataFrame, players: int) -> str:
    steps = []
    for row in rungs.iter_rows(named=True):
        wins = wording.percent(row["win_rate"], row["win_rate_low"], row["win_rate_high"])
        steps.append(f"one {row['stronger']} wins {wins} against {row['weaker']}")
    return f"At {at_counts([players])}, where {wording.percent(1 / players)} is even, {'; '.join(steps)}."


def luck_section(stored: StoredRun, main: StoredTrial) -> Section | None:
    """Each deal played twice, with only the strategies' dice changed. None where nobody has an opponent."""
    replays = tagged(stored, part="luck")
    if not replays:
        return None
    rows = []
    for replay in replays:
        [first] = tagged(stored, part="table", players=replay.tags["players"], opinion=replay.tags["opinion"])
        pair = first.table("players"), replay.table("players")
        found = luck_of_the_deal(*pair) if any_game_differs(*pair) else None
        remark = (
            "not defined: rolls no dice"
            if found is None
            else ""
            if found.known
            else "not defined: one seat always wins"
        )
        rows.append(
            table_cells(first)
            | (found or Estimate()).columns("luck")
            | {"remark": remark, "deals": found.deals if found else 0}
        )
    table = frame_of(rows)
    usual = table.filter(pl.col("players") == main.tags["players"]).iter_rows(named=True)
    text = " ".join(_luck_sentence(row, place == 0) for place, row in enumerate(usual))
    defined = table.drop_nulls("luck")

    def draw(ax: "Axes") -> None:
        style.dots(ax, defined, "players", "luck", by="strategy", spec=".0%")
        ax.set(
            xlabel="Share of the variance in who wins that lies between deals",
            ylabel="Players",
            xlim=(-0.02, 1.02),
        )

    note = "At 100% the deal alone decides who wins. The rest lies with the players' dice."
    brief = defined.filter(pl.col("strategy") == pl.col("strategy").first()).drop("remark", "deals")
    return Section(
        main.game.name,
        "How much does the deal decide?",
        audit_basis(audited_tables(stored), replays[0].games) + ", each deal played twice",
        findings=[Finding(text, 2.2)],
        tables=[
            Table("luck", "Luck of the deal", table, note, {"luck": ".1%"}, brief if brief.height else None)
        ],
        plots=[Plot("luck", "Luck of the deal", f"A dot plot. {text}", draw)] if defined.height else [],
    )


def _luck_sentence(row: dict[str, Any], is_first: bool) -> str:
    found = estimate_in(row, "luck")
    if not found.known:
        why = "other dice changed no game" if "dice" in row["remark"] else "one seat always won"
        return f"Luck of the deal is not defined for {row['strategy']}, as {why}."
    part = wording.percent(found.value, found.low, found.high)
    if not is_first:
        return f"With {row['strategy']} it is {part}."
    where = at_counts([row["players"]])
    return f"At {where} with {row['strategy']}, the deal accounts for {part} of the variance in who wins."
