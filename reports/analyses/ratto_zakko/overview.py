"""The main question: which reaction rules are hardest?"""

from typing import Any

import polars as pl

from ....sim.ratto_zakko.terms import SLIP_WORDS, Slip
from ....sim.runs import StoredTrial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table, Verdict
from ...content.follow_up import follow_up
from .demands import answers
from .difficulty import DEFINITION, FORMATS, close_to_highest, difficulties, ranked, rule_tables
from .rule_words import LABELS, SHORT, SITUATIONS, with_short_names

_MOST_NAMED = 2
_RESTS_ON_FIT = (
    "The ranking takes the fitted settings as exact. Its intervals leave out the doubt in the fit."
)
_UNCHECKED = (
    "This ranking is a model's, and was not checked against people playing this game. The model is fitted to "
    "laboratory colour-naming times, and its delays for each kind of thinking are assumed."
)
_METHODS = (
    f"{DEFINITION} Every intended response counts, made or not.",
    "The hardest rule, and the one with most errors, are compared with each other rule of the course, deal "
    "by deal, with a correction for the number of pairs. Those that they cannot be told from are named.",
)
_MODEL_METHOD = (
    "The profiles are one model of people at different ages, so none is a second opinion on another, and no "
    "finding is called robust. `gamesim audit` tries each assumption at its other values, and "
    "`gamesim calibrate` fits them to your own playtests."
)


def difficulty_section(trial: StoredTrial, calibrated: bool = False) -> Section:
    """The findings, the verdicts and the first plot are of the last course, which has the most rules."""
    table, wrong = rule_tables(trial)
    *earlier, last = table.partition_by("course")
    hardest, verdict, answer = _hardest(trial, last)
    missed = _most_missed(trial, last)
    findings = [Finding(hardest, 2.7), *(finding for finding, _ in missed)]
    verdicts = [verdict, *(verdict for _, verdict in missed)]
    for rules in earlier:
        is_other = rules["rule"][0] != last["rule"][0]
        findings.append(Finding(_hardest(trial, rules)[0], 2.3 if is_other else 1.8))
    if calibrated:
        findings.append(Finding(_RESTS_ON_FIT, 2.4))
    else:
        in_audit = trial._run.command == "audit"
        findings.append(Finding(_UNCHECKED, 2.4, "" if in_audit else follow_up(trial, "audit")))
        assumed = wording.counted(sum(each.status == "assumed" for each in trial.settings), "assumed setting")
        verdicts.append(
            Verdict("Checked on people", "Not yet", assumed, "undecided", "the players are a model")
        )
    note = (
        "Overrides, lures and recalls follow from the rules alone. Frequency is the share of cards, and "
        "jackpot rate the share that nobody wins outright."
    )
    names = pl.DataFrame(list(SITUATIONS.items()), schema=["rule", "situation"], orient="row")
    tables = [
        Table(
            "rule_difficulty",
            "Rules, hardest first in each course",
            table,
            note,
            FORMATS,
            last.select("rule", "^difficulty.*$", "^error_rate.*$"),
            f"Rules of the {last['course'][0]} course, hardest first",
            headings={"difficulty": "Difficulty (s)"},
            labels=LABELS,
        ),
        Table("rule_names", "What each rule's name in the files stands for", names),
        Table(
            "wrong_responses",
            "The wrong responses that each rule draws",
            wrong,
            formats=FORMATS,
            labels=LABELS,
        ),
        *_by_profile(trial),
        Table(
            "answers", "The right response to every card on every table", answers(trial.rules), labels=LABELS
        ),
    ]
    plots = [
        _hardest_plot(last, answer, hardest, trial._run.command == "run"),
        _difficulty_plot(table, hardest),
        _errors_plot(last, wrong, " ".join(finding.text for finding, _ in missed)),
    ]
    return Section(
        trial.game.name,
        "Which rules are hardest?",
        wording.basis(trial),
        findings,
        tables,
        plots,
        verdicts=verdicts,
        methods=[*_METHODS, *[_MODEL_METHOD] * (not calibrated)],
    )


def seconds(row: dict[str, Any], name: str) -> str:
    return wording.figure_in(row, name, ".3f", "s")


def _cannot_be_told(rivals: list[str]) -> str:
    if not rivals:
        return ""
    names = [SITUATIONS[rule] for rule in rivals[:_MOST_NAMED]]
    names += [wording.counted(len(rivals) - _MOST_NAMED, "other rule")] * (len(rivals) > _MOST_NAMED)
    return f" These games cannot tell it from {wording.listed(names, 'or')}."


def _leader(subject: str, row: dict[str, Any], rivals: list[str], figure: str, ends: str) -> Verdict:
    detail = f"{ends}, {row['course']} course"
    if len(rivals) > 1:
        return Verdict(
            subject, "No clear leader", figure, "undecided", f"{detail}; {len(rivals) + 1} are close"
        )
    level = "".join(f"; level with {SHORT[rule].lower()}" for rule in rivals)
    return Verdict(subject, SHORT[row["rule"]], figure, "info", detail + level)


