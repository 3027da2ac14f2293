from msgspec import to_builtins
from msgspec.structs import replace

from linked_wikitext import Fact, read_corpus
from linked_wikitext.core.facts import NEW, Entity
from linked_wikitext.core.schema import Schema
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.dataset.tables import ENTITIES, RELATIONS, Tables
from linked_wikitext.store.reader import open_store
from tests.memory_kb import MemoryKB
from tests.own_graph import write_graph
from tests.reports.records import (
    LONDON,
    STATING_ADA,
    mention,
    record,
    write_dataset,
    write_file,
)
from tests.run.builds import lines
from tests.world import ENTITIES as WORLD


def test_a_build_lists_every_id_and_relation_that_its_records_use(sample_dataset):
    records = list(read_corpus(sample_dataset))
    mentions = [each for record in records for each in record.annotations]
    entities, relations = (lines(sample_dataset / name) for name in (ENTITIES, RELATIONS))
    assert {row["id"] for row in entities} == {each.id for each in (*mentions, *records)}
    assert sum(row["mention_count"] for row in entities) == len(mentions)
    stated = [fact.relation for record in records for fact in record.facts]
    assert {row["id"] for row in relations} == set(stated).union(*(m.relation for m in mentions))
    assert sum(row["fact_count"] for row in relations) == len(stated)


def test_the_rows_name_items_literals_and_every_form_of_relation(tmp_path):
    described = [
        Entity(
            "Q84", ("London", "the Smoke"), "London", edges=(("P31", "Q515"),), description="a city"
        ),
        Entity("P19", ("place of birth", "born in"), description="where"),
    ]
    height = "V::180.0000::1"
    other = record(
        "Other",
        "Ada 180 .",
        mention(1, 2, "Q7259"),
        mention(2, 3, height),
        id="Q404",
        facts=(Fact("Q7259", "P19:P580", height, (1, 2), (2, 3), 1),),
    )
    files = {"train.jsonl": [STATING_ADA], "test.jsonl": [replace(LONDON, id="Q84"), other]}
    dataset = Dataset.open(write_dataset(tmp_path, files, MemoryKB([*WORLD, *described])))
    tables = Tables(dataset, dataset.store)
    rows = list(tables.entities())
    assert [(row.label, row.kind, row.mention_count) for row in rows] == [
        ("Ada Lovelace", "entity", 4),
        ("London", "entity", 2),
        ("Charles Babbage", "entity", 1),
        ("1815", "date", 1),
        ("180", "quantity", 1),
        ("Q404", "entity", 0),
    ]
    assert to_builtins(rows[1]) == {
        "id": "Q84",
        "kind": "entity",
        "label": "London",
        "description": "a city",
        "types": ["Q515"],
        "type_labels": ["city"],
        "aliases": ("the Smoke",),
        "article": "London",
        "mention_count": 2,
    }
    relations = {row.id: tuple(to_builtins(row).values())[1:] for row in tables.relations()}
    assert relations["P19"] == ("place of birth", "where", ("born in",), 1, 1)
    assert relations["R:P19"][::3] == ("reverse place of birth", 3)
    assert relations["P19:P580"][::4] == ("place of birth: P580", 1)
    assert relations[NEW][0] == "new"


def test_types_come_from_the_graphs_own_schema(tmp_path):
    graph = [
        Entity("ex:a", ("A",), edges=(("near", "ex:b"), ("is", "ex:t"))),
        Entity("ex:t", ("T",)),
    ]
    schema = Schema(relations=frozenset({"is", "near"}), type_relation="is")
    write_graph(graph, schema, tmp_path / "kb")
    corpus = write_file(tmp_path / "a.jsonl", record("", "A .", mention(1, 2, "ex:a")))
    [row] = Tables(Dataset.open(corpus), open_store(tmp_path / "kb")).entities()
    assert (row.id, row.types, row.type_labels) == ("ex:a", ["ex:t"], ["T"])
