"""Runs the learner for a command."""

from collections.abc import Generator

from ...sim.errors import PlayError
from ...sim.preparation import Preparation
from .policy import Policy
from .selfplay import Lesson
from .training import Budget, Stage, train


def stages(
    lesson: Lesson, budget: Budget, start: Policy | None, preparation: Preparation
) -> Generator[Stage, None, None]:
    """As `train`. A fault says that its game is none of the run's, which `show` could play."""
    try:
        yield from train(lesson, budget, start, preparation.jobs, preparation.limit)
    except PlayError as error:
        advice = "That was a training game, and those are not stored. Check the game with gamesim verify."
        raise type(error)(f"{error.message}\n{advice}", error.game_number) from error.__cause__
