"""Where each referent was lately seen, and the features that this gives it as an antecedent."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from linked_wikitext.core.document import Document, Span
from linked_wikitext.lang.en.word_lists import CONJUNCTIONS
from linked_wikitext.mentions.coref.clauses import OBJECT, SUBJECT, role_of
from linked_wikitext.mentions.coref.referents import Referent
from linked_wikitext.mentions.vocabulary import is_verb, word_class

SENTENCES_BACK = 3
NAME, PRONOUN, NOUN = "a name", "a pronoun", "a noun"

_OBJECT_PRONOUNS = ("him", "her", "it", "them")
_MOST_SIGHTINGS = 40
_DISTANCES = ("in this sentence", "a sentence back", "two sentences back", "three sentences back")
_RANKS = ("nearest", "second nearest", "third nearest")
_GAPS = ((1, "1"), (2, "2"), (4, "4"), (8, "8"), (16, "16"))
_LONGEST_CLAUSE = 30
_CLAUSE_MARKS = CONJUNCTIONS | {",", ";", ":", "after", "before", "as", "until"}


class Sighting(Struct, gc=False):
    referent: Referent
    sentence: int
    span: Span
    form: str
    role: str | None = None
    """The role is found when it is first asked for."""


class Reference(Struct, frozen=True, gc=False):
    """A word that may refer back."""

    position: int
    sentence: int
    kind: str
    """The kind is `he/she`, `it`, `they`, `I` or `the noun`."""
    word: str
    """The word is in lower case. For `the city` it is the noun."""
    role: str


Nearby = dict[Referent, list[Sighting]]
"""The referents of the last few sentences with their sightings, both nearest first."""


class Salience:
    def __init__(self, document: Document) -> None:
        self._tokens, self._ends = document.tokens, document.sentence_ends
        self._paragraph_ends = document.paragraph_ends
        self.sightings: list[Sighting] = []
        self.called: defaultdict[str, dict[Referent, None]] = defaultdict(dict)
        """For a noun such as `war`, every name so far that it fits. The latest is last."""
        self._last_name = -1

    def see_name(self, referent: Referent, sentence: int, span: Span) -> None:
        self.sightings.append(Sighting(referent, sentence, span, NAME))
        self._last_name = span[0]
        for noun in referent.nouns:
            self.called[noun].pop(referent, None)
            self.called[noun][referent] = None

    def has_name_since(self, position: int) -> bool:
        return self._last_name >= position

    def bounds(self, sentence: int) -> Span:
        return self._ends[sentence - 1] if sentence else 0, self._ends[sentence]

    def nearby(self, sentence: int, back: int = SENTENCES_BACK) -> Nearby:
        found: Nearby = {}
        for sighting in self.sightings[: -_MOST_SIGHTINGS - 1 : -1]:
            if sighting.sentence < sentence - back:
                break
            found.setdefault(sighting.referent, []).append(sighting)
        return found

    def role(self, sighting: Sighting) -> str:
        if sighting.role is None:
            sighting.role = role_of(self._tokens, sighting.span, self.bounds(sighting.sentence))
        return sighting.role

    def acts_upon(self, reference: Reference) -> Referent | None:
        """Return the subject that acts on this pronoun: in `Ann thanked her`, `her` is not Ann."""
        last, verb = self.sightings[-1] if self.sightings else None, reference.position - 1
        is_bound = (
            last is not None
            and last.span[1] == verb
            and reference.role == OBJECT
            and reference.word in _OBJECT_PRONOUNS
            and is_verb(self._tokens[verb])
            and self.role(last) == SUBJECT
        )
        return last.referent if last and is_bound else None

    def features(self, reference: Reference, seen: Sequence[Sighting], rank: int) -> list[str]:
        """`rank` counts the nearer referents that agree with the reference."""
        last, kind, own_role = seen[0], reference.kind, reference.role
        back, role = reference.sentence - last.sentence, self.role(last)
        distance, place = _DISTANCES[min(back, 3)], "earlier" if back else "in this sentence"
        nearness = _RANKS[rank] if rank < len(_RANKS) else "a farther"
        found = [
            f"was last {role} {distance}",
            f"was last {last.form} {distance}, for `{kind}`",
            f"was last {role} {place}, for {own_role}",
            f"was last {role}, for `{kind}`",
            f"is the {nearness} choice {place}, for {own_role}",
            f"was seen {min(len(seen), 4)} times lately",
        ]
        for led in {
            reference.sentence - each.sentence for each in seen if self.role(each) == SUBJECT
        }:
            found.append(f"was the subject {_DISTANCES[min(led, 3)]}, for {own_role}")
        start, end = last.span
        if last.form != PRONOUN:
            before = word_class(self._tokens[start - 1]) if start else "`.`"
            found += [f"came after {before}", f"came before {word_class(self._tokens[end])}"]
        if not back:
            found += self._in_sentence(reference, end, role, rank)
        elif bisect_right(self._paragraph_ends, start) < bisect_right(
            self._paragraph_ends, reference.position
        ):
            found.append("was last in another paragraph")
        return found

    def _in_sentence(self, reference: Reference, end: int, role: str, rank: int) -> Iterator[str]:
        position, own_role = reference.position, reference.role
        gap = next((name for most, name in _GAPS if position - end <= most), "many")
        yield f"is {role} within {gap} tokens of {own_role}"
        before = word_class(self._tokens[position - 1])
        yield f"is {'the nearest' if rank == 0 else 'a farther'} choice, for a word after {before}"
        yield f"is {role}, for a word after {before}"
        between = self._tokens[max(end, position - _LONGEST_CLAUSE) : position]
        if _CLAUSE_MARKS.isdisjoint(between):
            verbs = sum(map(is_verb, between))
            # In `Ann met her`, the pronoun is someone else.
            is_bound = role == SUBJECT and own_role == OBJECT
            yield f"is {role} in the clause of {own_role}"
            if is_bound and verbs:
                yield "is the subject of the verb whose object this is"
        elif role == SUBJECT and not any(map(is_verb, between)):
            yield "is a subject that still awaits its verb"
