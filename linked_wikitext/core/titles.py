"""Page titles of English Wikipedia, in the one spelling that MediaWiki stores."""

import html
import re
import unicodedata
from urllib.parse import parse_qs, quote, unquote, urlsplit

from linked_wikitext.util.accents import check_marks
from linked_wikitext.util.errors import LinkedWikitextError

MAX_TITLE_BYTES = 255

_SUBJECT_NAMESPACES = (
    "user", "wikipedia", "project", "file", "image", "mediawiki", "template", "help", "category",
    "portal", "draft", "mos", "timedtext", "module", "book", "event", "gadget",
)  # fmt: skip
_NAMESPACES = frozenset(
    ("media", "special", "talk", "wp", "wt", "tm", *_SUBJECT_NAMESPACES)
) | frozenset(f"{name} talk" for name in _SUBJECT_NAMESPACES)
_RETIRED_NAMESPACES = ("book", "gadget")

_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = re.compile(r"[\s_\u180e]+")
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\x7f\ud800-\udfff\ufffd]|%[0-9A-Fa-f]{2}")
_ENTITY = re.compile(r"&#?\w{1,10};")
_URL = re.compile(r"https?://|(?://)?(?:[\w-]+\.){0,2}wikipedia\.org/", re.IGNORECASE)
_ENGLISH_HOST = re.compile(r"(?:(?:en|www)\.)?(?:m\.)?wikipedia\.org", re.IGNORECASE)
_PAGE_PATH = re.compile(r"/wiki/(.+)|/api/rest_v1/page/html/([^/]+).*")


def normalise_title(title: str) -> str:
    """Spaces for underscores, a capital first letter and no `#section`. May be empty."""
    title = title.partition("#")[0]
    if not title.isascii():
        check_marks(title := _DIRECTION_MARKS.sub("", title))
        title = unicodedata.normalize("NFC", title)
    if "_" in title or "  " in title or not (title.isascii() and title.isprintable()):
        title = _SPACES.sub(" ", title)
    title = title.lstrip(" :").rstrip(" ")
    capital = title[:1].title()
    if len(capital) != 1 or title.startswith(capital):  # "ß" has no one-letter capital, and stays.
        return title
    return unicodedata.normalize("NFC", capital + title[1:])


def parse_title(typed: str) -> str:
    """The title that a user means by a name, with underscores or escapes, or by a page's URL."""
    typed = typed.strip().lstrip("\ufeff")
    shown = repr(typed if len(typed) <= 80 else typed[:80] + "…")
    try:
        spelled = _title_in_url(typed) if _URL.match(typed) else unquote(typed, errors="strict")
        title = normalise_title(_ENTITY.sub(lambda entity: html.unescape(entity[0]), spelled))
        _check_legal(title)
    except UnicodeDecodeError as error:
        raise LinkedWikitextError(
            f"{shown} is no Wikipedia title: its %-escapes are not UTF-8. Type the letters instead."
        ) from error
    except ValueError as error:
        raise LinkedWikitextError(
            f"{shown} is no Wikipedia title: {error}. "
            "Give an English Wikipedia article's title or its URL."
        ) from error
    return title


def title_url(title: str) -> str:
    """The article's address, escaped as Wikipedia escapes it."""
    return "https://en.wikipedia.org/wiki/" + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")


def namespace_of(title: str) -> str | None:
    """`Category` for `Category:Dogs`, and None for an article, even `Star Trek: Voyager`."""
    prefix, colon, rest = title.partition(":")
    if prefix.lower() in _RETIRED_NAMESPACES and rest.startswith(" "):  # `Book: A Novel`
        return None
    return prefix.strip() if colon and prefix.strip().lower() in _NAMESPACES else None


def is_english_wikipedia(host: str) -> bool:
    return _ENGLISH_HOST.fullmatch(host) is not None


def _title_in_url(url: str) -> str:
    parts = urlsplit(url if "//" in url[:8] else f"//{url}")
    if not is_english_wikipedia(parts.hostname or ""):
        raise ValueError(f"it is an address on {parts.hostname}, not on en.wikipedia.org")
    if path := _PAGE_PATH.fullmatch(parts.path):
        return unquote(path[1] or path[2], errors="strict")
    if titles := parse_qs(parts.query, errors="strict").get("title"):
        return titles[0]
    raise ValueError("the address holds no title")


def _check_legal(title: str) -> None:
    if not title:
        raise ValueError("it is empty")
    if illegal := _ILLEGAL.search(title):
        raise ValueError(f"a title cannot hold {illegal[0]!r}")
    if len(title.encode()) > MAX_TITLE_BYTES:
        raise ValueError(f"it is longer than {MAX_TITLE_BYTES} bytes")
