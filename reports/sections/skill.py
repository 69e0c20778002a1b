"""Skill and luck: the ladder of strategies, and how much the deal decides."""

from typing import Any

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ..content import style, wording
from ..content.document import Finding, Plot, Section, Table
from ..experiments.changes import frame_of, tagged
from ..measures import WIN_RATE, sides_of
from ..measures.sides import played_by_team, team_results
from ..statistics import (
    SHARE_MARGIN,
    Estimate,
    any_game_differs,
    by_direction,
    derived,
    edge,
    estimate_in,
    figures,
    interval,
    luck_of_the_deal,
    mean,
    share,
    verdicts,
)
from .audited import at_counts, audit_basis, audited_tables, table_cells
from .whole_tables import ladder_command, ladder_verdict, whole_table_ladder

_QUESTION = "Is it a game of skill?"
_WHY_NO_LUCK = {
    "dice": "other dice changed no game",
    "alike": "every game ended alike",
    "seat": "one seat always won",
}


def ladder_section(stored: StoredRun, main: StoredTrial) -> Section | None:
    """One stronger player at a table of the next weaker, rung by rung. None against a solo rival."""
    trials, players = tagged(stored, part="ladder"), main.tags["players"]
    deeper = ["`--deep` adds the slow search players to the skill ladder."] * stored.notes["deep_rungs_left"]
    if whole_tables := tagged(stored, part="whole table"):
        return whole_table_ladder(whole_tables, main, deeper)
    if players < 2 and not sides_of(main).together:
        return None
    if not trials:
        text = " ".join(["There is no skill ladder, as the game has only one quick strategy.", *deeper])
        return Section(main.game.name, _QUESTION, wording.basis(main), [Finding(text)])
    table = _rungs(trials)
    usual, by_team = table.filter(pl.col("players") == players), all(map(played_by_team, trials))
    who = "team" if by_team else "player"
    findings = [
        Finding(_ladder_verdict(table, who), 2.8, ladder_command(main, table["verdict"])),
        Finding(_ladder_steps(usual, players, by_team), 1.9),
    ]

    def draw(ax: style.Axes) -> None:
        rows = table.with_columns(
            (pl.col("win_rate", "win_rate_low", "win_rate_high") - pl.col("even")).name.keep(),
            rung=pl.format("{} against {}" if by_team else "{} among {}", "stronger", "weaker"),
            table=pl.format("{} players", "players"),
        )
        style.dots(ax, rows, "rung", "win_rate", by="table", spec=".0%", reference=0)
        ax.set_xlabel(f"The stronger {who}'s win rate, less an even share")

    counts = at_counts(table["players"].unique().sort().to_list())
    games = wording.counted(sum(trial.games for trial in trials), "game")
    height = 2 + 0.14 * table.height + 0.2 * usual.height
    return Section(
        main.game.name,
        _QUESTION,
        f"{games} at {counts}, {'teams' if by_team else 'seats'} rotated on the same deals",
        findings=findings,
        tables=[
            Table(
                "skill_ladder",
                "The skill ladder",
                table,
                "Each team plays one strategy, and they change sides."
                if by_team
                else "One player of the stronger strategy sits at a table of the weaker one.",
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
        verdicts=[ladder_verdict(table["verdict"], "wins more")],
    )


def _rungs(trials: list[StoredTrial]) -> pl.DataFrame:
    rows: list[dict[str, Any]] = []
    edges = []
    for trial in trials:
        stronger, weaker = trial.strategies[:2]
        wins, even, lead = stronger_side(trial)
        edges.append(lead)
        cells = {"players": trial.seats, "stronger": stronger, "weaker": weaker}
        rows.append(cells | wins.columns("win_rate") | {"even": even})
    for row, lead, judged in zip(rows, edges, verdicts(edges, SHARE_MARGIN), strict=True):
        row |= {"verdict": by_direction(judged, lead, "wins more", "level", "wins less"), "deals": lead.deals}
    return frame_of(rows)


def stronger_side(trial: StoredTrial) -> tuple[Estimate, float, Estimate]:
    """The stronger player's or team's win rate, the even share, and the one less the other."""
    is_stronger, win = pl.col("strategy") == trial.strategies[0], pl.col("win")
    if sides_of(trial).has_even_share:
        [[wins]] = figures([trial.table("players")], [[share(win, is_stronger)]])[()]
        return interval(wins), 1 / trial.seats, interval(wins.less(1 / trial.seats))
    # The strategies change sides within a deal, so equal ones would each get the mean of the deal.
    rows = derived(team_results, trial.table("players")) if played_by_team(trial) else trial.table("players")
    even = win.mean().over("deal")
    quantities = [share(win, is_stronger), mean(even, is_stronger), edge(win - even, is_stronger)]
    [[wins, mean_even, lead]] = figures([rows], [quantities])[()]
    return interval(wins), mean_even.value, interval(lead)


def _ladder_verdict(table: pl.DataFrame, who: str) -> str:
    counts = at_counts(table["players"].unique().sort().to_list())
    ahead = (table["verdict"] == "wins more").sum()
    if ahead == table.height:
        return f"Skill pays: on every rung, at {counts}, the stronger {who} wins more than its share."
    endings = {
        "wins less": "it wins less in {}",
        "level": "it is level in {}",
        "undecided": "{} would take more games",
    }
    rest = [
        text.format(count) for word, text in endings.items() if (count := (table["verdict"] == word).sum())
    ]
    return (
        f"Skill {'pays on some rungs' if ahead else 'is not shown to pay'}: at {counts}, the stronger {who} "
        f"wins more than its share in {ahead} of {wording.counted(table.height, 'pairing')}; "
        f"{wording.listed(rest)}."
    )


def _ladder_steps(rungs: pl.DataFrame, players: int, by_team: bool) -> str:
    one = "a team of" if by_team else "one"
    steps = [
        f"{one} {row['stronger']} wins {wording.share_in(row, 'win_rate')} against {row['weaker']}"
        for row in rungs.iter_rows(named=True)
    ]
    evens = [wording.percent(even) for even in rungs["even"]]
    if len(set(evens)) == 1:
        return f"At {at_counts([players])}, where {evens[0]} is even, {'; '.join(steps)}."
    steps = [f"{step}, where {even} is even" for step, even in zip(steps, evens, strict=True)]
    return f"At {at_counts([players])}, {'; '.join(steps)}."


def luck_section(stored: StoredRun, main: StoredTrial) -> Section | None:
    """Each deal played twice, with only the strategies' dice changed. None where nobody can win."""
    replays = tagged(stored, part="luck")
    if not (replays and sides_of(main).has_winners):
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
            else "not defined: every game ends alike"
            if sides_of(first).together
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
    luck = estimate_in(table.filter(pl.col("players") == main.tags["players"]).row(0, named=True), "luck")
    answer = (
        "Mostly the deal" if luck.low > 0.5 else "Mostly the play" if luck.high < 0.5 else "Deal and play"
    )

    def draw(ax: style.Axes) -> None:
        style.dots(ax, defined, "players", "luck", by="strategy", spec=".0%")
        ax.set(
            xlabel="Share of the variance in who wins that lies between deals",
            ylabel="Players",
            xlim=(0, 1),
        )

    note = "At 100% the deal alone decides who wins. The rest lies with the players' dice."
    brief = defined.filter(pl.col("strategy") == pl.col("strategy").first()).drop("remark", "deals")
    return Section(
        main.game.name,
        "How much does the deal decide?",
        audit_basis(audited_tables(stored), replays[0].games) + ", each deal played twice",
        findings=[Finding(text, 2.2 if luck.known else 1.2)],
        tables=[
            Table("luck", "Luck of the deal", table, note, {"luck": ".1%"}, brief if brief.height else None)
        ],
        plots=[Plot("luck", "Luck of the deal", f"A dot plot. {text}", draw)] if defined.height else [],
        verdicts=[WIN_RATE.verdict("Luck", answer, luck, of="of who wins lies with the deal")] * luck.known,
    )


def _luck_sentence(row: dict[str, Any], is_first: bool) -> str:
    found = estimate_in(row, "luck")
    if not found.known:
        why = next(why for word, why in _WHY_NO_LUCK.items() if word in row["remark"])
        return f"Luck of the deal is not defined for {row['strategy']}, as {why}."
    part = wording.percent(*found.with_ends)
    if not is_first:
        return f"With {row['strategy']} it is {part}."
    where = at_counts([row["players"]])
    return f"At {where} with {row['strategy']}, the deal accounts for {part} of the variance in who wins."
