import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.dataset import tally as module
from linked_wikitext.dataset.tally import FactSample, Tally
from tests.reports.records import ADA, LONDON, mention, record

ids = st.integers(1, 9).map("Q{}".format)
records = st.tuples(ids, st.sampled_from(["P19", "R:P19", "P26"]), ids).map(
    lambda fact: record("", "A B .", mention(1, 2, fact[0]), mention(2, 3, fact[2], fact[1::-1]))
)


def tally_of(some):
    tally = Tally()
    for each in some:
        tally.add(each)
    return tally


@given(st.lists(st.lists(records, max_size=12), max_size=5), st.integers(1, 30))
def test_stored_shards_merge_in_any_order_into_the_whole(shards, limit):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "MAX_FACTS", limit)
        merged = Tally()
        for shard in reversed(shards):
            merged.merge(msgspec.json.decode(msgspec.json.encode(tally_of(shard)), type=Tally))
        assert merged == tally_of(each for shard in shards for each in shard)
        assert len(merged.facts.facts) <= limit


def test_a_fact_and_its_reverse_are_one():
    assert tally_of([LONDON]).facts.found_in(tally_of([ADA]).facts) == (1, 2)


def test_samples_of_different_depth_estimate_the_true_overlap(monkeypatch):
    monkeypatch.setattr(module, "MAX_FACTS", 2000)
    train, test = FactSample(), FactSample()
    train.add(f"Q{number} P19 Q84" for number in range(40_000))
    test.add(f"Q{number} P19 Q84" for number in range(37_500, 47_500))
    assert train.halvings > test.halvings > 0
    found, compared = test.found_in(train)
    assert found / compared == pytest.approx(0.25, abs=0.06)
