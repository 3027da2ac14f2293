"""Open classes of English words, as `fitting.mentions` counted them in a corpus and a graph."""

from functools import cache, lru_cache

from msgspec import Struct

from linked_wikitext.core.formats import VOCABULARY
from linked_wikitext.lang.en.word_lists import (
    FEMALE_NOUNS,
    FUNCTION_WORDS,
    MALE_NOUNS,
    NUMBER_WORDS,
    PERSON_NOUNS,
    QUOTES,
    TITLES,
    looks_like_verb,
)
from linked_wikitext.util.paths import PACKAGE_DATA

VOCABULARY_FILE = PACKAGE_DATA / "vocabulary.json"
RARE_WORD = "a rare word"


class WordClasses(Struct, frozen=True, kw_only=True):
    version: int = VOCABULARY.version
    counted_in: str
    common: frozenset[str]
    """These are in lower case more often than not, away from the start of a sentence."""
    also_common: frozenset[str]
    """These names are sometimes written in lower case, as `turkey` is."""
    verbs: frozenset[str]
    occupations: frozenset[str]
    other_people: frozenset[str]
    """Nouns that `who` follows."""
    terms: dict[str, int]
    """Occupations, genres, illnesses and the like. Only these are looked up wherever they stand.

    Each has a grade, from 0 for an everyday word such as `song` to 4 for one such as `bassist`.
    """
    male_names: frozenset[str]
    female_names: frozenset[str]

    def gender_of(self, given_name: str) -> str | None:
        if given_name in self.male_names:
            return "male"
        return "female" if given_name in self.female_names else None


@cache
def word_classes() -> WordClasses:
    return VOCABULARY.decode(VOCABULARY_FILE.read_bytes(), WordClasses, VOCABULARY_FILE)


@cache
def person_nouns() -> frozenset[str]:
    counted = word_classes().occupations | word_classes().other_people
    return counted | PERSON_NOUNS | MALE_NOUNS | FEMALE_NOUNS


@lru_cache(maxsize=1 << 16)
def word_class(token: str) -> str:
    """What a feature calls a word: a small word or a mark by itself, and any other by its class."""
    lower = token.lower()
    if token in QUOTES:
        return "a quotation mark"
    if token[0].isdigit() or lower in NUMBER_WORDS:
        return "a number"
    if lower in FUNCTION_WORDS and (token == lower or token.istitle()):
        return f"`{lower}`"
    if not token[0].isalpha():
        return f"`{token.replace('’', chr(39))}`" if token.isascii() or token == "’s" else "a mark"
    if token != lower:
        return "a title" if token in TITLES else "a name"
    if token in person_nouns():
        return "a noun for a person"
    if is_verb(token):
        return "a verb"
    is_known = token in word_classes().common or token in word_classes().also_common
    return "a word" if is_known else RARE_WORD


@lru_cache(maxsize=1 << 16)
def is_verb(word: str) -> bool:
    return looks_like_verb(word) or word in word_classes().verbs
