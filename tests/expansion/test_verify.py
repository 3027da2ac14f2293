import pytest
from msgspec.structs import replace

from linked_wikitext import Fact
from linked_wikitext.core.graph import Graph
from linked_wikitext.expansion.verify import faults
from tests.world import KB, annotate

RECORD = annotate("[[Ada Lovelace]] left the [[London]] fog. [[London]] slept.")
BORN = Fact("Q7259", "P19", "Q84", (1, 3), (5, 6), 0.5)


@pytest.mark.parametrize(
    ("index", "change", "message"),
    [
        (1, {"span": (2, 6)}, "overlaps"),
        (1, {"span": (5, 9)}, "crosses a sentence end"),
        (1, {"span": (4, 5)}, "bare article"),
        (0, {"id": "P19", "parent_id": ("P19",)}, "no item, date or quantity"),
        (1, {"relation": ("P20",)}, "the knowledge base lacks"),
        (1, {"parent_id": ("Q46633",)}, "not mentioned before"),
        (1, {"relation": ("P19", "P19"), "parent_id": ("Q7259", "Q7259")}, "twice"),
        (1, {"relation": ("@@REFLEXIVE@@",)}, "another entity"),
        (1, {"relation": ("@@NEW@@", "P19"), "parent_id": ("Q84", "Q7259")}, "both new and"),
        (2, {"relation": ("@@NEW@@",), "parent_id": ("Q84",)}, "new although"),
    ],
)
def test_each_kind_of_fault_is_found(index, change, message):
    annotations = list(RECORD.annotations)
    annotations[index] = replace(annotations[index], **change)
    broken = replace(RECORD, annotations=tuple(annotations))
    assert any(message in fault for fault in faults(broken, Graph(KB, 100)))


def test_a_reverse_edge_past_the_cap_does_not_exist():
    record = annotate("[[London]] bore [[Charles Babbage]].")
    assert list(faults(record, Graph(KB, 2))) == []
    assert len(list(faults(record, Graph(KB, 1)))) == 1


def test_offsets_must_point_at_their_tokens():
    [fault] = faults(replace(RECORD, text=" " + RECORD.text), Graph(KB, 100))
    assert "not the text at its offsets" in fault


@pytest.mark.parametrize(
    ("fact", "message"),
    [
        (BORN, None),
        (replace(BORN, relation="P20"), "the knowledge base lacks"),
        (Fact("Q84", "P19", "Q7259", (5, 6), (1, 3), 0.5), "the knowledge base lacks"),
        (Fact("Q84", "R:P19", "Q7259", (5, 6), (1, 3), 0.5), "own direction"),
        (replace(BORN, subject_span=(1, 2)), "no annotation of Q7259 at [1, 2]"),
        (replace(BORN, object_span=(1, 3)), "no annotation of Q84 at [1, 3]"),
        (replace(BORN, score=1.5), "not from 0 to 1"),
        (replace(BORN, score=0.499), "under the threshold of 0.5"),
    ],
)
def test_a_stated_fact_is_an_edge_between_annotations_with_a_fit_score(fact, message):
    found = list(faults(replace(RECORD, facts=(fact,)), Graph(KB, 100), fact_threshold=0.5))
    assert [message in fault for fault in found] == ([True] if message else [])
