"""`gamesim compare`: what does this rule change do?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from ...sim.errors import InputError, prefixed
from ...sim.preparation import Variants
from ...sim.protocol import Matchup
from ...sim.rules import load_rules
from ...sim.runs import StoredTrial, Trial
from ...sim.steps import StepGame
from ..experiments.card_changes import changed_cards, changed_cells, counting_cards, with_changed_cells
from ..experiments.playing import (
    PlayOptions,
    as_list,
    games_wanted,
    make_matchup,
    open_play,
    share_of_time,
    whole_deals,
    with_offers,
)
from ..experiments.precision import play_sized, read_precision
from ..experiments.robustness import second_table
from ..measures import compare_measures, find_measure, measures_of
from ..result import Analysis, Result, finish
from ..sections.comparison import comparison_section

_MOST_CARDS = 12


def compare(
    game: Any, a: Any = None, b: Any = None, measure: str | Sequence[str] = (), **play: Unpack[PlayOptions]
) -> Result:
    """Play two sets of rules on the same deals, and report the difference in every headline measure.

    Each side is a rules file, a card sheet, a preset, `"default"` or a mapping. One side alone is
    compared with the default rules or, given `set`, with itself so changed.
    With two sides, `set` changes both. `measure` names further measures, such as `taken.fox`.
    """
    table = make_matchup(game, {**play, "rules": None, "set": None}, paired=True)
    sources = [side for side in (play.get("rules"), a, b) if side is not None]
    sides = _sides(table, sources, play.get("set"))
    cells = changed_cells(sides["A"].rules, sides["B"].rules)
    asked = [*as_list(measure), *_take_rates(sides["A"], cells)]
    cards = changed_cards(sides["A"].rules, [sides["B"].rules])
    choices = counting_cards(with_offers(sides["A"], asked, play), cards, play.get("time_limit")).choices
    sides = {side: replace(matchup, choices=choices) for side, matchup in sides.items()}
    names = [find_measure(measures_of(matchup), name).name for name in asked for matchup in sides.values()]
    games = whole_deals(games_wanted(play, share_of_time(table, 5)), table)
    trials = [
        Trial(sides["A"], games, None, {"side": "A", "opinion": 1}),
        Trial(sides["B"], games, "B", {"side": "B", "opinion": 1}),
        Trial(replace(sides["A"], dice_seed=1), games, "A, other dice", {"side": "dice"}),
    ]
    for side, matchup in sides.items():
        if second := second_table(matchup, names):
            variant = f"{side}, {second.strategies[0].label}"
            trials.append(Trial(second, games, variant, {"side": side, "opinion": 2}))
    precision = read_precision(play, sides["A"])
    if precision:
        find_measure(measures_of(sides["B"]), precision.measure.name)

    def reached(stored: list[StoredTrial]) -> float:
        [found] = compare_measures(
            stored[0], stored[1], [precision.measure.name] if precision else []
        ).values()
        return found.change.half_width if found.change.known else found.change.value

    # A side that is missing before one that is given would shift on the stored command line.
    first, second_side = (b, None) if a is None else (a, b)
    with open_play(
        "compare", play, game=game, a=first, b=second_side, measure=as_list(measure) or None
    ) as run:
        run.preparation.variants = Variants(sides["A"], 2, seconded=2 * bool(second))
        run.notes["both_changed"] = len(sources) == 2 and bool(play.get("set"))
        run.notes["changed_cells"] = cells
        run.notes["changed_cards"] = cards
        run.notes["measures"] = list(dict.fromkeys(names))
        play_sized(run, trials, precision, reached)
    return finish(run.stored)


ANALYSIS = Analysis(lambda stored: [with_changed_cells(comparison_section(stored), stored)])


def _take_rates(table: Matchup, cells: Sequence[Sequence[str]]) -> list[str]:
    """How often a changed card is taken is the first thing to ask of it."""
    cards = dict.fromkeys(card for _, card, column, *_ in cells if not column.startswith("("))
    is_few = isinstance(table.game, StepGame) and len(cards) <= _MOST_CARDS
    return [f"taken.{card}" for card in cards if is_few]


def _sides(table: Matchup, sources: list[Any], changes: Any) -> dict[str, Matchup]:
    if len(sources) > 2:
        raise InputError("A, B and --rules make three sets of rules. Leave one out.")
    if not sources and not changes:
        raise InputError("There is nothing to compare. Give one or two rules files, or --set KEY=VALUE.")
    if len(sources) == 2:
        recipes = [(source, changes) for source in sources]
    elif changes:
        source = sources[0] if sources else None
        recipes = [(source, None), (source, changes)]
    else:
        recipes = [(None, None), (sources[0], None)]
    sides = {}
    for side, recipe in zip("AB", recipes, strict=True):
        sides[side] = replace(table, rules=load_rules(table.game, *recipe))
        with prefixed(f"Side {side} is not a valid game. "):
            table.game.check(sides[side])
    return sides
