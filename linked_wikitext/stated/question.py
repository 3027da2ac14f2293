"""A candidate as an entailment problem: a premise with its two ends marked, and a claim."""

import re
from collections.abc import Callable
from typing import NamedTuple

from linked_wikitext.core.corpus import END, START, Record
from linked_wikitext.core.facts import relation_parts
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.en.word_lists import IRREGULAR_VERBS
from linked_wikitext.lang.names import label_of
from linked_wikitext.stated.candidates import MAX_TOKENS_BETWEEN, CandidateFact
from linked_wikitext.util.words import words as word_set

CLS, SEP = 1, 2

# In the model's pieces. Together they bound an input, however long its sentence or its words.
BEFORE, BETWEEN, AFTER, LAST, NAME, PREDICATE = 20, 48, 14, 4, 10, 16

_CHARACTERS = 400
_MARKS_AS_PARENTHESES = str.maketrans("[]{}", "()()")
_PREFIX_OF_ID = re.compile(r"^\S*[/#:](?=\S+$)")
_GAP_IN_ID = re.compile(r"_+|(?<=[a-z])(?=[A-Z][a-z])")
_VERB = re.compile(r"is|are|was|were|has|have|had|can|may|\w{2,}ed|\w{2,}[^\Wsui]s")
_PREPOSITION = re.compile(
    r"about|after|against|as|at|before|by|for|from|in|into|of|on|than|to|under|with"
)

_PAST_TENSES = IRREGULAR_VERBS - word_set(
    "bore born hit known left rose saw set shot spread written"
)
_KINDS_OF_NAME = word_set("""
    alternate alternative birth brand chemical code common display english family first former full
    generic given last latin legal local long maiden married middle native nick official original
    other pen previous real ring scientific short stage taxon trade
""")

Split = Callable[[str], list[int]]


class Question(NamedTuple):
    """The premise in five parts, each with the spaces that it has in the text."""

    before: str
    first: str
    between: str
    second: str
    after: str
    subject_is_first: bool
    predicate: str

    def reversed(self) -> "Question":
        return self._replace(subject_is_first=not self.subject_is_first)


def ask(record: Record, candidate: CandidateFact, predicate: str) -> Question:
    """An article's subject that the sentence only implies stands before it, as a heading."""
    first, second = sorted((candidate.subject, candidate.object), key=lambda each: each.span)
    start, end = _sentence_start(record, second.span[0]), _sentence_end(record, second.span[1])
    if first.id == record.id and first.span[0] < start:
        before, name = "", record.title
        between = f": {_text(record, start, second.span[0])}"
    else:
        before = _text(record, _sentence_start(record, first.span[0]), first.span[0])
        name, between = record.text_of(first.span), _gap(record, first.span[1], second.span[0])
    after = _gap(record, second.span[1], end)
    is_first = first is candidate.subject
    return Question(before, name, between, record.text_of(second.span), after, is_first, predicate)


def relation_words(kb: KnowledgeBase, relation: str) -> str:
    """A qualifier comes after its property, as in `position held start time`."""
    return " ".join(as_words(label_of(kb, part)) for part in relation_parts(relation))


def as_words(name: str) -> str:
    """`dbo:birthPlace`, `BIRTH_PLACE` and `Birth Place` are all `birth place`."""
    words = _GAP_IN_ID.sub(" ", _PREFIX_OF_ID.sub("", name))
    return " ".join(words.lower().split())


def predicate_of(label: str) -> str:
    """What stands between the subject and the object of the claim."""
    words = label.split()
    # A column that is headed `Supplier name` or `supplier_id` holds the supplier.
    if len(words) > 1 and words[-1] in ("name", "id") and words[-2] not in _KINDS_OF_NAME:
        words.pop()
        label = " ".join(words)
    is_verb = bool(words) and (_VERB.fullmatch(words[0]) or words[0] in _PAST_TENSES)
    if is_verb or (words and _PREPOSITION.fullmatch(words[-1])):
        return f" {label}"
    return f"'s {label} is"


def encode(question: Question, split: Split) -> tuple[int, ...]:
    """`[ Ada] was born in { London}.` and then `Ada's place of birth is London`."""

    def pieces(text: str) -> list[int]:
        if len(text) > 2 * _CHARACTERS:
            text = f"{text[:_CHARACTERS]} {text[-_CHARACTERS:]}"
        return split(text.translate(_MARKS_AS_PARENTHESES).rstrip())

    def shortened(text: str, head: int, tail: int) -> list[int]:
        whole = pieces(text)
        if len(whole) <= head + tail + 1:
            return whole
        return [*whole[:head], *split("..."), *whole[-tail:]]

    first, second = pieces(f" {question.first}")[:NAME], pieces(f" {question.second}")[:NAME]
    marks = ("[]", "{}") if question.subject_is_first else ("{}", "[]")
    subject, object_ = (first, second) if question.subject_is_first else (second, first)
    return (
        CLS,
        *pieces(f" {question.before}")[-BEFORE:],
        *(*split(f" {marks[0][0]}"), *first, *split(marks[0][1])),
        *shortened(question.between, BETWEEN // 2, BETWEEN // 2),
        *(*split(f" {marks[1][0]}"), *second, *split(marks[1][1])),
        *shortened(question.after, AFTER, LAST),
        SEP,
        *(*subject, *pieces(question.predicate)[:PREDICATE], *object_),
        SEP,
    )


def _sentence_start(record: Record, position: int) -> int:
    """Like `_sentence_end`, it looks only so far, so that a long sentence costs no more."""
    limit = max(position - MAX_TOKENS_BETWEEN, 0)
    while position > limit and record.tokens[position - 1] not in (START, END):
        position -= 1
    return position


def _sentence_end(record: Record, position: int) -> int:
    limit = min(position + MAX_TOKENS_BETWEEN, len(record.tokens))
    while position < limit and record.tokens[position] != END:
        position += 1
    return position


def _text(record: Record, start: int, end: int) -> str:
    return record.text_of((start, end)) if start < end else ""


def _gap(record: Record, start: int, end: int) -> str:
    """The text that follows a mention, with the space after the mention if there is one."""
    if record.text is None or record.offsets is None:
        return "".join(f" {token}" for token in record.tokens[start:end] if token != END)
    return record.text[record.offsets[start - 1][1] : record.offsets[end - 1][1]]
