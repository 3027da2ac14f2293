import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import lmdb
import pytest

from linked_wikitext.core.graph import Graph
from linked_wikitext.core.knowledge import MAX_CANDIDATES
from linked_wikitext.store import writer
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.wikidata.build import build_store
from linked_wikitext.wikidata.entities import entity_from_json
from tests.memory_kb import MemoryKB
from tests.wikidata.dump_files import entity, web


def test_it_answers_as_a_plain_dictionary_of_the_same_entities_would(build, shrink):
    shrink()
    dump = web(700)
    store = build(dump)
    parsed = [entity_from_json(json.dumps(item).encode()) for item in dump]
    parsed.sort(key=lambda item: int(item.id[1:]))
    memory = MemoryKB(parsed)
    assert list(store.entities()) == parsed
    for item in (f"Q{number}" for number in range(1, 730)):
        assert store.entity(item) == memory.entity(item)
        assert store.incoming_counts(item) == memory.incoming_counts(item)
        assert sorted(Graph(store, 999).edges(item)) == sorted(Graph(memory, 999).edges(item))
    tails = [tail for item in parsed for _, tail in item.edges]
    assert store.summary.counts.edges == len(tails)
    assert store.summary.counts.dangling == sum(t not in memory.entities for t in tails) > 0


def test_a_tail_with_more_relations_than_a_page_has_rows(build):
    claims = {f"P{number}": ["Q2", "Q3"] for number in range(1, 193)}
    store = build([entity("Q1", **claims)])
    assert store.incoming_counts("Q2") == store.incoming_counts("Q3") == dict.fromkeys(claims, 1)


@pytest.mark.parametrize(
    "text", ["", "Q", "Q0", "Q01", "q1", "T::9::+1", "Q" + "9" * 5000, "\ud800"]
)
def test_what_is_no_id_or_name_is_absent(build, text):
    store = build([entity("Q1", "One", P1="Q2")])
    assert store.entity(text) is None
    assert not store.incoming_counts(text)
    assert not store.incoming(text, "P1")
    assert store.candidates([text]) == store.resolve_titles([text]) == {}


def test_ids_past_32_bits_and_keys_past_the_limit_of_lmdb(build):
    big, long = f"Q{10**17}", "é" * 2000
    store = build(
        [
            entity(big, long + "a", title=long + "a", P999999999="Q9"),
            entity("Q9", long + "b", "a\0b", title="A\0b", P1=big),
        ]
    )
    assert store.candidates([long + "a", long]) == {long + "a": (big,)}
    assert store.resolve_titles([long + "a", "A\0b", "A"]) == {long + "a": big, "A\0b": "Q9"}
    assert Graph(store, 1).edges("Q9") == [("P1", big), ("R:P999999999", big)]


def test_candidates_come_best_known_first(build):
    store = build(
        [
            entity("Q10", "mercury", sitelinks=3),
            entity("Q9", "Mercury", sitelinks=3),
            entity("Q11", title="Mercury (planet)", sitelinks=2),
            entity("Q12", "Quicksilver", "MERCURY", sitelinks=9),
            entity("Q13", "Mercury", sitelinks=50, P31="Q4167410"),
            entity("Q14", "Mercury", P31="Q13442814"),
            entity("Q15", "Mercury", title="Mercury (disambiguation)"),
            entity("P16", "mercury"),
        ]
    )
    assert store.candidates(["Mércury", "Venus"]) == {"Mércury": ("Q12", "Q11", "Q9", "Q10")}
    titles = ["Mercury (disambiguation)", "mercury_(planet)", "Mercury"]
    assert store.resolve_titles(titles) == {titles[0]: "Q15", titles[1]: "Q11"}


def test_a_little_known_namesake_is_a_candidate_only_beside_its_neighbour(build):
    smiths = [entity(f"Q{n}", "John Smith") for n in range(1, 31)]
    store = build([*smiths, entity("Q99", P22=["Q25", "Q3"])])
    best = tuple(f"Q{n}" for n in range(1, MAX_CANDIDATES + 1))
    assert store.candidates(["John Smith"], near=["Q99", "Q404"]) == {"John Smith": (*best, "Q25")}
    assert store.candidates(["John Smith"]) == {"John Smith": best}


def test_four_processes_read_what_one_does(build):
    store = build(web(100))
    items = [f"Q{n % 100 + 1}" for n in range(4000)]
    with ProcessPoolExecutor(4, multiprocessing.get_context("spawn")) as pool:
        answers = list(pool.map(store.entity, items, chunksize=50))
    assert answers == list(map(store.entity, items))


def test_one_open_a_process_until_the_store_is_rebuilt(build, write):
    old = build([entity("Q1", "Old")])
    assert open_store(str(old.path / ".." / old.path.name)) is old
    build_store([write([entity("Q1", "New")])], old.path)
    assert (old.entity("Q1").label, open_store(old.path).entity("Q1").label) == ("Old", "New")


def test_reading_writes_nothing_and_imports_no_numpy(build):
    store = build([entity("Q1", "One")])
    script = (
        "import sys; from linked_wikitext.store.reader import open_store;"
        "print(open_store(sys.argv[1]).entity('Q1').label, 'numpy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, store.path], text=True)
    assert output.split() == ["One", "False"]
    assert [file.name for file in store.path.iterdir()] == ["data.mdb"]


@pytest.mark.parametrize("size", [0, 100, 9000])
def test_a_cut_store_is_refused_and_can_be_built_again(build, write, tmp_path, size):
    copy = shutil.copytree(build(web(50)).path, tmp_path / "copy")
    os.truncate(copy / "data.mdb", size)
    with pytest.raises(LinkedWikitextError, match="Build it again"):
        open_store(copy)
    build_store([write(web(5))], copy)
    assert open_store(copy).entity_count == 5


def test_a_newer_format_is_refused(build, monkeypatch):
    monkeypatch.setattr(writer, "STORE", replace(writer.STORE, version=99))
    with pytest.raises(LinkedWikitextError, match="Upgrade linked-wt2"):
        build(web(5))


def test_another_programs_database_is_neither_read_nor_replaced(write, tmp_path):
    lmdb.open(str(tmp_path / "theirs")).close()
    before = (tmp_path / "theirs" / "data.mdb").read_bytes()
    with pytest.raises(LinkedWikitextError, match="not a knowledge base"):
        build_store([write(web(5))], tmp_path / "theirs")
    assert (tmp_path / "theirs" / "data.mdb").read_bytes() == before


def test_a_wrong_path_is_explained(write, tmp_path):
    with pytest.raises(LinkedWikitextError, match="no knowledge base in"):
        open_store(tmp_path / "absent")
    with pytest.raises(LinkedWikitextError, match="is a file"):
        open_store(write(web(5)))
