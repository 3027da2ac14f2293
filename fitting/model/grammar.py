"""Turning a relation's phrases into questions, unfinished sentences and noun phrases."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from fitting.model.relations import Phrases
from fitting.stated.synthetic.verbs import inflect
from linked_wikitext.lang.en.word_lists import PREPOSITIONS
from linked_wikitext.util.words import words

_PEOPLE = ("person", "man", "woman", "actor", "artist", "politician", "writer")
_PLACES = ("city", "place", "country", "town", "state", "university")
_DATES = ("date", "year")
_LINKS = words("""
    is_known_as is_said_to_be is_listed_as is_given_as is_that_of is_the is_a remains became
    has_been turns_out_to_be happens_to_be would_be is_simply is_mostly is_in was_in was_at
    is_named is_considered is_best_described_as is_of_course lies_in
""")
_PLACE_LINKS = words("is_located_in is_situated_in can_be_found_in lies_in stands_in is_in is_at")
_ADJECTIVES = words("official main current usual chief original real true first own principal only")
_ASPECTS = words("life career work story history people days name roots past early_life fame world")
_FILLERS = words("""
    famously today then long always really largely often once now still generally certainly
    reportedly officially chiefly proudly actually for_years at_first in_fact by_all_accounts
""")
_OPENINGS = words("""
    it_is_known_that according_to_records, as_everyone_knows, in_1990, at_the_time, we_learn_that
    the_famous the_well-known the_late people_say_that in_the_end,
