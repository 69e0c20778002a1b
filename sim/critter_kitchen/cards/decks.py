"""Which cards the settings put in each deck."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...errors import InputError
from ...names import find_name, match_name, normalised
from ...settings import Settings, setting
from ..state.structs import MOST_CARDS, MOST_RESTAURATEURS_DEALT
from ..state.tokens import RUMOR_SLOTS

DECK_NAMES = ("challenges", "critics", "rumors", "zous_chefs", "restaurateurs")


@dataclass(frozen=True)
class Deck:
    """Cards by name: those that are dealt first and in order, then those that are shuffled."""

    fixed: list[str]
    shuffled: list[str]

    @property
    def names(self) -> list[str]:
        return self.fixed + self.shuffled


def _fixed(description: str) -> Any:
    return setting((), description, max_length=MOST_CARDS)


class Setup(Settings):
    """Which cards are in the game."""

    critic: str = setting("random", 'A critic\'s name, "random" or "none".')
    restaurateurs: bool = setting(False, "Whether each player has a restaurateur.")
    restaurateurs_dealt: int = setting(
        2,
        "How many each player chooses from; 1 assigns them at random.",
        status="cross-checked",
        ge=1,
        le=MOST_RESTAURATEURS_DEALT,
    )
    rumors_dealt: int = setting(
        RUMOR_SLOTS, "The face-down rumors.", status="cross-checked", ge=0, le=RUMOR_SLOTS
    )
    advanced_rumors: bool = setting(True, "Whether the advanced rumors are in the deck.")
    banned: tuple[str, ...] = setting((), "Cards of any sort to leave out.", max_length=5 * MOST_CARDS)
    fixed_rumors: tuple[str, ...] = _fixed("Rumors to deal first, in slot order.")
    fixed_challenges: tuple[str, ...] = _fixed("Challenges to deal first, in round order.")
    fixed_zous_chefs: tuple[str, ...] = _fixed("Zous-chefs to offer first, in round order.")
    fixed_restaurateurs: tuple[str, ...] = _fixed("Restaurateurs for the first seats, in seat order.")
    zous_chef_gift: bool = setting(
        False, "An experiment, not a rule: one round's zous-chef goes free to a random player."
    )

    def deck(self, deck_name: str, cards: Mapping[str, Any]) -> Deck:
        if deck_name == "critics":
            key = "setup.critic"
            wanted = () if normalised(self.critic) in ("random", "none") else (self.critic,)
        else:
            key, wanted = f"setup.fixed_{deck_name}", getattr(self, f"fixed_{deck_name}")
        fixed = [match_name(f"card in {key}:", name, cards) for name in wanted]
        banned = {find_name(name, cards) for name in self.banned}
        for name in fixed:
            if name in banned or fixed.count(name) > 1:
                raise InputError(
                    f"{key}: {name!r} is {'also banned' if name in banned else 'listed twice'}. Remove one."
                )
        shuffled = [name for name in cards if name not in banned and name not in fixed]
        if deck_name == "rumors" and not self.advanced_rumors:
            shuffled = [name for name in shuffled if not cards[name].advanced]
        if deck_name == "critics" and normalised(self.critic) != "random":
            shuffled = []
        if deck_name == "restaurateurs" and not self.restaurateurs:
            shuffled = []
        return Deck(fixed, shuffled)


def require_cards(deck_name: str, needed: int, present: int, who: str = "a game needs") -> None:
    if present < needed:
        raise InputError(
            f"Too few {deck_name.replace('_', '-')}: {who} {needed}, and the deck has {present}. "
            "Ban fewer, or add some."
        )
