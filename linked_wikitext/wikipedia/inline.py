"""One paragraph's elements to its text, with links and bold type marked."""

import re

from selectolax.lexbor import LexborNode

from linked_wikitext.util.words import words
from linked_wikitext.wikipedia.links import link_target
from linked_wikitext.wikipedia.marks import (
    BOLD,
    END_BOLD,
    END_LINK,
    FORMULA,
    HOLE,
    LINK,
    TIGHT,
    Marked,
)
from linked_wikitext.wikipedia.markup import SKIPPED_TAGS, is_skipped
from linked_wikitext.wikipedia.parsing import MAX_DEPTH, too_deep
from linked_wikitext.wikipedia.tidying import join_indented, tidy

_NOT_INLINE = SKIPPED_TAGS | {"ul", "ol", "dl", "blockquote"}
_SPACED_TAGS = frozenset(("br", "div", "p"))
_EXPONENT = re.compile(r"[-−+]?[0-9]+")
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_SOUND_BUTTONS = words("ext-phonos ext-phonos-attribution haudio audiolink internal")
# A button may be labelled with the very name that it speaks, which then stays.
_BUTTON_LABEL = re.compile(r"\(?(?:[ⓘi]?\Z|[/\[]|listen|audio|play|pronunciation)", re.IGNORECASE)
_SOUND_KEY = re.compile(r"(?:Help|Wikipedia|WP):(?:IPA|Pronunciation)")


def read_inline(block: LexborNode, depth: int, own_title: str, *, is_lead: bool) -> Marked:
    """Bold type is marked in the lead alone, where it sets off the subject's names."""
    reader = _Reader(own_title, is_lead)
    reader.read(block, depth)
    pieces = reader.pieces
    return tidy(Marked(join_indented(pieces) or "".join(pieces), reader.targets))


class _Reader:
    def __init__(self, own_title: str, is_lead: bool) -> None:
        self.pieces: list[str] = []
        self.targets: list[str] = []
        self._own_title = own_title
        self._is_lead = is_lead
        self._open_marks: set[str] = set()

    def read(self, parent: LexborNode, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise too_deep()
        add = self.pieces.append
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                add(node.text_content or "")
                continue
            if tag in _NOT_INLINE:
                continue
            attributes = node.attributes
            if tag != "a" or "class" in attributes or ":" in (attributes.get("href") or ""):
                stand_in = self._stand_in(node, tag, attributes)
                if stand_in is not None:
                    add(stand_in)
                    continue
            before, after = self._surround(tag, attributes)
            add(before)
            self.read(node, depth + 1)
            add(after)
            self._open_marks.discard(before)

    def _stand_in(
        self, node: LexborNode, tag: str, attributes: dict[str, str | None]
    ) -> str | None:
        """What replaces an element that is not read as it stands."""
        classes = attributes.get("class") or ""
        if is_skipped(attributes):
            return ""
        if tag == "math" or "mwe-math" in classes or "/math" in (attributes.get("typeof") or ""):
            return FORMULA
        if classes == "sr-only":  # The "+" that a screen reader says in "2 1⁄2".
            return " "
        if tag == "sup" and _EXPONENT.fullmatch(exponent := node.text(strip=True)):
            return TIGHT + exponent.translate(_RAISED)
        return HOLE if self._is_sound(node, tag, classes.split()) else None

    def _is_sound(self, node: LexborNode, tag: str, classes: list[str]) -> bool:
        """Whether this is a pronunciation or its button. A phonetic symbol in the body stays."""
        if not _SOUND_BUTTONS.isdisjoint(classes):
            return _BUTTON_LABEL.match(node.text(strip=True)) is not None
        if "IPA-label" in classes or (self._is_lead and "IPA" in classes):
            return True
        if tag != "a" and "IPA" not in classes and "rt-commentedText" not in classes:
            return False
        link = node if tag == "a" else node.css_first("a")
        return link is not None and _SOUND_KEY.search(link.attributes.get("href") or "") is not None

    def _surround(self, tag: str, attributes: dict[str, str | None]) -> tuple[str, str]:
        """What goes before and after an element's text."""
        may_link = tag in ("a", "strong") and LINK not in self._open_marks
        if may_link and (target := link_target(attributes, self._own_title)):
            self.targets.append(target)
            self._open_marks.add(LINK)
            return LINK, END_LINK
        if tag in ("b", "strong") and self._is_lead and BOLD not in self._open_marks:
            self._open_marks.add(BOLD)
            return BOLD, END_BOLD
        if tag in ("sup", "sub"):
            return TIGHT, ""
        return (" ", " ") if tag in _SPACED_TAGS else ("", "")
