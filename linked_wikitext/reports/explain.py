"""Every decision about some words of a document, as the annotator recorded it."""

from collections import defaultdict
from collections.abc import Iterator

from click import style
from msgspec.structs import replace

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import Fact, Record, to_record
from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.spans import tokens_touching
from linked_wikitext.expansion.expand import Expansion
from linked_wikitext.reports.annotated_text import entity_name, explanation_text, prefetch_labels
from linked_wikitext.reports.sentences import phrase_pattern
from linked_wikitext.reports.weighing import watching, weighing
from linked_wikitext.util.printable import one_line, printable

_CONTEXT_CHARACTERS = 45


def explain_text(
    document: Document, annotator: DocumentAnnotator, words: str, fact_threshold: float
) -> list[str]:
    """A paragraph for each place where the words occur whole, in any letter case."""
    if not (matches := list(phrase_pattern(words).finditer(document.text))):
        return []
    with watching(annotator) as choices:
        document, expansion = annotator.trace(document)
    record, kb = to_record(document, expansion.annotations), annotator.graph.kb
    record = replace(record, facts=tuple(annotator.weigh(record)))
    prefetch_labels(kb, record)
    facts, paragraphs = _facts_by_mention(record), []
    choices_at = defaultdict(list)
    for number, choice in enumerate(choices):
        for position in range(*choice.span):
            choices_at[position].append(number)
    for match in matches:
        span = tokens_touching(document, *match.span())
        decisions = list(_decisions(document, expansion, facts, fact_threshold, span, kb))
        for number in sorted({n for position in range(*span) for n in choices_at[position]}):
            decisions += weighing(choices[number], document, kb)
        nothing = "  nothing was proposed: no link, name, reference or fact fits these words"
        paragraphs.append(
            "\n".join([*_heading(document, *match.span()), *(decisions or [nothing]), ""])
        )
    return paragraphs


def _facts_by_mention(record: Record) -> list[list[Fact]]:
    """For each annotation, the facts that it is an end of, likeliest first."""
    by_span: defaultdict[Span, list[Fact]] = defaultdict(list)
    for fact in sorted(record.facts, key=lambda fact: -fact.score):
        for span in fact.spans:
            by_span[span].append(fact)
    return [by_span[annotation.span] for annotation in record.annotations]


def _heading(document: Document, start: int, end: int) -> tuple[str, str]:
    text = document.text
    before = text[max(start - _CONTEXT_CHARACTERS, 0) : start]
    context = f"{before}[{text[start:end]}]{text[end : end + _CONTEXT_CHARACTERS]}"
    place = style(f"{printable(document.title)}, character {start}", bold=True)
    return place, f"  …{one_line(context)}…"


def _decisions(
    document: Document,
    expansion: Expansion,
    facts: list[list[Fact]],
    fact_threshold: float,
    span: Span,
    kb: KnowledgeBase,
) -> Iterator[str]:
    def touches(mention: Mention) -> bool:
        return mention.start < span[1] and span[0] < mention.end

    for mention, annotation, weighed in zip(
        expansion.mentions, expansion.annotations, facts, strict=True
    ):
        if touches(mention):
            proposal = _proposal(document, mention, annotation.score, kb)
            yield f"  {style('kept', fg='green')}     {proposal}"
            for pair in annotation.explanations:
                yield f"           because: {explanation_text(kb, *pair)}"
            yield from (f"           {_verdict(fact, fact_threshold, kb)}" for fact in weighed)
    for rejection in expansion.rejections:
        if touches(mention := rejection.mention):
            score = mention.score if mention.source == "NEL" else None
            yield f"  {style('dropped', fg='red')}  {_proposal(document, mention, score, kb)}"
            if rejection.fact:
                yield f"           fact: {explanation_text(kb, *rejection.fact)}"
            yield f"           rule: {rejection.rule}"


def _verdict(fact: Fact, threshold: float, kb: KnowledgeBase) -> str:
    edge = f"{explanation_text(kb, fact.relation, fact.subject)}, {entity_name(kb, fact.object)}"
    if fact.score >= threshold:
        return f"stated: {edge} (score {fact.score:g})"
    return f"not stated: {edge} (score {fact.score:g}, under {threshold:g})"


def _proposal(document: Document, mention: Mention, score: float | None, kb: KnowledgeBase) -> str:
    words = one_line(document.text_of(mention.start, mention.end))
    meaning = f" as {entity_name(kb, mention.id)}" if mention.id else ""
    sureness = "" if score is None else f", score {score:.2f}"
    return f'"{words}"{meaning}, from {mention.source} ({mention.proposer}{sureness})'
