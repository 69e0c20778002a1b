"""Plays the main job, and puts its first screen and some of its output into the README: `make readme`."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parents[1]
START, END = "<!-- start of what `make readme` writes -->", "<!-- end of what `make readme` writes -->"
PAGE, PICTURE = "results/report.html", "docs/first-screen.png"
DESCRIPTION = (
    "The first screen of the report: verdicts, over plots of stars, thresholds and the hardest rules"
)
SCREEN = {"width": 1280, "height": 800}
FINDINGS_SHOWN = 2


def refresh(project: Path, games: int) -> None:
    if chromium() is None:
        sys.exit("The picture needs Chromium or Chrome on the PATH.")
    readme = project / "README.md"
    before, rest = readme.read_text("utf-8").split(START)
    after = rest.split(END)[1]
    arguments = ["run", "--games", str(games)]
    with tempfile.TemporaryDirectory() as folder:
        program = [sys.executable, "-X", "utf8", "-m", "gamesim", *arguments]
        shown = excerpt(subprocess.check_output(program, cwd=folder, encoding="utf-8"))
        photograph(Path(folder, PAGE), project / PICTURE)
    picture = f"![{DESCRIPTION}]({PICTURE})"
    terminal = f"```text\n$ gamesim {' '.join(arguments)}\n\n{shown}\n```"
    readme.write_text("\n\n".join([before + START, picture, terminal, END + after]), "utf-8")


def chromium() -> str | None:
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


def photograph(page: Path, picture: Path) -> None:
    """The page's first screen, down to where the findings start."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium(), args=["--disable-background-networking"])
        tab = browser.new_page(viewport=SCREEN, device_scale_factor=1.5, offline=True)
        tab.goto(page.as_uri())
        height = min(tab.locator(".chief").first.bounding_box()["y"], SCREEN["height"])
        tab.screenshot(path=picture, clip={"x": 0, "y": 0, "width": SCREEN["width"], "height": height})


def excerpt(output: str) -> str:
    """Each game's name, verdicts and first findings. `[...]` marks a cut."""
    kept: list[str] = []
    for paragraph in output.strip().split("\n\n"):
        if "\n==" in paragraph or paragraph.startswith("["):
            kept.append(paragraph)
        elif paragraph.startswith("1. "):
            findings = re.split(r"\n(?=\d\. )", paragraph)
            kept.append("\n".join([*findings[:FINDINGS_SHOWN], "[...]"]))
        elif not kept or not kept[-1].endswith("[...]"):
            kept.append("[...]")
    if not any(re.match(r"\[[^.]", paragraph) for paragraph in kept):
        sys.exit(f"The output has no verdicts where {Path(__file__).name} looks for them.")
    return "\n\n".join(kept)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    refresh(PROJECT, parser.parse_args().games)
