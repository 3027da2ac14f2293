"""The commands, with the stand-in as their only source."""

import json
import subprocess
import sys

import pytest

from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.inputs.sample import SAMPLE_DUMP, SAMPLE_NOTICE, sample_page, sample_splits
from linked_wikitext.inputs.title_lists import read_splits, read_titles
from linked_wikitext.util.paths import PACKAGE_DATA
from tests.live.builds import mentions, published, run_and_kill, write_splits
from tests.live.made_up import entity_json
from tests.live.saved_pages import serve, serve_as, title_of, version
from tests.live.stand_in import FAULTS
from tests.live.wiki import Wiki

OTHER_SOURCES = ("NEL", "COREF", "KG")
BORN = '<p><b>Ada Lovelace</b> was born in <a rel="mw:WikiLink" href="./London">London</a>.</p>'


@pytest.fixture
def pages(server, tmp_path):
    """Some of the sample's pages as files. The stand-in knows the sample's graph."""
    server.wiki = Wiki.from_dump(SAMPLE_DUMP)
    folder = tmp_path / "pages"
    folder.mkdir()
    for title in sample_splits()["train"][:18]:
        (folder / f"{title}.html").write_bytes(sample_page(title).content)
    return sorted(folder.iterdir())


@pytest.fixture
def build(server, pages, tmp_path):
    """The arguments that build those pages, which the stand-in serves under their own titles."""
    titles = [title_of(path) for path in pages]
    for path, title in zip(pages, titles, strict=True):
        serve(server.wiki, path, title)
    splits = write_splits(tmp_path / "splits", train=titles[2:], valid=titles[:1], test=titles[1:2])
    return "dataset", "--splits", splits


def annotated(cli, *arguments):
    return json.loads(cli("annotate", *arguments, "--format", "jsonl").stdout)


def test_annotate_records_the_revision_url_and_licence(cli, wiki):
    wiki.pages["Ada Lovelace"] = [
        version("Ada Lovelace", 11, BORN),
        version("Ada Lovelace", 12, BORN, "2020-01-01T00:00:00Z"),
    ]
    record = annotated(cli, "ada_Lovelace")
    assert (record["id"], record["revision"], record["license"]) == ("Q1", 12, "CC BY-SA 4.0")
    assert record["url"] == "https://en.wikipedia.org/wiki/Ada_Lovelace"
    assert [(one["id"], one["relation"]) for one in record["annotations"]] == [
        ("Q1", ["@@NEW@@"]),
        ("Q2", ["P19"]),
    ]
    assert annotated(cli, "Ada Lovelace", "--offline") == record
    older = record | {"revision": 11}
    assert annotated(cli, "Ada Lovelace", "--as-of", "26 September 2016") == older
    assert annotated(cli, "https://en.wikipedia.org/w/index.php?oldid=11") == older


def test_without_a_contact_only_the_sample_is_read(cli, server, monkeypatch, tmp_path):
    monkeypatch.delenv("LINKED_WT2_CONTACT")
    assert SAMPLE_NOTICE in cli("annotate", "Super Mario Land").stderr
    assert "--contact" in cli("annotate", "Thoor Ballylee", code=1).stderr
    assert "--contact" in cli("dataset", "wikitext-2", "--out", tmp_path / "out", code=1).stderr
    assert not server.requests


def test_a_merged_id_is_one_node_in_a_dataset(cli, wiki, tmp_path):
    ada = entity_json("Q1", "Ada Lovelace", title="Ada Lovelace", edges=[("P19", "Q90")])
    wiki.add_entities([ada])
    wiki.merged["Q90"] = "Q2"
    wiki.pages["Ada Lovelace"] = [version("Ada Lovelace", 11, BORN)]
    out = tmp_path / "out"
    cli("dataset", "--splits", write_splits(tmp_path / "s", train=["Ada Lovelace"]), "--out", out)
    london = next(read_corpus(out)).annotations[-1]
    assert (london.id, london.explanations) == ("Q2", [("P19", "Q1")])
    cli("verify", out)


def test_real_pages_get_the_mentions_of_the_dump(cli, server, shared, unpacked, real_kb, tmp_path):
    server.wiki = Wiki.from_dump(shared / "wikidata" / "graph.json.gz")
    titles = read_titles(shared / "wikipedia" / "splits" / "test.txt")[:3]
    (tmp_path / "pages").mkdir()
    for path in (unpacked("wikipedia/pages.tar.xz") / "pages").iterdir():
        if title_of(path) in titles:
            serve(server.wiki, path, title_of(path))
            (tmp_path / "pages" / path.name).write_bytes(path.read_bytes())
    build = ("dataset", "--splits", write_splits(tmp_path / "splits", test=titles), "--jobs", 1)
    dump, live = tmp_path / "dump", tmp_path / "live"
    cli(*build, "--pages", tmp_path / "pages", "--kb", real_kb, "--out", dump, "--judge", "none")
    cli(*build, "--out", live, "--judge", "none")
    assert mentions(live, "WIKI") == mentions(dump, "WIKI") != set()
    others = mentions(dump, *OTHER_SOURCES)
    assert len(others & mentions(live, *OTHER_SOURCES)) >= 0.8 * len(others) > 0
    cli("verify", live)


