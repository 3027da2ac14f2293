"""A record a sentence at a time, each with its mentions and the facts that it states."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from linked_wikitext.core.corpus import END, START, Annotation, Fact, Record
from linked_wikitext.core.document import Span


@dataclass(slots=True)
class Sentence:
    record: Record
    number: int
    span: Span
    """The span covers the sentence's words, without markers."""
    annotations: list[Annotation] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.record.text_of(self.span) if self.span[0] < self.span[1] else ""

    def characters(self, span: Span) -> Span | None:
        """Where a token span lies in `text`. None for one that starts in an earlier sentence."""
        if span[0] < self.span[0]:
            return None
        end = len(self.record.text_of((self.span[0], span[1])))
        return end - len(self.record.text_of(span)), end


def phrase_pattern(words: str) -> re.Pattern[str]:
    """The pattern finds the words whole and in a row, in any letter case and spacing."""
    phrase = r"\s+".join(map(re.escape, words.split()))
    return re.compile(rf"(?<!\w){phrase}(?!\w)", re.IGNORECASE)


def sentences_of(record: Record) -> list[Sentence]:
    """A fact belongs to the sentence that holds its later end."""
    tokens, ends = record.tokens, record.sentence_ends()
    if tokens and tokens[-1] != END:
        ends.append(len(tokens))
    starts = [int(tokens[:1] == (START,)), *(end + 1 for end in ends)]
    sentences = [
        Sentence(record, n, span) for n, span in enumerate(zip(starts, ends, strict=False))
    ]
    for annotation in record.annotations:
        sentences[bisect_left(ends, annotation.span[0])].annotations.append(annotation)
    for fact in record.facts:
        sentences[bisect_left(ends, max(fact.spans)[0])].facts.append(fact)
    return sentences
