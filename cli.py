"""The command line: parse, call the API, print."""

import inspect
import json
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer import Option

from .reports.program import options as shared
from .reports.program.console import complain, end_program, output_diverted, run_program, say, start_program
from .sim.version import VERSION

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # Rich's help would double the time that `--help` takes.
    context_settings={"help_option_names": ["--help", "-h"]},
    epilog="Start with: gamesim run --games 10000",
)


def _call(name: str, /, **options: Any) -> Any:
    """Call `gamesim.NAME` with the options that were given, so that the defaults live in one place."""
    if options.pop("no_report", False):
        options["report"] = False
    given = {key: value for key, value in options.items() if value is not None}
    return getattr(import_module(__package__), name)(**given)


def _call_for_data(name: str, **options: Any) -> Any:
    """As `_call`, for output that a program will read: what the user's code prints goes to standard error."""
    with output_diverted():
        return _call(name, **options)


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
    parameters += inspect.signature(shared.play_options).parameters.values()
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
def run(game: shared.AnyGame = None) -> None:
    """Play many games and report how they went."""


@_playing_command
def compare(
    game: shared.Game,
    a: Annotated[str | None, shared.argument("A", "A rules file, card sheet, preset or 'default'.")] = None,
    b: Annotated[str | None, shared.argument("B", "The rules to compare with A.")] = None,
    measure: Annotated[
        list[str] | None, shared.option("--measure", "NAME", "A further measure to compare.")
    ] = None,
) -> None:
    """What does this rule change do?

    Plays two sets of rules on the same deals. One file, or --set alone, is compared with the default rules.
    One file and --set compares that file with itself, changed. With two files, --set changes both.
    """


@_playing_command
def sweep(
    game: shared.Game,
    vary: shared.Vary,
    measure: Annotated[list[str] | None, shared.option("--measure", "NAME", "A measure to follow.")] = None,
) -> None:
    """How sensitive is the game to this number?

    One --vary gives curves, and two give a heat map. `players` can be varied like a setting.
    """


@_playing_command
def cards(game: shared.GameWithCards = None) -> None:
    """Which cards are too strong, and which are dead?

    For your own game: how often each choice is taken, and what a player loses without it. The players are
    `learned` unless --strategy names others.
    """


@_playing_command
def restrict(
    game: shared.GameWithCards = None,
    without: Annotated[
        list[str] | None,
        shared.option("--without", "TEXT", "Forbid the options with these words. May be repeated."),
    ] = None,
) -> None:
    """What does a player lose without this part of the game?"""


@_playing_command
def audit(
    game: shared.Game,
    deep: Annotated[bool, Option("--deep", help="Add the slow players, and hunt for exploits.")] = False,
) -> None:
    """Is it fair, close, and a game of skill?"""


@_playing_command
def tune(
    game: shared.Game,
    vary: shared.Vary,
    target: Annotated[
        list[str], shared.option("--target", "MEASURE=VALUE", "What a measure should come to.")
    ],
) -> None:
    """Which numbers would fix it? Writes them as a rules file."""


@_playing_command
def tournament(game: shared.Game) -> None:
    """Which strategy is best? Give --strategy once for each."""


@_playing_command
def check(
    file: Annotated[str | None, shared.argument("FILE", "The limits. Default: balance.toml.")] = None,
) -> None:
    """Check a game's balance against limits, for CI.

    Plays until every limit is decided, or --games are used up. Exit status: 0 passed, 1 failed, 3 undecided.
    """


@app.command()
def learn(
    game: Annotated[str, shared.argument("GAME", "A Python file of your own, or openspiel:NAME.")],
    minutes: Annotated[str | None, shared.option("--minutes", "M", "How long to train. Default: 2.")] = None,
    games: Annotated[
        str | None, shared.option("--games", "N", "Games to train on. Gives the same player each time.")
    ] = None,
    against: Annotated[
        str | None, shared.option("--against", "STRATEGY", "Train one seat at a table of this strategy.")
    ] = None,
    from_: Annotated[str | None, shared.option("--from", "FILE", "Train on from this player.npz.")] = None,
    players: shared.Players = None,
    rules: shared.Rules = None,
    set: shared.Changes = None,
    seed: shared.Seed = None,
    jobs: shared.Jobs = None,
    out: shared.Out = None,
    no_report: shared.NoReport = False,
    time_limit: shared.TimeLimit = None,
) -> int:
    """Train a strong player from the rules alone.

    Writes DIR/player.npz, which --strategy takes, and reports how well and how it plays.
    """
    return _print_result(_call("learn", **locals()))


