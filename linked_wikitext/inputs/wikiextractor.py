"""What wikiextractor writes: `<doc>` elements or JSON lines, with or without links."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linked_wikitext.core.document import Document, Link, RawPage
from linked_wikitext.core.titles import namespace_of, normalise_title, title_url
from linked_wikitext.inputs.forms import MAX_PAGE_BYTES, TOO_LARGE
from linked_wikitext.inputs.own_text import text_document
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.wikipedia.article import WIKIPEDIA_LICENSE

_OPENING = re.compile(r'<doc id="\d*"(?: revid="(\d*)")? url="([^"]*)" title="(.*)">\s*')
_LINK = re.compile(r'<a href="([^"\n]{0,2000})">([^<\n]{0,2000})</a>')
_OUTSIDE = re.compile(r"(?:[a-z]+:)?//|(?:wikt|wiktionary|commons|s|w|q|:?[a-z]{2}):")
_ENGLISH = re.compile(r"https?://en\.wikipedia\.org/")


class ExtractedPage(Struct):
    """Its `id` is the page's number, and no item's."""

    title: str
    text: str
    url: str = ""
    revid: str | int = ""

    def document(self) -> Document:
        title = html.unescape(self.title)
        marked = html.unescape(self.text).strip().removeprefix(f"{title}\n\n").strip()
        parts, links, length = list[str](), [], 0
        pieces = _LINK.split(marked)
        for plain, target, words in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            parts += plain, words
            length += len(plain) + len(words)
            name = normalise_title(target := unquote(target))
            if name and not _OUTSIDE.match(target) and not namespace_of(name):
                links.append(Link(length - len(words), length, name, None))
        document = text_document("".join([*parts, pieces[-1]]), title, links=links)
        if not _ENGLISH.match(self.url):
            return document
        revision = int(self.revid) if str(self.revid).isdecimal() else None
        return replace(document, url=title_url(title), revision=revision, license=WIKIPEDIA_LICENSE)


def is_extracted(fields: dict[str, Any]) -> bool:
    return "text" in fields and ("revid" in fields or "?curid=" in str(fields.get("url")))


def is_redirect(line: bytes) -> bool:
    """A redirect is written as a page with no text, and half of a dump's pages are redirects."""
    return line.endswith(b'"text": ""}') and b"?curid=" in line


def doc_pages(lines: Iterable[tuple[int, str]], origin: str) -> Iterator[RawPage]:
    lines = iter(lines)
    for number, line in (each for each in lines if not each[1].isspace()):
        place = f"{origin}, line {number}"
        if not (opening := _OPENING.fullmatch(line)):
            raise LinkedWikitextError(f"{place} is outside any <doc>. Run wikiextractor again.")
        revision, url, title = opening.groups("")
        if (text := _up_to_closing(lines, place)) is None:
            yield RawPage(place, "json", b"", refusal=TOO_LARGE)
        elif html.unescape(text).strip() not in ("", html.unescape(title)):
            yield RawPage(
                place, "json", msgspec.json.encode(ExtractedPage(title, text, url, revision))
            )


def _up_to_closing(lines: Iterator[tuple[int, str]], place: str) -> str | None:
    """Return the text up to its closing tag, or None if it is too large."""
    kept, size = list[str](), 0
    for _, line in lines:
        if line.rstrip() == "</doc>":
            return "".join(kept) if size <= MAX_PAGE_BYTES else None
        if (size := size + len(line)) <= MAX_PAGE_BYTES:
            kept.append(line)
    raise LinkedWikitextError(f"{place} opens a <doc> that never closes. Run wikiextractor again.")
