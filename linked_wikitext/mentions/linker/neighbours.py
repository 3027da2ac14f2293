"""Names that a text gives only in part, known by an edge to something named nearby."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.facts import Entity, is_string_value
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, GENERIC_NAME_WORDS, singular
from linked_wikitext.mentions.linker.longer_names import is_in_longer_name
from linked_wikitext.mentions.nationalities import COUNTRIES, COUNTRY_OF
from linked_wikitext.mentions.rules import Rule
from linked_wikitext.mentions.vocabulary import word_classes
from linked_wikitext.util.words import words

_MOST_NEIGHBOURS, _MOST_RECENT_IDS = 200, 12
_LEAST_SHARE, _LARGE_SHARE = 0.2, 0.4
_WIDEST_GAP = 2
_ROUNDS, _SENTENCES_BACK = 2, 5
_LONG_STRING_WORDS, _NEARLY_WHOLE = 3, 0.8
_SAME_SPELLING = 0.8
_BEFORE_PLACES = words("at from in near to")


class _Name(NamedTuple):
    id: str
    words: tuple[str, ...]
    is_proper: bool
    """Whether it is a title or a proper name, and no phrase such as `Hip hop music`."""


class _Match(NamedTuple):
    share: float
    """How much of the name the words spell."""
    span: Span
    name: _Name


_Index = dict[str, list[_Name]]
"""An index maps a word to the names that hold it."""


def neighbour_mentions(
    document: Document, known: Sequence[Mention], taken: bytearray, graph: Graph
) -> list[Mention]:
    by_sentence, found = _by_sentence(document, known), []
    for number, sentence in enumerate(document.sentences()):
        own = by_sentence[number]
        for _ in range(_ROUNDS):
            indexes = _indexes(document, by_sentence, number, graph)
            matches = _matches(document, sentence, indexes, taken)
            rivals = Counter((each.span, each.share) for each in _one_for_each_entity(matches))
            for match in matches:
                is_free = match.name.id not in own and not any(taken[slice(*match.span)])
                if is_free and rivals[match.span, match.share] == 1:
                    found.append(_take(match, taken))
                    own.append(match.name.id)
    return found


def long_strings(
    document: Document, known: Sequence[Mention], taken: bytearray, graph: Graph
) -> list[Mention]:
    """Find the string values that are spelt nearly whole. They outrank the names inside them.

    The first mention of the entity that has the value stands: its full name may be such a value.
    """
    by_sentence, found = _by_sentence(document, known), []
    first = {each.id: each.start for each in sorted(known, key=lambda each: -each.start)}
    opened_at = {start: identifier for identifier, start in first.items() if identifier}
    for number, sentence in enumerate(document.sentences()):
        indexes = _indexes(document, by_sentence, number, graph)
        for match in _matches(document, sentence, indexes, taken):
            share, span, name = match
            is_long = is_string_value(name.id) and len(name.words) >= _LONG_STRING_WORDS
            if is_long and share >= _NEARLY_WHOLE and not any(taken[slice(*span)]):
                inside = (opened_at[n] for n in range(*span) if n in opened_at)
                if not any(name.id in graph.view(each).tails for each in inside):
                    found.append(_take(match, taken))
    return found


def _by_sentence(document: Document, known: Sequence[Mention]) -> dict[int, list[str]]:
    by_sentence: dict[int, list[str]] = defaultdict(list)
    for mention in known:
        if mention.id:
            by_sentence[bisect_right(document.sentence_ends, mention.start)].append(mention.id)
    return by_sentence


def _indexes(
    document: Document, by_sentence: dict[int, list[str]], number: int, graph: Graph
) -> list[_Index]:
    """Index the neighbours of the subject, and of what this sentence and the last few name."""
    lately = (each for back in range(_SENTENCES_BACK + 1) for each in by_sentence[number - back])
    recent_ids = filter(None, (document.id, *lately))
    return [_index(graph, each) for each in islice(dict.fromkeys(recent_ids), _MOST_RECENT_IDS)]


def _take(match: _Match, taken: bytearray) -> Mention:
    start, end = match.span
    taken[start:end] = b"\1" * (end - start)
    score = round((1 + match.share) / 2, 3)
    return Mention(start, end, match.name.id, "NEL", Rule.NEIGHBOURS_NAME, score)


def _one_for_each_entity(matches: list[_Match]) -> Iterator[_Match]:
    return iter({(each.span, each.share, each.name.id): each for each in matches}.values())


def _matches(
    document: Document, sentence: Span, indexes: list[_Index], taken: bytearray
) -> list[_Match]:
    """The runs of a name's words that may stand for it. The longest are first."""
    hits: dict[_Name, dict[int, str]] = defaultdict(dict)
    for position in range(*sentence):
        token = document.tokens[position]
        if taken[position]:
            continue
        forms = [name_key(token).upper()] if token.isupper() else []
        if forms or token.lower() not in FUNCTION_WORDS:
            for form in (*forms, _word(token)):
                for name in (each for index in indexes for each in index.get(form, ())):
                    hits[name].setdefault(position, form)
    found = []
    for name, spelt in hits.items():
        for run in _runs(sorted(spelt)):
            own = _with_variant(document, {n: spelt[n] for n in run}, name, sentence, taken)
            share = sum(map(len, set(own.values()))) / sum(map(len, name.words))
            match = _Match(share, (min(own), max(own) + 1), name)
            if share >= _LEAST_SHARE and _stands_for(document, match, sorted(own), taken):
                found.append(match)
    return sorted(found, key=lambda each: (each.span[0] - each.span[1], -each.share, each))


