import json
import shlex
import shutil
import sys
from itertools import accumulate, pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.document import Document
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.mentions import neural
from linked_wikitext.mentions.neural_windows import (
    LONGEST_SENTENCE,
    merge_clusters,
    short_sentences,
    windows,
)
from linked_wikitext.util import errors
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from tests.mentions.toy_stanza import TAGGED, make_models

SENTENCES = [[word.partition("/")[0] for word in sentence.split()] for sentence in TAGGED]
NAMES = ["Ada Lovelace", "London", "United Kingdom", "Nintendo"]


def document_of(sentences):
    tokens = tuple(token for sentence in sentences for token in sentence)
    starts = tuple(accumulate((len(token) + 1 for token in tokens), initial=0))[:-1]
    ends = tuple(accumulate(map(len, sentences)))
    return Document("Test", " ".join(tokens), tokens, starts, ends, ends[-1:])


@pytest.fixture
def models(made_once, monkeypatch):
    folder = made_once("toy-stanza", make_models)
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(folder))
    return folder


@pytest.fixture
def resolve_with(models, monkeypatch):
    """Put a function from sentences to chains of (sentence, start, end) in the model's place."""
    from stanza.models.coref.coref_chain import CorefChain, CorefMention

    def install(resolve):
        def process(document):
            chains = resolve([[word.text for word in s.words] for s in document.sentences])
            mentions = [[CorefMention(*mention) for mention in chain] for chain in chains]
            return SimpleNamespace(coref=[CorefChain(0, chain, "", 0) for chain in mentions])

        monkeypatch.setattr(neural._pipeline("coref").processors["coref"], "process", process)

    return install


def test_names_lose_the_article_and_the_possessive_and_exclude_numbers(models):
    document = document_of(SENTENCES)
    assert [document.text_of(*span) for span in neural.name_spans(document)] == NAMES


def test_names_keep_their_place_in_later_windows(models):
    document = document_of(SENTENCES * 100)
    assert len(document.tokens) > 2 * neural.WINDOW
    assert [document.text_of(*span) for span in neural.name_spans(document)] == NAMES * 100


@pytest.mark.parametrize(
    "sentences",
    [
        SENTENCES,
        [["Ada", "\u200b", "\xa0", "saw", "x" * 5000, "\x00", "a|b=c", "her"]],
        [["supercalifragilistic"] * 300],
    ],
    ids=["prose", "words without subwords", "a sentence of more subwords than stanza can take"],
)
def test_the_real_resolver_gives_the_same_clusters_inside_sentences(models, sentences):
    document = document_of(sentences)
    found = neural.clusters(document)
    assert found
    assert found == neural.clusters(document)
    for start, end in (span for cluster in found for span in cluster):
        assert any(first <= start < end <= stop for first, stop in document.sentences())


def test_the_tagger_takes_blank_and_huge_words(models):
    document = document_of([["\u200b", "\xa0", "x" * 5000], SENTENCES[0]])
    assert (3, 5) in neural.name_spans(document)


def test_an_empty_document_has_nothing(models):
    assert neural.name_spans(document_of([])) == []
    assert neural.clusters(document_of([])) == ()


def test_a_mention_at_the_very_end_keeps_its_exclusive_end(resolve_with):
    resolve_with(lambda _: [[(0, 0, 1), (1, 2, 3)], [(1, 0, 1)]])
    document = document_of([["Ada", "left"], ["We", "saw", "her"]])
    assert neural.clusters(document) == (((0, 1), (4, 5)),)


@pytest.mark.parametrize("sentence_length", [10, 3000])
def test_chains_are_joined_across_bounded_windows(resolve_with, sentence_length):
    sizes = []

    def chain_equal_words(sentences):
        sizes.append(sum(map(len, sentences)))
        places = [(w, (s, i, i + 1)) for s, ws in enumerate(sentences) for i, w in enumerate(ws)]
        return [[place for word, place in places if word == name] for name in ("Ada", "Bob")]

    resolve_with(chain_equal_words)
    tokens = ["Ada", "met", "Bob", "and", "left"] * 600
    sentences = [tokens[at : at + sentence_length] for at in range(0, 3000, sentence_length)]
    assert neural.clusters(document_of(sentences)) == tuple(
        tuple((at, at + 1) for at in range(first, 3000, 5)) for first in (0, 2)
    )
    assert max(sizes) <= neural.WINDOW


def test_a_failure_costs_only_its_own_document(resolve_with):
    def resolve(sentences):
        if sentences[0][0] == "Bad":
            raise ValueError("a span crossed two sentences")
        return [[(0, 0, 1), (0, 1, 2)]]

    resolve_with(resolve)
    with pytest.raises(PageError, match=r"'Test'.*crossed two sentences.*--coref builtin"):
        neural.clusters(document_of([["Bad", "one"]]))
    assert neural.clusters(document_of([["Good", "one"]])) == (((0, 1), (1, 2)),)


