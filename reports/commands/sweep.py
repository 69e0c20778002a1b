"""`gamesim sweep`: how sensitive is the game to this number?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from ...sim.errors import InputError, prefixed
from ...sim.preparation import Variants
from ...sim.protocol import Matchup
from ...sim.runs import Trial
from ..experiments.card_changes import changed_cards, counting_cards
from ..experiments.changes import shared_headlines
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
from ..experiments.variants import (
    Vary,
    changed,
    grid,
    parameters_among,
    read_varied,
    values_in,
    variant_name,
    vary_texts,
)
from ..measures import find_measure, measures_of
from ..result import Analysis, Result, finish
from ..sections.sensitivity import sensitivity_section

_DECIMAL_STEPS = 8


def sweep(game: Any, vary: Vary, measure: str | Sequence[str] = (), **play: Unpack[PlayOptions]) -> Result:
    """Play every combination of the values in `vary` on the same deals, and follow the measures across them.

    `vary` is `"KEY=18..24"`, a list of such, or a mapping from keys to values. A key is a setting,
    `players`, or a parameter of a strategy at the table, such as `hold:at`.
    """
    table = with_offers(make_matchup(game, play, paired=True), as_list(measure), play)
    varied = read_varied(table, vary, _DECIMAL_STEPS)
    keys = [one.key for one in varied]
    matchups = [changed(table, changes) for changes in grid(varied)]
    cards = changed_cards(matchups[0].rules, [matchup.rules for matchup in matchups[1:]])
    choices = counting_cards(table, cards, play.get("time_limit")).choices
    matchups = [replace(matchup, choices=choices) for matchup in matchups]
    variants = {variant_name(values_in(matchup, keys)): matchup for matchup in matchups}
    if len(variants) < 2:
        raise InputError(f"A sweep needs two or more values, such as {keys[0]}=1..5. For one, use `compare`.")
    # Who plays is then the question, so there is no second opinion. At a mixed table it is who wins.
    players_varied = list(dict.fromkeys(key.partition(":")[0] for key in parameters_among(table, keys)))
    rates = [f"strategy_win_rate.{name}" for name in players_varied if table.rotate and not measure]
    names = list(dict.fromkeys([*rates, *_measure_names(variants, as_list(measure))]))
    precision = read_precision(play, matchups[0], names[0])
    if precision:
        _measure_names(variants, [precision.measure.name])

    needed = [*names, precision.measure.name] if precision else names
    is_seconded = not players_varied and second_table(matchups[0], needed) is not None
    games = games_wanted(play, share_of_time(table, len(variants) * (2 if is_seconded else 1)))
    trials = []
    for name, matchup in variants.items():
        tags = {"values": values_in(matchup, keys), "opinion": 1}
        trials.append(Trial(matchup, whole_deals(games, matchup), name, tags))
        if is_seconded and (second := second_table(matchup, needed)):
            trials.append(
                Trial(second, games, f"{name}, {second.strategies[0].label}", tags | {"opinion": 2})
            )
    with open_play("sweep", play, game=game, vary=vary_texts(vary), measure=as_list(measure)) as run:
        run.preparation.variants = Variants(table, len(variants), seconded=len(trials) - len(variants))
        run.notes.update(measures=names, asked=bool(measure), current=values_in(table, keys))
        run.notes.update(changed_cards=cards, win_rates=rates)
        play_sized(run, trials, precision)
    return finish(run.stored)


ANALYSIS = Analysis(lambda stored: [sensitivity_section(stored)])


def _measure_names(variants: dict[str, Matchup], asked: list[str]) -> list[str]:
    """The measures asked for, which every variant must have, or else the headline ones."""
    names: list[str] = []
    for place, (variant, matchup) in enumerate(variants.items() if asked else ()):
        with prefixed(f"In the variant {variant}: " if place else ""):
            names = [find_measure(measures_of(matchup), name).name for name in asked]
    return list(dict.fromkeys(names)) or shared_headlines(variants.values())
