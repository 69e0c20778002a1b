"""Storm Crossing: a co-operative game, which the whole table wins or loses."""

from gamesim import Player, Settings, State, measure, outcome, setting


class StormCrossing(State):
    """The crew must fly an airship to port before nightfall, while a storm tears at its ring of rooms.

    On your turn take two actions, then draw a card. Cards are numbers, which you keep to yourself.

        ("move", room)        Go to a room next to yours.
        ("repair", card)      Remove that much damage from your room.
        ("crank", card)       Fly that many miles, less the damage in your room.
        ("give", seat, card)  Hand a card to somebody in your room.
        ("rummage",)          Draw a card.
        ("wait",)             Do nothing.

    Then the storm strikes the room in the forecast, and perhaps a second without warning. Damage that a
    room cannot hold goes to the hull, which nobody can repair.
    """

    player_counts = range(1, 5)
    score_unit = "miles"
    default_strategy = "planner"

    class Rules(Settings):
        difficulty: int = setting(50, "Chance in 100 that the storm strikes twice in a turn", ge=0, le=100)
        distance: int = setting(58, "Miles to port", ge=1)
        head_start: int = setting(2, "Miles flown at the start for each player after the first", ge=0)
        turns: int = setting(24, "Turns until nightfall, for the whole crew together", ge=1, le=200)
        actions: int = setting(2, "Actions in a turn", ge=1, le=10)
        rooms: int = setting(5, "Rooms in the ring", ge=3, le=20)
        room_limit: int = setting(4, "Damage that a room can hold", ge=0)
        hull: int = setting(8, "Damage to the hull that brings the ship down", ge=1)
        gust_die: int = setting(2, "Sides of the die that sets the damage of a strike", ge=1)
        storm_copies: int = setting(3, "Cards for each room in the storm deck", ge=1, le=20)
        highest_card: int = setting(4, "The crew's cards run from 1 to this", ge=1, le=20)
        card_copies: int = setting(8, "Cards of each number", ge=1, le=50)
        starting_cards: int = setting(8, "Cards dealt round the table at the start", ge=0)

    def setup(self, dice):
        rules = self.rules
        self.deck, self.discards = [], list(range(1, rules.highest_card + 1)) * rules.card_copies
        self.hands = [[] for _ in range(self.players)]
        for dealt in range(rules.starting_cards):
            self.draw(dealt % self.players, dice)
        self.places = [seat * rules.rooms // self.players for seat in range(self.players)]
        self.damage = [0] * rules.rooms
        self.storm = []
        self.forecast = self.storm_card(dice)
        self.miles = min(rules.head_start * (self.players - 1), rules.distance - 1)
        self.hull, self.turns_left = rules.hull, rules.turns
        self.round, self.turn, self.actions = 1, 0, rules.actions

    def options(self, seat):
        room, cards = self.places[seat], sorted(set(self.hands[seat]))
        mates = [other for other, place in enumerate(self.places) if place == room and other != seat]
        return [
            *[("move", (room + step) % self.rules.rooms) for step in (-1, 1)],
            *[("repair", card) for card in cards if self.damage[room]],
            *[("crank", card) for card in cards if card > self.damage[room]],
            *[("give", mate, card) for mate in mates for card in cards],
            *([("rummage",)] if self.deck or self.discards else []),
            ("wait",),
        ]

    def apply(self, choice, dice):
        seat, room = self.turn, self.places[self.turn]
        match choice:
            case ("move", to):
                self.places[seat] = to
            case ("repair", card):
                self.discard(seat, card)
                self.damage[room] = max(0, self.damage[room] - card)
            case ("crank", card):
                self.discard(seat, card)
                self.miles = min(self.rules.distance, self.miles + card - self.damage[room])
            case ("give", mate, card):
                self.hands[seat].remove(card)
                self.hands[mate].append(card)
            case ("rummage",):
                self.draw(seat, dice)
        self.actions -= 1
        if self.miles == self.rules.distance:
            self.turn = None
        elif not self.actions:
            self.end_turn(dice)

    def end_turn(self, dice):
        self.draw(self.turn, dice)
        self.strike(self.forecast, dice)
        if dice.roll(100) <= self.rules.difficulty:
            self.strike(self.storm_card(dice), dice)
        self.forecast = self.storm_card(dice)
        self.turns_left -= 1
        if not self.hull or not self.turns_left:
            self.turn = None
        else:
            self.turn, self.actions = (self.turn + 1) % self.players, self.rules.actions
            if self.turn == 0:
                self.round += 1

    def strike(self, room, dice):
        damage = self.damage[room] + dice.roll(self.rules.gust_die)
        self.damage[room] = min(damage, self.rules.room_limit)
        self.hull = max(0, self.hull - (damage - self.damage[room]))

    def storm_card(self, dice):
        if not self.storm:
            self.storm = list(range(self.rules.rooms)) * self.rules.storm_copies
            dice.shuffle(self.storm)
        return self.storm.pop()

    def draw(self, seat, dice):
        if not self.deck:
            self.deck, self.discards = self.discards, []
            dice.shuffle(self.deck)
        if self.deck:
            self.hands[seat].append(self.deck.pop())

    def discard(self, seat, card):
        self.hands[seat].remove(card)
        self.discards.append(card)

    @property
    def scores(self):
        return [self.miles] * self.players

    @outcome
    def reached_port(self, seat):
        return self.miles == self.rules.distance

    def view(self, seat):
        return {
            "seat": seat,
            "room": self.places[seat],
            "hand": sorted(self.hands[seat]),
            "actions": self.actions,
            "miles_left": self.rules.distance - self.miles,
            "turns_left": self.turns_left,
            "hull": self.hull,
            "damage": self.damage,
            "forecast": self.forecast,
            "storm_cards_left": [self.storm.count(room) for room in range(self.rules.rooms)],
            "places": self.places,
            "hand_sizes": [len(hand) for hand in self.hands],
            "discards": sorted(self.discards),
        }

    def redeal(self, seat, dice):
        piles = [self.deck] + [hand for other, hand in enumerate(self.hands) if other != seat]
        unseen = sorted(card for pile in piles for card in pile)
        dice.shuffle(unseen)
        for pile in piles:
            pile[:] = [unseen.pop() for _ in pile]
        self.storm.sort()
        dice.shuffle(self.storm)

    @measure
    def wrecked(self) -> bool:
        """Games in which the hull gave way."""
        return not self.hull


class Stoker(Player):
    """Stays in its room, keeps it whole with low cards, and cranks with high ones."""

    name = "stoker"

    def choose(self, view, options, dice):
        repairs = [option for option in options if option[0] == "repair"]
        cranks = [option for option in options if option[0] == "crank"]
        if repairs:
            return min(repairs, key=lambda option: abs(option[1] - view["damage"][view["room"]]))
        if cranks:
            return max(cranks)
        return ("rummage",) if ("rummage",) in options else ("wait",)


class Planner(Player):
    """Plans its whole turn, weighing miles against the cards spent and the danger to the hull.

    Everything is priced in miles. Repairs matter less as port nears, and more as the hull weakens.
    """

    name = "planner"
    #: What a point on a card is worth while it is still in hand.
    thrift = 0.65
    #: What a point of damage costs, in a full room, when the storm is expected to use up the hull exactly.
    caution = 1.0
    #: What it is worth to end a turn in a whole room, ready to crank.
    footing = 0.2
    #: What each card in hand leaves of the worth of drawing one more.
    hoarding = 0.9

    def choose(self, view, options, dice):
        rules = self.rules
        turns = min(view["turns_left"], view["miles_left"] * rules.turns / rules.distance)
        storm = turns * (1 + rules.difficulty / 100) * (1 + rules.gust_die) / 2
        strength = view["hull"] + sum(rules.room_limit - damage for damage in view["damage"])
        self.fear = self.caution * min(2, storm / strength)
        self.view = view
        position = view["room"], view["hand"], view["damage"], view["miles_left"]
        options = [option for option in options if option[0] != "give"]
        return max(options, key=lambda option: self.worth(option, *position, min(2, view["actions"])))

    def worth(self, option, room, hand, damage, miles_left, actions):
        """What this action is worth, with the best that can follow it in this turn."""
        hand, damage, gain = list(hand), list(damage), 0
        match option:
            case ("move", to):
                room = to
            case ("repair", card):
                hand.remove(card)
                damage[room] = max(0, damage[room] - card)
                gain = -self.thrift * card
            case ("crank", card):
                hand.remove(card)
                miles_left -= card - damage[room]
                gain = card - damage[room] - self.thrift * card
                if miles_left <= 0:
                    return self.rules.distance + actions
            case ("rummage",) if len(hand) < self.view["turns_left"] / len(self.view["places"]):
                gain = self.thrift * (1 + self.rules.highest_card) / 2 * self.hoarding ** len(hand)
        if actions == 1:
            return gain - self.danger(damage) - self.footing * damage[room]
        following = [("move", (room + step) % len(damage)) for step in (-1, 1)] + [("rummage",)]
        following += [("repair", card) for card in set(hand) if damage[room]]
        following += [("crank", card) for card in set(hand) if card > damage[room]]
        return gain + max(self.worth(then, room, hand, damage, miles_left, 1) for then in following)

    def danger(self, damage):
        """Damage costs more the fuller its room is, and the forecast counts as if it had struck."""
        damage = list(damage)
        damage[self.view["forecast"]] += (1 + self.rules.gust_die) / 2
        return self.fear * sum(points + points**2 / (1 + self.rules.room_limit) for points in damage) / 2
