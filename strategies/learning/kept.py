"""Trains the players that commands ask for, and keeps them in the cache folder."""

import math
import uuid
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...sim.catalog import game_digest, game_reference
from ...sim.compiling.cache import cache_folder
from ...sim.errors import InputError
from ...sim.notices import say
from ...sim.plugins import Reads, files_read, fingerprint, note_reads, user_files
from ...sim.preparation import Preparation, Variants
from ...sim.protocol import Matchup
from ...sim.rules.shapes import plain
from ...sim.runs.entries import rules_fingerprint
from ...sim.runs.progress import display_for_here, duration
from ...sim.steps import Player
from ...sim.steps.openspiel import SpielGame
from ...sim.version import VERSION
from ...sim.watching import watching
from .course import Course
from .fit import with_own_fit
from .lessons import stages
from .policy import Policy
from .recipe import RECIPE
from .selfplay import Lesson
from .storage import player_file, policy_in, read_player_file
from .training import Budget, Stage

#: A variant trains on for this part of a course, or less, so that all stay within so many courses.
_VARIANT_SHARE, _ALL_VARIANTS = 1 / 3, 3
#: Far beyond what the learner adds to a seed.
_COURSE_SEEDS = 10**40
_GAMES_TO_FIND_FILES = 4
#: A game's speed is judged after this long, when compiling no longer weighs much.
_LEAST_TIMED_SECONDS = 20
_FORECAST_AFTER_SECONDS = 3


@dataclass
class _Plan:
    """The training that a command has ahead, in courses."""

    left: float
    is_announced: bool = False


def player_for(matchup: Matchup, course: Course, preparation: Preparation) -> bytes:
    """The file of the player that learns this table against itself."""
    name = "learned" + f", training {course.number}" * (course.number > 1)
    course = course if course.games else course.part(preparation.training_share)
    # Counting or forbidding choices at a table does not change who sits there.
    matchup, variants = replace(matchup, choices=None), preparation.variants
    if variants is None:
        return kept_player(Lesson(matchup), course, preparation, purpose=name)
    share = min(_VARIANT_SHARE, _ALL_VARIANTS / variants.count)
    preparation.memory.setdefault(_Plan, _Plan(_courses(variants, share)))
    start = kept_player(Lesson(replace(variants.base, choices=None)), course, preparation, purpose=name)
    lesson = Lesson(matchup, restart=RECIPE.restart_for_variant)
    return kept_player(lesson, course.part(share), preparation, start, f"{name}, on for a variant")


def _courses(variants: Variants, share: float) -> float:
    return sum(1 + count * share for count in (variants.count, variants.seconded) if count)


def kept_player(
    lesson: Lesson,
    course: Course,
    preparation: Preparation,
    start: bytes | None = None,
    purpose: str = "learned",
) -> bytes:
    """The file of the player that this training gives, on from `start`. `purpose` names it on screen."""
    matchup = lesson.matchup
    at_random = replace(matchup, strategies=(Player(),) * matchup.seats, by_team=False, games_per_deal=1)
    seed = matchup.seed + _COURSE_SEEDS * (course.number - 1)
    lesson = replace(lesson, matchup=replace(at_random, seed=seed))
    recipe = _recipe(lesson, _budget(course), start)
    if recipe not in preparation.memory:
        path = cache_folder() / "players" / f"{fingerprint(recipe, _game_digest(at_random, preparation))}.npz"
        content = _cached(path)
        if content is None:
            policy = _trained(lesson, course, preparation, start, purpose)
            content = player_file(with_own_fit(policy, replace(matchup, choices=None), preparation))
            _keep(path, content)
        preparation.memory[recipe] = content
        if plan := preparation.memory.get(_Plan):
            plan.left -= course.share
    content = preparation.memory[recipe]
    if policy_in(content).about.get("timed"):
        preparation.warn(
            f"{matchup.game.title} plays too slowly for a whole training, so the player trained by the "
            "clock. It may be weak, and would differ on another machine. To fix its size, give "
            "--strategy learned:games=N."
        )
    return content


