"""What the page teaches. Each response is read from the decision table, so the text follows the settings."""

from dataclasses import dataclass

from ....sim.ratto_zakko.answers import Situation, decision_table
from ....sim.ratto_zakko.rules import Rules
from ....sim.ratto_zakko.solo_deal import next_positions, position_of, reachable
from ....sim.ratto_zakko.terms import COLOURS, FOODS, Piece, Slip

#: Each rule's short name, and when it applies. In the order in which they are taught.
RULE_WORDS = {
    "food-own-colour": ("Food in its own colour", "The card shows a food."),
    "food-wrong-colour": ("Food in a wrong colour", "The card shows a food in a wrong colour."),
    "food-under-rat": ("Food under the rat cup", "The card's food is under the rat cup."),
    "food-with-fly": ("Food with the fly", "The card's food is where the fly hides."),
    "fly": ("Fly card", "The card shows the fly."),
    "food-under-rat-and-fly": ("Food with cup and fly", "The card's food has both the cup and the fly."),
    "fly-under-rat": ("Fly card, fly under the cup", "The card shows the fly, which is under the cup."),
    "rat": ("Rat card", "The card shows the rat."),
    "rat-with-fly": ("Rat card, fly under the cup", "The card shows the rat, and the fly is under the cup."),
    "knock": ("Knock", "The card shows a food in its own colour."),
}
SLIP_WORDS = {
    Slip.COLOUR: "You went by the card's colour",
    Slip.GRAB: "You grabbed out of habit",
    Slip.FLY: "You shouted “fly” when another rule came first",
    Slip.RAT: "You shouted “rat” when another rule came first",
    Slip.NAME: "You named the food and forgot the fly",
    Slip.KNOCK: "You knocked when another rule came first",
    Slip.MEMORY: "You went by the fly's old place",
    Slip.OTHER: "You chose something else",
}
_ASSUMED = "(an assumed rule)"


@dataclass(frozen=True)
class Lesson:
    rule: str
    #: The card to practise on.
    situation: Situation
    when: str
    action: str
    remark: str


def lessons(rules: Rules) -> list[Lesson]:
    """One for each rule that can arise, in the first course that has it."""
    found: dict[str, Lesson] = {}
    for course in rules.courses:
        for rule, (_, when) in RULE_WORDS.items():
            examples = [
                each for by_rule in reachable(rules, course).values() for each in by_rule.get(rule, ())
            ]
            if examples and rule not in found:
                example = _plainest(rules, examples, [lesson.situation for lesson in found.values()])
                found[rule] = Lesson(rule, example, when, _action(rules, example), _remark(rules, examples))
    return list(found.values())


def response_words(response: str) -> str:
    """`Grab the green cloche`."""
    action, _, target = response.partition(":")
    if action == "grab":
        return f"Grab the {COLOURS[FOODS.index(target)]} cloche"
    return f"Shout “{target}”" if target else "Knock"


def _plainest(rules: Rules, examples: list[Situation], earlier: list[Situation]) -> Situation:
    """With the pieces as near the start as can be, and a picture that has not been used."""
    table, pictures = decision_table(rules), {each.card.picture for each in earlier}
    return min(
        examples,
        key=lambda each: (
            each.fly != rules.start.fly,
            each.cup != rules.start.cup,
            table[each].overrides,
            each.card.picture in pictures,
        ),
    )


def _action(rules: Rules, example: Situation) -> str:
    response = decision_table(rules)[example].response
    action, _, target = response.partition(":")
    if action == "grab":
        return "Grab the fly's cloche." if example.card.picture == "fly" else "Grab that food's cloche."
    return "Shout the name of the food under the cup." if target in FOODS else f"{response_words(response)}."


def _remark(rules: Rules, examples: list[Situation]) -> str:
    first, answer = examples[0], decision_table(rules)[examples[0]]
    if answer.rule == "knock":
        outranks = any(each.card.picture in (each.fly, each.cup) for each in examples)
        return f"{'Even if' if outranks else 'But not if'} it has the cup or the fly {_ASSUMED}."
    remarks = [f"{_ASSUMED.strip('()').capitalize()}."] if answer.rule == "fly-under-rat" else []
    if Slip.COLOUR in answer.lures.values() and not answer.overrides:
        remarks.append("Go by the picture, not the colour.")
    if answer.moves != Piece.NOTHING and next_positions(rules, first) != [position_of(first)]:
        remarks.append(f"Then the {answer.moves.name.lower()} may move.")
    return " ".join(remarks)
