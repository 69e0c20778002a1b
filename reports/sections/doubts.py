"""Each disputed or assumed rule's other reading, ranked by its effect."""

from dataclasses import dataclass, replace
from typing import Any

from ...sim.rules.shapes import plain
from ...sim.runs import StoredRun, StoredTrial
from ..content import follow_up, style, wording
from ..content.document import Finding, Plot, Section, Table, Verdict
from ..experiments.changes import VERDICT_NOTE, Change, frame_of, judge, one_tagged, shared_headlines, tagged
from ..experiments.robustness import paired_basis
from ..experiments.variants import value_text, variant_name, variant_words
from ..measures import compare_measures, measures_of
from ..statistics import Estimate, any_game_differs, rivals_of_best, winner_changes
from .audited import at_counts

_MOST_NAMED, _MOST_IN_BRIEF, _MOST_PLOTTED = 3, 8, 20
_VERDICTS = {"changed": "matters", "undecided": "undecided", "unchanged": "does not matter"}
_IDLE = "changed no game"
_NOTE = (
    "Each row shows the headline measure that moves most, and effect is its change in margins. "
    f"A reading matters if any measure has changed. {VERDICT_NOTE}"
)


@dataclass(frozen=True)
class _Reading:
    trial: StoredTrial
    #: Largest first.
    changes: list[Change]
    new_winner: Estimate

    @property
    def name(self) -> str:
        tags = self.trial.tags
        elsewhere = "" if "setting" in tags else f" at {at_counts([tags['players']])}"
        return variant_name({tags["doubt"]["key"]: tags["doubt"]["reading"]}) + elsewhere

    @property
    def words(self) -> str:
        tags = self.trial.tags
        elsewhere = "" if "setting" in tags else f" at {at_counts([tags['players']])}"
        return variant_words({tags["doubt"]["key"]: tags["doubt"]["reading"]}) + elsewhere

    def command(self, main: StoredTrial) -> str:
        """Plays the rule both ways."""
        doubt = self.trial.tags["doubt"]
        now = next((one.value for one in main.settings if one.key == doubt["key"]), None)
        vary = f"{doubt['key']}={value_text(plain(now))},{value_text(doubt['reading'])}"
        needs = [
            word for need in doubt.get("needs", {}).items() for word in ("--set", variant_name(dict([need])))
        ]
        return follow_up.follow_up(self.trial, "sweep", *needs, "--vary", vary) if now is not None else ""

    @property
    def staging(self) -> str:
        """What else was changed, on both sides, so that the reading could come up."""
        needs = self.trial.tags["doubt"].get("needs")
        return f"{self.name} was compared with {variant_name(needs)} on both sides." if needs else ""

    @property
    def verdict(self) -> str:
        if not (self.new_winner.value or any(change.first.change.value for change in self.changes)):
            return _IDLE
        outcomes = {change.outcome for change in self.changes}
        return next(word for outcome, word in _VERDICTS.items() if outcome in outcomes)

    @property
    def largest(self) -> Change:
        return self.changes[0]


def doubts_section(stored: StoredRun, main: StoredTrial) -> Section | None:
    """None if the game marks no rule as doubtful."""
    trials = [trial for trial in tagged(stored, part="doubt") if "setting" in trial.tags]
    refused = [f"Not played: {reason}" for reason in stored.notes["refused_readings"]]
    question = "Do the doubtful rules matter?"
    if not trials:
        return (
            Section(main.game.name, question, wording.basis(main), assumptions=refused) if refused else None
        )
    second = one_tagged(stored, part="table", opinion=2, players=main.tags["players"])
    readings = _readings(stored, [_where_it_applies(stored, trial) for trial in trials])
    matter = [reading for reading in readings if reading.verdict == "matters"]
    findings = [Finding(_verdict(readings), 2.7)]
    for place, reading in enumerate(matter[:_MOST_NAMED]):
        found = reading.largest.first
        text = f"With {reading.words}, the {found.measure.title} changes by {found.words}."
        text = wording.sentences(text, reading.largest.caution, reading.largest.mark(second))
        findings.append(Finding(text, 1.5 if place else 2.6, reading.command(main)))

    table = frame_of([_row(reading) for reading in readings])
    brief = frame_of(
        [
            {"reading": reading.name, "largest_effect": _effect_text(reading), "verdict": reading.verdict}
            for reading in readings[:_MOST_IN_BRIEF]
        ]
    )
    top = f"The {brief.height} other readings with the largest effect" * (brief.height < len(readings))
    plotted = readings[:_MOST_PLOTTED]

    def draw(ax: style.Axes) -> None:
        rows = [
            {
                "reading": one.words,
                "verdict": one.verdict,
                **_effect(one.largest),
            }
            for one in plotted
        ]
        style.dots(ax, frame_of(rows), "reading", "effect", by="verdict", reference=0, margin=1)
        ax.set_xlabel("Largest change in any measure, in multiples of the smallest that matters")

    formats = {"change": "+,.3f", "effect": "+.1f", "new_winner": ".1%"}
    labels = {
        "measure": {one.largest.first.measure.name: one.largest.first.measure.title for one in readings}
    }
    title, alt = "What each other reading moves most", f"A dot plot. {findings[0].text}"
    return Section(
        main.game.name,
        question,
        paired_basis(trials[0], "a reading", second),
        findings=findings,
        tables=[
            Table(
                "doubtful_rules",
                "Other readings, by their effect",
                table,
                _NOTE,
                formats,
                brief,
                top,
                labels=labels,
            )
        ],
        plots=[Plot("doubtful_rules", title, alt, draw, (9, 1.8 + 0.27 * len(plotted)))],
        assumptions=refused,
        verdicts=[_at_a_glance(readings)],
        methods=[reading.staging for reading in readings if reading.staging],
    )


