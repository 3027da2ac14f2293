"""The evidence that comes with a document: links, the bold title and outside mentions."""

from collections.abc import Sequence

from msgspec.structs import replace

from linked_wikitext.core.document import Document, Link, Mention, OutsideMention
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.mentions.people import without_qualifier
from linked_wikitext.mentions.rules import Rule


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
    tails = _unreached_tails(subject_id, graph) if None in link_ids else {}
    resolved = (
        Link(link.start, link.end, link.title, identifier or tails.get(_bare(link.title)))
        for link, identifier in zip(document.links, link_ids, strict=True)
    )
    return replace(document, id=subject_id, links=tuple(resolved))


def _unreached_tails(subject: str | None, graph: Graph) -> dict[str, str | None]:
    """By name, the subject's tails that a link may mean although its title leads nowhere.

    One is an item with no article. Another is a term whose redirect the store lacks: `Drama film`.
    """
    entity = graph.kb.entity(subject) if subject else None
    edges = entity.edges if entity else ()
    graph.kb.prefetch(tail for _, tail in edges)
    found: dict[str, str | None] = {}
    for relation, tail in edges:
        item, is_term = graph.kb.entity(tail), relation in graph.schema.terms
        if item and (is_term or (item.title is None and not _is_about_a_word(item, graph))):
            for name in map(_bare, item.names if is_term else item.names[:1]):
                found[name] = item.id if found.get(name, item.id) == item.id else None
    return found


def _is_about_a_word(item: Entity, graph: Graph) -> bool:
    return not graph.schema.word_types.isdisjoint(item.tails(graph.schema.type_relation))


def _bare(title: str | None) -> str:
    name = without_qualifier((title or "").replace("_", " ")).lower()
    return name.removesuffix(" film").removesuffix(" music")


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
