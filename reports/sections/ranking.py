"""A tournament's ratings and pairings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table, Verdict
from ..experiments.changes import frame_of
from ..measures import WIN_RATE
from ..measures.sides import played_by_team, team_results
from ..statistics import (
    SHARE_MARGIN,
    Estimate,
    Figure,
    by_direction,
    derived,
    figures,
    interval,
    ratings,
    share,
    verdicts,
)

Pair = tuple[int, int]


def pairing_shares(trials: Sequence[StoredTrial], labels: Sequence[str]) -> dict[Pair, Figure]:
    """For each pair of entrants, the first one's share of the wins."""
    tables: dict[Pair, list[pl.LazyFrame]] = defaultdict(list)
    for trial in trials:
        first, second = trial.tags["pair"]
        tables[first, second].append(trial.table("players"))

    by_team = all(map(played_by_team, trials))

    def sides(*parts: pl.LazyFrame) -> pl.LazyFrame:
        """A team counts once, whatever its size. Where teams are mixed, each strategy does."""
        rows = list(map(team_results, parts) if by_team else parts)
        if trials[0].by_team and not by_team:
            rows = [part.with_columns(pl.col("win") / pl.len().over("game", "strategy")) for part in rows]
        return pl.concat(part.select("deal", "strategy", "win") for part in rows)

    sources = [derived(sides, *frames) for frames in tables.values()]
    won = [[share(pl.col("win") * (pl.col("strategy") == labels[first]), per="win")] for first, _ in tables]
    return {pair: found for pair, [found] in zip(tables, figures(sources, won, whole=True)[()], strict=True)}


def ranking_section(stored: StoredRun) -> Section:
    """Ratings, the table of pairings, and whether they agree, for the trials that `tournament` stored."""
    labels, trials = stored.notes["entrants"], [trial for trial in stored.trials if "pair" in trial.tags]
    by_team = all(map(played_by_team, trials))
    shares = pairing_shares(trials, labels)
    rated = ratings(shares)
    order = sorted(range(len(labels)), key=lambda entrant: -rated[entrant].value)
    wins, outcomes = _pairings(shares)

    ranking = frame_of(
        [
            {"rank": place + 1, "strategy": labels[entrant], **rated[entrant].columns("rating")}
            | {"beats": sum(outcomes[entrant, other] == "better" for other in order if other != entrant)}
            | {"deals": rated[entrant].deals}
            for place, entrant in enumerate(order)
        ]
    )
    pairings = frame_of(
        [
            {"strategy": labels[one], "opponent": labels[other], **wins[one, other].columns("share_of_wins")}
            | {"verdict": outcomes[one, other], "deals": wins[one, other].deals}
            for one, other in permutations(order, 2)
        ]
    )
    neighbours = pairings[[place * len(order) for place in range(len(order) - 1)]].drop("deals")

    def draw_ratings(ax: style.Axes) -> None:
        style.dots(ax, ranking, "strategy", "rating")
        ax.set(xlabel="Rating (400 more wins ten times as often)", ylabel="Strategy")

    def draw_pairings(ax: style.Axes) -> None:
        own = pl.DataFrame({"strategy": ranking["strategy"], "opponent": ranking["strategy"]})
        cells = pl.concat([own, pairings], how="diagonal")
        label = "The row's share of the wins"
        style.heat_map(
            ax, cells, "opponent", "strategy", "share_of_wins", spec=".0%", centre=0.5, label=label
        )
        ax.set(xlabel="Opponent", ylabel="Strategy")

    findings = [_winner(labels, order, wins, outcomes), *_consistency(labels, order, outcomes)]
    if "undecided" in (outcomes[order[0], other] for other in order[1:]):
        findings[0] = replace(findings[0], command=follow_up.with_more_games(trials[0]))
    games = wording.counted(sum(trial.games for trial in trials), "game")
    ranked = f"From the top: {wording.listed(ranking['strategy'])}."
    return Section(
        trials[0].game.name,
        "Which strategy is best?",
        f"{games} in {wording.counted(len(shares), 'pairing')}, {trials[0].seats} players, "
        f"{'a strategy to each team, and sides changed' if by_team else 'seats rotated'} on the same deals",
        findings=findings,
        tables=[
            Table(
                "ranking",
                "Ratings on Elo's scale, and how many opponents each clearly beats",
                ranking,
                "Ratings average 0. A lead of 200 stands for about three wins in four.",
                {"rating": "+,.0f"},
                ranking.drop("deals"),
            ),
            Table(
                "pairings",
                "Pairings",
                pairings,
                f"Each has half of the {'teams' if by_team else 'seats'}, so 50% is even. "
                "Level is within 1 percentage point of that.",
                {"share_of_wins": ".1%"},
                neighbours,
                "Each against the next in rank",
            ),
        ],
        plots=[
            Plot("ranking", "Each strategy's rating", f"A dot plot. {ranked}", draw_ratings, headline=True),
            Plot("pairings", "Who beats whom", f"A heat map of each pairing. {ranked}", draw_pairings),
        ],
        verdicts=_verdicts(labels, order, wins, outcomes),
    )


