import pickle
import shutil

import pytest

from linked_wikitext.core.facts import NEW, REFLEXIVE, Date, Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.reports.export.bundle import DIMENSION, explain_within_window
from linked_wikitext.transe.embed import dataset_source, ensure_vectors, vectors_path
from linked_wikitext.transe.vectors import vector_key
from tests.memory_kb import MemoryKB
from tests.reports.records import mention, record

BORN = Date("+1815-12-10T00:00:00Z", 11)


@pytest.fixture(scope="module")
def dataset(sample_dataset, tmp_path_factory):
    """A copy of the sample's dataset, with vectors that take no time to train."""
    folder = shutil.copytree(sample_dataset, tmp_path_factory.mktemp("bundle") / "dataset")
    path = vectors_path(folder, "", DIMENSION)
    ensure_vectors(*dataset_source(folder), path, dimension=DIMENSION, epochs=1)
    return folder


@pytest.fixture(scope="module")
def bundle(dataset, cli):
    cli("export", dataset, "--to", "kglm", "--out", dataset.parent / "bundle")
    return dataset.parent / "bundle"


def explained(entities, *mentions):
    graph = Graph(MemoryKB(entities), max_incoming=100)
    windowed = explain_within_window(record("", "word " * 99, *mentions), graph, set())
    return [each.explanations for each in windowed.annotations]


@pytest.mark.parametrize(
    ("identifier", "near", "far"),
    [
        ("Q1", [[(REFLEXIVE, "Q1")]], [[(NEW, "Q1")]]),
        ("Q2", [[("P19", "Q1")]], [[(NEW, "Q2")]]),
        (BORN.id, [[("P569", "Q1")]], []),
    ],
)
def test_a_parent_must_be_among_the_last_30_tokens(identifier, near, far):
    entities = [Entity("Q1", edges=(("P19", "Q2"),), dates=(("P569", BORN),)), Entity("Q2")]
    assert explained(entities, mention(1, 2, "Q1"), mention(31, 32, identifier))[1:] == near
    assert explained(entities, mention(1, 2, "Q1"), mention(32, 33, identifier))[1:] == far


def test_only_the_nearest_ten_explanations_stay():
    entities = [Entity(f"Q{n}", edges=(("P19", "Q99"),)) for n in range(1, 15)]
    mentions = [mention(n, n + 1, f"Q{n}") for n in range(1, 15)]
    last = explained(entities, *mentions, mention(15, 16, "Q99"))[-1]
    assert last == [("P19", f"Q{n}") for n in range(14, 4, -1)]


def test_every_explanation_and_id_is_in_the_files_beside_the_corpus(bundle):
    aliases, edges = (
        pickle.loads((bundle / name).read_bytes()) for name in ("alias.pkl", "knowledge_graph.pkl")
    )
    vocab = {path.stem: path.read_text().splitlines() for path in (bundle / "vocab").iterdir()}
    for each in read_corpus(bundle):
        assert set(each.tokens) <= {*vocab["tokens"], *vocab["tokens_unk"]}
        for annotation in each.annotations:
            assert edges[annotation.id][0] == (REFLEXIVE, annotation.id)
            for relation, parent in annotation.explanations:
                assert relation == NEW or (relation, annotation.id) in edges[parent]
    for relation, tail in (edge for pairs in edges.values() for edge in pairs):
        assert aliases[tail]
        assert tail in vocab["raw_entity_ids"]
        assert vector_key(tail) in vocab["entity_ids"]
        assert relation in vocab["relations"]
    assert aliases["T::11::+1989-04-21T00:00:00Z"][0] == "21 April 1989"
    assert edges["Q0"] == []
    assert not set(vocab["tokens"]) & set(vocab["tokens_unk"])

    for name, listed in (("entities", "entity_ids"), ("relations", "relations")):
        lines = (bundle / f"embeddings.{name}.txt").read_text().splitlines()
        vectors = {key: list(map(float, row)) for key, *row in map(str.split, lines)}
        assert vocab[listed][0] == "@@UNKNOWN@@"
        assert set(vectors) == set(vocab[listed][1:]) - {NEW}
        assert {len(row) for row in vectors.values()} == {256}


def test_the_trainer_trains_on_the_bundle(cli, bundle, tmp_path):
    cli("train", bundle, "--preset", "tiny", "--passes", 1, "--out", tmp_path / "run")
    assert list((tmp_path / "run").glob("*.safetensors"))


def test_a_second_export_gives_the_same_bytes(cli, dataset, bundle, tmp_path):
    cli("export", dataset, "--to", "kglm", "--out", tmp_path)
    assert (tmp_path / "export.json").read_bytes() == (bundle / "export.json").read_bytes()


def test_a_lone_file_has_no_graph_to_export(cli, dataset, tmp_path):
    result = cli("export", dataset / "train.jsonl", "--to", "kglm", "--out", tmp_path, code=1)
    assert "no dataset folder" in result.stderr
