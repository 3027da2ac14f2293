import logging

import pytest

from linked_wikitext import annotate_text, sample_kb
from linked_wikitext.inputs.own_text import text_document
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.lang.en.recognition import other_language
from tests.run.builds import write_files

GERMAN = "Berlin ist die Hauptstadt von Deutschland. Die Stadt liegt an der Spree und ist sehr alt."


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (GERMAN, "de"),
        ("Paris est la capitale de la France, et la ville la plus peuplée du pays.", "fr"),
        ("Madrid es la capital de España y la ciudad más poblada del país.", "es"),
        (
            "Amsterdam is de hoofdstad van Nederland en was lang de grootste stad van het land.",
            "nl",
        ),
        ("Москва является столицей России и самым большим городом страны.", "ru"),
        ("東京は日本の首都であり、世界で最も人口の多い都市の一つです。", "ja"),
        ("Berlin is the capital of Germany.", None),
        ("Otto von Bismarck, Ludwig van Beethoven, Rainer Maria Rilke, Günter Grass", None),
        ("stainless steel kettle, cordless, rapid boil, limescale filter, two year warranty", None),
        ("1234 5678", None),
    ],
)
def test_another_language_is_named(text, code):
    assert other_language(text_document(text)) == code


@pytest.mark.parametrize(("name", "content"), [("a.txt", GERMAN), ("a.html", f"<p>{GERMAN}</p>")])
def test_each_way_in_warns(cli, tmp_path, caplog, name, content):
    pages, kb = write_files(tmp_path / "pages", {name: content}), ("--kb", sample_kb_path())
    assert f"{name} seems to be in the language 'de'" in cli("annotate", pages, *kb, "-q").stderr
    for _ in range(2):
        built = cli("dataset", "--pages", pages, *kb, "--out", tmp_path / "out", "--jobs", 1, "-q")
        assert f"First: {name} (de)" in built.stderr
    with caplog.at_level(logging.WARNING, "linked_wikitext"):
        annotate_text(GERMAN, sample_kb())
    assert "The text seems" in caplog.text
