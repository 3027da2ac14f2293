"""The fact-completion table: how often each system gives the right name, by relation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import astuple

from linked_wikitext.kglm.data.world import Name
from linked_wikitext.kglm.evaluation.fact_prompts import (
    TEMPLATES,
    FactPrompt,
    right_names,
)
from linked_wikitext.kglm.generation.completion import join_tokens
from linked_wikitext.kglm.run import Run
from linked_wikitext.lang.names import label_of, relation_label
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import Advance, track

TOP = 5
EXAMPLE_LENGTH = 8
CONSTANT = "best constant"

Rights = Sequence[set[Name]]
"""This lists the right answers to each prompt."""
Hits = Mapping[str, tuple[bool, ...]]
"""For one prompt, this says whether each system's first answer, and any of five, is right."""


class Attempt(NamedTuple):
    """An attempt takes the first word of some rank, and goes on greedily to `length` words."""

    prompt: FactPrompt
    rank: int
    length: int


class System(Protocol):
    label: str

    def answers(self, attempts: Sequence[Attempt]) -> list[Name]:
        """Return the words of each attempt."""


class Accuracy(Struct, frozen=True):
    """The percentages of prompts whose first answer, or any of five, begins with a right name."""

    whole_top1: float
    whole_top5: float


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
    constant_name: str
    example: Sample
    """The relation's first prompt."""


class SubjectGroup(Struct, frozen=True):
    prompts: int
    accuracy: dict[str, Accuracy]
    """The accuracy is over these prompts, whatever their relations."""


class FactTable(Struct, frozen=True, kw_only=True):
    prompts: int
    prompts_in_graph: int
    relations: list[FactRow]
    average: dict[str, Accuracy]
    """The average is over the relations, each with equal weight."""
    by_subject: dict[str, SubjectGroup]
    """The prompts are grouped by whether the first run's train split mentions their subject."""
    labels: dict[str, str]
    new_entities: str
    sample: bool
    data: str | None
    graph: str


def fact_table(
    run: Run, prompts: Sequence[FactPrompt], systems: Mapping[str, System], path: Path | None
) -> FactTable:
    """Score the prompts whose fact is in the run's graph. `path` is their file, if any."""
    groups = defaultdict(list)
    for prompt in prompts:
        if right_names(run.world, prompt.entity_id, prompt.relation):
            groups[prompt.relation].append(prompt)
    if not groups:
        raise LinkedWikitextError(
            "The run's knowledge base has the fact for no prompt. "
            "Name a larger one with --kb, or other prompts with --prompts."
        )
    scored = sum(map(len, groups.values()))
    with track("Completing prompts", scored * len(systems)) as advance:
        judged = [_row(run, group, systems, advance) for group in groups.values()]
    rows, seen = [row for row, _ in judged], set(run.lexicon.mentioned)
    by_subject = defaultdict(list)
    for group, (_, hits) in zip(groups.values(), judged, strict=True):
        for prompt, own in zip(group, hits, strict=True):
            by_subject["train mentions" if prompt.entity_id in seen else "train lacks"].append(own)
    labels = {name: system.label for name, system in systems.items()} | {CONSTANT: CONSTANT}
    figures = {name: [astuple(row.accuracy[name]) for row in rows] for name in labels}
    return FactTable(
        prompts=len(prompts),
        prompts_in_graph=scored,
        relations=rows,
        average={name: Accuracy(*map(mean, zip(*figures[name], strict=True))) for name in labels},
        by_subject={
            name: SubjectGroup(len(hits), _accuracy(hits))
            for name, hits in sorted(by_subject.items())
        },
        labels=labels,
        new_entities=run.config.recipe.new_entities,
        sample=run.config.sample,
        data=str(path) if path else None,
        graph=str(run.graph_folder),
    )


def _row(
    run: Run, prompts: Sequence[FactPrompt], systems: Mapping[str, System], advance: Advance
) -> tuple[FactRow, list[Hits]]:
    world, first, relation = run.world, prompts[0], prompts[0].relation
    names = [right_names(world, prompt.entity_id, relation) for prompt in prompts]
    constant_names = _best_constants(names)
    hits: list[Hits] = []
    answered = {name: _answers(each, prompts, names, advance) for name, each in systems.items()}
    example = [Attempt(first, 0, EXAMPLE_LENGTH)]
    for number, right in enumerate(names):
        given = {name: answers[number] for name, answers in answered.items()}
        given[CONSTANT] = constant_names
        hits.append({name: _tops(answers, right) for name, answers in given.items()})
    kb, template = world.graph.kb, TEMPLATES.get(relation)
    row = FactRow(
        relation=relation,
        template=template.text if template else relation_label(kb, relation),
        prompts=len(prompts),
        training_mentions=run.lexicon.explained.get(relation, 0),
        accuracy=_accuracy(hits),
        constant_name=join_tokens(constant_names[0]),
        example=Sample(
            join_tokens(first.prefix),
            label_of(kb, world.tails(first.entity_id)[relation][0]),
            {n: join_tokens(each.answers(example)[0]) for n, each in systems.items()},
        ),
    )
    return row, hits


def _accuracy(hits: Sequence[Hits]) -> dict[str, Accuracy]:
    columns = {name: zip(*(each[name] for each in hits), strict=True) for name in hits[0]}
    return {
        name: Accuracy(*(100 * sum(c) / len(c) for c in both)) for name, both in columns.items()
    }


def _answers(
    system: System, prompts: Sequence[FactPrompt], rights: Rights, advance: Advance
) -> list[list[Name]]:
    """Continuing is slow, so only a first word that could become a whole name is continued."""
    attempts = [Attempt(prompt, rank, 1) for prompt in prompts for rank in range(TOP)]
    answers, longer = system.answers(attempts), {}
    for number, (attempt, words) in enumerate(zip(attempts, answers, strict=True)):
        lengths = [len(name) for name in rights[number // TOP] if name[:1] == words]
        if max(lengths, default=0) > 1:
            longer[number] = attempt._replace(length=max(lengths))
    for number, words in zip(longer, system.answers(list(longer.values())), strict=True):
        answers[number] = words
    advance(len(prompts))
    return [answers[first : first + TOP] for first in range(0, len(answers), TOP)]


def _hits(answers: Sequence[Name], right: set[Name]) -> bool:
    return any(answer[: len(name)] == name for answer in answers for name in right)


def _tops(answers: Sequence[Name], right: set[Name]) -> tuple[bool, bool]:
    """Whether the first answer, and whether any, begins with a right one."""
    return _hits(answers[:1], right), _hits(answers[:TOP], right)


def _best_constants(rights: Rights) -> list[Name]:
    """Choose the one answer that hits most prompts, and then each time most of the rest."""
    chosen: list[Name] = []
    candidates = sorted(set[Name]().union(*rights))
    for _ in range(TOP):
        left = [right for right in rights if not _hits(chosen, right)]
        hits = {answer: sum(_hits([answer], right) for right in left) for answer in candidates}
        chosen.append(max(hits, key=hits.__getitem__, default=()))
    return chosen
