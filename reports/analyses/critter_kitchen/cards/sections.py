"""A section for each deck."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from .....sim.critter_kitchen.cards.models import MOST_STARS
from .....sim.errors import InputError
from .....sim.rules import changed_rules
from .....sim.rules.values import toml_text
from .....sim.runs import StoredRun, StoredTrial
from ....content import style, wording
from ....content.document import Finding, Plot, Section, Table, top_and_bottom
from ....content.follow_up import follow_up, with_more_games
from ....statistics import SHARE_MARGIN
from ..seats import NAME, against_rival, basis, solo_caveats
from ..trials import AS_GIVEN, trial_of
from . import worth
from .experiments import NO_CRITIC, RESTAURATEURS, ZOUS_CHEFS, left_out
from .flags import Card, Deck, card_title

_BRIEF_ROWS = 12
_FLAGS = (
    "A flag needs evidence, after Holm's correction, and a size past 1 percentage point of win rate or "
    "0.25 stars. It is robust if a second strategy, made apart from the first, earned the card the same flag."
)
_EDGES = "An edge is the difference from the games that dealt another card instead."
_UNEVEN = {worth.WINS.above: "too strong", worth.WINS.below: "too weak"}
_SHARED = {worth.DULL: "dull", worth.SCORES.above: "high-scoring", worth.SCORES.below: "low-scoring"}
_PERCENT = ("win_rate", "pays", "raises", "lowers", "parts_players")


def deck_sections(stored: StoredRun) -> list[Section]:
    """For the decks that were played."""
    main = stored.main()
    caveats = [*left_out(main.rules, main.seats, against_rival(main)).values(), *solo_caveats(main)]
    if against_rival(main):
        caveats.append("A card's figures pool the player and the rival.")
    if main.rules.setup.fixed_zous_chefs:
        caveats.append(
            "A fixed zous-chef always comes in the same round, so its worth includes that round's."
        )
    first, *rest = _sections(stored, main)
    return [first.extended(assumptions=caveats), *rest]


def _sections(stored: StoredRun, main: StoredTrial) -> Iterator[Section]:
    if trial := trial_of(stored, RESTAURATEURS):
        yield _restaurateurs(trial, _deck(stored, worth.restaurateur_cards, RESTAURATEURS))
    if trial := trial_of(stored, ZOUS_CHEFS):
        yield _zous_chefs(trial, _deck(stored, worth.zous_chef_cards, ZOUS_CHEFS))
    if trial_of(stored, NO_CRITIC):
        yield _critics(main, _deck(stored, worth.critic_cards, AS_GIVEN, NO_CRITIC))
    if main.rules.setup.rumors_dealt:
        yield _rumors(main, _deck(stored, worth.rumor_cards, AS_GIVEN))


def _deck(stored: StoredRun, cards_of: Callable[..., list[Card]], *experiments: str) -> Deck:
    first, second = ([trial_of(stored, name, opinion) for name in experiments] for opinion in (1, 2))
    return Deck(cards_of(*first), cards_of(*second) if all(second) else [], second[0])


def _restaurateurs(trial: StoredTrial, deck: Deck) -> Section:
    cards = trial.rules.restaurateurs
    table = deck.frame(
        "restaurateur", "win_edge", lambda name: {"printed": cards[name].stars, "does": cards[name].summary}
    )
    even = f"win rate against an even {wording.percent(1 / trial.seats)}"

    def other_stars(card: Card) -> str:
        printed = cards[card.name].stars
        vary = f"restaurateurs.{card.name}.stars={max(printed - 2, 0)}..{min(printed + 2, MOST_STARS)}"
        dealt = ("--set", "setup.restaurateurs=true", "--set", "setup.restaurateurs_dealt=1")
        return follow_up(
            trial, "sweep", "--vary", vary, "--measure", f"restaurateur_edge.{card.name}", *dealt
        )

    findings = [
        *deck.outliers(
            worth.WINS, (f"Too strong, in {even}", f"Too weak, in {even}"), 3, explore=other_stars
        ),
        *deck.all_quiet(worth.WINS, "restaurateur", "win rate", with_more_games(trial)),
        *deck.outliers(worth.STARS, ("Ahead of the others in stars", "Behind them in stars"), 1, "star_flag"),
    ]
    note = (
        "Each player is dealt one at random. The win edge is its holder's win rate less an even share, and "
        "the star edge the holder's lead over the mean of the others, printed stars included."
    )
    plot = _plot("restaurateurs", table, "win_edge", "win rate less an even share", findings, SHARE_MARGIN)
    shown = ("win_edge", "star_edge")
    return _section(
        trial, deck, "Which restaurateurs are too strong or weak?", findings, table, note, shown, plot
    )


def _zous_chefs(trial: StoredTrial, deck: Deck) -> Section:
    table = deck.frame("zous_chef", "win_gain", lambda name: {"does": trial.rules.zous_chefs[name].summary})

    def leads(measure: str) -> tuple[str, str]:
        against = f"than the other zous-chefs, in {measure}"
        return f"Stronger {against}", f"Weaker {against}"

    findings = [
        *deck.outliers(worth.WINS, leads("win rate"), 2.8, explore=partial(_without, trial)),
        *deck.all_quiet(worth.WINS, "zous-chef", "win rate", with_more_games(trial)),
        *deck.outliers(worth.STARS, leads("stars"), 1.5, "star_flag"),
    ]
    note = (
        "In each game a random player gets one round's zous-chef free. The gains are that player's win rate "
        f"less an even share, and lead in stars over the mean of the others. {_EDGES}"
    )
    plot = _plot("zous_chefs", table, "win_gain", "win rate gained by the gift", findings)
    shown = ("win_gain", "star_gain")
    return _section(trial, deck, "What is each zous-chef worth?", findings, table, note, shown, plot)


def _critics(trial: StoredTrial, deck: Deck) -> Section:
    table = deck.frame("critic", "score_change", lambda name: {"does": trial.rules.critics[name].summary})
    dull = f"Dull critics, which change scores by under {worth.DULL_STARS} stars against having none"
    findings = list(
        _shared_findings(
            trial, deck, "critic", dull, "score_change", replace(worth.SCORES, figure="score_change").says
        )
    )
    note = (
        "A change is from the same deals with no critic, as are the shares of players whose score it "
        "raises and lowers. Pays is the share of players to whom the critic itself hands stars; it is empty "
        f"for those that work through quality or a course's contest. {_EDGES}"
    )
    plot = _plot("critics", table, "score_change", "stars that it adds to a player's score", findings)
    shown = ("score_change", "margin_change")
    return _section(trial, deck, "What does each critic do to the game?", findings, table, note, shown, plot)


def _rumors(trial: StoredTrial, deck: Deck) -> Section:
    def says(card: Card) -> str:
        return f"in {wording.percent(*card.figures['parts_players'].with_ends)}"

    table = deck.frame("rumor", "paid", lambda name: {"does": trial.rules.rumors[name].summary})
    dull = f"Dull rumors, which pay the players unequally in under {worth.DULL_SHARE:.0%} of games"
    findings = list(_shared_findings(trial, deck, "rumor", dull, "parts_players", says))
    note = (
        "Paid is a player's mean stars from the rumor, and pays the share of players who get any. "
        "A Fanatic pays the steps that it adds on the quality track. A rumor parts the players of a game if "
        f"it pays them unequally. {_EDGES}"
    )
    plot = _plot("rumors", table, "paid", "stars that it pays a player", findings)
    return _section(
        trial, deck, "What does each rumor do to the game?", findings, table, note, ("paid", "pays"), plot
    )


def _without(trial: StoredTrial, card: Card) -> str:
    """The command that shows the game without this card. Empty if the rules cannot do without it."""
    banned = [*trial.rules.setup.banned, card.name]
    try:
        changed_rules(trial.game, trial.rules, {"setup.banned": banned})
    except InputError:
        return ""
    return follow_up(trial, "sweep", "--vary", f"setup.banned={toml_text(banned[:-1])},{toml_text(banned)}")


def _shared_findings(
    trial: StoredTrial, deck: Deck, noun: str, dull: str, impact: str, says: Callable[[Card], str]
) -> Iterator[Finding]:
    """For the cards that the whole table shares."""

    def leads(more: str, less: str) -> tuple[str, str]:
        return f"{more} than with other {noun}s", f"{less} than with other {noun}s"

    if cards := sorted(deck.flagged(worth.DULL), key=lambda card: abs(card.figures[impact].value)):
        yield Finding(deck.sentence(dull, cards, says), 2.4, _without(trial, cards[0]))
    yield from deck.outliers(worth.SCORES, leads("Scores are higher", "Scores are lower"), 2)
    yield from deck.all_quiet(worth.SCORES, noun, "scores", with_more_games(trial))
    wider, narrower = "Winning margins are wider", "Winning margins are narrower"
    yield from deck.outliers(worth.MARGIN, leads(wider, narrower), 1.5, "margin_flag")
    yield from deck.outliers(
        worth.SPREAD, leads("Scores spread more", "Scores spread less"), 1, "spread_flag"
    )


def _titles(table: pl.DataFrame) -> dict[str, str]:
    return {name: card_title(name) for name in table.to_series()}


def _plot(
    name: str,
    table: pl.DataFrame,
    column: str,
    words: str,
    findings: Sequence[Finding],
    margin: float | None = None,
) -> Plot:
    noun = table.columns[0].replace("_", "-")

    def draw(ax: style.Axes) -> None:
        spec = ".0%" if column.startswith("win") else ""
        named = table.with_columns(pl.nth(0).replace(_titles(table)))
        style.dots(ax, named, table.columns[0], column, by="flag", spec=spec, reference=0, margin=margin)
        band = " (band: within 1 percentage point)" if margin else ""
        ax.set(xlabel=words.capitalize() + band, ylabel=noun.capitalize())

    is_headline = column.startswith("win") and table.height <= _BRIEF_ROWS
    alt = " ".join(["A dot plot.", *(finding.text for finding in findings[:1])])
    return Plot(name, f"Each {noun}: {words}", alt, draw, (7.5, 1.8 + 0.22 * table.height), is_headline)


def _section(
    trial: StoredTrial,
    deck: Deck,
    question: str,
    findings: Sequence[Finding],
    table: pl.DataFrame,
    note: str,
    shown: Sequence[str],
    plot: Plot,
) -> Section:
    figures = [name for name in table.columns if f"{name}_low" in table.columns]
    formats = {name: ".1%" if name in _PERCENT else "+.1%" if "win_" in name else "+.2f" for name in figures}
    brief = table.select(table.columns[0], *(f"^{name}(_low|_high)?$" for name in shown), "flag", "robust")
    title = f"{table.columns[0].replace('_', '-').capitalize()}s"
    is_held = "star_flag" in table.columns
    verdict = deck.verdict(title, *((worth.WINS, _UNEVEN) if is_held else (worth.SCORES, _SHARED)))
    title += ", highest first and lowest last" * (brief.height > _BRIEF_ROWS)
    brief, labels = top_and_bottom(brief, _BRIEF_ROWS), {table.columns[0]: _titles(table)}
    tables = [Table(plot.name, title, table, note, formats, brief, labels=labels)]
    rests_on = basis(trial, second=deck.second)
    return Section(NAME, question, rests_on, findings, tables, [plot], verdicts=[verdict], methods=[_FLAGS])
