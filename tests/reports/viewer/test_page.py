"""Each test runs in two browsers, at a desktop's width and at a phone's."""

from playwright.sync_api import expect

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.schema import Schema
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.reports.viewer.page import render_viewer
from tests.memory_kb import MemoryKB
from tests.reports.viewer.pages import (
    CORPUS,
    CROSSED,
    KB,
    MARIO,
    boxes,
    either_way,
    highlighted,
    lies_in,
    record_of,
    reveal,
    statements,
    texts,
    use,
)


@either_way
def test_a_mention_shows_its_stated_facts_first_and_folds_the_rest(show, by):
    page = show(CORPUS)
    assert texts(page, "#text > *") == [
        MARIO.text.split("\n")[0],
        "Hardware",
        MARIO.text.split("\n")[2],
    ]
    if by == "mouse":
        page.click("mark:text-is('GB')")
    for _ in range(4 * (by == "keyboard")):
        page.keyboard.press("ArrowRight")
    assert texts(page, "#name, #description") == ["Game Boy", "handheld console"]
    assert statements(page, "#stated-here") == ["Super Mario Land > platform > Game Boy"]
    assert (texts(page, "#stated-here .score"), texts(page, "mark.end")) == (["0.80"], ["It", "GB"])
    assert highlighted(page, "sentence") == ["It ran on the GB for 30"]
    assert texts(page, "#edges summary") == ["2 other edges to earlier mentions"]
    assert not page.is_visible(".edge >> nth=0")
    use(page, "#edges summary", by)
    assert texts(page, "#edges h4") == ["manufacturer (1)", "partner (1)"]
    assert statements(page, "#edges") == [
        "Game Boy > manufacturer > Nintendo",
        "Nintendo > partner > Game Boy",
    ]
    assert page.get_attribute("#origin a", "href") == "https://www.wikidata.org/wiki/Q3"
    use(page, ".edge", by)
    assert texts(page, "mark.chosen") == ["Nintendo"]
    page.evaluate("history.back()")
    expect(page.locator("mark.chosen")).to_have_text("GB")


@either_way
def test_each_fact_of_the_list_leads_to_its_sentence(show, by):
    page = show(CORPUS, "#1.6")
    reveal(page, "#show-facts")
    assert len(statements(page, "#facts")) == 3
    use(page, "#facts .fact >> nth=1", by)
    assert texts(page, "mark.end") == ["SML", "Nintendo"]
    page.keyboard.press("f")
    assert texts(page, "mark.end") == ["It", "GB"]


@either_way
def test_the_parent_of_a_pronoun_is_its_antecedent(show, by):
    page = show(CORPUS, "#1.4")
    page.click("#parent") if by == "mouse" else page.keyboard.press("p")
    assert texts(page, "mark.chosen") == ["SML"]


def test_each_documents_count_is_what_it_highlights(show):
    page = show(CORPUS)
    for query, expected in {
        "nintendo": {"Mario": ["Nintendo"], "Björk on cards": ["Nintendo"]},
        "Bjork": {"Björk on cards": ["Björk"], "Cards": ["Bjo\u0308rk"]},
        "art": {"Björk on cards": ["art"]},
        "car*": {"Björk on cards": ["cart"], "Cards": ["cards", "cards"]},
        "cards": {"Cards": ["cards", "cards"], "Björk on cards": []},
        "game  boy": {"Mario": ["GB"]},
        "p176": {"Mario": ["GB"]},
        "in 1989 FROM": {"Mario": ["in 1989 from"]},
        "P17": {},
        "(.*": {},
    }.items():
        page.fill("#search", query)
        assert texts(page, "#documents bdi") == list(expected)
        assert texts(page, "#documents small") == [str(len(hits)) for hits in expected.values()]
        for number, hits in enumerate(expected.values()):
            page.locator("#documents button").nth(number).dispatch_event("click")
            assert highlighted(page, "search") == hits


def test_enter_goes_through_every_document_and_opens_an_exact_title_first(show):
    page, visited = show(CORPUS), []
    page.keyboard.press("/")
    page.keyboard.type("nintendo")
    for key in ("Enter", "Enter", "Enter", "Shift+Enter"):
        page.keyboard.press(key)
        visited += texts(page, "#title")
        assert highlighted(page, "hit") == ["Nintendo"]
    assert visited == ["Mario", "Björk on cards"] * 2
    page.fill("#search", "CARDS")
    page.keyboard.press("Enter")
    assert texts(page, "#title") == ["Cards"]


def test_searching_keeps_the_readers_place(show):
    text = "Nintendo" + " and so on .\n" * 200 + "GB"
    page = show(
        render_viewer([record_of("T", text, (0, "Q2", "NEL"), (801, "Q3", "NEL"))], KB), "#1.2"
    )

    def place():
        return texts(page, "mark.chosen"), page.evaluate("reader.scrollTop")

    before = place()
    page.fill("#search", "nintendo")
    assert place() == before and before[1] > 0
    page.keyboard.press("Escape")
    assert place() == before


