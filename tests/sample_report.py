"""A report with one of everything, for the tests of each form that a report takes."""

from types import SimpleNamespace

import polars as pl

from gamesim.reports.content import style
from gamesim.reports.content.document import Finding, Plot, Section, Table, Verdict
from gamesim.reports.output.contents import Part, Report, RulesUsed, Source, with_file_names

#: Names that mean something to a browser, Markdown, a terminal, matplotlib or a spreadsheet.
AWKWARD_NAMES = [
    "<script>document.title='changed'</script>",
    '"><img src=x onerror="document.title=1">',
    "[link](other.html) **bold** `code` a|b _c_ &amp; @chef",
    "[bold red]loud[/]",
    r"$5 \frac{ or $6",
    "=1+1",
    "_hidden",
    "Crème 料理 " + "long" * 30,
]


def estimates(names, values, reach=0.01):
    frame = pl.DataFrame({"strategy": names, "win_rate": values})
    return frame.with_columns(
        win_rate_low=pl.col("win_rate") - reach, win_rate_high=pl.col("win_rate") + reach
    )


def sample_report(names=("planner", "greedy", "random"), text="planner"):
    """`text` stands wherever a user's name can."""
    wins = estimates(list(names), [0.09, 0.5, 0.41, 0.2, 0.3, 0.1, 0.05, 0.6][: len(names)])
    changes = pl.DataFrame({"step": range(30), "change": [None, *(10.0 - 3 * step for step in range(29))]})
    wide = pl.DataFrame({"name": ["a", "b"], **{f"figure_number_{n}": [n * 1000.5, 2] for n in range(24)}})

    def draw(ax):
        style.bars(ax, wins, "strategy", "win_rate", by="strategy", spec=".0%", reference=0.25)
        ax.set(xlabel=f"Win rate of {text}", ylabel="Strategy")

    first = Section(
        "toy",
        f"Wins of {text}",
        f"2,000 games, 4 players, all {text}",
        [Finding("A detail.", 1), Finding(f"{text} wins 50.0% (49.0% to 51.0%) of games.")],
        [Table("wins", f"Wins of {text}", wins, f"About {text}.", {"win_rate": ".1%"}, brief=wins)],
        [Plot("wins", f"How often {text} wins", f"Bars for {text}.", draw)],
        [f"{text} never bluffs."],
        [Verdict("Best player", text, "50.0%", "good", "49.0% to 51.0%")],
        [f"A win of {text} is a first place."],
    )
    second = Section(
        "toy",
        "Seats",
        "500 games, 2 players, all random",
        [Finding("The first seat is favoured.", 3, f"gamesim tune toy.py --strategy {text}")],
        [Table("changes", "Changes", changes), Table("wide", "Wide", wide, brief=wide)],
        verdicts=[Verdict("Turn order", "Uneven", "4.1 percentage points", "problem", "3.4 to 4.8")],
    )
    setting = {"default": 3, "description": f"For {text}.", "other_readings": (4,)}
    rules = RulesUsed(
        changed=[SimpleNamespace(key="target", value=text, status=None, **setting)],
        doubtful=[SimpleNamespace(key="hand.size", value=3, status="assumed", **setting)],
    )
    source = Source("run", f"gamesim run toy.py --strategy {text}")
    return Report(with_file_names([Part(source, "toy", "Toy", [first, second], rules)]))


def report_of(*sections, command="run"):
    """A run with just these sections."""
    games = dict.fromkeys(section.game for section in sections)
    source = Source(command, f"gamesim {command}")
    parts = [
        Part(source, game, game.title(), [one for one in sections if one.game == game]) for game in games
    ]
    return Report(with_file_names(parts))
