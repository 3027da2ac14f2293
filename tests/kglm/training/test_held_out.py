"""The test split shapes nothing that is trained, whichever way the graph was cut."""

import pickle
import shutil

import pytest
import torch
from msgspec.structs import replace
from safetensors.torch import load_file

from linked_wikitext import sample_kb
from linked_wikitext.core.corpus import Annotation, Record, encode_record
from linked_wikitext.core.facts import NEW
from linked_wikitext.core.formats import DATASET
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.folder import Dataset, read_corpus
from linked_wikitext.dataset.manifest import KbSource
from linked_wikitext.store.slice import write_slice
from linked_wikitext.transe.embed import dataset_source, ensure_vectors, vectors_path
from tests.memory_kb import MemoryKB


def cut(source, folder, test_documents, *, live):
    """The sample with the first of its test documents, and the slice that a build would give."""
    dataset, kb = Dataset.open(source), sample_kb()
    manifest = replace(dataset.manifest, files={})
    if live:
        kb = MemoryKB(kb.entities())
        kb.knows_incoming = False
        manifest = replace(manifest, kb=KbSource("live", knows_incoming=False))
    folder.mkdir()
    for split in ("train", "valid"):
        shutil.copy(source / f"{split}.jsonl", folder)
    test = list(dataset.records("test"))[:test_documents]
    (folder / "test.jsonl").write_bytes(b"".join(map(encode_record, test)))
    DATASET.save(folder, manifest)
    mentioned = {each.id for record in read_corpus(folder) for each in record.annotations}
    write_slice(Graph(kb, dataset.settings.max_incoming), mentioned, folder / "kb")
    for width in (32, 256):
        path = vectors_path(folder, "", width)
        ensure_vectors(*dataset_source(folder), path, dimension=width, epochs=1)
    return folder


@pytest.mark.parametrize("exported", [False, True], ids=["dataset", "bundle"])
@pytest.mark.parametrize("live", [True, False], ids=["live", "store"])
def test_another_test_split_gives_the_same_weights(live, exported, sample_dataset, tmp_path, cli):
    def weights(test_documents):
        data = cut(sample_dataset, tmp_path / f"data-{test_documents}", test_documents, live=live)
        if exported:
            cli("export", data, "--to", "kglm", "--out", data := data.with_suffix(".bundle"))
        cli("train", data, "--passes", 1, "--out", data.with_suffix(".run"))
        return load_file(data.with_suffix(".run") / "weights.safetensors")

    few, many = weights(1), weights(23)
    assert all(torch.equal(few[key], many[key]) for key in few)


def test_a_withheld_edge_is_no_misfit_and_is_not_exported(sample_dataset, tmp_path, cli):
    data = cut(sample_dataset, tmp_path / "data", 23, live=True)
    trained_on = dataset_source(data)[1]
    town = Annotation((0, 1), "Q18419", "WIKI", (NEW,), ("Q18419",))
    person = Annotation((2, 3), "Q410", "WIKI", ("R:P19",), (town.id,))
    record = Record(tokens=("Brooklyn", "bore", "Sagan"), annotations=(town, person))
    (data / "test.jsonl").write_bytes(encode_record(record))

    def cites_withheld(folder):
        mentions = (each for record in read_corpus(folder, "test") for each in record.annotations)
        return any(m.relation[0].startswith("R:") and m.id not in trained_on for m in mentions)

    assert cites_withheld(data)
    cli("train", data, "--passes", 1, "--out", tmp_path / "run")
    assert "lacks" not in cli("evaluate", tmp_path / "run", "--estimator", "joint").stderr

    cli("export", data, "--to", "kglm", "--out", tmp_path / "bundle")
    edges = pickle.loads((tmp_path / "bundle" / "knowledge_graph.pkl").read_bytes())
    sources = {tail for pairs in edges.values() for name, tail in pairs if name.startswith("R:")}
    assert sources and sources <= trained_on and not cites_withheld(tmp_path / "bundle")
