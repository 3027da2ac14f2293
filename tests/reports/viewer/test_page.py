"""Each test runs in two browsers, at a desktop's width and at a phone's."""

import random

import pytest
from playwright.sync_api import expect

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.schema import Schema
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.reports.viewer.page import render_viewer
from tests.memory_kb import MemoryKB
from tests.reports.viewer.pages import (
    KB,
    MARIO,
    OTHERS,
    highlighted,
    record_of,
    reveal,
    statements,
    texts,
    use,
)

CORPUS = render_viewer([MARIO, *OTHERS], KB)
either_way = pytest.mark.parametrize("by", ["mouse", "keyboard"])
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
# The nodes that some point along some edge lies inside.
CROSSED = """() => {
  const nodes = [...document.querySelectorAll(".node")].map((n) => [n, n.getBoundingClientRect()]);
  return [...document.querySelectorAll(".line")].flatMap((line) => {
    const [matrix, length] = [line.getScreenCTM(), line.getTotalLength()];
    const points = Array.from({ length: 40 }, (_, n) =>
      line.getPointAtLength((n * length) / 39).matrixTransform(matrix));
    const covers = (box) => points.some(({ x, y }) =>
      x > box.left + 1 && x < box.right - 1 && y > box.top + 1 && y < box.bottom - 1);
    return nodes.filter(([, box]) => covers(box)).map(([node]) => node.textContent);
  });
}"""


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def lies_in(box, frame):
    across = frame["left"] <= box["left"] and box["right"] <= frame["right"]
    return across and frame["top"] <= box["top"] and box["bottom"] <= frame["bottom"]


def is_fitted(page):
    [frame] = boxes(page, "#graph-window")
    return all(lies_in(box, frame) for box in boxes(page, "#parts button"))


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


@either_way
def test_the_graph_opens_on_the_stated_facts_and_leads_back_to_the_words(show, by):
    page = show(CORPUS)
    page.click("#show-graph") if by == "mouse" else page.keyboard.press("g")
    assert texts(page, ".node") == ["Super Mario Land", "21 April 1989", "Nintendo", "Game Boy"]
    assert is_fitted(page)
    assert min(box["height"] for box in boxes(page, ".node")) > 16
    use(page, ".node:text-is('Game Boy')", by)
    assert (texts(page, "mark.chosen"), page.is_visible("#graph")) == (["GB"], False)
    page.keyboard.press("g")
    page.click("#other-edges") if by == "mouse" else page.press("#other-edges", "Space")
    assert sorted(texts(page, ".label.other")) == ["manufacturer", "partner", "price"]
    use(page, ".label:text-is('publisher')", by)
    assert texts(page, "mark.end") == ["SML", "Nintendo"]


@either_way
def test_the_graph_pans_zooms_and_fits(show, by):
    page = show(CORPUS)
    page.keyboard.press("g")
    [before] = boxes(page, ".node.chosen")
    if by == "mouse":
        page.mouse.move(before["x"] + 20, before["y"] + 5)
        page.mouse.down()
        page.mouse.move(before["x"] + 20, before["y"] + 85, steps=3)
        page.mouse.up()
    else:
        page.keyboard.press("ArrowUp")
    assert boxes(page, ".node.chosen")[0]["y"] == pytest.approx(before["y"] + 80, abs=1.5)
    page.mouse.wheel(0, -200) if by == "mouse" else page.keyboard.press("+")
    expect(page.locator(".node.chosen")).to_have_count(1)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
    assert boxes(page, ".node.chosen")[0]["width"] > 1.2 * before["width"]
    page.click("#fit") if by == "mouse" else page.keyboard.press("0")
    assert boxes(page, ".node.chosen") == [pytest.approx(before)]


def tangle(seed):
    chance, count = random.Random(seed), 14
    pairs = [chance.sample(range(count), 2) for _ in range(6 + 4 * seed)]
    return record_of(
        "Tangle",
        " ".join("w" * chance.randrange(1, 25) for _ in range(count)),
        *((at, f"Q{at + 1}", "NEL") for at in range(count)),
        facts=[(head, f"P{10 ** chance.randrange(9)}", tail, 0.9) for head, tail in pairs],
    )


def test_no_edge_crosses_a_node_and_nothing_overlaps(show):
    page = show(render_viewer(map(tangle, range(6)), None))
    for key in "g]]]]]":
        page.keyboard.press(key)
        page.keyboard.press("0")
        assert is_fitted(page) and page.evaluate(CROSSED) == []
        parts = boxes(page, "#parts button")
        for number, one in enumerate(parts):
            for other in parts[:number]:
                across = min(one["right"], other["right"]) - max(one["left"], other["left"])
                down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
                assert min(across, down) < 0.1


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
