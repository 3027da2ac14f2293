import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect, sync_playwright

from benchmarks.viewer_open import find_chromium, launch
from linked_wikitext.core.corpus import END, START, Annotation, Record, encode_record
from linked_wikitext.core.facts import NEW, REFLEXIVE, Entity
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.reports.viewer import render_viewer
from linked_wikitext.reports.viewer.content import shown_document
from tests.memory_kb import MemoryKB

DESKTOP, PHONE = {"width": 1400, "height": 900}, {"width": 375, "height": 720}
DATE = "T::11::+1989-04-21T00:00:00Z"
NAMES = {
    "Q1": "Super Mario Land",
    "Q2": "Nintendo",
    "Q3": "Game Boy",
    "P577": "publication date",
    "P123": "publisher",
    "P400": "platform",
    "P176": "manufacturer",
}
KB = MemoryKB(Entity(identifier, (name,)) for identifier, name in NAMES.items())


def record_of(title, text, *mentions, **fields):
    """A mention is a token's number, an id, a source and then its (relation, parent) pairs."""
    words = list(re.finditer(r"\S+", text))
    annotations = tuple(
        Annotation(
            (at, at + 1), identifier, source, *zip(*pairs or [(NEW, identifier)], strict=True)
        )
        for at, identifier, source, *pairs in mentions
    )
    tokens, offsets = tuple(w[0] for w in words), tuple(w.span() for w in words)
    return Record(
        title=title, text=text, tokens=tokens, offsets=offsets, annotations=annotations, **fields
    )


