"""What a country's name or a nationality word may mean: the country, a former state, a language."""

from linked_wikitext.core.document import Document, Span
from linked_wikitext.mentions.choice import Option
from linked_wikitext.mentions.linker.index import NameIndex
from linked_wikitext.mentions.linker.own_names import OwnNames
from linked_wikitext.mentions.linker.surroundings import Surroundings
from linked_wikitext.mentions.nationalities import COUNTRY_OF
from linked_wikitext.mentions.rules import Rule, whole_name_features
from linked_wikitext.mentions.vocabulary import RARE_WORD, word_class
from linked_wikitext.util.words import words

_ONLY_OF_LANGUAGES = words("""
    alphabet dialect dialects grammar language languages phrase pronunciation speakers speaking
    spelling translation translations word words
""")
_LANGUAGE_NOUNS = _ONLY_OF_LANGUAGES | words("accent edition name speaker term text title version")
_LANGUAGE_WORDS = _LANGUAGE_NOUNS - {"name", "title", "term"} | words("""
    fluent fluently Latin learn learned learning learnt professor published read reads speak speaks
    spoke spoken studied studying sung taught teach teaches teaching translated write written wrote
""")
_BEFORE_PEOPLES = words("a all an ethnic few many million most other several these those")
_LIST_WORDS = words(", and or")
_NOUNS = ("a word", RARE_WORD, "a noun for a person", "a name", "a title")
_CUE_REACH = 8
_LONGEST_LIST = 12


def titles_for(adjective: str) -> tuple[str, str]:
    return COUNTRY_OF[adjective], f"{adjective} language"


def nationality_options(
    document: Document, name: str, span: Span, around: Surroundings, own: OwnNames, index: NameIndex
) -> list[Option]:
    country, language = titles_for(name)
    after = _after_list(span[1], around)
    is_before_noun = word_class(after or ".") in _NOUNS
    use = "before a noun" if is_before_noun else "standing alone"
    doubts = [f"is a nationality that {doubt}" for doubt in around.doubts(name, span)]
    features = [f"is a nationality {use}", *around.adjacent_words(span, "a nationality"), *doubts]
    options = [Option(index.article(country), Rule.NATIONALITY, features)]
    for state in state_options(country, span, around, own):
        options.append(Option(state.id, state.proposer, [*features, *state.features]))
    if after in _ONLY_OF_LANGUAGES:
        options = []
    start, end = span
    nearby = document.tokens[max(start - _CUE_REACH, 0) : end + _CUE_REACH]
    is_cued = not _LANGUAGE_WORDS.isdisjoint(nearby)
    stands_for_language = not (
        is_before_noun or index.article(language) is None or _means_people(start, around)
    )
    if is_cued or stands_for_language or after in _LANGUAGE_NOUNS:
        features = [f"is a language {use}", *around.adjacent_words(span, "a language")]
        if after in _ONLY_OF_LANGUAGES:
            features = list(whole_name_features(Rule.LANGUAGE))
        elif after in _LANGUAGE_NOUNS:
            features.append("is a language before a noun such as `edition`")
        elif is_cued:
            features.append(f"is a language {use}, near a word such as `spoke`")
        options.append(Option(index.article(language), Rule.LANGUAGE, features))
    return options


def state_options(country: str, span: Span, around: Surroundings, own: OwnNames) -> list[Option]:
    """The former state that the article links by a country's name, unless the year is not its."""
    if country not in own.states:
        return []
    state = own.states[country]
    if state and around.fits_year(span, state) is False:
        return []
    return [Option(state, Rule.LINKED_STATE, ["is the former state that the text links"])]


def _means_people(start: int, around: Surroundings) -> bool:
    """`the Japanese` and `few Chinese` mean people, but `from the Greek` does not."""
    before = around.before(start).lower()
    if before == "the":
        return around.before(start - 1).lower() != "from"
    return before in _BEFORE_PEOPLES or before[:1].isdigit()


def _after_list(end: int, around: Surroundings) -> str:
    """Return `troops` for `French and Polish troops`, and `speaking` for `French-speaking`."""
    for position in range(end, end + _LONGEST_LIST):
        word = around.after(position)
        is_joint = word == "-" or (
            word in _LIST_WORDS
            and (around.after(position + 1) in COUNTRY_OF or around.after(position + 1) == "and")
        )
        if not (is_joint or word in COUNTRY_OF):
            return word
    return ""
