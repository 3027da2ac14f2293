"""The fact-completion table: how often each system's first word is right, by relation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Protocol

from msgspec import Struct

from linked_wikitext.core.corpus import START
from linked_wikitext.kglm.data.batches import Mention
from linked_wikitext.kglm.evaluation.fact_prompts import TEMPLATES, FactPrompt, right_words
from linked_wikitext.kglm.generation.completion import added_text, continue_prompt, join_tokens
from linked_wikitext.kglm.generation.prompts import Prompt, link_prompt
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.run import Run
from linked_wikitext.lang.names import label_of, relation_label
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import Advance, track

TOP = 5
EXAMPLE_LENGTH = 8


class System(Protocol):
    def first_words(self, prompt: FactPrompt) -> list[str]:
        """Its `TOP` likeliest first words, best first."""

    def continuation(self, prompt: FactPrompt) -> str: ...


@dataclass(frozen=True)
class _RunSystem:
    run: Run
    model: LanguageModel
    links: bool = False
    """Whether our linker finds the entity, or the prompt gives it."""

    def _prompt(self, prompt: FactPrompt) -> Prompt:
        if self.links:
            return link_prompt(join_tokens(prompt.prefix), self.run.world, self.run.config.settings)
        start, end = prompt.entity_indices
        return Prompt((START, *prompt.prefix), (Mention(start + 1, end + 1, prompt.entity_id),))

    def first_words(self, prompt: FactPrompt) -> list[str]:
        best = self.model.predict(*self._prompt(prompt)).best(TOP)
        return [self.model.vocabulary.words[word] for word, _ in best]

    def continuation(self, prompt: FactPrompt) -> str:
        begun = self._prompt(prompt)
        return added_text(begun, continue_prompt(self.model, begun, EXAMPLE_LENGTH))


def run_systems(run: Run, model: LanguageModel, name: str) -> dict[str, System]:
    """A run's columns of the table."""
    if not run.config.recipe.reads_graph:
        return {name: _RunSystem(run, model)}
    return {
        f"{name}, entity given": _RunSystem(run, model),
        f"{name}, entity linked": _RunSystem(run, model, links=True),
    }


class Accuracy(Struct, frozen=True):
    """In percent."""

    top1: float
    top5: float


class Sample(Struct, frozen=True):
    prompt: str
    answer: str
    completions: dict[str, str]


class FactRow(Struct, frozen=True, kw_only=True):
    relation: str
    template: str
    prompts: int
    training_mentions: int
    accuracy: dict[str, Accuracy]
    example: Sample
    """The relation's first prompt."""


class FactTable(Struct, frozen=True, kw_only=True):
    prompts: int
    prompts_in_graph: int
    relations: list[FactRow]
    average: dict[str, Accuracy]
    """Over the relations, each with equal weight."""
    new_entities: str
    sample: bool


def fact_table(run: Run, prompts: Sequence[FactPrompt], systems: Mapping[str, System]) -> FactTable:
    """Score the prompts whose fact is in the run's graph."""
    groups = defaultdict(list)
    for prompt in prompts:
        if right_words(run.world, prompt.entity_id, prompt.relation):
            groups[prompt.relation].append(prompt)
    if not groups:
        raise LinkedWikitextError(
            "The run's knowledge base has the fact for no prompt. "
            "Name a larger one with --kb, or other prompts with --prompts."
        )
    scored, rows = sum(map(len, groups.values())), []
    with track("Completing prompts", scored * len(systems)) as advance:
        for relation, group in groups.items():
            accuracy = {
                name: _accuracy(run, each, group, advance) for name, each in systems.items()
            }
            rows.append(_row(run, relation, group, accuracy, systems))
    return FactTable(
        prompts=len(prompts),
        prompts_in_graph=scored,
        relations=rows,
        average={
            name: Accuracy(
                mean(row.accuracy[name].top1 for row in rows),
                mean(row.accuracy[name].top5 for row in rows),
            )
            for name in systems
        },
        new_entities=run.config.recipe.new_entities,
        sample=run.config.sample,
    )


def _accuracy(
    run: Run, system: System, prompts: Sequence[FactPrompt], advance: Advance
) -> Accuracy:
    top1 = top5 = 0
    for prompt in prompts:
        right = right_words(run.world, prompt.entity_id, prompt.relation)
        words = system.first_words(prompt)
        top1 += not right.isdisjoint(words[:1])
        top5 += not right.isdisjoint(words[:TOP])
        advance(1)
    return Accuracy(100 * top1 / len(prompts), 100 * top5 / len(prompts))


def _row(
    run: Run,
    relation: str,
    prompts: Sequence[FactPrompt],
    accuracy: dict[str, Accuracy],
    systems: Mapping[str, System],
) -> FactRow:
    kb, first = run.world.graph.kb, prompts[0]
    return FactRow(
        relation=relation,
        template=TEMPLATES[relation].text
        if relation in TEMPLATES
        else relation_label(kb, relation),
        prompts=len(prompts),
        training_mentions=run.lexicon.explained.get(relation, 0),
        accuracy=accuracy,
        example=Sample(
            join_tokens(first.prefix),
            label_of(kb, run.world.tails(first.entity_id)[relation][0]),
            {name: system.continuation(first) for name, system in systems.items()},
        ),
    )
