from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.graph import Graph
from linked_wikitext.stated.candidates import MAX_TOKENS_BETWEEN, find_candidates
from tests.stated.world import BORN, KB
from tests.world import annotate

GRAPH = Graph(KB, 100)
PIECES = ["[[Mara Voss]]", "[[Ulm]]", "[[France]]", "[[Spain]]", "She", "1901", "met", ",", "."]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map(lambda each: " ".join(["A", *each]))


def candidates(text, title=None):
    record = annotate(text, title, KB, judge="none")
    return [
        (record.text_of(each.subject.span), each.relation, record.text_of(each.object.span))
        for each in find_candidates(record, GRAPH)
    ]


def test_an_edge_keeps_its_direction_whichever_end_comes_first():
    expected = [("Mara Voss", "P19", "Ulm"), ("Mara Voss", "P20", "Ulm")]
    assert candidates(BORN) == candidates("[[Ulm]] is proud of [[Mara Voss]].") == expected


def test_dates_qualifiers_and_pronouns_are_ends():
    found = candidates("[[Mara Voss]] was born in 1901. She became [[Mayor|mayor]] in 1950.")
    assert ("Mara Voss", "P569", "1901") in found
    assert {("She", "P39", "mayor"), ("She", "P39:P580", "1950")} <= set(found)


def test_only_an_articles_subject_is_implied_in_a_later_paragraph():
    text = "[[Mara Voss]] met [[Jon Reed]].\n\nBorn in [[Ulm]], far away."
    assert ("Mara Voss", "P19", "Ulm") in candidates(text, "Mara Voss")
    assert ("Mara Voss", "P19", "Ulm") not in candidates(text, "Jon Reed") + candidates(text)


def test_only_news_reaches_back_into_its_paragraph():
    assert len(candidates("[[Mara Voss]] was a chemist. The birthplace was [[Ulm]].")) == 2
    assert candidates(f"{BORN} [[Ulm]] is small.") == candidates(BORN)


def test_ends_that_lie_far_apart_are_no_pair():
    assert candidates(f"[[Mara Voss]]{' and' * MAX_TOKENS_BETWEEN} [[Ulm]].")
    assert not candidates(f"[[Mara Voss]]{' and' * (MAX_TOKENS_BETWEEN + 1)} [[Ulm]].")


def test_a_sentence_of_many_mentions_gives_linearly_many():
    assert len(candidates("[[France]] , [[Spain]] , " * 200)) == 4 * 399


@given(TEXTS)
def test_each_is_an_edge_of_the_graph_whose_later_end_is_in_its_sentence(text):
    record = annotate(text, "Mara Voss", KB, judge="none")
    bounds, found = [0, *record.sentence_ends()], list(find_candidates(record, GRAPH))
    assert len(set(found)) == len(found)
    for head, relation, tail, sentence in found:
        assert GRAPH.has_edge(head.id, relation, tail.id) and not relation.startswith("R:")
        assert bounds[sentence] < max(head.span, tail.span)[0] < bounds[sentence + 1]
