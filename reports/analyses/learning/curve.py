"""How good a trained player became, and whether it was still improving."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from ....sim.runs import StoredRun, StoredTrial
from ....strategies.learning.learned import PLAYER_FILE
from ...content import follow_up, style, wording
from ...content.document import Finding, Plot, Section, Table
from ...experiments.changes import frame_of, one_tagged, tagged
from ...statistics import Estimate
from .standings import Aim
from .trials import HALF_WAY, LAST_QUARTER

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FINISHED = "the finished player"
#: A player that has no input for more of the view than this is worth a word.
_WELL_READ = 0.6
_MOST_UNREAD, _MOST_VERDICTS = 5, 3


def curve_section(stored: StoredRun, main: StoredTrial) -> Section:
    aim, notes = Aim.of(main, stored.notes["by_score"]), stored.notes
    points = tagged(stored, part="curve") + [main] * bool(aim.together or notes["against"])
    baselines = tagged(stored, part="baseline")
    finals = [trial for trial in points if trial.tags["trained"] == 1]
    curve = frame_of([_row(trial, aim, main) for trial in points])
    gains = _gains(stored, main, aim)
    findings, verdicts = [*_unread(stored), _improvement(gains, aim)], []
    if not notes["against"]:
        findings += _beside_others(main, baselines, aim) if aim.together else _against_others(finals, aim)
        leads = (
            {one.strategies[0]: aim.gain(one, main) for one in baselines}
            if aim.together
            else {one.strategies[-1]: aim.lead(one) for one in finals}
        )
        of = "on the same deals" if aim.together else "over an even result"
        verdicts += [
            aim.at_a_glance(f"Against {other}", lead, ("Ahead", "No clear lead", "Behind"), of)
            for other, lead in list(leads.items())[-_MOST_VERDICTS:]
        ]
    if last := gains.get("last quarter"):
        answers = "Still improving", "No clear gain", "Fell back"
        verdicts.append(aim.at_a_glance("Training", last, answers, "in its last quarter"))
    findings = [
        replace(one, command=train_on(stored, main)) if "--from" in one.text else one for one in findings
    ]
    formats = {"win_rate": ".1%", "even": ".1%", "score": ",.2f"}
    note = "The player at several points of its training, on deals that it never trained on."
    tables = [Table("learning_curve", "The learning curve", curve, note, formats)]
    if aim.together:
        rows = [
            {"strategy": wording.lineup(each.strategies), **aim.cells(each)} for each in [*baselines, main]
        ]
        strength, note = frame_of(rows), "Each plays the same deals."
    else:
        strength = curve.filter(pl.col("trained_games") == main.tags["trained_games"]).drop("trained_games")
        note = (
            f"One {'team' if finals[0].by_team else 'seat'} is the finished player's, and the seats rotate."
        )
    brief = None if notes["against"] else strength.drop("deals", strict=False)
    tables.append(Table("strength", "The finished player", strength, note, formats, brief))
    games = wording.counted(sum(trial.games for trial in stored.trials), "game")
    trained = wording.counted(notes["trained_games"], "more game" if notes["trained_on"] else "game")
    return Section(
        main.game.name,
        "How well did it learn?",
        f"{wording.counted(main.seats, 'player')}, trained on {trained}, measured in {games} on other deals",
        findings,
        tables,
        [_plot(curve, baselines, aim, " ".join(finding.text for finding in findings[-2:]))],
        verdicts=verdicts,
        methods=["OpenSpiel's games are played for the score, so the verdicts go by that."]
        * (notes["by_score"] and aim.by_score),
    )


def train_on(stored: StoredRun, main: StoredTrial) -> str:
    """The same training again, starting from the finished player."""
    return follow_up.again(main, **{"from": str(stored.folder / PLAYER_FILE)})


def _row(trial: StoredTrial, aim: Aim, main: StoredTrial) -> dict[str, object]:
    other = trial.strategies[-1]
    beside = "itself" if other == trial.strategies[0] else _FINISHED if other == main.strategies[0] else other
    cells = {"trained_games": trial.tags["trained_games"], "with" if aim.together else "against": beside}
    return cells | aim.cells(trial) | {"deals": trial.games // trial.games_per_deal}


def _against_others(finals: list[StoredTrial], aim: Aim) -> Iterator[Finding]:
    for trial in finals:
        other, lead = trial.strategies[-1], aim.lead(trial)
        text = f"It {_compared(lead, aim)} {other}: it {aim.says(trial)}, which is {aim.says_lead(trial)}."
        yield _with_advice(text, other, aim.is_ahead(lead))


def _beside_others(main: StoredTrial, baselines: list[StoredTrial], aim: Aim) -> Iterator[Finding]:
    who = "It" if main.seats == 1 else "A table of it"
    yield Finding(f"{who} {aim.says(main)}.", 3)
    for trial in baselines:
        other, lead = trial.strategies[0], aim.gain(trial, main)
        text = (
            f"It {_compared(lead, aim)} {other}, which {aim.says(trial)}: a difference of "
            f"{aim.measure.says_change(lead)} on the same deals."
        )
        yield _with_advice(text, other, aim.is_ahead(lead))


def _compared(lead: Estimate, aim: Aim) -> str:
    return "beats" if aim.is_ahead(lead) else "is behind" if lead.high < 0 else "does not clearly beat"


def _with_advice(text: str, other: str, is_ahead: bool) -> Finding:
    if other != "random":
        return Finding(text, 2.9)
    if is_ahead:
        return Finding(text, 2.8)
    advice = (
        "Train on with --from and more --minutes, and check that view() shows all that a choice depends on. "
        "If that changes nothing, the choices may hardly matter: gamesim audit measures luck."
    )
    return Finding(f"{text} {advice}", 3.2)


def _gains(stored: StoredRun, main: StoredTrial, aim: Aim) -> dict[str, Estimate]:
    """What the last parts of the training added."""
    gains = {}
    for words, part in (("last quarter", LAST_QUARTER), ("second half", HALF_WAY), ("whole", 0.0)):
        trial = one_tagged(stored, part="curve", trained=part, judges=True)
        if trial and (part or stored.notes["trained_on"]):
            is_head_to_head = not aim.together and not stored.notes["against"]
            gains[words] = _negated(aim.lead(trial)) if is_head_to_head else aim.gain(trial, main)
    return gains


def _improvement(gains: dict[str, Estimate], aim: Aim) -> Finding:
    """Judged by the last quarter. The second half is given beside it, as its gain is easier to measure."""
    if "last quarter" not in gains:
        return Finding(
            "The training was too short to tell whether it was still improving. Train on with --from.", 2.5
        )
    figures = wording.listed(
        f"{aim.measure.says_change(gain)} in the {words}" for words, gain in gains.items()
    )
    text = f"Measured against its earlier selves, its {aim.measure.title} gained {figures} of the training."
    if aim.is_ahead(gains["last quarter"]):
        return Finding(f"It was still improving at the end, so train on with --from. {text}", 2.7)
    if "second half" in gains and aim.is_ahead(gains["second half"]):
        return Finding(f"It may still have been improving: train on with --from to see. {text}", 2.5)
    return Finding(f"These games do not show that it was still improving. {text}", 2.5)


def _negated(found: Estimate) -> Estimate:
    return replace(found, value=-found.value, low=-found.high, high=-found.low)


def _unread(stored: StoredRun) -> Iterator[Finding]:
    if parts := [f"{name} {why}" for name, why in stored.notes["unread"].items()]:
        more = [f"{extra} more parts"] if (extra := len(parts) - _MOST_UNREAD) > 0 else []
        yield Finding(
            f"It cannot read all of the view: {wording.listed(parts[:_MOST_UNREAD] + more)}. If a choice "
            "depends on that, have view() give it as numbers, short names, or shallow lists and dicts.",
            3.1,
        )
    if (known := stored.notes["known"]) < _WELL_READ:
        yield Finding(
            f"The view or the options vary too much: it can read only {known:.0%} of what they hold. "
            "Have view() leave out what no choice depends on, such as a log, and give counts in its place.",
            3.1,
        )


def _plot(curve: pl.DataFrame, baselines: list[StoredTrial], aim: Aim, text: str) -> Plot:
    measure, series = aim.measure, "with" if aim.together else "against"

    def draw(ax: "Axes") -> None:
        name = pl.format("{} {}", pl.lit(f"learned, {series}" if aim.together else series), series)
        lines = [curve.with_columns(series=name.replace("learned, with itself", "learned"))]
        ends = curve["trained_games"].min(), curve["trained_games"].max()
        for trial in baselines:
            cells = aim.cells(trial) | {"series": f"all {trial.strategies[0]}"}
            lines.append(frame_of([cells | {"trained_games": games} for games in ends]))
        even = None if aim.by_score or aim.together else curve["even"].to_numpy().mean()
        rows = pl.concat(lines, how="diagonal_relaxed")
        style.curves(ax, rows, "trained_games", measure.name, by="series", spec=measure.spec, reference=even)
        ax.locator_params(axis="x", nbins=6)
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.set(xlabel="Games trained on", ylabel=measure.axis_label.capitalize())

    return Plot("learning_curve", "The learning curve", f"A line chart. {text}", draw, headline=True)
