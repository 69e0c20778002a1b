"""Plays the experiments of `cards`, and then the stars that they suggest."""

from collections.abc import Iterator
from dataclasses import replace

from .....sim.errors import InputError
from .....sim.runs import Run, StoredRun, StoredTrial, Trial
from ....experiments.playing import PlayOptions, games_wanted, make_matchup, open_play, share_of_time
from ....experiments.robustness import second_table
from ....statistics import Estimate
from ..seats import NAME
from ..trials import opinion_trials, play_until_precise, trial_of
from . import worth
from .experiments import NO_CRITIC, RESTAURATEURS, ZOUS_CHEFS, experiments_for
from .suggested_stars import suggested_stars, with_stars
from .suggestion_section import NOTE, experiment_name

#: Five trials' games for each of two strategies, and then one each with the suggested stars.
_TRIALS_PER_MINUTE = 12


def play_decks(play: PlayOptions) -> StoredRun:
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
    return run.stored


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
