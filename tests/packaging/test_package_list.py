"""The package sits at the top of the repository, so its sub-packages are listed by hand."""

import tomllib
from pathlib import Path

from gamesim.strategies.critter_kitchen.planner.learned.model import SHIPPED

ROOT = Path(__file__).parents[2]


def test_every_package_is_in_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    sources = [file for layer in ("reports", "sim", "strategies") for file in (ROOT / layer).rglob("*.py")]
    found = {".".join(("gamesim", *file.parent.relative_to(ROOT).parts)) for file in sources}
    assert set(listed) == {"gamesim", *found}


def test_the_planners_weights_are_in_the_wheel():
    patterns = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]["*"]
    assert SHIPPED.is_file() and any(map(SHIPPED.match, patterns))