def _budget(course: Course) -> Budget:
    return Budget(games=course.games and math.ceil(course.games * course.share), moves=course.moves)


def _recipe(lesson: Lesson, budget: Budget, start: bytes | None) -> str:
    """All that decides the player, but for the game's code and data."""
    matchup, rival = lesson.matchup, lesson.against
    game = game_reference(matchup.game) if isinstance(matchup.game, SpielGame) else matchup.game.title
    rivals = rival and (rival.fingerprint, sorted(user_files(type(rival) if rival._file else rival).values()))
    table = game, plain(matchup.rules), rules_fingerprint(matchup.rules), matchup.seats, matchup.seed
    ban = matchup.choices
    # A class's fingerprint covers the source of its whole folder, and so every change to the learner.
    training = budget.games, budget.moves, start, lesson.restart
    return fingerprint(VERSION, Policy, table, training, rivals, lesson.wrap, ban)


def _game_digest(at_random: Matchup, preparation: Preparation) -> str:
    """Some games are played first, as a game may work out the names of its data files while it plays."""
    reads: Reads = {}
    with watching(preparation.limit), files_read(reads):
        at_random.game.play(at_random, range(_GAMES_TO_FIND_FILES))
    note_reads(reads)
    return game_digest(at_random.game)


def _cached(path: Path) -> bytes | None:
    """A damaged file costs only another training."""
    with suppress(InputError):
        policy_in(content := read_player_file(path))
        return content
    return None


def _keep(path: Path, content: bytes) -> None:
    unfinished = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(content)
        unfinished.replace(path)
    except OSError as error:
        say(f"Cannot keep the player in {path.parent}: {error.strerror}. Set GAMESIM_CACHE elsewhere.")
    finally:
        with suppress(OSError):
            unfinished.unlink(missing_ok=True)


def _trained(
    lesson: Lesson, course: Course, preparation: Preparation, start: bytes | None, purpose: str
) -> Policy:
    budget, plan = _budget(course), preparation.memory.get(_Plan)
    # A command that trains on for many variants, or under many bans, announces them together.
    if start is None or not (plan or lesson.wrap):
        count, unit = (budget.games, "game") if budget.games else (budget.moves, "move")
        amount = f"{count:,} {unit}{'s' * (count != 1)}"
        say(f"Training {purpose} on {amount}. It is kept for the next time.")
    with closing(display_for_here("Training", "Trained")) as display:
        for stage in _within_time(lesson, course, preparation, policy_in(start) if start else None):
            if not stage.progress:
                continue
            seconds_a_course = stage.seconds / stage.progress / course.share
            left = seconds_a_course * (
                max(plan.left if plan else 0, course.share) - stage.progress * course.share
            )
            display.show(stage.progress, f"{purpose}: {stage.games:,} games, {duration(left)} left")
            if (
                plan
                and not plan.is_announced
                and stage.progress > 0.1
                and stage.seconds > _FORECAST_AFTER_SECONDS
            ):
                plan.is_announced = True
                say(f"It trains on for each variant, the unchanged one too: about {duration(left)} in all.")
    return stage.policy


def _within_time(
    lesson: Lesson, course: Course, preparation: Preparation, start: Policy | None
) -> Iterator[Stage]:
    """The course's stages. If the default one would take too long, the rest of it goes by the clock."""
    most = course.most_seconds
    with closing(stages(lesson, _budget(course), start, preparation)) as training:
        for stage in training:
            yield stage
            if (
                stage.seconds > max(most * max(stage.progress, 0.1), _LEAST_TIMED_SECONDS)
                and stage.progress < 1
            ):
                break
        else:
            return
    if stage.seconds < most:
        for stage in stages(lesson, Budget(seconds=most - stage.seconds), stage.policy, preparation):  # noqa: B020
            yield stage
    yield replace(stage, policy=replace(stage.policy, about={**stage.policy.about, "timed": True}))
