"""The built-in coreference resolver, for pronouns and for nominals such as `the city`."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from linked_wikitext.core.document import Cluster, Document, Mention, Span
from linked_wikitext.core.graph import Graph
from linked_wikitext.mentions.coref.clauses import (
    is_bare_nominal,
    is_empty_it,
    leads_clause,
    opens_main_clause,
)
from linked_wikitext.mentions.coref.referents import (
    FEMALE_PRONOUNS,
    MALE_PRONOUNS,
    TYPE_NOUNS,
    Referent,
    describe,
    describe_subject,
)
from linked_wikitext.mentions.engines import Resolver
from linked_wikitext.mentions.rules import NAMES_OF_SUBJECT, NOT_REFERRING
from linked_wikitext.util.words import words

# Fixed, so that a new linker threshold never reruns coreference.
_CONFIDENT = 0.5
_SENTENCES_BACK = 3
_MAX_RECENT = 60
_LEAD_SENTENCES = 12

_PERSONAL = (MALE_PRONOUNS | FEMALE_PRONOUNS) - {"himself", "herself"}
_LOWER_PRONOUNS = _PERSONAL | words("it its they their")
_PRONOUNS = _LOWER_PRONOUNS | {word.capitalize() for word in _LOWER_PRONOUNS}
_DEFINITE = words("the this The This")


class _Sighting(Struct, frozen=True, gc=False):
    referent: Referent
    sentence: int
    span: Span
    is_pronoun: bool = False


class BuiltinResolver(Resolver):
    def clusters(self, document: Document, mentions: Sequence[Mention]) -> tuple[Cluster, ...]:
        """One for each entity that is referred back to: a named span, then its references."""
        return _Resolving(document, self.graph).resolve(mentions)


class _Resolving:
    def __init__(self, document: Document, graph: Graph) -> None:
        self._document = document
        self._tokens = document.tokens
        self._graph = graph
        self._paragraph_ends = set(document.paragraph_ends)
        self._titles = {link.start: link.title for link in document.links}
        self._subject = (
            describe_subject(document, graph) if document.titled or document.id else None
        )
        self._referents: dict[str, Referent] = {}
        self._recent: list[_Sighting] = []
        self._sentence, self._start, self._stop = 0, 0, 0

    def resolve(self, mentions: Sequence[Mention]) -> tuple[Cluster, ...]:
        references = self._possible_references(mentions)
        ends = self._document.sentence_ends
        with_reference = {bisect_right(ends, position) for position in references}
        # A name that no reference follows closely can be the antecedent of none.
        needed = {n - back for n in with_reference for back in range(_SENTENCES_BACK + 1)}
        starting = {
            mention.start: mention
            for mention in mentions
            if mention.proposer not in NOT_REFERRING
            and (bisect_right(ends, mention.start) in needed or mention.id == self._document.id)
        }
        self._graph.kb.prefetch(
            type_id
            for identifier in dict.fromkeys(mention.id for mention in starting.values())
            if identifier and (entity := self._graph.kb.entity(identifier))
            for type_id in entity.tails(self._graph.schema.type_relation)
        )
        for position in sorted([*starting, *references]):
            while position >= ends[self._sentence]:
                self._start = ends[self._sentence]
                self._sentence += 1
            self._stop = ends[self._sentence]
            if position in starting:
                self._see_name(starting[position])
            else:
                self._see_reference(position)
        everyone = dict.fromkeys(filter(None, (self._subject, *self._referents.values())))
        return tuple(
            (one.named, *one.references) for one in everyone if one.named and one.references
        )

    def _possible_references(self, mentions: Sequence[Mention]) -> list[int]:
        """Where a pronoun or `the` and a type noun stand, outside any name."""
        covered = bytearray(len(self._tokens))
        for mention in mentions:
            covered[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
        nouns = TYPE_NOUNS | (self._subject.nouns if self._subject else frozenset())
        return [
            position - is_noun
            for position in self._document.positions_of(_PRONOUNS | nouns)
            if not (is_noun := self._tokens[position] in nouns)
            or (position and self._tokens[position - 1] in _DEFINITE and not covered[position - 1])
            if not covered[position]
        ]

    def _see_name(self, mention: Mention) -> None:
        identifier = mention.id if mention.score >= _CONFIDENT else None
        is_subject = mention.proposer in NAMES_OF_SUBJECT
        if self._subject and (is_subject or (identifier and identifier == self._document.id)):
            referent = self._subject
        else:
            # Nameless people are known by their last word, so that `Smith` finds `John Smith`.
            key = identifier or self._tokens[mention.end - 1]
            if key not in self._referents:
                title = self._titles.get(mention.start)
                self._referents[key] = describe(
                    self._document, mention, identifier, title, self._graph
                )
            referent = self._referents[key]
        if identifier and (referent.named is None or mention.source == "WIKI"):
            referent.named = (mention.start, mention.end)
        referent.learn_from_context(self._document, mention)
        self._sight(referent, (mention.start, mention.end))

    def _see_reference(self, position: int) -> None:
        word = self._tokens[position].lower()
        span, referent = (position, position + 1), None
        if word in _PERSONAL:
            referent = self._person("male" if word in MALE_PRONOUNS else "female", position)
        elif word in ("it", "its"):
            referent = (
                None if is_empty_it(self._tokens, position, self._stop) else self._thing(position)
            )
        elif word in ("they", "their"):
            referent = self._group()
        elif is_bare_nominal(self._tokens, position, (self._start, self._stop)):
            span, referent = (position, position + 2), self._of_type(self._tokens[position + 1])
        if referent:
            referent.references.append(span)
            self._sight(referent, span, is_pronoun=span[1] - span[0] == 1)

    def _sight(self, referent: Referent, span: Span, is_pronoun: bool = False) -> None:
        self._recent.append(_Sighting(referent, self._sentence, span, is_pronoun))
        if len(self._recent) > 2 * _MAX_RECENT:
            del self._recent[:_MAX_RECENT]

    def _leads(self, sighting: _Sighting) -> bool:
        ends = self._document.sentence_ends
        first = ends[sighting.sentence - 1] if sighting.sentence else 0
        return leads_clause(self._tokens, sighting.span, (first, ends[sighting.sentence]))

    def _leaders(self, sentences_back: int) -> list[Referent]:
        """The things, not people, that were lately the subject of a clause, nearest first."""
        nearby = self._nearby(sentences_back)
        return [
            seen.referent for seen in nearby if not seen.referent.is_person and self._leads(seen)
        ]

    def _nearby(self, sentences_back: int = _SENTENCES_BACK) -> list[_Sighting]:
        """The sightings of the last few sentences, nearest first."""
        nearby = []
        for sighting in reversed(self._recent):
            if sighting.sentence < self._sentence - sentences_back:
                break
            nearby.append(sighting)
        return nearby

    def _person(self, gender: str, position: int) -> Referent | None:
        scores: dict[Referent, float] = {}
        subject = self._subject
        if subject and _can_be(subject, gender):
            scores[subject] = 1.5
        is_object = self._tokens[position] == "him"
        for sighting in reversed(self._nearby()):
            referent = sighting.referent
            if _can_be(referent, gender):
                back = self._sentence - sighting.sentence
                leads = self._leads(sighting)
                weight = 3.0 if leads else 1.5 if sighting.is_pronoun else 1.0
                if is_object and leads and position - sighting.span[1] < 5:
                    weight = -1.0  # In `Ann met her`, the pronoun is someone else.
                weight *= 0.5**back * (1.0 if referent.gender else 0.8)
                bonus = 1.5 if referent is subject else 0.0
                scores[referent] = max(scores.get(referent, 0.0), weight + bonus) + 0.01
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < 0.35:
            return None
        best.gender = best.gender or gender
        return best

    def _thing(self, position: int) -> Referent | None:
        """The subject of this clause or of the last sentence, and only when that is named."""
        here = self._leaders(0)
        subject = self._subject if self._subject and not self._subject.is_person else None
        if here:
            return subject if subject in here else here[0]
        if not opens_main_clause(self._tokens, position, self._start):
            return None
        before = self._leaders(1)
        if before:
            return subject if subject in before else before[-1]
        is_early = self._sentence < _LEAD_SENTENCES or self._start in self._paragraph_ends
        return subject if is_early else None

    def _group(self) -> Referent | None:
        leaders = [seen.referent for seen in self._nearby(1) if self._leads(seen)]
        return leaders[0] if leaders and leaders[0].is_group else None

    def _of_type(self, noun: str) -> Referent | None:
        if self._subject and noun in self._subject.nouns:
            return self._subject
        return next((seen.referent for seen in self._nearby() if noun in seen.referent.nouns), None)


def _can_be(referent: Referent, gender: str) -> bool:
    if referent.is_person:
        return referent.gender in (None, gender)
    return gender == "female" and referent.is_ship