MARIO = record_of(
    "Mario",
    "🍄 SML came out in 1989 from Nintendo .\n\nIt ran on the GB handheld",
    (1, "Q1", "WIKI"),
    (5, DATE, "KG", ("P577", "Q1")),
    (7, "Q2", "NEL", ("P123", "Q1")),
    (9, "Q1", "COREF", (REFLEXIVE, "Q1")),
    (13, "Q3", "WIKI", ("R:P176", "Q2"), ("P400", "Q1")),
)
OTHERS = [record_of("Firm", "Nintendo sells cards", (0, "Q2", "WIKI")), record_of("", "Bare cards")]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := find_chromium()):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright, chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens HTML from a file. Any script error, console message or request fails the test."""
    page, faults, path = browser.new_page(viewport=DESKTOP), [], tmp_path / "page.html"
    page.on("pageerror", faults.append)
    page.on("console", faults.append)
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request))

    def open_page(html, address=""):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    page.close()
    assert not faults


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_choosing_a_mention_shows_its_facts_and_rings_its_parents(show):
    page = show(render_viewer([MARIO], KB))
    assert texts(page, "#text p") == MARIO.text.split("\n\n")
    page.click("mark:text-is('GB')")
    assert texts(page, "#name") == ["Game Boy"]
    assert texts(page, ".statement bdi") == [
        *("Nintendo", "reverse manufacturer", "Game Boy"),
        *("Super Mario Land", "platform", "Game Boy"),
    ]
    assert texts(page, "mark.parent") == ["Nintendo", "It"]
    links = page.locator("#details a").evaluate_all("links => links.map(link => link.href)")
    pages = ["Q3", "Q2", "Property:P176", "Q1", "Property:P400"]
    assert links == [f"https://www.wikidata.org/wiki/{name}" for name in pages]
    page.click("button.quotation")
    assert texts(page, "mark.chosen") == ["Nintendo"]
    page.go_back()
    expect(page.locator("mark.chosen")).to_have_text("GB")


def test_the_graph_grows_and_shrinks_with_the_keys(show):
    page = show(render_viewer([MARIO, *OTHERS], KB))
    sizes = []
    for key in ("ArrowRight", "j", "j", "j", "j", "ArrowLeft", "p"):
        page.keyboard.press(key)
        sizes.append((page.locator(".node").count(), page.locator("#lines line").count()))
        if len(sizes) == 4:
            assert texts(page, "#labels .cited") == ["reverse manufacturer", "platform"]
            assert texts(page, ".node") == [
                "Super Mario Land",
                "21 April 1989",
                "Nintendo",
                "Game Boy",
            ]
    assert sizes == [(2, 1), (3, 2), (3, 2), (4, 4), (4, 4), (3, 2), (1, 0)]
    for key, title in (("]", "Firm"), ("]", "Document 3"), ("]", "Document 3"), ("[", "Firm")):
        page.keyboard.press(key)
        assert texts(page, "#title") == [title]


def test_search_and_filters_narrow_the_list_and_the_mentions(show):
    page = show(render_viewer([MARIO, *OTHERS], KB))

    def kept():
        return texts(page, "#documents bdi"), texts(page, "#text mark:not(.muted)")

    for query, expected in {
        "nintendo": (["Mario", "Firm"], ["Nintendo"]),
        "game  boy": (["Mario"], ["GB"]),
        "p176": (["Mario"], ["GB"]),
        "P17": ([], []),
        "(.*": ([], []),
        "cards": (["Firm", "Document 3"], []),
    }.items():
        page.fill("#search", query)
        assert kept() == expected
    page.keyboard.press("Enter")
    assert page.evaluate("[...CSS.highlights.get('search')].map(String)") == ["cards"]
    for key in ("Escape", "["):
        page.keyboard.press(key)
    page.click("#source-WIKI")
    assert kept() == (["Mario"], ["1989", "Nintendo", "It"])
    page.select_option("#kind", "date")
    assert kept() == (["Mario"], ["1989"])
    assert texts(page, "mark.chosen") == ["1989"]


def test_markup_in_any_field_stays_text(show):
    markup = "</script></title><!--<script><img/src=x/onerror=alert(1)>&amp;${title}\"'"
    kb = MemoryKB([Entity("Q1", (markup,)), Entity("P1", (markup,))])
    record = record_of(
        markup,
        f"{markup} {markup} {markup}",
        (0, "Q1", "WIKI"),
        (2, "__proto__", "KG", ("P1", "Q1"), (markup, markup)),
        url="javascript:alert(1)",
        license=markup,
    )
    page = show(render_viewer([record, record], kb, markup, markup), "#1.2")
    assert page.title() == f"{markup} · {markup}"
    assert texts(page, "#text") == [record.text]
    for selector in (
        "#title",
        "#corpus-title",
        "#name",
        "#documents bdi",
        ".statement bdi",
        ".node",
    ):
        assert set(texts(page, selector)) == {markup}
    assert texts(page, "footer p") == [f"Licence: {markup}", markup]
    assert page.locator("img, a:not([href^='https://www.wikidata.org/wiki/'])").count() == 0
    assert page.locator("script").count() == 2


def test_no_documents_and_a_title_that_is_no_unicode_are_no_errors(show):
    assert texts(show(render_viewer([], None, "\udcff")), "#title") == ["There are no documents."]


def test_a_bad_address_opens_the_first_mention(show):
    assert texts(show(render_viewer([MARIO], None), "#9.x"), "mark.chosen") == ["SML"]


def test_a_long_2019_article_fits_a_phone_and_its_nodes_never_overlap(show, cli, shared):
    corpus = shared / "linked-wikitext-2" / "test.jsonl.gz"
    result = cli("view", corpus, "--limit", 3, "-o", "-")
    assert "first 3 documents" in result.stderr
    manila = list(read_corpus(corpus))[2]
    page = show(result.stdout, f"#3.{len(manila.annotations)}")
    assert page.locator("#text mark").count() == len(manila.annotations)
    page.set_viewport_size(PHONE)
    page.click("#previous")
    chosen, sheet = (page.locator(part).bounding_box() for part in ("mark.chosen", "#inspector"))
    assert 0 < chosen["y"] < sheet["y"] - chosen["height"]
    widths = "[document.body, document.querySelector('main')].map(part => part.scrollWidth)"
    assert page.evaluate(widths) == [PHONE["width"]] * 2

    page.click("#show-graph")
    page.click("#show-whole")
    entities = {annotation.id for annotation in manila.annotations[:-1]}
    page.locator(".node").nth(len(entities) - 1).wait_for()
    boxes = page.locator(".node").evaluate_all(
        "all => all.map(n => [n.offsetLeft, n.offsetTop, n.offsetWidth, n.offsetHeight])"
    )
    for number, (x, y, width, height) in enumerate(boxes):
        for x2, y2, width2, height2 in boxes[:number]:
            assert 2 * abs(x - x2) > width + width2 or 2 * abs(y - y2) > height + height2
    page.click("#show-documents")
    page.click("#documents button")
    assert texts(page, "#title") == ["American Beauty (1999 film)"]


def test_a_dataset_is_named_from_its_own_knowledge_base(show, cli, sample_dataset, tmp_path):
    cli("view", sample_dataset, "-o", tmp_path / "out" / "sample.html")
    page = show((tmp_path / "out" / "sample.html").read_text("utf-8"))
    page.click("#documents bdi:text-is('Super Mario Land')")
    page.click("mark:text-is('Nintendo')")
    assert texts(page, ".statement bdi")[:3] == ["Super Mario Land", "publisher", "Nintendo"]
    assert "sample" in page.inner_text("footer")


def test_without_a_knowledge_base_the_first_mention_that_is_no_pronoun_names():
    record = record_of(
        "T", "She Ada Lovelace", (0, "Q1", "COREF"), (1, "Q1", "NEL"), (2, "Q1", "KG")
    )
    assert shown_document(record, None, 1).names == [("Q1", "Ada")]


def test_tokens_alone_are_set_as_prose():
    tokens = (START, "Ada", "'s", '"', "notes", '"', "(", "1843", ")", ".", END, "Good", ".", END)
    shown = shown_document(Record(tokens=tokens), None, 1)
    assert shown.rest == 'Ada\'s "notes" (1843). Good.'


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(1, 3)), max_size=6))
def test_no_text_is_lost_or_repeated_whatever_the_spans(spans):
    tokens = (START, "a", "b", END, "c", "d", "e", "f", "g", END)
    annotations = tuple(Annotation((at, at + n), "Q1", "KG", (NEW,), ("Q1",)) for at, n in spans)
    shown = shown_document(Record(tokens=tokens, annotations=annotations), None, 1)
    assert "".join(m.before + m.text for m in shown.mentions) + shown.rest == "a b c d e f g"


def test_overlapping_mentions_are_counted_aloud(caplog):
    shown_document(record_of("T", "Ada", (0, "Q1", "WIKI"), (0, "Q2", "NEL")), None, 1)
    assert "1 of 2 mentions overlap" in caplog.text


def test_view_refuses_what_would_lose_or_hide_data(cli, tmp_path):
    corpus, empty, out = tmp_path / "one.jsonl", tmp_path / "empty.jsonl", tmp_path / "x.html"
    corpus.write_bytes(encode_record(MARIO))
    empty.touch()
    assert "is read as input" in cli("view", corpus, "-o", corpus, code=1).stderr
    assert "no documents" in cli("view", empty, "-o", out, code=1).stderr
    assert "is a file" in cli("view", corpus, "--split", "test", "-o", out, code=2).stderr
    assert not out.exists()
