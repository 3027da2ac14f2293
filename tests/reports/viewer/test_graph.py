"""The graph tells the truth, can be read, and leads back to the words."""

import random

import pytest
from playwright.sync_api import expect

from linked_wikitext import open_kb
from linked_wikitext.core.facts import Entity
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.reports.viewer.page import render_viewer
from tests.memory_kb import MemoryKB
from tests.reports.viewer.pages import (
    CORPUS,
    CROSSED,
    boxes,
    either_way,
    is_fitted,
    record_of,
    statements,
    texts,
    use,
)

# This finds the pairs of edges whose lines run together, though they leave different nodes.
MERGED = """() => {
  const traced = [...document.querySelectorAll(".line")].map((line) => {
    const [matrix, length] = [line.parentNode.transform.baseVal[0].matrix, line.getTotalLength()];
    const points = Array.from({ length: length / 2 }, (_, n) => line.getPointAtLength(2 * n));
    const cells = points.map(({ x, y }) =>
      [x + matrix.e, y + matrix.f].map((pixels) => Math.round(pixels / 3)));
    return { start: String(cells[0]), cells: new Set(cells.map(String)) };
  });
  const shared = (a, b) => [...a.cells].filter((cell) => b.cells.has(cell)).length;
  return traced.flatMap((a, n) =>
    traced.slice(0, n).filter((b) => a.start !== b.start && shared(a, b) > 6)
      .map((b) => [a.start, b.start]));
}"""
CLIPPED = """all => all
  .filter((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1)
  .map((e) => e.textContent)"""
TEXT_PIXELS = "() => 12 * new DOMMatrix(getComputedStyle(canvas).transform).a"


def is_truthful(page):
    assert page.evaluate(CROSSED) == [] and page.evaluate(MERGED) == []
    assert page.locator("#parts button").evaluate_all(CLIPPED) == []
    return True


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
        assert is_fitted(page) and is_truthful(page)
        parts = boxes(page, "#parts button")
        for number, one in enumerate(parts):
            for other in parts[:number]:
                across = min(one["right"], other["right"]) - max(one["left"], other["left"])
                down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
                assert min(across, down) < 0.1


def test_an_edge_between_two_neighbours_of_a_hub_keeps_out_of_its_lines(show):
    words = "Hub Bengals Ohio Kent Erie Cincinnati"
    facts = [(at, "P17", 0, 0.9) for at in range(1, 6)] + [(1, "P159", 5, 0.9)]
    mentions = ((at, f"Q{at + 1}", "NEL") for at in range(6))
    page = show(render_viewer([record_of("T", words, *mentions, facts=facts)], None))
    page.keyboard.press("g")
    assert is_truthful(page)
    page.hover(".label:text-is('P159')")
    assert texts(page, ".node.lit") == ["Bengals", "Cincinnati"]


def test_real_graphs_open_legibly_and_no_edge_passes_through_a_node(show, shared, real_kb):
    records = list(read_corpus(shared / "linked-wikitext-2" / "valid.jsonl.gz"))[:4]
    page = show(render_viewer(records, open_kb(real_kb)))
    for key in "g]]]":
        page.keyboard.press(key)
        assert page.locator(".label").count() > 20
        assert page.evaluate(TEXT_PIXELS) >= 10 and is_truthful(page)


def test_long_names_wrap_and_a_turned_window_gets_a_new_layout(show):
    names = {
        "Q1": "Game Boy Advance Special Player",
        "Q2": "handheld game console of the sixth generation",
        "P1": "located in the administrative territorial entity",
    }
    kb = MemoryKB(Entity(identifier, (name,)) for identifier, name in names.items())
    record = record_of("T", "a b", (0, "Q1", "NEL"), (1, "Q2", "NEL"), facts=[(0, "P1", 1, 0.9)])
    page, heights = show(render_viewer([record], kb)), []
    size = page.viewport_size
    page.keyboard.press("g")
    try:
        for width, height in ((320, 700), (700, 320)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(150)
            assert is_truthful(page) and page.evaluate(TEXT_PIXELS) >= 10
            heights.append(page.evaluate("document.querySelector('.label').offsetHeight"))
    finally:
        page.set_viewport_size(size)
    assert heights[0] > heights[1]


def test_another_edge_opens_with_its_own_two_ends(show):
    page = show(CORPUS)
    page.keyboard.press("g")
    page.click("#other-edges")
    page.press(".label:text-is('manufacturer')", "Enter")
    assert texts(page, "mark.end") == ["Nintendo", "GB"]
    assert statements(page, ".edge[aria-current]") == ["Game Boy > manufacturer > Nintendo"]
    assert page.is_visible(".edge[aria-current]")


def test_a_line_can_be_clicked_and_the_graph_reopens_as_it_was_left(show):
    page = show(CORPUS)
    page.keyboard.press("g")
    page.keyboard.press("-")
    before, [label] = boxes(page, ".node"), boxes(page, ".label:text-is('platform')")
    page.mouse.click(label["right"] + 4, label["y"] + label["height"] / 2 + 2)
    assert texts(page, "mark.end") == ["It", "GB"]
    page.keyboard.press("g")
    assert boxes(page, ".node") == before and texts(page, ".node.chosen") == ["Game Boy"]


def test_a_double_tap_does_not_fall_through_to_the_text(show):
    text = "\n".join(["Nintendo " * 40] * 20)
    mentions = ((at, "Q2" if at > 1 else f"Q{at + 7}", "NEL") for at in range(800))
    page = show(render_viewer([record_of("T", text, *mentions, facts=[(0, "P1", 1, 0.9)])], None))
    page.keyboard.press("g")
    [node] = boxes(page, ".node.chosen")
    for offset in (-0.25, 0.25):
        page.mouse.dblclick(
            node["x"] + node["width"] * (0.5 + offset), node["y"] + node["height"] / 2
        )
        assert texts(page, "#position") == ["1 / 800"]
        page.keyboard.press("g")


def test_the_graph_says_what_the_filters_hide(show):
    page = show(CORPUS, "#1.1&hide=entity")
    page.keyboard.press("g")
    assert texts(page, "#graph-size") == ["1 distinct stated fact, 2 hidden by the filters"]
