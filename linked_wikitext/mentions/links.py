"""The evidence that comes with a document: links, the bold title and outside mentions."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from linked_wikitext.core.document import Document, Link, Mention, OutsideMention
from linked_wikitext.core.graph import Graph
from linked_wikitext.mentions.people import without_qualifier
from linked_wikitext.mentions.rules import Rule

_MEDIUM = re.compile(r" (?:film|music)$")


def resolve_links(document: Document, graph: Graph) -> Document:
    """Give the subject and each link its item id. An id that the input gave stands."""
    subject = Link(0, 0, document.title if document.titled else None, document.id)
    links = [
        replace(link, id=graph.schema.item_id(link.id)) if link.id else link
        for link in (subject, *document.links)
    ]
    given = {link.title: link.id for link in links if link.title and link.id}
    unknown = dict.fromkeys(link.title for link in links if link.title and link.title not in given)
    by_title = graph.kb.resolve_titles(unknown) | given
    identifiers = [link.id or by_title.get(link.title or "") for link in links]
    graph.kb.prefetch(filter(None, identifiers))

    def merged_into(identifier: str | None) -> str | None:
        entity = graph.kb.entity(identifier) if identifier else None
        return entity.id if entity else identifier

    subject_id, *link_ids = map(merged_into, identifiers)
    pairs = zip(document.links, link_ids, strict=True)
    lost = [link.title for link, identifier in pairs if link.title and not identifier]
    tails = _unreached_tails(lost, subject_id, graph)
    resolved = (
        Link(link.start, link.end, link.title, identifier or tails.get(link.title or ""))
        for link, identifier in zip(document.links, link_ids, strict=True)
    )
    return replace(document, id=subject_id, links=tuple(resolved))


def _unreached_tails(titles: list[str], subject: str | None, graph: Graph) -> dict[str, str]:
    """The subject's tails that these links mean, although their titles lead nowhere.

    One is an item with no article. Another is a term whose redirect the store lacks: `Drama film`.
    """
    entity = graph.kb.entity(subject) if subject and titles else None
    if entity is None:
        return {}
    tails = graph.view(entity.id).tails
    terms = {tail for relation, tail in entity.edges if relation in graph.schema.terms}
    names = {title: without_qualifier(title) for title in titles}
    stems = {title: _MEDIUM.sub("", name) for title, name in names.items()}
    found, resolved = graph.kb.candidates({*names.values(), *stems.values()}, [entity.id]), {}
    for title, name in names.items():
        meant = terms.intersection((*found.get(name, ()), *found.get(stems[title], ())))
        meant |= {each for each in found.get(name, ()) if each in tails and _is_bare(each, graph)}
        if len(meant) == 1:
            [resolved[title]] = meant
    return resolved


def _is_bare(identifier: str, graph: Graph) -> bool:
    """Whether it has no article, and is no item about a word, such as a given name."""
    item, schema = graph.kb.entity(identifier), graph.schema
    return bool(
        item and not item.title and schema.word_types.isdisjoint(item.tails(schema.type_relation))
    )


def editors_mentions(document: Document) -> list[Mention]:
    """A mention for each link, resolved or not, and for each bold name that holds no link."""
    links = [Mention(link.start, link.end, link.id, "WIKI", Rule.LINK) for link in document.links]
    bold = [
        Mention(start, end, document.id, "WIKI", Rule.BOLD_TITLE)
        for start, end in document.bold
        if not any(link.start < end and start < link.end for link in document.links)
    ]
    return sorted(links + bold, key=lambda mention: mention.start)


def linked_ids(document: Document) -> list[str]:
    """The subject and the links' targets, each once."""
    return list(dict.fromkeys(filter(None, (document.id, *(link.id for link in document.links)))))


def outside_mentions(given: Sequence[OutsideMention], graph: Graph) -> list[Mention]:
    """The mentions of the user's own linker."""
    ids = graph.kb.resolve_titles(dict.fromkeys(mention.title for mention in given))
    return [
        Mention(
            found.start, found.end, ids.get(found.title), "NEL", Rule.OUTSIDE_LINKER, found.score
        )
        for found in given
    ]
