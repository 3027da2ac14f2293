"""The entities that the knowledge base has under a document's names, with their features."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, filterfalse

from linked_wikitext.core.facts import Entity, is_string_value
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.mentions.anchors import AnchorCounts
from linked_wikitext.mentions.kinds import sort_of
from linked_wikitext.mentions.people import without_qualifier

_POPULARITIES = (2, 4, 10, 30, 100)
_MANY_LINKS = 5


class NameIndex:
    """It looks all of a document's names up at once, since each look-up may be a request."""

    def __init__(
        self,
        graph: Graph,
        names: Collection[str],
        linked: Collection[str],
        subject: str | None,
        tokens: Collection[str],
        anchors: AnchorCounts | None,
    ) -> None:
        self._graph, self._subject, self._tokens = graph, subject, tokens
        counted = ((name, anchors(name_key(name))) for name in names) if anchors else ()
        self._anchors = {name: counts for name, counts in counted if counts}
        favourites = {name: _favourite(counts) for name, counts in self._anchors.items()}
        self._titles = graph.kb.resolve_titles(
            dict.fromkeys([*names, *filterfalse(graph.schema.is_item, favourites.values())])
        )
        self._candidates = {
            name: list(found) for name, found in graph.kb.candidates(names, linked).items()
        }
        for name in names:
            favourite = favourites.get(name, "")
            linked_most = (
                favourite if graph.schema.is_item(favourite) else self._titles.get(favourite)
            )
            for found in (linked_most, self._titles.get(name)):
                if found and found not in self._candidates.setdefault(name, []):
                    self._candidates[name].insert(0, found)
        graph.kb.prefetch(chain.from_iterable(self._candidates.values()))
        # A text with no links has only its other names to go by.
        self._present = {*linked, *self._titles.values()}
        self._neighbours: set[str] = set().union(
            *(graph.view(each).tails for each in self._present)
        )
        self._features: dict[str, dict[str, tuple[str, ...]]] = {}

    def article(self, title: str) -> str | None:
        """The item of the article with this title, if the title was among the names."""
        return self._titles.get(title)

    def spells(self, name: str) -> bool:
        """Whether an entity's label or title is just this, with every mark and capital."""
        entities = filter(None, map(self._graph.kb.entity, self.candidates(name)))
        return any(name in _main_names(entity) for entity in entities)

    def candidates(self, name: str) -> Mapping[str, tuple[str, ...]]:
        """Return a name's entities, each with the features that hold anywhere in the document."""
        if name not in self._candidates:
            return {}
        if name not in self._features:
            self._features[name] = {
                found: (*own, *self._in_document(name, found))
                for found in self._candidates[name]
                if (own := _by_name(self._graph, name, found))
            }
        return self._features[name]

    def _in_document(self, name: str, identifier: str) -> Iterator[str]:
        graph, entity = self._graph, self._graph.kb.entity(identifier)
        assert entity is not None
        counts = self._anchors.get(name, {})
        # A link to the name itself that does not resolve is a redirect we lack, not a rival.
        links = sum(counts.values()) - (0 if name in self._titles else counts.get(name, 0))
        if links:
            yield self._by_anchors(entity, counts, links)
        # Many links say what a name mostly means better than the titles do.
        if links < _MANY_LINKS:
            yield from self._by_title(name, entity)
        tails = graph.view(identifier).tails
        if self._subject and (
            self._subject in tails or identifier in graph.view(self._subject).tails
        ):
            yield "has an edge with the subject"
        if identifier in self._neighbours:
            yield "has an edge from another entity of the text"
        if edges := len(tails & self._present):
            yield f"has {'an edge' if edges == 1 else 'edges'} to other entities of the text"

    def _by_title(self, name: str, entity: Entity) -> Iterator[str]:
        # No title can hold a `#`, so the label stands in for that of C#.
        by_label = not self._graph.has_articles or (entity.title and "#" in name)
        title = entity.label if by_label else entity.title or ""
        qualifier = title.rstrip(")").replace(" (", ", ").partition(", ")[2]
        if self._titles.get(name) == entity.id or title == name:
            yield f"is the article that {_shape(name)} leads to"
        elif qualifier and title.startswith(name):
            is_there = qualifier.rpartition(" ")[2] in self._tokens
            yield f"has a title whose qualifier is {'' if is_there else 'not '}in the text"

    def _by_anchors(self, entity: Entity, counts: Mapping[str, int], links: int) -> str:
        own = sum(
            count
            for target, count in counts.items()
            if target in (entity.id, entity.title) or self._titles.get(target) == entity.id
        )
        share = "mostly" if own > links / 2 else "sometimes" if own else "never"
        amount = "many" if links >= _MANY_LINKS else "a few"
        return f"is {share} what {amount} links on this name lead to"


@memoised
def _by_name(graph: Graph, name: str, identifier: str) -> tuple[str, ...]:
    """Return the features that hold in any document, or none if the name never means the entity."""
    entity, schema = graph.kb.entity(identifier), graph.schema
    if entity is None or not schema.word_types.isdisjoint(entity.tails(schema.type_relation)):
        return ()
    if is_string_value(identifier):
        return ()
    shape = _shape(name)
    if name in _main_names(entity) or f"The {name}" in _main_names(entity):
        spelling = "its label"
    elif any(_bare(name) == _bare(known) for known in entity.names):
        spelling = "its alias"
    elif (
        name[0].isalpha()
        and name[-1].isalnum()
        and not (len(name) < 4 and name.istitle() and name.upper() in entity.names)
    ):
        spelling = "another spelling of its name"
    else:
        return ()  # `.NET` is not NET, nor `Chi` CHI.
    found = [
        "is in the name index",
        f"has {shape} as {spelling}",
        f"is {sort_of(graph, identifier)} called by {shape}",
    ]
    if entity.label.islower():
        found.append("is a common noun")
    if graph.has_articles:
        popularity = entity.sitelinks + sum(graph.kb.incoming_counts(identifier).values())
        found += [f"has {n} sitelinks and incoming edges" for n in _POPULARITIES if popularity >= n]
        if entity.title is None:
            found.append("has no article")
    return tuple(found)


def _shape(name: str) -> str:
    if " " in name:
        return "several words"
    return "initials" if name.isupper() and name.replace(".", "").isalpha() else "one word"


def _main_names(entity: Entity) -> tuple[str, str, str]:
    title = without_qualifier(entity.title or "")
    return entity.label.replace("’", "'"), title, title.partition(", ")[0]


def _bare(name: str) -> str:
    """Drop the marks that writers add or leave out at will. A leading stop is none of them."""
    name = name.removeprefix("the ")
    return name[:1] + name[1:].replace(".", "").replace(",", "").replace("’", "'").rstrip("!")


def _favourite(counts: Mapping[str, int]) -> str:
    return min(counts, key=lambda target: (-counts[target], target))
