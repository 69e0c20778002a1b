"""Small Critter Kitchen positions for tests that are worked out on paper."""

import json
import tempfile
from collections import Counter
from pathlib import Path

import gamesim
from gamesim.sim.compiling import copy_struct
from gamesim.sim.critter_kitchen.engine.driver import play_on
from gamesim.sim.critter_kitchen.engine.packing import pack_card
from gamesim.sim.critter_kitchen.engine.playing import new_match
from gamesim.sim.critter_kitchen.game import GAME
from gamesim.sim.critter_kitchen.records.dealing import set_up_game
from gamesim.sim.critter_kitchen.records.forms import Setup
from gamesim.sim.critter_kitchen.records.outcomes import final_result, position
from gamesim.sim.critter_kitchen.rulebook.locations import location_names
from gamesim.sim.critter_kitchen.state.kinds import CHEF_NAMES, CONSOLATION_BAG, CONSOLATION_SOUP, Due, Fault
from gamesim.sim.critter_kitchen.state.piles import put
from gamesim.sim.critter_kitchen.state.tokens import TOKEN_NAMES
from gamesim.sim.critter_kitchen.text.notation import (
    read_serving,
    read_token,
    sorted_names,
    tokens_of,
    write_pile,
    write_plate,
)
from gamesim.sim.rules import load_rules

CHALLENGES = ["coastal-fusion", "savory-stack", "wine-dine", "street-eats", "ultimate-melt", "comfort-food"]
ZOUS_CHEFS = ["chrissy", "lily", "ming", "newton", "carol", "ginger"]
RUMORS = ["picky", "tender", "nocturnal"]
#: With these, only what a test puts out is ever on offer.
BARE = {"shopping.market_tokens": 0, "shopping.merchant_tokens": 0}
IDLE = ("market-2", "market-3", "midnight-merchant")


def listed(text):
    return [part.strip() for part in text.split(",") if part.strip()]


def checked(command, record, **options):
    """The one case that `gamesim.score` or `gamesim.replay` makes of this record."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "record.json")
        file.write_text(json.dumps(record))
        (case,) = command(file, **options)
    return case


def plate(servings, required="fish, cheese", critic=None, restaurateur=None, **options):
    """(quality, stars), or the rule that the plate breaks."""
    record = {"critic": critic, "restaurateur": restaurateur, "required": listed(required)}
    case = checked(gamesim.score, {**record, "plate": listed(servings)}, **options)
    return (case.computed["quality"], case.computed["stars"]) if case.computed["legal"] else case.lines[-1]


def diner(menu="", leftovers="", tokens=(None, None, None), restaurateur=None):
    held = {"menu": listed(menu), "leftovers": listed(leftovers), "rumor_tokens": list(tokens)}
    return {"restaurateur": restaurateur, **held}


def ending(*diners, critic=None, rumors=(), **options):
    """The scored table. A diner may be just a menu; one alone sits beside an empty place."""
    players = [diner(each) if isinstance(each, str) else each for each in diners] + [diner()] * (
        len(diners) < 2
    )
    others = [name for name in ("super-chatty", "wine-cellar", "picky", "tender") if name not in rumors]
    record = {"critic": critic, "rumors": [*rumors, *others][: max(3, len(rumors))], "players": players}
    return checked(gamesim.score, record, **options)


def stars(case, source):
    assert case.problem is None
    return [player["stars"][source] for player in case.computed["players"]]


def qualities(case):
    assert case.problem is None
    return [player["quality"] for player in case.computed["players"]]


class Refused(Exception):
    """The engine's fault, by name."""


