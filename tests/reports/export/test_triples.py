import json
import subprocess
import sys

import pandas

from linked_wikitext.reports.schema import TRIPLE_COLUMNS
from tests.reports.records import ADA, IMPLYING, LONDON, STATING_ADA, write_dataset, write_file
from tests.run.builds import lines
from tests.world import KB


def test_a_row_reads_alone_and_says_which_end_is_implied(cli, tmp_path, load_dataset):
    files = {"train.jsonl": [LONDON, STATING_ADA], "valid.jsonl": [ADA], "test.jsonl": [IMPLYING]}
    out = tmp_path / "out"
    result = cli(
        "export", write_dataset(tmp_path / "set", files, KB), "--to", "triples", "--out", out
    )
    assert "Wrote train, test to" in result.stdout and not (out / "valid.jsonl").exists()
    loaded = load_dataset(out)
    [stated], [implied] = loaded["train"], loaded["test"]
    assert stated == {
        "document": 1,
        "title": "Ada",
        "sentence_number": 0,
        "sentence": "Ada was born in London in 1815 .",
        "subject": "Q7259",
        "subject_label": "Ada Lovelace",
        "subject_text": "Ada",
        "subject_span": [0, 3],
        "relation": "P19",
        "relation_label": "place of birth",
        "object": "Q84",
        "object_label": "London",
        "object_text": "London",
        "object_span": [16, 22],
        "implied": None,
        "score": 0.9,
        "status": "stated",
        "subject_types": ["Q5"],
        "subject_type_labels": ["human"],
        "object_types": ["Q515"],
        "object_type_labels": ["city"],
        "url": ADA.url,
        "license": ADA.license,
    }
    assert (implied["sentence"], implied["object_span"]) == ("Born in\nLondon .", [8, 14])
    assert (implied["implied"], implied["subject_span"]) == ("subject", None)
    assert implied["subject_text"] == "Charles Babbage"
    assert list(pandas.read_json(out / "test.jsonl", lines=True)) == list(TRIPLE_COLUMNS)


def test_a_lone_file_takes_its_labels_from_the_kb_that_is_named(cli, tmp_path):
    kb = write_dataset(tmp_path / "set", {"train.jsonl": [ADA]}, KB) / "kb"
    out = tmp_path / "out"
    call = (
        "export",
        write_file(tmp_path / "a.jsonl", STATING_ADA),
        "--to",
        "triples",
        "--out",
        out,
    )
    assert "Name one with --kb" in cli(*call).stderr
    assert lines(out / "corpus.jsonl")[0]["object_label"] == "Q84"
    cli(*call, "--kb", kb)
    assert lines(out / "corpus.jsonl")[0]["object_label"] == "London"


def test_no_facts_or_a_span_outside_the_tokens_is_an_error_and_leaves_nothing(cli, tmp_path):
    source = write_file(tmp_path / "a.jsonl", ADA)
    call = ("export", source, "--to", "triples", "--out", tmp_path / "out")
    assert "a.jsonl lists no stated facts" in cli(*call, code=1).stderr
    [broken] = lines(write_file(source, STATING_ADA))
    broken["facts"][0]["object_span"] = [5, 99]
    source.write_text(json.dumps(broken))
    assert "line 1 is no corpus record: the span [5, 99]" in cli(*call, code=1).stderr
    assert not (tmp_path / "out").exists()


def test_it_needs_no_extra(tmp_path):
    program = (
        "import sys; sys.modules.update(pyarrow=None, spacy=None, torch=None, pandas=None);"
        "from linked_wikitext.cli import main; main()"
    )
    source = write_file(tmp_path / "a.jsonl", STATING_ADA)
    call = ["export", source, "--to", "triples", "--out", tmp_path / "out"]
    subprocess.run([sys.executable, "-c", program, *call], check=True)


def test_negatives_types_and_the_precision_of_a_date(cli, tmp_path):
    (tmp_path / "graph.tsv").write_text(
        "Mara Voss\ttype\tchemist\nMara Voss\tbirthDate\t1901-02-03\n"
        "Mara Voss\tbirthPlace\tUlm\nMara Voss\tdeathPlace\tUlm\nJon Reed\tbirthPlace\tBonn\n"
    )
    (tmp_path / "a.txt").write_text("Mara Voss was born in Ulm in 1901, far from Bonn.")
    cli("kb", "build", tmp_path / "graph.tsv", "--kb", tmp_path / "kb")
    dataset, out = tmp_path / "set", tmp_path / "out"
    cli("dataset", "--pages", tmp_path / "a.txt", "--kb", tmp_path / "kb", "--out", dataset)
    cli("export", dataset, "--to", "triples", "--negatives", "--kb", tmp_path / "kb", "--out", out)
    rows = lines(out / "train.jsonl")
    keys = ("status", "subject_label", "relation", "object_label")
    assert {tuple(map(row.get, keys)) for row in rows} == {
        ("stated", "Mara Voss", "birthPlace", "Ulm"),
        ("stated", "Mara Voss", "birthDate", "1901"),
        ("unstated", "Mara Voss", "deathPlace", "Ulm"),
        ("no_edge", "Mara Voss", None, "Bonn"),
        ("no_edge", "Ulm", None, "Bonn"),
        ("no_edge", "Ulm", None, "1901"),
        ("no_edge", "Bonn", None, "1901"),
    }
    assert all((row["score"] is None) == (row["status"] != "stated") for row in rows)
    [born] = (row for row in rows if row["relation"] == "birthDate")
    assert (born["subject_type_labels"], born["object_types"]) == (["chemist"], ["date"])
    assert list(born) == list(rows[-1]) == list(TRIPLE_COLUMNS)


def test_negatives_need_a_graph_and_the_triples_format(cli, tmp_path):
    call = ("export", write_file(tmp_path / "a.jsonl", STATING_ADA), "--negatives", "--out")
    assert "Give --kb" in cli(*call, tmp_path / "out", "--to", "triples", code=2).stderr
    assert "is for --to triples" in cli(*call, tmp_path / "out", "--to", "spacy", code=2).stderr
