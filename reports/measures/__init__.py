"""The registry of named measures, their estimates and their paired differences."""

from .estimating import Comparison, compare_measures, estimate_measures, same_games, same_rows
from .named import WIN_RATE, NamedMeasure
from .registry import (
    Registry,
    common_measures,
    find_measure,
    has_measure,
    headline_names,
    measures_of,
    registry,
)
from .sides import Sides, sides_of

__all__ = [
    "WIN_RATE",
    "Comparison",
    "NamedMeasure",
    "Registry",
    "Sides",
    "common_measures",
    "compare_measures",
    "estimate_measures",
    "find_measure",
    "has_measure",
    "headline_names",
    "measures_of",
    "registry",
    "same_games",
    "same_rows",
    "sides_of",
]
