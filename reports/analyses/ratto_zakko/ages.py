"""How hard and how long each course is for tables of each age."""

import polars as pl

from ....sim.runs import StoredRun, StoredTrial, Trial
from ...content import style, wording
from ...content.document import Finding, Plot, Section, Table, Verdict
from ...experiments.changes import tagged
from ...statistics import estimate_table, mean, share
from .difficulty import DEFINITION, FORMATS, IN_COURSE_ORDER, difficulties, ranked
from .overview import seconds
from .rule_words import LABELS
from .trials import NAME, PROFILES, table_of


def age_trials(main: Trial) -> list[Trial]:
    return [table_of(main, "age", [profile]) for profile in PROFILES]


def age_section(stored: StoredRun) -> Section:
    trials = tagged(stored, ratto="age")
    by_age = pl.concat(difficulties(trial.table("reactions"), ("course", "strategy")) for trial in trials)
    by_age = by_age.sort(IN_COURSE_ORDER, maintain_order=True).rename({"strategy": "profile"})
    by_rule = pl.concat(
        ranked(difficulties(trial.table("reactions"), ("course", "strategy", "rule")), "strategy")
        for trial in trials
    )
    by_rule = by_rule.rename({"strategy": "profile"})
    lengths = pl.concat(map(_lengths, trials)).sort(IN_COURSE_ORDER, maintain_order=True)
    findings = [Finding(_child_against_adult(by_age)), Finding(_length_in_words(lengths, trials[0]), 1.5)]

    def draw(ax: style.Axes) -> None:
        style.bars(ax, by_age, "profile", "difficulty", by="course")
        ax.set(xlabel="Difficulty: seconds to decide, divided by accuracy", ylabel="Profile")

    tables = [
        Table(
            "difficulty_by_age",
            "Difficulty by course and age",
            by_age,
            "",
            FORMATS,
            by_age.drop("deals"),
        ),
        Table(
            "rule_difficulty_by_age", "Each age's ranking of the rules", by_rule, "", FORMATS, labels=LABELS
        ),
        Table(
            "game_length", "How long a game takes", lengths, formats={"minutes": ".2f", "jackpot_rate": ".1%"}
        ),
    ]
    plot = Plot("difficulty_by_age", "Difficulty by course and age", f"A bar chart. {findings[0].text}", draw)
    basis = (
        f"{wording.counted(trials[0].games, 'game')} for each profile, {trials[0].seats} players of one age"
    )
    child, adult = _child_and_adult(lengths)
    verdict = Verdict(
        "Playing time",
        f"{adult['minutes']:.1f} minutes",
        wording.span(adult["minutes_low"], adult["minutes_high"]),
        detail=f"adults, {adult['course']} course; 8-year-olds {child['minutes']:.1f}",
    )
    question = "How hard and how long is it at each age?"
    return Section(NAME, question, basis, findings, tables, [plot], verdicts=[verdict], methods=[DEFINITION])


def _lengths(trial: StoredTrial) -> pl.DataFrame:
    quantities = {"minutes": mean(pl.col("seconds") / 60), "jackpot_rate": share("jackpots", per="turns")}
    table = estimate_table(trial.table("games"), quantities, "course")
    return table.select(
        pl.col("course").cast(pl.String), pl.lit(trial.strategies[0]).alias("profile"), pl.exclude("course")
    )


def _child_and_adult(table: pl.DataFrame) -> list[dict]:
    """Their rows for the last course."""
    return [table.filter(profile=profile).row(-1, named=True) for profile in ("child-8", "adult")]


def _child_against_adult(by_age: pl.DataFrame) -> str:
    child, adult = _child_and_adult(by_age)
    return (
        f"In the {child['course']} course an 8-year-old takes {seconds(child, 'decision_time')} to decide "
        f"and is wrong in {wording.share_in(child, 'error_rate')} of responses; an adult takes "
        f"{seconds(adult, 'decision_time')} and is wrong in {wording.share_in(adult, 'error_rate')}."
    )


def _length_in_words(lengths: pl.DataFrame, trial: StoredTrial) -> str:
    child, adult = (wording.figure_in(row, "minutes", unit="minutes") for row in _child_and_adult(lengths))
    return (
        f"The {lengths['course'][-1]} course takes adults {adult} and 8-year-olds {child}. "
        f"That includes an assumed {trial.rules.timing.between_cards:g} s between cards."
    )