def _with_variant(
    document: Document, run: dict[int, str], name: _Name, sentence: Span, taken: bytearray
) -> dict[int, str]:
    """Add the one word that the run lacks, if the text spells it a little otherwise: `Mohamed`."""
    lacking = set(name.words) - set(run.values())
    if len(lacking) == 1 and name.is_proper:
        [word] = lacking
        for position in (min(run) - 1, max(run) + 1):
            if position in range(*sentence) and not taken[position]:
                token = document.tokens[position]
                likeness = SequenceMatcher(None, word, _word(token)).ratio()
                if token.istitle() and word.isalpha() and likeness >= _SAME_SPELLING:
                    return run | {position: word}
    return run


def _stands_for(document: Document, match: _Match, run: list[int], taken: bytearray) -> bool:
    """A plain word never stands for a name, and no part of one name stands for another."""
    written, name, start = [document.tokens[n] for n in run], match.name, match.span[0]
    is_unbroken = match.span[1] - start == len(run)
    if match.share < _LARGE_SHARE and (
        len(written) > 1 or not name.is_proper or is_string_value(name.id)
    ):
        return False
    if is_string_value(name.id):
        return len(written) > 1 or match.share == 1 or not written[0].islower()
    if all(map(str.islower, written)):
        return len(written) > 1 and (match.share == 1 or (not name.is_proper and is_unbroken))
    if len(written) > 1 and match.share == 1:
        return True
    if is_in_longer_name(document, match.span, taken):
        return False
    if match.share == 1:
        return written[0].isupper()
    if len(written) > 1:
        # `European Central Bank` has a word that the European Investment Bank lacks.
        others = (document.tokens[n] for n in range(*match.span) if n not in run)
        is_other = any(map(str.istitle, others)) or any(map(str.islower, written))
        return not (is_other or GENERIC_NAME_WORDS.issuperset(written))
    [word] = written
    is_first = _word(word) == name.words[0]
    if not is_first and document.tokens[max(start - 1, 0)].lower() in _BEFORE_PLACES:
        return False  # `in London` is not Barry London, but `at Harvard` is Harvard University.
    if word in COUNTRY_OF or word in COUNTRIES:
        return name.words[1:] in (("language",), ("people",))
    is_common = word.istitle() and singular(word.lower()) in word_classes().common
    if not name.is_proper and word.isupper():
        return False
    return not (is_common or word in GENERIC_NAME_WORDS or word.isdigit())


def _runs(positions: list[int]) -> Iterator[list[int]]:
    run: list[int] = []
    for position in positions:
        if run and position - run[-1] > _WIDEST_GAP + 1:
            yield run
            run = []
        run.append(position)
    yield run


@memoised
def _index(graph: Graph, identifier: str) -> _Index:
    linked = dict.fromkeys(tail for _, tail in graph.edges(identifier))
    index: _Index = defaultdict(list)
    for entity in filter(None, map(graph.kb.entity, islice(linked, _MOST_NEIGHBOURS))):
        for spelling in entity.names:
            tokens = [each for each in tokenize(spelling) if each.lower() not in FUNCTION_WORDS]
            own = tuple(dict.fromkeys(filter(None, map(_word, tokens))))
            name = _Name(entity.id, own, not any(map(str.islower, tokens)))
            for word in own:
                index[word].append(name)
        for initials in _initials(entity):
            index[initials].append(_Name(entity.id, (initials,), True))
    return index


def _initials(entity: Entity) -> Iterator[str]:
    """Yield the initials of an entity's names in capitals, which no other word of the index has."""
    for name in () if is_string_value(entity.id) else entity.names:
        parts = [each for each in name.split() if each not in FUNCTION_WORDS]
        if (
            len(parts) > 1
            and all(map(str.istitle, parts))
            and not word_classes().gender_of(parts[0])
        ):
            yield "".join(each[0] for each in parts)


def _word(token: str) -> str:
    return singular(name_key(token))
