"""The article that a link points to, from any of the shapes that its `href` takes."""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import unquote

from linked_wikitext.core.titles import namespace_of, normalise_title

_SITE = r"(?:(?:https?://web\.archive\.org)?/web/\d+/)?(?:https?:)?//en\.(?:m\.)?wikipedia\.org"
_ARTICLE = re.compile(rf"(?:\./|(?:{_SITE})?/wiki/)([^?#]+)")
_RED_LINK = re.compile(rf"(?:{_SITE})?/w/index\.php\?title=([^&#]+)&.*redlink=1")
# Kiwix links to a bare title. A capital tells one from the files and folders of other sites.
_KIWIX = re.compile(r"(?:\.\./)*(?:A/)?(?![a-z./_]|[-IM]/)([^?#]+)(?:#.*)?")
_FILE = re.compile(
    r".*\.(?:html?|pdf|png|jpe?g|gif|svg|webp|webm|og[agv]|mp3|txt|zip)", re.IGNORECASE
)
_MIRRORED_FILE = re.compile(r"(?!https?:|[/#]).+\.html?(?:#.*)?")


def link_target(attributes: Mapping[str, str | None], own_title: str) -> str | None:
    """The linked article's title. None for a file, a footnote, a section here or another site."""
    href = attributes.get("href") or ""
    title = _title_in(href)
    if title is None or href.endswith(".html"):
        if "#" not in href and "selflink" in (attributes.get("class") or ""):
            return own_title
        if _MIRRORED_FILE.fullmatch(href):  # A site copier renames the files, but keeps `title`.
            title = normalise_title(attributes.get("title") or "") or title
    if not title or (title == own_title and "#" in href):
        return None
    if ":" in title and (namespace_of(title) or "Interwiki" in (attributes.get("rel") or "")):
        return None
    return title


@lru_cache(maxsize=1 << 16)
def _title_in(href: str) -> str | None:
    found = _ARTICLE.match(href) or _RED_LINK.match(href)
    if not found and "//" not in href and (bare := _KIWIX.fullmatch(href)):
        found = None if _FILE.fullmatch(bare[1]) else bare
    return normalise_title(unquote(found[1])) if found else None
