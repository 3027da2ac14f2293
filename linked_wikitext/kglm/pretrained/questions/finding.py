"""Where a text may be asking for a fact, and about whom. Only the text so far is read."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from linked_wikitext.kglm.pretrained.questions.encoder import Wording
from linked_wikitext.lang.en.word_lists import ARTICLES, AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS

Source = Literal["name", "pronoun", "plain words"]

_RECENT_CHARACTERS, _FIRST_CHARACTERS = 400, 200
_MOST_WORDS_AFTER, _MOST_WORDS_BEFORE, _MOST_PLAIN_WORDS, _MOST_SUBJECTS = 20, 28, 4, 3
_FEW_WORDS_AFTER, _FEW_WORDS = 2, 10
_LINKING_WORDS = ARTICLES | AUXILIARIES | PREPOSITIONS | {"called", "named", "namely"}

_SENTENCE_START = re.compile(r"""(?<=[.!?])["”’)]?\s+(?=["“(]?[A-Z\d])|\n\s*""")
_ABBREVIATED = re.compile(r"\b[A-Z][a-z]{0,2}\.$")
_QUESTION_LABEL = re.compile(r"(?:question|q|user)\s*:\s*", re.IGNORECASE)
_QUESTION_WORD = re.compile(
    r"(?:(?:in|on|at|to|from) )?(?:wh(?:o|at|ich|ere)|how)\b", re.IGNORECASE
)
_BEFORE_ANSWER = re.compile(
    r"""(?:(?<=\?)["”]?|(?:(?<=[?.])|\n)\s{0,4}(?:answer|a|assistant) ?:)"""
    r"(?:\s{1,4}(?:the answer is|it is|it was|the|an?|in|on|at)){0,3}\s{0,4}\Z",
    re.IGNORECASE,
)
_OPEN_END = re.compile(r"(?:\b[a-z]+|[,:])\Z")
_PRONOUN = re.compile(r"\b(?:(he|she|it|they)|his|her|its|their)\b", re.IGNORECASE)
_NEXT_CLAUSE = re.compile(r".* and(?= [a-z])")
_PLAIN_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*(?:['’]s(?= \w))?")


class Name(NamedTuple):
    """A name covers these characters of the text."""

    start: int
    end: int
    entities: tuple[str, ...]
    tail_of: frozenset[str] = frozenset()
    """The name is that of a tail of each of these entities."""


class Question(NamedTuple):
    wording: Wording
    name: str
    subjects: tuple[str, ...]
    """The words in `name` stand for one of these entities."""
    source: Source
    is_direct: bool
    """A direct question is whole, and any other is a sentence that its answer would go on with."""


class QuestionFinder:
    def __init__(self, look_up: Callable[[list[str]], dict[str, tuple[str, ...]]]) -> None:
        """`look_up` gives the entities of those phrases that have any."""
        self._look_up = look_up
        self._text, self._dropped = "", 0
        self._names: list[Name] = []
        self.sentence = ""
        """This is the open sentence, or the direct question whose answer comes next."""
        self._start, self._is_direct, self._is_labelled = 0, False, False

    def add_name(self, name: Name) -> None:
        """A longer name replaces those that were only its start."""
        self._names = [each for each in self._names if self._dropped < each.end <= name.start]
        self._names.append(name)

    def add_text(self, part: str) -> None:
        text = self._text + part
        self._dropped += max(len(text) - _RECENT_CHARACTERS, 0)
        self._text = text = text[-_RECENT_CHARACTERS:]
        closing = _BEFORE_ANSWER.search(text, max(len(text) - 64, 0))
        end = closing.start() if closing else len(text)
        start = max(self._sentence_starts(end), default=0)
        label = _QUESTION_LABEL.match(text, start, end)
        start = label.end() if label else start
        self.sentence, self._start = text[start:end], self._dropped + start
        self._is_direct, self._is_labelled = closing is not None, label is not None

    def questions(self, parents: Sequence[str]) -> tuple[Question, ...]:
        """Return each way in which the text could now be asking for a fact."""
        if not self._is_direct:
            is_unfinished_question = self._is_labelled or _QUESTION_WORD.match(self.sentence)
            if is_unfinished_question or not _OPEN_END.search(self.sentence[-32:]):
                return ()
        names = [
            name._replace(start=name.start - self._start, end=name.end - self._start)
            for name in self._names
            if self._start <= name.start and name.end <= self._start + len(self.sentence)
        ]
        subjects: list[tuple[Name, Source]] = [(name, "name") for name in names]
        pronoun = _PRONOUN.search(self.sentence, 0, names[0].start if names else len(self.sentence))
        named_here = {entity for name in names for entity in name.entities}
        if pronoun and (earlier := tuple(each for each in parents if each not in named_here)):
            subjects.insert(0, (Name(*pronoun.span(), earlier), "pronoun"))
        if not subjects and (
            self._is_direct or self._dropped + len(self._text) < _FIRST_CHARACTERS
        ):
            subjects = [(name, "plain words") for name in self._plain_names()]
        elif not self._is_direct:
            subjects = self._latest(subjects)
        found = (self._question(*each, names) for each in subjects[-_MOST_SUBJECTS:])
        return tuple(filter(None, found))

    def _sentence_starts(self, end: int) -> Iterator[int]:
        for gap in _SENTENCE_START.finditer(self._text, 0, end):
            place = self._dropped + gap.start()
            is_in_name = any(name.start < place < name.end for name in self._names)
            is_abbreviation = _ABBREVIATED.search(self._text[: gap.start()][-5:])
            if "\n" in gap[0] or not (is_in_name or is_abbreviation):
                yield gap.end()

    def _latest(self, subjects: list[tuple[Name, Source]]) -> list[tuple[Name, Source]]:
        """Keep the last name that is no answer, and the one before if the last is one word."""
        kept: list[tuple[Name, Source]] = []
        for name, source in subjects:
            if all(name.tail_of.isdisjoint(earlier.entities) for earlier, _ in kept):
                kept.append((name, source))
        is_sure = kept and " " in self.sentence[kept[-1][0].start : kept[-1][0].end]
        return kept[-1 if is_sure else -2 :]

    def _question(self, subject: Name, source: Source, names: list[Name]) -> Question | None:
        before, after = self.sentence[: subject.start], self.sentence[subject.end :]
        answers = [
            name
            for name in names
            if name.start >= subject.end and not name.tail_of.isdisjoint(subject.entities)
        ]
        if answers and not self._is_direct:
            # An answered question is over, and only "and" begins another about the same subject.
            rest = self.sentence[answers[-1].end :]
            if not (clause := _NEXT_CLAUSE.match(rest)):
                return None
            before, after = "", rest[clause.end() :]
        elif source == "pronoun" and not _PRONOUN.findall(self.sentence[subject.start :])[0]:
            after = f"'s{after}"
        if not (self._is_direct or _may_ask(before.split(), after.split())):
            return None
        if self._is_direct:
            after = after.rstrip().rstrip(".?") + "?"
        wording = " ".join(before.split()[-_MOST_WORDS_BEFORE:]), after
        name = self.sentence[subject.start : subject.end]
        return Question(wording, name, subject.entities, source, self._is_direct)

    def _plain_names(self) -> list[Name]:
        """Find names such as "field hockey", which have no capital. The longest comes last."""
        words = list(_PLAIN_WORD.finditer(self.sentence))
        spans = {}
        for number, first in enumerate(words):
            for last in islice(words, number, number + _MOST_PLAIN_WORDS):
                if first[0].lower() not in _LINKING_WORDS and last[0].lower() not in FUNCTION_WORDS:
                    phrase = re.sub("['’]s$", "", self.sentence[first.start() : last.end()])
                    spans[phrase] = first.start(), first.start() + len(phrase)
        found = [Name(*spans[phrase], ids) for phrase, ids in self._look_up(list(spans)).items()]
        whole = [
            name
            for name in found
            if not any(o != name and o.start <= name.start and name.end <= o.end for o in found)
        ]
        return sorted(whole, key=lambda name: name.end - name.start)


def _may_ask(before: list[str], after: list[str]) -> bool:
    """The encoder is costly, so it reads a long sentence only where a value could come next."""
    last = after[-1] if after else ""
    if last in ("and", "or") or len(after) > _MOST_WORDS_AFTER:
        return False
    is_short = len(after) <= _FEW_WORDS_AFTER or len(before) + len(after) <= _FEW_WORDS
    return is_short or last in _LINKING_WORDS or last.endswith(":")