def _pairings(shares: dict[Pair, Figure]) -> tuple[dict[Pair, Estimate], dict[Pair, str]]:
    """Each pairing's share of the wins and its verdict, seen from both sides."""
    leads = [interval(found.less(0.5)) for found in shares.values()]
    wins, outcomes = {}, {}
    for (one, other), lead, judged in zip(shares, leads, verdicts(leads, SHARE_MARGIN), strict=True):
        wins[one, other] = interval(shares[one, other])
        wins[other, one] = wins[one, other].scaled(-1, plus=1)
        outcomes[one, other] = by_direction(judged, lead, "better", "level", "worse")
        outcomes[other, one] = by_direction(judged, lead, "worse", "level", "better")
    return wins, outcomes


def _closest(order: list[int], wins: dict[Pair, Estimate]) -> int:
    """The opponent against which the highest in rating does worst."""
    best, *rest = order
    return min(rest, key=lambda other: (not wins[best, other].known, wins[best, other].value))


def _verdicts(
    labels: list[str], order: list[int], wins: dict[Pair, Estimate], outcomes: dict[Pair, str]
) -> list[Verdict]:
    best, closest = order[0], _closest(order, wins)
    results = {outcomes[best, other] for other in order[1:]}
    first = WIN_RATE.verdict(
        "Best strategy",
        labels[best] if results == {"better"} else "No clear best",
        wins[best, closest],
        "undecided" if "undecided" in results else "info",
        f"{labels[best]} against {labels[closest]}",
    )
    beats = {pair for pair, outcome in outcomes.items() if outcome == "better"}
    figure = f"{len(beats)} of {wording.counted(len(outcomes) // 2, 'pairing')}"
    is_in_order = all(order.index(one) < order.index(other) for one, other in beats)
    answer = "Goes in a circle" if _circle(order, beats) else "No upsets" if is_in_order else "Has upsets"
    return [first, *[Verdict("The ranking", answer, figure, detail="have a clear winner")] * (len(order) > 2)]


def _winner(
    labels: list[str], order: list[int], wins: dict[Pair, Estimate], outcomes: dict[Pair, str]
) -> Finding:
    best, *rest = order
    unbeaten = [labels[other] for other in rest if outcomes[best, other] != "better"]
    closest = _closest(order, wins)
    found = wins[best, closest]
    if not found.known:
        return Finding(f"Nobody won a game between {labels[best]} and {labels[closest]}.", 3)
    takes = f"it takes {wording.percent(*found.with_ends)} of the wins, where 50% is even"
    if not unbeaten:
        rival = f"its closest rival, {labels[closest]}," if len(rest) > 1 else labels[closest]
        return Finding(f"{labels[best]} is the best: against {rival} {takes}.", 3)
    return Finding(
        f"{labels[best]} rates highest, but does not clearly beat {wording.listed(unbeaten, 'or')}. "
        f"Against {labels[closest]} {takes}.",
        3,
    )


def _consistency(labels: list[str], order: list[int], outcomes: dict[Pair, str]) -> list[Finding]:
    beats = {pair for pair, outcome in outcomes.items() if outcome == "better"}
    if circle := _circle(order, beats):
        chain = ", which beats ".join(labels[entrant] for entrant in [*circle[1:], circle[0]])
        return [
            Finding(
                f"The results are not transitive: {labels[circle[0]]} beats {chain}. "
                "Trust the pairings over the ratings.",
                3,
            )
        ]
    upsets = sorted(
        f"{labels[one]} beats {labels[other]}"
        for one, other in beats
        if order.index(one) > order.index(other)
    )
    if upsets:
        return [Finding(f"Against the order of the ratings, {wording.listed(upsets)}.", 2.5)]
    return [Finding("No pairing clearly goes against the ranking.", 1.5)] if len(order) > 2 else []


def _circle(order: list[int], beats: set[Pair]) -> list[int] | None:
    """The shortest chain of wins that comes back to its start."""
    chains = [[entrant] for entrant in order]
    for _ in order:
        if closed := next((chain for chain in chains if (chain[-1], chain[0]) in beats), None):
            return closed
        longer = ([*chain, other] for chain in chains for other in order if (chain[-1], other) in beats)
        chains = list({(chain[0], chain[-1]): chain for chain in longer}.values())
    return None
