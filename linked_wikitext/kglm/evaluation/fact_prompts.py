"""The prompts of the paper's fact-completion table, and what counts as a right answer."""

from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from linked_wikitext.core.facts import YEAR, Date, Entity, parse_literal
from linked_wikitext.kglm.data.world import Name, World
from linked_wikitext.lang.names import MONTHS
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.stored import UNREADABLE

MAX_PROMPTS_A_RELATION = 100

_INSTANCE_OF = "P31"


class Template(NamedTuple):
    before: str
    after: str
    classes: frozenset[str] = frozenset()
    """A prompt is made only for an instance of one of these, if there are any."""

    @property
    def text(self) -> str:
        return f"{self.before} X {self.after}".strip()


TEMPLATES = {
    "P36": Template("The capital of", "is"),
    "P19": Template("", "was born in"),
    "P569": Template("", "was born on"),
    "P26": Template("", "is married to"),
    "P131": Template("", "is a city in the state of", frozenset({"Q515", "Q1093829", "Q1549591"})),
    "P50": Template(
        "", "is a book that was written by", frozenset({"Q571", "Q8261", "Q7725634", "Q47461344"})
    ),
}


class FactPrompt(Struct, frozen=True):
    """A line of a prompts file. Its `expected_tail` is not read: the graph has the answer."""

    prefix: tuple[str, ...]
    entity_id: str
    entity_indices: tuple[int, int]
    relation: str = ""
    """The relation is needed only where the words after the entity are not a template's."""


def read_prompts(path: Path) -> list[FactPrompt]:
    prompts = []
    for number, line in read_lines(path):
        try:
            prompts.append(_with_relation(msgspec.json.decode(line, type=FactPrompt)))
        except UNREADABLE as error:
            raise LinkedWikitextError(
                f"{path}, line {number} is no prompt: {error}. Each line must be a JSON object "
                "with `prefix` (tokens), `entity_id` and `entity_indices` ([start, end])."
            ) from error
    if not prompts:
        raise LinkedWikitextError(f"{path} is empty. Put a prompt on each line.")
    return prompts


def _with_relation(prompt: FactPrompt) -> FactPrompt:
    start, end = prompt.entity_indices
    if not 0 <= start < end <= len(prompt.prefix):
        raise ValueError("its `entity_indices` are empty or lie outside its `prefix`")
    before, after = " ".join(prompt.prefix[:start]), " ".join(prompt.prefix[end:])
    fitting = (r for r, t in TEMPLATES.items() if after == t.after and before.startswith(t.before))
    if not (relation := prompt.relation or next(fitting, "")):
        raise ValueError("it fits none of the paper's six templates, so it needs a `relation`")
    return msgspec.structs.replace(prompt, relation=relation)


def make_prompts(world: World, trained_on: Collection[str]) -> list[FactPrompt]:
    """For each template, the best-known items that have the fact and that training never named."""
    held_out = (item for item in world.items if item not in trained_on)
    useful = [
        entity
        for entity in filter(None, map(world.graph.kb.entity, held_out))
        if any(relation in TEMPLATES for relation, _ in (*entity.edges, *entity.dates))
    ]
    useful.sort(key=lambda entity: -entity.sitelinks)
    return [
        prompt
        for relation in TEMPLATES
        for prompt in islice(_prompts_for(relation, useful, world), MAX_PROMPTS_A_RELATION)
    ]


def _prompts_for(relation: str, entities: list[Entity], world: World) -> Iterator[FactPrompt]:
    before, after, classes = TEMPLATES[relation]
    for entity in entities:
        fits = not classes or not classes.isdisjoint(entity.tails(_INSTANCE_OF))
        if fits and right_names(world, entity.id, relation) and (names := world.names(entity.id)):
            start = len(before.split())
            prefix = (*before.split(), *names[0], *after.split())
            yield FactPrompt(prefix, entity.id, (start, start + len(names[0])), relation)


def right_names(world: World, entity: str, relation: str) -> set[Name]:
    """Return each name of each tail. A date counts only in spellings that leave no part out."""
    tails = world.tails(entity).get(relation, ())
    return {name for tail in tails for name in world.names(tail) if _date_parts(tail) <= set(name)}


def _date_parts(tail: str) -> set[str]:
    if not isinstance(date := parse_literal(tail), Date) or date.precision < YEAR:
        return set()
    year, month, day = date.parts
    return {str(abs(year)), *MONTHS[month - 1 : month], *([str(day)] if day else [])}
