"""A change to the input redoes its own pages alone, and gives a fresh build's bytes."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.run.folder import WORK
from linked_wikitext.run.stages import work
from tests.run.builds import lines, page, published, titles, write_files, write_pages, write_splits

STEPS = ("link", "resolve", "expand", "judge")


@pytest.fixture(scope="module")
def build(cli):
    def run(pages, out, *options, command="dataset", **keywords):
        common = ("--pages", pages, "--kb", sample_kb_path(), "--out", out, "--jobs", 1)
        return cli(command, *common, *options, **keywords)

    return run


@pytest.fixture
def calls(monkeypatch):
    made = []

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: made.append(name) or real(*given))

    for name in STEPS:
        count(DocumentAnnotator, name)
    count(work, "read_document")
    return made


def test_adding_editing_and_removing_redo_those_pages_alone(build, tmp_path, calls):
    pages, out = write_pages(tmp_path / "pages", 40), tmp_path / "out"
    build(pages, out)
    write_files(pages, {"A.html": page("A"), "Town_020.html": page("Town 020", revision=2)})
    for gone in ("Town_005.html", "Town_030.html"):
        (pages / gone).unlink()
    status = json.loads(build(pages, out, "--json", command="status").stdout)
    assert status["pages"] == {"unchanged": 37, "new": 2, "gone": 3}
    calls.clear()
    build(pages, out)
    assert sorted(calls) == sorted(["read_document", *STEPS] * 2)
    assert not (out / WORK / "earlier").exists()
    build(pages, tmp_path / "fresh")
    assert published(out) == published(tmp_path / "fresh")


def test_a_changed_setting_still_redoes_its_stages_for_every_page(build, tmp_path, calls):
    pages, out = write_pages(tmp_path / "pages", 20), tmp_path / "out"
    build(pages, out)
    write_files(pages, {"A.html": page("A")})
    calls.clear()
    build(pages, out, "--window", 3)
    assert [calls.count(step) for step in STEPS] == [1, 1, 21, 21]


def test_moving_a_page_to_another_split_annotates_nothing(build, tmp_path, calls):
    pages, out = write_pages(tmp_path / "pages", 2), tmp_path / "out"
    build(pages, out, "--splits", write_splits(tmp_path / "a", ["Town 000", "Town 001"]))
    calls.clear()
    build(pages, out, "--splits", write_splits(tmp_path / "b", ["Town 001"], ["Town 000"]))
    assert (calls, titles(out, "valid")) == ([], ["Town 000"])


def test_damage_to_what_was_set_aside_costs_only_time(build, tmp_path):
    pages, out = write_pages(tmp_path / "pages", 3), tmp_path / "out"
    build(pages, out)
    write_files(pages, {"A.html": page("A")})
    build(pages, out, command="extract")
    for path in (out / WORK / "earlier").glob("link/*.zst"):
        path.unlink()
    build(pages, out)
    build(pages, tmp_path / "fresh")
    assert published(out) == published(tmp_path / "fresh")


RECORDS = [
    {"text": f"Nintendo is in Kyoto, {n}."} | ({"title": f"T{n}"} if n % 3 else {})
    for n in range(24)
]
ORDERS = st.lists(st.sampled_from(RECORDS), min_size=1, max_size=40)


@settings(max_examples=8)
@given(ORDERS, ORDERS)
def test_any_input_after_any_other_gives_a_fresh_builds_bytes(
    build, tmp_path_factory, before, after
):
    folder = tmp_path_factory.mktemp("rebuild")
    for records, out in ((before, "out"), (after, "out"), (after, "fresh")):
        (folder / "a.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
        build(folder / "a.jsonl", folder / out)
    assert published(folder / "out") == published(folder / "fresh")
    shutil.rmtree(folder)


def snapshot_line(number, title, revision, **more):
    fields = {"name": title, "identifier": number, "version": {"identifier": revision}}
    return json.dumps(fields | {"article_body": {"html": page(title, revision)}} | more) + "\n"


def test_a_snapshot_keeps_the_newest_of_each_page_that_still_stands(build, tmp_path):
    deleted, hidden = {"event": {"type": "delete"}}, {"visibility": {"editor": True}}
    content = [
        snapshot_line(1, "New name", 11),
        snapshot_line(1, "Old name", 10),
        snapshot_line(2, "Deleted", 20),
        json.dumps({"name": "Deleted", "identifier": 2} | deleted) + "\n",
        snapshot_line(3, "Hidden", 30, **hidden),
        snapshot_line(4, "Mended", 40, **hidden),
        snapshot_line(4, "Mended", 41),
        snapshot_line(5, "Written anew", 59, **deleted),
        snapshot_line(6, "Written anew", 50),
    ]
    (tmp_path / "a.ndjson").write_text("".join(content))
    build(tmp_path / "a.ndjson", tmp_path / "out")
    assert titles(tmp_path / "out") == ["New name", "Mended", "Written anew"]
    causes = [each["cause"] for each in lines(tmp_path / "out" / "errors.jsonl")]
    assert causes == ["repeat", "repeat", *["withdrawn"] * 4]
