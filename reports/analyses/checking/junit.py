"""A check as JUnit XML, which CI systems show as a list of tests."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...content.text import one_line
from .outcomes import Outcome
from .sentences import sentence

_ELEMENTS = {"fail": "failure", "undecided": "skipped"}


def junit_xml(game: str, outcomes: Sequence[Outcome], seconds: float) -> bytes:
    """A test for each limit. An undecided one counts as skipped. They share their games, and so the time."""
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    counts = {
        "tests": len(outcomes),
        "failures": verdicts["fail"],
        "errors": 0,
        "skipped": verdicts["undecided"],
        "time": f"{seconds:.3f}",
    }
    suites = Element("testsuites", name="gamesim check", time=f"{seconds:.3f}")
    suite = SubElement(
        suites, "testsuite", {key: str(count) for key, count in counts.items()}, name=one_line(game)
    )
    for outcome in outcomes:
        name = one_line(f"{outcome.label}: {outcome.allowed}")
        case = SubElement(suite, "testcase", classname=one_line(f"balance.{game}"), name=name)
        case.set("time", f"{seconds / len(outcomes):.3f}")
        words = one_line(sentence(outcome))
        if outcome.verdict == "pass":
            SubElement(case, "system-out").text = words
        else:
            SubElement(case, _ELEMENTS[outcome.verdict], message=words).text = words
    indent(suites)
    return tostring(suites, encoding="utf-8", xml_declaration=True) + b"\n"
