"""From a document to its claims."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.checking.claims import CheckResult, Claim, Verdict
from linked_wikitext.checking.mentions import AllMentions, all_mentions
from linked_wikitext.checking.proposals import CLEAR_CUE, Proposal, Proposer, words_near
from linked_wikitext.checking.usage import values_of
from linked_wikitext.checking.verdicts import verdict_on
from linked_wikitext.checking.wording import match
from linked_wikitext.core.corpus import START, Fact, Record, to_record
from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.formats import CLAIMS
from linked_wikitext.stated.builtin import FOLDER, predicate_for
from linked_wikitext.stated.candidates import CandidateFact, find_candidates
from linked_wikitext.stated.model import Answer, load_model
from linked_wikitext.stated.question import ask
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.words import words

LEAST_SCORE = 0.8
"""Far fewer claims are stated than edges are, so a claim or a denial needs this much."""

_NEGATIONS = words("cannot denied denies false n't n’t neither never no nor not untrue")
_MOST_GRAPH_OBJECTS = 16


class Finding(NamedTuple):
    fact: Fact
    verdict: Verdict
    denied: bool = False


class Checked(NamedTuple):
    record: Record
    """It has every mention that a claim rests on, and one fact for each claim, in order."""
    result: CheckResult

    @classmethod
    def of_failure(cls, title: str, reason: str) -> "Checked":
        result = CheckResult(title=title, claims=(), error=reason, version=CLAIMS.version)
        return cls(Record(title=title, tokens=(START,)), result)


class Checker:
    def __init__(self, annotator: DocumentAnnotator) -> None:
        if annotator.settings.judge == "none":
            raise LinkedWikitextError(
                "A check needs a judge to read the claims. Leave --judge out."
            )
        self._annotator, self._graph = annotator, annotator.graph

    def check(self, document: Document) -> Checked:
        if not document.tokens:
            result = CheckResult(title=document.title, claims=(), version=CLAIMS.version)
            return Checked(to_record(document, ()), result)
        document, expansion = self._annotator.trace(document)
        annotated = self._annotator.judge(to_record(document, expansion.annotations))
        record, values = all_mentions(document, expansion.annotations)
        record = replace(record, facts=annotated.facts)
        sentences = _sentences(record)
        proposer = Proposer(AllMentions(record, values), self._graph)
        findings = [
            *(Finding(fact, "supported") for fact in record.facts),
            *self._denials(annotated, sentences),
            *self._beyond_edges(record, list(proposer.proposals()), sentences),
        ]
        distinct: dict[tuple[object, ...], Finding] = {}
        for each in findings:
            place = sentences[max(each.fact.spans)[0]]
            key = place, each.fact.subject, each.fact.relation, each.fact.object
            distinct.setdefault(key, each)
        findings = sorted(distinct.values(), key=lambda each: max(each.fact.spans))
        result = CheckResult(
            title=record.title,
            claims=tuple(self._claim(record, each, sentences) for each in findings),
            crowded_sentences=proposer.crowded_sentences,
            version=CLAIMS.version,
        )
        return Checked(_with_findings(record, annotated, findings), result)

    def _answers(self, record: Record, candidates: Sequence[CandidateFact]) -> list[Answer]:
        predicates = (predicate_for(self._graph, each.relation) for each in candidates)
        questions = [ask(record, *pair) for pair in zip(candidates, predicates, strict=True)]
        return load_model(FOLDER).answers(questions) if questions else []

    def _denials(self, record: Record, sentences: list[Span]) -> Iterator[Finding]:
        """A denial needs a word that denies, and a word for the relation that it denies."""
        negative = {
            sentences[n] for n, word in enumerate(record.tokens) if word.lower() in _NEGATIONS
        }
        candidates = [
            each
            for each in (find_candidates(record, self._graph) if negative else ())
            if sentences[max(each.subject.span, each.object.span)[0]] in negative
            and self._is_worded(record, each)
        ]
        for each, answer in zip(candidates, self._answers(record, candidates), strict=True):
            if answer.denied >= LEAST_SCORE:
                yield Finding(_fact(each, each.object.id, answer.denied), "contradicted", True)

    def _is_worded(self, record: Record, candidate: CandidateFact) -> bool:
        ends = sorted((candidate.subject, candidate.object), key=lambda each: each.span)
        return match(self._graph, candidate.relation, words_near(record, *ends)) >= CLEAR_CUE

    def _beyond_edges(
        self, record: Record, proposals: list[Proposal], sentences: list[Span]
    ) -> Iterator[Finding]:
        """Two mentions make one claim. Of synonyms, the subject's own relation is the one."""
        answers = self._answers(record, [each.candidate for each in proposals])
        by_pair = defaultdict(list)
        for proposal, answer in zip(proposals, answers, strict=True):
            subject, relation, tail, _ = proposal.candidate
            if answer.stated >= LEAST_SCORE:
                is_own = relation in values_of(self._graph, subject.id)
                rank = is_own, answer.stated * proposal.prior
                by_pair[frozenset((subject.span, tail.span))].append((rank, answer, proposal))
        named = defaultdict(list)
        for each in record.annotations:
            named[sentences[each.span[0]]].append(each)
        explained = {fact.object_span for fact in record.facts}
        stated = {(fact.subject, fact.relation) for fact in record.facts}
        best = [max(found, key=itemgetter(0)) for found in by_pair.values()]
        for _, answer, proposal in sorted(best, key=itemgetter(0), reverse=True):
            subject, _, tail, _ = proposal.candidate
            ruling = verdict_on(
                proposal,
                record,
                self._graph,
                named[sentences[max(subject.span, tail.span)[0]]],
                stated,
            )
            # An object that a better claim explains is seldom that of a fact which the graph lacks.
            if ruling.verdict != "unknown" or tail.span not in explained:
                explained.add(tail.span)
                candidate = proposal.candidate._replace(relation=ruling.relation)
                yield Finding(_fact(candidate, ruling.object, answer.stated), ruling.verdict)

    def _claim(self, record: Record, finding: Finding, sentences: list[Span]) -> Claim:
        fact, offsets = finding.fact, record.offsets or ()

        def characters(span: Span) -> Span:
            return offsets[span[0]][0], offsets[span[1] - 1][1]

        sentence = sentences[max(fact.spans)[0]]
        edges = self._graph.forward_edges(fact.subject)
        values = [tail for relation, tail in edges if relation == fact.relation]
        return Claim(
            verdict=finding.verdict,
            subject=fact.subject,
            relation=fact.relation,
            object=fact.object,
            graph_objects=tuple(sorted(values, key=fact.object.__ne__)[:_MOST_GRAPH_OBJECTS]),
            denied=finding.denied,
            sentence=record.text_of(sentence),
            sentence_offsets=characters(sentence),
            subject_offsets=characters(fact.subject_span),
            object_offsets=characters(fact.object_span),
            score=fact.score,
        )


def _sentences(record: Record) -> list[Span]:
    """Return, for each token, the span of its sentence's words."""
    spans: list[Span] = [(0, 0)]
    for end in record.sentence_ends():
        spans += [(len(spans), end)] * (end + 1 - len(spans))
    return spans


def _fact(candidate: CandidateFact, said: str, score: float) -> Fact:
    subject, relation, tail, _ = candidate
    return Fact(subject.id, relation, said, subject.span, tail.span, round(score, 3))


def _with_findings(record: Record, annotated: Record, findings: list[Finding]) -> Record:
    """Keep only those added mentions that are claims' objects, each with the id that it claims."""
    said = {each.fact.object_span: each.fact.object for each in findings}
    known = {each.span for each in annotated.annotations}
    annotations = tuple(
        each
        if each.span in known
        else replace(each, id=said[each.span], parent_id=(said[each.span],))
        for each in record.annotations
        if each.span in known or each.span in said
    )
    return replace(record, annotations=annotations, facts=tuple(each.fact for each in findings))
