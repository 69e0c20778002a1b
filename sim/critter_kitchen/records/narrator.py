"""Tells a game in words, by watching what each move of the engine changes."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...compiling import Struct
from ..rulebook.locations import NOWHERE, SOUP_TRUCK, location_names
from ..settings import Rules
from ..state.kinds import CHEF_NAMES, CONSOLATION_BAG, NO_CARD, NOBODY, ZOUS, Due, Stage
from ..state.tokens import BISQUE, LEAVE, SOUP, is_rumor
from ..text.notation import Serving, servings_on, tokens_of
from ..text.words import (
    card_in_words,
    card_name,
    challenge_in_words,
    counted,
    holdings,
    location_in_words,
    servings_in_words,
    tokens_in_words,
)
from .table_lines import cards_on_table, menu_line, result_lines


class Position(NamedTuple):
    """What a move may change. Each list but `priority` and `goods` is by seat."""

    due: int
    seat: int
    location: int
    drawn: int
    goods: list[int]
    priority: list[int]
    stages: list[int]
    draws_owed: list[int]
    soup: list[int]
    bisque: list[int]
    zous_stars: list[int]
    plate_stars: list[int]


class Narrator:
    def __init__(self, rules: Rules, match: Struct, seats: int) -> None:
        self.lines: list[str] = []
        self.rules, self.seats = rules, range(seats)
        self.state, self.table, self.choice = match.state, match.state.table, match.choice
        self.places = [location_in_words(seats, place) for place in range(len(location_names(seats)))]
        self.merchant_tokens = int(match.rules.merchant_tokens)
        # These follow the game, and are far quicker to read than fields by name.
        players = self.table.players[:seats]
        self.goods, self.drawn, self.chefs = self.table.goods, self.state.bag.drawn, players["visit"]["chef"]
        self.watched = (
            self.table.priority[:seats],
            players["visit"]["stage"],
            *(players[field] for field in ("draws_owed", "soup", "bisque")),
            *(players["stars"][source] for source in ("zous_chefs", "challenges")),
        )
        self.before = self.now = self._position()
        self.zous_chef: str | None = None
        self.pantries: list[list[int]] = []

    def _position(self) -> Position:
        table = self.table
        location = int(table["location"])
        goods = tokens_of(self.goods[location]) if location < len(self.places) else []
        numbers = int(table["due"]), int(table["seat"]), location, int(self.drawn["count"])
        return Position(*numbers, goods, *(each.tolist() for each in self.watched))

    def _say(self, depth: int, text: str) -> None:
        self.lines.append("  " * depth + text)

    def tell_set_up(self, remarks: Mapping[int, str]) -> None:
        self.now = self._position()
        self.lines += cards_on_table(self.rules, self.state, remarks)
        self._say(1, f"Priority, front first: {self._priority()}.")

    def tell_move(self) -> None:
        """Tell the move that the engine has just made."""
        before, now = self.before, self.now = self.now, self._position()
        if before.due == Due.NEXT_ROUND:
            self._tell_stock()
        elif before.due == Due.PLAN and now.due != Due.PLAN:
            self._tell_plans()
            self._tell_opening()
        elif before.due == Due.PICK:
            self._tell_pick()
        elif before.due == Due.RUMOR_SLOT:
            self._say(2, f"Player {before.seat} spends the wild token on rumor {self.choice.option + 1}.")
        elif before.due == Due.CONSOLATION and self.choice.option == CONSOLATION_BAG:
            self._say(2, f"{self._chef(before.seat)} goes to the bag for a consolation.")
        elif before.due == Due.COOK and now.due != Due.COOK:
            self._tell_cooking()
        elif before.due == Due.KEEP:
            self._tell_fridge()
        elif now.location != before.location:
            self._tell_closing()
            self._tell_opening()
        elif before.due in (Due.NOTHING, Due.CONSOLATION):
            self._tell_gains()

    def who_drew(self) -> int | None:
        """The player, if any, who drew from the bag in the move that is not yet told."""
        return _first_fall(self.now.draws_owed, self._position().draws_owed)

    def tell_standing(self) -> None:
        self._say(1, f"End of the round. Priority: {self._priority()}.")
        for seat in self.seats:
            stars = counted(self.now.plate_stars[seat] + self.now.zous_stars[seat], "star")
            held = tokens_in_words(holdings(self.table.players[seat], self.state.hands[seat].pantry))
            self._say(2, f"Player {seat} has {stars} and holds {held}.")

    def tell_menu(self, seat: int, menu: list[Serving]) -> None:
        self.lines += ["", "The critic's menu"] * (seat == 0) + [menu_line(self.state, seat, menu)]

    def tell_result(self, result: dict[str, Any]) -> None:
        self.lines += ["", "Final scoring", *result_lines(result)]

    def _priority(self) -> str:
        return ", ".join(map(str, self.now.priority))

    def _chef(self, seat: int) -> str:
        chef = self.chefs[seat]
        return f"Player {seat}'s {str(self.zous_chef).title() if chef == ZOUS else CHEF_NAMES[chef]}"

    def _card(self, seat: int) -> str:
        name = card_name(self.rules, "restaurateurs", self.table.players[seat].restaurateur)
        return f"Player {seat}'s {name.title()}" if name else f"Player {seat}"

    def _tell_stock(self) -> None:
        table = self.table
        self.lines += ["", f"Round {table.round_number}"]
        self.zous_chef = card_name(self.rules, "zous_chefs", table.zous_at_work)
        if table.challenges_shown == table.round_number:
            self._say(1, f"Challenge: {challenge_in_words(self.rules, table, table.round_number - 1)}.")
        if table.zous_on_offer.kind != NO_CARD:
            offer = "For hire" if table.hired_by == NOBODY else f"A gift to player {table.hired_by}"
            card = card_in_words(self.rules, "zous_chefs", table.zous_on_offer)
            self._say(1, f"{offer}, carrying {table.zous_on_offer.carries}: {card}")
        self._say(1, "Stock")
        for location, place in enumerate(self.places):
            if goods := tokens_of(self.goods[location]) + [BISQUE] * (location == SOUP_TRUCK):
                self._say(2, f"{place}: {tokens_in_words(goods)}.")

    def _tell_plans(self) -> None:
        self._say(1, "Plans")
        chefs = (*CHEF_NAMES[:ZOUS], str(self.zous_chef).title())
        for seat in self.seats:
            plan = zip(chefs, self.table.players[seat].plan.tolist(), strict=True)
            sent = ", ".join(f"{chef} to {self.places[place]}" for chef, place in plan if place != NOWHERE)
            self._say(2, f"Player {seat}: {sent}.")

    def _tell_closing(self) -> None:
        before, academy = self.before, len(self.places) - 1
        lost = [token for token in before.goods if is_rumor(token)]
        if self.rules.shopping.leftover_rumor_tokens == "travel":
            lost = []
        if left := [token for token in before.goods if token not in lost]:
            stays = before.location == SOUP_TRUCK and self.rules.shopping.truck_leftovers == "stay"
            onward = self.places[SOUP_TRUCK if stays or before.location == academy else academy]
            self._say(2, f"Left for the {onward}: {tokens_in_words(left)}.")
        if lost:
            self._say(2, f"Out of the game: {tokens_in_words(lost)}.")

    def _tell_opening(self) -> None:
        before, now = self.before, self.now
        if now.location == len(self.places):
            if now.priority != before.priority:
                moves_up = self.table.effects["moves_up"]
                movers = " and ".join(self._card(seat) for seat in self.seats if moves_up[seat])
                self._say(1, f"Moving forward: {movers}. Priority: {self._priority()}.")
            return
        drawn = tokens_of(self.drawn)[before.drawn :]
        added = drawn[self.merchant_tokens :] if now.location == len(self.places) - 2 else drawn
        goods = list((Counter(now.goods) - Counter(added)).elements())
        if now.location == SOUP_TRUCK:
            goods.append(BISQUE)
        present = [seat for seat in self.seats if now.stages[seat] != Stage.HOME]
        nobody = " Nobody comes." * (not present)
        self._say(1, f"{self.places[now.location]}: {tokens_in_words(goods)}.{nobody}")
        for seat in present:
            if self.chefs[seat] == ZOUS:
                summary = self.rules.zous_chefs[str(self.zous_chef)].summary
                self._say(2, f"{self._chef(seat)} is here. {summary}")
        if added:
            self._say(2, f"From the bag: {tokens_in_words(added)}.")
        if now.priority != before.priority:
            self._say(2, f"Player {now.priority[0]} goes to the front. Priority: {self._priority()}.")

    def _tell_pick(self) -> None:
        seat, token = self.before.seat, int(self.choice["token"])
        if token == LEAVE:
            return self._say(2, f"{self._chef(seat)} leaves.")
        elsewhere = self.table["pick_location"] != self.now.location
        extra = ", as an extra pick" * (self.before.stages[seat] == Stage.EXTRA_PICKS)
        at = f" at the {self.places[SOUP_TRUCK]}" * bool(elsewhere)
        self._say(2, f"{self._chef(seat)} takes {tokens_in_words([token])}{at}{extra}.")
        if soup := self.now.soup[seat] - self.before.soup[seat] - (token == SOUP):
            self._say(2, f"{self._chef(seat)} earns {soup} soup.")
        if self.now.priority != self.before.priority:
            why = f"Player {seat} was first among equals"
            self._say(2, f"{why}, and goes to the back. Priority: {self._priority()}.")

    def _tell_gains(self) -> None:
        before, now = self.before, self.now
        drawn = tokens_of(self.drawn)[before.drawn :] if now.drawn > before.drawn else []
        drawer = _first_fall(before.draws_owed, now.draws_owed)
        if drawer is not None and now.location == len(self.places):
            self._say(1, f"{self._card(drawer)} is in front, and draws {tokens_in_words(drawn)}.")
        elif drawer is not None:
            self._say(2, f"{self._chef(drawer)} draws {tokens_in_words(drawn)} from the bag.")
        elif drawn:
            self._say(2, f"From the bag: {tokens_in_words(drawn)}.")
        for seat in self.seats:
            bowls = [SOUP] * (now.soup[seat] - before.soup[seat])
            bowls += [BISQUE] * (now.bisque[seat] - before.bisque[seat])
            if bowls and now.stages[seat] == Stage.HOME:
                self._say(2, f"{self._chef(seat)} has nothing, and gets {len(bowls)} soup as consolation.")
            elif bowls:
                self._say(2, f"{self._chef(seat)} brings {tokens_in_words(bowls)}.")
            if stars := now.zous_stars[seat] - before.zous_stars[seat]:
                self._say(2, f"{self._chef(seat)} earns {counted(stars, 'star')}.")

    def _tell_cooking(self) -> None:
        self._say(1, "Cooking")
        places = range(self.table.challenges_shown - self.rules.cooking.plates, self.table.challenges_shown)
        self.pantries = [tokens_of(self.state.hands[seat].pantry) for seat in self.seats]
        for seat in self.seats:
            result = self.state.result.players[seat]
            earned = self.now.plate_stars[seat] - self.before.plate_stars[seat]
            bonus = earned - sum(result.plate_stars[places])
            for_all = f", {bonus} of them for serving every plate" * bool(bonus)
            self._say(2, f"Player {seat} earns {counted(earned, 'star')}{for_all}.")
            for place, plate in zip(places, self.state.choices[seat].plates, strict=False):
                stars = counted(result.plate_stars[place], "star")
                served = servings_on(plate)
                outcome = f"{servings_in_words(served)}. Quality {result.plate_quality[place]}: {stars}"
                challenge = challenge_in_words(self.rules, self.table, place)
                self._say(3, f"{challenge}: {outcome if served else 'not served'}.")

    def _tell_fridge(self) -> None:
        seat, kept = self.before.seat, tokens_of(self.choice.keep)
        discarded = tokens_in_words((Counter(self.pantries[seat]) - Counter(kept)).elements())
        self._say(2, f"Player {seat} is over the fridge limit, and discards {discarded}.")


def _first_fall(before: list[int], now: list[int]) -> int | None:
    return next((seat for seat, count in enumerate(now) if count < before[seat]), None)
