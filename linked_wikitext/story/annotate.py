"""All stages after extraction, for one document."""

from linked_wikitext.core.corpus import Record, to_record
from linked_wikitext.core.document import Document
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.mentions.anchors import AnchorCounts
from linked_wikitext.mentions.find import find_clusters, find_mentions
from linked_wikitext.mentions.links import resolve_links
from linked_wikitext.story.expand import Story, expand


def tell_story(
    document: Document, kb: KnowledgeBase, settings: Settings, anchors: AnchorCounts | None = None
) -> tuple[Document, Story]:
    """The document with its links resolved, and every decision about it."""
    resolved = resolve_links(document, kb)
    mentions = find_mentions(resolved, kb, settings.linker, anchors)
    clusters = find_clusters(resolved, mentions, kb, settings.coref)
    return resolved, expand(resolved, mentions, clusters, kb, settings)


def annotate_document(
    document: Document, kb: KnowledgeBase, settings: Settings, anchors: AnchorCounts | None = None
) -> Record:
    resolved, story = tell_story(document, kb, settings, anchors)
    return to_record(resolved, story.annotations)
