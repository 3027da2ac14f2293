"""The built-in coreference resolver, for pronouns and for nominals such as `the city`."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from linked_wikitext.core.document import Cluster, Document, Mention, ScoredCluster, Span
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import QUOTES
from linked_wikitext.mentions.choice import LIKELY, RESOLVER_WEIGHTS, Chooser, read_weights
from linked_wikitext.mentions.coref import clauses
from linked_wikitext.mentions.coref.agreement import HE_OR_SHE, KIND_OF_PRONOUN, NOMINAL
from linked_wikitext.mentions.coref.antecedents import Antecedents
from linked_wikitext.mentions.coref.named import named_referents
from linked_wikitext.mentions.coref.referents import (
    MALE_PRONOUNS,
    UNNAMED,
    describe_subject,
)
from linked_wikitext.mentions.coref.salience import (
    NOUN,
    PRONOUN,
    SENTENCES_BACK,
    Reference,
    Salience,
    Sighting,
)
from linked_wikitext.mentions.engines import Resolver
from linked_wikitext.mentions.kinds import TYPE_NOUNS
from linked_wikitext.mentions.rules import NOT_REFERRING
from linked_wikitext.mentions.vocabulary import VOCABULARY_FILE, person_nouns
from linked_wikitext.util.files import file_digest
from linked_wikitext.util.words import words

_DEFINITE = words("the this The This")


@dataclass
class BuiltinResolver(Resolver):
    key = f"3-{file_digest(RESOLVER_WEIGHTS)[:12]}-{file_digest(VOCABULARY_FILE)[:12]}"
    chooser: Chooser = field(
        init=False, default_factory=lambda: Chooser(read_weights(RESOLVER_WEIGHTS))
    )

    def clusters(self, document: Document, mentions: Sequence[Mention]) -> tuple[Cluster, ...]:
        """Each entity that is referred back to has a cluster: a named span, then its references."""
        return _Resolving(document.visible(), self.graph, self.chooser).resolve(mentions)


class _Resolving:
    def __init__(self, document: Document, graph: Graph, chooser: Chooser) -> None:
        self._document, self._tokens = document, document.tokens
        self._graph, self._chooser = graph, chooser
        has_subject = document.titled or document.id
        self._subject = describe_subject(document, graph) if has_subject else None
        self._salience = Salience(document)
        self._sentence_starts = set(document.sentence_ends)

    def resolve(self, mentions: Sequence[Mention]) -> tuple[Cluster, ...]:
        document, ends = self._document, self._document.sentence_ends
        names = [mention for mention in mentions if mention.proposer not in NOT_REFERRING]
        references, nouns = self._references_and_nouns(names)
        # What no reference follows closely can be the antecedent of none.
        with_reference = {bisect_right(ends, position) for position in references}
        needed = {n - back for n in with_reference for back in range(SENTENCES_BACK + 1)}
        names = [
            mention
            for mention in names
            if bisect_right(ends, mention.start) in needed or mention.id == document.id
        ]
        named = named_referents(document, names, self._subject, self._graph)
        antecedents = Antecedents(document, self._subject, self._salience, named)
        sentence = 0
        for position in sorted([*named, *references, *nouns]):
            while position >= ends[sentence]:
                sentence += 1
            if position in named:
                referent, end = named[position]
                self._salience.see_name(referent, sentence, (position, end))
            elif position in references:
                self._resolve(position, sentence, antecedents)
            elif sentence in needed:
                antecedents.unnamed.see_person(position, sentence)
        everyone = dict.fromkeys([self._subject, *(referent for referent, _ in named.values())])
        return tuple(
            ScoredCluster((one.named, *one.references), (1.0, *one.references.values()))
            for one in everyone
            if one and one.named and one.references
        )

    def _references_and_nouns(self, names: Sequence[Mention]) -> tuple[set[int], list[int]]:
        """Find the pronouns, the phrases like `the city` and the nouns for people."""
        tokens = self._tokens
        covered = bytearray(len(tokens))
        for mention in names:
            covered[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
        types = TYPE_NOUNS | (self._subject.nouns if self._subject else frozenset())
        references, nouns = set(), []
        for position in self._document.positions_of(_telling_words() | (types - TYPE_NOUNS)):
            word = tokens[position]
            if covered[position]:
                continue
            if word in KIND_OF_PRONOUN:
                if not self._is_part_of_something(position):
                    references.add(position)
            elif word not in types:
                nouns.append(position)
            elif position and tokens[position - 1] in _DEFINITE and not covered[position - 1]:
                references.add(position - 1)
        return references, nouns

    def _is_part_of_something(self, position: int) -> bool:
        """`[T]he` holds no pronoun, and nor does the title `"They Live"`."""
        document, word = self._document, self._tokens[position]
        if word.islower():
            start = document.starts[position]
            return document.text[start - 1 : start] == "]"
        before, after = self._tokens[position - 1], self._tokens[position + 1 : position + 2]
        is_in_title = before in QUOTES and any(map(str.istitle, after))
        return (
            position > 0
            and word != "I"
            and (is_in_title or (before.isalpha() and position not in self._sentence_starts))
        )

    def _resolve(self, position: int, sentence: int, antecedents: Antecedents) -> None:
        tokens, bounds = self._tokens, self._salience.bounds(sentence)
        kind = KIND_OF_PRONOUN.get(tokens[position], NOMINAL)
        span: Span = (position, position + (2 if kind == NOMINAL else 1))
        if kind != NOMINAL:
            role = clauses.role_of_pronoun(tokens, position, bounds)
        elif clauses.is_bare_nominal(tokens, position, bounds):
            role = clauses.role_of(tokens, span, bounds)
        else:
            return
        word = tokens[span[1] - 1].lower()
        referents, options = antecedents.options(Reference(position, sentence, kind, word, role))
        if not options:
            return
        shares = self._chooser.shares(span, options)
        share, doubt = max(shares), 1 - sum(shares)
        referent = referents[shares.index(share)]
        if share < LIKELY and referents[0].nature == UNNAMED and shares[0] + doubt > share:
            referent = referents[0]  # No name is meant, so the next pronoun follows this one.
        elif share < doubt:
            return
        if share >= LIKELY:
            referent.references[span] = round(share, 3)
            if kind == HE_OR_SHE and not referent.gender_by_pronoun:
                referent.gender_by_pronoun = "male" if word in MALE_PRONOUNS else "female"
        form = NOUN if kind == NOMINAL else PRONOUN
        self._salience.sightings.append(Sighting(referent, sentence, span, form, role))


@cache
def _telling_words() -> frozenset[str]:
    return frozenset(KIND_OF_PRONOUN) | TYPE_NOUNS | person_nouns()
