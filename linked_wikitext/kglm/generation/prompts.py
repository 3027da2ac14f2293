"""A prompt's tokens and mentions, found by the annotator."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.document import Document, Link
from linked_wikitext.core.settings import Settings
from linked_wikitext.inputs.own_text import text_document
from linked_wikitext.kglm.data.batches import EntitySpan
from linked_wikitext.kglm.data.world import World
from linked_wikitext.mentions.anchors import Anchors
from linked_wikitext.util.errors import LinkedWikitextError

MAX_PROMPT_CHARACTERS = 100_000


class Prompt(NamedTuple):
    tokens: tuple[str, ...]
    """The tokens have the start marker and no last end marker, since the sentence is still open."""
    mentions: tuple[EntitySpan, ...]


def known_item(world: World, given: str) -> str:
    """The id, in its usual spelling, of an item that the graph has."""
    entity = world.graph.kb.entity(world.graph.schema.item_id(given))
    if entity is None:
        raise LinkedWikitextError(
            f"The run's knowledge base has no item {given[:80]!r}. "
            "Check the id, or name a larger knowledge base with --kb."
        )
    return entity.id


def link_prompt(
    text: str,
    world: World,
    settings: Settings,
    entity: str | None = None,
    anchors: Anchors | None = None,
) -> Prompt:
    """Link the prompt's names. The words that name `entity` are tied to it, whatever else fits."""
    link = given_link(text, world, entity)
    document = text_document(text, links=[link] if link else [])
    builtin = replace(settings, linker="builtin", coref="builtin", judge="none")
    record = DocumentAnnotator(world.graph.kb, builtin, anchors).annotate(document)
    mentions = tuple(
        EntitySpan(*annotation.span, annotation.id) for annotation in record.annotations
    )
    return Prompt(record.tokens[:-1], mentions)


def given_link(text: str, world: World, entity: str | None) -> Link | None:
    """Check a prompt, and find the words that name its entity, if one is given."""
    if not text.strip() or len(text) > MAX_PROMPT_CHARACTERS:
        raise LinkedWikitextError(
            f"The prompt must have 1 to {MAX_PROMPT_CHARACTERS:,} characters. "
            'Give one such as "Ada Lovelace was born in".'
        )
    document = text_document(text)
    return None if entity is None else _link(document, world, known_item(world, entity))


def _link(document: Document, world: World, entity: str) -> Link:
    """Link a whole name of the entity, or a capitalised part of one, or else the first capitals."""
    tokens = document.tokens
    folded = tuple(token.casefold() for token in tokens)
    names = [tuple(word.casefold() for word in name) for name in world.names(entity)]
    spans = [
        (start, start + len(name))
        for name in sorted(names, key=len, reverse=True)
        for start in range(len(tokens))
        if folded[start : start + len(name)] == name
    ]
    runs = groupby(range(len(tokens)), lambda position: tokens[position][0].isupper())
    capitalised = [(run[0], run[-1] + 1) for run in (list(run) for upper, run in runs if upper)]
    words = world.name_words(entity)
    spans += [
        span for span in capitalised if words.intersection(tokens[slice(*span)])
    ] + capitalised
    if not spans:
        raise LinkedWikitextError(
            f"No words of the prompt could be a name of {entity}. Put its name in the prompt."
        )
    start, end = spans[0]
    return Link(document.starts[start], document.starts[end - 1] + len(tokens[end - 1]), id=entity)
