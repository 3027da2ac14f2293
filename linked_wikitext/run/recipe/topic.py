"""`--instance-of`: the entities of a class or of its subclasses, and the pages about them."""

import logging
from collections.abc import Iterable, Iterator
from functools import lru_cache

from linked_wikitext.core.document import RawPage
from linked_wikitext.core.facts import Entity
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.snapshots import envelope_of
from linked_wikitext.lang.names import label_of
from linked_wikitext.store.reader import Store
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from linked_wikitext.util.progress import track

_log = logging.getLogger(__name__)


class Topic:
    def __init__(self, store: Store, typed: str) -> None:
        self.store, self._schema = store, store.schema
        self.id = self._class_named(typed)
        self.name = f"{label_of(store, self.id)} ({self.id})"
        self._is_within = lru_cache(1 << 16)(self._leads_to_class)

    def has(self, entity: Entity | None) -> bool:
        edges = entity.edges if entity else ()
        types = (tail for relation, tail in edges if relation == self._schema.type_relation)
        return any(map(self._is_within, types))

    def has_title(self, title: str) -> bool:
        return self._has_subject(title, None)

    def titles(self) -> Iterator[str]:
        with track(f"Listing each {self.name}", self.store.summary.counts.titles) as advance:
            for entity in self.store.articles():
                advance(1)
                if entity.title and self.has(entity):
                    yield entity.title

    def pages(self, pages: Iterable[RawPage]) -> Iterator[RawPage]:
        unread, first = 0, ""
        for page in pages:
            try:
                if self._has_subject(*_subject_of(page)):
                    yield page
            except PageError as error:
                unread, first = unread + 1, first or str(error)
        if unread:
            _log.warning("Pages whose subject could not be read: %d. First: %s", unread, first)

    def _has_subject(self, title: str | None, given: str | None) -> bool:
        if given:
            return self.has(self.store.outline(self._schema.item_id(given)))
        found = self.store.resolve_titles([title] if title else []).values()
        return any(self.has(self.store.outline(each)) for each in found)

    def _leads_to_class(self, start: str) -> bool:
        seen, waiting = {start}, [start]
        while waiting and self.id not in seen:
            entity = self.store.entity(waiting.pop())
            for relation, tail in entity.edges if entity else ():
                if relation == self._schema.subclass_relation and tail not in seen:
                    seen.add(tail)
                    waiting.append(tail)
        return self.id in seen

    def _class_named(self, typed: str) -> str:
        """Find the class with the most members among the entities with this id, title or name."""
        store, schema = self.store, self._schema

        def members(identifier: str) -> int:
            counts = store.incoming_counts(identifier)
            return counts.get(schema.type_relation, 0) + counts.get(schema.subclass_relation, 0)

        named = store.candidates([typed]).get(typed, ())
        best = max(
            (typed, typed.upper(), *store.resolve_titles([typed]).values(), *named), key=members
        )
        if not members(best):
            raise LinkedWikitextError(
                f"Nothing in {store.path} is an instance or a subclass of {typed[:80]!r}. "
                "Give --instance-of a class's name in the singular, or its id."
            )
        return best


def _subject_of(page: RawPage) -> tuple[str | None, str | None]:
    """Return a page's title and id. Most of a snapshot is passed over, so no HTML is read."""
    if line := envelope_of(page):
        return line.name, line.main_entity.identifier
    document = read_document(page)
    return document.title if document.titled else None, document.id
