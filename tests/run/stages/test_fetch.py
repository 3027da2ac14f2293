import json

import pytest

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.core.document import RawPage
from linked_wikitext.dataset.manifest import read_manifest
from linked_wikitext.run.folder import WORK
from linked_wikitext.run.shards.rows import FETCH
from linked_wikitext.run.stages.fetch import shard_size, store_pages
from tests.live.made_up import small_wiki
from tests.live.saved_pages import version
from tests.live.stand_in import Response, StandIn
from tests.run.builds import lines, published, titles, write_files, write_splits


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Used by every test here, so that none of them can name a real site."""
    wiki = small_wiki()
    wiki.pages |= {"London": [version("London", 21)], "Mercury": [version("Mercury", 31)]}
    wiki.redirects |= {"Londinium": "London", "Ada Byron": "Ada Lovelace"}
    wiki.disambiguations.add("Mercury")
    with StandIn(wiki) as stand_in:
        for name, value in stand_in.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("LINKED_WT2_CACHE", str(tmp_path / "cache"))
        yield stand_in


@pytest.fixture
def splits(tmp_path):
    return write_splits(tmp_path / "s", ["Ada Lovelace", "Atlantis"], ["Londinium"], ["Ada Byron"])


def test_shards_grow_with_the_input_up_to_a_limit():
    assert [shard_size(number) for number in (0, 63, 64, 128, 10_000)] == [16, 16, 32, 64, 1024]


def test_a_large_input_comes_back_whole_from_growing_shards(tmp_path):
    pages = [RawPage(str(number), "text", b"%d" % number) for number in range(1100)]
    shards = [[page for _, page in shard.rows(FETCH)] for shard in store_pages(tmp_path, pages, "")]
    assert [page for shard in shards for page in shard] == pages
    assert list(map(len, shards)) == [16] * 64 + [32, 32, 12]


def test_listed_titles_are_fetched_and_what_became_of_them_is_reported(cli, splits, out):
    write_files(splits, {"test.txt": "Ada Byron\nMercury"})
    warnings = cli("dataset", "--splits", splits, "--out", out).stderr
    assert [titles(out, split) for split in SPLITS] == [["Ada Lovelace"], ["London"], []]
    errors = {error["origin"]: error["reason"] for error in lines(out / "errors.jsonl")}
    assert errors.keys() == {"Atlantis", "Ada Byron", "Mercury"}
    assert "disambiguation" in errors["Mercury"]
    assert "'Londinium' is now 'London'" in warnings
    assert read_manifest(out).pages.kind == read_manifest(out).kb.kind == "live"


def test_a_rebuild_from_revisions_ignores_later_edits(cli, server, splits, out, monkeypatch):
    cli("dataset", "--splits", splits, "--out", out)
    server.wiki.pages["London"].append(version("London", 22))
    server.wiki.pages["Atlantis"] = [version("Atlantis", 41)]
    monkeypatch.setenv("LINKED_WT2_CACHE", str(out.with_name("other-cache")))
    cli("dataset", "--revisions", out / "revisions.jsonl", "--out", out.with_name("again"))
    assert published(out.with_name("again")) == published(out)


def test_a_failing_site_stops_the_build_and_fails_no_page(cli, server, splits, out):
    server.next_faults.extend([None, None, *[lambda _: Response(503)] * 1000])
    cli("dataset", "--splits", splits, "--out", out, "--max-lag-wait", 0, code=1)
    assert published(out) == {}
    assert not (out / WORK / "errors.jsonl").exists()
    server.next_faults.clear()
    cli("dataset", "--splits", splits, "--out", out)
    assert titles(out, "valid") == ["London"]


def test_no_request_is_sent_without_a_contact(cli, server, out, monkeypatch):
    monkeypatch.delenv("LINKED_WT2_CONTACT")
    assert "--contact" in cli("dataset", "wikitext-2", "--out", out, code=1).stderr
    assert server.requests == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("London", "line 1 pins no revision"),
        ('{"name": "London", "split": "dev", "revision": 21}', "split"),
        ('{"name": "London", "split": "test"}', "has no revision"),
        ('{"name": "London", "split": "test", "revision": 21, "version": 2}', "Upgrade"),
        ('{"name": "London", "split": "test", "revision": 21}', "no line for 4 of the listed"),
    ],
)
def test_a_faulty_revisions_file_is_named(cli, server, splits, out, content, message):
    file = write_files(splits.parent, {"r.jsonl": content}) / "r.jsonl"
    result = cli("dataset", "--revisions", file, "--splits", splits, "--out", out, code=1)
    assert message in result.stderr
    assert server.requests == []


def test_pages_and_revisions_exclude_each_other(cli, pages):
    assert "only one" in cli("dataset", "--pages", pages, "--revisions", "r", code=2).stderr


def test_a_plan_for_the_live_site_fetches_only_a_sample(cli, server, out, tmp_path):
    towns = [f"Town {number}" for number in range(50)]
    server.wiki.pages |= {town: [version(town, 100 + n)] for n, town in enumerate(towns)}
    options = ("--splits", write_splits(tmp_path / "s", towns), "--out", out, "--json")
    assert json.loads(cli("plan", *options).stdout)["documents"] == 50
    assert sum(request.kind == "pages" for request in server.requests) == 8
