import subprocess
import sys

import numpy as np
import pytest
import torch

from fitting.stated.builtin.examples import Reader, batch_of
from fitting.stated.builtin.network import TorchNetwork
from fitting.stated.labelled import Judgment
from linked_wikitext import annotate_text, read_corpus
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.core.schema import Schema
from linked_wikitext.stated.builtin.judge import FittedModel
from linked_wikitext.stated.builtin.lexicon import KnownWords
from linked_wikitext.stated.builtin.weights import WEIGHTS, Weights, WeightsHeader
from linked_wikitext.stated.candidates import find_candidates
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import LinkedWikitextError
from tests.own_graph import write_graph
from tests.stated.world import BORN, KB
from tests.world import annotate


def test_super_mario_land_states_its_date_genre_publisher_and_platform(sample_dataset):
    [record] = (each for each in read_corpus(sample_dataset) if each.title == "Super Mario Land")
    own = {fact.relation for fact in record.facts if fact.subject == record.id}
    assert own >= {"P577", "P136", "P123", "P400"}


def test_a_relation_of_another_graph_is_read_from_its_id(tmp_path):
    edges = (("birthPlace", "ulm"), ("deathPlace", "ulm"))
    graph = [Entity("voss", ("Mara Voss",), edges=edges), Entity("ulm", ("Ulm",))]
    write_graph(graph, Schema(relations=frozenset(dict(edges))), tmp_path / "kb")
    for verb, relation in (("was born", "birthPlace"), ("died", "deathPlace")):
        text = f"Mara Voss {verb} in Ulm."
        facts = annotate_text(text, open_store(tmp_path / "kb"), id="voss").facts
        assert [fact.relation for fact in facts] == [relation]


def test_the_package_computes_what_training_computes():
    torch.manual_seed(0)
    shipped, graph = Weights.load(WEIGHTS), Graph(KB, 100)
    text = f"{BORN} Long after that, in [[Ulm]], she won the [[Lasker Award]]. So did [[Jon Reed]]."
    record = annotate(text, "Mara Voss", KB, judge="none")
    candidates = list(find_candidates(record, graph))
    reader = Reader(KnownWords(shipped.header.words, shipped.vectors))
    judgments = [Judgment(record, graph, [each], True, "") for each in candidates]
    claims, _ = batch_of(list(reader.judged(judgments, "")))
    tables = (torch.from_numpy(np.stack(each)) for each in zip(*reader.words, strict=True))
    known = torch.arange(len(reader.words)) == 0
    network = TorchNetwork(torch.from_numpy(shipped.vectors), *tables, known).eval()
    torch.nn.init.normal_(network.known_relations.weight)
    trained, _ = network(network.encode(claims.windows, claims.present), claims)

    header = WeightsHeader(
        fitted_on="", relations=["P19"], needing_cues=[], words=shipped.header.words
    )
    model = FittedModel(Weights(header, shipped.vectors, network.export()))
    assert model.log_odds(record, candidates, graph) == pytest.approx(trained.tolist(), abs=1e-4)


def test_the_weights_are_small_and_damage_is_named(tmp_path):
    assert WEIGHTS.stat().st_size < 2_000_000
    (cut := tmp_path / "judge.npz").write_bytes(WEIGHTS.read_bytes()[:-100])
    with pytest.raises(LinkedWikitextError, match=r"judge\.npz"):
        Weights.load(cut)


def test_it_needs_no_torch():
    program = (
        "import sys; sys.modules.update(torch=None, transformers=None);"
        "import linked_wikitext as lw;"
        "assert lw.annotate_text('Ada Lovelace was born in London.', lw.sample_kb()).facts"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
