"""The verdict on a claim that is no edge of the graph. In doubt it is `unknown`."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from linked_wikitext.checking.claims import Verdict
from linked_wikitext.checking.entities import rules_out
from linked_wikitext.checking.mentions import literal_id
from linked_wikitext.checking.proposals import CLEAR_CUE, CLOSE, Proposal, gap_between
from linked_wikitext.checking.usage import usage_of, values_of
from linked_wikitext.checking.values import Agreement, compare
from linked_wikitext.core.corpus import Annotation, Record
from linked_wikitext.core.facts import kind_of
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import singular
from linked_wikitext.stated.candidates import CandidateFact
from linked_wikitext.stated.question import relation_words
from linked_wikitext.util.words import words

_MOST_WITH_SEVERAL = 0.15
_TAKING_MANY = words("""
    alias alumni award cast child children category genre include ingredient keyword member
    occupation participant related sibling starring tag
""")
_OF_FORMER_VALUES = words("""
    earlier ex former formerly initially once originally previous previously until
""")
_EMPTY_WORDS = words("a an has id is name the was")
_OF_ANOTHER_VALUE = words("also another co")
_HEDGES = words("""
    about above after almost approximately around before below between by c. ca. circa estimated
    least most nearly over roughly since some than under until up ~
""")
_REACH = 8


class Ruling(NamedTuple):
    verdict: Verdict
    relation: str
    object: str
    """A supported claim has the graph's relation and value, and any other the text's."""


def verdict_on(
    proposal: Proposal,
    record: Record,
    graph: Graph,
    in_sentence: Sequence[Annotation],
    facts: Container[tuple[str, str]],
) -> Ruling:
    """`facts` has the subject and the relation of each fact that the text states."""
    (subject, relation, tail, _), written = proposal.candidate, proposal.written
    said = literal_id(written) if written else tail.id
    for other in graph.view(subject.id).relations_to.get(tail.id, ()):
        if _are_synonyms(graph, relation, other):
            return Ruling("supported", other, tail.id)
    values = values_of(graph, subject.id).get(relation, ())
    if written:
        # A work appears in one country a year before it does in another.
        years_apart = 1 if relation in graph.schema.occurrences else 0
        agreements = {compare(written, each, years_apart): each for each in values}
        if Agreement.SAME in agreements:
            return Ruling("supported", relation, agreements[Agreement.SAME])
        is_hedged = not _HEDGES.isdisjoint(_words_before(record, tail.span[0], 2)[-1:])
        differs = agreements.keys() == {Agreement.DIFFERENT} and not is_hedged
        # A value that agrees with another of the subject's facts is surely about that one.
        differs = differs and tail.id not in graph.view(subject.id).relations_to_literals
    else:
        differs = len(values) == 1 and rules_out(graph, relation, tail.id, values[0])
    # A sentence that also names the graph's value adds to it, as `Honolulu, Hawaii` does.
    is_instead = differs and not any(each.id in values for each in in_sentence)
    if (
        is_instead
        and takes_one_value(graph, relation)
        and _is_direct(proposal, record, graph, in_sentence, (subject.id, relation) in facts)
        and not _is_aside(record, proposal.candidate)
    ):
        return Ruling("contradicted", relation, said)
    return Ruling("unknown", relation, said)


def _are_synonyms(graph: Graph, one: str, other: str) -> bool:
    """A graph may have one relation twice, under labels that differ by an empty word."""
    first, second = (set(relation_words(graph.kb, each).split()) for each in (one, other))
    return first - _EMPTY_WORDS == second - _EMPTY_WORDS


def takes_one_value(graph: Graph, relation: str) -> bool:
    """The schema says so, or an own graph gives hardly any subject a second value."""
    schema, usage = graph.schema, usage_of(graph)
    if relation in (schema.single_valued or ()):
        return True
    if not schema.is_own or relation in (schema.type_relation, schema.subclass_relation):
        return False
    label = relation_words(graph.kb, relation).split()
    is_count = "quantity" in usage.kinds.get(relation, ())
    if not is_count and not _TAKING_MANY.isdisjoint(
        singular(word).removesuffix("ed") for word in label
    ):
        return False
    subjects = usage.subjects[relation]
    return subjects > 0 and usage.with_several[relation] <= _MOST_WITH_SEVERAL * subjects


def _is_direct(
    proposal: Proposal,
    record: Record,
    graph: Graph,
    in_sentence: Sequence[Annotation],
    agrees_elsewhere: bool,
) -> bool:
    """Say whether the sentence gives this value to this very subject, beyond much doubt."""
    subject, _, tail, _ = proposal.candidate
    is_worded, is_close = proposal.cue >= CLEAR_CUE, gap_between(subject, tail) <= CLOSE
    # In `King Kong (1976)`, the year says which of several namesakes is meant.
    is_qualifier = record.tokens[subject.span[1] : tail.span[0]] == ("(",)
    if is_qualifier or not (subject in in_sentence or (is_worded and not graph.policy.needs_cue)):
        return False
    # A text that knows the graph's value seldom means to give another.
    if agrees_elsewhere and not (is_worded and is_close):
        return False
    if not graph.policy.needs_cue:
        return True
    # In Wikidata a name in passing is often a namesake's, so the sentence must be about it.
    first = next(each for each in in_sentence if kind_of(each.id) == "entity")
    if tail.span < subject.span:
        return is_worded and is_close and first in (subject, tail)
    # `Jaws is a 1985 film` needs no word for its relation.
    is_defining = is_close and record.tokens[tail.span[0] - 1] in ("a", "an")
    return subject == first and (is_worded or is_defining)


def _is_aside(record: Record, candidate: CandidateFact) -> bool:
    """Say whether the words give a former value, or one more beside the usual one."""
    start, end = candidate.object.span
    before = _words_before(record, start, _REACH)
    after = [each.lower() for each in record.tokens[end : end + _REACH // 2]]
    is_former = not _OF_FORMER_VALUES.isdisjoint([*before, *after]) or "used to" in " ".join(before)
    return is_former or not _OF_ANOTHER_VALUE.isdisjoint(before[-4:])


def _words_before(record: Record, position: int, count: int) -> list[str]:
    return [each.lower() for each in record.tokens[max(position - count, 0) : position]]
