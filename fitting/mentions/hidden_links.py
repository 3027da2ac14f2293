"""Editors' links as free labels: every second one is hidden, and the linker must find it again."""

import random
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from fitting.mentions.labelled import Labelled, Verdict, verdict_for
from linked_wikitext.core.document import Document, Link
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.mentions.anchors import AnchorCounts, Anchors
from linked_wikitext.mentions.choice import Decision
from linked_wikitext.mentions.links import resolve_links
from linked_wikitext.mentions.people import known_as_person, without_qualifier
from linked_wikitext.mentions.rules import NAMES_OF_SUBJECT, SHORT_NAMES, Rule
from linked_wikitext.store.reader import Store

IMPOSTORS = 0.1
_SELDOM_LINKED = NAMES_OF_SUBJECT | SHORT_NAMES | {Rule.NATIONALITY}
_UNUSED_IDS = 2_000_000_000


class WithImpostors:
    """The store, but a tenth of its people have given their names and articles to someone else.

    An editor links only what has an article, so hidden links alone would never show a name whose
    one candidate is the wrong person. Here that candidate has another real person's facts.
    """

    def __init__(self, store: Store) -> None:
        self._store, graph, generator = store, Graph(store, 0), random.Random(0)
        people = [e for e in store.entities() if e.title and known_as_person(graph, e.id)]
        replaced = generator.sample(people, round(IMPOSTORS * len(people)))
        self._impostor_of = {e.id: f"Q{_UNUSED_IDS + n}" for n, e in enumerate(replaced)}
        self._pairs = {self._impostor_of[e.id]: (e, generator.choice(people)) for e in replaced}

    def entity(self, identifier: str) -> Entity | None:
        if identifier not in self._pairs:
            return self._store.entity(identifier)
        named, other = self._pairs[identifier]
        return replace(other, id=identifier, names=named.names, title=named.title)

    def incoming_counts(self, identifier: str) -> Mapping[str, int]:
        pair = self._pairs.get(identifier)
        return self._store.incoming_counts(pair[1].id if pair else identifier)

    def resolve_titles(self, titles: Iterable[str]) -> dict[str, str]:
        found = self._store.resolve_titles(titles)
        return {title: self._impostor_of.get(item, item) for title, item in found.items()}

    def candidates(
        self, names: Iterable[str], near: Collection[str] = ()
    ) -> dict[str, tuple[str, ...]]:
        return {
            name: tuple(self._impostor_of.get(item, item) for item in items)
            for name, items in self._store.candidates(names, near).items()
        }

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)


class OfOtherPages:
    """An anchor table that leaves out a page's hidden links too, which would give them away."""

    def __init__(self, table: Anchors, pages: Iterable[Document]) -> None:
        self._table, self._whole = table, {page.title: page for page in pages}

    def without(self, document: Document) -> AnchorCounts:
        return self._table.without(self._whole[document.title])


def with_hidden_links(document: Document, graph: Graph, hide_all: bool) -> Labelled:
    """`hide_all` makes it like a user's own text, which has no link and no subject."""
    resolved = resolve_links(document, graph)
    hidden = {
        position: link
        for link in (resolved.links if hide_all else resolved.links[1::2])
        if not document.name_of(link.start, link.end).islower()
        for position in range(link.start, link.end)
    }
    shown = replace(resolved, links=resolved.links[::2])
    if hide_all:
        shown = replace(document, links=(), bold=(), titled=False, id=None)
    return Labelled("hidden links", shown, partial(_judge, hidden, graph))


def _judge(hidden: Mapping[int, Link], graph: Graph, decision: Decision) -> Verdict:
    start, end = decision.span
    link = hidden.get(start)
    if link is None or end > link.end:
        return None
    # An editor links a surname or a nationality only where it means something unusual.
    if any(option.proposer in _SELDOM_LINKED for option in decision.options):
        return None
    if (start, end) != (link.start, link.end):
        # A part of a longer name is no mention, though each half of `Paris, Texas` is one.
        is_moot = "," in (link.title or "") or any(each.id == link.id for each in decision.options)
        return None if is_moot or not link.id else verdict_for(decision, set())
    if link.id:
        return verdict_for(decision, {link.id})
    # The thin graph lacks most redirects and many titles. So a link that does not resolve rules a
    # candidate out only if its title is none of that candidate's names.
    keys = {name_key(link.title or ""), name_key(without_qualifier(link.title or ""))}
    for option in decision.options:
        entity = graph.kb.entity(option.id) if option.id else None
        if option.id and entity is None:
            return None
        names = set(map(name_key, entity.names)) if entity else set()
        if entity and (name_key(link.title or "") in names or (keys & names and not entity.title)):
            return None
    return verdict_for(decision, set())
