"""Just enough syntax for coreference, from word lists and word endings."""

import re
from collections.abc import Sequence

from linked_wikitext.core.document import Span
from linked_wikitext.lang.en.word_lists import (
    ADVERBS,
    ARTICLES,
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    NUMBER_WORDS,
    POSSESSIVES,
    PREPOSITIONS,
    QUOTES,
    TITLE_MODIFIERS,
    TITLES,
    is_content_word,
    looks_like_verb,
)
from linked_wikitext.mentions.vocabulary import is_verb, person_nouns, word_classes
from linked_wikitext.util.words import words

SUBJECT, OBJECT, POSSESSOR = "the subject", "an object", "a possessor"
AFTER_PREPOSITION, IN_BRACKETS, MODIFIER, ELSEWHERE = (
    "a preposition's object",
    "an aside",
    "a modifier",
    "something else",
)

OWNERS = words("his her its their my our your")
_NOMINATIVE = words("he she they i")
_OWNED_WORDS = NUMBER_WORDS | words("first last next later many most only other")
_IRREGULAR_PLURALS = words("children men people police women")
_PREDICATING = words("""
    and appointed as be became become becomes becoming been being considered elected is made named
    ordained remained was
""")
_OPENING_TOKENS = 14
_PHRASE_TOKENS = 6
_LONGEST_ASIDE = 16
_CLAUSE_OPENERS = CONJUNCTIONS | ADVERBS | words(", ; : ] after before as until since")
_BEFORE_NAME = TITLES | TITLE_MODIFIERS | QUOTES | words("the The")
_FLOATING = ADVERBS | words("all both each")
_BEFORE_VERB = QUOTES | ADVERBS
_RESTRICTING = ARTICLES | words("of - that which")
_PHRASE_OPENERS = DETERMINERS | OWNERS | NUMBER_WORDS
_ASIDE_ENDS = {"(": ")", ",": ","}
_EMPTY_IT = re.compile(
    r"""(?:(?:will|would|may|might|can|could|must|should|has|had|have|did|does|not|n't|\w+ly|also
    |often|still|then|now|never|soon|later|began|started|to)\s)* (?:
      (?:rain|snow|hail|drizzl|pour|thunder|freez)(?:e|s|es|ed|ing)?\b
    | (?:seem|appear|happen|follow|turn|emerge|transpire|prove)(?:s|d|ed)?\s(?:out\s)?
      (?:that|as|like)\b
    | (?:takes?|took|taken|costs?)\s(?:\S+\s){0,5}?
      (?:(?:minute|hour|day|week|month|year|decade)s?|centuries|long|time|while|until)\b
    | (?:is|was|'s|’s|be|been|becomes?|became|remains?|remained|seems?|seemed|proved|gets?|got)\s
      (?:(?:not|n't|also|still|often|now|then|very|too|so|more|\w+ly)\s)* (?:
        (?:midnight|noon|dawn|dusk|morning|night|dark|time|raining|snowing|sunny|cloudy|foggy
          |windy|humid|until|\S+\so'clock|summer|winter)\b
      | (?:\S+\s){1,3}(?:that|whether|if|how|why)\b
      | (?:\w+(?:ible|able|ant|ent|ary|ful|ous|al)|easy|easier|hard|harder|difficult|common|best
          |better|safe|wise|rare|decided|planned|agreed)\s(?:to|for)\b ) )""",
    re.VERBOSE,
)
_IT_ADJECTIVE = re.compile(
    r"(?:\w+ )?(?:\w+(?:ible|ary|ier)|easy|hard|harder|difficult|clear) (?:to|for|that)\b"
)
_WEATHER_REACH = 10


def role_of(tokens: Sequence[str], span: Span, sentence: Span) -> str:
    """Of a name or a noun phrase in its clause."""
    (start, end), (first, stop) = span, sentence
    if (
        end < stop
        and tokens[end] in POSSESSIVES
        and (tokens[end][-1] == "s" or tokens[end - 1][-1] == "s")
    ):
        return POSSESSOR
    while start > first and (
        tokens[start - 1] in _BEFORE_NAME or tokens[start - 1] in person_nouns()
    ):
        start -= 1
    before = tokens[start - 1].lower() if start > first else ""
    if before == "(":
        return IN_BRACKETS
    while end < stop and tokens[end] in _BEFORE_VERB:
        end += 1
    after = tokens[end] if end < stop else "."
    if is_content_word(after) and not _may_be_verb(after):
        return MODIFIER
    if not before or before == "]":
        return SUBJECT
    if before in PREPOSITIONS and before not in _CLAUSE_OPENERS:
        return AFTER_PREPOSITION
    if is_verb(before):
        return SUBJECT if after in AUXILIARIES else OBJECT
    if _may_be_verb(after) or (
        before in _CLAUSE_OPENERS and _verb_follows_aside(tokens, end, stop)
    ):
        return SUBJECT
    return AFTER_PREPOSITION if before in PREPOSITIONS else ELSEWHERE


