"""Lantern Night: a draft with simultaneous picks, whose cards are the rows of draft.csv."""

from collections import Counter

from gamesim import Player, Settings, State, card_list, setting


class Card(Settings):
    kind: str = setting("guest", "Its family, to which other cards refer")
    copies: int = setting(8, "Cards in the deck", ge=0, le=100)
    points: int = setting(0, "Points for each copy")
    growth: int = setting(0, "How much more each copy scores than the one before")
    set_size: int = setting(0, "Copies that make a set", ge=0)
    set_points: int = setting(0, "Points for each full set")
    most: int = setting(0, "Points for having the most copies")
    second: int = setting(0, "Points for having the second most")
    boosts: str = setting("", "The kind of card that `bonus` and `multiplier` apply to")
    bonus: int = setting(0, "Points for each of your cards of that kind")
    multiplier: int = setting(1, "Factor on those cards' own and set points. Two doublings treble", ge=1)
    lasts: bool = setting(False, "Whether it is put aside, to score with its like at the end of the game")


def tally(mine, rivals, cards):
    """The points by source for `mine`, a count of each card, beside the rivals' counts."""
    score = {"cards": 0, "sets": 0, "majorities": 0, "multipliers": 0}
    cards_of_kind, points_of_kind = {}, {}
    for name, count in mine.items():
        card = cards[name]
        own = count * card.points + count * (count - 1) // 2 * card.growth
        sets = count // card.set_size * card.set_points if card.set_size else 0
        score["cards"] += own
        score["sets"] += sets
        if card.most or card.second:
            score["majorities"] += majority(card, count, [rival.get(name, 0) for rival in rivals])
        cards_of_kind[card.kind] = cards_of_kind.get(card.kind, 0) + count
        points_of_kind[card.kind] = points_of_kind.get(card.kind, 0) + own + sets
    for name, count in mine.items():
        card = cards[name]
        if card.boosts in cards_of_kind:
            score["multipliers"] += count * card.bonus * cards_of_kind[card.boosts]
            score["multipliers"] += count * (card.multiplier - 1) * points_of_kind[card.boosts]
    return score


def majority(card, count, rival_counts):
    """Players who tie share the prizes of the places that they fill, rounded down."""
    ahead = sum(other > count for other in rival_counts)
    tied = 1 + rival_counts.count(count)
    return sum([card.most, card.second][ahead : ahead + tied]) // tied


class LanternNight(State):
    """All take a card from their hands at once, show it, and pass the rest to the next seat.

    When the hands are empty, the tables are scored and cleared. Cards that last are put aside instead,
    and are scored once, after the last round.
    """

    player_counts = range(2, 6)
    score_sources = ["cards", "sets", "majorities", "multipliers", "end_game"]
    default_strategy = "greedy"

    class Rules(Settings):
        cards: dict[str, Card] = card_list("draft.csv", "The deck, by name")
        rounds: int = setting(3, "Hands dealt in a game", ge=1)
        hand_size: int = setting(8, "Cards in a new hand", ge=1)

    def setup(self, dice):
        self.deck = [name for name, card in self.rules.cards.items() for _ in range(card.copies)]
        needed = self.players * self.rules.rounds * self.rules.hand_size
        if len(self.deck) < needed:
            raise ValueError(f"{self.players} players need {needed} cards, and the deck has {len(self.deck)}")
        dice.shuffle(self.deck)
        self.turn = list(range(self.players))
        self.scores = [dict.fromkeys(self.score_sources, 0) for _ in self.turn]
        self.tables = [[] for _ in self.turn]
        self.aside = [[] for _ in self.turn]
        self.discards = []
        self.round = 1
        self.hands = [self.new_hand(self.rules.hand_size) for _ in self.turn]

    def new_hand(self, size):
        return sorted(self.deck.pop() for _ in range(size))

    def options(self, seat):
        return [f"take {name}" for name in sorted(set(self.hands[seat]))]

    def apply(self, picks, dice):
        for seat, pick in picks.items():
            name = pick.removeprefix("take ")
            self.hands[seat].remove(name)
            (self.aside if self.rules.cards[name].lasts else self.tables)[seat].append(name)
        self.hands.insert(0, self.hands.pop())
        if not self.hands[0]:
            self.end_round()

    def end_round(self):
        for score, points in zip(self.scores, self.tallies(self.tables), strict=True):
            for source in points:
                score[source] += points[source]
        for table in self.tables:
            self.discards += table
            table.clear()
        if self.round < self.rules.rounds:
            self.round += 1
            self.hands = [self.new_hand(self.rules.hand_size) for _ in self.hands]
        else:
            for score, points in zip(self.scores, self.tallies(self.aside), strict=True):
                score["end_game"] = sum(points.values())
            self.turn = None

    def tallies(self, piles):
        counts = [Counter(pile) for pile in piles]
        return [
            tally(mine, counts[:seat] + counts[seat + 1 :], self.rules.cards)
            for seat, mine in enumerate(counts)
        ]

    def has_seen(self, seat, holder):
        """Whether the hand that `holder` has now has been through this seat's hands."""
        picks_made = self.rules.hand_size - len(self.hands[seat])
        return (holder - seat) % self.players <= picks_made

    def view(self, seat):
        return {
            "seat": seat,
            "round": self.round,
            "picks_left": len(self.hands[seat]),
            "hand": self.hands[seat],
            # Picks are shown, so you know what is left of each hand that you have held. The rest are blank.
            "hands": [hand if self.has_seen(seat, holder) else [] for holder, hand in enumerate(self.hands)],
            "tables": self.tables,
            "aside": self.aside,
            "discards": self.discards,
            "scores": [sum(score.values()) for score in self.scores],
        }

    def redeal(self, seat, dice):
        unseen = [holder for holder in range(self.players) if not self.has_seen(seat, holder)]
        self.deck = sorted(self.deck + [name for holder in unseen for name in self.hands[holder]])
        dice.shuffle(self.deck)
        for holder in unseen:
            self.hands[holder] = self.new_hand(len(self.hands[holder]))


class Greedy(Player):
    """Takes what adds most to its score now. An unfinished set counts in part, while there is time for it."""

    name = "greedy"
    #: The part of a set's points, card for card, that it counts before the set is full.
    credit = 0.8
    #: The picks that it expects to wait for each card that a set lacks.
    wait = 4.0

    def choose(self, view, options, dice):
        tables = [Counter(table) for table in view["tables"]]
        aside = [Counter(pile) for pile in view["aside"]]
        picks = view["picks_left"] - 1
        later = (self.rules.rounds - view["round"]) * self.rules.hand_size
        gains = {}
        for option in options:
            name = option.removeprefix("take ")
            if self.rules.cards[name].lasts:
                gains[option] = self.gain(name, aside, picks + later)
            else:
                gains[option] = self.gain(name, tables, picks)
        most = max(gains.values())
        return dice.choice([option for option in options if gains[option] == most])

    def gain(self, name, counts, picks):
        cards, mine = self.rules.cards, counts[self.seat]
        rivals = counts[: self.seat] + counts[self.seat + 1 :]
        before = sum(tally(mine, rivals, cards).values())
        after = sum(tally({**mine, name: mine[name] + 1}, rivals, cards).values())
        hope_before, hope_after = (self.hope(cards[name], mine[name] + more, picks) for more in (0, 1))
        return after - before + hope_after - hope_before

    def hope(self, card, count, picks):
        """The credit for an unfinished set."""
        held = count % card.set_size if card.set_size else 0
        if not held or (card.set_size - held) * self.wait > picks:
            return 0
        return self.credit * card.set_points * held / card.set_size
