"""The suggested printed stars, and how they fared on fresh deals."""

from collections.abc import Mapping

import polars as pl

from .....sim.critter_kitchen.measures import WIN_EDGE
from .....sim.rules import rules_text
from .....sim.runs import StoredRun, StoredTrial
from ....content import style, wording
from ....content.document import Finding, Plot, Section, Table
from ....content.follow_up import follow_up
from ....experiments.robustness import robust_mark
from ....measures import estimate_measures
from ....statistics import SHARE_DIFFERENCE, SHARE_MARGIN, Estimate, estimate_table, mean, verdict
from ..seats import NAME, basis
from ..trials import trial_of
from .experiments import RESTAURATEURS, with_restaurateurs
from .flags import card_title
from .suggested_stars import with_stars

#: The key of the run's notes that holds the suggestion, and the rules file that it is saved in.
NOTE, RULES_FILE = "evening_stars", "evened.toml"

_QUESTION = "Which printed stars would even the restaurateurs out?"


def experiment_name(stars: Mapping[str, int]) -> str:
    """A longer run may suggest other stars, which are then another experiment."""
    return "printed stars " + " ".join(f"{name}={number}" for name, number in stars.items())


def suggestion_section(stored: StoredRun) -> Section | None:
    """None if no restaurateur was flagged."""
    stars, before = stored.notes.get(NOTE), trial_of(stored, RESTAURATEURS)
    if stars is None or before is None:
        return None
    after, second = (trial_of(stored, experiment_name(stars), opinion) for opinion in (1, 2))
    if after is None:
        text = "No change by whole printed stars would bring the restaurateurs nearer to even."
        return Section(NAME, _QUESTION, basis(before), [Finding(text, 2.9)])
    cards = before.rules.restaurateurs
    table = _edges(before, "edge_now").join(_edges(after, "edge_then"), on="restaurateur")
    table = table.sort("edge_now", descending=True, maintain_order=True).select(
        "restaurateur",
        pl.col("restaurateur").replace_strict({name: cards[name].stars for name in cards}).alias("printed"),
        pl.col("restaurateur")
        .replace_strict({name: stars.get(name, cards[name].stars) for name in cards})
        .alias("suggested"),
        "^edge.*$",
        deals="deals_right",
    )
    changes = wording.listed(
        f"{card_title(name)} {number} (now {cards[name].stars})" for name, number in stars.items()
    )
    outcome = _outcome(stored, before, after, second)
    text = f"To even the restaurateurs out, print these stars: {changes}. {outcome}"
    titles = {name: card_title(name) for name in cards}

    def draw(ax: style.Axes) -> None:
        long = style.stacked(table, "restaurateur", {"as printed": "edge_now", "as suggested": "edge_then"})
        long = long.with_columns(pl.col("restaurateur").replace(titles))
        style.dots(
            ax, long, "restaurateur", "value", by="series", spec=".0%", reference=0, margin=SHARE_MARGIN
        )
        ax.set(
            xlabel="Win rate less an even share (the band is within 1 percentage point)",
            ylabel="Restaurateur",
        )

    title = "Restaurateurs' win rates with the printed and the suggested stars"
    note = "An edge is the win rate less an even share. The suggestion was played on fresh deals."
    formats = dict.fromkeys(("edge_now", "edge_then"), "+.1%")
    brief = table.filter(pl.col("printed") != pl.col("suggested")).drop("deals")
    return Section(
        NAME,
        _QUESTION,
        basis(after, "on fresh deals", second),
        [
            Finding(text, 2.9, _try_them(before, stars)),
            Finding(f"They are saved as a rules file, {NAME}/{RULES_FILE}, in the results folder.", 1),
        ],
        [Table("printed_stars", title, table, note, formats, brief, labels={"restaurateur": titles})],
        [Plot("printed_stars", title, f"A dot plot. {text}", draw, (7.5, 1.8 + 0.3 * table.height))],
    )


def _try_them(trial: StoredTrial, stars: Mapping[str, int]) -> str:
    """The command that plays the suggestion, with the players choosing their restaurateurs as usual."""
    changes = ["setup.restaurateurs=true", *(f"restaurateurs.{name}.stars={n}" for name, n in stars.items())]
    return follow_up(trial, "run", *(word for change in changes for word in ("--set", change)))


def suggested_rules(stored: StoredRun) -> dict[str, bytes]:
    """By its path, the user's rules with restaurateurs on and the suggested stars, if there are any."""
    if not (stars := stored.notes.get(NOTE)):
        return {}
    main = stored.main()
    rules = with_stars(with_restaurateurs(main.rules), stars)
    return {f"{NAME}/{RULES_FILE}": rules_text(main.game, rules, only_changes=True).encode()}


def _edges(trial: StoredTrial, name: str) -> pl.DataFrame:
    return estimate_table(
        trial.table("players"), {name: mean(WIN_EDGE, limits=SHARE_DIFFERENCE)}, "restaurateur"
    )


def _largest_edge(trial: StoredTrial) -> Estimate:
    [found] = estimate_measures(trial, ["restaurateur_edge.*"]).values()
    return found


def _says(found: Estimate) -> str:
    return wording.points(*found.with_ends, signed=False)


def _outcome(stored: StoredRun, before: StoredTrial, after: StoredTrial, second: StoredTrial | None) -> str:
    old, new = _largest_edge(before), _largest_edge(after)
    text = f"On fresh deals the largest distance from even goes from {_says(old)} to {_says(new)}"
    if new.high >= old.low:
        return f"{text}, which does not confirm a gain."
    if verdict(new, SHARE_MARGIN) == "imbalanced":
        text += ": nearer, but not even"
    second_before = trial_of(stored, RESTAURATEURS, 2)
    if second is None or second_before is None:
        return f"{text}. {robust_mark(None, None)}"
    old, new = _largest_edge(second_before), _largest_edge(second)
    return f"{text}. {robust_mark(second, new.high < old.low, f'from {_says(old)} to {_says(new)}')}"
