"""A check's verdicts in words."""

from collections import Counter
from collections.abc import Sequence

from ...content import wording
from .outcomes import Outcome, Reading, worst

_MOST_NAMED = 3


def overall(outcomes: Sequence[Outcome]) -> str:
    """The verdict on the whole check."""
    counts = Counter(outcome.verdict for outcome in outcomes)
    tally = f"{counts['pass']} passed, {counts['fail']} failed and {counts['undecided']} undecided"
    match worst(counts):
        case "pass":
            return f"The check passed: {'every' if len(outcomes) > 1 else 'the'} limit holds."
        case "fail":
            return f"The check FAILED. Limits: {tally}."
        case _:
            return f"The check is UNDECIDED. Limits: {tally}."


def sentence(outcome: Outcome) -> str:
    """Which limit, what was found and, for a failure, by how much it misses."""
    verdict, readings = outcome.verdict, outcome.deciding
    name = f'"{outcome.name}": ' if outcome.name else ""
    table = f"with {outcome.table}, " if outcome.table else ""
    named = readings[: 1 if verdict == "pass" else _MOST_NAMED]
    text = "; ".join(_clause(outcome, reading) for reading in named)
    if verdict == "pass":
        nearest = f"nearest of {len(readings)} to the limit, " if len(readings) > 1 else ""
        return f"Passed: {name}{table}{nearest}{text}. Allowed: {outcome.allowed}."
    if len(readings) > len(named):
        text += f"; and {len(readings) - len(named)} more"
    if verdict == "fail":
        doubts = sum(outcome.verdict_on(reading) == "undecided" for reading in outcome.readings)
        rest = f" Still undecided when it failed: {doubts} of its measures." if doubts else ""
        return f"FAILED: {name}{table}{text}. Allowed: {outcome.allowed}.{rest}"
    return f"UNDECIDED: {name}{table}{text}. Allowed: {outcome.allowed}. {_way_out(outcome, readings[0])}"


def _clause(outcome: Outcome, reading: Reading) -> str:
    subject = outcome.label_of(reading.measure, with_table=False)
    if reading.value is None:
        return f"{subject} had nothing to count"
    text = f"{subject} is {outcome.found(reading)}"
    if reading.baseline is not None:
        was = wording.percent(reading.baseline) if outcome.is_share else outcome.amount(reading.baseline)
        text += f" from a baseline of {was}"
    if outcome.verdict_on(reading) == "fail":
        side = "high" if outcome.highest is not None and reading.value > outcome.highest else "low"
        by = outcome.model_copy(update={"unit": "points"}) if outcome.is_share else outcome
        text += f", which is {by.amount(outcome.excess(reading))} too {side}"
    return text


def _way_out(outcome: Outcome, reading: Reading) -> str:
    if reading.value is None:
        return "See whether these rules ever give rise to it."
    played = wording.counted(reading.games, "game")
    if reading.games == outcome.most_games:
        return f"After all {played} of the baseline the interval lies only partly inside. Store a larger one."
    more = "More games, in the baseline too," if outcome.is_drift and not outcome.most_games else "More games"
    return f"After {played} the interval lies only partly inside. {more} may decide it."
