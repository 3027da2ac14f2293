"""Each form gives what the clean JSONL gives."""

import csv
import io
import json
from html import escape

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from linked_wikitext.inputs import json_pages
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages, raw_pages_from_bytes
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from tests.run.builds import page

RECORDS = [
    {"title": "Ada & Co", "text": 'Ada said "yes; no, <maybe>".\n\nShe met Byron.'},
    {"title": "London", "text": "London is large."},
]
LINK = {"start": 38, "end": 43, "title": "Lord Byron"}


def read(path, content=None, **columns):
    if content is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())
    documents = map(read_document, iter_raw_pages(path, columns=columns))
    return [(each.title, each.id, each.text, each.tokens, each.links) for each in documents]


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def table(header, separator=",", above=""):
    text = io.StringIO(above)
    text.seek(0, io.SEEK_END)
    rows = ([number, each["title"], each["text"]] for number, each in enumerate(RECORDS))
    csv.writer(text, delimiter=separator).writerows([header, *rows])
    return text.getvalue()


@pytest.fixture
def clean(tmp_path):
    return read(tmp_path / "clean.jsonl", jsonl(RECORDS))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("above", ["", "\ufeffMy texts\r\n\r\n"])
def test_a_table(tmp_path, clean, separator, above):
    assert read(tmp_path / "a.csv", table(["ID", "Title", " TEXT"], separator, above)) == clean


def test_columns_can_be_named(tmp_path, clean, cli):
    path = tmp_path / "a.tsv"
    assert read(path, table(["n", "Name", "Body"], "\t"), text="body", title="name") == clean
    with pytest.raises(LinkedWikitextError, match=r"a.tsv has no column 'text'.*'Body'.*--column"):
        read(path)
    with pytest.raises(LinkedWikitextError, match="no column 'qid'"):
        read(path, text="body", id="qid")
    assert "KEY=NAME" in cli("annotate", path, "--column", "body", code=2).stderr


def test_a_row_with_an_unquoted_separator_is_refused(tmp_path):
    with pytest.raises(PageError, match=r"a.csv, line 2: it has more cells"):
        read(tmp_path / "a.csv", "title,text\nAda,She left, and wept.\n")


@given(
    st.lists(st.text('ab ,;"\t\n|', min_size=1).filter(str.strip), min_size=1),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_a_table(texts, separator):
    # In a TSV file, a quoted cell with a line break and a tab can spell two whole rows.
    assume(separator != "\t" or not any("\t" in each and "\n" in each for each in texts))
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows([("n", "text"), *enumerate(texts)])
    pages = raw_pages_from_bytes(written.getvalue().encode(), "a", {"text": "text"})
    assert [json.loads(each.content)["text"] for each in pages] == texts


def test_parquet(tmp_path):
    records = [RECORDS[0] | {"links": [LINK]}, RECORDS[1]]
    path, rows = tmp_path / "a.parquet", [each | {"id": 7} for each in records]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
    assert read(path) == read(tmp_path / "clean.jsonl", jsonl(records))
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(LinkedWikitextError, match=r"a\.parquet is cut short"):
        read(path)


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("with_links", [False, True])
def test_wikiextractor(tmp_path, as_json, with_links):
    written = ""
    for number, each in enumerate([*RECORDS, {"title": "A redirect", "text": ""}], 11):
        title, url = escape(each["title"], False), f"https://en.wikipedia.org/wiki?curid={number}"
        linked = each["text"].replace("Byron", '<a href="Lord%20Byron">Byron</a>')
        text = escape(linked if with_links else each["text"], False)
        fields = {"id": str(number), "revid": "5", "url": url, "title": title, "text": text}
        doc = f'<doc id="{number}" url="{url}" title="{title}">\n{title}\n\n{text}\n\n</doc>\n'
        written += jsonl([fields]) if as_json else doc
    read(tmp_path / "text" / "AA" / "wiki_00", written)
    records = [RECORDS[0] | {"links": [LINK] * with_links}, RECORDS[1]]
    assert read(tmp_path / "text") == read(tmp_path / "clean.jsonl", jsonl(records))


def test_a_doc_that_never_closes_is_named(tmp_path):
    with pytest.raises(LinkedWikitextError, match="wiki_00, line 1 opens a <doc> that never"):
        read(tmp_path / "wiki_00", '<doc id="1" url="" title="A">\nA\n\nSome text.\n')


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_larger_than_a_page(tmp_path, clean, monkeypatch, indent):
    monkeypatch.setattr(json_pages, "MAX_PAGE_BYTES", 200)
    array = json.dumps(RECORDS * 9, indent=indent)
    assert read(tmp_path / "a.json", array) == clean * 9
    with pytest.raises(LinkedWikitextError, match=r"a\.json, record 18 is not valid JSON"):
        read(tmp_path / "a.json", array[:-20])


@pytest.mark.parametrize(
    ("href", "title"),
    [
        ("Quillby", "Quillby"),
        ("../A/Lord_Byron#Life", "Lord Byron"),
        ("%C3%89ire", "Éire"),
        ("Book%3A_A_Novel", "Book: A Novel"),
        ("./Book:_A_Novel", "Book: A Novel"),
        ("./Book:Cats", None),
        ("../I/Photo.webp", None),
        ("Report.pdf", None),
        ("about", None),
        ("mailto:a@example.org", None),
        ("#cite_note-1", None),
    ],
)
def test_links_of_kiwix_and_to_titles_like_a_namespace(tmp_path, href, title):
    html = page("Book: A Novel", body=f'It is about <a href="{href}">this</a>, and more.')
    [(own, *_, links)] = read(tmp_path / "a.html", html)
    assert (own, [each.title for each in links]) == ("Book: A Novel", [title] * bool(title))


def test_a_link_that_disagrees_with_its_text_is_refused(tmp_path):
    link = {"start": 3, "end": 6, "title": "Ada", "text": "Ada"}
    with pytest.raises(PageError, match=r"covers 'da '.*UTF-16"):
        read(tmp_path / "a.jsonl", jsonl([{"text": "😀 Ada left.", "links": [link]}]))
    assert read(tmp_path / "a.jsonl", jsonl([{"text": "Ah Ada left.", "links": [link]}]))[0][-1]


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_endless_blank_lines_are_refused(tmp_path, name):
    with pytest.raises(LinkedWikitextError, match="follows 100,000 blank lines"):
        read(tmp_path / name, "\n" * 200_000)


@pytest.mark.parametrize("attribute", ["a{}", 'a{}=">"', "a{} = '<'", "a{}=1"])
def test_a_tag_may_have_a_thousand_attributes(tmp_path, attribute):
    def html(count):
        return page("A", body=f"It is <i {' '.join(map(attribute.format, range(count)))}>so</i>.")

    assert read(tmp_path / "a.html", html(1000))[0][2] == "It is so."
    with pytest.raises(PageError, match="more than 1,000 attributes"):
        read(tmp_path / "a.html", html(1001))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "It is so" + "\u0301\u0316" * 501),
        ("a.html", page("A", body="It is so" + "&#x301;&#x316;" * 501)),
    ],
    ids=["text", "html"],
)
def test_a_word_may_have_a_thousand_combining_marks(tmp_path, name, content):
    with pytest.raises(PageError, match="more than 1,000 combining marks follow 'It is so'"):
        read(tmp_path / name, content)
    assert read(tmp_path / "rule.txt", "It is so. " + "─" * 2000)
