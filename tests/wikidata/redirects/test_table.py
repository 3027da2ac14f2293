import bz2
import gzip
import re

import pytest

from linked_wikitext.util.errors import LinkedWikitextError
from tests.wikidata.dump_files import entity

ITEMS = [entity("Q1", title="Own item"), entity("Q2", title="Bee's & co")]
EXPECTED = {"Own item": "Q1", "Café": "Q2", "Twice": "Q2"}
ASKED = [*EXPECTED, "Loop", "Talked", "Abroad", "From", "Absent"]

TSV = """from\tto
Own item\tBee's & co#Part
café\tBee%27s_&_co
# A comment
Twice\thttps://en.wikipedia.org/wiki/Caf%C3%A9

Loop\tPool
Pool\tLoop
"""
XML = """<?xml version="1.0"?>
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<page><title>Own item</title><ns>0</ns><redirect title="Bee's &amp; co" /></page>
<page><title>Absent</title><ns>0</ns><revision><text>&lt;redirect&gt;</text></revision></page>
<page>
  <title>Caf&#233;</title>
  <ns>0</ns><id>7</id><redirect title="Bee's &amp; co" />
</page>
<page><title>Twice</title><ns>0</ns><redirect title="Café" /></page>
<page><title>Talked</title><ns>1</ns><redirect title="Own item" /></page>
</mediawiki>
"""
PAGE = """/*M!999999\\- enable the sandbox mode */
CREATE TABLE `page` (
  `page_id` int,
  `page_namespace` int,
  `page_title` varbinary(255),
  `page_is_redirect` tinyint
);
INSERT INTO `page` VALUES
(300,0,'Own_item',1),
(2,0,'Café',1),(3,0,'Twice',1),(4,1,'Talked',1),(5,0,'Abroad',1),(6,0,'Absent',0),(7,0,0xFF,1);
"""
REDIRECT = """INSERT INTO `redirect` (rd_from, rd_namespace, rd_title, rd_interwiki) VALUES
(2,0,'Bee\\'s_&_co',''),(3,0,'Café',NULL),(4,0,'Café',''),(5,0,'Café','fr'),(6,0,'Café',''),
(7,0,'Café',''),(300,0,'Bee\\'s_&_co','');
"""
FORMS = {"tsv": [TSV], "xml": [XML], "sql": [PAGE, REDIRECT], "sql reversed": [REDIRECT, PAGE]}
SAVINGS = {
    "plain": str.encode,
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_resolves_alike(build, write, caplog, form, saving):
    store = build(ITEMS, redirects=[write(SAVINGS[saving](text)) for text in FORMS[form]])
    assert store.resolve_titles(ASKED) == EXPECTED
    assert not caplog.messages


def test_a_header_may_put_the_target_first(build, write):
    store = build(ITEMS, redirects=[write("Target\tSource\nOwn item\tA\n")])
    assert store.resolve_titles(["A", "Target"]) == {"A": "Q1"}


def test_the_later_file_wins(build, write):
    files = [write("A\tOwn item\nB\tOwn item\n"), write("A\tBee's & co\n")]
    assert build(ITEMS, redirects=files).resolve_titles("AB") == {"A": "Q2", "B": "Q1"}


def test_a_spreadsheets_quotes_are_told_from_a_titles(build, write):
    rows = ['"Heroes"\tOwn item', '"""Al"" Y"\tOwn item', '"A, B"\tOwn item', '"C"\t"Own item"']
    titles = ['"Heroes"', '"Al" Y', "A, B", "C"]
    store = build(ITEMS, redirects=[write("\n".join(rows))])
    assert store.resolve_titles(titles) == dict.fromkeys(titles, "Q1")


def test_a_few_bad_lines_or_no_redirects_are_warnings(build, write, caplog):
    store = build(ITEMS, redirects=[write("A\tOwn item\nB\nC\tOwn item\n"), write("")])
    assert store.summary.counts.redirects == 2
    assert "skipped, starting with line 2" in caplog.messages[0]
    assert "holds no redirect" in caplog.messages[1]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([PAGE], "needs the redirect table"),
        ([REDIRECT], "needs the page table"),
        ([PAGE, REDIRECT[:-9]], "cut short"),
        ([gzip.compress(PAGE.encode())[:-9], REDIRECT], "cut short"),
        (["INSERT INTO `category` (cat_id) VALUES (1);"], "not one of MediaWiki's page or"),
        ([XML[:-20]], "cut short"),
        (["<html><body>404</body></html>"], "not a MediaWiki XML dump"),
        (['<!DOCTYPE mediawiki [<!ENTITY a "b">]><mediawiki/>'], "not a MediaWiki XML dump"),
        (["A,B\nC,D\n"], "line 1: it is not a title, a tab"),
        (["A\tB\nCafé\tB\n".encode("cp1252")], "line 2 is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(build, write, files, message):
    with pytest.raises(LinkedWikitextError, match=f"input-.*{message}"):
        build(ITEMS, redirects=list(map(write, files)))


def test_the_real_xml_dump(build, unpacked):
    (dump,) = unpacked("wikipedia/forms.tar.xz").glob("forms/xml/*")
    store = build([entity("Q1", title="Computer accessibility")], redirects=[dump])
    assert store.resolve_titles(["AccessibleComputing"]) == {"AccessibleComputing": "Q1"}


@pytest.mark.parametrize("wiki", ["mtwiki", "ngwiki"])
def test_the_real_sql_dumps(build, unpacked, caplog, wiki):
    """Checked against a reading by regular expressions that fit only these files."""
    files = sorted(unpacked("wikipedia/forms.tar.xz").glob(f"forms/sql/{wiki}*"))
    page, redirect = (gzip.decompress(file.read_bytes()).decode() for file in files)

    def titles(pattern, text):
        rows = re.findall(r"\((\d+),0,'((?:[^'\\]|\\.)*)'," + pattern, text)
        return {number: title.replace("\\", "").replace("_", " ") for number, title in rows}

    pages, targets = titles(r"'[^']*',\d+,1,", page), titles("(?:''|NULL),", redirect)
    pairs = {pages[number]: targets[number] for number in pages.keys() & targets.keys()}
    ids = {title: f"Q{n}" for n, title in enumerate(sorted(set(pairs.values())), 1)}
    store = build([entity(item, title=title) for title, item in ids.items()], redirects=files)
    assert store.summary.counts.redirects == len(pairs) > 0
    assert store.resolve_titles(pairs) == {a: ids.get(a, ids[b]) for a, b in pairs.items()}
    assert f"is from {wiki}, not enwiki" in caplog.text
