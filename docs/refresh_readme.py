"""Plays the main job, and puts its output and one of its plots into the README: `make readme`."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parents[1]
START, END = "<!-- start of what `make readme` writes -->", "<!-- end of what `make readme` writes -->"
PLOT, PICTURE = "results/critter-kitchen/plots/stars.png", "docs/stars.png"
#: A word from the title of each part of the output that the README shows.
SHOWN = ("How many stars", "threshold", "hardest")
MOST_TABLE_LINES = 11


def refresh(project: Path, games: int) -> None:
    readme = project / "README.md"
    before, rest = readme.read_text("utf-8").split(START)
    after = rest.split(END)[1]
    arguments = ["run", "--games", str(games)]
    with tempfile.TemporaryDirectory() as folder:
        program = [sys.executable, "-X", "utf8", "-m", "gamesim", *arguments]
        output = subprocess.check_output(program, cwd=folder, encoding="utf-8")
        shown = excerpt(output)
        shutil.copyfile(Path(folder, PLOT), project / PICTURE)
    picture = f"![A histogram of Critter Kitchen's final stars, for all players and for winners]({PICTURE})"
    terminal = f"```text\n$ gamesim {' '.join(arguments)}\n\n{shown}\n```"
    readme.write_text("\n\n".join([before + START, picture, terminal, END + after]), "utf-8")


def excerpt(output: str) -> str:
    """The games' names, and the first finding and the table of each part in `SHOWN`. `[...]` marks a cut."""
    kept: list[str] = []
    showing = False
    for paragraph in output.strip().split("\n\n"):
        lines = paragraph.splitlines()
        is_table = paragraph.startswith(" ")
        if not is_table:
            showing = lines[-1].startswith("==") or any(word in lines[0] for word in SHOWN)
        if showing and is_table and len(lines) > MOST_TABLE_LINES:
            kept.append("\n".join([*lines[:MOST_TABLE_LINES], "  [...]"]))
        elif showing:
            title_and_findings = paragraph.split("\n- ")
            kept.append("\n- ".join(title_and_findings[:2]) + " [...]" * (len(title_and_findings) > 2))
        elif not kept or kept[-1].splitlines()[-1].strip() != "[...]":
            kept.append("[...]")
    titles = [paragraph.splitlines()[0] for paragraph in kept]
    if missing := [word for word in SHOWN if not any(word in title for title in titles)]:
        sys.exit(f"No title in the output has {missing[0]!r}. Change SHOWN in {Path(__file__).name}.")
    return "\n\n".join(kept)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    refresh(PROJECT, parser.parse_args().games)
