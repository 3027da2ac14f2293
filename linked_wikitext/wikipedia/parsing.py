"""A saved page's bytes to a tree, in whatever encoding, within the stated limits."""

import re
from collections import Counter
from html import unescape

from selectolax.lexbor import LexborHTMLParser

from linked_wikitext.util.errors import PageError
from linked_wikitext.util.files import encoding_of
from linked_wikitext.util.words import words

MAX_DEPTH = 512

# The parser's time grows with the square of the depth, so the depth is measured first, unless the
# tags are few and nearly all closed. Then parsing takes under a second, and the walk refuses.
_HARMLESS_TAG_COUNT = 20_000
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]{0,40})")
_NEVER_NESTED = words("""
    area base br col embed hr img input link meta param source track wbr p li td th tr option path
""")
_LATIN_ENTITY = re.compile(r"&[A-Za-z][a-zA-Z\d]{1,5};")
_MISREAD_UTF8 = re.compile(r"[\xc2-\xdf][\x80-\xbf]|[\xe1-\xec\xef][\x80-\xbf]{2}")
_CONTROL = re.compile(r"[\x80-\x9f]")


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
    if not (declared.startswith("utf") or declared in ("latin1", "iso-8859-1", "windows-1252")):
        return UnicodeDammit(content, [declared]).unicode_markup or lenient
    # As in a browser, Latin-1 means its Windows superset. So does a false claim of UTF-8.
    return _restore_utf8(content) or content.decode("windows-1252", "replace")


def _restore_utf8(content: bytes) -> str | None:
    """Undo a tool that read UTF-8 as Latin-1 and escaped some of the bytes: `&acirc;\\x80\\x93`."""
    text = _LATIN_ENTITY.sub(
        lambda entity: letter if "\xa0" <= (letter := unescape(entity[0])) <= "\xff" else entity[0],
        content.decode("latin-1"),
    )
    restored, count = _MISREAD_UTF8.subn(lambda run: run[0].encode("latin-1").decode(), text)
    return restored if count > 10 * (1 + len(_CONTROL.findall(restored))) else None


def parse_html(html: str) -> LexborHTMLParser:
    tags = html.count("<")
    if tags > _HARMLESS_TAG_COUNT or tags - 2 * html.count("</") > MAX_DEPTH:
        _check_depth(html)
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
