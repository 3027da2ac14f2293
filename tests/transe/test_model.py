import gzip
import json
import random

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.facts import Date, Entity, Quantity
from linked_wikitext.core.graph import Graph
from linked_wikitext.transe.model import Training, train_transe
from linked_wikitext.transe.ranking import filtered_ranks, rank_metrics
from linked_wikitext.transe.triples import TripleSet, neighbourhood
from linked_wikitext.transe.vectors import DATE, QUANTITY, Vectors
from tests.memory_kb import MemoryKB

BORN = Date("+1815-12-10T00:00:00Z", 11)
NAMES = st.sampled_from("abcdefgh")


def named(triple_set, rows=None):
    entities, relations = triple_set.entity_ids, triple_set.relation_ids
    rows = triple_set.triples if rows is None else rows
    return [(entities[h], relations[r], entities[t]) for h, r, t in rows.tolist()]


def graph_of(*entities, max_incoming=2):
    return Graph(MemoryKB(entities), max_incoming)


def test_two_hops_follow_edges_both_ways_but_not_out_of_a_hub():
    graph = graph_of(
        Entity("Q1", edges=(("P1", "Q2"), ("P31", "Q5")), dates=(("P569", BORN),)),
        Entity("Q2", edges=(("P1", "Q3"),), quantities=(("P2", Quantity("+3")),)),
        Entity("Q3", edges=(("P1", "Q4"),)),
        Entity("Q6", edges=(("P3", "Q1"),)),
        *(Entity(f"Q{number}", edges=(("P31", "Q5"),)) for number in (10, 11)),
    )
    found = neighbourhood(graph, ["Q1", "Q99", BORN.id], 100)
    assert set(found.entity_ids) == {DATE, QUANTITY, "Q1", "Q2", "Q3", "Q5", "Q6", "Q99"}
    assert named(found) == [
        ("Q1", "P1", "Q2"),
        ("Q1", "P31", "Q5"),
        ("Q1", "P569", DATE),
        ("Q2", "P1", "Q3"),
        ("Q2", "P2", QUANTITY),
        ("Q6", "P3", "Q1"),
    ]


def test_a_slice_of_the_live_site_gives_only_the_corpus_s_own_statements():
    graph = graph_of(
        Entity("Q1", edges=(("P1", "Q2"),)),
        Entity("Q2", edges=(("P1", "Q3"),)),
        Entity("Q4", edges=(("P1", "Q1"),)),
    )
    graph.kb.knows_incoming = False
    assert named(neighbourhood(graph, ["Q1"], 100)) == [("Q1", "P1", "Q2")]


@pytest.mark.parametrize(
    ("cap", "added"),
    [(1, set()), (3, {"Q30"}), (4, {"Q30", "Q9"}), (6, {"Q30", "Q9", "Q10", "Q4"})],
)
def test_the_cap_keeps_the_corpus_then_the_nearest_and_most_reached(cap, added):
    graph = graph_of(
        Entity("Q1", edges=(("P1", "Q10"), ("P1", "Q9"), ("P1", "Q30"))),
        Entity("Q2", edges=(("P1", "Q30"),)),
        Entity("Q30", edges=(("P1", "Q4"),)),
    )
    found = neighbourhood(graph, ["Q1", "Q2"], cap)
    assert set(found.entity_ids) == {DATE, QUANTITY, "Q1", "Q2", *added}


@given(st.lists(st.tuples(NAMES, NAMES, NAMES)))
def test_a_triple_set_is_sorted_and_distinct(triples):
    assert named(TripleSet.of(triples, ["z"])) == sorted(set(triples))


def test_holding_out_spares_last_triples_and_literals():
    star = [("hub", "has", f"leaf{number}") for number in range(900)]
    dates = [(f"leaf{number}", "born", DATE) for number in range(0, 900, 9)]
    clique = [(f"a{i}", "near", f"a{j}") for i in range(10) for j in range(10)]
    whole = TripleSet.of(star + dates + clique)
    kept, held = whole.hold_out()
    assert len(held) == 11
    assert sorted(named(kept) + named(whole, held)) == named(whole)
    assert len(kept.triples[:, [0, 2]].unique()) == len(whole.entity_ids)
    assert DATE not in {tail for _, _, tail in named(whole, held)}