""")


class Predicate(NamedTuple):
    """In "was born in" the parts are `was`, `born in` and, as a statement, both."""

    auxiliary: str
    rest: str
    statement: str


class Grammar:
    """Each method draws one wording, in which `subject` is X or a noun phrase around it."""

    def __init__(self, random: Random) -> None:
        self._random, self._pick = random, random.choice

    def path(self, hops: Sequence[Phrases], is_direct: bool) -> str:
        subject = "X"
        for phrases in hops[:-1]:
            subject = self.noun_phrase(phrases, subject)
        return (self.question if is_direct else self.unfinished)(hops[-1], subject)

    def unfinished(self, phrases: Phrases, subject: str = "X") -> str:
        form, kind = self._form(phrases, phrases.open), self._kind(phrases)
        if form == "whole":
            return self._pick(phrases.open).replace("X", subject)
        if form == "noun" or (phrases.types and self._random.random() < 0.2):
            phrase, noun = self.noun_phrase(phrases, subject), self._pick(phrases.nouns or [""])
            usual = [f"{phrase} is", f"{phrase} is", f"{phrase} was"]
            others = [f"{phrase} is called", f"the name of {phrase} is", f"{phrase},", f"{phrase}:"]
            if noun:
                others += [f"{subject}, whose {noun} is", f"{subject} has the {noun}"]
                others += [f"{subject} has a {noun} named", f"{subject} - {noun}:"]
                others += [f"as for {subject}, the {noun} is"]
            return self._pick(self._pick([usual, others]))
        predicate = self.predicate(phrases)
        short = predicate.rest if predicate.auxiliary in ("is", "was") else predicate.statement
        adverb = self._pick(["also", "originally", "mainly", "still", "later", "currently"])
        text = self._pick(
            [
                *[f"{subject} {predicate.statement}"] * 5,
                f"{subject}, {self._pick(['who', 'which', 'that'])} {predicate.statement}",
                f"{subject}, {short}",
                f"{subject} {adverb} {predicate.statement}",
            ]
        )
        if text.split()[-1] in PREPOSITIONS and self._random.random() < 0.2:
            text += f" the {kind} of" if phrases.types else " the"
        return text

    def loose(self, phrases: Phrases) -> str:
        """Draw an unfinished sentence with idle words, which make its path no longer."""
        forms = [self.unfinished(phrases)]
        if phrases.nouns:
            noun = self._pick(phrases.nouns)
            noun = self._pick([noun, f"{self._one_of(_ADJECTIVES)} {noun}"])
            phrase = self._pick([f"X's {noun}", f"the {noun} of X", f"the {noun} for X"])
            is_place = self._kind(phrases) in _PLACES
            forms.append(f"{phrase} {self._one_of(_PLACE_LINKS if is_place else _LINKS)}")
            forms.append(f"{phrase} {self._one_of(_LINKS)}")
            others = [f"X, with the {noun}", f"X and its {noun}", f"X has as its {noun}"]
            others += [f"in X, the {noun} is", f"for X, the {noun} was", f"X, by {noun}"]
            others += [f"X is known for its {noun},", f"the {noun} that X has is", f"X's {noun},"]
            forms.append(self._pick(others))
        if phrases.did or phrases.does:
            aspect, statement = self._one_of(_ASPECTS), self.predicate(phrases).statement
            forms.append(self._pick([f"the {aspect} of X", f"X's {aspect}"]) + f" {statement}")
        parts = self._pick(forms).split()
        at = self._random.randrange(1, len(parts))
        if (draw := self._random.random()) < 0.3:
            parts.insert(at, self._one_of(_FILLERS))
        elif draw < 0.4:
            parts.insert(0, self._one_of(_OPENINGS))
        elif draw < 0.6 and parts[at] in ("the", "a", "of", "is", "was") and len(parts) > 3:
            del parts[at]
        return " ".join(parts)

    def short_path(self, first: Phrases, second: Phrases) -> str:
        """Draw an unfinished sentence of two hops, which looks much like a loose one of one."""
        subject = self.noun_phrase(first, "X")
        if first.nouns and self._random.random() < 0.6:
            noun = self._pick(first.nouns)
            subject = self._pick([f"X's {noun}", f"the {noun} of X"])
        clauses = [f"whose {noun} is" for noun in second.nouns[:2]]
        forms = [self.unfinished(second, subject)]
        if second.has_verb:
            statement = self.predicate(second).statement
            forms += [f"{subject} {statement}"] * 4
            clauses += [f"{pronoun} {statement}" for pronoun in ("who", "that", "which")]
        if first.has_verb and clauses:
            middle = self._pick([f"a {self._kind(first)}"] * 3 + ["someone"])
            forms.append(f"X {self.predicate(first).statement} {middle} {self._pick(clauses)}")
        return self._pick(forms)

    def question(self, phrases: Phrases, subject: str = "X") -> str:
        form, kind = self._form(phrases, phrases.asks), self._kind(phrases)
        who = "who" if kind in _PEOPLE else "what"
        which = f"{self._pick(['which', 'what'])} {kind}" if phrases.types else who
        if form == "whole":
            lines = phrases.asks or [f"{each} what" for each in phrases.open]
            return self._pick(lines).replace("X", subject) + "?"
        if form == "noun" or (phrases.types and self._random.random() < 0.15):
            phrase = self.noun_phrase(phrases, subject)
            usual = [f"{who} is {phrase}", f"{who} was {phrase}", f"{which} is {phrase}"]
            others = [f"what is the name of {phrase}", f"can you name {phrase}", f"name {phrase}"]
            others += [f"do you know {phrase}", f"tell me {phrase}", f"{phrase} is {which}"]
            return self._pick(self._pick([usual, usual, others])) + "?"
        if form == "agent" and self._random.random() < 0.7:
            return f"{self._pick([who, which])} {self._agent(phrases)} {subject}?"
        auxiliary, rest, statement = self.predicate(phrases)
        stem, _, last = rest.rpartition(" ")
        forms = [f"{each} {auxiliary} {subject} {rest}" for each in (which, who)]
        forms.append(f"{subject} {statement} {which}")
        if last in PREPOSITIONS:
            forms.append(f"{last} {which} {auxiliary} {subject} {stem}")
        if last in ("in", "at", "on") and kind in _PLACES + _DATES:
            forms += [f"{'when' if kind in _DATES else 'where'} {auxiliary} {subject} {stem}"] * 3
        return self._pick(forms).strip() + "?"

    def noun_phrase(self, phrases: Phrases, subject: str) -> str:
        form, kind = self._form(phrases, []), self._kind(phrases)
        if form in ("noun", "whole"):
            noun = self._pick(phrases.nouns or ["value"])
            is_short = len(subject.split()) <= 4 and self._random.random() < 0.4
            return f"{subject}'s {noun}" if is_short else f"the {noun} of {subject}"
        if form == "agent":
            pronoun = "who" if kind in _PEOPLE else "that"
            return f"the {kind} {pronoun} {self._agent(phrases)} {subject}"
        statement = self.predicate(phrases).statement
        stem, _, last = statement.rpartition(" ")
        forms = [f"the {kind} that {subject} {statement}", f"the {kind} {subject} {statement}"]
        if last in PREPOSITIONS:
            forms.append(f"the {kind} {last} which {subject} {stem}")
        if last in ("in", "at"):
            forms += [f"the {kind} where {subject} {stem}"] * 2
        return self._pick(forms)

    def backwards(self, phrases: Phrases) -> str | None:
        """Ask from the relation's value for its subject: "X is the author of"."""
        forms = [f"X is the {noun} of" for noun in phrases.nouns]
        forms += [f"what is X the {noun} of?" for noun in phrases.nouns]
        for verb in phrases.agents_did + phrases.agents_do:
            forms += [f"X {_finite(verb, verb in phrases.agents_did)}"] * 2
            forms.append(f"what did X {verb}?")
        if phrases.did or phrases.does:
            statement = self.predicate(phrases).statement
            forms += [f"{self._pick(['who', 'what'])} {statement} X?"] * 3
            forms.append(f"one that {statement} X is")
        return self._pick(forms) if forms else None

    def predicate(self, phrases: Phrases) -> Predicate:
        verbs = [(each, True) for each in phrases.did] + [(each, False) for each in phrases.does]
        for agents, is_past in ((phrases.agents_did, True), (phrases.agents_do, False)):
            verbs += [(f"be {_participle(each)} by", is_past) for each in agents]
        verb, is_past = self._pick(verbs)
        if self._random.random() < 0.15:
            is_past = not is_past
        first, _, rest = verb.partition(" ")
        if first == "can":
            return Predicate(first, rest, verb)
        if first == "be":
            return Predicate(_finite(first, is_past), rest, _finite(verb, is_past))
        return Predicate("did" if is_past else "does", verb, _finite(verb, is_past))

    def _form(self, phrases: Phrases, wholes: list[str]) -> str:
        sizes = {
            "noun": len(phrases.nouns),
            "verb": len(phrases.did) + len(phrases.does),
            "agent": 2 * (len(phrases.agents_did) + len(phrases.agents_do)),
            "whole": len(wholes),
        }
        if not any(sizes.values()):
            return "whole"
        return self._random.choices(list(sizes), list(sizes.values()))[0]

    def _one_of(self, phrases: frozenset[str]) -> str:
        return self._pick(sorted(phrases)).replace("_", " ")

    def _kind(self, phrases: Phrases) -> str:
        return self._pick(phrases.types[:1] + phrases.types or ["one", "thing"])

    def _agent(self, phrases: Phrases) -> str:
        verb = self._pick(phrases.agents_did + phrases.agents_do)
        return _finite(verb, verb in phrases.agents_did)


def _finite(phrase: str, is_past: bool) -> str:
    return _inflected(phrase, "past" if is_past else "present")


def _participle(phrase: str) -> str:
    return _inflected(phrase, "participle")


def _inflected(phrase: str, form: str) -> str:
    parts = phrase.split()
    at = 1 if parts[0] == "first" else 0
    parts[at] = getattr(inflect(parts[at]), form)
    return " ".join(parts)
