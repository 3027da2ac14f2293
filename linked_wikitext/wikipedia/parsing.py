"""A saved page's bytes to a tree, in whatever encoding, within the stated limits."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

from linked_wikitext.errors import PageError
from linked_wikitext.files import encoding_of

MAX_DEPTH = 512

# The parser's time grows with the square of the depth. With fewer tags it stays near a second.
_HARMLESS_TAG_COUNT = 20_000
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]{0,40})")
_NEVER_NESTED = frozenset(
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr", "p", "li", "dd", "dt", "td", "th", "tr", "option", "mspace", "path"]
)


def decode_html(content: bytes) -> str:
    """The page's text. A byte order mark, then valid UTF-8, outrank what the page declares."""
    try:
        html = content.decode(encoding_of(content[:4]))
    except UnicodeDecodeError:
        html = _decode_other(content)
    if "\0" in html[:1024]:
        raise PageError("it is binary, or UTF-16 with no byte order mark. Save it as UTF-8 HTML.")
    return html


def _decode_other(content: bytes) -> str:
    from bs4.dammit import EncodingDetector, UnicodeDammit

    lenient = content.decode(encoding_of(content[:4]), "replace")
    bad = lenient.count("\ufffd")
    declared = EncodingDetector.find_declared_encoding(content, is_html=True) or "utf-8"
    if len(lenient) - len(lenient.encode("ascii", "ignore")) > 5 * bad:
        return lenient  # UTF-8 with a few damaged bytes.
    # As in a browser, Latin-1 means its Windows superset. So does a false claim of UTF-8.
    western = declared.startswith(("utf", "latin1", "latin-1")) or declared == "iso-8859-1"
    return UnicodeDammit(content, ["windows-1252" if western else declared]).unicode_markup or ""


def parse_html(html: str) -> LexborHTMLParser:
    if html.count("<") > _HARMLESS_TAG_COUNT:
        _check_depth(html)
    return LexborHTMLParser(html)


def too_deep() -> PageError:
    return PageError(
        f"its elements are nested more than {MAX_DEPTH} deep, which is the limit. "
        "No article is: save the page again."
    )


def _check_depth(html: str) -> None:
    stack: list[str] = []
    still_open: Counter[str] = Counter()
    for tag in _TAG.finditer(html):
        name = tag[2].lower()
        if name in _NEVER_NESTED:
            continue
        if not tag[1]:
            stack.append(name)
            still_open[name] += 1
            if len(stack) > MAX_DEPTH:
                raise too_deep()
        elif still_open[name]:
            while (inner := stack.pop()) != name:
                still_open[inner] -= 1
            still_open[name] -= 1
