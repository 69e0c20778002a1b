"""Invented rumors for Critter Kitchen. my_rumors.toml puts them in the deck."""


def light_lunch(table):
    """A point for each course of quality 3 or less."""
    return sum(course.quality <= 3 for course in table.me.courses)


def clean_kitchen(table):
    """Has fewer leftovers than everybody else."""
    return all(len(table.me.leftovers) < len(other.leftovers) for other in table.others)
