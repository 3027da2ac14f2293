import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.mentions.choice import Chooser, Option

FEATURES = st.lists(st.sampled_from("abcde"), max_size=5)
WEIGHTS = st.dictionaries(st.sampled_from("abcd"), st.floats(-5, 5))


def options(*features):
    return [Option(f"Q{n}", "rule", each) for n, each in enumerate(features)]


@given(WEIGHTS, st.lists(FEATURES, min_size=1, max_size=6))
def test_some_probability_is_left_for_none_and_the_order_does_not_matter(weights, features):
    shares = Chooser(weights).shares((0, 1), options(*features))
    assert min(shares) > 0 and sum(shares) < 1
    backwards = Chooser(weights).shares((0, 1), options(*reversed(features)))
    assert backwards == pytest.approx(shares[::-1])


def test_a_weight_is_log_odds_against_none_and_an_unknown_feature_has_none():
    seen = []
    chooser = Chooser({"likely": 1.0986123}, seen.append)
    option, share = chooser.best((2, 3), options(["unknown"], ["likely"]))
    assert (option.id, share) == ("Q1", 0.6)
    assert [(each.span, each.shares) for each in seen] == [((2, 3), pytest.approx([0.2, 0.6]))]
