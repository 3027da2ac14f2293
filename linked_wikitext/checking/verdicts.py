"""The verdict on a claim that is no edge of the graph. In doubt it is `unknown`."""

from collections.abc import Collection

from linked_wikitext.checking.claims import Verdict
from linked_wikitext.checking.entities import rules_out
from linked_wikitext.checking.proposals import Proposal
from linked_wikitext.checking.usage import usage_of, values_of
from linked_wikitext.checking.values import Agreement, compare
from linked_wikitext.core.corpus import Record
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import singular
from linked_wikitext.stated.candidates import CandidateFact
from linked_wikitext.stated.question import relation_words
from linked_wikitext.util.words import words

_MOST_WITH_SEVERAL = 0.2
_TAKING_MANY = words("""
    alias alumni award cast child children category genre include ingredient keyword member
    occupation participant related sibling starring tag
""")
_OF_FORMER_VALUES = words("""
    earlier ex former formerly initially once originally previous previously until
""")
_OF_ANOTHER_VALUE = words("also another co")
_HEDGES = words("""
    about above after almost approximately around before below between by c. ca. circa estimated
    least most nearly over roughly since some than under until up ~
""")
_REACH = 8


def verdict_on(
    proposal: Proposal, record: Record, graph: Graph, in_sentence: Collection[str]
) -> tuple[Verdict, str | None]:
    """Return the verdict, and the graph's value if it supports the claim."""
    (subject, relation, tail, _), written = proposal.candidate, proposal.written
    values = values_of(graph, subject.id).get(relation, ())
    if written:
        # A work appears in one country a year before it does in another.
        years_apart = 1 if relation in graph.schema.occurrences else 0
        agreements = {compare(written, each, years_apart): each for each in values}
        if Agreement.SAME in agreements:
            return "supported", agreements[Agreement.SAME]
        is_hedged = not _HEDGES.isdisjoint(_words_before(record, tail.span[0], 2)[-1:])
        differs = agreements.keys() == {Agreement.DIFFERENT} and not is_hedged
    else:
        differs = len(values) == 1 and rules_out(graph, relation, tail.id, values[0])
    # A sentence that also names the graph's value adds to it, as `Honolulu, Hawaii` does.
    is_instead = differs and not any(each in in_sentence for each in values)
    if (
        is_instead
        and takes_one_value(graph, relation)
        and not _is_aside(record, proposal.candidate)
    ):
        return "contradicted", None
    return "unknown", None


def takes_one_value(graph: Graph, relation: str) -> bool:
    """The schema says so, or an own graph gives hardly any subject a second value."""
    schema, usage = graph.schema, usage_of(graph)
    if relation in (schema.single_valued or ()):
        return True
    if not schema.is_own or relation in (schema.type_relation, schema.subclass_relation):
        return False
    label = relation_words(graph.kb, relation).split()
    is_count = "quantity" in usage.kinds.get(relation, ())
    if not is_count and not _TAKING_MANY.isdisjoint(map(singular, label)):
        return False
    subjects = usage.subjects[relation]
    return subjects > 0 and usage.with_several[relation] <= _MOST_WITH_SEVERAL * subjects


def _is_aside(record: Record, candidate: CandidateFact) -> bool:
    """Say whether the words give a former value, or one more beside the usual one."""
    start, end = candidate.object.span
    before = _words_before(record, start, _REACH)
    after = [each.lower() for each in record.tokens[end : end + _REACH // 2]]
    is_former = not _OF_FORMER_VALUES.isdisjoint([*before, *after]) or "used to" in " ".join(before)
    return is_former or not _OF_ANOTHER_VALUE.isdisjoint(before[-4:])


def _words_before(record: Record, position: int, count: int) -> list[str]:
    return [each.lower() for each in record.tokens[max(position - count, 0) : position]]
