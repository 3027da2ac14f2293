import multiprocessing
from dataclasses import replace

import lmdb
import pytest

from linked_wikitext.core.formats import LIVE_CACHE
from linked_wikitext.live.cache import Table, site_folder
from linked_wikitext.live.knowledge import open_live
from linked_wikitext.util.errors import LinkedWikitextError
from tests.live.stand_in import StandIn
from tests.live.wiki import Wiki


def test_sites_do_not_share_answers(options, kb):
    with StandIn(Wiki()) as empty:
        mirror = replace(options, wikidata_url=empty.wikidata_url)
        assert open_live(mirror).entity("Q5") is None
    assert kb.entity("Q5").label == "United Kingdom"


def test_the_first_answer_stays(options):
    table = Table(options.cache, options.wikidata_url, "number", int | None)
    table.put({"a": 1, "none": None})
    table.put({"a": 2})
    assert table.get(["a", "b", "none"]) == {"a": 1, "none": None}
    assert table.lacking(["b", "a", "none", "b"]) == ["b"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_opens_the_cache_anew(options):
    table = Table(options.cache, options.wikidata_url, "number", int)
    table.put({"parent": 1})
    child = multiprocessing.get_context("fork").Process(target=table.put, args=({"child": 2},))
    child.start()
    child.join(30)
    assert table.get(["parent", "child"]) == {"parent": 1, "child": 2}


def test_a_newer_cache_is_refused(options, kb):
    folder = site_folder(options.cache, options.wikidata_url)
    folder.mkdir(parents=True)
    with lmdb.open(str(folder)) as store, store.begin(write=True) as transaction:
        transaction.put(b"version", str(LIVE_CACHE.version + 1).encode())
    with pytest.raises(LinkedWikitextError, match="Upgrade linked-wt2"):
        kb.entity("Q1")


def test_a_damaged_cache_is_named(options, kb):
    folder = site_folder(options.cache, options.wikidata_url)
    folder.mkdir(parents=True)
    (folder / "data.mdb").write_bytes(b"no LMDB" * 2000)
    with pytest.raises(LinkedWikitextError, match=f"{folder} cannot be used.*delete"):
        kb.entity("Q1")


def test_the_map_starts_small_and_grows(tmp_path, monkeypatch):
    monkeypatch.setattr("linked_wikitext.live.cache.FIRST_MAP_BYTES", 1 << 16)
    table, pages = Table(tmp_path, "https://example.org", "html", bytes), {"a": bytes(1 << 20)}
    table.put(pages)
    assert table.get(["a"]) == pages
