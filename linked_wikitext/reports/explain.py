"""Every decision about some words of a document, as the annotator recorded it."""

import re
from collections.abc import Iterator

from click import style

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.spans import tokens_touching
from linked_wikitext.reports.annotated_text import entity_name, explanation_text, prefetch_labels
from linked_wikitext.reports.terminal import printable
from linked_wikitext.story.expand import Story

_CONTEXT_CHARACTERS = 45


def explain_text(document: Document, story: Story, words: str, kb: KnowledgeBase) -> Iterator[str]:
    """A paragraph for each place where the words occur whole, in any letter case."""
    prefetch_labels(kb, story.annotations)
    phrase = r"\s+".join(map(re.escape, words.split()))
    for match in re.finditer(rf"(?<!\w){phrase}(?!\w)", document.text, re.IGNORECASE):
        decisions = list(_decisions(document, story, tokens_touching(document, *match.span()), kb))
        nothing = "  nothing was proposed: no link, name, reference or fact fits these words"
        yield "\n".join([*_heading(document, *match.span()), *(decisions or [nothing]), ""])


def _heading(document: Document, start: int, end: int) -> tuple[str, str]:
    text = document.text
    before = text[max(start - _CONTEXT_CHARACTERS, 0) : start]
    context = f"{before}[{text[start:end]}]{text[end : end + _CONTEXT_CHARACTERS]}"
    place = style(f"{printable(document.title)}, character {start}", bold=True)
    return place, f"  …{printable(' '.join(context.split()))}…"


def _decisions(document: Document, story: Story, span: Span, kb: KnowledgeBase) -> Iterator[str]:
    def touches(mention: Mention) -> bool:
        return mention.start < span[1] and span[0] < mention.end

    for mention, annotation in zip(story.mentions, story.annotations, strict=True):
        if touches(mention):
            yield f"  {style('kept', fg='green')}     {_proposal(document, mention, kb)}"
            for pair in annotation.explanations:
                yield f"           because: {explanation_text(kb, *pair)}"
    for rejection in story.rejections:
        if touches(rejection.mention):
            yield f"  {style('dropped', fg='red')}  {_proposal(document, rejection.mention, kb)}"
            if rejection.fact:
                yield f"           fact: {explanation_text(kb, *rejection.fact)}"
            yield f"           rule: {rejection.rule}"


def _proposal(document: Document, mention: Mention, kb: KnowledgeBase) -> str:
    words = printable(" ".join(document.text_of(mention.start, mention.end).split()))
    meaning = f" as {entity_name(kb, mention.id)}" if mention.id else ""
    score = f", score {mention.score:.2f}" if mention.source == "NEL" else ""
    return f'"{words}"{meaning}, from {mention.source} ({mention.proposer}{score})'
