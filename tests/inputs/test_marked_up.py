"""Markdown, TSV with stray quotes, and the rows of public corpora."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.document import RawPage
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.util.tables import tab_rows


def documents(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(map(read_document, iter_raw_pages(tmp_path / name)))


def test_markdown_gives_its_prose(tmp_path):
    source = (
        "---\ntitle: Wales\n---\n# Notes\n**Mira** went to [Tarn](https://example.org/Wales) "
        "![Wales](Wales.png)<https://example.org/Wales>\n\n```\nWales\n```\n- one\n- two\n"
    )
    [document] = documents(tmp_path, "a.md", source)
    assert document.text == "Notes\n\nMira went to Tarn\n\none\n\ntwo"


def test_a_stray_quote_in_a_tsv_swallows_no_row(tmp_path):
    texts = ['"Best lamp ever', '"Hello," said Ann.', 'Its shade is 12"', '"The end']
    table = "title\ttext\n" + "".join(f"T\t{text}\n" for text in texts)
    assert [each.text for each in documents(tmp_path, "a.tsv", table)] == texts


@given(st.lists(st.text('ab "\n', min_size=1).filter(str.strip), max_size=5))
def test_a_spreadsheets_tsv_comes_back_whole(texts):
    rows = [["title", "text"], *(["T", text] for text in texts)]
    csv.writer(written := io.StringIO(), "excel-tab", lineterminator="\n").writerows(rows)
    lines = enumerate(written.getvalue().splitlines(keepends=True), 1)
    assert [cells for _, cells in tab_rows(lines, "a.tsv")] == rows


@pytest.mark.parametrize(
    ("row", "subject", "text"),
    [
        (
            {"id": "enwiki/974", "wikidata_id": "Q7259", "text": "# Ada\nShe *wrote*."},
            "Q7259",
            "She wrote.",
        ),
        (
            {"id": "enwiki/974", "wikidata_id": None, "text": "# Ada\nShe wrote."},
            None,
            "She wrote.",
        ),
        ({"id": "<urn:uuid:39147604-bfbe>", "text": "She *wrote*."}, None, "She *wrote*."),
    ],
)
def test_the_id_of_a_public_corpus_is_no_subject(row, subject, text):
    document = read_document(RawPage("row", "json", json.dumps(row).encode()))
    assert (document.id, document.text) == (subject, text)


def test_one_damaged_byte_garbles_nothing_else(tmp_path):
    page = '<html><meta charset="utf-8"><p>André met Ada in Zürich ? one day.</p></html>'
    [document] = documents(tmp_path, "a.html", page.encode().replace(b"?", b"\xff"))
    assert document.text == "André met Ada in Zürich \ufffd one day."


def test_a_link_that_covers_its_own_text_draws_no_warning(caplog):
    link = {"start": 5, "end": 9, "title": "FRSE", "text": "FRSE"}
    row = json.dumps({"text": "Dr. HFRSE was a polymath.", "links": [link]})
    assert read_document(RawPage("row", "json", row.encode())).links and not caplog.records
