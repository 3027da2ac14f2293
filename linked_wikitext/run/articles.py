"""From what a user types as ARTICLE to its documents, and the knowledge base for them."""

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from linked_wikitext.core.document import Document, RawPage
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.titles import parse_title
from linked_wikitext.inputs.reading import MOST_LANGUAGE_WARNINGS, read_document, warn_if_foreign
from linked_wikitext.inputs.sample import SAMPLE_NOTICE, sample_kb_path, sample_page
from linked_wikitext.inputs.sources import iter_raw_pages, raw_pages_from_bytes
from linked_wikitext.inputs.tables import Columns
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.run.knowledge_source import default_source, open_knowledge
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import (
    LinkedWikitextError,
    NoKnowledgeBaseError,
    PageError,
    failing_alone,
)
from linked_wikitext.util.paths import default_kb

Result = TypeVar("Result")

_log = logging.getLogger(__name__)
_MEANT_AS_PATH = re.compile(
    r"(?!https?://)(?:\.\.?/.*"
    r"|.*[^ ]\.(?:html?|txt|jsonl?|ndjson|[ct]sv|parquet|tar|t?gz|bz2|xz|zst))",
    re.IGNORECASE,
)
_FROM_SAMPLE = "To read Wikipedia itself, give --contact EMAIL."


@dataclass(frozen=True)
class Opened:
    pages: Iterable[RawPage]
    kb: KnowledgeBase
    is_sample: bool = False


def open_article(
    article: str, kb: Path | None, live: LiveOptions, columns: Columns | None = None
) -> Opened:
    """The pages of a file, a folder, `-`, a title or a URL, and what to annotate them with."""
    if article == "-":
        knowledge = _knowledge_base(kb, live)
        content = sys.stdin.buffer.read()
        return Opened(raw_pages_from_bytes(content, "standard input", columns), knowledge)
    if _exists(article):
        return Opened(iter_raw_pages(Path(article), columns=columns), _knowledge_base(kb, live))
    if _MEANT_AS_PATH.fullmatch(article):
        raise LinkedWikitextError(
            f"There is no file {article}. Check the path. For such a title, give its URL."
        )
    if not live.contact and (page := _from_sample(article, live)):
        _log.warning("%s %s", SAMPLE_NOTICE, _FROM_SAMPLE)
        return Opened([page], open_store(kb or sample_kb_path()), is_sample=True)
    if not (live.contact or live.offline):
        raise LinkedWikitextError(
            f"{article!r} is no file and no title in the sample. To fetch it from Wikipedia, which "
            "asks who is calling, give --contact EMAIL or set LINKED_WT2_CONTACT."
        )
    from linked_wikitext.live.pages import fetch_typed

    knowledge = _knowledge_base(kb, live)
    return Opened([fetch_typed(live, article)], knowledge)


class PageResults(Generic[Result]):
    """The results of some work on each page. A bad page is a warning, unless most are bad."""

    def __init__(
        self,
        article: str,
        pages: Iterable[RawPage],
        work: Callable[[Document], Result],
        stand_in: Callable[[str, str], Result] | None = None,
    ) -> None:
        """`stand_in` makes a result of a bad page's origin and fault, so that none is missing."""
        self._stand_in = stand_in
        self._article, self._pages, self._work = article, pages, work
        self._done = self._failed = self._unexpected = self._foreign = 0
        self._held_back = ""
        """The latest fault is told late, so that a lone page's is told once, as the error."""

    def __iter__(self) -> Iterator[Result]:
        for page in self._pages:
            self._tell()
            with failing_alone(partial(self._note, page.origin)):
                document = read_document(page)
                if self._foreign < MOST_LANGUAGE_WARNINGS:
                    self._foreign += 1 if warn_if_foreign(document, page.origin) else 0
                result = self._work(document)
            if not self._held_back:
                self._done += 1
                yield result
            elif self._stand_in:
                yield self._stand_in(page.origin, self._held_back)
        self._sum_up()

    def check(self) -> None:
        """Call this once the results are saved, so that an error here loses none."""
        if self._unexpected:
            raise LinkedWikitextError(
                f"Pages of {self._article} left out after an unexpected error: "
                f"{self._unexpected}. The others are done."
            )

    def _note(self, origin: str, reason: str, expected: bool) -> None:
        self._held_back = f"{origin}: {reason.removeprefix(f'{origin}: ')}"
        self._failed += 1
        if not expected:
            self._unexpected += 1

    def _tell(self) -> None:
        if self._held_back:
            _log.warning("%s", self._held_back)
        self._held_back = ""

    def _sum_up(self) -> None:
        article, failed, total = self._article, self._failed, self._done + self._failed
        if failed == total == 1:
            raise PageError(self._held_back)
        self._tell()
        if not total:
            raise LinkedWikitextError(f"{article} holds no pages. Give HTML, JSONL or plain text.")
        if failed > self._done:
            raise LinkedWikitextError(
                f"{failed} of the {total} pages in {article} could not be used. "
                "Mend them or leave them out."
            )
        if failed:
            _log.warning("Left out %d of %d pages.", failed, total)


def _exists(article: str) -> bool:
    path = Path(article)
    try:
        return bool(article) and (path.is_file() or path.is_dir() or path.is_fifo())
    except OSError:
        return False  # Too long for a file name, so perhaps a title or a URL.


def _from_sample(article: str, live: LiveOptions) -> RawPage | None:
    if live.as_of or "oldid=" in article:
        return None
    return sample_page(parse_title(article))


def _knowledge_base(kb: Path | None, live: LiveOptions) -> KnowledgeBase:
    if (source := kb or default_source(live)) is None:
        raise NoKnowledgeBaseError(default_kb())
    return open_knowledge(source)
