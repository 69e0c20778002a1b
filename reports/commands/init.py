"""`gamesim init`: a rules file, limits and a CI workflow for a designer's own repository."""

import os
from pathlib import Path
from typing import Any

from ...sim.catalog import game_reference
from ...sim.errors import InputError
from ...sim.plugins import split_file
from ...sim.protocol import Matchup
from ...sim.rules.values import toml_text
from ...sim.rules.writing import starter_rules_text
from ...sim.runs.commands import pasteable
from ..experiments.playing import make_matchup
from ..experiments.sampling import sampled_sides
from ..starter.files import check_is_folder, rendered, write_missing
from ..starter.source import installed_from

_WORKFLOW = ".github/workflows/balance.yml"


def init(folder: str | os.PathLike[str] = ".", game: Any = "critter-kitchen") -> str:
    """Write the starter files that `folder` does not have yet. Returns what was written and what was left."""
    home, source = Path(folder).expanduser(), installed_from()
    check_is_folder(home)
    files = _starter_files(make_matchup(game, {}), home, source)
    needs_source = source is None and not os.path.lexists(home / _WORKFLOW)
    lines = write_missing(home, files)
    lines.append(f"Next: {pasteable('gamesim', 'check', home / 'balance.toml')}")
    if needs_source:
        lines.append("On GitHub, set the repository variable GAMESIM_SOURCE to the git URL of gamesim.")
    return "\n".join(lines)


def _starter_files(matchup: Matchup, home: Path, source: str | None) -> dict[str, str]:
    reference = _reference_from(home, matchup)
    limits = rendered(
        "balance.toml",
        name=matchup.game.name,
        game=toml_text(reference),
        players=matchup.seats,
        sides=sampled_sides(matchup),
        strategy=toml_text(matchup.strategies[0].label),
    )
    requirement = "gamesim[openspiel]" if reference.startswith("openspiel:") else "gamesim"
    workflow = rendered("workflow.yml", source=source, requirement=requirement)
    return {
        "rules.toml": starter_rules_text(matchup.game),
        "balance.toml": limits.rstrip() + "\n",
        _WORKFLOW: workflow,
    }


def _reference_from(home: Path, matchup: Matchup) -> str:
    """How a file in `home` names the game, on any machine."""
    reference = game_reference(matchup.game)
    if reference is None:
        raise InputError(
            f"CI cannot load {matchup.game.title} from a notebook. Put it in a file, and name that."
        )
    if in_file := split_file(reference):
        path = Path(os.path.relpath(os.path.realpath(in_file[0]), home.resolve())).as_posix()
        return ":".join(filter(None, [path, in_file[1]]))
    return reference
