import re

import pytest

from linked_wikitext.core.facts import DAY
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sample import (
    SAMPLE_FOLDER,
    sample_kb_path,
    sample_page,
    sample_pages,
    sample_splits,
)
from linked_wikitext.store.reader import open_store


@pytest.fixture(scope="module")
def documents():
    return {page.name: read_document(page) for page in sample_pages()}


def people_of(split):
    """Those whose place and day of birth the knowledge base has."""
    kb = open_store(sample_kb_path())
    entities = map(kb.entity, kb.resolve_titles(sample_splits()[split]).values())
    return [
        entity
        for entity in entities
        if entity.tails("P19")
        and any(relation == "P569" and date.precision == DAY for relation, date in entity.dates)
    ]


def test_each_page_is_in_one_split_and_has_an_item(documents):
    titles = sorted(title for split in sample_splits().values() for title in split)
    assert titles == list(documents) == [document.title for document in documents.values()]
    assert len(open_store(sample_kb_path()).resolve_titles(titles)) == len(titles) >= 60


def test_pages_say_what_they_are_outside_their_prose(documents):
    assert all(b"not a Wikipedia article" in page.content for page in sample_pages())
    for document in documents.values():
        assert not re.search(r"Wikipedia|Wikidata|\[1\]", document.text)
        assert (document.url, document.license) == (None, "MIT")


def test_a_page_is_found_as_people_type_its_title():
    assert sample_page("vaclav_havel").name == "Václav Havel"
    assert sample_page("Havel") is None


def test_the_readme_counts_the_people_that_only_the_test_split_names(documents):
    splits, people = sample_splits(), people_of("test")
    elsewhere = " ".join(documents[title].text for title in splits["train"] + splits["valid"])
    assert [person.title for person in people if person.title in elsewhere] == []
    assert f"The {len(people)} people" in (SAMPLE_FOLDER / "README.md").read_text()


@pytest.mark.parametrize("split", ["train", "valid", "test"])
def test_each_biography_cites_its_birth_date_and_place(sample_dataset, split):
    cited = {
        pair
        for record in read_corpus(sample_dataset, split)
        for annotation in record.annotations
        for pair in annotation.explanations
    }
    wanted = {(relation, person.id) for person in people_of(split) for relation in ("P19", "P569")}
    assert wanted
    assert wanted <= cited


def test_the_knowledge_base_is_built_once(tmp_path, monkeypatch):
    monkeypatch.setenv("LINKED_WT2_CACHE", str(tmp_path))
    path = sample_kb_path()
    built = {file: file.stat().st_mtime_ns for file in path.iterdir()}
    assert path.is_relative_to(tmp_path / "sample")
    assert {file: file.stat().st_mtime_ns for file in sample_kb_path().iterdir()} == built