def role_of_pronoun(tokens: Sequence[str], position: int, sentence: Span) -> str:
    word = tokens[position].lower()
    after = tokens[position + 1] if position + 1 < sentence[1] else "."
    if word == "her":
        owns = after[0].isalnum() and (after not in FUNCTION_WORDS or after in _OWNED_WORDS)
        return POSSESSOR if owns else OBJECT
    if word == "it":
        before = tokens[position - 1].lower() if position > sentence[0] else ","
        return (
            SUBJECT
            if before in _CLAUSE_OPENERS or after in AUXILIARIES or before in QUOTES
            else OBJECT
        )
    return POSSESSOR if word in OWNERS else SUBJECT if word in _NOMINATIVE else OBJECT


def common_subject(tokens: Sequence[str], sentence: Span) -> int | None:
    """Where the head noun stands, if the sentence's subject is a phrase such as `The old mill`."""
    start, stop = sentence
    opener = tokens[start].lower()
    if opener in PREPOSITIONS or opener in ADVERBS or opener.endswith(("ly", "ing")):
        limit = min(start + _OPENING_TOKENS, stop - 1)
        start = next((n + 1 for n in range(start, limit) if tokens[n] == ","), start + 2)
    head = None
    for position in range(start, min(start + _PHRASE_TOKENS, stop)):
        word = tokens[position]
        if position == start and word.lower() in _PHRASE_OPENERS:
            continue
        if word in FUNCTION_WORDS or (head is not None and is_verb(word)) or word in (",", "("):
            break
        is_common = word.islower() or (position == start and word.lower() in word_classes().common)
        head = (
            position
            if is_common and word.isalpha() and word.lower() not in FUNCTION_WORDS
            else None
        )
    return head


def is_plural_noun(word: str) -> bool:
    return word in _IRREGULAR_PLURALS or (
        word[-1] == "s"
        and word.islower()
        and word[-2:] not in ("ss", "us", "is", "'s", "’s")
        and word not in FUNCTION_WORDS
        and word not in word_classes().verbs
    )


def unnamed_person(tokens: Sequence[str], position: int, sentence: Span) -> Span | None:
    """The phrase that ends in this noun, if it brings in someone new: `a young widow`."""
    first, stop = sentence
    after, later = (*tokens[position + 1 : min(position + 3, stop)], ".", ".")[:2]
    is_named = (
        after.istitle() or after in ("named", "called") or (after in ",(" and later.istitle())
    )
    if is_named or after == "-" or (is_content_word(after) and not _may_be_verb(after)):
        return None
    for start in range(position - 1, max(position - 4, first - 1), -1):
        word = tokens[start].lower()
        if word in ARTICLES or word in OWNERS or word in POSSESSIVES or word == "another":
            earlier = (each.lower() for each in reversed(tokens[max(start - 3, first) : start]))
            before = next((each for each in earlier if each not in ADVERBS), "")
            # `She was also a nurse`, `as a child`, `Smith, a farmer,`, `A keen cyclist, he`
            is_aside = before in (",", "") and not (is_verb(after) or after == "who")
            is_said_of_another = before in _PREDICATING or (is_aside and word not in OWNERS)
            return None if is_said_of_another else (start, position + 1)
        if word in FUNCTION_WORDS or not word[0].isalpha():
            break
    return None


def is_bare_nominal(tokens: Sequence[str], position: int, sentence: Span) -> bool:
    """`the city` in `the city grew`, but not in `the city council` or `the city of York`."""
    first, stop = sentence
    after = tokens[position + 2] if position + 2 < stop else "."
    is_predicate = (
        position > first and tokens[position - 1] in ("is", "was") and after not in POSSESSIVES
    )
    if position + 2 > stop or is_predicate or after in _RESTRICTING:
        return False
    return (
        after in POSSESSIVES
        or after in FUNCTION_WORDS
        or (not after[0].isalnum() and after not in QUOTES)
        or is_verb(after)
        or (position == first and _may_be_verb(after))
    )


def verb_form(tokens: Sequence[str], position: int, stop: int) -> str:
    """Things are made and released, and bands make and release them."""
    rest = [word for word in tokens[position : min(position + 4, stop)] if word not in _FLOATING]
    if not rest or rest[0] not in ("is", "are", "was", "were"):
        return "an active verb"
    return "a passive verb" if any(map(looks_like_verb, rest[1:2])) else "`be`"


def is_empty_it(tokens: Sequence[str], position: int, stop: int) -> bool:
    """Whether this `it` refers to nothing: `it rains`, `it is clear that`, `made it easy to`."""
    rest = " ".join(tokens[position + 1 : min(position + _WEATHER_REACH, stop)])
    return bool(_EMPTY_IT.match(rest) or _IT_ADJECTIVE.match(rest))


def _verb_follows_aside(tokens: Sequence[str], end: int, stop: int) -> bool:
    """`Smith, a farmer, said` and `Smith (1900–1980) said`."""
    closer = _ASIDE_ENDS.get(tokens[end]) if end < stop else None
    for position in range(end + 1, min(end + _LONGEST_ASIDE, stop - 1)) if closer else ():
        if tokens[position] == closer:
            return is_verb(tokens[position + 1])
    return False


def _may_be_verb(word: str) -> bool:
    """After a name, a lower-case word in -ly nearly always leads to a verb."""
    return is_verb(word) or (word.endswith("ly") and word.islower())
