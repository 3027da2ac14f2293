import pytest
from msgspec.structs import replace

from linked_wikitext.core.graph import Graph
from linked_wikitext.story.verify import faults
from tests.world import KB, annotate

RECORD = annotate("[[Ada Lovelace]] left the [[London]] fog. [[London]] slept.")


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
