import gzip
from dataclasses import replace
from datetime import date

import pytest

from linked_wikitext.live.pages import fetch_page, fetch_typed, prefetch_pages
from linked_wikitext.live.transport import MAX_REPLY_BYTES
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from tests.live.saved_pages import version
from tests.live.stand_in import Response

STUB = '<link rel="mw:PageProp/redirect" href="./Ada_Lovelace"/>'


def test_a_page_is_fetched_once_for_its_title_and_its_revision(server, wiki, options):
    page = fetch_page(options, "Ada Lovelace")
    assert page.content == wiki.pages["Ada Lovelace"][0].html
    assert [request.kind for request in server.requests] == ["titles", "pages"]
    offline = replace(options, offline=True, contact=None)
    assert fetch_page(offline, "Ada Lovelace") == fetch_page(offline, "Ada Lovelace", 11) == page


def test_a_page_that_does_not_state_its_revision_is_cached_too(server, wiki, options):
    wiki.pages["Plain"] = [replace(version("Plain", 5), html=b"<html><p>Words.</p></html>")]
    assert fetch_page(options, "Plain") == fetch_page(replace(options, offline=True), "Plain")


def test_a_redirect_is_followed_and_never_searched_for(server, wiki, options):
    wiki.pages |= {"Blue screen of death": [version("Blue", 20)], "BSD": [version("BSD", 21)]}
    wiki.redirects["BSOD"] = "Blue screen of death"
    page = fetch_page(options, "BSOD")
    assert (page.name, page.content) == ("BSOD", wiki.pages["Blue screen of death"][0].html)
    assert not any("search" in str(request.parameters) for request in server.requests)


def test_a_page_that_moves_after_the_look_up_is_followed(server, wiki, options):
    prefetch_pages(options, ["Ada Lovelace"])
    wiki.move("Ada Lovelace", "Ada King: Countess/Lovelace")
    assert b"revision/11" in fetch_page(options, "Ada Lovelace").content
    assert server.requests[-1].parameters == {"redirect": "no"}


@pytest.mark.parametrize(
    ("title", "escaped"),
    [
        ("/dev/null", "%2Fdev%2Fnull"),
        ("AC/DC", "AC%2FDC"),
        ("Truth in Numbers?", "Truth_in_Numbers%3F"),
        ("C++ & 100% Ælfric", "C%2B%2B_%26_100%25_%C3%86lfric"),
    ],
)
def test_a_title_stays_one_path_segment(server, wiki, options, title, escaped):
    wiki.pages[title] = [version(title, 30)]
    assert b"revision/30" in fetch_page(options, title).content
    assert server.requests[-1].path == f"/w/rest.php/v1/page/{escaped}/html"
    stored = {path.name for path in options.cache.glob("*/*")}
    assert stored == {"data.mdb", "lock.mdb"}


@pytest.mark.parametrize(
    ("title", "message"),
    [
        ("Nobody", "has no page 'Nobody'"),
        ("Loop", "has no page"),
        ("Abroad", "has no page"),
        ("A|B", "has no page"),
        ("Mercury", "is a disambiguation page"),
        ("Hermes", "is a disambiguation page"),
        ("Dogs", "leads to Category:Dogs, which is no article"),
    ],
)
def test_what_is_no_article_is_named_and_remembered(wiki, options, title, message):
    wiki.disambiguations.add("Mercury")
    wiki.pages["Category:Dogs"] = [version("Category:Dogs", 40)]
    wiki.redirects |= {"Loop": "Pool", "Pool": "Loop", "Abroad": "wikt:abroad"}
    wiki.redirects |= {"Hermes": "Mercury", "Dogs": "Category:Dogs"}
    for attempt in (options, replace(options, offline=True)):
        with pytest.raises(PageError, match=message):
            fetch_page(attempt, title)


def test_a_deleted_or_hidden_revision_loses_that_page_alone(wiki, options):
    wiki.hidden.add(11)
    with pytest.raises(PageError, match="hides revision 11"):
        fetch_page(options, "Ada Lovelace", 11)
    with pytest.raises(PageError, match="no longer has revision 12"):
        fetch_page(options, "Ada Lovelace", 12)


