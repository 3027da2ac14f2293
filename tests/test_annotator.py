import gc
import weakref

import pytest

from linked_wikitext import (
    LinkedWikitextError,
    Settings,
    annotate_text,
    label_of,
    open_kb,
    read_corpus,
    sample_kb,
)
from linked_wikitext.core.document import Mention
from linked_wikitext.core.engines import LINKERS
from linked_wikitext.core.facts import DAY, Date, Entity
from linked_wikitext.core.schema import Schema
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.lang.names import relation_label
from linked_wikitext.mentions.engines import Linker
from tests.memory_kb import MemoryKB
from tests.own_graph import write_graph
from tests.run.builds import lines, receipts, rewritten, write_files, write_pages

BORN, DATE = "http://example.org/ns#birthPlace", "ex:birthDate"
ADA, QUILLBY = "http://example.org/id/Ada_Quill", "q42"
OWN_GRAPH = [
    Entity(BORN, ("birth place",)),
    Entity(DATE, ("birth date",)),
    Entity(
        ADA,
        ("Ada Quill",),
        edges=((BORN, QUILLBY),),
        dates=((DATE, Date("+1815-12-10T00:00:00Z", DAY)),),
    ),
    Entity(QUILLBY, ("Great Quillby",), edges=(("near", "Fen:1"),)),
    Entity("Fen:1", ("Fen",), edges=(("near", "Zürich (far)"),)),
]


class ThirdWordIsLondon(Linker):
    def propose(self, document, editors):
        return [Mention(2, 3, "Q84", "NEL", "third word")]


def test_a_new_linker_takes_one_class_and_one_registry_line(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(LINKERS, "mine", f"{__name__}:ThirdWordIsLondon")
    recipe = write_files(tmp_path, {"r.toml": '[settings]\nlinker = "mine"'}) / "r.toml"
    out, pages = tmp_path / "out", write_pages(tmp_path / "pages", 1)
    call = ("dataset", recipe, "--pages", pages, "--kb", sample_kb_path(), "--out", out)
    cli(*call, "--jobs", 1)
    assert lines(out / "train.jsonl")[0]["annotations"][0]["id"] == "Q84"

    before = receipts(out)
    monkeypatch.setattr(ThirdWordIsLondon, "key", "new weights")
    cli(*call, "--jobs", 1)
    assert ("link", 0) in rewritten(before, out) and ("extract", 0) not in rewritten(before, out)


def test_an_unknown_engine_is_refused_with_the_choices():
    with pytest.raises(LinkedWikitextError, match="one of builtin, stanza, none"):
        Settings(coref="mine")


def test_no_cache_keeps_a_knowledge_base_alive():
    kb = MemoryKB([Entity("Q1", ("Ada Quill",), "Ada Quill", edges=(("P31", "Q5"),))])
    assert annotate_text("Ada Quill left in 1900. She slept.", kb).annotations[0].id == "Q1"
    alive = weakref.ref(kb)
    del kb
    gc.collect()
    assert alive() is None


def test_a_graph_with_ids_of_its_own_goes_from_text_to_a_dataset(cli, tmp_path):
    write_graph(OWN_GRAPH, Schema(relations=frozenset([BORN, DATE, "near"])), tmp_path / "kb")
    text = "Ada Quill was born on 10 December 1815 in Great Quillby."
    record = annotate_text(
        text, open_kb(tmp_path / "kb"), links=[{"start": 0, "end": 9, "id": ADA}]
    )
    assert [(each.id, each.explanations[0]) for each in record.annotations[1:]] == [
        ("T::11::+1815-12-10T00:00:00Z", (DATE, ADA)),
        (QUILLBY, (BORN, ADA)),
    ]

    pages, out = (
        write_files(tmp_path / "pages", {"a.txt": f"Great Quillby is old. {text}"}),
        tmp_path / "out",
    )
    cli("dataset", "--pages", pages, "--kb", tmp_path / "kb", "--out", out, "--jobs", 2)
    cli("verify", out)
    [built] = read_corpus(out)
    assert built.annotations[1].explanations == [(f"R:{BORN}", QUILLBY)]
    own = open_kb(out / "kb")
    assert relation_label(own, f"R:{BORN}") == "reverse birth place"
    assert own.entity(QUILLBY).names == ("Great Quillby",) and not own.entity(OWN_GRAPH[-1].id)
    assert "Ada Quill" in cli("kb", "show", QUILLBY, "--kb", out / "kb").stdout


def test_a_given_id_is_read_as_the_graph_spells_it():
    links = [{"start": 0, "end": 3, "id": "https://www.wikidata.org/wiki/q7259"}]
    record = annotate_text("Ada left.", sample_kb(), id="q7259", links=links)
    assert (record.id, record.annotations[0].id) == ("Q7259", "Q7259")
    with pytest.raises(LinkedWikitextError, match="'doc-1' is no Wikidata item"):
        annotate_text("Ada left.", sample_kb(), id="doc-1")


@pytest.mark.parametrize(
    ("relation", "label"),
    [
        ("R:P19", "reverse place of birth"),
        ("P19:P17", "place of birth: country"),
        ("R:P19:P17", "reverse place of birth: country"),
        ("R:P999999", "R:P999999"),
    ],
)
def test_label_of_names_reverse_and_qualifier_relations(relation, label):
    assert label_of(sample_kb(), relation) == label
