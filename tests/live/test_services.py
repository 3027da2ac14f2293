"""Where the real sites differ from what one would expect."""

import json
from dataclasses import replace

import pytest

from linked_wikitext.live import titles
from linked_wikitext.live.knowledge import open_live
from linked_wikitext.live.pages import fetch_page
from linked_wikitext.live.transport import user_agent
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from tests.live.made_up import entity_json
from tests.live.saved_pages import version
from tests.live.stand_in import Response


def test_a_neighbour_keeps_its_mul_aliases_and_its_long_names(wiki, kb):
    byron = json.loads(wiki.entities["Q3"])
    byron["aliases"]["mul"] = [{"language": "mul", "value": "Noel Byron"}]
    wiki.add_entities([json.dumps(byron).encode(), entity_json("Q2", "London", "é" * 200)])
    neighbours = kb.neighbours(["Q1"])
    assert neighbours["Q3"].names == ("George Byron", "Lord Byron", "Noel Byron")
    assert neighbours["Q2"].names == ("London", "é" * 200)


def test_a_batch_that_always_times_out_is_halved(server, kb):
    server.most_whole_entities = 2
    kb.prefetch(["Q1", "Q2", "Q3", "Q5", "Q6"])
    asked = len(server.requests)
    assert kb.entity("Q6").label == "unit of length" and len(server.requests) == asked


def test_a_site_with_no_rest_api_has_not_lost_the_page(server, options):
    server.next_faults.extend([None, lambda _: Response(404, b"<html>Not found</html>")])
    with pytest.raises(LinkedWikitextError, match="answered HTTP 404") as caught:
        fetch_page(options, "Ada Lovelace")
    assert not isinstance(caught.value, PageError)


def test_no_such_page_is_believed_for_a_week(wiki, options, monkeypatch):
    page, today = [version("New Page", 9001, "<p>It is new.</p>")], titles._today()
    with pytest.raises(PageError, match="--refresh"):
        fetch_page(options, "New Page")
    wiki.pages["New Page"] = page
    with pytest.raises(PageError):
        fetch_page(options, "New Page")
    monkeypatch.setattr(titles, "_today", lambda: today + titles.DAYS_MISSING + 1)
    with pytest.raises(PageError):
        fetch_page(replace(options, offline=True), "New Page")
    assert fetch_page(options, "New Page").content == page[0].html


def test_a_property_is_not_fetched_whole(server, wiki, options):
    wiki.add_entities([entity_json("P19", "place of birth").replace(b'"item"', b'"property"', 1)])
    assert open_live(options).entity("P19").label == "place of birth"
    assert [request.kind for request in server.requests] == ["names"]


@pytest.mark.parametrize(
    ("contact", "is_for_wikimedia"),
    [("me@example.org", False), ("ann@example.com", True), ("https://www.example.org/me", True)],
)
def test_a_placeholder_is_no_contact(contact, is_for_wikimedia):
    with pytest.raises(LinkedWikitextError, match="is a placeholder"):
        user_agent(contact, is_for_wikimedia)
    assert user_agent(contact.replace("example", "counterexample"), is_for_wikimedia)
