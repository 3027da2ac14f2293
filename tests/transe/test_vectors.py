import dataclasses
import json
import os
import shutil

import pytest
import torch
from msgspec.structs import replace

from linked_wikitext.core.facts import REFLEXIVE, Date, Entity, Quantity
from linked_wikitext.core.formats import DATASET
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.manifest import read_manifest
from linked_wikitext.store.slice import write_slice
from linked_wikitext.transe import embed, vectors
from linked_wikitext.transe.embed import dataset_source, ensure_vectors, folder_vectors
from linked_wikitext.transe.vectors import DATE, QUANTITY, Vectors
from linked_wikitext.util.errors import LinkedWikitextError
from tests.memory_kb import MemoryKB

PEOPLE = [f"Q{number}" for number in range(100, 160)]
TOWNS = ["Q1", "Q2", "Q3"]
STRANGERS = ["Q200", "Q201", "Q202"]
# Each town is a hub, so no hop leads from it to the strangers.
GRAPH = Graph(
    MemoryKB(
        Entity(person, edges=(("P19", TOWNS[number % 3]),))
        for number, person in enumerate(PEOPLE + STRANGERS)
    ),
    max_incoming=5,
)


def dataset_vectors(folder, dimension):
    return folder_vectors(folder, *dataset_source(folder), dimension)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return ensure_vectors(GRAPH, PEOPLE, tmp_path_factory.mktemp("vectors") / "v", dimension=16)


@pytest.fixture
def trainings(monkeypatch):
    calls, train = [], embed.train_transe
    monkeypatch.setattr(embed, "train_transe", lambda *args: calls.append(args) or train(*args))
    return calls


def test_an_entity_outside_the_table_lands_among_those_with_its_edges(trained):
    assert not set(STRANGERS) & set(trained.entity_ids)
    inferred = trained.entity_vectors(GRAPH, STRANGERS)
    nearest = torch.cdist(inferred, trained.entity_vectors(GRAPH, PEOPLE)).argmin(1)
    assert (nearest % 3).tolist() == [0, 1, 2]
    queries = inferred + trained.relation_vectors(["P19"])
    assert torch.cdist(queries, trained.entity_vectors(GRAPH, TOWNS)).argmin(1).tolist() == [
        0,
        1,
        2,
    ]


def test_literals_share_a_row_and_an_unknown_entity_gets_the_mean(trained):
    ids = [Date("+2001-01-01T00:00:00Z", 9).id, Quantity("+2").id, "Q999"]
    rows = [trained.entity_rows[DATE], trained.entity_rows[QUANTITY]]
    expected = torch.stack([*trained.entities[rows], trained.entities.mean(0)])
    assert torch.equal(trained.entity_vectors(GRAPH, ids), expected)
    assert trained.entity_vectors(GRAPH, []).shape == (0, 16)


def test_relations_have_reverses_a_zero_reflexive_and_a_mean_for_the_unseen(trained):
    assert trained.relation_ids == ("P19", "R:P19")
    expected = torch.stack([trained.relations[1], torch.zeros(16), trained.relations.mean(0)])
    assert torch.allclose(trained.relation_vectors(["R:P19", REFLEXIVE, "P7"]), expected)


def test_a_graph_with_no_edges_still_gives_vectors(tmp_path):
    graph = Graph(MemoryKB([]), 5)
    ensure_vectors(graph, ["Q1"], tmp_path / "v", dimension=4)
    loaded = Vectors.load(tmp_path / "v")
    assert loaded.entity_vectors(graph, ["Q1", "Q2"]).isfinite().all()
    assert loaded.relation_vectors(["P1"]).isfinite().all()


@pytest.mark.parametrize(
    ("change", "retrains"),
    [
        ({"corpus_entities": [*reversed(PEOPLE), Quantity("+1").id]}, False),
        ({"seed": None, "epochs": None}, False),
        ({"corpus_entities": PEOPLE[1:]}, True),
        ({"graph": Graph(GRAPH.kb, 50)}, True),
        ({"dimension": 8}, True),
        ({"seed": 2}, True),
        ({"epochs": 2}, True),
    ],
)
def test_stored_vectors_are_reused_only_when_they_fit(tmp_path, trainings, change, retrains):
    arguments = {"graph": GRAPH, "corpus_entities": PEOPLE, "dimension": 4, "seed": 1, "epochs": 1}
    first = ensure_vectors(path=tmp_path / "v", **arguments)
    second = ensure_vectors(path=tmp_path / "v", **arguments | change)
    assert len(trainings) == 1 + retrains
    assert torch.equal(first.entities, second.entities) != retrains


@pytest.mark.parametrize("ending", [b"", b"123456789"], ids=["cut", "changed"])
def test_a_damaged_file_is_named_by_load_and_replaced_by_ensure(tmp_path, trained, ending):
    path = tmp_path / "v"
    trained.save(path)
    path.write_bytes(path.read_bytes()[:-2000] + ending + path.read_bytes()[-1991:])
    with pytest.raises(LinkedWikitextError, match="linked-wt2 embed"):
        Vectors.load(path)
    ensure_vectors(GRAPH, PEOPLE, path, dimension=16)
    assert torch.equal(Vectors.load(path).entities, trained.entities)


def test_a_newer_file_is_refused_and_kept(tmp_path, trained, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(vectors, "VECTORS", dataclasses.replace(vectors.VECTORS, version=2))
        trained.save(tmp_path / "v")
    before = (tmp_path / "v").read_bytes()
    with pytest.raises(LinkedWikitextError, match="Upgrade"):
        ensure_vectors(GRAPH, PEOPLE, tmp_path / "v", dimension=16)
    assert (tmp_path / "v").read_bytes() == before


@pytest.fixture
def dataset(sample_dataset, tmp_path):
    return shutil.copytree(
        sample_dataset, tmp_path / "data", ignore=shutil.ignore_patterns("vectors")
    )


def test_train_finds_what_embed_made_and_the_dataset_still_verifies(cli, dataset, trainings):
    options = ("--dimension", 8, "--epochs", 2, "--loss", "margin", "--json")
    report = json.loads(cli("embed", dataset, *options).stdout)
    assert report["path"] == str(dataset / "vectors" / "transe-8.safetensors")
    assert dataset_vectors(dataset, 8).training["loss"] == "margin"
    assert len(trainings) == 1
    cli("verify", dataset)


def test_other_splits_do_not_change_the_vectors(cli, dataset, tmp_path):
    shutil.copytree(dataset, tmp_path / "train only")
    slice_of_train = tmp_path / "train only" / "kb"
    shutil.rmtree(slice_of_train)
    write_slice(*embed.dataset_source(dataset), slice_of_train)
    for split in ("valid", "test"):
        (tmp_path / "train only" / f"{split}.jsonl").unlink()
    DATASET.save(tmp_path / "train only", replace(read_manifest(dataset), files={}))
    whole, part = dataset_vectors(dataset, 4), dataset_vectors(tmp_path / "train only", 4)
    assert whole.entity_ids == part.entity_ids
    assert torch.equal(whole.entities, part.entities)


def test_a_read_only_dataset_uses_its_own_vectors_or_else_the_cache(
    dataset, monkeypatch, trainings
):
    dataset_vectors(dataset, 4)
    # Permissions do not bind root, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: not str(path).startswith(str(dataset)))
    for dimension in (4, 2, 2):
        assert dataset_vectors(dataset, dimension).dimension == dimension
    assert len(trainings) == 2
    assert [path.name for path in (dataset / "vectors").iterdir()] == ["transe-4.safetensors"]
