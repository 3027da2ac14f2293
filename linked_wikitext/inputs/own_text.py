"""A user's own text, which comes out unchanged, with the links that they give."""

import logging
import re
from collections.abc import Iterable
from unicodedata import is_normalized

from msgspec.structs import replace

from linked_wikitext.core.document import Document, Link
from linked_wikitext.core.titles import normalise_title, parse_title
from linked_wikitext.lang.language import ENGLISH
from linked_wikitext.util.errors import LinkedWikitextError, PageError

UNTITLED = "Untitled"

_log = logging.getLogger(__name__)
_SURROGATE = re.compile("[\ud800-\udfff]")


def text_document(
    text: str, title: str | None = None, id: str | None = None, links: Iterable[Link] = ()
) -> Document:
    """A document of `text`. Each link's `start` and `end` count its characters."""
    if broken := _SURROGATE.search(text):
        raise PageError(f"character {broken.start()} is no Unicode text. Save the text as UTF-8.")
    line_ends, paragraph_ends = ENGLISH.layout_breaks(text)
    title = title.strip() if title else None
    checked = checked_links(links, len(text), "characters")
    _check_accents(text, checked)
    document = ENGLISH.segment(
        title or UNTITLED,
        text,
        paragraph_ends=paragraph_ends,
        line_ends=line_ends,
        links=checked,
    )
    if not document.tokens:
        raise PageError("its text is empty. Give some text, or leave it out.")
    return replace(document, id=given_id(id), titled=bool(title))


def _check_accents(text: str, links: list[Link]) -> None:
    """Saving a file with decomposed accents moves every later character from under its link."""
    for link in () if is_normalized("NFC", text) else links:
        last_and_next = text[link.end - 1 : link.end + 1]
        if text[link.start].isspace() or (len(last_and_next) == 2 and last_and_next.isalpha()):
            _log.warning(
                "The link [%d, %d) covers %r. The text has decomposed accents, each a character of "
                "its own: if the links were counted without them, save the text as NFC.",
                link.start,
                link.end,
                text[link.start : link.end],
            )
            return


def given_id(given: str | None) -> str | None:
    """Only the graph can say whether an id is sound, so it is checked when links are resolved."""
    return (given or "").strip() or None


def linked_title(given: str) -> str:
    """A link's target. One that no page could have is kept, and resolves to nothing."""
    try:
        return parse_title(given)
    except LinkedWikitextError:
        return normalise_title(given)


def checked_links(links: Iterable[Link], length: int, unit: str) -> list[Link]:
    """The links in order, each once, with their titles in the usual spelling."""
    tidied = dict.fromkeys(
        Link(link.start, link.end, linked_title(link.title or "") or None, given_id(link.id))
        for link in links
    )
    kept: list[Link] = []
    for link in sorted(tidied, key=lambda link: (link.start, -link.end)):
        place = f"[{link.start}, {link.end})"
        if link.start == link.end:  # What a stripped template leaves. It marks no words.
            continue
        check_span("link", link.start, link.end, length, unit)
        if not (link.title or link.id):
            raise PageError(f"the link {place} has no target. Give it a `title` or an `id`.")
        if kept and link.start < kept[-1].end:
            target = link.title or link.id
            _log.warning(
                "The link %s to %r overlaps the one before, and is left out.", place, target
            )
        else:
            kept.append(link)
    return kept


def check_span(kind: str, start: int, end: int, length: int, unit: str) -> None:
    if not 0 <= start < end <= length:
        raise PageError(
            f"the {kind} [{start}, {end}) is empty or lies outside the {length} {unit}. "
            f"Count {unit} from 0, over the whole document."
        )
