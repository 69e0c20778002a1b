"""All that the page's script knows of the game: cards, right answers, lessons and the model's figures."""

import math
from typing import Any

from scipy.special import stdtrit

from ....sim.protocol import Matchup
from ....sim.ratto_zakko.answers import Situation, decision_table
from ....sim.ratto_zakko.packing import other_responses
from ....sim.ratto_zakko.rules import Rules
from ....sim.ratto_zakko.solo_deal import CARDS_DEALT, DealtCard, deal, position_of
from ....sim.ratto_zakko.solo_model import expected, surprises
from ....sim.ratto_zakko.terms import RESPONSES, Slip
from .lessons import RULE_WORDS, SLIP_WORDS, Lesson, lessons, response_words

#: Each tester gets one of these deals. More are dealt to find how likely each response is.
DEALS, DEALS_COUNTED = 12, 50
WARM_UP_CARDS = 6
#: The settings that decide the right answers. The timings name them, so that `calibrate` fits under them.
DECIDING = ("fly_under_rat", "knock_outranks")


def contents(matchup: Matchup) -> dict[str, Any]:
    rules, taught = matchup.rules, lessons(matchup.rules)
    counted = [deal(rules, matchup.seed, number) for number in range(DEALS_COUNTED)]
    deals, bits = counted[:DEALS], surprises(rules, counted)
    model = expected(matchup, deals, bits)
    warm_up = counted[DEALS][rules.courses[0]][:WARM_UP_CARDS]
    return {
        "settings": " ".join(f"{key}={str(getattr(rules, key)).lower()}" for key in DECIDING),
        "penalty": rules.penalty,
        "start": {"fly": rules.start.fly, "cup": rules.start.cup},
        "courses": [
            {
                "name": course,
                "responses": _responses(rules, course),
                "lessons": [_lesson(rules, each) for each in taught if each.situation.course == course],
            }
            for course in rules.courses
        ],
        "warmUp": [_card(rules, card, bits) for card in warm_up],
        "deals": [[_card(rules, card, bits) for cards in each.values() for card in cards] for each in deals],
        "rules": {
            lesson.rule: {"title": RULE_WORDS[lesson.rule][0], "when": lesson.when} for lesson in taught
        },
        "responses": {response: response_words(response) for response in RESPONSES},
        "slips": {slip.name.lower(): words for slip, words in SLIP_WORDS.items()},
        "model": {
            rule: {"seconds": None if math.isnan(seconds) else round(seconds, 3), "errors": round(errors, 3)}
            for rule, (seconds, errors) in model.items()
        },
        # By degrees of freedom, from 1.
        "studentT": [round(float(stdtrit(freedom, 0.975)), 3) for freedom in range(1, CARDS_DEALT)],
    }


def _responses(rules: Rules, course: str) -> list[str]:
    """Those that the course has controls for."""
    answer = next(each for situation, each in decision_table(rules).items() if situation.course == course)
    return [answer.response, *answer.lures, *other_responses(course, answer)]


def _lesson(rules: Rules, lesson: Lesson) -> dict[str, Any]:
    situation = lesson.situation
    card = _card(rules, DealtCard(situation, situation.fly, position_of(situation)), {})
    return card | {"action": lesson.action, "remark": lesson.remark}


def _card(rules: Rules, dealt: DealtCard, bits: dict[Situation, float]) -> dict[str, Any]:
    table, situation = decision_table(rules), dealt.situation
    answer = table[situation]
    # Where a missed move and a lure lead to the same response, the missed move is the likelier cause.
    slips = answer.lures | {table[situation._replace(fly=dealt.old_fly)].response: Slip.MEMORY}
    return {
        "course": situation.course,
        "picture": situation.card.picture,
        "colour": situation.card.colour,
        "fly": situation.fly,
        "cup": situation.cup,
        "rule": answer.rule,
        "answer": answer.response,
        "slips": {wrong: slip.name.lower() for wrong, slip in slips.items() if wrong != answer.response},
        "showsFly": answer.needs_recall,
        "after": dealt.after._asdict(),
        "surprise": round(bits[situation], 2) if situation in bits else None,
    }
