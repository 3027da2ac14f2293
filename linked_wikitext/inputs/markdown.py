"""Markdown's prose, without its marks, its blocks of code and its links' addresses."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"---\r?\n[\w-]+:.*?\n---\r?\n", re.DOTALL)
_ADDRESS = re.compile(r"\bhttps?://\S*[^\s.,;:!?)]")


def markdown_prose(source: str, *, with_headings: bool = True) -> str:
    """Each heading, paragraph, list item and table cell is a paragraph."""
    from markdown_it import MarkdownIt

    header = _FRONT_MATTER.match(source)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks = (
        "".join(_words(token.children or []))
        for opening, token in pairwise(parser.parse(source[header.end() if header else 0 :]))
        if token.type == "inline" and (with_headings or opening.type != "heading_open")
    )
    return "\n\n".join(filter(None, (_ADDRESS.sub("", block).strip() for block in blocks)))


def _words(tokens: list["Token"]) -> Iterator[str]:
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type in ("text", "code_inline"):
            yield token.content
