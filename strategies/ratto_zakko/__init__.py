"""Ratto Zakko's players."""

from ...sim.ratto_zakko.profile import Profile, View
from ..roster import Roster
from .profiles import Adult, Child8, Child10, Child12, Senior

ROSTER = Roster(
    base=Profile,
    strategies=(Adult, Child8, Child10, Child12, Senior),
    default="adult",
    ladder=("child-8", "child-10", "child-12", "senior", "adult"),
    competent=("adult", "senior"),
)

__all__ = ["ROSTER", "Adult", "Child8", "Child10", "Child12", "Profile", "Senior", "View"]
