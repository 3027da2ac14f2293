"""Made-up documents for the viewer, and ways to use its page."""

import re

import pytest

from linked_wikitext.core.corpus import END, Annotation, Fact, Record
from linked_wikitext.core.document import Section
from linked_wikitext.core.facts import NEW, REFLEXIVE, Entity
from linked_wikitext.reports.viewer.page import render_viewer
from tests.memory_kb import MemoryKB

DATE, PRICE = "T::11::+1989-04-21T00:00:00Z", "V::30.0000::1"
NAMES = {
    "Q1": "Super Mario Land",
    "Q2": "Nintendo",
    "P577": "publication date",
    "P123": "publisher",
    "P400": "platform",
    "P176": "manufacturer",
    "P1327": "partner",
    "P2284": "price",
}
KB = MemoryKB(
    [
        *(Entity(identifier, (name,)) for identifier, name in NAMES.items()),
        Entity("Q3", ("Game Boy",), description="handheld console"),
    ]
)


def record_of(title, text, *mentions, facts=(), **fields):
    """A mention is a token's number, an id, a source and then its (relation, parent) pairs.

    A fact is two tokens' numbers around a relation, and a score. A full stop ends a sentence.
    """
    words = list(re.finditer(r"\S+", text))
    ids = {at: identifier for at, identifier, *_ in mentions}
    annotations = tuple(
        Annotation((at, at + 1), ids[at], source, *zip(*pairs or [(NEW, ids[at])], strict=True))
        for at, _, source, *pairs in mentions
    )
    return Record(
        title=title,
        text=text,
        tokens=tuple(END if word[0] == "." else word[0] for word in words),
        offsets=tuple(word.span() for word in words),
        annotations=annotations,
        facts=tuple(
            Fact(ids[head], relation, ids[tail], (head, head + 1), (tail, tail + 1), score)
            for head, relation, tail, score in facts
        ),
        **fields,
    )


BOTH_WAYS = ("P1327", "Q2"), ("R:P1327", "Q2")
MARIO = record_of(
    "Mario",
    "🍄 SML came out in 1989 from Nintendo .\n\nIt ran on the GB for 30 .",
    (1, "Q1", "WIKI"),
    (5, DATE, "KG", ("P577", "Q1")),
    (7, "Q2", "NEL", ("P123", "Q1")),
    (9, "Q1", "COREF", (REFLEXIVE, "Q1"), ("R:P123", "Q2")),
    (13, "Q3", "WIKI", ("R:P176", "Q2"), *BOTH_WAYS, ("P400", "Q1")),
    (15, PRICE, "KG", ("P2284", "Q1")),
    facts=[(1, "P577", 5, 0.99), (1, "P123", 7, 0.6), (9, "P400", 13, 0.8)],
    sections=(Section(2, "Hardware", (9, 17)),),
)
OTHERS = [
    record_of("Björk on cards", "Björk buys art from Nintendo and no cart", (4, "Q2", "WIKI")),
    record_of("Cards", "Bare cards , Bjo\u0308rk and more cards"),
]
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


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def statements(page, selector):
    parts = "all => all.map(one => [...one.children].map(part => part.textContent).join(' > '))"
    return page.locator(f"{selector} .statement").evaluate_all(parts)


def highlighted(page, name):
    return page.evaluate("name => [...CSS.highlights.get(name)].map(String)", name)


def use(page, selector, by):
    """Press a control with the mouse, or with the keyboard."""
    control = page.locator(selector).first
    control.click() if by == "mouse" else control.press("Enter")


def reveal(page, button):
    """Open a panel, unless this width always shows it."""
    if page.is_visible(button):
        page.click(button)


def leave_and_return(page, tmp_path):
    """Go to another page and Back, once the address has caught up."""
    page.wait_for_timeout(350)
    (tmp_path / "other.html").write_text("<!doctype html><title>Other</title><p id=other>Other")
    page.goto((tmp_path / "other.html").as_uri())
    page.go_back()
    page.wait_for_selector("#text mark")
