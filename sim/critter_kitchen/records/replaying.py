"""Plays a recorded game through the engine, move by move."""

from collections import Counter, deque
from collections.abc import Mapping

from ...records.cases import Case, Illegal, failed_result
from ..engine.driver import play_on
from ..rulebook.cooking import first_challenge
from ..rulebook.locations import NOWHERE, location_names
from ..rulebook.plates import is_served, plate_fault
from ..state.kinds import CHEF_NAMES, CONSOLATION_BAG, CONSOLATION_SOUP, ZOUS, Due, Fault
from ..state.tokens import LEAVE, TOKEN_NAMES
from ..text.notation import sorted_names, tokens_in, tokens_of, write_pile, write_plate
from ..text.words import decision_in_words, holdings
from .dealing import set_up_game
from .forms import GameForm, Move, Round
from .narrator import Narrator
from .outcomes import failed_position, final_result
from .reading import RuleSet
from .scoring import serve_menu

_DRAW_FAULTS = (Fault.DRAW_MISSING, Fault.DRAW_NOT_IN_BAG, Fault.DRAW_NOT_ALLOWED)
_TURN_RULE = "locations are shopped in order, by chefs who carry less first and then by priority"


def replay_game(
    game: GameForm, rule_set: RuleSet, place: str, remarks: Mapping[int, str] | None = None
) -> Case:
    """Check and tell a game. `remarks` say who played each seat."""
    replay = _Replay(game, rule_set)
    lines, problems, computed = replay.narrator.lines, replay.problems, None
    lines.append(f"Critter Kitchen for {game.players} players ({place})")
    try:
        computed = replay.play(remarks or {})
    except Illegal as illegal:
        problems.append(str(illegal))
        lines.append(f"Stopped at {illegal}")
    return Case(lines, computed, f"{place}: {problems[0]}" if problems else None)


