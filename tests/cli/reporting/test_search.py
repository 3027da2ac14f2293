import json
import subprocess

import pytest
from msgspec.structs import replace

from linked_wikitext.core.facts import Entity
from tests.memory_kb import MemoryKB
from tests.reports.records import (
    ADA,
    IMPLYING,
    LONDON,
    STATING_ADA,
    mention,
    record,
    write_dataset,
    write_file,
)
from tests.run.builds import start
from tests.world import ENTITIES, item

ADA_BORN, ADA_WROTE, GAVE = ("Ada", 0), ("Ada", 1), ("London", 0)
BABBAGE, BABBAGE_BORN, TOWNS = ("Babbage", 0), ("Babbage", 1), ("Towns", 0)


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    more = [
        Entity("P19", ("place of birth", "born in")),
        item("Q1", "Newport", title="Newport, Wales"),
        item("Q2", "Newport", title=None),
    ]
    ids = ("Q92561", "Q1", "Q2")
    towns = record(
        "Towns",
        "London Newport Newport .",
        *(mention(n, n + 1, each) for n, each in enumerate(ids, 1)),
    )
    files = {"train.jsonl": [STATING_ADA, LONDON], "test.jsonl": [IMPLYING, towns]}
    return write_dataset(tmp_path_factory.mktemp("search"), files, MemoryKB([*ENTITIES, *more]))


def hits(cli, *arguments):
    return list(map(json.loads, cli("search", *arguments, "--json").stdout.splitlines()))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (["--entity", "q7259"], [ADA_BORN, ADA_WROTE, GAVE]),
        (["--entity", "ada lovelace", "--limit", 2], [ADA_BORN, ADA_WROTE]),
        (["--entity", "Charles Babbage"], [GAVE, BABBAGE, BABBAGE_BORN]),
        (["--entity", "London"], [ADA_BORN, GAVE, BABBAGE_BORN]),
        (["--entity", "London, Ontario"], [TOWNS]),
        (["--entity", "1815"], [ADA_BORN]),
        (["--entity", "Q7259", "--entity", "Q46633"], [GAVE]),
        (["--relation", "P19"], [ADA_BORN, BABBAGE_BORN]),
        (["--relation", "born in", "--entity", "Q46633"], [BABBAGE_BORN]),
        (["--relation", "Place of birth", "--entity", "1815"], []),
        (["--text", "BORN in london"], [ADA_BORN, BABBAGE_BORN]),
        (["--text", "born", "--text", "1815", "--entity", "Q84"], [ADA_BORN]),
        (["--text", "Lond"], []),
    ],
)
def test_a_query_finds_its_sentences(cli, dataset, query, expected):
    found = hits(cli, dataset, *query)
    assert [(hit["title"], hit["sentence_number"]) for hit in found] == expected


def test_a_hit_has_its_place_its_mentions_and_its_facts(cli, dataset):
    query = (dataset, "--entity", "Q46633", "--relation", "P19")
    [hit] = hits(cli, *query)
    assert (hit["split"], hit["document"]) == ("test", 0)
    assert hit["mentions"] == [{"id": "Q84", "label": "London", "span": [8, 14]}]
    assert cli("search", *query).stdout.splitlines() == [
        "Babbage: Born in London .",
        "    Charles Babbage | place of birth | London  (0.60, subject implied)",
    ]


@pytest.mark.parametrize(
    ("query", "code", "message"),
    [
        (["--entity", "Newport"], 1, "ambiguous. Give one of these ids:\n  Q1 Newport, Wales"),
        (["--entity", "London"], 0, "It also names:\n  Q92561 London, Ontario"),
        (["--entity", "Lovelace"], 1, "one of these?\n  Q7259 Ada Lovelace (human; mentions: 3)"),
        (["--entity", "Zed"], 1, "mentions nothing named 'Zed'. Check the spelling"),
        (["--relation", "place of brith"], 1, "one of these?\n  P19 place of birth (facts: 2)"),
        (["--relation", "R:P19"], 1, "Give --relation P19"),
        (["--text", "zed"], 0, "No sentence"),
        (["--text", " "], 2, "something to look for"),
        ([], 2, "something to look for"),
    ],
)
def test_a_query_that_is_unclear_or_finds_nothing_is_told_so(cli, dataset, query, code, message):
    assert message in cli("search", dataset, *query, code=code).stderr


def test_a_lone_file_has_ids_and_with_a_kb_names(cli, dataset, tmp_path):
    file = write_file(tmp_path / "a.jsonl.gz", ADA)
    assert [hit["split"] for hit in hits(cli, file, "--entity", "Q84")] == [None]
    assert "--kb" in cli("search", file, "--entity", "London", code=1).stderr
    assert len(hits(cli, file, "--entity", "London", "--kb", dataset / "kb")) == 1
    assert "no stated facts" in cli("search", file, "--relation", "P19", code=1).stderr


def test_a_built_dataset_is_searched_by_the_names_in_its_tables(cli, sample_dataset):
    [hit] = hits(
        cli, sample_dataset, "--entity", "Game Boy", "--text", "launch title", "--limit", 1
    )
    assert "Q186437" in [each["id"] for each in hit["mentions"]]


def test_control_characters_do_not_reach_the_terminal(cli, tmp_path):
    file = write_file(tmp_path / "a.jsonl", replace(record("", "a \x1b[2J ."), title="\x07"))
    assert cli("search", file, "--text", "a").stdout == "\\x07: a \\x1b[2J .\n"


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    file = write_file(tmp_path / "a.jsonl", *[ADA] * 5000)
    with start("search", file, "--text", "born", stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""
