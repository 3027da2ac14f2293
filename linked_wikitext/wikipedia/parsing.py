"""A saved page's bytes to a tree, in whatever encoding, within the stated limits."""

import re
from collections import Counter

from bs4.dammit import UnicodeDammit
from selectolax.lexbor import LexborHTMLParser

from linked_wikitext.util.errors import PageError
from linked_wikitext.util.words import words

MAX_DEPTH = 512
MAX_ATTRIBUTES = 1000

# The parser's time grows with the square of the depth, so the depth is measured first, unless the
# tags are few and nearly all closed. Then parsing takes under a second, and the walk refuses.
_HARMLESS_TAG_COUNT = 20_000
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]{0,40})")
# It grows with the square of one tag's attributes too.
_CROWDED_TAG = re.compile(
    r"""<[a-zA-Z][^\s/<>]{0,40}+(?=[\s/])(?:[\s/]*+[^\s/=>]{1,200}+"""
    rf"""(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+){{{MAX_ATTRIBUTES + 1}}}"""
)
_BEYOND_ASCII = re.compile("[^\x00-\x7f\ufffd]")
_NEVER_NESTED = words("""
    area base br col embed hr img input link meta param source track wbr p li td th tr option path
""")


def decode_html(content: bytes) -> str:
    """The page's text. A byte order mark, then valid UTF-8, outrank what the page declares."""
    dammit = UnicodeDammit(content, user_encodings=["utf-8"], smart_quotes_to="html", is_html=True)
    html = dammit.unicode_markup or ""
    is_misdeclared = (
        dammit.original_encoding != "utf-8" and dammit.declared_html_encoding == "utf-8"
    )
    if is_misdeclared and b"\0" not in content:
        # Text in another encoding hardly ever spells a character of UTF-8, so this has a bad byte.
        as_declared = content.decode("utf-8-sig", "replace")
        html = (
            as_declared
            if _BEYOND_ASCII.search(as_declared)
            else content.decode("cp1252", "replace")
        )
    if "\0" in html[:1024]:
        raise PageError("it is binary, or UTF-16 with no byte order mark. Save it as UTF-8 HTML.")
    return html


def parse_html(html: str) -> LexborHTMLParser:
    tags = html.count("<")
    if tags > _HARMLESS_TAG_COUNT or tags - 2 * html.count("</") > MAX_DEPTH:
        _check_depth(html)
    if _CROWDED_TAG.search(html):
        raise PageError(
            f"one of its tags has more than {MAX_ATTRIBUTES:,} attributes, which is the limit. "
            "No article's has: save the page again."
        )
    return LexborHTMLParser(html)


def too_deep() -> PageError:
    return PageError(
        f"its elements are nested more than {MAX_DEPTH} deep, which is the limit. "
        "No article is: save the page again."
    )


def _check_depth(html: str) -> None:
    depth = 0
    still_open: Counter[str] = Counter()
    for tag in _TAG.finditer(html):
        name = tag[2].lower()
        if name not in _NEVER_NESTED and (still_open[name] or not tag[1]):
            step = -1 if tag[1] else 1
            still_open[name] += step
            depth += step
            if depth > MAX_DEPTH:
                raise too_deep()
