"""The built-in coreference resolver, for pronouns and for nominals such as `the city`."""

from collections.abc import Sequence
from dataclasses import dataclass

from linked_wikitext.document import Cluster, Document, Mention, Span
from linked_wikitext.knowledge import KnowledgeBase
from linked_wikitext.mentions.referents import (
    FEMALE_PRONOUNS,
    MALE_PRONOUNS,
    Referent,
    describe,
    describe_subject,
)
from linked_wikitext.text.english import (
    ADVERBS,
    ARTICLES,
    AUXILIARIES,
    CONJUNCTIONS,
    FUNCTION_WORDS,
    POSSESSIVES,
    PREPOSITIONS,
    QUOTES,
    TITLES,
    looks_like_verb,
    words,
)

# Fixed, so that a new linker threshold never reruns coreference.
_CONFIDENT = 0.5
_SENTENCES_BACK = 3
_MAX_RECENT = 60

_PERSONAL = (MALE_PRONOUNS | FEMALE_PRONOUNS) - {"himself", "herself"}
_LOWER_TRIGGERS = _PERSONAL | words("it its they their the this")
_TRIGGERS = _LOWER_TRIGGERS | {word.capitalize() for word in _LOWER_TRIGGERS}
_NOT_REFERRING = words("nationality language occupation")
_CLAUSE_OPENERS = CONJUNCTIONS | words(", ; : after before as until since")
_EMPTY_IT_WORDS = words("""
    apparent appear appeared appears argued assumed believed clear common customary decided
    difficult easy estimated evident hard hoped important impossible likely necessary obvious
    possible rumoured seem seemed seems suggested thought unclear unknown unlikely until
""")


@dataclass(frozen=True, slots=True)
class _Sighting:
    referent: Referent
    sentence: int
    end: int
    leads: bool
    """Whether it stands where the subject of a clause does."""
    is_pronoun: bool = False


def resolve_references(
    document: Document, mentions: Sequence[Mention], kb: KnowledgeBase
) -> tuple[Cluster, ...]:
    """One cluster for each entity that is referred back to: a named span, then its references."""
    return _Resolver(document, kb).resolve(mentions)


