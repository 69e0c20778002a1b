"""Describes a trial for `run.json`, and says how two descriptions differ."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from ..catalog import game_files, game_fingerprint, game_reference, is_built_in
from ..errors import InputError
from ..notices import say
from ..plugins import Reads, after_play, changed_files, fingerprint, note_reads, user_files
from ..protocol import Matchup
from ..rules.shapes import contents, plain
from ..rules.values import toml_text
from .commands import CIRCUMSTANCES
from .manifest import GameEntry, Manifest, TrialEntry
from .stand_in import lasting_measures, notable_settings
from .trial import Trial

_MAY_CHANGE = {*CIRCUMSTANCES, "report", "games", "precision"}
# These have many spellings, so the trials that they lead to are compared in their place.
_SEEN_IN_TRIALS = {"game", "rules", "set", "a", "b", "file", "players", "strategy", "seed"}
_SEATING = ("dice_seed", "games_per_deal", "rotate", "by_team")

_changes_told: set[str] = set()


def entry_for(trial: Trial) -> TrialEntry:
    matchup, game = trial.matchup, trial.matchup.game
    return TrialEntry(
        game=GameEntry(
            name=game.name,
            title=game.title,
            version=game.version,
            score_unit=game.score_unit,
            seat_column=game.seat_column,
            seat_title=game.seat_title,
            reference=game_reference(game),
            fingerprint=game_fingerprint(game),
            measures=[] if is_built_in(game) else lasting_measures(game.measures(matchup.rules)),
            features=sorted(game.features),
        ),
        variant=trial.variant,
        tags=plain(trial.tags),
        games=trial.games,
        seed=matchup.seed,
        dice_seed=matchup.dice_seed,
        games_per_deal=matchup.games_per_deal,
        rotate=matchup.rotate,
        by_team=matchup.by_team,
        choices=matchup.choices,
        strategies=[strategy.label for strategy in matchup.strategies],
        strategy_references=[strategy.reference for strategy in matchup.strategies],
        strategy_fingerprints=[strategy.fingerprint for strategy in matchup.strategies],
        rules=plain(matchup.rules),
        rules_fingerprint=rules_fingerprint(matchup.rules),
        settings=None if is_built_in(game) else notable_settings(game, matchup.rules),
        user_files=_files_in_use(matchup),
    )


def rules_fingerprint(rules: Any) -> str:
    """Of the users' functions that the rules name."""
    return fingerprint(*_code_named_in(rules))


def _files_in_use(matchup: Matchup) -> dict[str, str]:
    rules = matchup.rules
    # A file that a strategy plays by is copied into the run, so the original may change.
    strategies = [type(each) if each._needs_file else each for each in matchup.strategies]
    files = game_files(matchup.game) | user_files(*strategies, plain(rules), *_code_named_in(rules))
    for change in set(changed_files(files)) - _changes_told:
        _changes_told.add(change)
        say(f"Warning: {change} since Python loaded it. Restart Python, or give gamesim the file's name.")
    return files


def add_reads(entry: TrialEntry, reads: Reads) -> None:
    """Add the files that were read during play to a trial. Refuse games that were played with other data."""
    note_reads(reads)
    known, read = after_play(entry.user_files or {}), {path: content for (_, path), content in reads.items()}
    for change in changed_files({path: known[path] for path in read.keys() & known}, read):
        raise InputError(f"{change} during the run. Start a new run, or undo the change.")
    entry.user_files = after_play(known | read)


def _code_named_in(value: Any) -> Iterator[Any]:
    """A setting that names a user's function is text with a `load` method."""
    if isinstance(value, str) and hasattr(value, "load"):
        yield value.load()
    for item in value if isinstance(value, list | tuple) else (contents(value) or {}).values():
        yield from _code_named_in(item)


def trial_difference(stored: TrialEntry, asked: TrialEntry) -> str | None:
    """Why these two would not give the same games, in words."""
    if stored.seed != asked.seed:
        return f"its seed is {stored.seed}, not {asked.seed}"
    if change := file_changes(stored, asked.user_files):
        return f"{change} since"
    if len(stored.strategies) != len(asked.strategies):
        return f"it has {len(stored.strategies)} players, not {len(asked.strategies)}"
    if stored.strategies != asked.strategies:
        return f"its strategies are {', '.join(stored.strategies)}, not {', '.join(asked.strategies)}"
    if difference := _setting_difference(stored.rules, asked.rules, ()):
        return f"its rules differ ({difference})"
    if stored.rules_fingerprint != asked.rules_fingerprint:
        return "a function that its rules name has changed since"
    if (stored.game.version, stored.game.fingerprint) != (asked.game.version, asked.game.fingerprint):
        return f"the code of {asked.game.title} has changed since"
    if edited := edited_strategy(stored, asked):
        part = "code or the file" if any(stored.strategy_files) else "code"
        return f"the {part} of the strategy {edited} has changed since"
    if any(getattr(stored, key) != getattr(asked, key) for key in _SEATING):
        return "its games are seated or paired in another way"
    studies = [entry.model_dump(mode="json", include={"choices"}) for entry in (stored, asked)]
    if studies[0] != studies[1]:
        return "its choices are studied in another way"
    return None


def file_changes(stored: TrialEntry, now: Mapping[str, str] | None = None) -> str:
    """Which of a trial's files are no longer what it was played with, in words. Empty if none."""
    return " and ".join(islice(changed_files(stored.user_files or {}, now), 4))


def edited_strategy(stored: TrialEntry, asked: TrialEntry) -> str | None:
    """The first strategy of the same table whose code differs."""
    seats = zip(stored.strategies, stored.strategy_fingerprints, asked.strategy_fingerprints, strict=True)
    return next((label for label, before, now in seats if before != now), None)


def _setting_difference(stored: Any, asked: Any, key: tuple[str, ...]) -> str | None:
    if not (isinstance(stored, Mapping) and isinstance(asked, Mapping)):
        before, now = toml_text(stored), toml_text(asked)
        return None if stored == asked or before == now else f"{'.'.join(key)} is {before:.60}, not {now:.60}"
    for name in {**stored, **asked}:
        if difference := _setting_difference(stored.get(name), asked.get(name), (*key, name)):
            return difference
    # Cards are dealt by their place in the rules.
    return None if list(stored) == list(asked) else f"{'.'.join(key) or 'they'} are in another order"


def run_difference(stored: Manifest, asked: Manifest) -> str | None:
    """Why `asked` is not a continuation of `stored`, as far as that shows before any trial."""
    if stored.command != asked.command:
        return f"it was made by `{stored.command}`, not `{asked.command}`"
    if stored.gamesim_version != asked.gamesim_version:
        return f"it was made by gamesim {stored.gamesim_version}, not {asked.gamesim_version}"
    for key in sorted({*stored.options, *asked.options} - _MAY_CHANGE - _SEEN_IN_TRIALS):
        if (stored.options.get(key) or None) != (asked.options.get(key) or None):
            return f"its --{key} is {toml_text(stored.options.get(key)):.80}"
    return None
