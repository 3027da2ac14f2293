import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.store import runs


@given(
    st.lists(st.lists(st.binary(max_size=3), max_size=20), max_size=20),
    st.integers(1, 2000),
    st.integers(1, 400),
    st.integers(2, 5),
)
def test_it_sorts_like_sorted_twice_over(batches, run_bytes, frame_bytes, fan_in):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "RUN_BYTES", run_bytes)
        patch.setattr(runs, "_FRAME_BYTES", frame_bytes)
        patch.setattr(runs, "FAN_IN", fan_in)
        sorter = runs.Sorter(Path(folder), runs.BytesCodec())
        for batch in batches:
            sorter.add(batch)
        expected = sorted(entry for batch in batches for entry in batch)
        assert list(runs.sorted_entries(sorter)) == list(runs.sorted_entries(sorter)) == expected
