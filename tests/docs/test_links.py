"""Every link in the manual leads to a file and a heading, and the README leads to every page."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

PROJECT = Path(__file__).parents[2]
README, MANUAL = PROJECT / "README.md", sorted((PROJECT / "docs").rglob("*.md"))


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links_of(page):
    parts = [part for token in tokens_of(page) for part in token.children or []]
    targets = [part.attrs.get("href") or part.attrs.get("src") for part in parts]
    return [unquote(target) for target in targets if target and "://" not in target]


def anchors_of(page):
    """As GitHub makes them from headings."""
    tokens, seen = tokens_of(page), Counter()
    for opening, heading in zip(tokens, tokens[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(part.content for part in heading.children)
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def is_dead(link, page):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return not target.exists() or (bool(anchor) and anchor not in anchors_of(target))


def dead_links(page):
    return [link for link in links_of(page) if is_dead(link, page)]


@pytest.mark.parametrize("page", [README, *MANUAL], ids=lambda page: page.name)
def test_no_link_is_dead(page):
    assert dead_links(page) == []


def test_dead_files_and_anchors_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Stop, `run.json`\n\n## Twice\n\n## Twice\n\n```sh\n# Comment\n```\n\n"
        "[a](#stop-runjson) [b](page.md#twice-1) [c](#comment) ![d](gone.png)\n\n"
        "| A |\n|---|\n| [e](page.md#thrice) |\n"
    )
    assert dead_links(page) == ["#comment", "gone.png", "page.md#thrice"]


def test_the_readme_leads_to_every_page():
    linked = {PROJECT / link.partition("#")[0] for link in links_of(README)}
    assert set(MANUAL) - linked == set()
