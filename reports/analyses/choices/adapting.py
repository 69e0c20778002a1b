"""Trains a learned player on, so that it knows which choices it may not take."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

from ....sim.preparation import Preparation
from ....sim.protocol import ChoiceStudy, Matchup
from ....sim.steps import Dice, Player
from ....sim.steps.choice_names import choice_names
from ....sim.steps.choice_play import allowed_options
from ....sim.steps.player import position, without_view
from ....strategies.learning.course import DEFAULT_MOVES, Course
from ....strategies.learning.learned import PolicyUser


class _Restricted(Player):
    """Shows its player only the options that are allowed."""

    _player: Player
    _study: ChoiceStudy

    @without_view
    def choose(self, view: Any, options: list[Any], dice: Dice) -> Any:
        if len(options) > 1 and self._study.without:
            now: Any = position.get()
            options = allowed_options(
                choice_names(now.matchup.rules), self._study, options, now.decisions - 1
            )
        return self._player.choose(view, options, dice)


def _restricted(study: ChoiceStudy, player: Player) -> Player:
    wrapped = _Restricted()
    wrapped._player, wrapped._study = player, study
    return wrapped


def course_of(player: PolicyUser, decisions_per_game: float) -> Course:
    """The training that this ready player had. For one from a file, no more than the default."""
    assert player._policy is not None
    games = player._policy.about.get("games", 0)
    return player._course or Course(games if 0 < games * decisions_per_game < DEFAULT_MOVES else None)


def adapted(table: Matchup, course: Course, preparation: Preparation, purpose: str) -> Matchup:
    """The table, once those whom its `choices` restrict have trained on under them. Its players are ready."""
    from ....strategies.learning.kept import kept_player
    from ....strategies.learning.selfplay import Lesson

    study, base = cast(ChoiceStudy, table.choices), table.strategies[0]
    rivals = None if study.together else base
    lesson = Lesson(replace(table, choices=None), rivals, partial(_restricted, study))
    player = base._with_file(kept_player(lesson, course, preparation, base._file, purpose))
    others = (player,) * (table.seats - 1) if study.together else table.strategies[1:]
    return replace(table, strategies=(player, *others))
