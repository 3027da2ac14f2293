"""From a record's candidates to the arrays that the network reads.

The text is cut into units: a mention, a run of capitalised words, or any other token. Each pair of
mentions gets a window of units, which all its relations share.
"""

from collections import Counter
from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from linked_wikitext.core.corpus import Annotation, Record
from linked_wikitext.core.facts import is_qualifier, kind_of
from linked_wikitext.stated.builtin.lexicon import SHAPES, Floats, Integers, KnownWords
from linked_wikitext.stated.candidates import CandidateFact

BEFORE_FIRST, AFTER_FIRST, BEFORE_SECOND, AFTER_SECOND = 6, 6, 14, 5
FARTHEST = 15
"""Units that lie farther from an end count as lying this far."""

WORD, CAPITALISED, ENTITY, REFERENCE, DATE, QUANTITY, LIKE_FIRST, LIKE_SECOND = range(8)
KINDS = 8
PLACES = 2 * FARTHEST + 1
FEATURES = 20
IS_MUTUAL, IS_QUALIFIER, SUBJECT_FEATURES = 10, 11, slice(17, 20)
"""The places of the features that training changes."""

_KINDS = {"entity": ENTITY, "date": DATE, "quantity": QUANTITY}
_END = SHAPES.index("@@end@@")
_AROUND_FIRST = np.arange(-BEFORE_FIRST, AFTER_FIRST + 1)
_AROUND_SECOND = np.arange(-BEFORE_SECOND, AFTER_SECOND + 1)


class Reading(NamedTuple):
    windows: Integers
    """A row for each window, padded at its end, with each unit's first word, last word, kind, and
    place from the first end and from the second. A place is `FARTHEST` at the end itself."""
    lengths: Integers
    window_of: Integers
    """For each candidate, as are the rest."""
    is_reversed: Integers
    """Whether its object comes first."""
    features: Floats


def read(
    record: Record,
    candidates: Sequence[CandidateFact],
    among: Sequence[CandidateFact],
    lexicon: KnownWords,
) -> Reading:
    """`among` is every candidate of the record, of which `candidates` may be a part."""
    pairs: dict[tuple[int, int], int] = {}
    starts = [(each.subject.span[0], each.object.span[0]) for each in candidates]
    window_of = np.array(
        [pairs.setdefault((a, b) if a < b else (b, a), len(pairs)) for a, b in starts]
    )
    units = _Units(record, lexicon)
    first, second = units.of_token[np.array(list(pairs))].T
    layout = np.column_stack(units.layout(first, second))[window_of]
    features = np.hstack([layout, _fact_features(record, candidates, among)], dtype=np.float32)
    is_reversed = np.array([subject > tail for subject, tail in starts], np.intp)
    return Reading(*units.windows(first, second), window_of, is_reversed, features)


class _Units:
    def __init__(self, record: Record, lexicon: KnownWords) -> None:
        tokens, mentions = record.tokens, record.annotations
        codes = np.fromiter(map(lexicon.__getitem__, tokens), np.intp, len(tokens))
        words, capitalised = codes >> 1, (codes & 1).astype(bool)
        begins, ends = np.array([mention.span for mention in mentions]).T
        edges = np.bincount(begins, minlength=len(tokens) + 1) - np.bincount(
            ends, minlength=len(tokens) + 1
        )
        in_mention = edges.cumsum()[:-1] > 0
        in_run = capitalised & ~in_mention
        in_run[1:] &= words[:-1] > _END  # A sentence's first word is a unit of its own.
        opens = ~in_mention
        opens[1:] &= ~(in_run[1:] & in_run[:-1])
        opens[begins] = True
        self.of_token = opens.cumsum() - 1
        starts = np.flatnonzero(opens)
        self._first_words, self._last_words = (
            words[starts],
            words[np.append(starts[1:], len(tokens)) - 1],
        )
        self._kinds = in_run[starts].astype(np.intp)
        self._ids = np.zeros(len(starts), np.intp)
        numbers: dict[str, int] = {}
        at = self.of_token[begins]
        self._kinds[at] = list(map(_kind, mentions))
        self._ids[at] = [numbers.setdefault(mention.id, len(numbers) + 1) for mention in mentions]
        self._sentences = np.append(0, (self._first_words == _END).cumsum()[:-1])

    def windows(self, first: Integers, second: Integers) -> tuple[Integers, Integers]:
        """Some units around each end, within the ends' own sentences."""
        first, second = first[:, None], second[:, None]
        early, late = first + _AROUND_FIRST, second + _AROUND_SECOND
        units = np.hstack([early, late])
        kept = np.hstack([early < np.maximum(late[:, :1], first + 1), late > first])
        kept &= (units >= 0) & (units < len(self._ids))
        sentences = self._sentences.take(units, mode="clip")
        kept &= (sentences == self._sentences[first]) | (sentences == self._sentences[second])
        lengths = kept.sum(1)
        kept_first = np.argsort(~kept, 1, kind="stable")[:, : lengths.max()]
        units = np.take_along_axis(units, kept_first, 1).clip(0, len(self._ids) - 1)
        kinds, ids = self._kinds[units], self._ids[units]
        places = []
        for end, like in ((first, LIKE_FIRST), (second, LIKE_SECOND)):
            kinds[(ids == self._ids[end]) & (units != end)] = like
            places.append((units - end).clip(-FARTHEST, FARTHEST) + FARTHEST)
        columns = self._first_words[units], self._last_words[units], kinds, *places
        return np.stack(columns, 2), lengths

    def layout(self, first: Integers, second: Integers) -> list[Floats]:
        """How far apart the ends lie, and how many other mentions and names compete with them."""
        mentions, names = (self._ids > 0).cumsum(), (self._kinds == CAPITALISED).cumsum()
        sentences_apart = self._sentences[second] - self._sentences[first]
        in_sentence = np.bincount(self._sentences, self._ids > 0)[self._sentences[second]]
        counts = (
            second - first - 1,
            sentences_apart,
            mentions[second] - mentions[first] - 1,
            names[second] - names[first],
            in_sentence,
            self._sentences[second],
        )
        return [*(np.log1p(count.clip(max=50)) / 2 for count in counts), sentences_apart > 0]


def _kind(mention: Annotation) -> int:
    return REFERENCE if mention.source == "COREF" else _KINDS[kind_of(mention.id)]


def _fact_features(
    record: Record, candidates: Sequence[CandidateFact], among: Sequence[CandidateFact]
) -> list[tuple[float, ...]]:
    """What else the sentence might state, and how each end was found."""
    edges = {(sentence, head.id, relation, tail.id) for head, relation, tail, sentence in among}
    tails = Counter([edge[:3] for edge in edges])
    heads = Counter([(sentence, relation, tail) for sentence, _, relation, tail in edges])
    relations = Counter([(sentence, head, tail) for sentence, head, _, tail in edges])
    return [
        (
            log1p(tails[sentence, head.id, relation] - 1) / 2,
            log1p(heads[sentence, relation, tail.id] - 1) / 2,
            log1p(relations[sentence, head.id, tail.id] - 1) / 2,
            (sentence, tail.id, relation, head.id) in edges,
            is_qualifier(relation),
            head.source == "WIKI",
            tail.source == "WIKI",
            head.source == "KG",
            tail.source == "KG",
            relation == tail.relation[0] and head.id == tail.parent_id[0],
            record.id is not None,
            head.id == record.id,
            tail.id == record.id,
        )
        for head, relation, tail, sentence in candidates
    ]
