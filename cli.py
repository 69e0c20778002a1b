"""The command line: parse, call the API, print."""

import inspect
import json
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer import Argument, Option

from .reports.output.console import complain, end_program, run_program, say
from .sim.version import VERSION

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # Rich's help would double the time that `--help` takes.
    context_settings={"help_option_names": ["--help", "-h"]},
    epilog="Start with: gamesim run --games 10000",
)


def _option(flag: str, metavar: str, help: str) -> Any:
    return Option(flag, metavar=metavar, help=help, show_default=False)


def _argument(metavar: str, help: str) -> Any:
    return Argument(metavar=metavar, help=help, show_default=False)


_GAMES = "critter-kitchen, ratto-zakko, a Python file of your own, or openspiel:NAME."
Game = Annotated[str, _argument("GAME", _GAMES)]
AnyGame = Annotated[str | None, _argument("GAME", f"{_GAMES} Default: both built-in games.")]
Folder = Annotated[str, _argument("DIR", "A folder of results.")]
Records = Annotated[str, _argument("FILE", "A JSON or JSON Lines file.")]
Games = Annotated[str | None, _option("--games", "N", "Games to play: 5000, 100k, 1e6.")]
Precision = Annotated[
    str | None, _option("--precision", "WIDTH", "Play until an interval is within ±WIDTH.")
]
Players = Annotated[int | None, _option("--players", "N", "Players at the table. Default: 4.")]
Strategies = Annotated[list[str] | None, _option("--strategy", "NAME", "Once for all, or once per player.")]
Rules = Annotated[str | None, _option("--rules", "FILE", "A rules file, or the name of a preset.")]
Changes = Annotated[list[str] | None, _option("--set", "KEY=VALUE", "Change a setting. May be repeated.")]
Vary = Annotated[list[str], _option("--vary", "KEY=VALUES", "A setting and its values: KEY=18..24, KEY=2,4.")]
Seed = Annotated[int | None, _option("--seed", "N", "The same seed gives the same games. Default: 0.")]
Jobs = Annotated[int | None, _option("--jobs", "N", "Cores to use. Default: all.")]
Out = Annotated[str | None, _option("--out", "DIR", "Where the results go. Default: results.")]
NoReport = Annotated[bool, Option("--no-report", help="Stop after the raw results.")]
Resume = Annotated[bool, Option("--resume", help="Finish or extend the run that is in --out.")]
Scheduler = Annotated[str | None, _option("--scheduler", "ADDRESS", "Play on this Dask cluster.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of words.")]


def _play_options(
    games: Games = None,
    precision: Precision = None,
    players: Players = None,
    strategy: Strategies = None,
    rules: Rules = None,
    set: Changes = None,
    seed: Seed = None,
    jobs: Jobs = None,
    out: Out = None,
    no_report: NoReport = False,
    resume: Resume = False,
    scheduler: Scheduler = None,
) -> None:
    """The options of every command that plays games."""


def _call(name: str, **options: Any) -> Any:
    """Call `gamesim.NAME` with the options that were given, so that the defaults live in one place."""
    if options.pop("no_report", False):
        options["report"] = False
    given = {key: value for key, value in options.items() if value is not None}
    return getattr(import_module(__package__), name)(**given)


def _print_result(result: Any) -> int:
    say(str(result))
    return result.exit_status


def _print_cases(cases: Sequence[Any], as_json: bool) -> int:
    for case in cases:
        say(json.dumps(case.computed) if as_json else "\n".join(case.lines))
        if case.problem:
            complain(case.problem)
    return int(any(case.problem for case in cases))


def _playing_command(declared: Callable[..., None]) -> None:
    """Add the command that `declared` describes. It takes the play options after its own."""

    def command(**options: Any) -> int:
        return _print_result(_call(declared.__name__, **options))

    parameters = [*inspect.signature(declared).parameters.values()]
    parameters += inspect.signature(_play_options).parameters.values()
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(declared.__name__, help=declared.__doc__)(command)


@app.callback(invoke_without_command=True)
def _program(
    context: typer.Context, version: Annotated[bool, Option("--version", help="Show the version.")] = False
) -> None:
    """Simulate tabletop games and analyse their balance."""
    if version or context.invoked_subcommand is None:
        say(f"gamesim {VERSION}" if version else context.get_help())
        raise typer.Exit


@_playing_command
def run(game: AnyGame = None) -> None:
    """Play many games and report how they went."""


@_playing_command
def compare(
    game: Game,
    a: Annotated[str | None, _argument("A", "A rules file, a preset or 'default'.")] = None,
    b: Annotated[str | None, _argument("B", "The rules to compare with A.")] = None,
) -> None:
    """What does this rule change do?

    Plays two sets of rules on the same deals. One file, or --set alone, is compared with the default rules.
    """


