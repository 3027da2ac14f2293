"""The features by which the linker and the resolver chose among the meanings of some words."""

from collections.abc import Iterator
from contextlib import contextmanager

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.document import Document
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.mentions.choice import Decision
from linked_wikitext.reports.annotated_text import entity_name
from linked_wikitext.util.printable import one_line, printable

_FEATURES_SHOWN = (6, 3, 3)
"""This many features are shown for the likeliest option, and for its two nearest rivals."""


@contextmanager
def watching(annotator: DocumentAnnotator) -> Iterator[list[Decision]]:
    """Collects the decisions of those engines that decide by weighted features."""
    decisions: list[Decision] = []
    choosers = list(filter(None, (annotator.linker.chooser, annotator.resolver.chooser)))
    for chooser in choosers:
        chooser.watch = decisions.append
    try:
        yield decisions
    finally:
        for chooser in choosers:
            chooser.watch = None


def weighing(decision: Decision, document: Document, kb: KnowledgeBase) -> Iterator[str]:
    """Each option's probability, and the log-odds that its heaviest features gave it."""
    span, options, shares, weights = decision
    words = one_line(document.text_of(*span))
    yield f'  weighed  "{words}", which is none of these with probability {1 - sum(shares):.2f}'
    ranked = sorted(zip(shares, options, strict=True), key=lambda pair: -pair[0])
    for (share, option), shown in zip(ranked, _FEATURES_SHOWN, strict=False):
        meaning = entity_name(kb, option.id) if option.id else "something outside the graph"
        yield f"           {share:.2f} {meaning}"
        weighed = sorted(filter(weights.get, option.features), key=lambda f: -abs(weights[f]))
        for feature in weighed[:shown]:
            yield f"                {weights[feature]:+.2f} {printable(feature)}"
        if rest := weighed[shown:]:
            yield f"                {sum(weights[f] for f in rest):+.2f} from {len(rest)} more"
    if (hidden := len(ranked) - len(_FEATURES_SHOWN)) > 0:
        yield f"           and {hidden} less likely"
