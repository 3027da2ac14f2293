"""Common nouns that name an occupation, a genre, an illness, a season or the like."""

from collections.abc import Iterator
from functools import cache

from linked_wikitext.core.document import Document, Span
from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.lang.en.word_lists import MONTHS, SEASONS, is_content_word
from linked_wikitext.mentions.choice import Option
from linked_wikitext.mentions.kinds import OTHER, sort_of
from linked_wikitext.mentions.lead import defining_phrases
from linked_wikitext.mentions.linker.surroundings import Surroundings
from linked_wikitext.mentions.links import linked_ids
from linked_wikitext.mentions.rules import Rule
from linked_wikitext.mentions.vocabulary import word_classes
from linked_wikitext.util.words import words

MAX_TERM_TOKENS = 3

_GRADES = tuple(f"is a term of grade {grade} or more" for grade in range(1, 5))
_BEFORE_TIMES = words("""
    and between by during each early every following from in last late next of or since that the
    this through to until
""")


def terms(
    document: Document, around: Surroundings, taken: bytearray, graph: Graph
) -> Iterator[tuple[Span, list[Option]]]:
    """Left to right by their ends, and longest first."""
    defining = {end for _, end in defining_phrases(document)}
    last_words, known = _last_words(), word_classes().terms
    ends = defining | {position + 1 for position in document.positions_of(last_words)}
    found: dict[Span, tuple[str, bool]] = {}
    for end in sorted(ends):
        word = document.tokens[end - 1]
        singular = last_words.get(word, word)
        if word in MONTHS or word in SEASONS:
            if not taken[end - 1] and _is_undated(around, end - 1):
                found[end - 1, end] = word, False
            continue
        for start in range(max(end - MAX_TERM_TOKENS, 0), end):
            if document.tokens[start].islower() and not any(taken[start:end]):
                term = document.name_of(start, end).removesuffix(word) + singular
                if term in known or (end in defining and term.islower()):
                    found[start, end] = term, singular != word
    candidates = graph.kb.candidates(
        dict.fromkeys(term for term, _ in found.values()), linked_ids(document)
    )
    graph.kb.prefetch(identifier for each in candidates.values() for identifier in each)
    subject = graph.kb.entity(document.id) if document.id else None
    of_subject = graph.view(subject.id).tails if subject else ()
    type_ids = subject.tails(graph.schema.type_relation) if subject else []
    types = {each.label for each in graph.named(type_ids)}
    for span, (term, is_plural) in found.items():
        sense = _sense(graph, term, candidates.get(term, ()))
        if sense is None or "-" in (around.before(span[0]), around.after(span[1])):
            continue
        identifier, sort, own = sense
        if span[1] in defining and identifier in of_subject and term.rpartition(" ")[2] in types:
            continue  # `comedy film` gives two facts, and so is left to be matched word by word.
        features = [*own, *around.adjacent_words(span, "a term")]
        conditions = {
            "in the plural": is_plural,
            "that defines the subject": span[1] in defining,
            "that the subject has an edge to": identifier in of_subject,
            "before a name": around.after(span[1]).istitle(),
            "before another noun": is_content_word(around.after(span[1])),
        }
        features += [f"is {sort} {condition}" for condition, holds in conditions.items() if holds]
        yield span, [Option(identifier, Rule.TERM, features)]


def _is_undated(around: Surroundings, position: int) -> bool:
    """`in June` and `the summer` are undated. In `June 1950` the month is a part of a date."""
    before, after = around.before(position), around.after(position + 1)
    if after in ("of", ","):
        after = around.after(position + 2) if around.after(position + 2)[:1].isdigit() else after
    is_day = before == "of" and _is_day(around.before(position - 1))
    return before.lower() in _BEFORE_TIMES and not (
        is_day or after[:1].isdigit() or after.istitle()
    )


def _is_day(word: str) -> bool:
    return word.endswith(("st", "nd", "rd", "th")) and word not in ("end", "most", "month", "rest")


def uses_as_term(graph: Graph, entity: Entity) -> dict[str, int]:
    counts = graph.kb.incoming_counts(entity.id)
    return {relation: counts.get(relation, 0) for relation in sorted(graph.schema.terms)}


def sort_of_term(graph: Graph, entity: Entity) -> str | None:
    schema, uses = graph.schema, uses_as_term(graph, entity)
    if not schema.occupation_types.isdisjoint(entity.tails(schema.type_relation)):
        return "an occupation"
    if not graph.kb.knows_incoming and entity.label in word_classes().terms:
        # With no counts, the list of terms stands in. It was made from such counts.
        return "an occupation" if entity.label in word_classes().occupations else "a listed term"
    if sum(uses.values()) < 2:
        return None
    commonest = max(uses, key=uses.__getitem__)
    return "an occupation" if commonest == schema.occupation_relation else f"a value of {commonest}"


@memoised
def _sense(
    graph: Graph, term: str, candidates: tuple[str, ...]
) -> tuple[str, str, tuple[str, ...]] | None:
    """The best known entity of this name that is a term, with its sort and its features."""
    for rank, entity in enumerate(filter(None, map(graph.kb.entity, candidates))):
        if term in MONTHS or term in SEASONS:
            if (
                term == entity.label
                and entity.title in (None, term.title(), f"{term.title()} (season)")
                and sort_of(graph, entity.id) == OTHER
            ):
                sort = "a month" if term in MONTHS else "a season"
                return entity.id, sort, (f"is {sort}",)
        elif (term == entity.label or " " in term) and (kind := sort_of_term(graph, entity)):
            size = "several words" if " " in term else "one word"
            grade = word_classes().terms.get(term, len(_GRADES))
            features = [f"is a term of {size}", f"is {kind}", *_GRADES[:grade]]
            if rank:
                features.append("is a term with a better known namesake")
            if term in word_classes().verbs:
                features.append("is a term that is also a verb")
            return entity.id, kind, tuple(features)
    return None


@cache
def _last_words() -> dict[str, str]:
    """The last word of each known term, and its plural, to the singular."""
    singulars = sorted({term.replace("-", " ").split()[-1] for term in word_classes().terms})
    plurals = {f"{word[:-1]}ies" if word[-1] == "y" else f"{word}s": word for word in singulars}
    return plurals | {word: word for word in (*singulars, *MONTHS, *SEASONS)}
