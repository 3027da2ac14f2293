"""Guessing the usual capitals of a text that has none, or of a sentence that has nothing else."""

from collections.abc import Iterator

from msgspec.structs import replace

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, NAME_PARTICLES
from linked_wikitext.mentions.nationalities import COUNTRY_OF
from linked_wikitext.mentions.people import without_qualifier
from linked_wikitext.mentions.vocabulary import word_class, word_classes

_LONGEST_NAME = 5
_FEWEST_SHOUTED_WORDS = 3
_BEFORE_COMMON_NOUNS = ("`the`", "`a`", "`an`", "`some`", "a word")
_TELLING_CHARACTERS = 2000


def with_usual_case(document: Document, graph: Graph) -> Document:
    """Recase each sentence that is written in one case, with capitals on its likely names."""
    sentences = list(_in_one_case(document))
    if not sentences:
        return document
    phrases = {
        span: document.name_of(*span).lower()
        for sentence in sentences
        for span in _possible_names(document, sentence)
    }
    # The live site finds a name only as its title is spelled.
    asked = {phrase: phrase.title() for phrase in phrases.values()}
    candidates = graph.kb.candidates(asked.values())
    graph.kb.prefetch(identifier for found in candidates.values() for identifier in found)
    tokens = list(document.tokens)
    for first, stop in sentences:
        tokens[first:stop] = [_alike(token, token.lower()) for token in tokens[first:stop]]
    free_from = 0
    for (start, end), phrase in phrases.items():
        if start >= free_from and (
            name := _spelling(phrase, candidates.get(asked[phrase], ()), graph)
        ):
            letters = iter("".join(name.split()))
            for position in range(start, end):
                tokens[position] = "".join(next(letters, old) for old in tokens[position])
            free_from = end
    _complete_personal_names(tokens, sentences)
    text = list(document.text)
    for start, token in zip(document.starts, tokens, strict=True):
        text[start : start + len(token)] = token
    return replace(document, text="".join(text), tokens=tuple(tokens))


def _in_one_case(document: Document) -> Iterator[Span]:
    opening = document.text[:_TELLING_CHARACTERS].replace(" I ", " ").replace(" I'", " ")
    is_lower, tokens = opening.removeprefix("I ").islower(), document.tokens
    for first, stop in document.sentences():
        if is_lower:
            yield first, stop
        elif not tokens[stop - 2].islower() and document.text_of(first, stop).isupper():
            shouted = [token.lower() for token in tokens[first:stop] if token.isalpha()]
            # A list of acronyms has no common words.
            if len(shouted) >= _FEWEST_SHOUTED_WORDS and word_classes().common & set(shouted):
                yield first, stop


def _possible_names(document: Document, sentence: Span) -> Iterator[Span]:
    """Yield the spans that could be names, left to right and longest first."""
    (first, stop), words = sentence, word_classes()
    lower = {position: document.tokens[position].lower() for position in range(first, stop)}
    may_bound = {n for n, word in lower.items() if word[0].isalnum() and word not in FUNCTION_WORDS}
    for start in sorted(may_bound):
        for end in range(min(start + _LONGEST_NAME, stop), start + 1, -1):
            if end - 1 in may_bound:
                yield start, end
        is_noun = (
            lower[start] in words.also_common
            and start > first
            and word_class(lower[start - 1]) in _BEFORE_COMMON_NOUNS
            and lower[start].title() not in COUNTRY_OF
        )
        if lower[start] not in words.common and not is_noun:
            yield start, start + 1


def _spelling(phrase: str, candidates: tuple[str, ...], graph: Graph) -> str | None:
    """Spell the phrase as the best known entity of that name does."""
    if phrase.title() in COUNTRY_OF:
        return phrase.title()
    for entity in filter(None, map(graph.kb.entity, candidates)):
        for name in (*entity.names, without_qualifier(entity.title or "")):
            if name.lower() == phrase.replace("’", "'"):
                return None if entity.label.islower() else name
    return None


def _complete_personal_names(tokens: list[str], sentences: list[Span]) -> None:
    """Capitalise a given name and a rare word after it, so `austin bramblecote` is no city."""
    words, surnames = word_classes(), set()
    positions = [position for span in sentences for position in range(*span)]
    for position in positions:
        word = tokens[position]
        is_rare = word.isalpha() and word.lower() not in words.common and word not in NAME_PARTICLES
        if position and is_rare and words.gender_of(given := tokens[position - 1].title()):
            tokens[position - 1] = _alike(tokens[position - 1], given)
            surnames.add(word.lower())
    for position in positions:
        if tokens[position] in surnames:
            tokens[position] = _alike(tokens[position], tokens[position].title())


def _alike(token: str, recased: str) -> str:
    """A few letters change their number with their case, and offsets must not move."""
    return recased if len(recased) == len(token) else token
