"""`gamesim audit`: is it fair, close, and a game of skill? Do the doubtful rules matter?"""

from dataclasses import replace
from typing import Any, Unpack

from ...sim.preparation import Variants
from ...sim.protocol import Matchup
from ...sim.runs import StoredRun
from ...sim.steps import StepGame
from ...strategies.catalog import roster
from ..analyses.catalog import analyses_of
from ..analyses.learning.dominance import dominance_section, hunt_trials, shorten_training
from ..content.document import Section
from ..experiments.audit_parts import (
    Part,
    doubt_parts,
    doubts,
    idle_doubt_parts,
    ladder_parts,
    table_parts,
    tables_by_count,
)
from ..experiments.changes import tagged
from ..experiments.levers import seat_lever
from ..experiments.playing import PlayOptions, games_wanted, learns, make_matchup, open_play, share_of_time
from ..experiments.precision import play_sized, read_precision
from ..measures.sides import may_be_together, sides_of
from ..result import Analysis, Result, finish
from ..sections import with_headlines
from ..sections.audited import second_opinion
from ..sections.closeness import closeness_section
from ..sections.doubts import doubts_section
from ..sections.endings import ending_section
from ..sections.factions import faction_section
from ..sections.fairness import fairness_section
from ..sections.skill import ladder_section, luck_section
from ..sections.teams import team_section
from ..sections.together import together_section

_MINUTES, _MOST_VERDICTS = 3, 6
_HEADLINES = ("by_player_count", "teams", "factions", "seat_balance", "comeback", "skill_ladder")
_MOST_GAMES, _MOST_HUNT_GAMES = 40_000, 4000


def audit(game: Any, deep: bool = False, **play: Unpack[PlayOptions]) -> Result:
    """Seat balance, closeness, skill and luck at every player count, and each doubtful rule's other reading.

    `players` keeps it to one count. `deep` adds the slow players to the skill ladder and, for a
    game that can be learned, hunts for one dominant way to play.
    """
    main = make_matchup(game, play, paired=True)
    refused: list[str] = []
    readings = [part for doubt in doubts(main, refused) for part in doubt_parts(main, doubt, is_main=True)]

    def plan(together: bool) -> tuple[list[Matchup], list[Part]]:
        tables = tables_by_count(main, play.get("players") is None, together)
        parts = [part for table in tables for part in table_parts(table, table is main)]
        parts += [part for table in tables for part in ladder_parts(table, deep and table is main, together)]
        return tables, parts + readings

    tables, parts = plan(together=main.seats == 1)
    weight = sum(part.weight for part in parts)
    own = analyses_of(main.game).audit_trials
    [main_part] = (part for part in parts if part.variant is None)
    weight += len(own(main_part.trial(1)))
    games = games_wanted(play, share_of_time(main, weight, _MOST_GAMES, _MINUTES))
    precision = read_precision(play, main, "score" if main.seats == 1 else "seat_win_rate.first")
    for part in parts:
        part.trial(games).check()
    with open_play("audit", play, game=game, deep=deep or None) as run:
        run.notes.update(
            refused_readings=refused, deep_rungs_left=not deep and bool(roster(main.game).deep_ladder)
        )
        run.notes["levers"] = {"seat_gap": seat_lever(main)}
        if deep and isinstance(main.game, StepGame):
            shorten_training(run, main, games_wanted(play, _MOST_GAMES))
        if (count := len({(repr(part.matchup.rules), part.matchup.seats) for part in parts})) > 1:
            is_learned = any(map(learns, main.strategies))
            run.preparation.variants = Variants(main, count, seconded=count) if is_learned else None
        if precision:
            games = play_sized(run, [main_part.trial(games)], precision)[0].games
        if may_be_together(main.game) and sides_of(run.play([main_part.trial(games)])[0]).together:
            tables, parts = plan(together=True)
        played = run.play([*(part.trial(games) for part in parts), *own(main_part.trial(games))])
        main_trial = next(trial for trial in played if trial.variant is None)
        ends = [table for table in (tables[0], tables[-1]) if table is not main]
        if elsewhere := [part for table in ends for part in idle_doubt_parts(table, played)]:
            run.play([part.trial(games) for part in elsewhere])
        if deep and isinstance(main.game, StepGame) and not sides_of(main_trial).together:
            run.play(hunt_trials(run, main, min(games, _MOST_HUNT_GAMES)))
    return finish(run.stored)


def analyse(stored: StoredRun) -> list[Section]:
    """The general sections, then the game's own."""
    main, tables = stored.main(), tagged(stored, part="table")
    sections = [
        together_section(main, tables),
        team_section(main, tables),
        faction_section(main, second_opinion(main, tables)),
        *(part(stored, main) for part in (fairness_section, closeness_section)),
        ending_section(main) if main.game.features else None,
        ladder_section(stored, main),
        dominance_section(stored),
        *(part(stored, main) for part in (luck_section, doubts_section)),
    ]
    general = with_headlines([*filter(None, sections)], _HEADLINES)
    own = analyses_of(main.game).audit_sections(stored)
    # In a long row of verdicts, the last of those that are neither good nor bad make room.
    spare = sum(len(section.verdicts) for section in (*general, *own)) - _MOST_VERDICTS
    plain = [one for section in general for one in section.verdicts if one.status == "info"]
    dropped = plain[::-1][: max(spare, 0)]
    kept = (replace(each, verdicts=[one for one in each.verdicts if one not in dropped]) for each in general)
    return [*kept, *own]


ANALYSIS = Analysis(analyse)
