from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.dataset.manifest import read_manifest
from linked_wikitext.run.recipe.definition import FileLayout
from linked_wikitext.run.shards.layers import Shard
from linked_wikitext.run.stages.split_files import plan_files
from tests.run.builds import published, titles, write_files


@given(st.lists(st.integers(0, 9), max_size=8), st.integers(1, 12))
def test_files_hold_each_document_once_in_order(counts, size):
    shards = [(Shard(Path(), number), count) for number, count in enumerate(counts)]
    held = {shard: [(shard.number, n) for n in range(count)] for shard, count in shards}
    files = [
        [each for shard in file.shards for each in held[shard]][file.skip :][: file.count]
        for file in plan_files(Path(), "train", shards, FileLayout(documents_per_file=size))
    ]
    assert [each for file in files for each in file] == sum(held.values(), [])  # noqa: RUF017
    assert all(len(file) == size for file in files[:-1])
    assert len(files[-1]) in (range(1, size + 1) if sum(counts) else [0])


@pytest.mark.parametrize(("compression", "suffix"), [("gzip", "gz"), ("zstd", "zst")])
def test_compressed_shards_replace_plain_files(
    build, cli, pages, out, tmp_path, compression, suffix
):
    build("--pages", pages)
    plain = list(read_corpus(out))
    output = f'[output]\ncompression = "{compression}"\ndocuments_per_file = 15'
    build(write_files(tmp_path, {"r.toml": output}) / "r.toml", "--pages", pages)
    names = [name for name in published(out) if name.startswith("train")]
    assert sorted(names) == [f"train-0000{number}.jsonl.{suffix}" for number in range(3)]
    assert set(names) < read_manifest(out).files.keys()
    assert list(read_corpus(out)) == plain
    cli("verify", out)
    build("--pages", pages)
    assert [name for name in published(out) if name.startswith("train")] == ["train.jsonl"]
    assert len(titles(out)) == 40