def test_a_second_build_sends_nothing_and_needs_no_contact(
    cli, server, build, tmp_path, monkeypatch
):
    monkeypatch.setenv("LINKED_WT2_TOKEN", "made-up-token")
    cli(*build, "--out", tmp_path / "first")
    sent = len(server.requests)
    assert 18 < sent <= 25 * 18
    cli(*build, "--out", tmp_path / "second")
    monkeypatch.delenv("LINKED_WT2_CONTACT")
    cli(*build, "--out", tmp_path / "third", "--offline")
    assert len(server.requests) == sent
    first = published(tmp_path / "first")
    assert first == published(tmp_path / "second") == published(tmp_path / "third")
    for path in (tmp_path / "first").rglob("*"):
        content = path.read_bytes() if path.is_file() else b""
        assert b"made-up-token" not in content and b"tester@" not in content, path


def test_faults_and_kills_change_no_byte(cli, server, build, tmp_path, monkeypatch):
    cli(*build, "--out", tmp_path / "clean")
    monkeypatch.setenv("LINKED_WT2_CACHE", str(tmp_path / "empty"))
    server.failing_share = 0.2
    faulty = (*build, "--out", tmp_path / "faulty")
    for after_requests in (10, 35):
        run_and_kill(server, after_requests, *faulty)
    command = [sys.executable, "-m", "linked_wikitext", *map(str, faulty), "--jobs", "2"]
    subprocess.run(command, check=True)
    assert set(server.faults_sent) == set(FAULTS)
    assert published(tmp_path / "faulty") == published(tmp_path / "clean")


@pytest.mark.parametrize("let_through", [5, 30])
def test_a_site_that_stays_down_stops_the_build_resumably(
    cli, server, build, tmp_path, let_through
):
    out = tmp_path / "out"
    server.next_faults += [None] * let_through + [FAULTS["503"]] * 999
    assert "HTTP 503" in cli(*build, "--out", out, code=1).stderr
    assert not (out / "train.jsonl").exists()
    server.next_faults.clear()
    cli(*build, "--out", out)
    assert len(list(read_corpus(out))) == 18
    assert (out / "errors.jsonl").read_bytes() == b""


def test_wikitext_2_follows_moves_reports_losses_and_rebuilds(
    cli, server, pages, tmp_path, monkeypatch
):
    listed = read_splits(PACKAGE_DATA / "wikitext-2")
    splits = write_splits(tmp_path / "splits", **{split: listed[split][:6] for split in listed})
    titles = [title for split in listed for title in listed[split][:6]]
    fates = serve_as(server.wiki, pages, titles, every=9)
    first, second = tmp_path / "first", tmp_path / "second"
    cli("dataset", "wikitext-2", "--splits", splits, "--out", first)
    cli("verify", first)
    built = {record.title for record in read_corpus(first)}
    assert len(built) == 14 and {f"{title} (moved)" for title in fates["moved"]} < built
    errors = map(json.loads, (first / "errors.jsonl").read_bytes().splitlines())
    reasons = {error["title"]: error["reason"] for error in errors}
    assert all("has no page" in reasons.pop(title) for title in fates["gone"])
    assert all("disambiguation" in reasons.pop(title) for title in fates["disambiguated"])
    assert not reasons

    for number, (title, history) in enumerate(server.wiki.pages.items()):
        history.append(version(title, 1000 + number))
    server.wiki.move(titles[0], "Moved since")
    server.wiki.pages[fates["gone"][0]] = [version(fates["gone"][0], 2000)]
    monkeypatch.setenv("LINKED_WT2_CACHE", str(tmp_path / "empty"))
    pins = ("--revisions", first / "revisions.jsonl")
    cli("dataset", "wikitext-2", "--splits", splits, *pins, "--out", second)
    assert published(second) == published(first)


@pytest.mark.parametrize("status", [400, 413, 500])
def test_a_page_that_always_fails_is_reported_and_tried_again(
    cli, server, build, pages, tmp_path, status
):
    server.failing_pages = {title_of(path): status for path in pages[3::3]}
    assert "did not send" in cli(*build, "--out", tmp_path / "out").stderr
    assert len(list(read_corpus(tmp_path / "out"))) == len(pages) - 5
    cli(*build, "--out", tmp_path / "out")
    server.failing_pages = {}
    for out in ("out", "fresh"):
        cli(*build, "--out", tmp_path / out)
    assert published(tmp_path / "out") == published(tmp_path / "fresh")


def test_many_failing_pages_in_a_row_stop_the_build(cli, server, build, pages, tmp_path):
    server.failing_pages = dict.fromkeys(map(title_of, pages[4:]), 400)
    assert "failed on 5 pages in a row" in cli(*build, "--out", tmp_path / "out", code=1).stderr


def test_refresh_sees_todays_pages_and_facts(cli, wiki, tmp_path):
    wiki.pages["Ada Lovelace"] = [version("Ada Lovelace", 11, BORN)]
    splits = write_splits(tmp_path / "splits", train=["Ada Lovelace"])

    def built(*options):
        cli("dataset", "--splits", splits, "--out", tmp_path / "out", *options)
        [record] = read_corpus(tmp_path / "out")
        return record.revision, record.annotations[1].relation

    assert built() == (11, ("P19",))
    wiki.add_entities([entity_json("Q1", "Ada", title="Ada Lovelace", edges=[("P20", "Q2")])])
    wiki.pages["Ada Lovelace"].append(version("Ada Lovelace", 12, BORN))
    assert built() == (11, ("P19",))
    command = ["dataset", "--splits", splits, "--out", tmp_path / "out", "--refresh"]
    cli(*command, "--offline", code=2)
    subprocess.run([sys.executable, "-m", "linked_wikitext", *command], check=True)
    assert built() == (12, ("P20",))
