"""Counts the open word classes that the linker and the resolver use in place of a tagger."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable

from linked_wikitext.core.document import Document
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.tokens import tokenize
from linked_wikitext.lang.en.word_lists import (
    FUNCTION_WORDS,
    GENERIC_NAME_WORDS,
    TITLES,
    is_content_word,
    looks_like_verb,
)
from linked_wikitext.mentions.linker.terms import MAX_TERM_TOKENS, sort_of_term, uses_as_term
from linked_wikitext.mentions.nationalities import COUNTRIES, COUNTRY_OF
from linked_wikitext.mentions.people import gender_in_graph
from linked_wikitext.mentions.vocabulary import WordClasses
from linked_wikitext.store.reader import Store
from linked_wikitext.util.words import words

_BEFORE_VERBS = words("he she He She It they They who which")
_BEFORE_NOUNS = words("the The a A an his its their of")
_AGENT_ENDINGS = ("er", "or", "ist", "ian", "man", "ant", "ent", "ess", "ect", "eur", "eon", "et")
_NO_GIVEN_NAMES = TITLES | GENERIC_NAME_WORDS | COUNTRIES | set(COUNTRY_OF)
_FEWEST = 2
_MOSTLY = 0.55
_USES_A_WORD = (0.03, 0.1, 0.3, 1)
"""A term's grade: how many edges lead to it, for each time that the corpus has the word."""
_ONE_GENDER = 0.9


def count_word_classes(documents: Iterable[Document], store: Store, source: str) -> WordClasses:
    lower, capital, as_verb, as_noun, after_a, before_who, before_noun = (
        Counter[str]() for _ in range(7)
    )
    for document in documents:
        starts = set(document.sentence_ends)
        for position, (before, word) in enumerate(
            zip(document.tokens, document.tokens[1:], strict=False), 1
        ):
            if word.isalpha() and position not in starts:
                (lower if word.islower() else capital)[word.lower()] += 1
                as_verb[word] += before in _BEFORE_VERBS
                as_noun[word] += before in _BEFORE_NOUNS
                after_a[word] += before in ("a", "an")
                before_who[before] += word == "who"
                before_noun[before] += is_content_word(word)
    common = {word for word, n in lower.items() if n >= max(_FEWEST, capital[word])}
    verbs = {
        word
        for word in common - FUNCTION_WORDS
        if as_verb[word] > as_noun[word] and not word.endswith(("ed", "ly"))
    }
    terms, occupations, genders = _from_graph(store)
    return WordClasses(
        counted_in=source,
        common=frozenset(common),
        also_common=frozenset(word for word in lower if word not in common and capital[word]),
        verbs=frozenset(verbs),
        # The graph also gives fields as occupations: `acting`, `design`.
        occupations=frozenset(
            word
            for word in occupations
            if word.endswith(_AGENT_ENDINGS) or after_a[word] >= 0.2 * max(lower[word], 10)
        ),
        other_people=frozenset(
            word
            for word in common - FUNCTION_WORDS - occupations
            if word.endswith(_AGENT_ENDINGS)
            and before_who[word] >= max(lower[word] / 50, 1)
            and after_a[word]
        ),
        terms={
            term: bisect(_USES_A_WORD, (uses + 1) / (lower[term] + 1))
            for term, uses in terms.items()
            # Nor is an adjective a term: `literary`, `official`, `retired`.
            if not (term.isalpha() and looks_like_verb(term))
            and before_noun[term] <= _MOSTLY * max(lower[term], 10)
        },
        male_names=_names_of("male", genders),
        female_names=_names_of("female", genders),
    )


def _from_graph(store: Store) -> tuple[Counter[str], set[str], dict[str, Counter[str]]]:
    graph = Graph(store, 0)
    terms, occupations = Counter[str](), set()
    genders: dict[str, Counter[str]] = defaultdict(Counter)
    for entity in store.entities():
        label = entity.label
        if label.islower() and label.isascii() and label not in FUNCTION_WORDS:
            if len(tokenize(label)) <= MAX_TERM_TOKENS and (sort := sort_of_term(graph, entity)):
                terms[label] += sum(uses_as_term(graph, entity).values())
                if sort == "an occupation" and label.isalpha():
                    occupations.add(label)
        elif " " in label and entity.tails(graph.schema.gender_relation):
            given = label.partition(" ")[0]
            is_name = given.isalpha() and given.istitle() and given not in _NO_GIVEN_NAMES
            if (
                is_name
                and given.lower() not in FUNCTION_WORDS
                and (gender := gender_in_graph(graph, entity.id))
            ):
                genders[given][gender] += 1
    return terms, occupations, genders


def _names_of(gender: str, genders: dict[str, Counter[str]]) -> frozenset[str]:
    return frozenset(
        name for name, counts in genders.items() if counts[gender] >= _ONE_GENDER * counts.total()
    )
