"""Repeats of the title and the links that capital letters do not reveal: `jazz`, `Let It Be`."""

from collections import defaultdict
from collections.abc import Iterator

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.lang.en.name_runs import Capitals
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS, NAME_PARTICLES, is_content_word
from linked_wikitext.mentions.choice import Option
from linked_wikitext.mentions.linker.surroundings import Surroundings
from linked_wikitext.mentions.people import without_qualifier
from linked_wikitext.mentions.rules import Rule, whole_name_features

_Phrase = tuple[str, ...]
_Meaning = tuple[str | None, Rule]


def repeats(
    document: Document, around: Surroundings, taken: bytearray
) -> Iterator[tuple[Span, Option]]:
    """The longest repeat at each free place, left to right."""
    phrases = _phrases(document)
    lengths: dict[str, set[int]] = defaultdict(set)
    for phrase in phrases:
        lengths[phrase[0]].add(len(phrase))
    tokens, free_from = document.tokens, 0
    for start in document.positions_of(lengths):
        if start < free_from or taken[start]:
            continue
        for length in sorted(lengths[tokens[start]], reverse=True):
            end = start + length
            meaning = phrases.get(tokens[start:end]) if end <= len(tokens) else None
            if (
                meaning
                and not any(taken[start:end])
                and _stands_alone(tokens, start, end, around.capitals)
            ):
                yield (start, end), _option((start, end), meaning, around)
                free_from = end
                break


def _option(span: Span, meaning: _Meaning, around: Surroundings) -> Option:
    identifier, rule = meaning
    if rule == Rule.LINKED_TERM:
        size = "one word" if span[1] - span[0] == 1 else "several words"
        features: tuple[str, ...] = (
            f"repeats a linked term of {size}",
            *around.adjacent_words(span, "a term"),
        )
    else:
        features = whole_name_features(rule)
    return Option(identifier, rule, features)


def _stands_alone(tokens: _Phrase, start: int, end: int, capitals: Capitals) -> bool:
    if tokens[start].islower():
        before, after = tokens[start - 1] if start else ".", (*tokens[end : end + 1], ".")[0]
        # A lone word beside another is a part: `rights` in `human rights`.
        in_compound = end - start == 1 and (is_content_word(before) or is_content_word(after))
        return before != "-" and not in_compound
    before = tokens[start - 1] if not capitals.opens(start) else ""
    follows_name = before.istitle() and before.lower() not in FUNCTION_WORDS
    return not follows_name and not capitals.is_bound((start, end))


def _phrases(document: Document) -> dict[_Phrase, _Meaning]:
    phrases: dict[_Phrase, _Meaning] = {}
    if document.titled:
        names = [tuple(tokenize(without_qualifier(document.title)))]
        names += [document.tokens[start:end] for start, end in document.bold]
        for name in filter(_is_hidden, names):
            phrases[name] = (document.id, Rule.SUBJECT)
            if len(name) > 1 and all(word.islower() for word in name[1:]):
                for first in (name[0].capitalize(), name[0].lower()):
                    phrases[(first, *name[1:])] = phrases[name]
    for link in document.links:
        anchor = document.tokens[link.start : link.end]
        if (
            anchor not in phrases
            and _is_hidden(anchor)
            and link.title
            and _is_unpiped("".join(anchor), link.title)
        ):
            is_term = all(token.islower() and "." not in token for token in anchor if token != "-")
            phrases[anchor] = link.id, Rule.LINKED_TERM if is_term else Rule.LINKED_NAME
    return phrases


def _is_hidden(phrase: _Phrase) -> bool:
    """Whether runs of capitals would miss this phrase, and it is more than small words."""
    return any(not word[0].isupper() and word not in NAME_PARTICLES for word in phrase) and any(
        word[0].isalpha() and word not in FUNCTION_WORDS and len(word) > 1 for word in phrase
    )


def _is_unpiped(anchor: str, title: str) -> bool:
    key = name_key(anchor)
    return name_key(without_qualifier(title)) in (key, key.removesuffix("s"))
