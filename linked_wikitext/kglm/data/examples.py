"""Corpus records as examples, with the annotations that a given model can produce."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from linked_wikitext.core.corpus import START, Annotation, Record
from linked_wikitext.core.facts import NEW, is_item
from linked_wikitext.kglm.data.batches import Example, Mention
from linked_wikitext.kglm.models.awd_lstm import LanguageModel
from linked_wikitext.kglm.models.entity_nlm import MAX_MENTION_TOKENS, EntityNLM
from linked_wikitext.kglm.models.kglm import KGLM
from linked_wikitext.util.errors import LinkedWikitextError

MAX_MISFIT_SHARE = 0.1

_log = logging.getLogger(__name__)


def marked_tokens(record: Record) -> tuple[str, ...]:
    """A record's tokens, after the start marker that is read but not predicted."""
    return record.tokens if record.tokens[:1] == (START,) else (START, *record.tokens)


def make_examples(model: LanguageModel, records: Sequence[Record], origin: Path) -> list[Example]:
    """Stops if the records do not fit the model's graph. `origin` is for that message."""
    misfits: Counter[str] = Counter()
    examples = [
        Example(
            [model.vocabulary.id(token) for token in marked_tokens(record)],
            _mentions(model, record, misfits),
        )
        for record in records
    ]
    if misfits:
        total = sum(len(record.annotations) for record in records)
        problem = (
            f"{misfits.total():,} of {total:,} mentions in {origin} cite an entity or a fact "
            f"that the knowledge base lacks, such as {next(iter(misfits))}."
        )
        if misfits.total() > MAX_MISFIT_SHARE * total:
            raise LinkedWikitextError(
                f"The corpus does not fit its knowledge base: {problem} "
                "Use the knowledge base that it was built with, or build it again."
            )
        _log.warning("%s They are read as new mentions or as plain words.", problem)
    return examples


def _spans(record: Record) -> Iterator[tuple[int, int, Annotation]]:
    """The annotations in order, without any that covers the marker or overlaps an earlier one."""
    shift, free = len(marked_tokens(record)) - len(record.tokens), 1
    for annotation in sorted(record.annotations, key=lambda annotation: annotation.span):
        start, end = annotation.span[0] + shift, annotation.span[1] + shift
        if start >= free:
            free = end
            yield start, end, annotation


def _mentions(model: LanguageModel, record: Record, misfits: Counter[str]) -> list[Mention]:
    if isinstance(model, KGLM):
        return list(_graph_mentions(model, record, misfits))
    if isinstance(model, EntityNLM):
        return [
            Mention(start, min(end, start + MAX_MENTION_TOKENS), annotation.id)
            for start, end, annotation in _spans(record)
        ]
    return []


def _graph_mentions(model: KGLM, record: Record, misfits: Counter[str]) -> Iterator[Mention]:
    world = model.world
    cast: set[str] = set()
    for start, end, annotation in _spans(record):
        entity = annotation.id
        cited = [pair for pair in dict.fromkeys(annotation.explanations) if pair[0] != NEW]
        true = [pair for pair in cited if entity in world.tails(pair[1]).get(pair[0], ())]
        if cited and not true:
            misfits[f"{cited[0][1]} {cited[0][0]} {entity} in {record.title!r}"] += 1
        elif is_item(entity) and not world.has_item(entity):
            misfits[f"{entity} in {record.title!r}"] += 1
        explanations = tuple(pair for pair in true if pair[1] in cast and model.follows_edges)
        words = record.tokens[slice(*annotation.span)]
        if explanations or _can_be_new(model, entity, words):
            cast.add(entity)
            yield Mention(start, end, entity, explanations)


def _can_be_new(model: KGLM, entity: str, words: Sequence[str]) -> bool:
    """An outsider must share a word with its names, as nothing else tells it from the others."""
    column = model.entities.new_column(entity)
    if column < len(model.entities.new):
        return column >= 0
    return not model.world.name_words(entity).isdisjoint(words)
