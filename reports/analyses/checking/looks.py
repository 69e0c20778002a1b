"""Looking at the figures again and again without raising the chance of a wrong verdict.

The looks are fixed before play, and the 5% chance of error is split evenly over every reading at every
look (Bonferroni). So all intervals hold together, whichever look turns out to be the last.
"""

from collections.abc import Callable, Mapping, Sequence

from ...statistics import CONFIDENCE, simultaneous
from .outcomes import Outcome, Reading

#: No verdict rests on fewer games, unless the whole budget is smaller.
FIRST_LOOK = 1000

#: Given the undecided limits by their place, a number of games and a confidence: the readings of each.
Look = Callable[[Sequence[int], int, float], Mapping[int, Sequence[Reading]]]


def look_sizes(budget: int) -> list[int]:
    """The number of games at each look. Each is about twice the one before, and the last is the budget."""
    sizes = [budget]
    while sizes[0] // 2 >= FIRST_LOOK:
        sizes.insert(0, sizes[0] // 2)
    return sizes


def looks_at(outcome: Outcome, budget: int) -> list[int]:
    """The same for one limit, which may run out of games before the budget does."""
    return sorted({min(games, outcome.most_games or games) for games in look_sizes(budget)})


def confidence_of_each(outcomes: Sequence[Outcome], budget: int) -> float:
    """The level at which every interval is drawn."""
    intervals = sum(
        (1 if one.is_open else len(one.readings)) * len(looks_at(one, budget)) for one in outcomes
    )
    return simultaneous(CONFIDENCE, intervals)


def decide(outcomes: Sequence[Outcome], budget: int, look: Look) -> list[Outcome]:
    """Look until every limit has passed or failed, or the budget is used up."""
    confidence = confidence_of_each(outcomes, budget)
    latest = list(outcomes)
    for games in look_sizes(budget):
        undecided = [place for place, outcome in enumerate(latest) if outcome.verdict == "undecided"]
        if not undecided:
            break
        for place, readings in look(undecided, games, confidence).items():
            latest[place] = _updated(latest[place], readings)
    return latest


def _updated(outcome: Outcome, readings: Sequence[Reading]) -> Outcome:
    """Newer readings replace older ones, but a verdict once reached stands."""
    decided = {old.measure: old for old in outcome.readings if outcome.verdict_on(old) != "undecided"}
    pairs = ((decided.get(new.measure, new), new) for new in readings)
    kept = tuple(new if outcome.verdict_on(old) == outcome.verdict_on(new) else old for old, new in pairs)
    return outcome.model_copy(update={"readings": kept})
