"""The text so far, with the possible parents and the possible copies at each of its rows.

All of it follows from the earlier pieces by rule. So the only thing hidden from the model is where
its copies lie, and that can be summed over exactly.
"""

import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from linked_wikitext.core.document import Link
from linked_wikitext.core.facts import kind_of
from linked_wikitext.kglm.pretrained.copy_candidates import (
    ADJECTIVE,
    CopyCandidates,
    Slot,
    Spelling,
)
from linked_wikitext.kglm.pretrained.cues import cue_words, ends_sentence
from linked_wikitext.kglm.pretrained.naming import (
    LONGEST_NAME,
    NAMESAKES,
    WORD,
    TrailingName,
    trailing_name,
)
from linked_wikitext.kglm.pretrained.parents import Appearance, Parents
from linked_wikitext.kglm.pretrained.questions.finding import Name, Question, QuestionFinder
from linked_wikitext.kglm.pretrained.tokenizer import Detokenizer, Pieces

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

    @property
    def name(self) -> Spelling:
        return self.slot.names[self.number]

    @property
    def is_proper_name(self) -> bool:
        is_common = self.name.form == ADJECTIVE or self.name.text.islower()
        return not is_common and kind_of(self.tail) == "entity"


class Row(NamedTuple):
    parents: tuple[Appearance, ...]
    sentence_start: int
    spaced: bool
    """Whether a name would begin with a space here."""
    cues: tuple[str, ...]
    """These are the sentence's last words, without its names."""
    last_word: str
    """This is the last word or punctuation mark. It is empty after a name or a number."""
    sentence: str
    questions: tuple[Question, ...]


class Prefix:
    def __init__(
        self,
        candidates: CopyCandidates,
        pieces: Iterable[int] = (),
        given: Link | None = None,
        admits: Callable[[str], bool] = bool,
    ) -> None:
        """`given` ties some characters to an entity. `admits` filters the ids of names."""
        self.candidates, self._given, self._admits = candidates, given, admits
        self.detokenizer = Detokenizer(candidates.tokenizer)
        self.pieces: list[int] = []
        self.rows = [Row((), 0, False, (), "", "", ())]
        self.copies: list[Copy] = []
        self.namings: dict[str, list[int]] = {}
        """For each entity or value, this lists the rows at which a naming became known."""
        self.parents = Parents(candidates.world.graph.kb)
        self._open: list[Copy] = []
        self._just_copied: list[Copy] = []
        self._recent, self._characters, self._words = "", 0, 0
        self._finder = QuestionFinder(self._look_up)
        for piece in pieces:
            self.add(piece)

    def add(self, piece: int) -> None:
        self.pieces.append(piece)
        before, part = self.rows[-1], self.detokenizer.add(piece)
        changed = self._ends_a_name(part) and self._take_name()
        changed |= self._follow_copies(piece, before)
        self._recent = (self._recent + part)[-_RECENT_CHARACTERS:]
        self._characters += len(part)
        parents = self.parents.appearances() if changed else before.parents
        is_over = part and ends_sentence(*["", "", *WORD.findall(self._recent[-16:])][-2:])
        start = len(self.rows) if is_over else before.sentence_start
        cues = cue_words(self._recent, self.parents.names())
        self._finder.add_text(part)
        can_ask = part and not self.candidates.is_version_2
        questions = self._finder.questions([each.entity for each in parents]) if can_ask else ()
        spaced, sentence = _needs_space(self._recent), self._finder.sentence
        self.rows.append(Row(parents, start, spaced, *cues, sentence, questions))

    def open_names(self, slot: Slot, row: int) -> list[bool]:
        """Say which of a slot's names can be copied at a row.

        A tail that is no longer current waits until the sentence has named those that are.
        """
        fresh = [tail for tail in slot.tails if self.is_fresh(tail, row)]
        leading = set(slot.leading_tails(self.rows[row].sentence)).intersection(fresh) or set(fresh)
        return [slot.tails[number] in leading for number in slot.tail_of]

    def is_fresh(self, tail: str, row: int) -> bool:
        """Say whether the row's sentence has yet to name the tail. The backbone writes repeats."""
        rows = self.namings.get(tail, ())
        return bisect_right(rows, self.rows[row].sentence_start) == bisect_right(rows, row)

    def first_naming(self, tail: str) -> int:
        return self.namings.get(tail, [sys.maxsize])[0]

    def _look_up(self, phrases: list[str]) -> dict[str, tuple[str, ...]]:
        """Return each phrase's entities that have a fact to copy."""
        found = {
            phrase: tuple(
                e for e in entities[:NAMESAKES] if self._admits(e) and self.candidates.slots(e)
            )
            for phrase, entities in self.candidates.world.entities_named(phrases).items()
        }
        return {phrase: entities for phrase, entities in found.items() if entities}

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
            if is_short and (bearers := self.parents.take_surname(words[-1], row)):
                self._note_name(bearers, 1)
                return True
        if naming is None:
            return False
        words = words[-LONGEST_NAME:]
        first_word = max(self._words - sum(word.isalnum() for word in words[-naming.length :]), 0)
        before = "".join(words[-naming.length - 1 : -naming.length])
        self.parents.admit(naming, first_word, row, is_cut=before.istitle())
        for entity in naming.entities:
            self.namings.setdefault(entity, []).append(row + 1)
        self._note_name(naming.entities, naming.length)
        return True

    def _note_name(self, entities: tuple[str, ...], length: int) -> None:
        """Tell the finder of questions that the last words are a name."""
        start = [word.start() for word in WORD.finditer(self._recent)][-length:][0]
        tail_of = frozenset(copy.slot.parent for copy in self._just_copied if copy.is_proper_name)
        end = self._characters
        self._finder.add_name(Name(end - len(self._recent) + start, end, entities, tail_of))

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
            copy.tail: copy.name
            for copy in sorted(self._just_copied, key=lambda copy: copy.matched)
            if copy.is_proper_name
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
