"""The fact-completion table: how often each system gives the right name, by relation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Protocol

from msgspec import Struct
from msgspec.structs import astuple

from linked_wikitext.kglm.data.world import Name
from linked_wikitext.kglm.evaluation.fact_prompts import (
    TEMPLATES,
    FactPrompt,
    right_names,
    right_words,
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
"""The right answers to each prompt."""


class System(Protocol):
    label: str

    def first_words(self, prompt: FactPrompt) -> list[str]:
        """Its `TOP` likeliest first words, best first."""

    def answer(self, prompt: FactPrompt, rank: int, length: int) -> Sequence[str]:
        """The first word of this rank, continued greedily to at most `length` words."""


class Accuracy(Struct, frozen=True):
    """In percent. `top1` and `top5` judge the first word alone."""

    top1: float
    top5: float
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
    constant_word: str
    example: Sample
    """The relation's first prompt."""


class FactTable(Struct, frozen=True, kw_only=True):
    prompts: int
    prompts_in_graph: int
    relations: list[FactRow]
    average: dict[str, Accuracy]
    """Over the relations, each with equal weight."""
    labels: dict[str, str]
    top1_and_top5: str = "first word only"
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
        if right_words(run.world, prompt.entity_id, prompt.relation):
            groups[prompt.relation].append(prompt)
    if not groups:
        raise LinkedWikitextError(
            "The run's knowledge base has the fact for no prompt. "
            "Name a larger one with --kb, or other prompts with --prompts."
        )
    scored = sum(map(len, groups.values()))
    with track("Completing prompts", scored * len(systems)) as advance:
        rows = [_row(run, group, systems, advance) for group in groups.values()]
    labels = {name: system.label for name, system in systems.items()} | {CONSTANT: CONSTANT}
    figures = {name: [astuple(row.accuracy[name]) for row in rows] for name in labels}
    return FactTable(
        prompts=len(prompts),
        prompts_in_graph=scored,
        relations=rows,
        average={name: Accuracy(*map(mean, zip(*figures[name], strict=True))) for name in labels},
        labels=labels,
        new_entities=run.config.recipe.new_entities,
        sample=run.config.sample,
        data=str(path) if path else None,
        graph=str(run.graph_folder),
    )


def _row(
    run: Run, prompts: Sequence[FactPrompt], systems: Mapping[str, System], advance: Advance
) -> FactRow:
    world, first, relation = run.world, prompts[0], prompts[0].relation
    names = [right_names(world, prompt.entity_id, relation) for prompt in prompts]
    words: Rights = [{(w,) for w in right_words(world, p.entity_id, relation)} for p in prompts]
    accuracy = {}
    for name, system in systems.items():
        answers = [_answers(system, *pair, advance) for pair in zip(prompts, names, strict=True)]
        accuracy[name] = Accuracy(*_hit_rates(answers, words), *_hit_rates(answers, names))
    (word, by_word), (whole, by_name) = _best_constant(words), _best_constant(names)
    kb, template = world.graph.kb, TEMPLATES.get(relation)
    return FactRow(
        relation=relation,
        template=template.text if template else relation_label(kb, relation),
        prompts=len(prompts),
        training_mentions=run.lexicon.explained.get(relation, 0),
        accuracy=accuracy | {CONSTANT: Accuracy(*by_word, *by_name)},
        constant_name=join_tokens(whole),
        constant_word=join_tokens(word),
        example=Sample(
            join_tokens(first.prefix),
            label_of(kb, world.tails(first.entity_id)[relation][0]),
            {n: join_tokens(each.answer(first, 0, EXAMPLE_LENGTH)) for n, each in systems.items()},
        ),
    )


def _answers(system: System, prompt: FactPrompt, names: set[Name], advance: Advance) -> list[Name]:
    """Continuing is slow, so only a first word that could become a whole name is continued."""
    advance(1)
    lengths = {name[0]: len(name) for name in sorted(names, key=len) if len(name) > 1}
    return [
        (word, *system.answer(prompt, rank, lengths[word])[1:]) if word in lengths else (word,)
        for rank, word in enumerate(system.first_words(prompt))
    ]


def _hits(answers: Sequence[Name], right: set[Name]) -> bool:
    return any(answer[: len(name)] == name for answer in answers for name in right)


def _hit_rates(answers: Sequence[Sequence[Name]], rights: Rights) -> list[float]:
    """Top-1 and top-5: how often an answer begins with one of its prompt's right ones."""
    pairs = list(zip(answers, rights, strict=True))
    return [100 * sum(_hits(a[:top], right) for a, right in pairs) / len(pairs) for top in (1, TOP)]


def _best_constant(rights: Rights) -> tuple[Name, list[float]]:
    """The one answer that hits most prompts, and its rates. Each next one hits most of the rest."""
    chosen: list[Name] = []
    candidates = sorted(set[Name]().union(*rights))
    for _ in range(TOP):
        left = [right for right in rights if not _hits(chosen, right)]
        hits = {answer: sum(_hits([answer], right) for right in left) for answer in candidates}
        chosen.append(max(hits, key=hits.__getitem__, default=()))
    return chosen[0], _hit_rates([chosen] * len(rights), rights)
