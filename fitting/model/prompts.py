"""Prompts with their answers, which teach the heads to answer at once, or else to keep quiet."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple

from fitting.model.grammar import Grammar
from fitting.model.questions import held_out_questions, read_lines
from fitting.model.relations import Inventory, Phrases
from linked_wikitext.core.corpus import END, Record
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.generation.completion import join_tokens
from linked_wikitext.kglm.pretrained.backbone import States
from linked_wikitext.kglm.pretrained.copy_candidates import Edge
from linked_wikitext.kglm.pretrained.examples import Example, make_example
from linked_wikitext.kglm.pretrained.model import PretrainedKGLM
from linked_wikitext.kglm.pretrained.prefix import Prefix
from linked_wikitext.lang.en.articles import indefinite_article
from linked_wikitext.lang.names import label_of, prose_names

_FROM_EDITS, _UNANSWERED = 800, 0.3
_ANSWERED_WEIGHT, _UNANSWERED_WEIGHT = 4, 20
"""Prompts must outweigh the running text, and a wrong copy is worse than a missed one."""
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


class PromptDrawer:
    """It asks about a graph's subjects, at times after some words about something else."""

    def __init__(self, inventory: Inventory, leads: Sequence[Record], world: World) -> None:
        self._written, self._leads, self._world = inventory.written, leads, world
        self._random = Random(0)
        self._grammar = Grammar(self._random)
        # The encoder is less sure of these, so they teach the heads how far to trust it.
        self._held_out = [Phrases(each.hops[0], open=[each.text]) for each in held_out_questions()]

    def prompts(self, subjects: Sequence[str], count: int) -> list[Prompt]:
        return list(filter(None, map(self._prompt, self._random.choices(subjects, k=count))))

    def _prompt(self, subject: str) -> Prompt | None:
        random, draw = self._random, self._random.random()
        pool = self._held_out if draw < 0.2 else self._written
        if random.random() < _UNANSWERED:
            relations = self._world.tails(subject).keys()
            fitting = [each for each in pool if relations.isdisjoint(each.answers)]
        else:
            fitting = self._answered(pool, subject)
        if not fitting:
            return None
        phrases, is_direct = random.choice(fitting), draw > 0.85
        edge = self._edge(subject, phrases)
        wording = self._grammar.path([phrases], is_direct)
        if 0.2 <= draw < 0.5:
            wording = self._grammar.loose(phrases)
        elif 0.5 <= draw < 0.7 and edge and (onward := self._answered(pool, edge.tail)):
            second = random.choice(onward)
            wording, edge = self._grammar.short_path(phrases, second), self._edge(edge.tail, second)
        text = self._text(wording, subject, is_direct)
        if edge is None:
            return Prompt(text, None)
        if not (names := prose_names(self._world.graph.kb, edge.tail)):
            return None
        needs_article = (
            edge.relation in _WITH_ARTICLE and text.endswith(" as") and names[0].islower()
        )
        article = f" {indefinite_article(names[0])}" if needs_article else ""
        return Prompt(text, edge, f"{article} {names[0]}")

    def _answered(self, pool: list[Phrases], subject: str) -> list[Phrases]:
        tails = self._world.tails(subject)
        return [each for each in pool if each.answers[0] in tails]

    def _edge(self, subject: str, phrases: Phrases) -> Edge | None:
        tails = self._world.tails(subject).get(phrases.answers[0])
        return Edge(subject, phrases.answers[0], tails[0]) if tails else None

    def _text(self, wording: str, subject: str, is_direct: bool) -> str:
        random, name, before = self._random, label_of(self._world.graph.kb, subject), ""
        if wording.startswith("X ") and not is_direct and random.random() < 0.1:
            is_person = not {"P569", "P19"}.isdisjoint(self._world.tails(subject))
            before = f"{name} is well known. "
            name = random.choice(["He", "She"]) if is_person else "It"
        elif random.random() < 0.5:
            ending = random.choice([". ", ". ", ".\n", "\n\n", " "])
            before = _some_words(random.choice(self._leads), random) + ending
        text = re.sub(r"\bX\b", name.replace("\\", ""), wording[0].upper() + wording[1:])
        return before + (random.choice(_FORMATS).format(text) if is_direct else text)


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
    # The words inside "was born in the town of" must not teach that "was born in" gets no answer.
    example.is_plain[: -1 if prompt.edge else first] = False
    return example._replace(weight=_ANSWERED_WEIGHT if prompt.edge else _UNANSWERED_WEIGHT)


def _some_words(record: Record, random: Random) -> str:
    """Return the start of any one of a text's sentences."""
    first = random.choice([0, *record.sentence_ends()[:-1]]) + 1
    words = takewhile(
        lambda token: token != END, record.tokens[first : first + random.randint(4, 16)]
    )
    return join_tokens(list(words)).rstrip(" ,.")
