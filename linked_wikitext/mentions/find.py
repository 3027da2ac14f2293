"""Runs the linker and the coreference resolver that the settings name."""

from collections.abc import Sequence

from linked_wikitext.core.document import Cluster, Document, Mention, OutsideMention
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.mentions.anchors import AnchorCounts
from linked_wikitext.mentions.coref.builtin import resolve_references
from linked_wikitext.mentions.linker.builtin import link_names
from linked_wikitext.mentions.links import editors_mentions

# Raise one when its rules change, so that builds redo that stage.
LINK_VERSION = 1
COREF_VERSION = 1


def check_engines(settings: Settings) -> None:
    """Fail now, and not on the first page, if an engine lacks its extra or its model."""
    if "stanza" in (settings.linker, settings.coref):
        from linked_wikitext.mentions.neural import check_available

        if settings.linker == "stanza":
            check_available("ner")
        if settings.coref == "stanza":
            check_available("coref")


def find_mentions(
    document: Document, kb: KnowledgeBase, linker: str, anchors: AnchorCounts | None = None
) -> tuple[Mention, ...]:
    """The editors' mentions and the linker's, in order, whatever their scores."""
    mentions = editors_mentions(document)
    if linker == "none":
        return tuple(mentions)
    if document.outside_mentions is not None:
        mentions += _outside(document.outside_mentions, kb)
    elif linker == "stanza":
        from linked_wikitext.mentions.neural import name_spans

        mentions += link_names(document, mentions, kb, anchors, name_spans(document))
    else:
        mentions += link_names(document, mentions, kb, anchors)
    return tuple(sorted(mentions, key=lambda mention: mention.start))


def find_clusters(
    document: Document, mentions: Sequence[Mention], kb: KnowledgeBase, coref: str
) -> tuple[Cluster, ...]:
    """Groups of spans that stand for one thing."""
    if coref == "none":
        return ()
    if document.outside_clusters is not None:
        return document.outside_clusters
    if coref == "stanza":
        from linked_wikitext.mentions.neural import clusters

        return clusters(document)
    return resolve_references(document, mentions, kb)


def _outside(mentions: Sequence[OutsideMention], kb: KnowledgeBase) -> list[Mention]:
    ids = kb.resolve_titles(dict.fromkeys(mention.title for mention in mentions))
    return [
        Mention(found.start, found.end, ids.get(found.title), "NEL", "outside linker", found.score)
        for found in mentions
    ]
