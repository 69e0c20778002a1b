"""Sealed Bids: simultaneous moves, hidden cards, a chance step, rounds and score sources."""

from gamesim import Player, Settings, State, measure, setting


class SealedBids(State):
    """A die sets each round's prize. All play a card at once, and the highest that nobody matched takes it.

    The card that a player has left at the end scores its value.
    """

    player_counts = range(2, 6)
    score_sources = ["prizes", "last_card"]
    default_strategy = "matcher"

    class Rules(Settings):
        rounds: int = setting(5, "Prizes in a game", ge=1, le=7)
        prize_die: int = setting(10, "Sides of the die that sets a prize", ge=1, le=20)

    def setup(self, dice):
        self.deck = [value for value in range(1, 11) for _ in range(4)]
        dice.shuffle(self.deck)
        self.hands = [self.draw(self.rules.rounds + 1) for _ in range(self.players)]
        self.scores = [{"prizes": 0, "last_card": 0} for _ in range(self.players)]
        self.played = []
        self.unclaimed = 0
        self.prize = None
        self.round = 1
        self.turn = []  # Nobody decides: the die comes first.

    def draw(self, count):
        return sorted(self.deck.pop() for _ in range(count))

    def options(self, seat):
        return sorted(set(self.hands[seat]))

    def apply(self, bids, dice):
        if self.prize is None:
            self.prize = dice.roll(self.rules.prize_die)
            self.turn = list(range(self.players))
        else:
            self.award_prize(bids)
            self.end_round()

    def award_prize(self, bids):
        cards = list(bids.values())
        self.played += cards
        for seat, card in bids.items():
            self.hands[seat].remove(card)
        if unmatched := [seat for seat, card in bids.items() if cards.count(card) == 1]:
            self.scores[max(unmatched, key=bids.get)]["prizes"] += self.prize
        else:
            self.unclaimed += 1

    def end_round(self):
        self.prize = None
        if self.round < self.rules.rounds:
            self.round += 1
            self.turn = []
        else:
            for score, hand in zip(self.scores, self.hands, strict=True):
                score["last_card"] = hand[0]
            self.turn = None

    def view(self, seat):
        return {"hand": self.hands[seat], "prize": self.prize, "played": self.played, "scores": self.scores}

    def redeal(self, seat, dice):
        rivals = [other for other in range(self.players) if other != seat]
        self.deck = sorted(self.deck + [card for other in rivals for card in self.hands[other]])
        dice.shuffle(self.deck)
        for other in rivals:
            self.hands[other] = self.draw(len(self.hands[other]))

    @property
    def tie_breaks(self):
        return [score["prizes"] for score in self.scores]

    @measure
    def prize_unclaimed(self) -> bool:
        """Games in which a prize went to nobody."""
        return self.unclaimed > 0


class Matcher(Player):
    """Bids the card nearest to the prize."""

    name = "matcher"

    def choose(self, view, options, dice):
        return min(options, key=lambda card: abs(card - view["prize"]))
