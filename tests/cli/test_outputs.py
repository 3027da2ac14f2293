import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from linked_wikitext.inputs.sample import SAMPLE_DUMP, sample_kb_path

TEXT = json.dumps({"text": "Ada Lovelace was born in London."}) + "\n"


@pytest.fixture(autouse=True)
def place(sample_dataset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample_dataset, "data")
    shutil.copytree(sample_kb_path(), "kb")
    shutil.copy(SAMPLE_DUMP, "dump.json")
    for name in ("texts/in.jsonl", "in.jsonl", "run/linked-wt2-run", "run/run.json", "b/alias.pkl"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(TEXT)
    Path("triples.tsv").write_text("a\tr\tb\n")
    Path("link.jsonl").symlink_to("texts/in.jsonl")
    Path("link-to-kb").symlink_to("kb")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "call",
    [
        "annotate in.jsonl --kb kb -o in.jsonl",
        "annotate texts --kb kb -o texts/in.jsonl",
        "annotate texts --kb kb -o link.jsonl",
        "annotate in.jsonl --kb kb -o kb/data.mdb",
        "annotate in.jsonl --kb kb -o link-to-kb/data.mdb",
        "annotate in.jsonl --kb kb -o texts/../data/test.jsonl",
        "annotate in.jsonl --kb kb -o data/test-00001.jsonl",
        "annotate in.jsonl --kb kb -o data/kb/data.mdb",
        "annotate in.jsonl --kb kb -o run/run.json",
        "annotate in.jsonl --kb kb -o b/alias.pkl",
        "anchors texts -o texts/in.jsonl",
        "anchors texts -o data/anchors.sqlite",
        "view data -o data/manifest.json",
        "view data -o data/README.md",
        "view data --kb kb -o kb/data.mdb",
        "kb build dump.json --kb data/kb",
        "kb build dump.json --kb run/kb",
        "embed triples.tsv --out triples.tsv",
        "embed data --out run/vectors.safetensors",
        "embed data --out data/train.jsonl",
    ],
)
def test_an_output_over_an_input_or_a_stored_file_is_refused(cli, call):
    before = everything()
    assert "Name another" in cli(*shlex.split(call), code=1).stderr
    assert everything() == before


def test_standard_input_is_an_input_too():
    command = [sys.executable, "-m", "linked_wikitext", "annotate", "-", "--kb", "kb"]
    with Path("in.jsonl").open() as stream:
        done = subprocess.run([*command, "-o", "in.jsonl"], stdin=stream, capture_output=True)
    assert (done.returncode, Path("in.jsonl").read_text()) == (1, TEXT)


def test_a_second_run_does_not_read_the_first_ones_output(cli):
    call = ("annotate", "texts", "--kb", "kb", "-o", "texts/out.jsonl")
    assert "may take it for input" in cli(*call).stderr
    first = Path("texts/out.jsonl").read_bytes()
    assert "earlier output" in cli(*call, code=1).stderr
    assert Path("texts/out.jsonl").read_bytes() == first


def test_a_file_of_the_users_own_may_lie_in_a_stored_folder(cli):
    for _ in range(2):
        cli("view", "data", "-o", "data/view.html")
        cli("annotate", "in.jsonl", "--kb", "kb", "-o", "kb/notes.jsonl")
        cli("kb", "build", "dump.json", "--kb", "kb", "--overwrite")
    assert "London" in Path("data/view.html").read_text()
