"""The public `Annotator`, alone and inside `datasets` and spaCy."""

import pickle
from itertools import count, islice

import pytest

import linked_wikitext as lw
from linked_wikitext.inputs.sample import sample_kb_path

BORN = "Ada Lovelace was born in London."
TEXTS = ["", "Nothing is named here.", BORN, " \n", "Nintendo is a company in Kyoto."]


@pytest.fixture(scope="module")
def annotator():
    return lw.Annotator(sample_kb_path())


def test_a_path_serves_as_the_knowledge_base(annotator):
    record = annotator(BORN)
    assert [(f.subject, f.relation, f.object) for f in record.facts] == [("Q7259", "P19", "Q84")]
    assert record == lw.annotate_text(BORN, lw.sample_kb())
    assert record == lw.annotate_text(BORN, str(sample_kb_path()))


@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff"])
def test_an_empty_text_gives_an_empty_record(annotator, text):
    record = annotator(text, title="A note")
    assert (record.title, record.text, record.annotations, record.facts) == ("A note", text, (), ())
    assert len(record.tokens) == len(record.offsets) == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stream_gives_each_texts_own_record_in_order(annotator, workers):
    row = {"text": "She was born in London.", "id": "Q7259", "genre": "ignored"}
    expected = [*(lw.annotate_text(text, annotator.kb) for text in TEXTS)]
    expected.append(annotator(row["text"], id=row["id"]))
    assert list(annotator.pipe([*TEXTS, row], batch_size=2, workers=workers)) == expected


def test_an_endless_stream_is_read_as_it_is_needed(annotator):
    records = annotator.pipe(f"Note {number}." for number in count())
    assert [record.text for record in islice(records, 2)] == ["Note 0.", "Note 1."]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([BORN, None], "Text 1: it is NoneType"),
        ([{"body": BORN}], "Text 0: it has no `text`"),
        (BORN, "Put this one in a list"),
    ],
)
def test_a_bad_text_is_named(annotator, texts, message):
    with pytest.raises(lw.LinkedWikitextError, match=message):
        list(annotator.pipe(texts))


def test_a_pickle_is_small_and_names_the_graphs_content(cli, tmp_path):
    pickles = []
    for city in ("Leeds", "York"):
        (tmp_path / "graph.tsv").write_text(f"Acme\theadquarters\t{city}\n")
        cli("kb", "build", tmp_path / "graph.tsv", "--kb", tmp_path / "kb")
        annotator = lw.Annotator(tmp_path / "kb", settings=lw.Settings(judge="none"))
        pickles.append(pickle.dumps(annotator))
        record = annotator(f"Acme is in {city}.")
        assert pickle.loads(pickles[-1])(record.text) == record and len(record.annotations) == 2
        assert pickle.dumps(annotator) == pickles[-1] and len(pickles[-1]) < 1000
    assert pickles[0] != pickles[1]


@pytest.mark.parametrize("processes", [None, 2])
def test_datasets_maps_rows_whose_first_have_no_mention(annotator, processes):
    from datasets import Dataset

    mapped = Dataset.from_dict({"text": TEXTS}).map(
        lambda row: annotator(row["text"]).to_dict(),
        features=lw.record_features(),
        writer_batch_size=1,
        num_proc=processes,
    )
    assert [len(row["annotations"]) for row in mapped][:4] == [0, 0, 2, 0]
    assert mapped[2]["facts"][0]["relation"] == "P19"


def test_the_spacy_component_sets_entities_and_facts(tmp_path):
    import spacy
    from spacy.tokens import DocBin

    nlp = spacy.blank("en")
    nlp.add_pipe("linked_wt2", config={"kb": str(sample_kb_path())})
    nlp.to_disk(tmp_path)
    empty, doc = spacy.load(tmp_path).pipe(["", f"  {BORN}"])
    [doc] = DocBin(store_user_data=True, docs=[doc]).get_docs(nlp.vocab)
    assert [(e.text, e.kb_id_) for e in doc.ents] == [("Ada Lovelace", "Q7259"), ("London", "Q84")]
    [fact] = doc._.facts
    assert doc[slice(*fact["object_span"])].text == "London" and fact["relation"] == "P19"
    assert empty.ents == () and empty._.facts == []
