"""`gamesim check`: does the game keep within the limits in `balance.toml`?"""

import os
from typing import Unpack

from ...sim.runs import StoredRun
from ..analyses.checking.balance_file import read_balance_file
from ..analyses.checking.junit import junit_xml
from ..analyses.checking.outcomes import EXIT_STATUS, Outcome, worst
from ..analyses.checking.plan import make_plan
from ..analyses.checking.playing import play_until_decided
from ..analyses.checking.section import check_section
from ..content.document import Section
from ..experiments.playing import PlayOptions, as_json, open_play, report_wanted
from ..result import Analysis, Result, finish


def check(file: str | os.PathLike[str] = "balance.toml", **play: Unpack[PlayOptions]) -> Result:
    """Play until each limit in `file` passes or fails, or `games` have been played. See `exit_status`."""
    plan = make_plan(read_balance_file(file), play)
    with open_play("check", play, file=file) as run:
        outcomes = play_until_decided(run, plan)
        run.notes["budget"] = plan.budget
        run.notes["played_with"] = as_json(plan.played_with)
        run.notes["limits"] = [outcome.model_dump(mode="json") for outcome in outcomes]
    # Even without a report, a check must say why it ended as it did.
    return finish(run.stored) if report_wanted(run.stored) else Result(run.stored)


def analyse(stored: StoredRun) -> list[Section]:
    """The verdicts that the run reached."""
    return [check_section(stored.trials, _outcomes(stored), stored.notes["budget"])]


def exit_status(stored: StoredRun) -> int:
    """0 if every limit passed, 1 if one failed, and otherwise 3."""
    return EXIT_STATUS[worst(outcome.verdict for outcome in _outcomes(stored))]


def own_files(stored: StoredRun) -> dict[str, bytes]:
    """What a check writes beside its report."""
    return {"junit.xml": junit_xml(stored.trials[0].game.name, _outcomes(stored), stored.timing.seconds)}


def _outcomes(stored: StoredRun) -> list[Outcome]:
    return [Outcome.model_validate(outcome) for outcome in stored.notes["limits"]]


ANALYSIS = Analysis(analyse, own_files, exit_status)
