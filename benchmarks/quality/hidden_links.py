"""How well the linker finds the editors' links again when every second one is hidden."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.document import Document
from linked_wikitext.mentions.links import resolve_links


def outcomes(documents: Iterable[Document], annotator: DocumentAnnotator) -> Counter[str]:
    """Of the hidden links on capitalised words that lead to an item: right, wrong or missed."""
    counts = Counter[str]()
    for document in documents:
        hidden = resolve_links(document, annotator.graph).links[1::2]
        _, expansion = annotator.trace(replace(document, links=document.links[::2]))
        found = {annotation.span: annotation.id for annotation in expansion.annotations}
        for link in hidden:
            if link.id and not document.name_of(link.start, link.end).islower():
                given = found.get((link.start, link.end))
                counts["missed" if given is None else "right" if given == link.id else "wrong"] += 1
    return counts
