"""Which cards the settings put in each deck."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..errors import InputError
from ..names import find_name, match_name, normalised

if TYPE_CHECKING:
    from .settings import Rules

DECK_NAMES = ("challenges", "critics", "rumors", "zous_chefs", "restaurateurs")


@dataclass(frozen=True)
class Deck:
    """Cards by name: those that are dealt first and in order, then those that are shuffled."""

    fixed: list[str]
    shuffled: list[str]

    @property
    def names(self) -> list[str]:
        return self.fixed + self.shuffled


def deck_of(rules: "Rules", deck_name: str) -> Deck:
    setup, cards = rules.setup, getattr(rules, deck_name)
    if deck_name == "critics":
        key = "setup.critic"
        wanted = () if normalised(setup.critic) in ("random", "none") else (setup.critic,)
    else:
        key, wanted = f"setup.fixed_{deck_name}", getattr(setup, f"fixed_{deck_name}")
    fixed = [match_name(f"card in {key}:", name, cards) for name in wanted]
    banned = {find_name(name, cards) for name in setup.banned}
    for name in fixed:
        if name in banned or fixed.count(name) > 1:
            raise InputError(
                f"{key}: {name!r} is {'also banned' if name in banned else 'listed twice'}. Remove one."
            )
    shuffled = [name for name in cards if name not in banned and name not in fixed]
    if deck_name == "rumors" and not setup.advanced_rumors:
        shuffled = [name for name in shuffled if not cards[name].advanced]
    if deck_name == "critics" and normalised(setup.critic) != "random":
        shuffled = []
    if deck_name == "restaurateurs" and not setup.restaurateurs:
        shuffled = []
    return Deck(fixed, shuffled)


def check_decks(rules: "Rules") -> None:
    """Every named card exists, and each deck has enough cards, whatever the number of players."""
    setup = rules.setup
    every_card = [name for deck_name in DECK_NAMES for name in getattr(rules, deck_name)]
    for name in setup.banned:
        match_name("card in setup.banned:", name, every_card)
    decks = {deck_name: deck_of(rules, deck_name) for deck_name in DECK_NAMES}
    challenges = rules.cooking.cookings * rules.cooking.plates
    needed = {
        "challenges": challenges,
        "critics": int(normalised(setup.critic) != "none"),
        "rumors": setup.rumors_dealt,
        "zous_chefs": int(setup.zous_chef_gift),
    }
    for deck_name, count in needed.items():
        _require(deck_name, count, len(decks[deck_name].names), "a game needs")
    # One more rumor may be fixed, for Jamie.
    places = {"challenges": challenges, "rumors": setup.rumors_dealt + 1, "zous_chefs": rules.rounds - 1}
    for deck_name, count in places.items():
        if len(decks[deck_name].fixed) > count:
            raise InputError(f"setup.fixed_{deck_name}: a game deals at most {count}. List fewer.")


def check_table(rules: "Rules", seats: int) -> None:
    """There are restaurateurs enough for this many players."""
    deck = deck_of(rules, "restaurateurs")
    if rules.setup.restaurateurs:
        needed = max(seats - len(deck.fixed), 0) * rules.setup.restaurateurs_dealt
        _require("restaurateurs", needed, len(deck.shuffled), f"{seats} players need")


def _require(deck_name: str, needed: int, present: int, who: str) -> None:
    if present < needed:
        raise InputError(
            f"Too few {deck_name.replace('_', '-')}: {who} {needed}, and the deck has {present}. "
            "Ban fewer, or add some."
        )
