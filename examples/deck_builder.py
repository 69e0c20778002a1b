"""Pearl Isles: a deck-builder whose cards are the rows of deck_builder.csv."""

from typing import Literal

from gamesim import Player, Settings, State, card_list, measure, setting


class Card(Settings):
    kind: Literal["money", "victory", "action", "junk"] = setting("action", "Junk is never for sale")
    cost: int = setting(0, "Price in coins", ge=0)
    copies: int = setting(10, "Cards in its pile", ge=0, le=100)
    per_player: bool = setting(False, "Whether the pile holds that many for each player")
    start: int = setting(0, "Cards in each starting deck, besides the pile", ge=0, le=100)
    ends_game: bool = setting(False, "Whether the game ends when this pile is empty")
    points: int = setting(0, "Points for owning it")
    coins: int = setting(0, "Coins that a money card or an action gives", ge=0)
    draw: int = setting(0, "Cards that an action draws", ge=0)
    actions: int = setting(0, "Further actions that an action allows", ge=0)
    buys: int = setting(0, "Further buys that an action allows", ge=0)
    trash: int = setting(0, "Cards in hand that an action may remove from the game", ge=0)
    attack: int = setting(0, "Junk cards that an action gives to each rival", ge=0)


class PearlIsles(State):
    """On your turn, play an action, spend your money on a card, then discard everything and draw a new hand.

    What you buy joins your deck. Once the temples are gone, or any three piles, the round is played out,
    and the most points win. All know what each player owns, but hands, decks and discards are face down.
    """

    player_counts = range(2, 5)
    default_strategy = "money-draw"

    class Rules(Settings):
        cards: dict[str, Card] = card_list("deck_builder.csv", "The piles, by name")
        hand_size: int = setting(5, "Cards drawn for a turn", ge=1)
        actions: int = setting(1, "Actions in a turn", ge=0)
        buys: int = setting(1, "Buys in a turn", ge=1)
        empty_piles: int = setting(3, "Empty piles that end the game", ge=1)
        last_round: int = setting(40, "The round after which the game ends in any case", ge=1, le=60)

    def setup(self, dice):
        cards, seats = self.rules.cards, range(self.players)
        self.supply = {
            name: card.copies * (self.players if card.per_player else 1)
            for name, card in cards.items()
            if card.copies
        }
        self.owned = [dict.fromkeys(cards, 0) for _ in seats]
        self.scores = [0 for _ in seats]
        self.decks = [[] for _ in seats]
        self.hands = [[] for _ in seats]
        self.discards = [[] for _ in seats]
        for seat in seats:
            for name, card in cards.items():
                for _ in range(card.start):
                    self.gain(seat, name)
            self.draw(seat, self.rules.hand_size, dice)
        self.round = 1
        self.start_turn(0)

    def start_turn(self, seat):
        self.turn, self.phase, self.in_play = seat, "play", []
        self.actions, self.buys, self.coins, self.trashes = self.rules.actions, self.rules.buys, 0, 0
        self.move_on()

    def options(self, seat):
        if self.phase == "play":
            return [f"play {name}" for name in sorted(set(self.in_hand("action")))] + ["stop playing"]
        if self.phase == "trash":
            return [f"trash {name}" for name in sorted(set(self.hands[seat]))] + ["stop trashing"]
        cards = self.rules.cards
        return [
            f"buy {name}"
            for name, left in self.supply.items()
            if left and cards[name].cost <= self.coins and cards[name].kind != "junk"
        ] + ["end turn"]

    def apply(self, choice, dice):
        verb, name = choice.split(" ", 1)
        if verb == "play":
            self.play(name, dice)
        elif verb == "trash":
            self.trash(name)
        elif verb == "buy":
            self.buy(name)
        elif choice == "stop playing":
            self.actions = 0
        elif choice == "stop trashing":
            self.trashes = 0

        if choice == "end turn" or not self.buys:
            self.end_turn(dice)
        elif self.phase != "buy":
            self.move_on()

    def move_on(self):
        """Go to the next thing that the player can do. Money lays itself down when the actions are over."""
        if self.trashes and self.hands[self.turn]:
            self.phase = "trash"
        elif self.actions and self.in_hand("action"):
            self.phase = "play"
        else:
            self.phase = "buy"
            for name in self.in_hand("money"):
                self.lay_down(name)

    def play(self, name, dice):
        card = self.rules.cards[name]
        self.lay_down(name)
        self.draw(self.turn, card.draw, dice)
        self.actions += card.actions - 1
        self.buys += card.buys
        self.trashes = card.trash
        for _ in range(card.attack):
            for step in range(1, self.players):
                self.give_junk((self.turn + step) % self.players)

    def lay_down(self, name):
        self.hands[self.turn].remove(name)
        self.in_play.append(name)
        self.coins += self.rules.cards[name].coins

    def give_junk(self, seat):
        for name, left in self.supply.items():
            if left and self.rules.cards[name].kind == "junk":
                self.supply[name] -= 1
                self.gain(seat, name)
                return

    def trash(self, name):
        self.trashes -= 1
        self.hands[self.turn].remove(name)
        self.owned[self.turn][name] -= 1
        self.scores[self.turn] -= self.rules.cards[name].points

    def buy(self, name):
        self.buys -= 1
        self.coins -= self.rules.cards[name].cost
        self.supply[name] -= 1
        self.gain(self.turn, name)

    def end_turn(self, dice):
        seat = self.turn
        self.discards[seat] += self.in_play + self.hands[seat]
        self.in_play, self.hands[seat] = [], []
        self.draw(seat, self.rules.hand_size, dice)
        if seat + 1 < self.players:
            self.start_turn(seat + 1)
        elif self.sold_out() or self.round == self.rules.last_round:
            self.turn = None
        else:
            self.round += 1
            self.start_turn(0)

    def sold_out(self):
        empty = [self.rules.cards[name] for name, left in self.supply.items() if not left]
        return len(empty) >= self.rules.empty_piles or any(card.ends_game for card in empty)

    def gain(self, seat, name):
        self.discards[seat].append(name)
        self.owned[seat][name] += 1
        self.scores[seat] += self.rules.cards[name].points

    def draw(self, seat, count, dice):
        for _ in range(count):
            if not self.decks[seat]:
                self.decks[seat], self.discards[seat] = self.discards[seat], []
                dice.shuffle(self.decks[seat])
            if self.decks[seat]:
                self.hands[seat].append(self.decks[seat].pop())

    def in_hand(self, kind):
        return [name for name in self.hands[self.turn] if self.rules.cards[name].kind == kind]

    def view(self, seat):
        return {
            "seat": seat,
            "round": self.round,
            "phase": self.phase,
            "actions": self.actions,
            "buys": self.buys,
            "coins": self.coins,
            "trashes": self.trashes,
            "in_play": self.in_play,
            "hand": sorted(self.hands[seat]),
            "deck": sorted(self.decks[seat]),  # You can work out what is left, but not its order.
            "discards": sorted(self.discards[seat]),
            "deck_sizes": [len(deck) for deck in self.decks],
            "supply": self.supply,
            "owned": self.owned,
            "scores": self.scores,
        }

    def redeal(self, seat, dice):
        for other in range(self.players):
            piles = [self.decks[other]]
            if other != seat:
                piles += [self.hands[other], self.discards[other]]
            unseen = sorted(name for pile in piles for name in pile)
            dice.shuffle(unseen)
            for pile in piles:
                pile[:] = [unseen.pop() for _ in pile]

    @measure
    def cards_owned(self, seat):
        """Cards that a player owns at the end."""
        return sum(self.owned[seat].values())


