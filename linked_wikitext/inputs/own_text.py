"""A user's own text, which comes out unchanged, with the links that they give."""

import logging
import re
from collections.abc import Iterable
from unicodedata import is_normalized

from msgspec.structs import replace

from linked_wikitext.core.document import Document, Link
from linked_wikitext.core.titles import normalise_title, parse_title
from linked_wikitext.lang.en.segments import segment
from linked_wikitext.lang.en.sentences import layout_breaks
from linked_wikitext.util.accents import check_marks
from linked_wikitext.util.errors import LinkedWikitextError, PageError

UNTITLED = "Untitled"

_log = logging.getLogger(__name__)
_SURROGATE = re.compile("[\ud800-\udfff]")
_TWO_UTF16_UNITS = re.compile("[\U00010000-\U0010ffff]")
_COUNTED_IN_UTF16 = (
    "Offsets count characters. If these count UTF-16 units, as JavaScript and Java do, take one "
    "off for each emoji before them."
)
_COUNTED_FROM_ZERO = "Count characters, not bytes, from 0, and leave the end out."
_DECOMPOSED = (
    "The text has decomposed accents, each a character of its own: if the links were counted "
    "without them, save the text as NFC."
)


def text_document(
    text: str,
    title: str | None = None,
    id: str | None = None,
    links: Iterable[Link] = (),
    are_checked: bool = False,
) -> Document:
    """A document of `text`. Each link's `start` and `end` count its characters.

    Links that `are_checked` are known to cover the words that their maker meant.
    """
    if broken := _SURROGATE.search(text):
        raise PageError(f"character {broken.start()} is no Unicode text. Save the text as UTF-8.")
    check_marks(text)
    line_ends, paragraph_ends = layout_breaks(text)
    title = title.strip() if title else None
    name = title or f"{text[:40]}..."
    checked = checked_links(links, len(text), "characters", name)
    if not are_checked:
        _check_counting(text, checked, name)
    document = segment(
        title or UNTITLED,
        text,
        paragraph_ends=paragraph_ends,
        line_ends=line_ends,
        links=checked,
    )
    if not document.tokens:
        raise PageError("its text is empty. Give some text, or leave it out.")
    return replace(document, id=given_id(id), titled=bool(title))


def check_covers(text: str, start: int, end: int, words: str) -> None:
    if (covered := text[start:end]) != words:
        raise PageError(
            f"the link [{start}, {end}) covers {covered[:80]!r}, but its `text` is {words[:80]!r}. "
            + (_why_slipped(text)[1] or _COUNTED_FROM_ZERO)
        )


def _check_counting(text: str, links: list[Link], name: str) -> None:
    """Links that were counted in other units slip off their words."""
    first, cause = _why_slipped(text) if links else (0, "")
    for link in links:
        edges = text[max(link.start - 1, 0) : link.start + 1], text[link.end - 1 : link.end + 1]
        # A link may end inside a word, as in `[[dog]]s`.
        may_have_slipped = bool(cause) and link.end > first
        checked = edges if may_have_slipped else edges[:1]
        cuts_word = any(len(edge) == 2 and edge.isalpha() for edge in checked)
        if cuts_word or (may_have_slipped and text[link.start].isspace()):
            covered, advice = text[link.start : link.end], cause or _COUNTED_FROM_ZERO
            place = f"[{link.start}, {link.end})"
            _log.warning("In %r, the link %s covers %r. %s", name, place, covered, advice)
            return


def _why_slipped(text: str) -> tuple[int, str]:
    """Return where another way of counting would begin to differ, and the advice for it."""
    if wide := _TWO_UTF16_UNITS.search(text):
        return wide.start(), _COUNTED_IN_UTF16
    return 0, "" if is_normalized("NFC", text) else _DECOMPOSED


def given_id(given: str | None) -> str | None:
    """Only the graph can say whether an id is sound, so it is checked when links are resolved."""
    return (given or "").strip() or None


def linked_title(given: str) -> str:
    """A link's target. One that no page could have is kept, and resolves to nothing."""
    try:
        return parse_title(given)
    except LinkedWikitextError:
        return normalise_title(given)


def checked_links(links: Iterable[Link], length: int, unit: str, name: str) -> list[Link]:
    """The links in order, each once, with titles in the usual spelling. Warnings cite `name`."""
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
                "In %r, the link %s to %r overlaps another, and is left out.", name, place, target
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
