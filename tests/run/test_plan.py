import json

import pytest

from linked_wikitext.run import input_sample, plan
from tests.run.builds import published, write_files, write_pages, write_splits


def predict(build, *options):
    return json.loads(build(*options, "--json", command="plan").stdout)


def test_the_disk_is_predicted_from_a_sample(build, out, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "SAMPLED_PAGES", 40)
    text = json.dumps({"text": "Nintendo made the Game Boy in Japan. " * 40})
    pages = write_files(tmp_path / "p", {"texts.jsonl": f"{text}\n" * 120})
    found = predict(build, "--pages", pages)
    assert not out.exists()
    assert (found["pages"], found["sampled_pages"], found["documents"]) == (120, 40, 120)
    assert found["pages_counted"]
    build("--pages", pages)
    assert found["dataset_bytes"] == pytest.approx(sum(map(len, published(out).values())), rel=0.1)


def test_an_input_too_large_to_read_is_scaled_up(build, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "SAMPLED_PAGES", 20)
    monkeypatch.setattr(input_sample, "SECONDS_OF_READING", -1)
    found = predict(build, "--pages", write_pages(tmp_path / "p", 300))
    assert (found["pages"], found["pages_counted"]) == (300, False)


def test_only_listed_pages_count_as_documents(build, pages, tmp_path):
    splits = write_splits(tmp_path / "s", ["Town 001"], ["Town 002"], ["Town 003"])
    assert predict(build, "--pages", pages, "--splits", splits)["documents"] == 3


def test_one_page_can_be_planned_and_an_unusable_one_is_named(build, tmp_path):
    pages = write_pages(tmp_path / "p", 1)
    assert "sample of 1 page" in build("--pages", pages, command="plan").stdout
    write_files(pages, {"Town_000.html": ""})
    assert "Town_000.html" in build("--pages", pages, command="plan", code=1).stderr
