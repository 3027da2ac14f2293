import shlex
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext import annotate_text, sample_kb
from linked_wikitext.core.document import Link
from linked_wikitext.dataset.anchor_table import AnchorTable, PageAnchors, write_table
from linked_wikitext.dataset.folder import open_anchors
from linked_wikitext.dataset.manifest import read_manifest
from linked_wikitext.inputs.own_text import text_document
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.run.recipe.definition import load_recipe
from tests.run.builds import lines, page, published, write_files, write_splits

TOWNS = [f"Town {n}" for n in range(20)]


def linking(title, *targets):
    links = [Link(7 * n, 7 * n + 6, target) for n, target in enumerate(targets)]
    return text_document("Nippon " * len(targets) + "ends.", title, links=links)


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.lists(st.sampled_from("XYZ"))), min_size=1))
def test_a_page_sees_the_counts_of_all_other_pages(tmp_path_factory, pages):
    first, second = (tmp_path_factory.mktemp("anchors") / name for name in "ab")
    counted = [PageAnchors.of(linking(title, *targets)) for title, targets in pages]
    write_table(first, counted)
    write_table(second, reversed(counted))
    assert first.read_bytes() == second.read_bytes()
    for own in "ABCD":
        others = Counter(each for title, targets in pages if title != own for each in {*targets})
        # Its text may since have changed: a page is known by its title.
        assert AnchorTable(first).without(linking(own))("nippon") == others


@pytest.fixture
def inputs(tmp_path):
    """Train's editors mean Japan by `Land Of Wa`. One test page has it bare, another means Sony."""
    body = 'He sailed to <a href="/wiki/{}">Land Of Wa</a>.'.format
    files = {f"{title}.html": page(title, body=body("Japan")) for title in TOWNS}
    files["Edo.html"] = page("Edo", body="He sailed to Land Of Wa.")
    files["Nara.html"] = page("Nara", body=body("Sony"))
    splits = write_splits(tmp_path / "splits", TOWNS, test=["Edo", "Nara"])
    return write_files(tmp_path / "pages", files), splits


@pytest.fixture
def build(cli, inputs):
    places = ("--pages", inputs[0], "--splits", inputs[1], "--kb", sample_kb_path(), "--jobs", 1)
    return lambda out, *options: cli("dataset", *places, "--out", out, *options)


def ids(record):
    return [annotation["id"] for annotation in record["annotations"]]


def test_every_command_takes_one_table(cli, build, inputs, tmp_path):
    table, edo, kb = tmp_path / "table", inputs[0] / "Edo.html", ("--kb", sample_kb_path())
    assert "20 pages" in cli("anchors", inputs[0], "--splits", inputs[1], "-o", table).stdout
    assert open_anchors(table).without(linking("Edo"))("landofwa") == {"Japan": 20}
    build(tmp_path / "given", "--anchors", table)
    build(tmp_path / "counted", "--anchors", "@train")
    build(tmp_path / "none")
    for name in ("anchors.sqlite", "test.jsonl"):
        assert published(tmp_path / "given")[name] == published(tmp_path / "counted")[name]
    built, bare = (lines(tmp_path / name / "test.jsonl")[0] for name in ("given", "none"))
    assert (ids(built), ids(bare)) == (["Q17"], [])

    for options, expected in (((), bare), (("--anchors", tmp_path / "counted"), built)):
        cli("annotate", edo, *kb, *options, "-o", tmp_path / "edo.jsonl")
        assert lines(tmp_path / "edo.jsonl") == [expected]
    assert "Q17" in cli("explain", edo, "Land Of Wa", *kb, "--anchors", table).stdout
    assert annotate_text("To Land Of Wa.", sample_kb(), anchors=table).annotations[0].id == "Q17"


def test_a_dataset_keeps_only_the_table_that_it_used(build, tmp_path):
    out = tmp_path / "out"
    build(out, "--anchors", "@train")
    counted = published(out)
    assert "--anchors @train" in shlex.join(shlex.split(read_manifest(out).command))
    build(out, "--anchors", out)
    assert published(out)["test.jsonl"] == counted["test.jsonl"]
    assert "anchors.sqlite" in read_manifest(out).files
    build(out)
    assert "anchors.sqlite" not in published(out)
    assert load_recipe("enwiki").anchors == "@train"


def test_a_damaged_table_in_a_build_is_counted_again(build, tmp_path):
    build(tmp_path / "out", "--anchors", "@train")
    [table] = (tmp_path / "out" / ".linked-wt2" / "anchor-table").iterdir()
    table.write_bytes(table.read_bytes()[:5000])
    build(tmp_path / "out", "--anchors", "@train", "--linker", "none")
    assert open_anchors(tmp_path / "out").without(linking("Edo"))("landofwa") == {"Japan": 20}


@pytest.mark.parametrize(
    ("pragma", "message"),
    [("application_id = 1", "another program"), ("user_version = 9", "Upgrade")],
)
def test_a_foreign_or_newer_table_is_refused(cli, tmp_path, pragma, message):
    write_table(tmp_path / "table", [])
    with closing(sqlite3.connect(tmp_path / "table")) as database:
        database.execute(f"PRAGMA {pragma}")
    assert message in cli("annotate", "London", "--anchors", tmp_path / "table", code=1).stderr


def test_what_is_no_table_is_named(cli, sample_dataset):
    for path in (sample_dataset, sample_dataset / "absent", sample_dataset / "train.jsonl"):
        error = cli("annotate", "London", "--anchors", path, code=1).stderr
        assert str(path) in error and "linked-wt2 anchors" in error
