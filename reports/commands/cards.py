"""`gamesim cards`: which cards are too strong, and which are dead?"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Unpack

from ...sim.catalog import find_game
from ...sim.errors import InputError
from ...sim.rules import rules_text
from ...sim.runs import Run, StoredRun, StoredTrial, Trial
from ..analyses.choices.card_section import card_section
from ..analyses.choices.experiments import play_cards
from ..analyses.critter_kitchen.cards import worth
from ..analyses.critter_kitchen.cards.experiments import (
    NO_CRITIC,
    RESTAURATEURS,
    ZOUS_CHEFS,
    experiments_for,
    left_out,
)
from ..analyses.critter_kitchen.cards.sections import deck_sections
from ..analyses.critter_kitchen.cards.suggested_stars import suggested_stars, with_stars
from ..analyses.critter_kitchen.cards.suggestion_section import (
    NOTE,
    RULES_FILE,
    experiment_name,
    suggestion_section,
)
from ..analyses.critter_kitchen.seats import NAME, against_rival, solo_caveats
from ..analyses.critter_kitchen.sizing import opinion_trials, play_until_precise, trial_of
from ..content.document import Section
from ..experiments.playing import (
    PlayOptions,
    games_wanted,
    make_matchup,
    open_play,
    report_wanted,
    share_of_time,
)
from ..experiments.precision import precision_findings
from ..experiments.robustness import second_table
from ..result import Result, finish
from ..statistics import Estimate

#: Five trials' games for each of two strategies, and then one each with the suggested stars.
_TRIALS_PER_MINUTE = 12


def cards(game: Any = None, **play: Unpack[PlayOptions]) -> Result:
    """Report how often each choice of `game` is taken, and what a player loses without it.

    `games` is for each choice. The players are `learned` unless `strategy` names others.

    Without `game`, deal Critter Kitchen's cards at random, and report what each does to stars and to who
    wins. `games` is then for each experiment: the rules as given, no critic, and restaurateurs. Gifts of
    zous-chefs get twice as many.
    """
    if game is not None and find_game(game) is not find_game(NAME):
        return finish(play_cards(game, play), report_wanted(play))
    table = make_matchup(NAME, play, paired=True)
    opinions = [experiments_for(each) for each in (table, second_table(table)) if each is not None]
    if len(opinions[0]) == 1 and not table.rules.setup.rumors_dealt:
        raise InputError("These rules deal no cards to measure. Ban fewer, or leave out --rules and --set.")
    trials = opinion_trials(
        opinions, games_wanted(play, share_of_time(table, _TRIALS_PER_MINUTE, most=40_000))
    )
    # A game measures a restaurateur in every seat, but only one gift.
    trials = [
        replace(each, games=each.games * 2) if each.tags["experiment"] == ZOUS_CHEFS else each
        for each in trials
    ]
    with open_play("cards", play) as run:
        played = zip(trials, play_until_precise(run, trials, play, _effects), strict=True)
        if held := [pair for pair in played if pair[0].tags["experiment"] == RESTAURATEURS]:
            _try_suggested_stars(run, held[0][1], [trial for trial, _ in held])
    return finish(run.stored, report_wanted(play))


def analyse(stored: StoredRun) -> list[Section]:
    """For Critter Kitchen: each deck, and the printed stars that would even the restaurateurs out."""
    if stored.trials[0].choices:
        return [card_section(stored)]
    main = stored.main(NAME)
    first, *rest = deck_sections(stored)
    caveats = [*left_out(main.rules, main.seats, against_rival(main)).values(), *solo_caveats(main)]
    if against_rival(main):
        caveats.append("A card's figures pool the player and the rival.")
    if main.rules.setup.fixed_zous_chefs:
        caveats.append(
            "A fixed zous-chef always comes in the same round, so its worth includes that round's."
        )
    first = replace(first, findings=[*first.findings, *precision_findings(stored, NAME)], assumptions=caveats)
    return [section for section in (first, suggestion_section(stored), *rest) if section is not None]


def own_files(stored: StoredRun) -> dict[str, str]:
    """The user's rules with restaurateurs on and the suggested stars, if there are any."""
    if not (stars := stored.notes.get(NOTE)):
        return {}
    main = stored.main(NAME)
    rules = main.rules.model_copy(
        update={"setup": main.rules.setup.model_copy(update={"restaurateurs": True})}
    )
    return {f"{NAME}/{RULES_FILE}": rules_text(main.game, with_stars(rules, stars), only_changes=True)}


def _try_suggested_stars(run: Run, played: StoredTrial, trials: list[Trial]) -> None:
    """Suggest stars only if a card is flagged, as otherwise they would answer noise."""
    outliers = (worth.WINS.above, worth.WINS.below)
    if any(card.flags["flag"] in outliers for card in worth.restaurateur_cards(played)):
        run.notes[NOTE] = suggested_stars(played)
    # A resumed run must ask again for what it suggested when it was shorter.
    suggestions = [trial.tags[NOTE] for trial in run.stored.trials if NOTE in trial.tags]
    for stars in {
        experiment_name(each): each for each in (*suggestions, run.notes.get(NOTE)) if each
    }.values():
        fresh = (
            replace(trial.matchup, rules=with_stars(trial.matchup.rules, stars), seed=trial.matchup.seed + 1)
            for trial in trials
        )
        again = opinion_trials(({experiment_name(stars): matchup} for matchup in fresh), played.games)
        run.play([replace(trial, tags={**trial.tags, NOTE: stars}) for trial in again])


def _effects(stored: StoredRun, unit: str) -> Iterator[Estimate]:
    """What `--precision` narrows."""
    kind = "win" if unit == "share" else "star"
    main = stored.main(NAME)
    if trial := trial_of(stored, RESTAURATEURS):
        yield from (card.figures[f"{kind}_edge"] for card in worth.restaurateur_cards(trial))
    if trial := trial_of(stored, ZOUS_CHEFS):
        yield from (card.figures[f"{kind}_gain"] for card in worth.zous_chef_cards(trial))
    if kind == "star":
        yield from (card.figures["paid"] for card in worth.rumor_cards(main))
        if trial := trial_of(stored, NO_CRITIC):
            yield from (card.figures["score_change"] for card in worth.critic_cards(main, trial))
