"""The panel, the filters, the search and the address, as a reader meets them."""

import pytest
from playwright.sync_api import expect

from linked_wikitext.core.document import Section
from linked_wikitext.core.facts import NEW, REFLEXIVE
from linked_wikitext.reports.viewer.page import render_viewer
from tests.reports.viewer.pages import (
    CORPUS,
    KB,
    MARIO,
    boxes,
    highlighted,
    leave_and_return,
    lies_in,
    record_of,
    reveal,
    statements,
    texts,
)

LONG = record_of(
    "Long",
    "Nintendo" + " and so on .\n" * 200 + "the 1914–1918 war .",
    (0, "Q2", "NEL"),
    sections=(Section(2, "Early years", (401, 805)),),
)
MANY = render_viewer(
    [record_of(f"Text {n}", "Nintendo", (0, "Q2", "NEL")) for n in range(90)] + [LONG, MARIO], KB
)
AGAIN = record_of(
    "Again",
    "SML Nintendo . it Nintendo . the-game Nintendo . it Nintendo . SML sold .",
    (0, "Q1", "WIKI"),
    *((at, "Q2", "NEL", ("P123", "Q1")) for at in (1, 4, 7, 10)),
    *((at, "Q1", "COREF", (NEW, "Q1")) for at in (3, 6, 9)),
    (12, "Q1", "NEL", (REFLEXIVE, "Q1")),
    facts=[(at, "P123", at + 1, 0.9) for at in (0, 3, 6, 9)],
)


def test_facts_that_a_filter_hides_are_not_said_to_be_missing(show):
    page = show(CORPUS, "#1.5")
    page.click("#show-filters")
    page.click("#chip-entity")
    assert texts(page, "#details .hint") == ["1 fact hidden by the filters."]


def test_a_mention_has_a_parent_or_is_said_to_have_none(show):
    page = show(render_viewer([AGAIN], KB))
    for _ in AGAIN.annotations:
        has_none = "No earlier mention leads to it." in texts(page, "#details .hint")
        assert has_none != page.is_visible("#parent")
        page.keyboard.press("j")


def test_the_parent_comes_before_the_facts_and_a_repeated_one_is_listed_once(show):
    page = show(render_viewer([AGAIN], KB), "#1.9")
    assert texts(page, "#details h3") == ["Refers back to", "Other sentences state"]
    assert statements(page, "#details") == ["Super Mario Land > publisher > Nintendo"]
    assert texts(page, "#details .times") == ["×4"]


def test_pronouns_and_phrases_are_told_apart_and_the_filters_reset(show):
    page = show(render_viewer([AGAIN], KB))
    page.click("#show-filters")
    for role, kept in (("Pronouns", ["it", "it"]), ("Phrases that refer back", ["the-game"])):
        page.select_option("#role", label=role)
        assert texts(page, "#text mark:not(.muted)") == kept
    page.click("#chip-date")
    page.click("#reset-filters")
    assert not texts(page, "mark.muted") and page.input_value("#role") == ""
    assert page.get_attribute("#chip-date", "aria-pressed") == "true"


def test_the_lists_of_the_filters_are_as_wide_as_their_text(show):
    page = show(CORPUS)
    page.click("#show-filters")
    spare = """select => {
      const ruler = document.createElement("canvas").getContext("2d");
      ruler.font = `${getComputedStyle(select).fontSize} ${getComputedStyle(select).fontFamily}`;
      const widths = [...select.options].map(({ text }) => ruler.measureText(text).width);
      return select.clientWidth - Math.max(...widths);
    }"""
    assert all(page.locator(each).evaluate(spare) > 20 for each in ("#role", "#relation"))


def test_after_back_the_filters_that_show_are_applied(show, tmp_path):
    page = show(CORPUS)
    page.click("#show-filters")
    page.select_option("#relation", label="platform")
    page.click("#chip-WIKI")
    leave_and_return(page, tmp_path)
    assert page.input_value("#relation") == "P400"
    assert page.get_attribute("#chip-WIKI", "aria-pressed") == "false"
    assert texts(page, "#text mark:not(.muted)") == ["It"]


def test_an_address_with_unknown_settings_applies_none(show):
    page = show(
        CORPUS, "#1.2&role=constructor&relation=P9&score=x&hide=__proto__&fact=length&match=-1"
    )
    assert not texts(page, "mark.muted") and texts(page, "mark.chosen") == ["1989"]


@pytest.mark.parametrize(
    ("query", "found"), [("early YEARS", "Early years"), ("1914-1918", "1914–1918")]
)
def test_a_result_opens_at_its_match_which_the_address_keeps(show, query, found):
    page = show(MANY)
    page.fill("#search", query)
    page.click("#documents button")
    for _ in range(2):
        assert highlighted(page, "hit") == [found]
        match = page.evaluate("[...CSS.highlights.get('hit')][0].getBoundingClientRect().toJSON()")
        assert lies_in(match, *boxes(page, "#reader"))
        page.reload()


def test_the_address_keeps_the_chosen_fact(show):
    page = show(CORPUS)
    page.keyboard.press("f")
    page.keyboard.press("f")
    page.keyboard.press("p")
    page.evaluate("history.back()")
    expect(page.locator("mark.chosen")).to_have_text("Nintendo")
    assert "fact=2" in page.evaluate("location.hash")
    page.reload()
    assert statements(page, "#facts [aria-current]") == ["Super Mario Land > publisher > Nintendo"]


def test_a_typed_search_is_whole_and_shows_the_documents_that_match(show):
    page = show(MANY)
    page.fill("#search", "Super Mario Land")
    assert page.evaluate("search.scrollWidth <= search.clientWidth")
    assert page.input_value("#search") and page.inner_text("#matches") == "0 here, 1 other document"
    assert page.is_visible("#documents bdi:text-is('Mario')")
    assert page.evaluate("document.body.scrollWidth === document.body.clientWidth")


def test_the_keys_scroll_a_fresh_article_and_tab_passes_the_list(show):
    page = show(MANY, "#91")
    page.keyboard.press("PageDown")
    expect(page.locator("#reader")).not_to_have_js_property("scrollTop", 0)
    reveal(page, "#show-documents")
    assert lies_in(*boxes(page, "#documents [aria-current]"), *boxes(page, "#library"))
    page.focus("#show-help")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    assert page.evaluate("document.activeElement.textContent") == "Text 891"
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == "reader"


def test_help_opens_at_its_start_and_a_phone_has_room_for_a_finger(show):
    page = show(CORPUS)
    if page.viewport_size["width"] < 400:
        assert all(min(b["width"], b["height"]) >= 44 for b in boxes(page, "header > button"))
    page.click("#show-help")
    assert lies_in(*boxes(page, "#help h2 >> nth=0"), *boxes(page, "#help"))
