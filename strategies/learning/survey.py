"""Plays a few games to see what kind of game this is, and what its players see."""

from dataclasses import replace
from numbers import Integral
from typing import Any

from ...sim.copying import clone
from ...sim.steps import Dice, Player
from ...sim.steps.ending import Ending
from ...sim.steps.player import position, without_view
from ...sim.steps.playthrough import Playthrough
from .encoding import Sample
from .player import PolicyPlayer
from .policy import Policy
from .selfplay import Lesson, Shared, checked_ending, opening_steps
from .tactics import STEPS_AHEAD
from .views import seen_by

#: Of more options than these, a sample holds only some.
_MOST_SAMPLED_OPTIONS = 100
#: Tactics are tried in so many games, or so many moves, and kept if they change this share of the results.
_TRIAL_GAMES, _TRIAL_MOVES, _WORTH_TACTICS = 200, 10_000, 0.12


class _Observer(Player):
    """Plays as its player does, or at random, and keeps some of what it sees."""

    _player: Player | None
    _samples: Shared
    _joint_steps: Shared
    _share: float

    @without_view
    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        now = position.get()
        if not isinstance(now.state.turn, Integral) and len(now.state.turn) > 1:
            self._joint_steps[:] = [now.steps]
        if len(options) > 1 and dice.random() < self._share:
            is_many = len(options) > _MOST_SAMPLED_OPTIONS
            # The ends stay, as they show how far the options' numbers run.
            some = (
                [options[0], *dice.sample(options, _MOST_SAMPLED_OPTIONS), options[-1]]
                if is_many
                else options
            )
            seen, offered = clone((seen_by(now.state, now.deciding), some))
            self._samples.append(Sample(seen, now.deciding, now.seats, offered))
        return self._player.choose(view, options, dice) if self._player else dice.choice(options)


def observe(lesson: Lesson, policy: Policy | None, wanted: int) -> tuple[list[Sample], Lesson]:
    """About so many decisions, under this policy or at random; and the lesson, with what they show."""
    observer = _Observer()
    observer._joint_steps = Shared()
    observer._player, observer._samples, observer._share = (
        PolicyPlayer.of(policy) if policy else None,
        Shared(),
        1.0,
    )
    endings: list[Ending] = []
    moves = steps = 0
    while len(observer._samples) < wanted and len(endings) < wanted and moves < 20 * wanted:
        played = lesson.play(observer, None, len(endings))
        endings.append(checked_ending(played))
        moves, steps = moves + max(played.decisions, 1), steps + played.steps
        # Long games are thinned out, so that the samples come from many.
        observer._share = min(
            1.0, wanted / 80 / (moves / len(endings)) * (lesson.matchup.seats if lesson.against else 1)
        )
    game: Any = lesson.matchup.game
    return list(observer._samples), replace(
        lesson,
        together=all(ending.shared for ending in endings),
        is_open=not game.hides_information and not observer._joint_steps,
        usual_steps=steps / len(endings),
    )


class _AfterOpening(PolicyPlayer):
    """Opens at random, since a player that meets only itself may play the same few games over and over."""

    _opening: int

    @without_view
    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        is_opening = position.get().steps < self._opening
        return dice.choice(options) if is_opening else super().choose(view, options, dice)


def first_step_for_tactics(lesson: Lesson, policy: Policy) -> int | None:
    """None unless looking ahead would often have saved a game, since it makes a player far slower."""
    if not lesson.is_open:
        return None

    def played(number: int, **about: int) -> Playthrough:
        player = _AfterOpening.of(replace(policy, about=about))
        player._opening = opening_steps(number, lesson.usual_steps)
        return lesson.play(player, None, number)

    lengths: list[int] = []
    saved = 0
    while len(lengths) < _TRIAL_GAMES and sum(lengths) < _TRIAL_MOVES:
        plain = played(len(lengths))
        careful = played(len(lengths), tactics_from=plain.steps - STEPS_AHEAD)
        saved += checked_ending(careful).wins != checked_ending(plain).wins
        lengths.append(max(plain.steps, 1))
    return max(0, min(lengths) - STEPS_AHEAD) if saved > _WORTH_TACTICS * len(lengths) else None
