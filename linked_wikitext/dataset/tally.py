"""Counts over records. Tallies of shards merge, in any order, into the tally of the whole."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, repeat
from zlib import crc32

from msgspec import Struct, field

from linked_wikitext.core.corpus import END, START, Record
from linked_wikitext.core.facts import NEW, REFLEXIVE, REVERSE

MAX_FACTS = 200_000
NO_LICENCE = ""


class FactSample(Struct):
    """The distinct facts cited or, past `MAX_FACTS`, those that a hash picks, to bound memory."""

    halvings: int = 0
    facts: dict[str, None] = {}
    """This is no set, because a set's encoding would follow hash order."""

    def add(self, facts: Iterable[str]) -> None:
        self.facts.update(_thinned(facts, self.halvings))
        while len(self.facts) > MAX_FACTS:
            self.halvings += 1
            self.facts = _thinned(self.facts, self.halvings)

    def merge(self, other: "FactSample") -> None:
        if other.halvings > self.halvings:
            self.halvings = other.halvings
            self.facts = _thinned(self.facts, self.halvings)
        self.add(other.facts)

    def found_in(self, other: "FactSample") -> tuple[int, int]:
        """How many of these facts `other` has too, and of how many that both could hold."""
        comparable = _thinned(self.facts, other.halvings)
        return len(comparable.keys() & other.facts.keys()), len(comparable)


class Tally(Struct):
    """What `stats` and the card need to know of one split."""

    documents: int = 0
    sentences: int = 0
    words: int = 0
    mention_tokens: int = 0
    links: int = 0
    resolved_links: int = 0
    with_revision: int = 0
    licences: dict[str, int] = {}
    """This counts documents by licence."""
    mentions: dict[str, int] = {}
    """This counts mentions by id, literals included."""
    sources: dict[str, int] = {}
    first_relations: dict[str, int] = {}
    """This counts mentions by the relation of their first explanation."""
    relations: dict[str, int] = {}
    """This counts explanations by relation."""
    stated: dict[str, int] = {}
    """This counts stated facts by relation."""
    facts: FactSample = field(default_factory=FactSample)

    def add(self, record: Record) -> None:
        annotations, sentences = record.annotations, record.tokens.count(END)
        self.documents += 1
        self.sentences += sentences
        self.words += len(record.tokens) - sentences - record.tokens.count(START)
        self.mention_tokens += sum(mention.span[1] - mention.span[0] for mention in annotations)
        self.links += record.link_count or 0
        self.resolved_links += record.resolved_link_count or 0
        if record.revision is not None:
            self.with_revision += 1
        _add(self.licences, {record.license or NO_LICENCE: 1})
        _add(self.mentions, Counter([mention.id for mention in annotations]))
        _add(self.sources, Counter([mention.source for mention in annotations]))
        _add(self.first_relations, Counter([mention.relation[0] for mention in annotations]))
        _add(self.relations, Counter(chain.from_iterable(each.relation for each in annotations)))
        _add(self.stated, Counter([fact.relation for fact in record.facts]))
        # A document cites most of its facts many times, so they are spelled once they are distinct.
        cited = chain.from_iterable(
            zip(mention.parent_id, mention.relation, repeat(mention.id)) for mention in annotations
        )
        self.facts.add(
            f"{tail} {relation.removeprefix(REVERSE)} {parent}"
            if relation.startswith(REVERSE)
            else f"{parent} {relation} {tail}"
            for parent, relation, tail in dict.fromkeys(cited)
            if relation != REFLEXIVE and relation != NEW
        )

    def merge(self, other: "Tally") -> None:
        for name in self.__struct_fields__:
            own, added = getattr(self, name), getattr(other, name)
            if isinstance(own, int):
                setattr(self, name, own + added)
            elif isinstance(own, FactSample):
                own.merge(added)
            else:
                _add(own, added)


def commonest(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    """Largest first, with ties in the order of their keys."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _add(counts: dict[str, int], added: Mapping[str, int]) -> None:
    for key, count in added.items():
        counts[key] = counts.get(key, 0) + count


def _thinned(facts: Iterable[str], halvings: int) -> dict[str, None]:
    if not halvings:
        return dict.fromkeys(facts)
    return {fact: None for fact in facts if not crc32(fact.encode()) % (1 << halvings)}
