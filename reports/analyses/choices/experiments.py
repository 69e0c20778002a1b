"""Which choices `cards` and `restrict` forbid, in a game that lists its options."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from ....sim.errors import InputError
from ....sim.option_survey import Survey, survey, survey_with
from ....sim.protocol import Matchup
from ....sim.runs import StoredRun, StoredTrial
from ...content import wording
from ...experiments.playing import PlayOptions, open_play
from ...measures.taken import main_choices
from .flags import SELDOM
from .offers import offer_table
from .study import Ban, Study, table_of_equals
from .worth import scale_of

#: Past this many choices, the rest are only counted.
MOST_MEASURED = 200
MOST_BANS, _LONGEST_TEXT = 40, 200


def play_cards(game: Any, play: PlayOptions) -> StoredRun:
    """Count every choice, go without each, and try each at a random offer."""
    table = table_of_equals(game, play)
    found = survey(table, play.get("time_limit"))
    with open_play("cards", play, game=game) as run:
        run.notes["cards"] = {name: _cost(card) for name, card in found.names.cards.items()}
        study = Study(run, table, found, play)
        study.try_out(_bans(_choices(study.pilot).filter(pl.col("takes") > 0)))
        main = study.play_main()
        choices = _choices(main)
        if choices.is_empty():
            raise InputError(
                f"No player of {table.game.title} ever had two options, so nothing can be measured."
            )
        tries = study.tries(
            *(choices.filter(pl.col("minor") == minor)["choice"].to_list() for minor in (False, True))
        )
        # A ban on what nobody takes changes no game. With --precision, the main run is still to grow.
        played = choices if play.get("precision") else choices.filter(pl.col("takes") > 0)
        study.play_bans(_bans(played), scale_of(main), tries)
    return run.stored


def play_restricted(game: Any, without: Sequence[str], play: PlayOptions) -> StoredRun:
    """Go without each text, and without all of them. With none given, without each kind of option."""
    table = table_of_equals(game, play)
    texts = _checked(without)
    parts = [part.strip() for text in texts for part in text.split("|")]
    found = survey_with(table, parts, by_text=True, time_limit=play.get("time_limit"))
    bans = {text: Ban([text], by_text=True) for text in texts} or _kinds(found, table)
    if len(texts) > 1:
        bans[wording.listed(texts)] = Ban(texts, by_text=True)
    with open_play("restrict", play, game=game, without=texts or None) as run:
        run.notes["forbids"] = {
            name: sorted({one.name for one in found.choices(found.grouping, "|".join(ban.without))})
            if ban.by_text
            else list(ban.without)
            for name, ban in bans.items()
        }
        study = Study(run, table, found, play)
        study.try_out(bans)
        study.play_bans(bans, scale_of(study.play_main()))
    return run.stored


def _choices(trial: StoredTrial) -> pl.DataFrame:
    """Those to measure, by name. With a card list, all but each card's main choice are `minor`."""
    offers = trial.table("offers")
    mains = list(main_choices(offers).values())
    table = offer_table(offers).with_columns(minor=~pl.col("choice").is_in(mains) if mains else False)
    first = table.sort("minor", "takes", "offers", "choice", descending=[False, True, True, False])
    return first.head(MOST_MEASURED).sort("choice")


def _bans(choices: pl.DataFrame) -> dict[str, Ban]:
    rows = choices.select("choice", "taken", "minor").rows()
    return {name: Ban([name], is_seldom=taken < SELDOM, is_minor=minor) for name, taken, minor in rows}


def _cost(card: Any) -> float | None:
    costs = (value for key, value in card if key.casefold() == "cost")
    return next((cost for cost in costs if type(cost) in (int, float)), None)


def _checked(without: Sequence[str]) -> list[str]:
    texts = list(dict.fromkeys(" ".join(str(text).split()) for text in without))
    if any(not part.strip() for text in texts for part in text.split("|")):
        raise InputError('--without is empty. Give words from the options to forbid: --without "buy fox"')
    if len(texts) > MOST_BANS or any(len(text) > _LONGEST_TEXT for text in texts):
        raise InputError(
            f"restrict takes up to {MOST_BANS} texts of {_LONGEST_TEXT} characters. "
            "To measure every choice, use gamesim cards."
        )
    return texts


def _kinds(found: Survey, table: Matchup) -> dict[str, Ban]:
    """Options by their first word or, if all have the same, each choice."""
    choices = sorted(one.name for one in found.choices(found.grouping))
    kinds: dict[str, list[str]] = {}
    for name in choices:
        kinds.setdefault(name.split()[0], []).append(name)
    if len(kinds) == 1:
        kinds = {name: [name] for name in choices}
    if not found.failed and not 1 < len(kinds) <= MOST_BANS:
        example = f'--without "{choices[0]}"' if choices else "--without TEXT"
        raise InputError(f"Say which options of {table.game.title} to forbid, as in {example}.")
    return {names[0] if len(names) == 1 else kind: Ban(names) for kind, names in kinds.items()}
