"""Mending the spaces and the punctuation that re-indenting and removed elements leave behind."""

import re
from unicodedata import normalize

from linked_wikitext.util.accents import check_marks
from linked_wikitext.wikipedia.marks import (
    ANY_MARK,
    BOLD,
    CLOSING,
    END_BOLD,
    END_LINK,
    HOLE,
    LINK,
    MARKS,
    OPENING,
    TIGHT,
    Marked,
)

_SILENT = frozenset(MARKS + HOLE + TIGHT)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    f"{TIGHT}]"
)
_SPACE_IN_MARK = re.compile(f"([{OPENING}]+) | ([{CLOSING}]+)")
_LOOSE_MARKS = (f"{LINK} ", f" {END_LINK}", f"{BOLD} ", f" {END_BOLD}")
_ROUGH = re.compile(r"[,;:.()\[\]](?:(?<=[ (\[][^(\[])|(?<=[(\[]) )")
_REPAIRS = (
    (re.compile(r"(?<=\()[ ,;:]+|(?<=\[) "), ""),
    (re.compile(r" (?=[,;)\]]|:(?!\d)|\.(?![\w.]| \.))(?<!\. (?=\.))"), ""),
    (re.compile(r"[,;:](?=[,;)])"), ""),
    (re.compile(r" (?:\(\)|\[\])"), ""),
)
_ASIDE = re.compile(r"\(([^()]{1,2000})\)")
_EMPTY_ASIDE = re.compile(rf"\([ ,;{HOLE}]*\)")
_CLAUSE_END = re.compile(f"([;,])(?![^{OPENING}]*[{CLOSING}])")
_SOUND_LABEL = re.compile(
    r"(?:[^:\d]{1,50}:|(?:\w+ ){0,2}(?:[Pp]ronounced|[Pp]ronunciation|locally|also|or))?[ /\[\]]*"
    r"(?:(?:or|also|and) ?)*"
)
_LABEL_BEFORE_HOLE = re.compile(
    rf"(?:\b(?:[Pp]ronounced|pronunciation|IPA|or)[{CLOSING}]?:? ?)?{HOLE}"
)

_ATTACHES_LEFT = re.compile(r"[,;:!?)\]}%”’»°′″⁄]|\.(?!\.\.|\w)|'s\b|s\b(?!\.\w)|(?:st|nd|rd|th)\b")
_JOINERS = "-–—/‑"


def tidy(paragraph: Marked) -> Marked:
    """Single spaces, none inside a link's edges, and no punctuation without its words."""
    check_marks(text := _INVISIBLE.sub("", paragraph.text))
    text = " ".join(normalize("NFC", text).split())
    if any(map(text.__contains__, _LOOSE_MARKS)):
        text = " ".join(_SPACE_IN_MARK.sub(_move_space_out, text).split())
    targets = paragraph.targets
    if has_holes := HOLE in text:
        text, targets = _close_holes(text, targets)
    if has_holes or _ROUGH.search(text):
        for pattern, replacement in _REPAIRS:
            text = pattern.sub(replacement, text)
    return Marked(text, targets)


def _move_space_out(found: re.Match[str]) -> str:
    return f" {found[1]}" if found[1] else f"{found[2]} "


def _close_holes(text: str, targets: list[str]) -> tuple[str, list[str]]:
    """Remove each clause of a parenthesis that only announced a pronunciation, with its links."""
    text = _EMPTY_ASIDE.sub(HOLE, text)
    kept: list[str] = []
    kept_targets: list[str] = []
    remaining = iter(targets)
    for index, part in enumerate(_ASIDE.split(text)):
        in_aside = index % 2 == 1
        clauses = _CLAUSE_END.split(part) if in_aside and HOLE in part else [part]
        kept.append("(" * in_aside)
        for clause in clauses:
            linked = [next(remaining) for _ in range(clause.count(LINK))]
            if not (in_aside and _is_only_label(clause)):
                kept.append(clause)
                kept_targets += linked
        kept.append(")" * in_aside)
    text = _LABEL_BEFORE_HOLE.sub(_marks_of, "".join(kept))
    return " ".join(text.split()), kept_targets


def _is_only_label(clause: str) -> bool:
    whole_links = sum(map(clause.count, OPENING)) == sum(map(clause.count, CLOSING))
    words = " ".join(ANY_MARK.sub("", clause).replace(HOLE, " ").split())
    return HOLE in clause and whole_links and _SOUND_LABEL.fullmatch(words) is not None


def _marks_of(found: re.Match[str]) -> str:
    return "".join(ANY_MARK.findall(found[0]))


def join_indented(pieces: list[str]) -> str | None:
    """The text of a re-indented paragraph, or None for any other.

    A pretty-printer puts each piece of text on a line of its own, so that whether a space stood
    between two pieces can be told only from their punctuation.
    """
    first = next((piece for piece in pieces if piece), "")
    if not first.startswith("\n") or not all(map(_is_own_line, pieces)):
        return None
    joined: list[str] = []
    previous, marks, in_quotes = "", "", False
    for piece in filter(None, map(str.strip, pieces)):
        if piece in _SILENT:
            marks += piece
        else:
            words = piece.removeprefix(TIGHT)
            spaced = TIGHT not in marks + piece[0] and _takes_space(previous, words, in_quotes)
            opening = marks.lstrip(CLOSING)
            joined += (marks.removesuffix(opening), " " * spaced, opening, words)
            previous, marks = words, ""
            in_quotes ^= words.count('"') % 2 == 1
    return "".join(joined) + marks


def _is_own_line(piece: str) -> bool:
    return len(piece) < 2 or (piece[0] == "\n" and piece[-1].isspace()) or piece[0] in "⟨" + TIGHT


def _takes_space(left: str, right: str, in_quotes: bool) -> bool:
    if not left or left[-1] in "([{“‘«$£€#⁄" or _ATTACHES_LEFT.match(right):
        return False
    if right[0] == '"':
        return not in_quotes
    if left[-1] == '"':
        return not in_quotes and right[0] not in _JOINERS
    # A dash or a slash has a space on both sides or on neither.
    if right[0] in _JOINERS:
        return right[1:2].isspace()
    if left[-1] in _JOINERS:
        return left[-2:-1].isspace()
    if right[0] == "'":
        return right[1:2].isalpha()
    return not (left[-1] == "'" and left[-2:-1] in " (" and len(left) > 1)
