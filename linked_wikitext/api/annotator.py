"""Annotating from Python: one text, or a stream of them in batches and workers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.api.knowledge import open_kb
from linked_wikitext.checking.claims import CheckResult
from linked_wikitext.core.corpus import Record, to_record
from linked_wikitext.core.document import Document, RawPage
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.folder import open_anchors
from linked_wikitext.inputs.reading import MOST_LANGUAGE_WARNINGS, read_document, warn_if_foreign
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from linked_wikitext.util.files import file_digest
from linked_wikitext.util.pool import OrderedPool, process_pool
from linked_wikitext.version import __version__

Place = str | PathLike[str]
Text = str | Mapping[str, Any]
"""A text is a string, or a mapping with `text` and perhaps `title`, `id` and `links`."""


class Annotator:
    """It keeps what it has read of the graph, so make one and use it for every text."""

    def __init__(
        self,
        kb: KnowledgeBase | Place | None = None,
        *,
        settings: Settings | None = None,
        anchors: Place | None = None,
    ) -> None:
        """`kb` may be a store's path. By default it is the store that `kb build` made."""
        self.kb = open_kb(kb) if kb is None or isinstance(kb, str | PathLike) else kb
        self.settings = settings or Settings()
        self.settings.check_engines()
        table = None if anchors is None else open_anchors(anchors)
        self._anchors = table.path.absolute() if table else None
        self._annotator = DocumentAnnotator(self.kb, self.settings, table)
        self._foreign_texts = 0

    def __reduce__(self) -> tuple[Callable[..., "Annotator"], tuple[object, ...]]:
        # `datasets` keys its cache on the pickle, so that names all that a record depends on.
        content = __version__, self.kb.digest, self._anchors and file_digest(self._anchors)
        return _unpickled, (self.kb, self.settings, self._anchors, content)

    def __call__(
        self,
        text: str,
        *,
        title: str | None = None,
        id: str | None = None,
        links: Iterable[Mapping[str, object]] = (),
    ) -> Record:
        """Annotate plain text. `title` or `id` names its subject, if it has one.

        A link has `start` and `end`, in characters, and a `title`, an `id` or both.
        """
        document = self._document(text, title, id, links)
        return self._annotator.annotate(document) if document.tokens else to_record(document, ())

    def check(
        self,
        text: str,
        *,
        title: str | None = None,
        id: str | None = None,
        links: Iterable[Mapping[str, object]] = (),
    ) -> CheckResult:
        """Say which claims of a plain text the graph supports, contradicts or lacks."""
        from linked_wikitext.checking.checker import Checker

        return Checker(self._annotator).check(self._document(text, title, id, links)).result

    def html(self, html: str | bytes, *, title: str | None = None) -> Record:
        """Annotate the prose of a Wikipedia page. `title` serves where the HTML has none."""
        if isinstance(html, str):
            # The mark keeps a stale `<meta charset>` from misleading the reader.
            html = html.removeprefix("\ufeff").encode("utf-8-sig", "replace")
        return self._annotator.annotate(self._read(RawPage("html", "html", html, title)))

    def pipe(
        self, texts: Iterable[Text], *, batch_size: int = 64, workers: int = 1
    ) -> Iterator[Record]:
        """Yield a record for each text, in order. Only a few batches are read ahead."""
        if isinstance(texts, str | Mapping):
            raise LinkedWikitextError("`pipe` takes several texts. Put this one in a list.")
        if min(batch_size, workers) < 1:
            raise LinkedWikitextError("`batch_size` and `workers` are counts. Give 1 or more.")
        numbered = enumerate(texts)
        if workers == 1:
            return map(self._annotate_item, numbered)
        return self._in_workers(iter(lambda: list(islice(numbered, batch_size)), []), workers)

    def _in_workers(
        self, batches: Iterable[list[tuple[int, Text]]], workers: int
    ) -> Iterator[Record]:
        with process_pool(workers, "spawn") as pool:
            ordered = OrderedPool(workers, 2 * workers, pool)
            yield from chain.from_iterable(ordered.map(self._annotate_batch, batches))

    def _annotate_batch(self, batch: list[tuple[int, Text]]) -> list[Record]:
        return list(map(self._annotate_item, batch))

    def _annotate_item(self, item: tuple[int, Text]) -> Record:
        number, given = item
        row: Mapping[str, Any] = given if isinstance(given, Mapping) else {"text": given}
        try:
            if "text" not in row:
                raise PageError("it has no `text`. Give the words under that key.")
            subject = {"title": row.get("title"), "id": row.get("id")}
            return self(row["text"], links=row.get("links") or (), **subject)
        except PageError as error:
            raise PageError(f"Text {number}: {str(error).removeprefix('text: ')}") from error

    def _document(
        self, text: str, title: str | None, id: str | None, links: Iterable[Mapping[str, object]]
    ) -> Document:
        if not isinstance(text, str):
            raise PageError(f"text: it is {type(text).__name__}. Give a string.")
        if not any(map(str.isalnum, text)) and not tokenize(text):
            return Document(title or "text", text, (), (), (), (), id=id)
        fields = {"text": text, "title": title, "id": id, "links": [dict(link) for link in links]}
        try:
            content = msgspec.json.encode(fields)
        except (TypeError, UnicodeEncodeError) as error:
            raise PageError(f"text: {error}. Give valid Unicode and plain numbers.") from error
        return self._read(RawPage("text", "json", content))

    def _read(self, page: RawPage) -> Document:
        document = read_document(page)
        may_warn = self._foreign_texts < MOST_LANGUAGE_WARNINGS
        if may_warn and warn_if_foreign(document, f"The {page.origin}"):
            self._foreign_texts += 1
        return document


@lru_cache(maxsize=1)
def _unpickled(
    kb: KnowledgeBase, settings: Settings, anchors: Path | None, _content: object
) -> Annotator:
    """A worker gets the annotator again with each batch, and so must keep the first one."""
    return Annotator(kb, settings=settings, anchors=anchors)


def annotate_text(
    text: str,
    kb: KnowledgeBase | Place,
    *,
    title: str | None = None,
    id: str | None = None,
    links: Iterable[Mapping[str, object]] = (),
    settings: Settings | None = None,
    anchors: Place | None = None,
) -> Record:
    """Annotate one plain text. For many, an `Annotator` is faster."""
    return Annotator(kb, settings=settings, anchors=anchors)(text, title=title, id=id, links=links)


def annotate_html(
    html: str | bytes,
    kb: KnowledgeBase | Place,
    *,
    title: str | None = None,
    settings: Settings | None = None,
    anchors: Place | None = None,
) -> Record:
    """Annotate the prose of one Wikipedia page. `title` serves where the HTML has none."""
    return Annotator(kb, settings=settings, anchors=anchors).html(html, title=title)


def check(
    text: str,
    kb: KnowledgeBase | Place,
    *,
    title: str | None = None,
    id: str | None = None,
    links: Iterable[Mapping[str, object]] = (),
    settings: Settings | None = None,
    anchors: Place | None = None,
) -> CheckResult:
    """Check one plain text against the graph. For many, an `Annotator` is faster."""
    annotator = Annotator(kb, settings=settings, anchors=anchors)
    return annotator.check(text, title=title, id=id, links=links)