@pytest.mark.parametrize("processor", ["ner", "coref"])
@pytest.mark.parametrize("fault", ["no folder", "no file", "damaged", "not listed"])
def test_a_missing_model_gives_the_download_command(
    models, tmp_path, monkeypatch, processor, fault
):
    folder = tmp_path / "my models"
    model = folder / "en" / processor / "toy.pt"
    if fault != "no folder":
        shutil.copytree(models, folder)
    if fault == "no file":
        model.unlink()
    elif fault == "damaged":
        model.write_bytes(model.read_bytes()[:500])
    elif fault == "not listed":
        resources = json.loads((folder / "resources.json").read_text())
        del resources["en"]["packages"]["default"][processor]
        (folder / "resources.json").write_text(json.dumps(resources))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(folder))
    with pytest.raises(LinkedWikitextError) as raised:
        {"ner": neural.StanzaLinker, "coref": neural.StanzaResolver}[processor].check()
    assert not isinstance(raised.value, PageError)
    assert shlex.split(str(raised.value).splitlines()[-1]) == [
        f"STANZA_RESOURCES_DIR={folder}",
        sys.executable,
        "-c",
        f'import stanza; stanza.Pipeline("en", processors="tokenize,{processor}")',
    ]


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda module: None if module == "peft" else module)
    with pytest.raises(LinkedWikitextError, match=r"peft.*pip install '\.\[stanza\]'"):
        neural.StanzaResolver.check()


def test_a_long_sentence_is_cut_at_a_comma_and_not_in_a_name():
    sentence = ["Word"] * 70 + [","] + ["Word"] * 90 + ["and"] + ["Word"] * 40
    assert list(short_sentences(document_of([sentence]))) == [(0, 71), (71, 161), (161, 202)]


@given(st.lists(st.integers(1, 400), max_size=12), st.sampled_from([0, 130, 250]))
def test_windows_are_bounded_and_cover_every_token(lengths, overlap):
    document = document_of([["a"] * length for length in lengths])
    pieces = list(short_sentences(document))
    assert all(0 < end - start <= LONGEST_SENTENCE for start, end in pieces)
    assert set(document.sentence_ends) <= {end for _, end in pieces}
    extents = [(window[0][0], window[-1][1]) for window in windows(pieces, 400, overlap)]
    assert all(end - start <= 400 for start, end in extents)
    assert {at for extent in extents for at in range(*extent)} == set(range(sum(lengths)))
    for (_, end), (start, later_end) in pairwise(extents):
        assert min(overlap, 1) <= end - start <= overlap
        assert later_end > end


@given(st.lists(st.lists(st.integers(0, 12).map(lambda at: (at, at + 1)), max_size=4), max_size=8))
def test_merging_gives_the_connected_components(chains):
    components = []
    for chain in map(set, chains):
        joined = chain.union(*(other for other in components if other & chain))
        components = [other for other in components if not other & chain] + [joined]
    expected = sorted(tuple(sorted(component)) for component in components if len(component) > 1)
    assert merge_clusters(chains) == tuple(expected)


def annotated(cli, tmp_path, texts, *options):
    lines = [json.dumps({"title": title, "text": text}) for title, text in texts.items()]
    (tmp_path / "texts.jsonl").write_text("\n".join(lines))
    arguments = (tmp_path / "texts.jsonl", "--kb", sample_kb_path(), "--format", "jsonl")
    result = cli("annotate", *arguments, *options)
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def test_annotate_links_stanza_s_names(cli, models, tmp_path):
    texts = {"Sales": "Nintendo sold three to the mayor."}
    (record,), _ = annotated(cli, tmp_path, texts, "--linker", "stanza", "--coref", "stanza")
    first = record["annotations"][0]
    assert (first["span"], first["id"], first["source"]) == ([1, 2], "Q8093", "NEL")


def test_annotate_reports_the_page_that_coreference_fails_on(cli, resolve_with, tmp_path):
    def resolve(sentences):
        if "Bad" in sentences[0]:
            raise ValueError("a span crossed two sentences")
        return [[(0, 0, 1), (1, 2, 3)]]

    resolve_with(resolve)
    good = "Nintendo grew. We saw it"
    texts = {"One": good, "Two": "Bad Nintendo grew.", "Three": good}
    records, messages = annotated(cli, tmp_path, texts, "--coref", "stanza")
    assert [record["title"] for record in records] == ["One", "Three"]
    assert "'Two'" in messages
    last = records[0]["annotations"][-1]
    assert (last["span"], last["id"], last["source"]) == ([7, 8], "Q8093", "COREF")