@app.command()
def play(
    game: shared.Game,
    strategy: Annotated[
        list[str] | None, shared.option("--strategy", "NAME", "The bots, or the profile to compare you with.")
    ] = None,
    players: shared.Players = None,
    seat: Annotated[int | None, shared.option("--seat", "N", "Your seat, from 1. Default: 1.")] = None,
    rules: shared.Rules = None,
    set: shared.Changes = None,
    seed: Annotated[int | None, shared.option("--seed", "N", "The deal. Default: a new one.")] = None,
    out: Annotated[str | None, shared.option("--out", "DIR", "Where play.html goes.")] = None,
    no_open: Annotated[bool, Option("--no-open", help="Write play.html without opening it.")] = False,
) -> None:
    """Play it yourself.

    Your own game is played here, against bots. Ratto Zakko is played on a page that times you.
    """
    _call("play", **locals())


@app.command()
def calibrate(
    file: Annotated[list[str], shared.argument("FILE...", "Playtest timings: sheets, JSON, or a folder.")],
    rules: shared.Rules = None,
    set: shared.Changes = None,
    seed: shared.Seed = None,
    out: shared.Out = None,
    no_report: shared.NoReport = False,
) -> int:
    """Fit Ratto Zakko's reaction model to your playtests."""
    return _print_result(_call("calibrate", **locals()))


@app.command()
def report(
    folder: Annotated[list[str], shared.argument("DIR...", "One or more folders of results.")],
    title: Annotated[str | None, shared.option("--title", "TEXT", "The document's title.")] = None,
    notes: Annotated[str | None, shared.option("--notes", "FILE.md", "Your own notes, to open it.")] = None,
    out: Annotated[str | None, shared.option("--out", "DIR", "Where the document goes.")] = None,
) -> int:
    """Build a report again, or one document from several runs."""
    say(str(_call("report", **locals())))
    return 0


@app.command()
def show(
    folder: shared.Folder,
    game_number: Annotated[str, shared.option("--game-number", "N", "The `game` column of the results.")],
    game: Annotated[str | None, shared.option("--game", "GAME", "Which game, if the run has two.")] = None,
    variant: Annotated[
        str | None, shared.option("--variant", "NAME", "A variant in place of the main run.")
    ] = None,
    as_json: shared.AsJson = False,
    time_limit: shared.TimeLimit = None,
    allow_changes: Annotated[
        bool, Option("--allow-changes", help="Play it even if a file has changed since the run.")
    ] = False,
) -> None:
    """Tell one game of a stored run."""
    options = dict(locals())
    story = (_call_for_data if options.pop("as_json") else _call)("show", **options)
    say(json.dumps(story.record) if as_json else "\n".join(story.lines))


@app.command()
def replay(
    file: shared.Records,
    rules: shared.Rules = None,
    set: shared.Changes = None,
    as_json: shared.AsJson = False,
) -> int:
    """Check and tell recorded games."""
    return _print_cases(_call_for_data("replay", file=file, rules=rules, set=set), as_json)


@app.command()
def score(
    file: shared.Records,
    rules: shared.Rules = None,
    set: shared.Changes = None,
    as_json: shared.AsJson = False,
) -> int:
    """Score Critter Kitchen plates and endings."""
    return _print_cases(_call_for_data("score", file=file, rules=rules, set=set), as_json)


@app.command()
def rules(game: shared.Game, rules: shared.Rules = None, set: shared.Changes = None) -> None:
    """Print every setting, as a rules file."""
    from .sim.rules.values import toml_for

    text = _call_for_data("rules", game=game, rules=rules, set=set)
    say(toml_for(sys.stdout.encoding or "utf-8", text).rstrip("\n"))


@app.command()
def measures(game: shared.Game) -> None:
    """List the measures for sweep, tune and check."""
    from .reports.output.terminal import listing

    say(listing(_call("measures", game=game)))


@app.command()
def strategies(game: shared.AnyGame = None) -> None:
    """List the strategies and their parameters."""
    from .reports.output.terminal import listing

    say(listing(_call("list_strategies", game=game)))


@app.command()
def verify(
    game: shared.Game,
    games: shared.Games = None,
    players: shared.Players = None,
    rules: shared.Rules = None,
    set: shared.Changes = None,
    seed: shared.Seed = None,
    time_limit: shared.TimeLimit = None,
) -> int:
    """Play your own game at random and name its faults."""
    verdict = _call("verify", **locals())
    say("\n".join(verdict.lines))
    return int(bool(verdict.problems))


@app.command()
def init(
    folder: Annotated[str | None, shared.argument("DIR", "Your repository. Default: this folder.")] = None,
    game: Annotated[str | None, shared.option("--game", "GAME", "Default: critter-kitchen.")] = None,
) -> None:
    """Write starter rules, limits and a CI workflow."""
    say(_call("init", folder=folder, game=game))


@app.command()
def new(
    name: Annotated[str, shared.argument("NAME", "The game's name, and the folder for its files.")],
) -> None:
    """Write a small card game, its sheet and its limits."""
    say(_call("new", name=name))


def main(arguments: Sequence[str] | None = None) -> None:
    """The `gamesim` program."""
    start_program()
    end_program(run_program(app, sys.argv[1:] if arguments is None else arguments))