@either_way
def test_filters_combine_and_all_lie_within_the_window(show, by):
    page = show(CORPUS)
    use(page, "#show-filters", by)
    [window] = boxes(page, "body")
    assert all(lies_in(box, window) for box in boxes(page, "#filters :is(button, select, input)"))

    def kept():
        return texts(page, "#text mark:not(.muted)")

    use(page, "#chip-entity", by)
    assert (kept(), texts(page, "#documents bdi")) == (["1989", "30"], ["Mario"])
    use(page, "#chip-entity", by)
    use(page, "#chip-WIKI", by)
    assert kept() == ["1989", "Nintendo", "It", "30"]
    use(page, "#chip-WIKI", by)
    page.select_option("#relation", label="platform")
    assert (kept(), len(statements(page, "#facts"))) == (["It", "GB"], 1)
    page.select_option("#relation", "")
    page.press("#score", "End")
    page.press("#score", "ArrowLeft")
    assert (kept(), texts(page, "#facts .score")) == (["SML", "1989"], ["0.99"])


def test_markup_in_any_field_stays_text(show):
    markup = "</script></title><!--<script><img/src=x/onerror=alert(1)>&amp;${title}\"'"
    kb = MemoryKB([Entity("Q1", (markup,), description=markup), Entity("P1", (markup,))])
    record = record_of(
        markup,
        f"{markup} {markup} {markup}",
        (0, "Q1", "WIKI"),
        (2, "__proto__", "KG", ("P1", "Q1"), (markup, markup)),
        facts=[(0, "P1", 2, 1.0)],
        url="javascript:alert(1)",
        license=markup,
    )
    page = show(render_viewer([record, record], kb, markup, markup))
    page.keyboard.press("g")
    assert page.title() == f"{markup} · {markup}"
    assert texts(page, "#text") == [record.text]
    for selector in (
        "#title",
        "#corpus-title",
        "#description",
        "nav bdi",
        ".statement bdi",
        ".node",
    ):
        assert set(texts(page, selector)) == {markup}
    assert texts(page, "footer p") == [f"Licence: {markup}", markup]
    assert page.locator("img, a:not([href^='https://www.wikidata.org/wiki/'])").count() == 0
    assert page.locator("script").count() == 2


def test_an_id_of_another_graph_has_no_link_even_if_it_looks_like_wikidatas(show):
    kb = MemoryKB([Entity("Q1", ("First quarter",))])
    kb.schema = Schema(relations=frozenset())
    page = show(render_viewer([record_of("T", "Q1", (0, "Q1", "NEL"))], kb))
    assert (texts(page, "#name"), texts(page, "#details a")) == (["First quarter"], [])


def test_no_documents_and_a_title_that_is_no_unicode_are_no_errors(show):
    assert texts(show(render_viewer([], None, "\udcff")), "#title") == ["There are no documents."]


def test_a_bad_address_opens_the_first_mention_and_an_empty_text_takes_every_key(show):
    page = show(render_viewer([MARIO, Record(tokens=())], None), "#9.x")
    assert texts(page, "mark.chosen") == ["SML"]
    for key in "]jkpfg0+g":
        page.keyboard.press(key)
    assert texts(page, "#details") == ["This text has no mentions."]


def test_a_long_2019_article_fits_the_window_and_has_a_graph(show, cli, shared):
    corpus = shared / "linked-wikitext-2" / "test.jsonl.gz"
    result = cli("view", corpus, "--limit", 3, "-o", "-")
    assert "first 3 documents" in result.stderr
    manila = list(read_corpus(corpus))[2]
    page = show(result.stdout, f"#3.{len(manila.annotations)}")
    assert page.locator("#text mark").count() == len(manila.annotations)
    page.click("#previous")
    assert lies_in(*boxes(page, "mark.chosen"), *boxes(page, "#reader"))
    assert page.evaluate("[document.body, reader].every(e => e.scrollWidth === e.clientWidth)")
    page.click("#show-graph")
    assert page.locator(".label").count() == 60 and page.evaluate(CROSSED) == []


def test_a_dataset_is_named_from_its_own_knowledge_base(show, cli, sample_dataset):
    page = show(cli("view", sample_dataset, "-o", "-").stdout)
    reveal(page, "#show-documents")
    page.click("#documents bdi:text-is('Super Mario Land')")
    page.click("mark:text-is('Nintendo')")
    assert statements(page, "#stated-here") == ["Super Mario Land > publisher > Nintendo"]
    assert "sample" in page.inner_text("footer")
