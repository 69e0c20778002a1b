"""The games that `cards` and `restrict` play: a pilot, the game as it is, and the game under each ban.

The pilot has deals of its own and only decides who trains on and how many games each ban gets. So the
intervals rest on a number of games that was fixed before they were played.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import polars as pl

from ....sim.catalog import find_game
from ....sim.errors import InputError
from ....sim.notices import say
from ....sim.option_survey import Survey, check_has_options
from ....sim.protocol import ChoiceStudy, Matchup
from ....sim.runs import Run, StoredTrial, Trial
from ....strategies.catalog import roster
from ....strategies.learning.learned import Learned, PolicyUser
from ...content import wording
from ...experiments.playing import PlayOptions, games_wanted, make_matchup, searches
from ...experiments.precision import Precision, play_sized, read_amount
from ...measures import NamedMeasure, sides_of
from .adapting import adapted, course_of
from .sizes import CONTROLS, Need, Sizes
from .worth import CONTROL, PILOT, TRIES, WITHOUT, Scale, scale_of, worth_in, worths

#: Far from the seeds that people choose, so that the pilot shares no deal with another run.
_PILOT_SEED = 9_000_011
#: A ban is lifted in a game that is this many times as long as the pilot's longest.
_OVERLONG = 3
#: In parts of the player's own training: all the training on, and the most and the least for one ban.
_ALL_TRAINING, _MOST_TRAINING, _LEAST_TRAINING = 0.45, 0.12, 0.01
_WORTH = NamedMeasure("worth", "What a choice is worth", "share", words="least certain worth")


@dataclass(frozen=True)
class Ban:
    without: Sequence[str]
    by_text: bool = False
    #: Whether it is seldom taken, so that a player may have nothing to learn.
    is_seldom: bool = False
    is_minor: bool = False


def table_of_equals(game: Any, play: PlayOptions) -> Matchup:
    """The table that the options describe, of `learned` players unless they name others."""
    found = check_has_options(find_game(game))
    # A game's own default may say how long its players need to train.
    own = roster(found).default
    learned = own if own.partition(":")[0] == Learned.name else Learned.name
    table = make_matchup(found, {**play, "strategy": play.get("strategy") or learned})
    if table.rotate:
        raise InputError("A choice's worth is measured at a table of equals. Give --strategy only once.")
    if play.get("precision") is not None:
        _precision(play, "%" in str(play["precision"]) or "point" in str(play["precision"]))
    return replace(table, rotate=True, games_per_deal=table.seats)


class Study:
    """Making one plays the first of the pilot, which shows what kind of table it is."""

    def __init__(self, run: Run, table: Matchup, found: Survey, play: PlayOptions) -> None:
        self._run, self._play = run, play
        self._sizes = Sizes(table, found.decisions_per_game, games_wanted(play, 0) or None)
        self._study = ChoiceStudy(found.grouping)
        counted = replace(table, choices=replace(self._study, counted=True))
        self._table = run.preparation.ready(counted)
        self._pilot_table = replace(self._table, seed=table.seed + _PILOT_SEED)
        self.pilot = self._played_pilot(self._sizes.first_look)

        usual, longest = (
            self.pilot.table("games").select(pl.mean("decisions"), most=pl.max("decisions")).collect().row(0)
        )
        self._sizes = replace(self._sizes, decisions_per_game=usual)
        room = check_has_options(table.game).state_class.max_steps - longest
        together = sides_of(self.pilot).together
        self._study = replace(
            self._study, together=together, lifted_after=max(min(_OVERLONG * longest, room), longest)
        )
        if together:
            self._table = replace(self._table, rotate=False, games_per_deal=1)
        self._needs: dict[str, Need] = {}

    def try_out(self, bans: Mapping[str, Ban]) -> None:
        """Play the pilot under each ban, with players who do not know of it."""
        player = self._table.strategies[0]
        can_learn = isinstance(player, PolicyUser) and player._policy is not None and not searches(player)
        if not bans or (not can_learn and (self._sizes.given or self._play.get("precision"))):
            return
        games = self._sizes.pilot(len(bans))
        self.pilot = self._played_pilot(games)
        trials = [
            Trial(self._under(self._pilot_table, ban), games, f"pilot without {name}", {"part": PILOT})
            for name, ban in bans.items()
        ]
        scale, played = scale_of(self.pilot), self._run.play(trials)
        losses = {
            name: worth_in(trial, [self.pilot], scale).loss for name, trial in zip(bans, played, strict=True)
        }
        # Knowing of a ban can only help, so one that costs nothing unawares needs no training.
        costly = [
            name for name, ban in bans.items() if can_learn and (losses[name].low > 0 or not ban.is_seldom)
        ]
        costly.sort(key=lambda name: (bans[name].is_minor, -losses[name].value))
        learning = costly[: round(_ALL_TRAINING / _LEAST_TRAINING) - CONTROLS]
        self._needs = {name: Need(losses[name], name in learning, bans[name].is_minor) for name in bans}

    def play_main(self) -> StoredTrial:
        """The game as it is, with its offers counted."""
        games = self.pilot.games if self._play.get("precision") else self._sizes.main
        self._main = Trial(self._table, games)
        return self._run.play([self._main])[0]

    def play_bans(self, bans: Mapping[str, Ban], scale: Scale, tries: Iterable[Trial] = ()) -> None:
        """Play under each ban, and the controls, on the deals of the main run."""
        needs = {name: need for name, need in self._needs.items() if name in bans}
        games = self._sizes.bans(needs, self.pilot.games, scale.margin)
        # What the pilot never took changes few games, so few will do.
        usual = (
            self._main.games
            if self._sizes.given or not needs
            else min(self._main.games, 2 * self.pilot.games)
        )
        tables = {name: self._under(self._table, ban) for name, ban in bans.items()}
        learning = [name for name, need in needs.items() if need.knows]
        trained, controls = self._trained_on({name: tables[name] for name in learning})
        trials = [
            Trial(
                table,
                games.get(name, usual),
                f"without {name}",
                {"part": WITHOUT, "choice": name, "knows": name in trained},
            )
            for name, table in (tables | trained).items()
        ]
        trials += [
            Trial(table, max(games[name] for name in learning), f"control {number}", {"part": CONTROL})
            for number, table in enumerate(controls, start=1)
        ]
        if self._play.get("precision") is None or not trials:
            self._run.play([*trials, *tries])
            return

        def widest(played: list[StoredTrial]) -> float:
            return max(worth.loss.half_width for worth in worths(self._run.stored, played[0], scale).values())

        play_sized(self._run, [self._main, *trials], _precision(self._play, scale.in_wins), widest)
        self._run.play(list(tries))

    def tries(self, main: Sequence[str], minor: Sequence[str]) -> list[Trial]:
        """The trials in which these choices are taken, and passed over, at one random offer."""
        table = replace(self._table, rotate=False, games_per_deal=1)
        groups = zip(
            ("tries", "minor tries"), (main, minor), self._sizes.tries(len(main), len(minor)), strict=True
        )
        return [
            Trial(
                replace(table, choices=replace(self._study, tried=tuple(names))),
                games,
                variant,
                {"part": TRIES},
            )
            for variant, names, games in groups
            if names
        ]

    def _played_pilot(self, games: int) -> StoredTrial:
        return self._run.play([Trial(self._pilot_table, games, PILOT, {"part": PILOT})])[0]

    def _under(self, table: Matchup, ban: Ban) -> Matchup:
        return replace(table, choices=replace(self._study, without=tuple(ban.without), by_text=ban.by_text))

    def _trained_on(self, tables: Mapping[str, Matchup]) -> tuple[dict[str, Matchup], list[Matchup]]:
        """Each table with a player who trained under its ban, and controls who did as long under none."""
        if not tables:
            return {}, []
        whole = course_of(cast(PolicyUser, self._table.strategies[0]), self._sizes.decisions_per_game)
        course = whole.part(min(_MOST_TRAINING, _ALL_TRAINING / (len(tables) + CONTROLS)))
        preparation, free = self._run.preparation, replace(self._table, choices=self._study)
        say(f"Training on under {wording.counted(len(tables), 'ban')}, and {CONTROLS} controls as long.")
        controls = [
            adapted(free, replace(course, number=course.number + more), preparation, f"control {more + 1}")
            for more in range(CONTROLS)
        ]
        return {
            name: adapted(table, course, preparation, f"without {name} ({number} of {len(tables)})")
            for number, (name, table) in enumerate(tables.items(), start=1)
        }, controls


def _precision(play: PlayOptions, in_wins: bool) -> Precision:
    measure = _WORTH if in_wins else replace(_WORTH, unit="score")
    width = read_amount(play["precision"], measure, "--precision")
    if width <= 0:
        raise InputError(f"--precision must be more than 0, not {play['precision']}.")
    return Precision(measure, width)
