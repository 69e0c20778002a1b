"""Co-operative and solo games: how the table does, at each player count."""

from collections.abc import Sequence

from ...sim.runs import StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table
from ..measures import common_measures, estimate_measures, sides_of
from ..statistics import Estimate
from .audited import at_counts, counts_basis, measures_by_table, second_opinion


def together_section(main: StoredTrial, trials: Sequence[StoredTrial]) -> Section | None:
    """The win rate or, for a table that cannot win, the score. `trials` are `main` and the other counts'."""
    sides = sides_of(main)
    if not sides.together:
        return None
    # A game may be co-operative at some counts only, as when a larger table has a traitor.
    trials = sorted((trial for trial in trials if sides_of(trial).together), key=lambda trial: trial.seats)
    names = ["win_rate"] * sides.has_winners + ["score"] * any(sides_of(one).has_scores for one in trials)
    measures = common_measures(main)
    headline = measures[names[0]]
    found = {trial: estimate_measures(trial, names, registry=common_measures(trial)) for trial in trials}
    table = measures_by_table(found, names)

    def says(trial: StoredTrial) -> str:
        return headline.says(found[trial][headline.name])

    who = "The player" if main.seats == 1 else f"At {at_counts([main.seats])} the table"
    text = f"{who} wins {says(main)} of games." if sides.has_winners else f"{who} averages {says(main)}."
    if second := second_opinion(main, trials):
        text += f" With {second.strategies[0]}: {says(second)}."
    findings = [Finding(text, 3)]
    alike = [trial for trial in trials if set(trial.strategies) == set(main.strategies)]
    if len(alike) > 1:
        each = wording.listed(
            f"{headline.amount(found[trial][headline.name].value)} at {trial.seats}" for trial in alike
        )
        findings.append(Finding(f"By player count, the {headline.title} is {each}.", 2.8))

    def draw(ax: style.Axes) -> None:
        style.dots(ax, table, "players", headline.name, by="strategy", spec=headline.spec)
        ax.set(xlabel=headline.axis_label.capitalize(), ylabel="Players")
        if sides.has_winners:
            ax.set_xlim(0, 1)

    never_won = sides.has_winners and main.seats > 1 and found[main]["win_rate"].value == 0
    if never_won and follow_up.can_be_learned(main):
        findings[0] = Finding(text, 3, follow_up.follow_up(main, "learn", strategies=()))
    own, subject = found[main][headline.name], "Difficulty" if sides.has_winners else "The table's score"
    answer = _how_often(own) if sides.has_winners else "On average"
    glance = headline.verdict(
        subject, answer, own, of=f"{at_counts([main.seats])}, {wording.lineup(main.strategies)}"
    )
    caveat = "Nobody won any game, so the players are taken to be on one side. Try a stronger --strategy."
    title, formats = f"The {headline.title} by player count", {name: measures[name].spec for name in names}
    return Section(
        main.game.name,
        "How often is the game won?" if sides.has_winners else "How well does the table do?",
        counts_basis(main, trials),
        findings=findings,
        tables=[
            Table("by_player_count", title, table, formats=formats, brief=table if len(trials) > 1 else None)
        ],
        plots=[Plot("by_player_count", title, f"A dot plot. {text}", draw, (7.5, 2 + 0.25 * len(trials)))],
        assumptions=[caveat] * never_won,
        verdicts=[glance],
    )


def _how_often(wins: Estimate) -> str:
    if wins.value in (0, 1):
        return "Always won" if wins.value else "Never won"
    return "Mostly won" if wins.low > 0.5 else "Mostly lost" if wins.high < 0.5 else "Won or lost"
