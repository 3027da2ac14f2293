"""Prompts with their answers, which teach the heads to answer at once, or else to keep quiet."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from fitting.model.grammar import Grammar
from fitting.model.questions import read_lines
from fitting.model.relations import Inventory
from linked_wikitext.core.corpus import Record
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.pretrained.backbone import States
from linked_wikitext.kglm.pretrained.copy_candidates import Edge
from linked_wikitext.kglm.pretrained.examples import Example, make_example
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.prefix import Prefix
from linked_wikitext.lang.en.articles import indefinite_article
from linked_wikitext.lang.names import label_of, prose_names

_FROM_EDITS, _FROM_LEADS, _UNANSWERED = 800, 1600, 0.25
_FORMATS = ("Question: {}\nAnswer:", "Question: {}\nAnswer:", "Q: {}\nA:", "{}")
_WITH_ARTICLE = ("P31", "P106", "P279", "P413")


class Prompt(NamedTuple):
    text: str
    edge: Edge | None
    """This is the answer's last edge. Where the graph lacks the fact there is none."""
    answer: str = " the"
    """Without an edge, this only gives the prompt's last row a piece."""

    @property
    def whole(self) -> str:
        stop = "\n" if self.text.endswith(":") else "."
        return self.text + self.answer + (stop if self.edge else " city")


def edit_prompts(data: Path, world: World) -> Iterator[Prompt]:
    """Some are moved to a subject that lacks their relation."""
    random, kb = Random(0), world.graph.kb
    lines = read_lines(data / "edits" / "train.jsonl.gz")
    for line in random.sample(lines, _FROM_EDITS):
        other = random.choice(lines)["subject"]
        if "path" not in line and random.random() < 2 * _UNANSWERED:
            if line["relation"] not in world.tails(other):
                names = (label_of(kb, each) for each in (line["subject"], other))
                yield Prompt(line["prompt"].replace(next(names), next(names)), None)
            continue
        *_, edge = line.get("path") or [(line["subject"], line["relation"], line["answer_id"])]
        yield Prompt(line["prompt"], Edge(*edge), f" {line['answer']}")


def lead_prompts(inventory: Inventory, records: Sequence[Record], world: World) -> Iterator[Prompt]:
    """Ask about the leads' subjects, at times after a sentence about something else."""
    random, kb = Random(0), world.graph.kb
    grammar, about = Grammar(random), [each for each in records if each.id and each.text]
    for record in random.sample(about, _FROM_LEADS):
        subject, tails = record.id or "", world.tails(record.id or "")
        if random.random() < _UNANSWERED:
            fitting = [each for each in inventory.written if tails.keys().isdisjoint(each.answers)]
        else:
            fitting = [each for each in inventory.written if each.answers[0] in tails]
        if not fitting:
            continue
        phrases, is_direct = random.choice(fitting), random.random() < 0.3
        name, wording = label_of(kb, subject), grammar.path([phrases], is_direct)
        before = f"{_opening(random.choice(about))} " if random.random() < 0.3 else ""
        if wording.startswith("X ") and not is_direct and random.random() < 0.15:
            is_person = "P569" in tails or "P19" in tails
            before, name = (
                f"{name} is well known. ",
                random.choice(["He", "She"]) if is_person else "It",
            )
        text = re.sub(r"\bX\b", name.replace("\\", ""), wording[0].upper() + wording[1:])
        text = before + (random.choice(_FORMATS).format(text) if is_direct else text)
        if (relation := phrases.answers[0]) not in tails:
            yield Prompt(text, None)
        elif names := prose_names(kb, tails[relation][0]):
            needs_article = (
                relation in _WITH_ARTICLE and text.endswith(" as") and names[0].islower()
            )
            article = f" {indefinite_article(names[0])}" if needs_article else ""
            yield Prompt(text, Edge(subject, relation, tails[relation][0]), f"{article} {names[0]}")


def prompt_example(model: PretrainedKGLM, prompt: Prompt, states: States) -> Example | None:
    """The word head learns only to stop after an answer. Return None where none can be copied."""
    tokenizer = model.backbone.tokenizer
    prefix, first = (
        Prefix(model.candidates, tokenizer.encode(prompt.whole)),
        len(tokenizer.encode(prompt.text)),
    )
    claims = {(row, prompt.edge) for row in (first, first + 1) if prompt.edge}
    example = make_example(model, prefix, claims, states)
    if prompt.edge and not any(each.mentions for each in example.windows):
        return None
    example.is_written[: -1 if prompt.edge else None] = False
    return example


def _opening(record: Record) -> str:
    assert record.text and record.offsets
    end = record.offsets[min(record.sentence_ends()[0], 20) - 1][1]
    return record.text[:end].rstrip(" ,.") + "."
