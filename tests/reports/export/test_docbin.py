from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from linked_wikitext.core.corpus import END, UnresolvedLink
from linked_wikitext.core.document import Section
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.reports.export import docbin
from linked_wikitext.reports.export.docbin import to_doc
from tests.reports.records import ADA, IMPLYING, LONDON, mention, record, write_file


def docs_in(path):
    return list(DocBin().from_disk(path).get_docs(Vocab()))


def test_spacy_reads_the_text_sentences_and_ids(cli, sample_dataset, tmp_path):
    cli("export", sample_dataset, "--to", "spacy", "--out", tmp_path)
    records = read_corpus(sample_dataset, "train")
    for doc, source in zip(docs_in(tmp_path / "train.spacy"), records, strict=True):
        assert (doc.text, doc.user_data["title"]) == (source.text, source.title)
        assert len(list(doc.sents)) == source.tokens.count(END)
        explained = zip(doc.ents, doc.user_data["annotations"], strict=True)
        assert [(ent.text, ent.kb_id_, tuple(more["relation"])) for ent, more in explained] == [
            (source.text_of(each.span), each.id, each.relation) for each in source.annotations
        ]


@given(st.lists(st.sampled_from(["a ", "é\n", ". ", " ", "\n", "\xa0"])).map("".join))
def test_any_spacing_comes_out_unchanged(text):
    assert to_doc(record("", text), Vocab()).text == text


def test_a_file_of_2019_keeps_every_mention(cli, shared, tmp_path):
    source = shared / "linked-wikitext-2" / "valid.jsonl.gz"
    cli("export", source, "--to", "spacy", "--out", tmp_path)
    docs = docs_in(tmp_path / "valid.spacy")
    assert (len(docs), sum(len(doc.ents) for doc in docs)) == (60, 12_214)


def test_a_large_split_becomes_a_folder_of_files(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(docbin, "_FILE_TOKENS", 5)
    source = write_file(tmp_path / "train.jsonl", ADA, LONDON)
    cli("export", source, "--to", "spacy", "--out", tmp_path / "out")
    [ada], [london] = map(docs_in, sorted((tmp_path / "out" / "train").iterdir()))
    assert [ent.label_ for ent in ada.ents] == ["ENTITY", "ENTITY", "DATE", "ENTITY"]
    assert london.text == LONDON.text


def test_overlapping_mentions_are_refused_by_title(cli, tmp_path):
    bad = record("Twice", "a b .", mention(1, 3, "Q1"), mention(2, 3, "Q2"))
    source = write_file(tmp_path / "a.jsonl", bad)
    result = cli("export", source, "--to", "spacy", "--out", tmp_path / "out", code=1)
    assert "'Twice' overlap" in result.stderr


def test_facts_sections_and_links_have_spans_in_the_docs_own_tokens():
    source = replace(
        IMPLYING,
        annotations=(replace(IMPLYING.annotations[0], score=0.75), IMPLYING.annotations[1]),
        sections=(Section(2, "Life", (8, 13)),),
        unresolved_links=(UnresolvedLink((8, 9), "Birth"),),
    )
    [doc] = DocBin(store_user_data=True, docs=[to_doc(source, Vocab())]).get_docs(Vocab())
    [fact], [section], [link] = (
        doc.user_data[k] for k in ("facts", "sections", "unresolved_links")
    )
    spans = (fact["subject_span"], fact["object_span"], section["span"], link["span"])
    texts = [doc[slice(*span)].text for span in spans]
    assert texts == ["Charles Babbage", "London", "Born in\nLondon .", "Born"]
    assert [each["score"] for each in doc.user_data["annotations"]] == [0.75, None]
