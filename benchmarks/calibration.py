"""The long checks of `gamesim calibrate`, whose figures stand in docs/calibration.md.

python benchmarks/calibration.py [foreign] [own] [--repeats N]

`foreign` fits times that the model did not generate, and plays the written rules again on other deals.
`own` fits playtests that the model played with known settings. The exit status is 1 if anything is missed.
"""

import argparse
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl

import gamesim

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from ratto_timings import PLANTED, SHAPES, by_rule, timings
from ratto_trials import playtest

from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.rules import load_rules

TRUTH = {"delays.override": 0.12, "delays.recall": 0.25, "people.missed_move": 0.1, "race.mu_lure": 2.0}
SECONDS, SHARE = 0.03, 0.015


def calibrated(trials: pl.DataFrame, folder: Path) -> gamesim.Result | None:
    """None if the fit fails."""
    folder.mkdir()
    trials.drop("line", "stray", strict=False).write_csv(folder / "trials.csv")
    result = gamesim.calibrate(folder / "trials.csv", out=folder / "out", report=False)
    return result if (result.folder / "calibrated.toml").exists() else None


def gaps(result: gamesim.Result, trials: pl.DataFrame) -> list[float]:
    """The largest over the rules, in time and in errors."""
    both = result.table("observed_and_predicted").join(by_rule(trials), on="rule")
    return [abs(both[f"predicted_{name}"] - both[name]).to_numpy().max() for name in ("time", "errors")]


def foreign(home: Path, repeats: int) -> bool:
    cases = list(product(SHAPES, (0.5, 1, 2), (10, 3), range(repeats)))
    found = []
    for seed, (shape, pace, count, _) in enumerate(cases):
        rules = np.random.default_rng(seed).choice(list(PLANTED), count, replace=False)
        trials = timings({str(rule): PLANTED[rule] for rule in rules}, shape, pace, strays=0.03, seed=seed)
        if result := calibrated(trials, home / f"foreign-{seed}"):
            written = load_rules(GAME, result.folder / "calibrated.toml").model_dump()
            found.append(gaps(result, trials) + gaps(result, playtest(written, games=6000, seed=1)))
            print(f"{shape}, pace {pace}, {count} rules: {np.round(found[-1], 3)}", flush=True)
    worst = np.max(found, axis=0)
    print(f"{len(found)} of {len(cases)} fitted.")
    for name, (seconds, share) in {"the data": worst[:2], "other games": worst[2:]}.items():
        print(f"Largest miss of {name}: {1000 * seconds:.0f} ms and {100 * share:.1f} percentage points.")
    return len(found) == len(cases) and bool((worst <= [SECONDS, SHARE] * 2).all())


def own(home: Path, repeats: int) -> bool:
    playtests = 30 * repeats
    results = [
        calibrated(playtest(TRUTH, games=3, seed=seed + 1), home / f"own-{seed}") for seed in range(playtests)
    ]
    fits = [result.table("calibrated_settings") for result in results if result]
    truth = pl.col("setting").replace_strict(TRUTH, default=pl.col("before"))
    rows = (
        pl.concat(fits).drop_nulls("value_low").with_columns(held=truth.is_between("value_low", "value_high"))
    )
    shared = rows.filter(~pl.col("setting").str.starts_with("extra_"))
    for key, value in TRUTH.items():
        values = shared.filter(setting=key)["value"].to_numpy()
        print(f"{key} = {value}: mean {values.mean():.3f}, SD {values.std(ddof=1):.3f}")
    pinned = shared.filter(status="fitted")["held"].to_numpy()
    print(
        f"{len(fits)} of {playtests} fitted. {rows.height - shared.height} extras were found; none is real."
    )
    print(f"Of {len(pinned)} intervals of pinned settings, {pinned.mean():.0%} hold the truth.")
    return len(fits) >= 0.9 * playtests and pinned.mean() >= 0.9


def main() -> int:
    checks = {"foreign": foreign, "own": own}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", default=list(checks))
    parser.add_argument("--repeats", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        passed = [checks[name](Path(home), arguments.repeats) for name in arguments.checks]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