class Table:
    """A game with a scripted bag, in priority order 0, 1, 2. Player 0 has the zous-chef and the restaurateur.

    Chefs whom a test does not send wait at empty locations after Market 1, and play pauses before those.
    """

    def __init__(self, players=3, critic=None, zous=None, restaurateur=None, priority=None, **options):
        self.rules = load_rules(
            GAME, options.get("rules"), {**options.get("board", BARE), **options.get("set", {})}
        )
        self.match = new_match(self.rules, players)
        self.state, self.table, self.choice = self.match.state, self.match.state.table, self.match.choice
        self.seats, self.locations = range(players), location_names(players)
        setup = Setup.model_construct(
            critic=critic,
            challenges=CHALLENGES,
            rumors=RUMORS,
            zous_chefs=ZOUS_CHEFS,
            priority=priority or list(self.seats),
            restaurateurs=[restaurateur] + [None] * (players - 1),
            extra_rumor="odd-tastes" if restaurateur == "jamie" else None,
        )
        set_up_game(self.rules, self.match, players, setup)
        self.state.bag.scripted = self.state.move_by_move = True
        self.match.last_round, self.pause_at = 0, None
        if zous:
            copy_struct(self.table.zous_at_work, pack_card(self.rules, "zous_chefs", zous))
            self.table.zous_employer = 0

    def stock(self, draws=""):
        self.match.last_round += 1
        write_pile([read_token(name) for name in listed(draws)], self.state.bag.script)
        self.start = [Counter(held) for held in position(self.state)["pantries"]]
        self._go(chosen=False)
        return self

    def shop(self, chefs, goods="", at="market-1", draws=""):
        """Begin a round with these goods at one location, and these chefs there: `0 mouse, 2 boar`."""
        self.stock(draws)
        self.lay_out(goods, at)
        self.pause_at = self.locations.index(at) + 1
        sent = {int(seat): chef for seat, chef in map(str.split, listed(chefs))}
        for seat in self.seats:
            idle = iter(IDLE)
            names = CHEF_NAMES[: 4 if seat == self.table.zous_employer else 3]
            self.plan(*(at if sent.get(seat) == chef else next(idle, "soup-truck") for chef in names))
        return self

    def lay_out(self, goods, at):
        for token in self._from_bag(goods):
            put(self.table.goods[self.locations.index(at)], token)

    def give(self, seat, tokens):
        for token in self._from_bag(tokens):
            put(self.state.hands[seat].pantry, token)
            self.table.players[seat].holding += 1
        return self

    def show_rumor(self, seat, *slots):
        for slot in slots:
            self.table.players[seat].rumor_tokens[slot - 1] = self._from_bag(f"rumor:{slot}")[0]
        return self

    def _from_bag(self, names):
        tokens = [read_token(name) for name in listed(names)]
        for token in tokens:
            assert self.state.bag.counts[token] > 0
            self.state.bag.counts[token] -= 1
        return tokens

    def plan(self, *locations):
        self.choice.plan[: len(locations)] = [self.locations.index(name) for name in locations]
        self._decide(Due.PLAN, self.table.seat)

    def picks(self, picks):
        """These players, and in this order, take these things: `0 fish5, 1 leave`."""
        for seat, name in map(str.split, listed(picks)):
            self.choice.token = read_token(name)
            self._decide(Due.PICK, int(seat))
        return self

    def slot(self, seat, slot):
        self.choice.option = slot - 1
        return self._decide(Due.RUMOR_SLOT, seat)

    def console(self, option):
        self.choice.option = {"soup": CONSOLATION_SOUP, "bag": CONSOLATION_BAG}[option]
        return self._decide(Due.CONSOLATION, 0)

    def cook(self, *plates):
        """Player 0 serves these plates, and the others none."""
        for seat in self.seats:
            for servings, served in zip(
                [*plates * (seat == 0), "", "", ""], self.choice.plates, strict=False
            ):
                write_plate([read_serving(text) for text in listed(servings)], served)
            self._decide(Due.COOK, seat)
        return self

    def keep(self, tokens):
        write_pile([read_token(name) for name in listed(tokens)], self.choice.keep)
        return self._decide(Due.KEEP, 0)

    def finish(self):
        """Play on past the pause, to the next decision or the end of the round."""
        self.pause_at = None
        self._go(chosen=False)
        return self

    def idle(self, rounds):
        """Rounds in which nobody picks. A cooking on the way is passed over; one at the end is left due."""
        for _ in range(rounds):
            if self.due == Due.COOK:
                self.cook()
            self.shop("").finish()
        return self

    def serve_empty_menus(self):
        for seat in self.seats:
            write_plate([], self.choice.menu)
            self._decide(Due.MENU, seat)
        return final_result(self.rules, self.state)

    def _decide(self, due, seat):
        assert (self.due, self.table.seat) == (due, seat)
        self._go(chosen=True)
        return self

    def after_move(self):
        pass

    def _go(self, chosen):
        self.match.chosen = chosen
        while True:
            play_on(self.match)
            self.after_move()
            if self.due != Due.NOTHING or self.state.fault or self.table.location == self.pause_at:
                break
        if fault := Fault(self.state.fault):
            self.state.fault = Fault.NONE
            raise Refused(fault.name)

    @property
    def due(self):
        return Due(self.table.due)

    @property
    def gains(self):
        """What each player has gained this round, once the test's location is done."""
        assert self.due in (Due.NOTHING, Due.NEXT_ROUND, Due.COOK, Due.MENU)
        pantries = zip(position(self.state)["pantries"], self.start, strict=True)
        return [", ".join((Counter(held) - before).elements()) for held, before in pantries]

    @property
    def priority(self):
        return position(self.state)["priority"]

    @property
    def stars(self):
        return position(self.state)["stars"]

    def rumor_tokens(self, seat):
        return position(self.state)["rumor_tokens"][seat]

    def pantry(self, seat):
        return ", ".join(sorted_names(tokens_of(self.state.hands[seat].pantry)))

    def remembered(self, seat):
        return ", ".join(sorted_names(tokens_of(self.table.players[seat].remembered)))

    def goods(self, at):
        return ", ".join(sorted_names(tokens_of(self.table.goods[self.locations.index(at)])))

    @property
    def offer(self):
        assert self.due == Due.PICK
        return {TOKEN_NAMES[token] for token in tokens_of(self.table.offer)}

    def in_bag(self, name):
        return self.state.bag.counts[read_token(name)]

    def empty_bag(self, leaving=""):
        self.state.bag.counts[:] = 0
        for name in listed(leaving):
            self.state.bag.counts[read_token(name)] += 1
        return self
