"""The people and things that a text brings in with a common noun. They compete with its names."""

from linked_wikitext.core.document import Document
from linked_wikitext.mentions.coref import clauses
from linked_wikitext.mentions.coref.referents import GENDER_OF_WORD, NO_PERSON, UNNAMED, Referent
from linked_wikitext.mentions.coref.salience import NOUN, Nearby, Reference, Salience, Sighting
from linked_wikitext.mentions.vocabulary import person_nouns

_INDEFINITE = ("a", "an", "another")
_PLURAL_REACH = 30


class Unnamed:
    def __init__(self, document: Document, salience: Salience) -> None:
        self._tokens, self._salience = document.tokens, salience
        self._people: dict[str, Referent] = {}
        self._subjects: dict[int, Sighting | None] = {}

    def see_person(self, position: int, sentence: int) -> None:
        """The noun here may bring someone in, as in `a young widow`."""
        if span := clauses.unnamed_person(self._tokens, position, self._salience.bounds(sentence)):
            noun = self._tokens[position]
            if noun not in self._people:
                self._people[noun] = Referent(UNNAMED, GENDER_OF_WORD.get(noun))
            self._salience.sightings.append(Sighting(self._people[noun], sentence, span, NOUN))

    def is_stranger(self, sighting: Sighting) -> bool:
        """Whether this is `a farmer`, and not `the farmer` or `his father`."""
        opener = self._tokens[sighting.span[0]].lower()
        return sighting.referent.nature == UNNAMED and opener in _INDEFINITE

    def with_things(self, reference: Reference, nearby: Nearby) -> Nearby:
        """Add the subjects of this sentence and the last, and for `they` the last plural noun."""
        position, sentence = reference.position, reference.sentence
        things = [self._subject_of(n) for n in range(max(sentence - 1, 0), sentence + 1)]
        if reference.kind == "they":
            things.append(self._last_plural(position, sentence))
        ends = {each.span[1] for seen in nearby.values() for each in seen if each.form == NOUN}
        for each in things:
            if each and each.span[1] <= position and each.span[1] not in ends:
                ends.add(each.span[1])
                nearby.setdefault(each.referent, []).append(each)
        return dict(sorted(nearby.items(), key=lambda item: -item[1][0].span[0]))

    def features(self, reference: Reference, last: Sighting, is_nearest: bool) -> list[str]:
        noun = "a noun for a person" if last.referent.nature == UNNAMED else "a common noun"
        place = "in this sentence" if last.sentence == reference.sentence else "earlier"
        role = self._salience.role(last)
        found = [f"is {noun} that was {role} {place}, for `{reference.kind}`"]
        if last.referent.nature == UNNAMED:
            person = f"a {'new' if self.is_stranger(last) else 'known'} unnamed person"
            found.append(f"is {person} {place}, for {reference.role}")
            if is_nearest:
                nearest = f"is the nearest choice, and {person}"
                found += [nearest, f"{nearest} as {role}"]
        return found

    def _last_plural(self, position: int, sentence: int) -> Sighting | None:
        first = max(position - _PLURAL_REACH, self._salience.bounds(max(sentence - 1, 0))[0])
        for n in reversed(range(first, position)):
            if clauses.is_plural_noun(self._tokens[n]):
                its_own = sentence - 1 if n < self._salience.bounds(sentence)[0] else sentence
                return Sighting(Referent(NO_PERSON, is_plural=True), its_own, (n, n + 1), NOUN)
        return None

    def _subject_of(self, sentence: int) -> Sighting | None:
        if sentence not in self._subjects:
            head = clauses.common_subject(self._tokens, self._salience.bounds(sentence))
            self._subjects[sentence] = None
            if head is not None and (noun := self._tokens[head].lower()) not in person_nouns():
                thing = Referent(NO_PERSON, is_plural=clauses.is_plural_noun(noun))
                span = head, head + 1
                self._subjects[sentence] = Sighting(thing, sentence, span, NOUN, clauses.SUBJECT)
        return self._subjects[sentence]
