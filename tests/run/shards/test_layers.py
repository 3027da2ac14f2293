import os
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.run.shards.layers import Layer, Shard
from linked_wikitext.util.errors import LinkedWikitextError

WORDS = Layer("words", bytes, int)


def write(shard, rows, key="key"):
    with shard.write(WORDS, key) as writer:
        for row in rows:
            writer.add(row)
        writer.summary = len(rows)
    return shard


@given(st.lists(st.binary() | st.integers(0, 600_000).map(os.urandom), max_size=4))
def test_rows_come_back_as_they_were_written(tmp_path_factory, rows):
    shard = write(Shard(tmp_path_factory.mktemp("work")), rows)
    assert list(shard.rows(WORDS)) == rows
    assert shard.summary(WORDS) == len(rows)


def test_the_digest_follows_the_content_and_not_the_key(tmp_path):
    digests = [
        write(Shard(tmp_path), rows, key).require(WORDS).digest
        for rows, key in (([b"a"], "one"), ([b"a"], "two"), ([b"b"], "two"))
    ]
    assert digests[0] == digests[1] != digests[2]
    assert Shard(tmp_path).has(WORDS, "two")
    assert not Shard(tmp_path).has(WORDS, "one")


def test_a_failed_write_leaves_the_old_layer(tmp_path):
    shard = write(Shard(tmp_path), [b"old"])
    with pytest.raises(KeyboardInterrupt), shard.write(WORDS, "other") as writer:
        writer.add(b"new")
        raise KeyboardInterrupt
    assert shard.has(WORDS, "key")
    assert list(shard.rows(WORDS)) == [b"old"]
    assert len(list((tmp_path / "words").iterdir())) == 2


def test_a_copied_layer_still_counts(tmp_path):
    write(Shard(tmp_path / "here"), [b"a"])
    shutil.copytree(tmp_path / "here", tmp_path / "there", copy_function=shutil.copyfile)
    assert Shard(tmp_path / "there").has(WORDS, "key")


@pytest.mark.parametrize("name", ["00000.rows.zst", "00000.receipt"])
@pytest.mark.parametrize("damage", [lambda data: data[:-3], lambda data: bytes(len(data)), None])
def test_a_damaged_or_lost_file_voids_the_receipt(tmp_path, name, damage):
    shard, path = write(Shard(tmp_path), [b"a" * 100]), tmp_path / "words" / name
    if damage:
        path.write_bytes(damage(path.read_bytes()))
        os.utime(path, ns=(1, 1))
    else:
        path.unlink()
    assert shard.receipt(WORDS) is None


def test_damage_that_keeps_size_and_time_is_found_on_reading(tmp_path):
    shard, path = write(Shard(tmp_path), [os.urandom(100)]), tmp_path / "words" / "00000.rows.zst"
    status, content = path.stat(), bytearray(path.read_bytes())
    content[50] ^= 1
    path.write_bytes(content)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(LinkedWikitextError, match=r"damaged.*Run the build again"):
        list(shard.rows(WORDS))
    assert shard.receipt(WORDS) is None
