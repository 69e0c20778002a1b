"""Turns the profiles into the structs that the compiled game reads."""

from collections.abc import Iterable
from itertools import product
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ..compiling import Struct, new_struct
from ..errors import InputError
from ..memo import once_per_object
from ..names import find_name, match_name
from ..protocol import Matchup
from .profile import HABITS, Profile, View
from .rules import Rules
from .structs import PLACES, PROFILE
from .terms import COURSES, FOODS, Piece

GROWN_UP, SENIOR = 15, 65


def age_slowing(rules: Rules, age: float) -> float:
    people = rules.people
    if age >= SENIOR:
        return people.slowing_from_65
    slowings = (people.slowing_at_8, people.slowing_at_10, people.slowing_at_12, 1.0)
    return float(np.interp(age, (8, 10, 12, GROWN_UP), slowings))


@once_per_object
def pack_profiles(matchup: Matchup) -> NDArray[np.void]:
    """Raises `InputError` for a parameter or a move that is not allowed."""
    rules, profiles = matchup.rules, cast(tuple[Profile, ...], matchup.strategies)
    labels = list(dict.fromkeys(profile.label for profile in profiles))
    # One object often fills every seat.
    distinct = {id(profile): profile for profile in profiles}
    packed = {key: _pack(rules, profile, labels.index(profile.label)) for key, profile in distinct.items()}
    return np.array([packed[id(profile)] for profile in profiles], PROFILE)


def _pack(rules: Rules, profile: Profile, group: int) -> Struct:
    # The compiled game relies on the limits, and a subclass's `__init__` may have skipped them.
    profile.checked(profile.parameters)
    people, packed = rules.people, new_struct(PROFILE)
    youthful_lures = np.interp(profile.age, (8, GROWN_UP), (people.child_lure_shift, 0))
    packed.group = group
    packed.slowing = age_slowing(rules, profile.age)
    packed.right_shift = people.caution_cost * profile.caution
    packed.other_shift = people.caution_gain * profile.caution
    packed.lure_shift = packed.other_shift + youthful_lures
    packed.missed_move = people.missed_move / profile.memory if profile.memory else 1.0
    packed.head_start = profile.head_start
    packed.places = _tabulate_moves(rules, profile)
    return packed


def _tabulate_moves(rules: Rules, profile: Profile) -> NDArray[np.void]:
    habit = match_name(f"way for {profile.name} to move", str(profile.moves), HABITS)
    table = []
    for course, piece, fly, cup in product(COURSES, (Piece.FLY, Piece.CUP), FOODS, FOODS):
        cloches = _cloches(profile, piece, View(course, fly, cup, rules.moves if habit == "usual" else habit))
        table.append((len(cloches), cloches + [0] * (len(FOODS) - len(cloches))))
    return np.array(table, PLACES).reshape(PROFILE["places"].shape)


def _cloches(profile: Profile, piece: Piece, view: View) -> list[int]:
    method = f"move_{piece.name.lower()}"

    def refusal(problem: str) -> InputError:
        position = (
            f"in the {view.course} course, with the fly on the {view.fly} and the cup on the {view.cup}"
        )
        return InputError(f"{profile.name}.{method} {problem} {position}. Return any of: {', '.join(FOODS)}.")

    try:
        choice = getattr(profile, method)(view)
        names = [choice] if isinstance(choice, str) or not isinstance(choice, Iterable) else list(choice)
    except Exception as error:
        raise refusal(f"raised {error!r}") from error
    foods = {find_name(str(name), FOODS) for name in names}
    if not foods or None in foods:
        raise refusal(f"returned {choice!r:.80}")
    return [cloche for cloche, food in enumerate(FOODS) if food in foods]