class _Replay:
    def __init__(self, game: GameForm, rule_set: RuleSet) -> None:
        self.game, self.rules = game, rule_set.rules
        self.match = rule_set.match(game.players)
        self.state, self.table, self.choice = self.match.state, self.match.state.table, self.match.choice
        self.locations = location_names(game.players)
        self.narrator = Narrator(self.rules, self.match, game.players)
        self.problems: list[str] = []
        self.moves: deque[tuple[int, Move]] = deque()
        self.has_left: int | None = None

    def play(self, remarks: Mapping[int, str]) -> dict[str, object]:
        set_up_game(self.rules, self.match, self.game.players, self.game.setup)
        self.state.bag.scripted = self.state.move_by_move = True
        self.narrator.tell_set_up(remarks)
        for number, played in enumerate(self.game.rounds, 1):
            self._play_round(number, played)
            self.narrator.tell_standing()
            self._note_failed(f"round {number}", failed_position(played.expect, self.state))
        for seat, menu in enumerate(self.game.menus):
            self.narrator.tell_menu(seat, menu)
            serve_menu(self.match, seat, menu, f"round {self.rules.rounds}")
        computed = final_result(self.rules, self.state)
        self.narrator.tell_result(computed)
        self._note_failed("final scoring", failed_result(self.game.expect, computed))
        return computed

    def _note_failed(self, when: str, difference: str | None) -> None:
        if difference:
            self.problems.append(when + difference)
            self.narrator.lines.append(f"  The record differs at {when}{difference}")

    def _play_round(self, number: int, played: Round) -> None:
        self.match.last_round = number
        write_pile(played.draws, self.state.bag.script)
        self.moves = deque(_single_moves(played.picks))
        self._step("")
        while (due := int(self.table["due"])) not in (Due.COOK, Due.NEXT_ROUND, Due.MENU):
            if due == Due.NOTHING:
                self._step("")
            elif due == Due.PLAN:
                self._plan(played)
            else:
                self._shop(due)
        if self.moves:
            index, move = self.moves[0]
            raise self._illegal(move.player, f"{_written(index, move)}, but shopping is over")
        drawn = int(self.state.bag.drawn.count)
        if drawn < len(played.draws):
            raise self._illegal(
                None,
                f"the round draws {drawn} tokens, but the record lists {len(played.draws)}; "
                f"the first unused one is {TOKEN_NAMES[played.draws[drawn]]}",
            )
        if due == Due.COOK:
            self._cook(played)
            self._refrigerate(played)

    def _step(self, action: str) -> None:
        """Go one move on. An `action` is the choice in `match.choice`, in words."""
        seat = int(self.table["seat"])
        self.match["chosen"] = bool(action)
        play_on(self.match)
        fault = Fault(self.state["fault"])
        if fault in _DRAW_FAULTS:
            raise self._bad_draw(fault)
        if fault != Fault.NONE:
            raise self._illegal(seat, f"{action}, but {fault.words}")
        self.narrator.tell_move()

    def _illegal(self, seat: int | None, what: str) -> Illegal:
        who = "" if seat is None else f", player {seat}"
        return Illegal(f"round {self.table.round_number}{who}: {what}.")

    def _bad_draw(self, fault: Fault) -> Illegal:
        bag = self.state.bag
        place = int(bag.drawn.count)
        token = "missing" if fault == Fault.DRAW_MISSING else TOKEN_NAMES[bag.script.tokens[place]]
        return self._illegal(self.narrator.who_drew(), f"draws[{place}] is {token}, but {fault.words}")

    def _plan(self, played: Round) -> None:
        seat = int(self.table.seat)
        sent = {chef: name for chef in CHEF_NAMES if (name := getattr(played.plans[seat], chef))}
        employs = seat == self.table.zous_employer
        if employs and CHEF_NAMES[ZOUS] not in sent:
            raise self._illegal(seat, "the plan has no zous, but a zous-chef hired last round must be sent")
        if CHEF_NAMES[ZOUS] in sent and not employs:
            raise self._illegal(
                seat, "the plan has a zous, but a zous-chef works only the round after its hiring"
            )
        self.choice.plan[: len(sent)] = [
            self.locations.index(name) if name in self.locations else NOWHERE for name in sent.values()
        ]
        self._step("sends " + ", ".join(f"{chef} to {name}" for chef, name in sent.items()))

    def _shop(self, due: int) -> None:
        seat = int(self.table["seat"])
        has_left, self.has_left = self.has_left, None
        index, move = self.moves[0] if self.moves else (0, None)
        if move is None or move.player != seat or _decision_of(move) != due:
            # A record need not list the choice of soup for a chef who found nothing.
            if due == Due.CONSOLATION and has_left != seat:
                self.choice.option = CONSOLATION_SOUP
                return self._step("takes soup")
            if move is None:
                raise self._illegal(seat, f"the picks end here, but {decision_in_words(self.table)}")
            raise self._out_of_turn(index, move)
        self.moves.popleft()
        if move.take is not None:
            if move.location != self.locations[self.table["pick_location"]]:
                raise self._out_of_turn(index, move)
            self.choice["token"] = move.take
        elif move.slot is not None:
            self.choice.option = move.slot - 1
        else:
            self.choice.option = CONSOLATION_BAG if move.consolation == "bag" else CONSOLATION_SOUP
        self._step(_written(index, move))
        if move.take == LEAVE:
            self.has_left = seat

    def _out_of_turn(self, index: int, move: Move) -> Illegal:
        rule = f": {_TURN_RULE}" * (move.take is not None and int(self.table.due) == Due.PICK)
        return self._illegal(
            move.player, f"{_written(index, move)}, but {decision_in_words(self.table)}{rule}"
        )

    def _cook(self, played: Round) -> None:
        for seat, meal in enumerate(played.meals or ()):
            for servings, plate in zip(meal, self.choice.plates, strict=False):
                write_plate(servings or [], plate)
            try:
                self._step("the plates use more than the pantry has")
            except Illegal as illegal:
                raise self._illegal_plate(seat, played) or illegal from None

    def _illegal_plate(self, seat: int, played: Round) -> Illegal | None:
        """The engine judges a cooking as a whole. This finds the plate at fault."""
        rules, table = self.match.rules, self.table
        for number, servings in enumerate((played.meals or [])[seat]):
            place, plate = first_challenge(rules, table) + number, self.choice.plates[number]
            fault = plate_fault(rules, table.effects[seat], table.required_foods[place], plate)
            if is_served(plate) and fault != Fault.NONE:
                served = ", ".join(map(str, (servings or [])[:12]))
                challenge = self.game.setup.challenges[place]
                return self._illegal(seat, f"serves {served} for {challenge}, but {fault.words}")
        named = [token for plate in (played.meals or [])[seat] for token in tokens_in(plate or [])]
        held = holdings(table.players[seat], self.state.hands[seat].pantry)
        lacking = sorted_names(Counter(named) - Counter(held))
        what = f"serves more {', '.join(lacking)} than the pantry has, but {Fault.NOT_HELD.words}"
        return self._illegal(seat, what) if lacking else None

    def _refrigerate(self, played: Round) -> None:
        for seat, kept in enumerate(played.keep or ()):
            if self.table.due == Due.KEEP and self.table.seat == seat:
                write_pile(sorted(kept), self.choice.keep)
                self._step(f"keeps {', '.join(sorted_names(kept)) or 'nothing'}")
                continue
            held = tokens_of(self.state.hands[seat].pantry)
            if sorted(kept) != held:
                raise self._illegal(
                    seat,
                    f"keeps {', '.join(sorted_names(kept)) or 'nothing'}, but a player within the fridge "
                    f"limit keeps exactly what they hold: {', '.join(sorted_names(held)) or 'nothing'}",
                )


def _single_moves(picks: list[Move]) -> list[tuple[int, Move]]:
    """Each decision with its place in `picks`. Taking a wild rumor and choosing its slot are two."""
    moves = []
    for index, move in enumerate(picks):
        moves.append((index, move))
        if move.take is not None and move.slot is not None:
            moves.append((index, move.model_copy(update={"take": None})))
    return moves


def _decision_of(move: Move) -> Due:
    return Due.PICK if move.take is not None else Due.CONSOLATION if move.slot is None else Due.RUMOR_SLOT


def _written(index: int, move: Move) -> str:
    if move.take == LEAVE:
        return f"picks[{index}] leaves {move.location}"
    if move.take is not None:
        return f"picks[{index}] takes {TOKEN_NAMES[move.take]} at {move.location}"
    return f"picks[{index}] chooses " + (
        f"slot {move.slot}" if move.slot else f"the consolation {move.consolation}"
    )
