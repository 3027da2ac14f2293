"""The one way from a document to its record, for every command and for the Python API."""

from typing import NamedTuple

from msgspec.structs import replace

from linked_wikitext.core.corpus import Fact, Record, to_record
from linked_wikitext.core.document import Cluster, Document, Mention
from linked_wikitext.core.engines import engine_class
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.expansion.expand import Expansion, expand
from linked_wikitext.mentions.anchors import Anchors
from linked_wikitext.mentions.engines import Linker, Resolver
from linked_wikitext.mentions.links import editors_mentions, outside_mentions, resolve_links
from linked_wikitext.stated.judge import Judge


class Linked(NamedTuple):
    document: Document
    """The document has an id for its subject and for each link."""
    mentions: tuple[Mention, ...]
    """These are the editors' and the linker's mentions, in order, whatever their scores."""


class DocumentAnnotator:
    """A record depends on its document and on what this is given, and on nothing else.

    A build calls the steps one by one, and stores the result of each.
    """

    def __init__(
        self, kb: KnowledgeBase, settings: Settings, anchors: Anchors | None = None
    ) -> None:
        self.graph = Graph(kb, settings.max_incoming)
        self.settings = settings
        self.linker: Linker = engine_class("linker", settings.linker)(self.graph, anchors)
        self.resolver: Resolver = engine_class("coref", settings.coref)(self.graph)
        self._judge: Judge = engine_class("judge", settings.judge)(self.graph)

    def annotate(self, document: Document) -> Record:
        resolved, expansion = self.trace(document)
        return self.judge(to_record(resolved, expansion.annotations))

    def trace(self, document: Document) -> tuple[Document, Expansion]:
        """The document with its links resolved, and every decision about it."""
        linked = self.link(document)
        return linked.document, self.expand(linked, self.resolve(linked))

    def link(self, document: Document) -> Linked:
        document = resolve_links(document, self.graph)
        mentions = editors_mentions(document)
        if document.outside_mentions is None or self.settings.linker == "none":
            mentions += self.linker.propose(document, mentions)
        else:
            mentions += outside_mentions(document.outside_mentions, self.graph)
        return Linked(document, tuple(sorted(mentions, key=lambda mention: mention.start)))

    def resolve(self, linked: Linked) -> tuple[Cluster, ...]:
        given = linked.document.outside_clusters
        if given is None or self.settings.coref == "none":
            return self.resolver.clusters(*linked)
        return given

    def expand(self, linked: Linked, clusters: tuple[Cluster, ...]) -> Expansion:
        return expand(*linked, clusters, self.graph, self.settings)

    def judge(self, record: Record) -> Record:
        """The record with the facts that its text states."""
        return replace(record, facts=tuple(self._judge.facts(record, self.settings.fact_threshold)))

    def weigh(self, record: Record) -> list[Fact]:
        """Every edge that the judge considers, whatever its score."""
        return self._judge.facts(record)
