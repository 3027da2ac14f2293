"""The text so far, with the possible parents and the possible copies at each of its rows.

All of it follows from the earlier pieces by rule. So the only thing hidden from the model is where
its copies lie, and that can be summed over exactly.
"""

import sys
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from linked_wikitext.core.document import Link
from linked_wikitext.core.facts import kind_of
from linked_wikitext.kglm.pretrained.copy_candidates import ADJECTIVE, CopyCandidates, Slot
from linked_wikitext.kglm.pretrained.cues import cue_words, ends_sentence
from linked_wikitext.kglm.pretrained.naming import LONGEST_NAME, WORD, TrailingName, trailing_name
from linked_wikitext.kglm.pretrained.parents import Appearance, Parents
from linked_wikitext.kglm.pretrained.tokenizer import Detokenizer, Pieces, Tokenizer

_RECENT_CHARACTERS = 160
_OPENERS, _DASHES = tuple("([“‘/$£€"), tuple("-–—")


@dataclass
class Copy:
    """A copy is a tail's name whose first `matched` pieces are the text's, from `start` on."""

    slot: Slot
    number: int
    pieces: Pieces
    start: int
    matched: int = 1

    @property
    def is_whole(self) -> bool:
        return self.matched == len(self.pieces)

    @property
    def end(self) -> int:
        return self.start + len(self.pieces)

    @property
    def tail(self) -> str:
        return self.slot.tails[int(self.slot.tail_of[self.number])]


class Row(NamedTuple):
    parents: tuple[Appearance, ...]
    sentence_start: int
    spaced: bool
    """Whether a name would begin with a space here."""
    cues: tuple[str, ...]
    """These are the sentence's last words, without its names."""
    last_word: str
    """This is the last word or punctuation mark. It is empty after a name or a number."""


class Prefix:
    def __init__(
        self,
        candidates: CopyCandidates,
        tokenizer: Tokenizer,
        given: Link | None = None,
        admits: Callable[[str], bool] = bool,
    ) -> None:
        """`given` ties some characters to an entity. `admits` filters the ids of names."""
        self.candidates, self._given, self._admits = candidates, given, admits
        self.detokenizer = Detokenizer(tokenizer)
        self.rows = [Row((), 0, False, (), "")]
        self.copies: list[Copy] = []
        self.namings: dict[str, list[int]] = {}
        """For each entity or value, this lists the rows at which a naming became known."""
        self.parents = Parents(candidates.world.graph.kb)
        self._open: list[Copy] = []
        self._just_copied: list[Copy] = []
        self._recent, self._characters, self._words = "", 0, 0

    def add(self, piece: int) -> None:
        before, part = self.rows[-1], self.detokenizer.add(piece)
        changed = self._ends_a_name(part) and self._take_name()
        changed |= self._follow_copies(piece, before)
        self._recent = (self._recent + part)[-_RECENT_CHARACTERS:]
        self._characters += len(part)
        parents = self.parents.appearances() if changed else before.parents
        is_over = part and ends_sentence(*["", "", *WORD.findall(self._recent[-16:])][-2:])
        start = len(self.rows) if is_over else before.sentence_start
        cues = cue_words(self._recent, self.parents.names())
        self.rows.append(Row(parents, start, _needs_space(self._recent), *cues))

    def is_fresh(self, tail: str, row: int) -> bool:
        """Say whether the row's sentence has yet to name the tail. The backbone writes repeats."""
        rows = self.namings.get(tail, ())
        return bisect_right(rows, self.rows[row].sentence_start) == bisect_right(rows, row)

    def first_naming(self, tail: str) -> int:
        return self.namings.get(tail, [sys.maxsize])[0]

    def _follow_copies(self, piece: int, before: Row) -> bool:
        row = len(self.rows) - 1
        going_on = [copy for copy in self._open if copy.pieces[copy.matched] == piece]
        for copy in going_on:
            copy.matched += 1
        begun = [
            Copy(*name, row)
            for parent in before.parents
            for name in self.candidates.by_first_piece(parent.entity, before.spaced).get(piece, ())
        ]
        begun = [copy for copy in begun if self.is_fresh(copy.tail, row)]
        self.copies += begun
        self._open = [copy for copy in going_on + begun if not copy.is_whole]
        self._just_copied = [copy for copy in going_on + begun if copy.is_whole]
        for copy in self._just_copied:
            self.namings.setdefault(copy.tail, []).append(row + 1)
            self.parents.confirm(copy.slot.parent, copy.tail)
        return bool(self._just_copied)

    def _ends_a_name(self, part: str) -> bool:
        """Only the next piece shows that a word has ended, and that no more capitals follow."""
        ends_word = bool(part) and not part[0].isalnum() and self._recent[-1:].isalnum()
        if ends_word:
            self._words += 1
        if given := self._given:
            if given.start < self._characters < given.end:
                return False
            if self._characters >= given.end:
                return True
        return ends_word and not (part[0] == " " and part[1:2].isupper())

    def _take_name(self) -> bool:
        """Make parents of the entities that the last words name, and say if there were any."""
        row, words = len(self.rows) - 1, WORD.findall(self._recent)
        naming = self._given_name()
        if naming is None:
            opens_text = len(words) <= LONGEST_NAME and self._characters <= _RECENT_CHARACTERS
            kb = self.candidates.world.graph.kb
            indexed = trailing_name(kb, words[-LONGEST_NAME:], opens_text, self._admits)
            found = filter(None, (self._copied_name(), indexed))
            naming = max(found, key=lambda each: len(each.words), default=None)
            is_short = naming is None or len(naming.words) == 1
            if is_short and self.parents.take_surname(words[-1], row):
                return True
        if naming is None:
            return False
        words = words[-LONGEST_NAME:]
        first_word = max(self._words - sum(word.isalnum() for word in words[-naming.length :]), 0)
        before = "".join(words[-naming.length - 1 : -naming.length])
        self.parents.admit(naming, first_word, row, is_cut=before.istitle())
        for entity in naming.entities:
            self.namings.setdefault(entity, []).append(row + 1)
        return True

    def _given_name(self) -> TrailingName | None:
        given = self._given
        if not (given and given.id and self._characters >= given.end):
            return None
        self._given = None
        words = tuple(WORD.findall(self._recent[given.start - self._characters :]))
        return TrailingName((given.id,), words, len(words), "user")

    def _copied_name(self) -> TrailingName | None:
        """Return the parents' tails whose name has just been written."""
        names = {
            copy.tail: name
            for copy in sorted(self._just_copied, key=lambda copy: copy.matched)
            if (name := copy.slot.names[copy.number]).form != ADJECTIVE
            and not name.text.islower()
            and kind_of(copy.tail) == "entity"
        }
        if not names:
            return None
        longest = max((name.text for name in names.values()), key=len)
        words = tuple(WORD.findall(longest))
        return TrailingName(
            tuple(e for e in names if names[e].text == longest), words, len(words), "edge"
        )


def _needs_space(text: str) -> bool:
    if text.endswith((*_DASHES, '"', "'")):  # A dash is spaced on both sides, and a quote on one.
        return text.endswith(_DASHES) != bool(text[-2:-1].strip())
    return bool(text[-1:].strip()) and not text.endswith(_OPENERS)
