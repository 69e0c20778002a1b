"""A check as JUnit XML, which CI systems show as a list of tests."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..output.text import one_line
from .outcomes import Outcome
from .sentences import sentence

_ELEMENTS = {"fail": "failure", "undecided": "skipped"}


def junit_xml(game: str, outcomes: Sequence[Outcome]) -> bytes:
    """A test for each limit. An undecided one counts as skipped."""
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    counts = {
        "tests": len(outcomes),
        "failures": verdicts["fail"],
        "errors": 0,
        "skipped": verdicts["undecided"],
    }
    suites = Element("testsuites", name="gamesim check")
    suite = SubElement(
        suites, "testsuite", {key: str(count) for key, count in counts.items()}, name=one_line(game)
    )
    for outcome in outcomes:
        name = one_line(f"{outcome.label}: {outcome.allowed}")
        case = SubElement(suite, "testcase", classname=one_line(f"balance.{game}"), name=name)
        words = one_line(sentence(outcome))
        if outcome.verdict == "pass":
            SubElement(case, "system-out").text = words
        else:
            SubElement(case, _ELEMENTS[outcome.verdict], message=words).text = words
    indent(suites)
    return tostring(suites, encoding="utf-8", xml_declaration=True) + b"\n"
