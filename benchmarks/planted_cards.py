"""Whether `gamesim cards`, at its default size, finds what is planted in the draft and the deck-builder.

python benchmarks/planted_cards.py [draft] [deck_builder] [--seed N] [--out DIR]

Each game takes up to five minutes on two cores. The exit status is 1 if anything is missed.
"""

import argparse
import csv
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gamesim

EXAMPLES = Path(__file__).parents[1] / "examples"
MOST_SECONDS = 300


@dataclass(frozen=True)
class Planting:
    verb: str
    players: int
    #: The cells of a card that is far too good, and of one that does nothing.
    marvel: dict[str, Any]
    dud: dict[str, Any]
    #: The card that gets an identical twin, and those that only give points.
    twinned: str
    victory: tuple[str, ...]


PLANTINGS = {
    "draft": Planting("take", 4, {"copies": 8, "points": 15}, {"copies": 6}, "plum", ("noodles",)),
    "deck_builder": Planting(
        "buy",
        2,
        {"cost": 2, "draw": 1, "actions": 1, "coins": 2, "points": 6},
        {"cost": 3},
        "amber",
        ("orchard", "temple"),
    ),
}


def planted_sheet(name: str, planting: Planting, folder: Path) -> Path:
    with open(EXAMPLES / f"{name}.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    twin = next(row for row in rows if row["name"] == planting.twinned) | {"name": "twin"}
    rows += [twin, {"name": "marvel", **planting.marvel}, {"name": "dud", **planting.dud}]
    path = folder / f"{name}-planted.csv"
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def truths(planting: Planting, result: gamesim.Result) -> Iterator[tuple[str, bool]]:
    rows = {
        row["card"]: row
        for row in result.table("choices").iter_rows(named=True)
        if row["choice"].startswith(f"{planting.verb} ")
    }
    yield "The card that is far too good comes top", next(iter(rows)) == "marvel"
    yield "The card that does nothing is dead", rows["dud"]["flag"] == "dead"
    yield "No victory card is dead", all(rows[card]["flag"] != "dead" for card in planting.victory)
    twins = rows[planting.twinned], rows["twin"]
    overlap = max(row["worth_low"] for row in twins) <= min(row["worth_high"] for row in twins)
    agree = len({row["flag"] for row in twins} - {"undecided"}) <= 1
    yield "Two identical cards are not told apart", overlap and agree


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"Of {', '.join(PLANTINGS)}. Default: both.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="Keep the results there.")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(PLANTINGS):
        parser.error(f"there is no game {unknown.pop()}")
    all_found = True
    with tempfile.TemporaryDirectory() as scratch:
        # So that no player which is kept from an earlier run shortens the time.
        os.environ["GAMESIM_CACHE"] = str(Path(scratch, "cache"))
        folder = arguments.out or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in arguments.games or PLANTINGS:
            planting, start = PLANTINGS[name], time.monotonic()
            result = gamesim.cards(
                EXAMPLES / f"{name}.py",
                rules=planted_sheet(name, planting, folder),
                players=planting.players,
                seed=arguments.seed,
                out=folder / name,
            )
            seconds = time.monotonic() - start
            print(result, end="\n\n")
            in_time = f"It took {seconds:.0f} s, of {MOST_SECONDS} s allowed", seconds <= MOST_SECONDS
            for truth, holds in [*truths(planting, result), in_time]:
                print(f"{'ok    ' if holds else 'MISSED'} {truth}")
                all_found &= holds
    return int(not all_found)


if __name__ == "__main__":
    sys.exit(main())
