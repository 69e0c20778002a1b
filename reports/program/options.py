"""The arguments and options that several commands share."""

from typing import Annotated, Any

from typer import Argument, Option


def option(flag: str, metavar: str, help: str) -> Any:
    return Option(flag, metavar=metavar, help=help, show_default=False)


def argument(metavar: str, help: str) -> Any:
    return Argument(metavar=metavar, help=help, show_default=False)


_GAMES = "critter-kitchen, ratto-zakko, a Python file of your own, or openspiel:NAME."
Game = Annotated[str, argument("GAME", _GAMES)]
AnyGame = Annotated[str | None, argument("GAME", f"{_GAMES} Default: both built-in games.")]
GameWithCards = Annotated[
    str | None, argument("GAME", "A Python file of your own, or openspiel:NAME. Default: critter-kitchen.")
]
Folder = Annotated[str, argument("DIR", "A folder of results.")]
Records = Annotated[str, argument("FILE", "A JSON or JSON Lines file.")]
Games = Annotated[str | None, option("--games", "N", "Games to play: 5000, 100k, 1e6.")]
Precision = Annotated[str | None, option("--precision", "WIDTH", "Play until an interval is within ±WIDTH.")]
Players = Annotated[int | None, option("--players", "N", "Players at the table. Default: 4.")]
Strategies = Annotated[list[str] | None, option("--strategy", "NAME", "Once for all, or once per player.")]
Rules = Annotated[str | None, option("--rules", "FILE", "A rules file, a card sheet or a preset.")]
Changes = Annotated[list[str] | None, option("--set", "KEY=VALUE", "Change a setting. May be repeated.")]
Vary = Annotated[list[str], option("--vary", "KEY=VALUES", "A setting and its values: KEY=18..24, KEY=2,4.")]
Seed = Annotated[int | None, option("--seed", "N", "The same seed gives the same games. Default: 0.")]
Jobs = Annotated[int | None, option("--jobs", "N", "Cores to use. Default: all.")]
Out = Annotated[str | None, option("--out", "DIR", "Where the results go. Default: results.")]
NoReport = Annotated[bool, Option("--no-report", help="Stop after the raw results.")]
Resume = Annotated[bool, Option("--resume", help="Finish or extend the run that is in --out.")]
Scheduler = Annotated[str | None, option("--scheduler", "ADDRESS", "Play on this Dask cluster.")]
TimeLimit = Annotated[str | None, option("--time-limit", "SECONDS", "Stop if one step takes longer.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of words.")]


def play_options(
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
    time_limit: TimeLimit = None,
) -> None:
    """The options of every command that plays games."""