class _Resolver:
    def __init__(self, document: Document, kb: KnowledgeBase) -> None:
        self._document = document
        self._tokens = document.tokens
        self._kb = kb
        self._titles = {link.start: link.title for link in document.links}
        self._subject = describe_subject(document, kb) if document.titled or document.id else None
        self._referents: dict[str, Referent] = {}
        self._recent: list[_Sighting] = []
        self._sentence, self._start, self._stop = 0, 0, 0

    def resolve(self, mentions: Sequence[Mention]) -> tuple[Cluster, ...]:
        starting = {mention.start: mention for mention in mentions}
        self._kb.prefetch(
            type_id
            for identifier in dict.fromkeys(mention.id for mention in mentions)
            if identifier and (entity := self._kb.entity(identifier))
            for type_id in entity.tails("P31")
        )
        self._covered = {i for mention in mentions for i in range(mention.start, mention.end)}
        triggers = {i for i, token in enumerate(self._tokens) if token in _TRIGGERS}
        ends = self._document.sentence_ends
        for position in sorted(starting.keys() | (triggers - self._covered)):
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

    def _see_name(self, mention: Mention) -> None:
        if mention.proposer in _NOT_REFERRING:
            return
        identifier = mention.id if mention.score >= _CONFIDENT else None
        text = self._document.text_of(mention.start, mention.end)
        is_subject = mention.proposer.startswith(("subject", "bold title", "opening name"))
        if self._subject and (is_subject or (identifier and identifier == self._document.id)):
            referent = self._subject
        else:
            # Nameless people are known by their last word, so that `Smith` finds `John Smith`.
            key = identifier or text.rpartition(" ")[2]
            if key not in self._referents:
                entity = self._kb.entity(identifier) if identifier else None
                title = self._titles.get(mention.start)
                self._referents[key] = describe(self._document, mention, entity, title, self._kb)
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
            referent = None if self._is_empty_it(position) else self._thing(position)
        elif word in ("they", "their"):
            referent = self._group()
        elif self._is_bare_nominal(position):
            span, referent = (position, position + 2), self._of_type(self._tokens[position + 1])
        if referent:
            referent.references.append(span)
            self._sight(referent, span, is_pronoun=span[1] - span[0] == 1)

    def _sight(self, referent: Referent, span: Span, is_pronoun: bool = False) -> None:
        self._recent.append(
            _Sighting(referent, self._sentence, span[1], self._leads(span), is_pronoun)
        )
        if len(self._recent) > 2 * _MAX_RECENT:
            del self._recent[:_MAX_RECENT]

    def _leads(self, span: Span) -> bool:
        start, end = span
        tokens = self._tokens
        while start > self._start and (
            tokens[start - 1] in TITLES
            or tokens[start - 1] in QUOTES
            or tokens[start - 1].lower() == "the"
        ):
            start -= 1
        while end < self._stop and (tokens[end] in QUOTES or tokens[end] in ADVERBS):
            end += 1
        after = tokens[end] if end < self._stop else "."
        if start == self._start:
            return (
                not after[0].isalpha()
                or after in FUNCTION_WORDS
                or _is_verb(after)
                or (tokens[start].lower() in _LOWER_TRIGGERS and end == start + 1)
            )
        before = tokens[start - 1]
        opens_clause = (
            before.lower() in _CLAUSE_OPENERS or before.isdigit() or before.lower() in ADVERBS
        )
        return (
            (opens_clause or before not in PREPOSITIONS)
            and _is_verb(after)
            and (opens_clause or not looks_like_verb(before))
        )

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
                weight = 3.0 if sighting.leads else 1.5 if sighting.is_pronoun else 1.0
                if is_object and sighting.leads and position - sighting.end < 5:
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
        here = [seen for seen in self._nearby(0) if seen.leads and not seen.referent.is_person]
        subject = self._subject if self._subject and not self._subject.is_person else None
        if here:
            return subject if any(seen.referent is subject for seen in here) else here[0].referent
        opens_sentence = (
            position == self._start
            or (self._tokens[position - 1] == "," and not self._has_verb(self._start, position))
            or (position - self._start <= 4 and not self._has_verb(self._start, position))
        )
        if not opens_sentence:
            return None
        before = [seen for seen in self._nearby(1) if seen.leads and not seen.referent.is_person]
        if any(seen.referent is subject for seen in before):
            return subject
        if before:
            return before[-1].referent
        is_early = self._sentence < 12 or self._start in self._document.paragraph_ends
        return subject if is_early else None

    def _group(self) -> Referent | None:
        leaders = [seen.referent for seen in self._nearby(1) if seen.leads]
        return leaders[0] if leaders and leaders[0].is_group else None

    def _of_type(self, noun: str) -> Referent | None:
        if self._subject and noun in self._subject.nouns:
            return self._subject
        return next((seen.referent for seen in self._nearby() if noun in seen.referent.nouns), None)

    def _is_bare_nominal(self, position: int) -> bool:
        """`the city` in `the city grew`, but not in `the city council` or `the city of York`."""
        if position + 2 > self._stop or position + 1 in self._covered:
            return False
        after = self._tokens[position + 2] if position + 2 < self._stop else "."
        is_predicate = position > self._start and self._tokens[position - 1] in ("is", "was")
        if is_predicate or after in ("of", "-", "that", "which") or after in ARTICLES:
            return False
        return (
            after in POSSESSIVES
            or after in FUNCTION_WORDS
            or (not after[0].isalnum() and after not in QUOTES)
            or looks_like_verb(after)
            or (position == self._start and _is_verb(after))
        )

    def _is_empty_it(self, position: int) -> bool:
        """`it` that refers to nothing: `it is clear that`, `it was not until`, `made it hard to`."""
        if self._tokens[position].lower() != "it":
            return False
        ahead = self._tokens[position + 1 : min(position + 6, self._stop)]
        takes_clause = bool(ahead) and ahead[0] in AUXILIARIES and "that" in ahead[:4]
        return takes_clause or not _EMPTY_IT_WORDS.isdisjoint(ahead[:3])

    def _has_verb(self, start: int, end: int) -> bool:
        return any(map(looks_like_verb, self._tokens[start + 1 : end]))


def _is_verb(word: str) -> bool:
    """After a name, a lower-case word in -s or -ly is nearly always a verb or leads to one."""
    return looks_like_verb(word) or (
        word.islower()
        and word.endswith(("s", "ly"))
        and word.isalpha()
        and word not in FUNCTION_WORDS
    )


def _can_be(referent: Referent, gender: str) -> bool:
    if referent.is_person:
        return referent.gender in (None, gender)
    return gender == "female" and referent.is_ship
