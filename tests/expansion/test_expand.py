import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack

from linked_wikitext import Settings
from linked_wikitext.annotator import DocumentAnnotator, Linked
from linked_wikitext.core.document import Mention, RawPage, ScoredCluster
from linked_wikitext.core.facts import NEW, REFLEXIVE
from linked_wikitext.core.graph import Graph
from linked_wikitext.expansion.local_graph import LocalGraph
from linked_wikitext.expansion.verify import faults
from linked_wikitext.inputs.own_text import text_document
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.run.shards.rows import COREF
from tests.memory_kb import MemoryKB
from tests.world import KB, annotate, found, item


def last_explanations(text, **settings):
    return annotate(text, **settings).annotations[-1].explanations


def test_a_repeat_comes_first_and_then_the_nearest_parent():
    text = "[[London]] bore [[Ada Lovelace]] and [[Charles Babbage]], so [[London]] won."
    assert last_explanations(text) == [(REFLEXIVE, "Q84"), ("P19", "Q46633"), ("P19", "Q7259")]


def test_the_cap_decides_whether_an_edge_can_be_followed_backwards():
    text = "[[London]] bore [[Charles Babbage]]."
    assert last_explanations(text, max_incoming=2) == [("R:P19", "Q84")]
    assert last_explanations(text, max_incoming=1) == [(NEW, "Q46633")]


def test_a_window_forgets_parents():
    text = "[[Ada Lovelace]] never once left old [[London]]"
    assert last_explanations(text, window=5) == [("P19", "Q7259")]
    assert last_explanations(text, window=4) == [(NEW, "Q84")]


def test_a_string_matches_only_the_tail_of_an_earlier_entity():
    assert found("[[Hill Farm]] is in Quiet Little Place.", source="KG", linker="none") == [
        ("Quiet Little Place", "Q777")
    ]
    assert found("We left Quiet Little Place for [[Hill Farm]].", source="KG", linker="none") == []
    assert found("In [[Germany]] we met two German nurses.", source="KG", linker="none") == []


def test_an_editors_link_is_never_overwritten_even_when_it_does_not_resolve():
    assert found("[[Ada Lovelace]] left [[York|London]] and [[Nowhere|London]].")[1:] == [
        ("London", "Q42462")
    ]


def test_a_link_on_a_bare_article_or_on_punctuation_is_dropped():
    assert found("[[London|The]] place won[[York|.]]") == []


def outside(sentences, **fields):
    record = {"title": "Notes", "tokens": [sentence.split() for sentence in sentences], **fields}
    document = read_document(RawPage("notes", "json", json.dumps(record).encode()))
    annotated = DocumentAnnotator(KB, Settings()).annotate(document)
    return [(annotated.text_of(each.span), each.id, each.source) for each in annotated.annotations]


def test_an_outside_cluster_does_not_swallow_a_whole_phrase():
    mentions = outside(
        ["The tall mayor of York spoke .", "He left ."],
        entities=[["Q42462", 4, 5]],
        clusters=[[[0, 4], [7, 7]]],
    )
    assert mentions == [("York", "Q42462", "WIKI")]


def test_outside_linkers_and_resolvers_feed_the_annotator():
    mentions = outside(
        ["Ada left Leeds", "We saw her and the"],
        nel=[
            {"start": 0, "end": 1, "label": "Ada_Lovelace", "score": 0.9},
            {"start": 2, "end": 3, "label": "York", "score": 0.4},
        ],
        clusters=[[[0, 0], [5, 5], [7, 7]]],
    )
    assert mentions == [("Ada", "Q7259", "NEL"), ("her", "Q7259", "COREF")]


_IDS = st.integers(1, 40).map("Q{}".format)


@given(
    st.dictionaries(_IDS, st.sets(st.tuples(st.sampled_from(["P1", "P2"]), _IDS), max_size=45)),
    st.lists(_IDS, max_size=25),
    st.integers(0, 3),
    st.none() | st.integers(1, 6),
)
def test_explanations_are_exactly_the_edges_of_the_rule(edges, mentioned, cap, window):
    kb = MemoryKB(
        item(
            head,
            head,
            edges=[f"{relation} {tail}" for relation, tail in sorted(tails) if tail != head],
        )
        for head, tails in edges.items()
    )
    graph = Graph(kb, cap)
    local = LocalGraph(graph, window)
    for position, identifier in enumerate(mentioned):
        parents = list(dict.fromkeys(reversed(mentioned[:position][-(window or 99) :])))
        expected = [(REFLEXIVE, identifier)] * (identifier in parents) + [
            (relation, parent)
            for parent in parents
            for relation, tail in graph.edges(parent)
            if tail == identifier
        ]
        assert local.explain(identifier, position) == expected
        local.add(identifier, position + 1)


_PIECES = [
    "[[Ada Lovelace]]", "[[London]]", "[[Nowhere|the]]", "[[York|.]]", "Lovelace", "London", "The",
    "the", "city", "She", "it", "of", "born", "in", "1815", "10 December 1815", "3.2 million",
    "population", "German", "General", "van", "(", ")", "–", "-", ",", ".", '"', "'s", "\n\n", "5",
    "was", "a", "poet", "ESA", "&", "USS",
]  # fmt: skip


@pytest.mark.parametrize("title", [None, "Ada Lovelace", "London", "(", ", x"])
@given(st.lists(st.sampled_from(_PIECES), max_size=30), st.none() | st.integers(1, 9))
def test_whatever_the_text_the_record_verifies(title, pieces, window):
    record = annotate(" ".join([*pieces, "Ada"]), title, window=window)
    assert list(faults(record, Graph(KB, Settings().max_incoming), window)) == []


@pytest.mark.parametrize(
    ("name", "cluster", "scores"),
    [
        (("NEL", 0.81234), ((0, 1), (2, 3)), [0.812, 0.812]),
        (("NEL", 0.8), ScoredCluster(((0, 1), (2, 3)), (1.0, 0.6)), [0.8, 0.6]),
        (("NEL", 0.8), ScoredCluster(((0, 1), (2, 3)), (1.0, 0.9)), [0.8, 0.8]),
        (("WIKI", 1.0), ScoredCluster(((0, 1), (2, 3)), (1.0, 0.0)), [None, 0.0]),
        (("WIKI", 1.0), ((0, 1), (2, 3)), [None, None]),
    ],
)
def test_a_reference_scores_no_higher_than_its_name_or_its_resolver_says(name, cluster, scores):
    source, score = name
    linked = Linked(
        text_document("Ada says she sang."), (Mention(0, 1, "Q7259", source, "", score),)
    )
    stored = msgpack.decode(msgpack.encode((0, (cluster,))), type=COREF.row_type)[1]
    expansion = DocumentAnnotator(KB, Settings()).expand(linked, stored)
    assert [each.score for each in expansion.annotations] == scores


def test_a_link_that_leads_to_no_item_is_kept_with_its_title():
    record = annotate("We left. [[London]] has [[Nowhere Lane|a lane]].")
    [link] = record.unresolved_links
    assert (record.text_of(link.span), link.title) == ("a lane", "Nowhere Lane")
    assert (record.link_count, record.resolved_link_count) == (2, 1)
