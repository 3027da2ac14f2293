import bz2
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.wikidata.dump import bzip2

CONTENT = random.Random(0).randbytes(500_000).hex().encode()
COMPRESSED = bz2.compress(CONTENT, 1)


def read(compressed, start_bit=0):
    return list(bzip2.read_blocks(io.BytesIO(compressed), start_bit, threads=2))


def joined(blocks):
    return b"".join(content for _, content in blocks)


@given(st.lists(st.binary(max_size=200), min_size=1, max_size=4), st.integers(1, 50))
def test_any_streams_in_reads_of_any_size(contents, read_bytes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bzip2, "_READ_BYTES", read_bytes)
        assert joined(read(b"".join(map(bz2.compress, contents)))) == b"".join(contents)


def test_reading_can_start_at_any_block():
    blocks = read(COMPRESSED)
    assert joined(blocks) == CONTENT
    assert len({bit % 8 for bit, _ in blocks}) > 2
    for index in (1, 4, len(blocks) - 1):
        assert read(COMPRESSED, blocks[index][0]) == blocks[index:]


def test_a_mark_inside_a_block_is_passed_over(monkeypatch):
    marks = bzip2._marks
    monkeypatch.setattr(bzip2, "_marks", lambda *arguments: sorted([*marks(*arguments), 5003]))
    assert joined(read(COMPRESSED)) == CONTENT


def test_a_stream_cut_anywhere_is_refused():
    first = bz2.compress(b"one")
    whole = first + bz2.compress(b"two")
    for size in set(range(1, len(whole))) - {len(first)}:
        with pytest.raises((EOFError, OSError)):
            read(whole[:size])


@pytest.mark.parametrize("position", [5, 11, 100_000, len(COMPRESSED) - 8, len(COMPRESSED) - 3])
def test_a_changed_byte_is_refused(position):
    damaged = bytearray(COMPRESSED)
    damaged[position] ^= 0x10
    with pytest.raises((EOFError, OSError)):
        read(bytes(damaged))
