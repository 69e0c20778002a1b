"""The tables that an audit played: one for each player count, and beside each a second strategy's."""

from collections.abc import Mapping, Sequence

import polars as pl

from ...sim.runs import StoredRun, StoredTrial
from ..content import wording
from ..experiments.changes import cells_of, frame_of, one_tagged, tagged
from ..statistics import Estimate


def audited_tables(stored: StoredRun) -> list[tuple[StoredTrial, StoredTrial | None]]:
    """Each player count's trial, with the second competent strategy's if one played."""
    firsts = sorted(tagged(stored, part="table", opinion=1), key=lambda trial: trial.tags["players"])
    return [(one, one_tagged(stored, part="table", opinion=2, players=one.tags["players"])) for one in firsts]


def table_cells(trial: StoredTrial) -> dict[str, object]:
    """The first cells of a row about this trial."""
    return {
        "players": trial.tags.get("players", trial.seats),
        "strategy": wording.lineup(trial.strategies).removeprefix("all "),
    }


def with_table_cells(frame: pl.DataFrame, trial: StoredTrial) -> pl.DataFrame:
    return frame.select(*(pl.lit(cell).alias(key) for key, cell in table_cells(trial).items()), pl.all())


def measures_by_table(
    found: Mapping[StoredTrial, Mapping[str, Estimate]], names: Sequence[str]
) -> pl.DataFrame:
    """A row for each trial, with these measures. The first gives the `deals`."""
    return frame_of(
        [
            table_cells(trial) | cells_of(each, names) | {"deals": each[names[0]].deals}
            for trial, each in found.items()
        ]
    )


def second_opinion(first: StoredTrial, trials: Sequence[StoredTrial]) -> StoredTrial | None:
    """The trial in which a second competent strategy played at the same table, if there is one."""
    return next((one for one in trials if one.seats == first.seats and one.tags.get("opinion") == 2), None)


def counts_basis(main: StoredTrial, trials: Sequence[StoredTrial]) -> str:
    """The main trial's basis, with the other player counts and the second strategy among `trials`."""
    others, second = [one for one in trials if one.seats != main.seats], second_opinion(main, trials)
    text = wording.basis(main, second=second)
    if not others:
        return text
    counts = sorted({one.seats for one in others})
    where = "each of " * (len(counts) > 1) + at_counts(counts)
    return f"{text}; {wording.counted(others[0].games, 'game')} at {where}"


def at_counts(counts: list[int]) -> str:
    """`2, 3 and 4 players`, or `2 to 8 players`."""
    unbroken = len(counts) > 3 and counts == list(range(counts[0], counts[-1] + 1))
    numbers = f"{counts[0]} to {counts[-1]}" if unbroken else wording.listed(counts)
    return f"{numbers} {'player' if counts == [1] else 'players'}"


def audit_basis(tables: list[tuple[StoredTrial, StoredTrial | None]], games: int | None = None) -> str:
    """`20,000 games at each of 2 to 5 players, all planner, then all critic-first`."""
    first, second = tables[0]
    counts = at_counts([trial.tags["players"] for trial, _ in tables])
    played = wording.counted(games or first.games, "game")
    return f"{played} at {'each of ' * (len(tables) > 1)}{counts}, {wording.lineups(first, second)}"
