import json
import tarfile

import pytest

from linked_wikitext.inputs.sample import SAMPLE_DUMP
from linked_wikitext.store.reader import open_store

LINES = [
    {"name": "London", "redirects": [{"name": "Londinium"}]},
    {"name": "London", "redirects": [{"name": "Londres"}], "is_part_of": {"identifier": "frwiki"}},
    {"name": "London", "redirects": [{"name": "Gone"}], "event": {"type": "delete"}},
]


@pytest.mark.parametrize("name", ["a.ndjson", "a.tar.gz"])
def test_a_snapshots_redirects_resolve_links(cli, tmp_path, name):
    (tmp_path / "a.ndjson").write_text("\n\n".join(map(json.dumps, LINES)))
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "a.ndjson", "enwiki_0.ndjson")
    cli("kb", "build", SAMPLE_DUMP, "--redirects", tmp_path / name, "--kb", tmp_path / "kb")
    found = open_store(tmp_path / "kb").resolve_titles(["Londinium", "Londres", "Gone"])
    assert found == {"Londinium": "Q84"}
