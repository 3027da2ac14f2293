"""Which of a page's paragraphs, quotations and lists are its prose."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from linked_wikitext.core.document import Section
from linked_wikitext.wikipedia.inline import read_inline
from linked_wikitext.wikipedia.marks import ANY_MARK, BOLD, FORMULA, MARKS, Marked
from linked_wikitext.wikipedia.markup import SKIPPED_TAGS, is_skipped
from linked_wikitext.wikipedia.parsing import MAX_DEPTH, too_deep
from linked_wikitext.wikipedia.sections import (
    heading_words,
    is_appendix,
    is_catalogue,
    section_name,
)

_HEADING_LEVELS = {f"h{level}": level for level in range(2, 7)}
_NO_SECTION = 9
_LEAD_PARAGRAPHS = 2
_WORD = re.compile(r"[^\W_]")
_LOWER_CASE_WORD = re.compile(r" [a-z]{2}")
_ENDS_A_CLAUSE = re.compile(r"""(?:[.!?;:,]["'”’)\]]*|[;,] (?:and|or))\Z""")
_TABLE_NOTE = re.compile(r"(?:Sources?|Notes?|Key|Legend)(?::|\Z)")
_CITATION = re.compile(r"\bISBN\b|\bdoi:|\bpp?\. ?\d|\bRetrieved \w+ \w+|\(\d{4}\)\. ")


def read_blocks(content: LexborNode, own_title: str) -> tuple[list[Marked], list[Section]]:
    """The prose under `content`, a paragraph or a list item at a time, and its sections.

    Their spans count those paragraphs.
    """
    reader = _Reader(own_title)
    reader.read(content, 1)
    return reader.paragraphs, reader.sections()


class _Reader:
    def __init__(self, own_title: str) -> None:
        self.paragraphs: list[Marked] = []
        self._headings: list[tuple[int, LexborNode, int]] = []
        """Each heading has its level, its element, and the number of paragraphs before it."""
        self._own_title = own_title
        self._in_lead = True
        self._past_body = False
        # The heading levels of the sections, if any, whose whole text or whose lists are left out.
        self._appendix_level = _NO_SECTION
        self._catalogue_level = _NO_SECTION

    def read(self, parent: LexborNode, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise too_deep()
        for node in parent.iter():
            tag = node.tag or ""
            if tag in _HEADING_LEVELS:
                self._start_section(node, _HEADING_LEVELS[tag])
            elif tag == "section":  # The apps' pages hide each one until it is opened.
                self.read(node, depth + 1)
            elif tag in SKIPPED_TAGS or is_skipped(node.attributes):
                continue
            elif tag == "p" or (tag == "blockquote" and node.css_first("p, li") is None):
                self._read_paragraph(node, depth + 1)
            elif tag in ("ul", "ol", "dl"):
                self._read_list(node, depth + 1)
            else:
                self.read(node, depth + 1)

    def sections(self) -> list[Section]:
        """Return the sections with prose. Each ends at a heading not below its own."""
        found = []
        ends = dict.fromkeys(_HEADING_LEVELS.values(), len(self.paragraphs))
        for level, node, start in reversed(self._headings):
            if start < ends[level]:
                words = ANY_MARK.sub("", read_inline(node, 1, self._own_title, is_lead=False).text)
                found.append(Section(level, heading_words(words), (start, ends[level])))
            ends |= {deeper: start for deeper in ends if deeper >= level}
        return found[::-1]

    def _start_section(self, heading: LexborNode, level: int) -> None:
        self._headings.append((level, heading, len(self.paragraphs)))
        name = section_name(heading.text())
        self._in_lead &= not self.paragraphs
        if level <= self._appendix_level:
            left_out = is_appendix(name, self._past_body)
            self._appendix_level = level if left_out else _NO_SECTION
            self._past_body = left_out if level == 2 else self._past_body
        if level <= self._catalogue_level:
            self._catalogue_level = level if is_catalogue(name) else _NO_SECTION

    def _read_paragraph(self, node: LexborNode, depth: int) -> None:
        if self._appendix_level != _NO_SECTION:
            return
        paragraph = read_inline(node, depth, self._own_title, is_lead=self._in_lead)
        if not _WORD.search(paragraph.text.replace(FORMULA, "")):
            return
        if self._catalogue_level != _NO_SECTION and _is_citation(paragraph.text):
            return
        if self.paragraphs and _is_label(paragraph, node):
            return
        self.paragraphs.append(paragraph)
        self._in_lead &= BOLD not in paragraph.text and len(self.paragraphs) < _LEAD_PARAGRAPHS

    def _read_list(self, node: LexborNode, depth: int) -> None:
        """Keep a list whose items are mostly sentences. One before any paragraph is a hatnote."""
        if min(self._appendix_level, self._catalogue_level) != _NO_SECTION or not self.paragraphs:
            return
        items = [
            item
            for element, level in _list_items(node, depth)
            if (item := read_inline(element, level, self._own_title, is_lead=False)).text
        ]
        if 2 * sum(map(_is_sentence, items)) > len(items):
            self.paragraphs += (item for item in items if item.text.strip(MARKS) != FORMULA)


def _list_items(root: LexborNode, depth: int) -> Iterator[tuple[LexborNode, int]]:
    """The items of a list and of the lists inside it, in order, each with its depth."""
    waiting = [(root, depth)]
    while waiting:
        node, level = waiting.pop()
        if level > MAX_DEPTH:
            raise too_deep()
        is_item = node.tag in ("li", "dd")
        if is_item:
            yield node, level
        wanted = ("ul", "ol", "dl") if is_item else ("li", "dd")
        children = [child for child in node.iter() if child.tag in wanted]
        waiting += (
            (child, level + 1) for child in reversed(children) if not is_skipped(child.attributes)
        )


def _is_sentence(paragraph: Marked) -> bool:
    text = ANY_MARK.sub("", paragraph.text)
    words = len(_LOWER_CASE_WORD.findall(text))
    return (
        words >= (4 if _ENDS_A_CLAUSE.search(text[-8:]) else 14)
        and 3 * words > text.count(" ")
        and not _CITATION.search(text)
    )


def _is_citation(text: str) -> bool:
    return len(_LOWER_CASE_WORD.findall(text)) < 4 or _CITATION.search(text) is not None


def _is_label(paragraph: Marked, node: LexborNode) -> bool:
    """Whether this is a table's source line, or a heading made of bold type."""
    if _TABLE_NOTE.match(paragraph.text):
        return True
    bold = node.css_first("b") if len(paragraph.text) < 80 else None
    return bold is not None and bold.text(strip=True).rstrip(":") == node.text(strip=True).rstrip(
        ":"
    )
