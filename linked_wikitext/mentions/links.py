"""The editors' own evidence: links and the bold title."""

from msgspec.structs import replace

from linked_wikitext.core.document import Document, Link, Mention
from linked_wikitext.core.knowledge import KnowledgeBase


def resolve_links(document: Document, kb: KnowledgeBase) -> Document:
    """Give the subject and each link its item id. An id that the input gave stands."""
    subject = Link(0, 0, document.title if document.titled else None, document.id)
    links = (subject, *document.links)
    given = {link.title: link.id for link in links if link.title and link.id}
    unknown = dict.fromkeys(link.title for link in links if link.title and link.title not in given)
    by_title = kb.resolve_titles(unknown) | given
    identifiers = [link.id or by_title.get(link.title or "") for link in links]
    kb.prefetch(filter(None, identifiers))

    def merged_into(identifier: str | None) -> str | None:
        entity = kb.entity(identifier) if identifier else None
        return entity.id if entity else identifier

    subject_id, *link_ids = map(merged_into, identifiers)
    resolved = (
        Link(link.start, link.end, link.title, identifier)
        for link, identifier in zip(document.links, link_ids, strict=True)
    )
    return replace(document, id=subject_id, links=tuple(resolved))


def editors_mentions(document: Document) -> list[Mention]:
    """A mention for each link, resolved or not, and for each bold name that holds no link."""
    links = [Mention(link.start, link.end, link.id, "WIKI", "link") for link in document.links]
    bold = [
        Mention(start, end, document.id, "WIKI", "bold title")
        for start, end in document.bold
        if not any(link.start < end and start < link.end for link in document.links)
    ]
    return sorted(links + bold, key=lambda mention: mention.start)


def linked_ids(document: Document) -> list[str]:
    """The subject and the links' targets, each once."""
    return list(dict.fromkeys(filter(None, (document.id, *(link.id for link in document.links)))))