@_playing_command
def sweep(
    game: Game,
    vary: Vary,
    measure: Annotated[list[str] | None, _option("--measure", "NAME", "A measure to follow.")] = None,
) -> None:
    """How sensitive is the game to this number?

    One --vary gives curves, and two give a heat map. `players` can be varied like a setting.
    """


@_playing_command
def cards() -> None:
    """Which Critter Kitchen cards are too strong, or dull?"""


@_playing_command
def restrict() -> None:
    """What is each part of Critter Kitchen worth?"""


@_playing_command
def audit(
    game: Game, deep: Annotated[bool, Option("--deep", help="Add the slow search players.")] = False
) -> None:
    """Is it fair, close, and a game of skill?"""


@_playing_command
def tune(
    game: Game,
    vary: Vary,
    target: Annotated[list[str], _option("--target", "MEASURE=VALUE", "What a measure should come to.")],
) -> None:
    """Which numbers would fix it? Writes them as a rules file."""


@_playing_command
def tournament(game: Game) -> None:
    """Which strategy is best? Give --strategy once for each."""


@_playing_command
def check(
    file: Annotated[str | None, _argument("FILE", "The limits. Default: balance.toml.")] = None,
) -> None:
    """Check a game's balance against limits, for CI.

    Plays until every limit is decided, or --games are used up. Exit status: 0 passed, 1 failed, 3 undecided.
    """


@app.command()
def calibrate(
    file: Annotated[str, _argument("FILE", "A CSV file of playtest observations.")],
    rules: Rules = None,
    set: Changes = None,
    seed: Seed = None,
    out: Out = None,
    no_report: NoReport = False,
) -> int:
    """Fit Ratto Zakko's reaction model to your playtests."""
    result = _call("calibrate", file=file, rules=rules, set=set, seed=seed, out=out, no_report=no_report)
    return _print_result(result)


@app.command()
def report(folder: Folder) -> int:
    """Build the report again from stored results."""
    say(str(_call("report", folder=folder)))
    return 0


@app.command()
def show(
    folder: Folder,
    game_number: Annotated[str, _option("--game-number", "N", "The `game` column of the results.")],
    game: Annotated[str | None, _option("--game", "GAME", "Which game, if the run has two.")] = None,
    variant: Annotated[
        str | None, _option("--variant", "NAME", "A variant in place of the main run.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Tell one game of a stored run."""
    story = _call("show", folder=folder, game_number=game_number, game=game, variant=variant)
    say(json.dumps(story.record) if as_json else "\n".join(story.lines))


@app.command()
def replay(file: Records, rules: Rules = None, set: Changes = None, as_json: AsJson = False) -> int:
    """Check and tell recorded games of Critter Kitchen."""
    return _print_cases(_call("replay", file=file, rules=rules, set=set), as_json)


@app.command()
def score(file: Records, rules: Rules = None, set: Changes = None, as_json: AsJson = False) -> int:
    """Score Critter Kitchen plates and endings."""
    return _print_cases(_call("score", file=file, rules=rules, set=set), as_json)


@app.command()
def rules(game: Game, rules: Rules = None, set: Changes = None) -> None:
    """Print every setting, as a rules file."""
    say(_call("rules", game=game, rules=rules, set=set).rstrip("\n"))


@app.command()
def measures(game: Game) -> None:
    """List the measures for sweep, tune and check."""
    from .reports.output.terminal import listing

    say(listing(_call("measures", game=game)))


@app.command()
def strategies(game: AnyGame = None) -> None:
    """List the strategies and their parameters."""
    from .reports.output.terminal import listing

    say(listing(_call("list_strategies", game=game)))


@app.command()
def verify(
    game: Game,
    games: Games = None,
    players: Players = None,
    rules: Rules = None,
    set: Changes = None,
    seed: Seed = None,
) -> int:
    """Play your own game at random and name its faults."""
    verdict = _call("verify", game=game, games=games, players=players, rules=rules, set=set, seed=seed)
    say("\n".join(verdict.lines))
    return int(bool(verdict.problems))


@app.command()
def init(
    folder: Annotated[str | None, _argument("DIR", "Your repository. Default: this folder.")] = None,
    game: Annotated[str | None, _option("--game", "GAME", "Default: critter-kitchen.")] = None,
) -> None:
    """Write starter rules, limits and a CI workflow."""
    say(_call("init", folder=folder, game=game))


def main(arguments: Sequence[str] | None = None) -> None:
    """The `gamesim` program."""
    end_program(run_program(app, sys.argv[1:] if arguments is None else arguments))
