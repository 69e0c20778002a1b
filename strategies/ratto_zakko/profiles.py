"""The built-in kinds of player. They differ only in age."""

from ...sim.ratto_zakko.profile import Profile


class Adult(Profile):
    """An adult, as quick and as careful as people in laboratory tests."""

    name = "adult"


class Child8(Profile):
    """An 8-year-old: twice an adult's thinking time, and more easily lured."""

    name = "child-8"
    age = 8.0


class Child10(Profile):
    """A 10-year-old: 1.8 times an adult's thinking time."""

    name = "child-10"
    age = 10.0


class Child12(Profile):
    """A 12-year-old: 1.5 times an adult's thinking time."""

    name = "child-12"
    age = 12.0


class Senior(Profile):
    """Somebody of 65 or over: 1.4 times an adult's thinking time."""

    name = "senior"
    age = 70.0
