"""The sentences that meet a query, one at a time."""

from collections.abc import Iterable, Iterator

from click import style
from msgspec import Struct

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.document import Span
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.lang.names import label_of
from linked_wikitext.reports.labelled_facts import LabelledFact, labelled, no_facts
from linked_wikitext.reports.sentences import Sentence, phrase_pattern, sentences_of
from linked_wikitext.util.printable import one_line


class LabelledMention(Struct, frozen=True):
    id: str
    label: str
    span: Span | None
    """The span counts the sentence's characters."""


class Hit(Struct, frozen=True, kw_only=True):
    split: str | None
    document: int
    title: str
    url: str | None
    sentence_number: int
    sentence: str
    mentions: list[LabelledMention]
    facts: list[LabelledFact]


class SentenceQuery:
    """All of it must hold. With entities, a relation must have one of them as an end."""

    def __init__(
        self, entities: Iterable[str], relations: Iterable[str], phrases: Iterable[str]
    ) -> None:
        self._entities, self._relations = set(entities), set(relations)
        self._phrases = list(map(phrase_pattern, phrases))

    def hits(self, dataset: Dataset, kb: KnowledgeBase | None) -> Iterator[Hit]:
        has_facts = False
        for split in dataset.splits:
            for number, record in enumerate(dataset.records(split)):
                has_facts |= bool(record.facts)
                for sentence in sentences_of(record) if self._may_match(record) else ():
                    if self._matches(sentence):
                        yield _hit(split if dataset.path.is_dir() else None, number, sentence, kb)
        if self._relations and not has_facts:
            raise no_facts(dataset)

    def lines(self, hit: Hit) -> Iterator[str]:
        """Each sentence is one line, so that grep works. Its wanted facts go under it."""
        yield f"{style(one_line(hit.title) + ':', bold=True)} {one_line(hit.sentence)}"
        for fact in hit.facts:
            if self._wants(fact.subject, fact.relation, fact.object):
                stated = f"{fact.subject_label} | {fact.relation_label} | {fact.object_label}"
                implied = f", {fact.implied} implied" if fact.implied else ""
                yield style(f"    {one_line(stated)}  ({fact.score:.2f}{implied})", fg="green")

    def _may_match(self, record: Record) -> bool:
        """Most documents are turned down whole, which is quicker than cutting them up."""
        return self._entities <= {each.id for each in record.annotations} and self._relations <= {
            fact.relation for fact in record.facts
        }

    def _matches(self, sentence: Sentence) -> bool:
        facts = [f for f in sentence.facts if self._wants(f.subject, f.relation, f.object)]
        about = {each.id for each in sentence.annotations}
        about.update(*((fact.subject, fact.object) for fact in sentence.facts))
        return (
            self._entities <= about
            and self._relations <= {fact.relation for fact in facts}
            and all(phrase.search(sentence.text) for phrase in self._phrases)
        )

    def _wants(self, subject: str, relation: str, tail: str) -> bool:
        return (not self._relations or relation in self._relations) and (
            not self._entities or subject in self._entities or tail in self._entities
        )


def _hit(split: str | None, document: int, sentence: Sentence, kb: KnowledgeBase | None) -> Hit:
    return Hit(
        split=split,
        document=document,
        title=sentence.record.title,
        url=sentence.record.url,
        sentence_number=sentence.number,
        sentence=sentence.text,
        mentions=[
            LabelledMention(each.id, label_of(kb, each.id), sentence.characters(each.span))
            for each in sentence.annotations
        ],
        facts=[labelled(fact, sentence, kb) for fact in sentence.facts],
    )
