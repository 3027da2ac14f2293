"""Anchor texts: what the editors of a corpus meant by a name when they linked it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol

from linked_wikitext.core.document import Document
from linked_wikitext.core.knowledge import name_key

AnchorCounts = Callable[[str], Mapping[str, int]]
"""This maps a name's key to the counts of its targets: titles, or ids where links had none."""


class Anchors(Protocol):
    def without(self, document: Document) -> AnchorCounts:
        """The counts over all other pages: a page's links say nothing about its own ranking."""


def anchor_pairs(document: Document) -> Iterator[tuple[str, str]]:
    """The (name key, target) of each link on a name. The linker asks about no other words."""
    for link in document.links:
        text = document.name_of(link.start, link.end)
        target = link.title or link.id
        if target and not text.islower() and (key := name_key(text)):
            yield key, target
