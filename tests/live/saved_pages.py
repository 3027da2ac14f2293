"""Saved pages as the REST API would serve them: the article alone, with no item id."""

import html
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser

from tests.live.wiki import Version, Wiki, normalised

_REVISION = re.compile(rb'"wgRevisionId":\s*(\d+)')
_ITEM = re.compile(rb'"wgWikibaseItemId":\s*"(Q\d+)"')
_DISAMBIGUATION = '<meta property="mw:PageProp/disambiguation"/><p>This name may refer to:</p>'


def version(
    title: str,
    revision: int,
    body: str = "<p>Some words.</p>",
    timestamp: str = "2015-01-01T00:00:00Z",
) -> Version:
    page = (
        '<!DOCTYPE html>\n<html about="https://en.wikipedia.org/wiki/Special:Redirect/revision/'
        f'{revision}"><head><meta charset="utf-8"/><meta property="mw:pageNamespace" content="0"/>'
        f'<link rel="dc:isVersionOf" href="//en.wikipedia.org/wiki/{quote(title, safe="")}"/>'
        f'<title>{html.escape(title)}</title></head><body lang="en" class="mw-parser-output">'
        f"{body}</body></html>"
    )
    return Version(revision, page.encode(), timestamp)


def title_of(path: Path) -> str:
    return normalised(unquote(path.stem))


def serve(wiki: Wiki, path: Path, title: str) -> None:
    """Put a saved page, and its item, under a title."""
    saved = path.read_bytes()
    tree = LexborHTMLParser(saved)
    article = tree.css_first("#mw-content-text")
    assert article is not None, path
    revision = int(found[1]) if (found := _REVISION.search(saved)) else len(wiki.pages) + 1
    wiki.pages[title] = [version(title, revision, article.html or "")]
    item = found[1].decode() if (found := _ITEM.search(saved)) else wiki.items.get(title_of(path))
    if item:
        wiki.items[title] = item


def serve_as(
    wiki: Wiki, paths: Iterable[Path], titles: Sequence[str], every: int
) -> dict[str, list[str]]:
    """Serve pages under other titles. Of `every` so many, one has each of the fates returned."""
    fates = {
        fate: list(titles[first::every])
        for first, fate in enumerate(("moved", "gone", "disambiguated"), 1)
    }
    for path, title in zip(paths, titles, strict=True):
        wiki.items.pop(title, None)
        if title in fates["moved"]:
            serve(wiki, path, f"{title} (moved)")
            wiki.redirects[title] = f"{title} (moved)"
        elif title in fates["disambiguated"]:
            wiki.pages[title] = [version(title, len(wiki.pages) + 1, _DISAMBIGUATION)]
            wiki.disambiguations.add(title)
        elif title not in fates["gone"]:
            serve(wiki, path, title)
    return fates
