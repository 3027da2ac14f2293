"""A stated fact in its sentence's terms, as `search` and the triples export give it."""

from typing import Literal

from msgspec import Struct

from linked_wikitext.core.corpus import Fact
from linked_wikitext.core.document import Span
from linked_wikitext.core.facts import Date, parse_literal
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.lang.en.values import sole_value
from linked_wikitext.lang.names import label_of
from linked_wikitext.lang.written import WrittenDate
from linked_wikitext.reports.sentences import Sentence
from linked_wikitext.util.errors import LinkedWikitextError


class LabelledFact(Struct, frozen=True, kw_only=True):
    """Spans count the sentence's characters. An implied end has none, and its earlier words."""

    subject: str
    subject_label: str
    subject_text: str
    subject_span: Span | None
    relation: str
    relation_label: str
    object: str
    object_label: str
    object_text: str
    object_span: Span | None
    implied: Literal["subject", "object"] | None
    """The end that the sentence does not mention, since an earlier one does."""
    score: float


def labelled(fact: Fact, sentence: Sentence, kb: KnowledgeBase | None) -> LabelledFact:
    subject_span, object_span = map(sentence.characters, fact.spans)
    object_text = sentence.record.text_of(fact.object_span)
    return LabelledFact(
        subject=fact.subject,
        subject_label=label_of(kb, fact.subject),
        subject_text=sentence.record.text_of(fact.subject_span),
        subject_span=subject_span,
        relation=fact.relation,
        relation_label=label_of(kb, fact.relation),
        object=fact.object,
        object_label=label_of(kb, _as_written(fact.object, object_text)),
        object_text=object_text,
        object_span=object_span,
        implied="subject" if not subject_span else "object" if not object_span else None,
        score=fact.score,
    )


def _as_written(identifier: str, text: str) -> str:
    """A sentence that says `1815` does not state the day that the graph knows."""
    date = parse_literal(identifier)
    if isinstance(date, Date) and isinstance(written := sole_value(text), WrittenDate):
        return Date(date.time, min(date.precision, written.precision)).id
    return identifier


def no_facts(dataset: Dataset) -> LinkedWikitextError:
    return LinkedWikitextError(
        f"{dataset.path} lists no stated facts. A corpus of 2019, of linked-wt2 1.0 or made with "
        "--judge none has none. Build it again with a judge, or with a lower --fact-threshold."
    )
