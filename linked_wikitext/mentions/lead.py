"""What an article's opening sentence says about its subject."""

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.word_lists import (
    ARTICLES,
    CONJUNCTIONS,
    FUNCTION_WORDS,
    NAME_PARTICLES,
    PREPOSITIONS,
    QUOTES,
    is_content_word,
    looks_like_verb,
)
from linked_wikitext.mentions.people import without_qualifier
from linked_wikitext.util.words import words

_COPULAS = words("is was are were")
_DEPTH = {"(": 1, ")": -1}
_KIND_OF = words("form kind type")
_MAX_OPENING_NAME_TOKENS = 9


def lead_sentence(document: Document) -> Span:
    """The first sentence, or the second when the text opens with its title as a heading."""
    sentences = document.sentences()
    first = next(sentences, (0, 0))
    if first[1] and name_key(document.name_of(*first)) == name_key(document.title):
        return next(sentences, first)
    return first


def opening_name(document: Document) -> Span | None:
    """The subject's full name, in text that has no bold type to mark it."""
    if document.bold or not document.titled:
        return None
    tokens = document.tokens
    start, stop = lead_sentence(document)
    end = next((i for i in range(start, stop) if tokens[i] in _COPULAS or tokens[i] in "(,"), start)
    if start < end and tokens[start] == "The" and not document.title.startswith("The "):
        start += 1
    while start < end and tokens[start] in QUOTES and tokens[end - 1] in QUOTES:
        start, end = start + 1, end - 1
    name = [token for token in tokens[start:end] if token[0].isalnum()]
    title_words = without_qualifier(document.title).replace(",", " ").split()
    is_name = all(
        not word.islower() or word in NAME_PARTICLES or word in title_words for word in name
    )
    shares_word = any(word in title_words and word.lower() not in FUNCTION_WORDS for word in name)
    return (
        (start, end) if is_name and shares_word and len(name) <= _MAX_OPENING_NAME_TOKENS else None
    )


def defining_phrases(document: Document) -> list[Span]:
    """What the subject is: `Irish poet` and `critic` in `X was an Irish poet and critic`."""
    tokens = document.tokens
    first, stop = lead_sentence(document)
    depth, copula = 0, stop
    for position in range(first, stop):
        depth += _DEPTH.get(tokens[position], 0)
        if depth <= 0 and tokens[position] in _COPULAS:
            copula = position
            break
    if copula + 1 >= stop or tokens[copula + 1] not in ARTICLES:
        return []
    phrases, start = [], copula + 2
    for position in range(start, stop + 1):
        word = tokens[position] if position < stop else "."
        if word == "of" and tokens[position - 1] in _KIND_OF:
            start = position + 1
        elif word in (",", "and") or _ends_phrase(tokens, position, stop):
            if start < position:
                phrases.append((start, position))
            if word not in (",", "and"):
                break
            start = position + 1
    return phrases


def _ends_phrase(tokens: tuple[str, ...], position: int, stop: int) -> bool:
    if position >= stop - 1:
        return position == stop or not tokens[position].isalnum()
    word, before, after = tokens[position], tokens[position - 1], tokens[position + 1]
    if "-" in (before, after):
        return False
    if word in PREPOSITIONS or word in CONJUNCTIONS or word in "(;:":
        return True
    is_participle = looks_like_verb(word) or word.endswith(("ing", "ly")) or word == "best"
    follows_noun = before.islower() and before not in ARTICLES and before != "and"
    return is_participle and (follows_noun or before == ",") and not is_content_word(after)
