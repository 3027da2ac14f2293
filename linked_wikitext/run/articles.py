"""From what a user types as ARTICLE to its documents, and the knowledge base for them."""

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from linked_wikitext.core.document import Document, RawPage
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.titles import parse_title
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sample import SAMPLE_NOTICE, sample_kb_path, sample_page
from linked_wikitext.inputs.sources import iter_raw_pages, raw_pages_from_bytes
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import LinkedWikitextError, NoKnowledgeBaseError, PageError
from linked_wikitext.util.paths import default_kb

Result = TypeVar("Result")

_log = logging.getLogger(__name__)
_MEANT_AS_PATH = re.compile(
    r"(?!https?://)(?:\.\.?/.*|.*[^ ]\.(?:html?|txt|jsonl?|ndjson|tar|tgz|gz|bz2|xz|zst))", re.I
)
_FROM_SAMPLE = "To read Wikipedia itself, give --contact EMAIL."


@dataclass(frozen=True)
class Opened:
    pages: Iterable[RawPage]
    kb: KnowledgeBase
    is_sample: bool = False


def open_article(article: str, kb: Path | None, live: LiveOptions) -> Opened:
    """The pages of a file, a folder, `-`, a title or a URL, and what to annotate them with."""
    if article == "-":
        knowledge = _knowledge_base(kb, live)
        return Opened(raw_pages_from_bytes(sys.stdin.buffer.read(), "standard input"), knowledge)
    if _exists(article):
        return Opened(iter_raw_pages(Path(article)), _knowledge_base(kb, live))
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


def each_document(
    article: str, pages: Iterable[RawPage], work: Callable[[Document], Result]
) -> Iterator[Result]:
    """Do the work on each page. A bad one is a warning, unless most are bad."""
    done, failed, held_back = 0, 0, None
    for page in pages:
        if held_back:
            _log.warning("%s", held_back)
            held_back = None
        try:
            result = work(read_document(page))
        except PageError as error:
            # Told late, so that the fault of a lone page is told once, as the error.
            failed, held_back = failed + 1, error
            continue
        done += 1
        yield result
    if held_back and done + failed == 1:
        raise held_back
    if held_back:
        _log.warning("%s", held_back)
    if not done + failed:
        raise LinkedWikitextError(f"{article} holds no pages. Give HTML, JSONL or plain text.")
    if failed > done:
        raise LinkedWikitextError(
            f"{failed} of the {done + failed} pages in {article} could not be used. "
            "Mend them or leave them out."
        )
    if failed:
        _log.warning("Left out %d of %d pages.", failed, done + failed)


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
    if kb or default_kb().exists():
        return open_store(kb or default_kb())
    if not (live.contact or live.offline):
        raise NoKnowledgeBaseError(default_kb())
    from linked_wikitext.live.knowledge import open_live

    return open_live(live)
