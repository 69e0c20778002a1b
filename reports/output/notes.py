"""A user's notes, written in Markdown. HTML in them is text, and nothing in them is fetched or run."""

import re
import textwrap
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from .markdown_escapes import code_span, escaped

_FOLLOWED = re.compile(r"https?://|mailto:", re.IGNORECASE)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_EMPHASIS = {"em": "*", "strong": "**", "s": "~~"}


def notes_html(notes: str) -> str:
    """The notes for the page, with their headings below its title."""
    tokens = _tokens(notes)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    return _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})


def notes_markdown(notes: str) -> str:
    """The notes written out again, so that a reader of Markdown shows no more than the page does."""
    return _written(SyntaxTreeNode(_tokens(notes)))


def _tokens(notes: str) -> list[Token]:
    tokens = _MARKDOWN.parse(notes)
    for token in tokens:
        if token.children:
            token.children = list(_inert(token.children))
    return tokens


def _inert(tokens: list[Token]) -> Iterator[Token]:
    """A picture becomes its description, and a link its words unless it leads to the web or to mail."""
    is_followed = True
    for token in tokens:
        if token.type == "link_open":
            is_followed = bool(_FOLLOWED.match(str(token.attrs["href"])))
        if token.type == "image":
            yield Token("text", "", 0, content=f"[picture: {token.content or token.attrs['src']}]")
        elif is_followed or not token.type.startswith("link"):
            yield token


def _written(node: SyntaxTreeNode) -> str:
    inside = [_written(child) for child in node.children]
    text = "".join(inside)
    match node.type:
        case "text":
            return re.sub(r"(?s)\S(.*\S)?", lambda found: escaped(found[0]), node.content)
        case "softbreak" | "hardbreak":
            return " "
        case "code_inline":
            return code_span(node.content).replace("|", "\\|" if _is_in_table(node) else "|")
        case "fence" | "code_block":
            fence = "`" * max(3, 1 + max(map(len, re.findall("`+", node.content)), default=0))
            return f"{fence}\n{node.content.rstrip()}\n{fence}"
        case "em" | "strong" | "s":
            return f"{_EMPHASIS[node.type]}{text}{_EMPHASIS[node.type]}"
        case "link":
            return f"[{text}](<{node.attrs['href']}>)"
        case "heading":
            return f"{'#' * min(int(node.tag[1]) + 1, 6)} {text}"
        case "hr":
            return "---"
        case "blockquote":
            return textwrap.indent("\n\n".join(inside), "> ", lambda _: True)
        case "bullet_list" | "ordered_list":
            first = int(node.attrs.get("start", 1))
            marks = ("- " if node.type == "bullet_list" else f"{first + n}. " for n in range(len(inside)))
            items = zip(marks, inside, strict=True)
            return "\n".join(mark + item.replace("\n", "\n" + " " * len(mark)) for mark, item in items)
        case "tr":
            return f"| {' | '.join(inside)} |\n"
        case "thead":
            return f"{text}|{' --- |' * len(node.children[0].children)}\n"
        case "root" | "list_item":
            return "\n\n".join(inside)
    return text


def _is_in_table(node: SyntaxTreeNode) -> bool:
    return node.type in ("td", "th") or (node.parent is not None and _is_in_table(node.parent))