def test_another_revision_never_passes_for_the_one_asked_for(server, options):
    server.next_faults += [lambda _: Response(200, version("Ada Lovelace", 12).html)]
    with pytest.raises(PageError, match="sent revision 12 in place of 11"):
        fetch_page(options, "Ada Lovelace", 11)
    assert b"revision/11" in fetch_page(options, "Ada Lovelace", 11).content


@pytest.mark.parametrize(
    ("typed", "revision"),
    [
        ("ada_Lovelace", 12),
        ("https://en.m.wikipedia.org/wiki/Ada%20Lovelace#Life", 12),
        ("https://en.wikipedia.org/w/index.php?title=Ada_Lovelace&oldid=11", 11),
        ("https://en.wikipedia.org/w/index.php?oldid=11&title=Ada_Lovelace", 11),
        ("https://en.wikipedia.org/wiki/Ada_Lovelace?oldid=11#Life", 11),
        ("https://en.wikipedia.org/?oldid=11", 11),
        ("en.wikipedia.org/wiki/Special:PermanentLink/11", 11),
        ("https://en.wikipedia.org/api/rest_v1/page/html/Ada_Lovelace/11", 11),
    ],
)
def test_titles_and_urls_as_typed(wiki, options, typed, revision):
    wiki.pages["Ada Lovelace"].append(version("Ada Lovelace", 12))
    assert f"revision/{revision}".encode() in fetch_typed(options, typed).content


def test_a_revision_of_another_wiki_is_refused(server, options):
    with pytest.raises(LinkedWikitextError, match=r"de\.wikipedia\.org"):
        fetch_typed(options, "https://de.wikipedia.org/w/index.php?title=Ada&oldid=11")
    assert not server.requests


@pytest.mark.parametrize(
    ("title", "day", "revision"),
    [
        ("Ada Lovelace", date(2016, 9, 25), 11),
        ("Ada Lovelace", date(2016, 9, 26), 12),
        ("Ada Lovelace", date(2024, 1, 1), 13),
        ("Moved", date(2016, 9, 26), 12),
        ("Merged", date(2016, 9, 26), 50),
        ("Merged", date(2024, 1, 1), 13),
    ],
)
def test_as_of_gives_the_last_revision_of_that_day(server, wiki, options, title, day, revision):
    wiki.pages["Ada Lovelace"] += [
        version("Ada Lovelace", 12, timestamp="2016-09-26T23:10:00Z"),
        version("Ada Lovelace", 13, timestamp="2016-09-27T00:00:01Z"),
    ]
    wiki.pages["Merged"] = [
        version("Merged", 50),
        version("Merged", 51, STUB, "2020-01-01T00:00:00Z"),
    ]
    wiki.redirects |= {"Moved": "Ada Lovelace", "Merged": "Ada Lovelace"}
    page = fetch_page(replace(options, as_of=day), title)
    assert f"revision/{revision}".encode() in page.content
    assert not any("rvcontinue" in request.parameters for request in server.requests)
    assert fetch_page(replace(options, as_of=day, offline=True), title) == page


def test_as_of_before_the_first_revision(options):
    with pytest.raises(PageError, match="no article yet on 2010-01-01"):
        fetch_page(replace(options, as_of=date(2010, 1, 1)), "Ada Lovelace")


def test_titles_are_looked_up_fifty_at_a_time(server, wiki, options):
    titles = [f"Page {number}" for number in range(100, 160)]
    wiki.pages |= {title: [version(title, int(title[5:]))] for title in titles}
    prefetch_pages(options, titles)
    for title in titles:
        fetch_page(options, title)
    assert [request.kind for request in server.requests] == ["titles"] * 2 + ["pages"] * 60


@pytest.mark.parametrize("status", [200, 307])
def test_a_reply_that_unpacks_past_the_limit_loses_that_page_alone(server, options, status):
    megabyte = gzip.compress(bytes(1 << 20))
    body = megabyte * (MAX_REPLY_BYTES >> 16)
    huge = Response(status, body, {"Content-Encoding": "gzip", "Location": "/"})
    server.next_faults += [None, lambda _: huge]
    with pytest.raises(PageError, match="Ada Lovelace: the reply is larger than the limit"):
        fetch_page(options, "Ada Lovelace")
    assert b"revision/11" in fetch_page(options, "Ada Lovelace").content
