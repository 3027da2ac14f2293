"""Filling the page's template with its style, its script and the documents."""

import base64
import hashlib
import html
from collections.abc import Iterable
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

import msgspec

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.reports.viewer.content import ShownDocument, shown_document

if TYPE_CHECKING:
    from linked_wikitext.checking.checker import Checked

_STYLES = ("page.css", "article.css", "inspector.css", "graph.css")
_SCRIPTS = (
    "dom.js", "documents.js", "filter.js", "search.js", "article.js", "details.js", "layout.js",
    "camera.js", "graph.js", "library.js", "address.js", "app.js",
)  # fmt: skip


def render_viewer(
    records: Iterable[Record],
    kb: KnowledgeBase | None,
    title: str = "Linked WikiText",
    notice: str = "",
) -> str:
    """The whole page. Without `kb`, an entity is named by its first mention.

    `notice` stands under each article.
    """
    documents = [shown_document(record, kb, number) for number, record in enumerate(records, 1)]
    return _page(documents, title, notice)


def render_checks(checks: Iterable["Checked"], kb: KnowledgeBase, notice: str = "") -> str:
    """The same page, with each claim's verdict."""
    documents = [
        shown_document(record, kb, number, result.claims)
        for number, (record, result) in enumerate(checks, 1)
    ]
    return _page(documents, "Checked claims", notice)


def _page(documents: list[ShownDocument], title: str, notice: str) -> str:
    style, script = _assets(*_STYLES), _assets(*_SCRIPTS)
    return Template(_assets("page.html")).substitute(
        # A file name need not be valid Unicode.
        title=html.escape(title.encode(errors="replace").decode()),
        notice=html.escape(notice),
        policy=f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src {_hash(script)}",
        style=style,
        script=script,
        # With no "<" in it, nothing in the data can end its element.
        documents=msgspec.json.encode(documents).decode().replace("<", "\\u003c"),
    )


def _assets(*names: str) -> str:
    folder = files("linked_wikitext.reports.viewer")
    return "\n".join(folder.joinpath(name).read_text("utf-8") for name in names)


def _hash(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
