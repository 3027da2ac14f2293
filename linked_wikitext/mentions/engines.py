"""What a linker and a coreference resolver are. These two, which find nothing, are `none`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from linked_wikitext.core.document import Cluster, Document, Mention
from linked_wikitext.core.engines import Engine
from linked_wikitext.core.graph import Graph
from linked_wikitext.mentions.anchors import Anchors
from linked_wikitext.mentions.choice import Chooser


@dataclass
class Linker(Engine):
    graph: Graph
    anchors: Anchors | None = None
    chooser: Chooser | None = field(init=False, default=None)
    """An engine that decides by weighted features has a chooser."""

    def propose(self, document: Document, editor_mentions: Sequence[Mention]) -> list[Mention]:
        """Mentions outside the editors' own, whatever their scores."""
        return []


@dataclass
class Resolver(Engine):
    graph: Graph
    chooser: Chooser | None = field(init=False, default=None)

    def clusters(self, document: Document, mentions: Sequence[Mention]) -> tuple[Cluster, ...]:
        """Groups of spans that stand for one thing. A `ScoredCluster` passes scores on."""
        return ()