class Money(Player):
    """Buys the best money until it can afford the top victory card, and lesser ones as the end nears."""

    name = "money"
    #: It prefers any victory card to money once this many cards for each player stand before the end...
    rush = 1.5
    #: ...and to all but the best money from this many.
    turn_to_points = 2.5

    def choose(self, view, options, dice):
        offered = [option.split(" ", 1)[1] for option in options[:-1]]
        if view["phase"] == "buy":
            name = self.purchase(view, offered)
            return f"buy {name}" if name else "end turn"
        cards = self.rules.cards
        if view["phase"] == "play":
            return "play " + max(offered, key=lambda name: (cards[name].actions, cards[name].cost))
        junk = [name for name in offered if cards[name].kind == "junk"]
        return f"trash {junk[0]}" if junk else "stop trashing"

    def purchase(self, view, offered):
        cards, supply = self.rules.cards, view["supply"]
        offered = [name for name in offered if not self.ends_in_defeat(view, name)]
        victory, money = self.best(offered, "points"), self.best(offered, "coins", kind="money")
        left = min((count for name, count in supply.items() if cards[name].ends_game), default=99)
        left = min(left / len(view["scores"]), self.rules.last_round - view["round"])
        if victory:
            if victory == self.best(supply, "points") or left == 0:
                return victory
            if cards[victory].points > 1 and left <= self.rush:
                return victory
        if money and money == self.best(supply, "coins", kind="money") and left > self.rush:
            return money
        if victory and left <= (self.turn_to_points if cards[victory].points > 1 else self.rush):
            return victory
        return self.action(view, offered) or (money if money and cards[money].coins > 1 else None)

    def action(self, view, offered):
        return None

    def best(self, names, column, kind="victory"):
        cards = self.rules.cards
        names = [name for name in names if cards[name].kind == kind]
        return max(names, key=lambda name: getattr(cards[name], column), default=None)

    def ends_in_defeat(self, view, name):
        """Whether buying this would end the game with a rival ahead."""
        card, scores = self.rules.cards[name], view["scores"]
        return card.ends_game and view["supply"][name] == 1 and scores[self.seat] + card.points < max(scores)


class MoneyDraw(Money):
    """Plays as `money` does, with one drawing card for every `per` cards that it owns."""

    name = "money-draw"
    card = "oracle"
    per = 11

    def action(self, view, offered):
        owned = view["owned"][self.seat]
        if self.card in offered and owned[self.card] * self.per < sum(owned.values()):
            return self.card
        return None
