"""The main question: which reaction rules are hardest?"""

from typing import Any

import polars as pl

from ....sim.runs import StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table
from .demands import answers
from .difficulty import DEFINITION, FORMATS, clearly_harder, difficulties, ranked, rule_tables

#: What each rule's name stands for. The rat is the cup.
_SITUATIONS = {
    "food-own-colour": "a food in its own colour",
    "food-wrong-colour": "a food in another's colour",
    "food-with-fly": "a food that the fly is on",
    "food-under-rat": "a food that the cup is on",
    "food-under-rat-and-fly": "a food that the cup and the fly are on",
    "fly": "a fly card, with the fly in the open",
    "fly-under-rat": "a fly card, with the fly under the cup",
    "rat": "a rat card, with no fly under the cup",
    "rat-with-fly": "a rat card, with the fly under the cup",
    "knock": "a food in its own colour, in the dessert",
}
_RESTS_ON_ASSUMPTIONS = "The ranking comes from simulated people, and rests on assumed delays."
_RESTS_ON_FIT = (
    "The ranking takes the fitted settings as exact. Its intervals leave out the doubt in the fit."
)
_MODEL_CAVEAT = (
    "No human data for this game is known. By default, reactions follow laboratory findings and assumed "
    "delays. `gamesim calibrate` fits them to your own playtests."
)


def difficulty_section(trial: StoredTrial, calibrated: bool = False) -> Section:
    table, wrong = rule_tables(trial)
    courses = table.partition_by("course")
    findings = [Finding(_hardest(rules.to_dicts()), 2.5) for rules in courses]
    findings += [Finding(text, 2.4) for text in _most_missed(courses[-1])]
    findings.append(Finding(f"{DEFINITION} {_RESTS_ON_FIT if calibrated else _RESTS_ON_ASSUMPTIONS}", 2.4))
    brief = table.select("course", "rule", "^difficulty.*$", "^error_rate.*$")
    note = (
        f"{DEFINITION} Every intended response counts, made or not. Overrides, lures and recalls follow from "
        "the rules alone. Frequency is the share of cards, and jackpot rate the share that nobody wins "
        "outright."
    )
    names = pl.DataFrame(list(_SITUATIONS.items()), schema=["rule", "situation"], orient="row")
    tables = [
        Table("rule_difficulty", "Rules, hardest first in each course", table, note, FORMATS, brief),
        Table("rule_names", "What each rule's name stands for", names),
        Table("wrong_responses", "The wrong responses that each rule draws", wrong, formats=FORMATS),
        *_by_profile(trial),
        Table("answers", "The right response to every card on every table", answers(trial.rules)),
    ]
    plots = [_difficulty_plot(table, findings[0].text), _errors_plot(courses[-1], wrong)]
    return Section(
        trial.game.name,
        "Which rules are hardest?",
        wording.basis(trial),
        findings,
        tables,
        plots,
        [] if calibrated else [_MODEL_CAVEAT],
    )


def seconds(row: dict[str, Any], name: str) -> str:
    return wording.figure_in(row, name, ".3f", "s")


def _hardest(rules: list[dict[str, Any]]) -> str:
    hardest, easiest = rules[0], rules[-1]
    if hardest["difficulty"] is None:
        return f"In the {hardest['course']} course nobody was ever right about {hardest['rule']}."
    text = f"In the {hardest['course']} course the hardest rule is {hardest['rule']} "
    text += f"({_SITUATIONS[hardest['rule']]}), with a difficulty of " + seconds(hardest, "difficulty")
    if len(rules) > 1:
        text += f", against {seconds(easiest, 'difficulty')} for the easiest, {easiest['rule']}"
    if close := [rule["rule"] for rule in rules[1:] if not clearly_harder(hardest, rule)]:
        rivals = wording.listed(close, "or") if len(close) < 3 else f"{len(close)} other rules"
        text += f". These games cannot tell it from {rivals}"
    return f"{text}."


def _most_missed(rules: pl.DataFrame) -> list[str]:
    return [
        f"In the {worst['course']} course {worst['rule']} drew the most errors, "
        f"{wording.share_in(worst, 'error_rate')} of responses. The commonest, "
        f"{wording.share_in(worst, 'share_of_errors')} of them: {worst['commonest_error']}."
        for worst in rules.drop_nulls("commonest_error").top_k(1, by=["error_rate", "rank"]).to_dicts()
    ]


def _by_profile(trial: StoredTrial) -> list[Table]:
    if len(set(trial.strategies)) == 1:
        return []
    table = ranked(difficulties(trial.table("reactions"), ("course", "strategy", "rule")), "strategy")
    return [Table("difficulty_by_profile", "The same ranking for each profile", table, DEFINITION, FORMATS)]


def in_plot_order(table: pl.DataFrame, key: pl.Expr) -> pl.DataFrame:
    """Every rule, by its mean `key`, in every course, so that the courses keep their order and colours."""
    rules = (
        table.group_by("rule", maintain_order=True).agg(order=key.mean()).sort("order", maintain_order=True)
    )
    grid = rules.join(
        table.select("course").unique(maintain_order=True), how="cross", maintain_order="left_right"
    )
    return grid.join(table, on=["rule", "course"], how="left", maintain_order="left")


def _difficulty_plot(table: pl.DataFrame, summary: str) -> Plot:
    def draw(ax: style.Axes) -> None:
        style.dots(ax, in_plot_order(table, -pl.col("difficulty")), "rule", "difficulty", by="course")
        ax.set(xlabel="Difficulty: seconds to decide, divided by accuracy", ylabel="Rule")

    return Plot(
        "rule_difficulty", "How hard each rule is, by course", f"A dot plot. {summary}", draw, (7.5, 4.8)
    )


def _errors_plot(rules: pl.DataFrame, wrong: pl.DataFrame) -> Plot:
    course = rules["course"][0]
    rates = wrong.join(
        rules.select("course", "rule", "error_rate"), on=["course", "rule"], maintain_order="left"
    )
    rates = rates.with_columns(rate=pl.col("share_of_errors") * pl.col("error_rate"))

    def draw(ax: style.Axes) -> None:
        if rates.height:
            style.heat_map(
                ax, rates, "wrong_response", "rule", "rate", spec=".1%", label="Share of all responses"
            )
        ax.set(xlabel="What the player does instead", ylabel="Rule")

    alt = f"A heat map of rules against wrong responses. {' '.join(_most_missed(rules))}"
    return Plot(
        "wrong_responses", f"The wrong responses that each rule draws, {course} course", alt, draw, (7.5, 5.2)
    )