def _hardest(trial: StoredTrial, rules: pl.DataFrame) -> tuple[str, Verdict, str]:
    """The sentence, the verdict, and a title for the plot."""
    top, other = rules.row(0, named=True), rules.row(-1, named=True)
    course, situation = top["course"], SITUATIONS[top["rule"]]
    title = f"How hard each rule is, {course} course"
    if top["difficulty"] is None:
        verdict = Verdict("Hardest rule", SHORT[top["rule"]], "never right", "undecided", f"{course} course")
        return f"In the {course} course nobody was ever right about {situation}.", verdict, title
    rivals = close_to_highest(trial, rules, top["rule"], "difficulty")
    text = f"In the {course} course the hardest rule {'may be' if rivals else 'is'} {situation}: "
    text += f"a difficulty of {seconds(top, 'difficulty')}"
    if rules.height > 1:
        text += f", against {seconds(other, 'difficulty')} for {SITUATIONS[other['rule']]}"
    ends = wording.span(top["difficulty_low"], top["difficulty_high"], ".3f")
    verdict = _leader("Hardest rule", top, rivals, f"difficulty {top['difficulty']:.2f}\xa0s", ends)
    answer = title if rivals else f"Hardest: {SHORT[top['rule']].lower()} ({course})"
    return f"{text}.{_cannot_be_told(rivals)}", verdict, answer


def _most_missed(trial: StoredTrial, rules: pl.DataFrame) -> list[tuple[Finding, Verdict]]:
    """Empty if nobody was ever wrong."""
    found = []
    for top in rules.drop_nulls("commonest_error").top_k(1, by=["error_rate", "rank"]).to_dicts():
        rivals = close_to_highest(trial, rules, top["rule"], "error_rate")
        draws = "may draw" if rivals else "draws"
        text = (
            f"In the {top['course']} course {SITUATIONS[top['rule']]} {draws} the most errors: "
            f"{wording.share_in(top, 'error_rate')} of responses.{_cannot_be_told(rivals)} In "
            f"{wording.share_in(top, 'share_of_errors')} of its errors the player "
            f"{_does(top['commonest_error'])}."
        )
        ends = wording.span(top["error_rate_low"], top["error_rate_high"], ".1%")
        figure = f"{wording.percent(top['error_rate'])} of responses"
        found.append((Finding(text, 2.5), _leader("Most errors", top, rivals, figure, ends)))
    return found


def _does(slip: str) -> str:
    return "makes a stray response" if slip == SLIP_WORDS[Slip.OTHER] else slip


def _by_profile(trial: StoredTrial) -> list[Table]:
    if len(set(trial.strategies)) == 1:
        return []
    table = ranked(difficulties(trial.table("reactions"), ("course", "strategy", "rule")), "strategy")
    return [
        Table(
            "difficulty_by_profile",
            "The same ranking for each profile",
            table,
            formats=FORMATS,
            labels=LABELS,
        )
    ]


def in_plot_order(table: pl.DataFrame, key: pl.Expr) -> pl.DataFrame:
    """Every rule, by its mean `key`, in every course, so that the courses keep their order and colours."""
    rules = (
        table.group_by("rule", maintain_order=True).agg(order=key.mean()).sort("order", maintain_order=True)
    )
    grid = rules.join(
        table.select("course").unique(maintain_order=True), how="cross", maintain_order="left_right"
    )
    return with_short_names(grid.join(table, on=["rule", "course"], how="left", maintain_order="left"))


def _hardest_plot(rules: pl.DataFrame, title: str, summary: str, headline: bool) -> Plot:
    def draw(ax: style.Axes) -> None:
        style.bars(ax, with_short_names(rules), "rule", "difficulty")
        ax.set_xlim(left=0)
        ax.set(xlabel="Seconds to decide ÷ accuracy", ylabel="Rule")

    return Plot("hardest_rules", title, f"A bar chart. {summary}", draw, headline=headline)


def _difficulty_plot(table: pl.DataFrame, summary: str) -> Plot:
    def draw(ax: style.Axes) -> None:
        style.dots(ax, in_plot_order(table, -pl.col("difficulty")), "rule", "difficulty", by="course")
        ax.set(xlabel="Difficulty: seconds to decide, divided by accuracy", ylabel="Rule")

    return Plot(
        "rule_difficulty", "How hard each rule is, by course", f"A dot plot. {summary}", draw, (7.5, 4.8)
    )


def _errors_plot(rules: pl.DataFrame, wrong: pl.DataFrame, summary: str) -> Plot:
    course = rules["course"][0]
    rates = wrong.join(
        rules.select("course", "rule", "error_rate"), on=["course", "rule"], maintain_order="left"
    )
    rates = with_short_names(rates).with_columns(rate=pl.col("share_of_errors") * pl.col("error_rate"))

    def draw(ax: style.Axes) -> None:
        if rates.height:
            style.heat_map(
                ax, rates, "wrong_response", "rule", "rate", spec=".1%", label="Share of all responses"
            )
        ax.set(xlabel="What the player does instead", ylabel="Rule")

    alt = f"A heat map of rules against wrong responses. {summary}"
    return Plot(
        "wrong_responses", f"The wrong responses that each rule draws, {course} course", alt, draw, (7.5, 5.2)
    )
