import pytest

from benchmarks.quality import released_dates
from fitting.mentions.labelled import read_labelled
from fitting.mentions.scoring import mentions_of, score
from linked_wikitext import Settings, open_kb
from linked_wikitext.annotator import DocumentAnnotator
from tests.conftest import SHARED_DATA


@pytest.mark.parametrize(("name", "least_f1"), [("wiki-fair", 81), ("gum", 87.5)])
def test_the_shipped_weights_still_suit_the_features(real_kb, name, least_f1):
    """They were fitted on these sets, so this guards against drift and measures no quality."""
    annotator = DocumentAnnotator(open_kb(real_kb), Settings())
    records = [mentions_of(each.document, annotator) for each in read_labelled(SHARED_DATA, name)]
    scores = score(SHARED_DATA, name, records)
    assert scores.f1 >= least_f1
    assert scores.precision >= 92


def test_the_releases_full_dates_are_found_again(real_kb):
    results = [found for _, found in released_dates.released_full_dates(open_kb(real_kb))]
    assert len(results) >= 40
    assert sum(results) >= 0.95 * len(results)
