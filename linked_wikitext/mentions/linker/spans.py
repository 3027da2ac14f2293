"""The spans that a run of capitals may be cut into, and the words that are no name at all."""

from msgspec import Struct

from linked_wikitext.core.document import Document, Span
from linked_wikitext.lang.en.name_runs import NameRun, after_title, readings
from linked_wikitext.lang.en.word_lists import (
    DEGREES,
    FUNCTION_WORDS,
    GENERIC_NAME_WORDS,
    GROUP_NOUNS,
    SURNAME_PARTICLES,
    TITLE_MODIFIERS,
    TITLES,
)
from linked_wikitext.mentions.linker.surroundings import Surroundings
from linked_wikitext.mentions.nationalities import COUNTRIES, COUNTRY_OF
from linked_wikitext.mentions.people import shaped_like_person
from linked_wikitext.mentions.regions import region_called
from linked_wikitext.mentions.vocabulary import RARE_WORD, word_class
from linked_wikitext.util.words import words

_NO_NAMES = GENERIC_NAME_WORDS | TITLES | {word.title() for word in FUNCTION_WORDS}
_CLOSING_MARKS = frozenset(("'s", "’s", "!"))
_PLACE_NOUNS = words("""
    bay canal county desert district island islands mountains ocean peninsula plateau province river
    sea strait valley
""")
_LATIN_ENDINGS = ("a", "ae", "ans", "ens", "ex", "i", "is", "ix", "um", "ur", "us")
_LONGEST_LONG_FORM = 16


class NameSpan(Struct, gc=False):
    span: Span
    name: str
    bare: str | None = None
    """The name without `The`, `'s`, `!` or `river`, which only an exact spelling takes in."""
    region: str | None = None
    """The title that the words around it make: `Paris, Texas`, `Province of Lucca`."""


def whole_names(
    document: Document, run: NameRun, index: int, around: Surroundings, taken: bytearray
) -> list[NameSpan]:
    """The spans that begin at a run's piece and could be a name, longest first."""
    found = []
    for _, span in readings(run, index):
        if around.capitals.is_bound(span):
            continue
        (start, end), name = span, name_at(document, span)
        before, after = around.before(start), around.after(end)
        if after in _CLOSING_MARKS and not taken[end] and name not in COUNTRIES:
            found.append(NameSpan((start, end + 1), name_at(document, (start, end + 1)), name))
        elif after in _PLACE_NOUNS and not taken[end]:
            found.append(NameSpan((start, end + 1), f"{name} {after.title()}", name))
        if before == "The" and not taken[start - 1] and name not in COUNTRY_OF:
            found.append(NameSpan((start - 1, end), f"The {name}", name))
        if not is_too_plain(name):
            region = _with_region(document, span) if after == "," else None
            if before == "of" and around.before(start - 1) == "province":
                region = f"Province of {name}"
            found.append(NameSpan(span, name, None, region))
    return found


def parts(document: Document, piece: Span) -> list[NameSpan]:
    """The names in a piece that is no name as a whole: `British Prime Minister Churchill`."""
    if piece[1] - piece[0] == 1:
        return []
    return [NameSpan(span, name_at(document, span)) for span in _parts(document, piece)]


def _parts(document: Document, piece: Span) -> list[Span]:
    tokens, (start, end) = document.tokens, piece
    if tokens[end - 1].isdigit():
        return [(start, end - 1)] if end - start > 2 else []
    if tokens[start] in SURNAME_PARTICLES:
        return [(end - 1, end)]
    named = after_title(document, piece)
    for split in range(start + 1, min(start + 3, end)):
        nation = document.name_of(start, split)
        if nation in COUNTRY_OF or nation in COUNTRIES or nation in ("US", "U.S.", "UK"):
            if tokens[split] in TITLES or tokens[split] in TITLE_MODIFIERS:
                return [(start, split), *filter(None, [named])]
            if not named and nation not in COUNTRIES and tokens[end - 1] not in GROUP_NOUNS:
                return [(start, split), (split, end)]
    return [named] if named else []


def name_at(document: Document, span: Span) -> str:
    """Return a span's text, with the straight apostrophe that titles have."""
    return document.name_of(*span).replace("’", "'")


def _with_region(document: Document, span: Span) -> str | None:
    tokens, (start, end) = document.tokens, span
    if start > 0 and tokens[start - 1] == ",":
        return None
    following, after = (*tokens[end + 1 : end + 3], "", "")[:2]
    if not after.istitle() and (region := region_called(following)):
        return f"{document.name_of(start, end)}, {region}"
    stop = end + 1
    while stop < min(end + 4, len(tokens)) and tokens[stop].istitle():
        stop += 1
    return document.name_of(start, stop) if stop > end + 1 else None


def is_too_plain(name: str) -> bool:
    """Whether these words alone can single nothing out: `Army`, `President`, `B`."""
    return len(name) < 2 or name in _NO_NAMES


def is_degree(document: Document, piece: Span) -> bool:
    """Say whether this is a degree after a person's name, where `M.D.` is not Maryland."""
    tokens, (start, end) = document.tokens, piece
    return (
        start > 2
        and tokens[start - 1] == ","
        and end - start == 1
        and tokens[start].replace(".", "") in DEGREES
        and ("." in tokens[start] or shaped_like_person(document.name_of(start - 3, start - 1)))
    )


def long_form(document: Document, piece: Span) -> Span | None:
    """The words before a bracketed acronym that have its letters as their initials."""
    tokens, (start, end) = document.tokens, piece
    if not (end - start == 1 and start > 2 and tokens[start - 1 : end + 1 : 2] == ("(", ")")):
        return None
    letters = [letter.lower() for letter in tokens[start] if letter.isupper()]
    if len(letters) < 2:
        return None
    for position in range(start - 2, max(start - 2 - _LONGEST_LONG_FORM, -1), -1):
        word = tokens[position].lower()
        if word[0] == letters[-1] and (len(letters) > 1 or word not in FUNCTION_WORDS):
            letters.pop()
            if not letters:
                return position, start - 1
        elif word.isalpha() and word not in FUNCTION_WORDS:
            break
    return None


def with_epithet(document: Document, piece: Span, around: Surroundings) -> Span:
    """Extend `Quercus` to `Quercus robur`, since a species is not its genus."""
    (start, end), after = piece, around.after(piece[1])
    is_species = (
        end - start == 1
        and after.endswith(_LATIN_ENDINGS)
        and document.tokens[start].endswith(_LATIN_ENDINGS)
        and word_class(after) == RARE_WORD
        and len(after) > 4
        and document.tokens[start] not in COUNTRIES
    )
    return (start, end + 1) if is_species else piece
