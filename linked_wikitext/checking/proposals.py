"""The few claims beyond the graph's edges that are worth putting to the judge."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from linked_wikitext.checking.mentions import AllMentions, Written
from linked_wikitext.checking.usage import (
    Trait,
    arriving_relations,
    own_relations,
    traits_of,
    usage_of,
    values_of,
)
from linked_wikitext.checking.wording import match, nearest_relations
from linked_wikitext.core.corpus import Annotation, Record
from linked_wikitext.core.facts import Kind, is_string_value, kind_of
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS
from linked_wikitext.lang.written import WrittenDate
from linked_wikitext.stated.candidates import CandidateFact, mention_pairs

MOST_MENTIONS = 24
"""A sentence with more mentions is crowded: it gets no more questions than one with this many."""
_QUESTIONS_A_MENTION, _QUESTIONS_A_PAIR, _NEAREST_MENTIONS = 1.5, 2, 8
_LEAST_PRIOR, _LEAST_FOR_NEW_RELATION = 0.12, 0.3
CLEAR_CUE, _FAINT_CUE = 0.6, 0.3
CLOSE = 6
"""Two mentions with at most this many tokens between them need no word for their relation."""
_WORDS_BEFORE, _WORDS_BETWEEN, _WORDS_AFTER = 4, 8, 4
_UNSEEN_FIT, _NO_CUE, _ALREADY_EXPLAINED, _FAR = 0.15, 0.25, 0.4, 0.4


class Proposal(NamedTuple):
    prior: float
    """This only ranks the proposals. It is no probability."""
    candidate: CandidateFact
    written: Written | None
    """This is the reading of the object, where that is a date or an amount."""
    cue: float
    """This says how well the words near the two match the relation's names, from 0 to 1."""


class Proposer:
    def __init__(self, mentions: AllMentions, graph: Graph) -> None:
        self._record, self._values, self._graph = mentions.record, mentions.values, graph
        self._usage = usage_of(graph)
        self._joined = {frozenset(fact.spans) for fact in mentions.record.facts}
        self._explained = {fact.object_span for fact in mentions.record.facts}
        self._stated = {(fact.subject_span, fact.relation) for fact in mentions.record.facts}
        self._starts = [0, *mentions.record.sentence_ends()]
        self.crowded_sentences = 0

    def proposals(self) -> Iterator[Proposal]:
        for _, pairs in groupby(mention_pairs(self._record), itemgetter(2)):
            by_later = [list(group) for _, group in groupby(pairs, lambda pair: pair[1].span)]
            if len(by_later) > MOST_MENTIONS:
                self.crowded_sentences += 1
            found = [
                proposal
                for group in by_later
                # The first is the sentence's opening mention, or the subject that it implies.
                for pair in (group[0], *group[1:][-_NEAREST_MENTIONS:])
                for proposal in self._for_pair(*pair)
            ]
            budget = _QUESTIONS_A_MENTION * min(len(by_later) + 1, MOST_MENTIONS)
            yield from nlargest(round(budget), found, key=itemgetter(0))

    def _for_pair(self, earlier: Annotation, later: Annotation, sentence: int) -> list[Proposal]:
        words = words_near(self._record, earlier, later)
        weight = _FAR if earlier.span[0] < self._starts[sentence] else 1.0
        found = [
            Proposal(weight * prior, CandidateFact(subject, relation, tail, sentence), written, cue)
            for subject, tail in ((earlier, later), (later, earlier))
            if kind_of(subject.id) == "entity" and not is_string_value(subject.id)
            for written in self._readings(tail)
            for relation, prior, cue in self._priors(subject, tail, written, words)
            if weight * prior >= _LEAST_PRIOR
        ]
        return nlargest(_QUESTIONS_A_PAIR, found, key=itemgetter(0))

    def _readings(self, mention: Annotation) -> Sequence[Written | None]:
        is_name = kind_of(mention.id) == "entity"
        return self._values.get(mention.span, [None] if is_name else [])

    def _priors(
        self, subject: Annotation, tail: Annotation, written: Written | None, words: list[str]
    ) -> Iterator[tuple[str, float, float]]:
        """A relation is likely if it suits the subject, suits the object, and fits the words."""
        graph, own = self._graph, values_of(self._graph, subject.id)
        kind: Kind = "entity"
        if written:
            kind = "date" if isinstance(written, WrittenDate) else "quantity"
        arriving = [] if written else arriving_relations(graph, tail.id)
        worded = [relation for word in words for relation in nearest_relations(graph, word)]
        for relation in dict.fromkeys([*own_relations(graph, subject.id), *arriving, *worded]):
            values = own.get(relation, ())
            kinds = {*map(kind_of, values[:8]), *self._usage.kinds.get(relation, ())}
            if tail.id in values or not (kind in kinds or relation in arriving):
                continue
            cue = match(graph, relation, words)
            # Two mentions that state one fact make a second claim only in that claim's own words.
            if frozenset((subject.span, tail.span)) in self._joined and cue < CLEAR_CUE:
                continue
            # Capitals alone show that a name outside the graph is one, so it needs such words too.
            if is_string_value(tail.id) and not graph.kb.entity(tail.id) and cue < CLEAR_CUE:
                continue
            if cue < _FAINT_CUE and gap_between(subject, tail) > CLOSE:
                continue
            prior = _NO_CUE + cue
            if not values:
                prior *= self._fit(subject.id, Trait("subject", relation))
            if not (written or relation in arriving):
                prior *= self._fit(tail.id, Trait("object", relation))
            if tail.span in self._explained or (subject.span, relation) in self._stated:
                prior *= _ALREADY_EXPLAINED
            if values or prior >= _LEAST_FOR_NEW_RELATION:
                yield relation, prior, cue

    def _fit(self, identifier: str, wanted: Trait) -> float:
        """A name outside the graph has no traits, and so suits every relation halfway."""
        traits = traits_of(self._graph, identifier)
        return max(self._usage.fit(traits, wanted) ** 0.5, _UNSEEN_FIT) if traits else 0.5


def gap_between(one: Annotation, other: Annotation) -> int:
    return max(one.span[0], other.span[0]) - min(one.span[1], other.span[1])


def words_near(record: Record, earlier: Annotation, later: Annotation) -> list[str]:
    """Return the content words that could name a relation between two mentions."""
    tokens, (start, end) = record.tokens, later.span
    around = (
        *tokens[max(earlier.span[0] - _WORDS_BEFORE, 0) : earlier.span[0]],
        *tokens[max(earlier.span[1], start - _WORDS_BETWEEN) : start],
        *tokens[end : end + _WORDS_AFTER],
    )
    lower = dict.fromkeys(each.lower() for each in around if each.isalpha())
    return [word for word in lower if word not in FUNCTION_WORDS]
