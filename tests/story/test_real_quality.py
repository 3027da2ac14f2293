from benchmarks.quality import released_dates, wiki_fair
from linked_wikitext import Settings, open_kb
from linked_wikitext.annotator import Annotator


def test_wiki_fair(real_kb, tmp_path):
    scores = wiki_fair.scores(Annotator(open_kb(real_kb), Settings()), tmp_path)
    assert scores["f1"] >= 77
    assert scores["precision"] >= 90


def test_the_releases_full_dates_are_found_again(real_kb):
    results = [found for _, found in released_dates.released_full_dates(open_kb(real_kb))]
    assert len(results) >= 40
    assert sum(results) >= 0.95 * len(results)