@given(st.integers(0, 1000))
def test_ranks_equal_a_count_of_the_nearer_wrong_answers(seed):
    generator = torch.Generator().manual_seed(seed)
    entities = torch.randint(3, (6, 2), generator=generator).float()  # Whole numbers, for ties.
    relations = torch.randint(3, (4, 2), generator=generator).float()
    triples = torch.stack([torch.randint(n, (12,), generator=generator) for n in (6, 2, 6)], 1)
    both = triples.tolist() + [[t, r + 2, h] for h, r, t in triples.tolist()]
    expected = []
    for head, relation, tail in both[:4] + both[12:16]:
        far = (entities[head] + relations[relation] - entities).square().sum(1).tolist()
        rivals = [far[other] for other in range(6) if [head, relation, other] not in both]
        expected.append(1 + sum(d < far[tail] for d in rivals) + rivals.count(far[tail]) / 2)
    assert filtered_ranks(entities, relations, triples[:4], triples[4:]).tolist() == expected


def test_metrics_of_known_ranks():
    assert rank_metrics(torch.tensor([1.0, 2, 4, 20])) == pytest.approx(
        {"mrr": 0.45, "hits@1": 0.25, "hits@3": 0.5, "hits@10": 0.75}
    )


def test_a_step_moves_only_the_rows_that_it_names():
    triples = torch.tensor([[0, 0, 1]])
    once, twice = (
        train_transe(triples, 1000, 1, Training(dimension=4, epochs=epochs))[0] for epochs in (1, 2)
    )
    assert 2 <= (once != twice).any(1).sum() <= 130
    assert torch.allclose(twice.norm(dim=1), torch.ones(1000))


@pytest.fixture
def towns(tmp_path):
    """People's countries follow from their towns, so held-out ones can be predicted."""
    lives = [f"person{n}\tlives in\ttown{n % 20}" for n in range(200)]
    lies = [f"town{n}\tlies in\tcountry{n % 10}" for n in range(20)]
    citizens = [f"person{n}\tcitizen of\tcountry{n % 10}" for n in range(200)]
    random.Random(0).shuffle(citizens)
    splits = {
        "train": lives + lies + citizens[40:],
        "valid": citizens[:20],
        "test": citizens[20:40],
    }
    for split, lines in splits.items():
        (tmp_path / f"{split}.txt").write_text("\n".join(lines))
    return tmp_path


@pytest.mark.parametrize(("loss", "least"), [("softmax", 0.6), ("margin", 0.25)])
def test_both_losses_predict_held_out_facts(cli, towns, loss, least):
    options = ("--dimension", 32, "--epochs", 30, "--loss", loss, "--json")
    report = json.loads(cli("embed", towns, *options).stdout)
    assert (report["entities"], report["relations"], report["triples"]) == (230, 3, 380)
    assert report["scores"]["test"]["triples"] == 20
    assert report["scores"]["test"]["mrr"] > least  # Chance gives 0.03.


def test_files_as_people_save_them_give_the_same_bytes(cli, towns):
    lines = (towns / "train.txt").read_text().splitlines()
    text = "\r\n\r\n".join(reversed(lines + lines[:5]))
    (towns / "other.tsv.gz").write_bytes(gzip.compress(text.encode("utf-16")))
    for name, seed in (("train.txt", 0), ("other.tsv.gz", 0), ("train.txt", 1)):
        out = towns / f"{name}.{seed}"
        result = cli("embed", towns / name, "--epochs", 1, "--seed", seed, "--out", out)
        assert "held-out" in result.stdout
    assert (towns / "train.txt.0").read_bytes() == (towns / "other.tsv.gz.0").read_bytes()
    first, second = (Vectors.load(towns / f"train.txt.{seed}").entities for seed in (0, 1))
    assert not torch.equal(first, second)


def test_unknown_names_in_test_are_counted_aloud(cli, towns):
    (towns / "test.txt").write_text("person1\tlives in\tMars\nperson1\tlives in\ttown2\n")
    result = cli("embed", towns, "--epochs", 1, "--json")
    assert "1 of 2 triples are not scored" in result.stderr
    assert json.loads(result.stdout)["scores"]["test"]["triples"] == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a b c\na b\n", "line 2 is no triple"),
        ("a\t\tc", "line 1 is no triple"),
        ("\n", "is empty"),
    ],
)
def test_a_bad_triple_file_is_refused(cli, tmp_path, content, message):
    (tmp_path / "bad.txt").write_text(content)
    assert message in cli("embed", tmp_path / "bad.txt", code=1).stderr


def test_bad_paths_are_refused_before_training(cli, towns):
    (towns / "empty").mkdir()
    assert "does not exist" in cli("embed", towns / "absent", code=1).stderr
    assert "neither" in cli("embed", towns / "empty", code=1).stderr
    assert "is a folder" in cli("embed", towns, "--out", towns, code=1).stderr
    assert "is read as input" in cli("embed", towns, "--out", towns / "test.txt", code=1).stderr
