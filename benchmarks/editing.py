"""How often the shipped model and two baselines answer from an edited graph.

Run as: python -m benchmarks.editing PROMPTS KB [SYSTEM]...
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click
import msgspec
import torch
from torch.nn.functional import normalize
from transformers import AutoModel, AutoTokenizer

from benchmarks.bare_backbone import NEW_PIECES, BareBackbone
from linked_wikitext.core.facts import REFLEXIVE, REVERSE
from linked_wikitext.kglm.api import Model
from linked_wikitext.kglm.ready import ready_run
from linked_wikitext.kglm.run import Run
from linked_wikitext.lang.names import label_of, names_of
from linked_wikitext.util.files import read_lines

_SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_FIRST_WORDS = 4


class Case(msgspec.Struct):
    prompt: str
    kind: str
    subject: str
    answer: str | None
    rivals: list[str]
    """These are the other facts of the entities on the path."""
    path: list[tuple[str, str, str]] = []


def shipped(run: Run, cases: list[Case]) -> list[str]:
    done = Model(run, "cpu").complete([each.prompt for each in cases], max_tokens=NEW_PIECES)
    return [each.continuation for each in done]


def pasted(run: Run, cases: list[Case]) -> list[str]:
    """The bare backbone reads the facts of the path's entities before the prompt."""
    kb = run.world.graph.kb
    prompts = [
        "".join(
            f"The {label_of(kb, relation)} of {label_of(kb, entity)} is {label_of(kb, tail)}.\n"
            for entity in [edge[0] for edge in case.path] or [case.subject]
            for relation, tail in _facts(run, entity)
        )
        + case.prompt
        for case in cases
    ]
    return BareBackbone(run.config.recipe.backbone, batch_size=32).generate(prompts)


@torch.no_grad()
def nearest(run: Run, cases: list[Case]) -> list[str]:
    """It is told the subject, and gives the fact whose name is nearest to the last sentence."""
    kb, model = run.world.graph.kb, AutoModel.from_pretrained(_SENTENCE_ENCODER)
    tokenizer = AutoTokenizer.from_pretrained(_SENTENCE_ENCODER)

    @cache
    def vector(text: str) -> torch.Tensor:
        states = model(**tokenizer(text, return_tensors="pt"))[0][0]
        return normalize(states.mean(0), dim=0)

    answers = []
    for case in cases:
        sentences = re.split(r"(?<=\.)\s", case.prompt.replace(label_of(kb, case.subject), "X"))
        asked = vector(sentences[-1].removeprefix("Question:").removesuffix("Answer:"))
        scored = [
            (float(asked @ vector(name)), tail)
            for relation, tail in _facts(run, case.subject)
            for name in names_of(kb, relation)
        ]
        answers.append(label_of(kb, max(scored)[1]) if scored else "")
    return answers


def _facts(run: Run, entity: str) -> Iterator[tuple[str, str]]:
    for relation, tails in run.world.tails(entity).items():
        if relation != REFLEXIVE and not relation.startswith(REVERSE):
            yield from ((relation, tail) for tail in tails)


def percentages(cases: list[Case], continuations: list[str]) -> dict[str, float]:
    hits = defaultdict(list)
    for case, text in zip(cases, continuations, strict=True):
        said = _words(text)
        rival = min((_place(each, said) for each in case.rivals), default=(_FIRST_WORDS, 0))
        if case.kind == "absent":
            hits["absent"].append(rival[0] >= _FIRST_WORDS)
            continue
        answer = _place(case.answer or "", said)
        hits["hops" if case.path else case.kind].append(
            answer[0] < _FIRST_WORDS and answer <= rival
        )
        if case.kind == "cloze":
            rest = _spaced(text).replace(_spaced(case.answer or ""), " ")
            hits["no stray"].append(not any(_spaced(each) in rest for each in case.rivals))
    return {kind: round(100 * sum(each) / len(each), 1) for kind, each in sorted(hits.items())}


def _place(name: str, said: list[str]) -> tuple[int, int]:
    """Order names by where they begin among the first words, and then the longer first."""
    words = _words(re.sub("^[Tt]he ", "", name))
    starts = (at for at in range(_FIRST_WORDS) if said[at : at + len(words)] == words)
    return next(starts, _FIRST_WORDS), -len(words)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _spaced(text: str) -> str:
    return f" {' '.join(_words(text))} "


SYSTEMS = {each.__name__: each for each in (shipped, pasted, nearest)}


@click.command()
@click.argument("prompts", type=click.Path(path_type=Path))
@click.argument("kb", type=click.Path(path_type=Path))
@click.argument("systems", nargs=-1, type=click.Choice(list(SYSTEMS)))
def main(prompts: Path, kb: Path, systems: tuple[str, ...]) -> None:
    cases = [msgspec.json.decode(line, type=Case) for _, line in read_lines(prompts)]
    run = ready_run(kb, None)
    for name in systems or SYSTEMS:
        print(name, percentages(cases, SYSTEMS[name](run, cases)))


if __name__ == "__main__":
    main()
