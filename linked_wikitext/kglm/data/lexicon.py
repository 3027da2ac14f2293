"""What a run counts in its corpus before training: words, new entities and spellings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from linked_wikitext.core.corpus import UNKNOWN, Record
from linked_wikitext.core.facts import kind_of
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.presets import Preset

MAX_NEW_ENTITIES = 100_000

_ENTITIES_A_SPELLING = 4
_ANAPHOR_ENTITIES = 5
_ANAPHOR_SHARE = 0.05


class Lexicon(Struct, frozen=True, kw_only=True):
    words: list[str]
    """The vocabulary has the unknown word first, and then the words by falling frequency."""
    unknown_types: int
    """This many word types of train are outside the vocabulary. Version 1 counts every split's."""
    unknown_words: list[str] | None = None
    """These are the word types of train outside the vocabulary. Version 1 has none."""
    new_entities: list[str]
    spellings: dict[str, list[str]]
    """The items that a phrase named in training. This only guides the estimators' search."""
    anaphors: list[str]
    """Words, such as pronouns, that often stood for an entity without being in its names."""
    explained: dict[str, int]
    """How many training mentions each relation explains."""
    mentioned: list[str]
    """Every id that the train split mentions."""


def make_lexicon(
    train: Sequence[Record],
    held_out: Sequence[Record],
    world: World,
    preset: Preset,
    new_entities: str = "train",
) -> Lexicon:
    """`held_out` is not read, unless `new_entities` asks for the whole corpus."""
    counts = Counter(token for record in train for token in record.tokens)
    documents = Counter(token for record in train for token in set(record.tokens))
    frequent = [
        word
        for word in _by_frequency(counts)
        if counts[word] >= preset.min_count
        and documents[word] >= min(preset.min_documents, len(train))
        and word != UNKNOWN
    ]
    words = [UNKNOWN, *frequent][: preset.max_words]
    unknown = sorted(unknown_words(train, words))
    relations = Counter(
        relation for record in train for a in record.annotations for relation in set(a.relation)
    )
    return Lexicon(
        words=words,
        unknown_types=max(len(unknown), 1),
        unknown_words=unknown,
        new_entities=(
            # Entities of one document stay out, and so teach how often an outsider appears.
            _widespread(train, 2)[:MAX_NEW_ENTITIES]
            if new_entities == "train"
            else _widespread([*train, *held_out], 1)
        ),
        spellings=_spellings(train),
        anaphors=_anaphors(train, counts, world),
        explained=dict(sorted(relations.items())),
        mentioned=_widespread(train, 1),
    )


def graph_lexicon(train: Iterable[Record]) -> Lexicon:
    """A pretrained backbone has its own words, so its lexicon has only entities and relations."""
    mentioned: set[str] = set()
    stated: Counter[str] = Counter()
    for record in train:
        mentioned.update(annotation.id for annotation in record.annotations)
        stated.update(fact.relation for fact in record.facts)
    return Lexicon(
        words=[],
        unknown_types=0,
        new_entities=[],
        spellings={},
        anaphors=[],
        explained=dict(sorted(stated.items())),
        mentioned=sorted(mentioned),
    )


def unknown_words(records: Iterable[Record], vocabulary: Sequence[str]) -> set[str]:
    return {token for record in records for token in record.tokens}.difference(vocabulary[1:])


def _by_frequency(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda key: (-counts[key], key))


def _widespread(records: Iterable[Record], min_documents: int) -> list[str]:
    documents = Counter(key for record in records for key in {a.id for a in record.annotations})
    return [key for key in _by_frequency(documents) if documents[key] >= min_documents]


def _mentions(records: Iterable[Record]) -> Iterable[tuple[tuple[str, ...], str]]:
    return (
        (record.tokens[slice(*annotation.span)], annotation.id)
        for record in records
        for annotation in record.annotations
        if kind_of(annotation.id) == "entity"
    )


def _spellings(train: Sequence[Record]) -> dict[str, list[str]]:
    named: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tokens, entity in _mentions(train):
        named[" ".join(tokens)][entity] += 1
    return {phrase: _by_frequency(named[phrase])[:_ENTITIES_A_SPELLING] for phrase in sorted(named)}


def _anaphors(train: Sequence[Record], counts: Counter[str], world: World) -> list[str]:
    uses: defaultdict[str, list[str]] = defaultdict(list)
    for tokens, entity in _mentions(train):
        for word in set(tokens) - world.name_words(entity):
            uses[word].append(entity)
    return sorted(
        word
        for word, entities in uses.items()
        if len(set(entities)) >= _ANAPHOR_ENTITIES
        and len(entities) >= _ANAPHOR_SHARE * counts[word]
    )
