"""How many of the editors' links in paragraphs come out as `WIKI` mentions.

The links are counted with BeautifulSoup, by rules that share no code with the extractor.

Run: python -m benchmarks.link_coverage PAGES DATASET KB
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.store.reader import open_store

_ARTICLE = re.compile(r"/wiki/([^#?]+)")


def paragraph_links(page: bytes, outside: str = "table") -> tuple[str, list[str]]:
    """A saved page's title, and each link's target in the paragraphs `outside` these elements."""
    soup = BeautifulSoup(page, "lxml")
    title = " ".join(soup.select("title")[0].get_text().split()).removesuffix(" - Wikipedia")
    content = soup.select("#mw-content-text")[0]
    for element in content.select(outside):
        element.extract()
    return title, list(_targets(content))


def _targets(content: Tag) -> Iterator[str]:
    for paragraph in content.find_all("p"):
        for link in paragraph.find_all("a"):
            target = _ARTICLE.match(str(link.get("href")))
            if target and link.get_text().strip():
                yield unquote(target[1]).replace("_", " ")


def main(pages: Path, dataset: Path, kb: Path) -> None:
    store = open_store(kb)
    mentions = {
        record.title: Counter(found.id for found in record.annotations if found.source == "WIKI")
        for record in read_corpus(dataset)
    }
    resolvable = 0
    lost: Counter[str] = Counter()
    for raw in iter_raw_pages(pages):
        title, targets = paragraph_links(raw.content)
        ids = store.resolve_titles(targets)
        wanted = Counter(ids[target] for target in targets if target in ids)
        resolvable += wanted.total()
        lost.update(wanted - mentions.get(title, Counter()))
    kept = resolvable - lost.total()
    print(f"{kept:,} of {resolvable:,} resolvable links are WIKI mentions: {kept / resolvable:.2%}")
    print("Most often lost:", *(f"{item} ({count})" for item, count in lost.most_common(5)))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