def _at_a_glance(readings: list[_Reading]) -> Verdict:
    found = [reading.verdict for reading in readings]
    figure = f"{found.count('matters')} of {wording.counted(len(found), 'reading')}"
    detail = "clearly change the game"
    if "matters" in found:
        return Verdict("Doubtful rules", "They matter", figure, "problem", detail)
    if set(found) == {"does not matter"}:
        return Verdict("Doubtful rules", "Harmless", figure, "good", detail)
    return Verdict("Doubtful rules", "Undecided", figure, "undecided", detail)


def _table_of(stored: StoredRun, trial: StoredTrial) -> StoredTrial:
    """The same players without the reading."""
    same = {key: trial.tags[key] for key in ("players", "opinion")}
    return one_tagged(stored, stage_of=trial.tags["doubt"], **same) or tagged(stored, part="table", **same)[0]


def _where_it_applies(stored: StoredRun, trial: StoredTrial) -> StoredTrial:
    """This reading at another player count, if it was played again there and changed a game."""
    for other in tagged(stored, doubt=trial.tags["doubt"], opinion=1):
        if other is not trial and any_game_differs(
            _table_of(stored, other).table("players"), other.table("players")
        ):
            return other
    return trial


def _readings(stored: StoredRun, trials: list[StoredTrial]) -> list[_Reading]:
    """Every measure of every reading is judged together. Largest effect first."""
    compared = []
    for trial in trials:
        names, known = shared_headlines([_table_of(stored, trial), trial]), measures_of(trial)
        further = trial.tags["doubt"].get("measures", ())
        names += [name for name in further if name in known and not known[name].unavailable]
        firsts = compare_measures(_table_of(stored, trial), trial, names)
        compared.append([(first, None) for first in firsts.values() if first.change.known])
    judged = iter(judge([pair for pairs in compared for pair in pairs]))
    readings = []
    for trial, pairs in zip(trials, compared, strict=True):
        new_winner = winner_changes(_table_of(stored, trial).table("players"), trial.table("players"))
        largest, *rest = sorted((next(judged) for _ in pairs), key=_weight, reverse=True)
        readings.append(_Reading(trial, [_with_second(stored, trial, largest), *rest], new_winner))
    return sorted(readings, key=lambda reading: _weight(reading.largest), reverse=True)


def _with_second(stored: StoredRun, trial: StoredTrial, change: Change) -> Change:
    """A proven change, with what the second strategy made of the same reading."""
    again = one_tagged(stored, doubt=trial.tags["doubt"], players=trial.tags["players"], opinion=2)
    if again is None or change.outcome != "changed":
        return change
    name = change.first.measure.name
    return replace(change, second=compare_measures(_table_of(stored, again), again, [name])[name])


def _effect_text(reading: _Reading) -> str:
    found = reading.largest.first
    return "" if reading.verdict == _IDLE else f"{found.measure.title} {found.words}"


def _weight(change: Change) -> tuple[bool, float, float]:
    """Proven changes first, by size. Then the rest by what their interval vouches for, so noise ranks low."""
    found = change.first.change
    sure = max(found.low, -found.high, 0.0) / abs(found.value) if found.value else 0.0
    is_changed = change.outcome == "changed"
    return is_changed, change.size * (1 if is_changed else sure), 1 - found.p_value


def _effect(change: Change) -> dict[str, float | None]:
    found = change.first
    return (found.change.scaled(1 / found.margin) if found.margin else Estimate()).columns("effect")


def _row(reading: _Reading) -> dict[str, Any]:
    doubt, change = reading.trial.tags["doubt"], reading.largest
    return (
        {"setting": doubt["key"], "reading": value_text(doubt["reading"]), "status": doubt["status"]}
        | {"players": reading.trial.tags["players"]}
        | {"measure": change.first.measure.name, **change.first.change.columns("change"), **_effect(change)}
        | reading.new_winner.columns("new_winner")
        | {"verdict": reading.verdict, "robust": change.robust if reading.verdict == "matters" else ""}
        | {"deals": change.first.change.deals}
    )


def _verdict(readings: list[_Reading]) -> str:
    counts = {
        word: sum(reading.verdict == word for reading in readings) for word in (*_VERDICTS.values(), _IDLE)
    }
    tried = f"Of {wording.counted(len(readings), 'other reading')} of the doubtful rules"
    verb = "change" if counts["matters"] > 1 else "changes"
    text = f"{tried}, {counts['matters'] or 'none'} clearly {verb} the game"
    sizes = {one.words: one.largest.in_margins for one in readings if one.verdict == "matters"}
    if len(sizes) > 1:
        most = readings[0].words
        text += f", most of all {most}{wording.not_told_from(rivals_of_best(sizes, most))}"
    text += "."
    if counts["does not matter"]:
        text += f" No headline measure moves by enough to matter for {counts['does not matter']}."
    if counts["undecided"]:
        text += f" It takes more games to decide {counts['undecided']}."
    if counts[_IDLE]:
        text += f" With these rules and players, {counts[_IDLE]} {_IDLE}."
    return text
