"""How many claims of a model's free continuations the graph supports, and how many it rules out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

from msgspec import Struct

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.checking.checker import Checker
from linked_wikitext.checking.claims import Verdict
from linked_wikitext.core.corpus import END, START, Record
from linked_wikitext.core.facts import kind_of
from linked_wikitext.inputs.own_text import text_document
from linked_wikitext.kglm.evaluation.fact_prompts import FactPrompt
from linked_wikitext.kglm.evaluation.fact_table import Attempt, System
from linked_wikitext.kglm.evaluation.scored_text import read_text
from linked_wikitext.kglm.generation.completion import join_tokens
from linked_wikitext.kglm.run import Run
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.progress import track

MOST_PROMPTS, CONTINUATION_WORDS = 200, 30
_LONGEST_PROMPT = 12


class ClaimCounts(Struct, frozen=True):
    label: str
    supported: int
    contradicted: int
    unknown: int


class ClaimTable(Struct, frozen=True):
    prompts: int
    words: int
    """Each continuation has at most this many words."""
    systems: dict[str, ClaimCounts]
    graph: str
    sample: bool


def claim_table(
    run: Run, systems: Mapping[str, System], data: Path | None, split: str
) -> ClaimTable:
    prompts = list(islice(_prompts(read_text(run, data, split)), MOST_PROMPTS))
    if not prompts:
        raise LinkedWikitextError(
            f"No document of the {split} split opens with an annotated name, so there is nothing "
            "to write about. Choose other text with --split or --data."
        )
    settings = replace(run.config.settings, linker="builtin", coref="builtin", judge="builtin")
    checker, counts = Checker(DocumentAnnotator(run.world.graph.kb, settings)), {}
    with track("Writing and checking", len(prompts) * len(systems)) as advance:
        for name, system in systems.items():
            found = Counter[Verdict]()
            answers = system.answers([Attempt(each, 0, CONTINUATION_WORDS) for each in prompts])
            for prompt, words in zip(prompts, answers, strict=True):
                found.update(_verdicts(checker, prompt, words))
                advance(1)
            counts[name] = ClaimCounts(
                system.label, found["supported"], found["contradicted"], found["unknown"]
            )
    graph = str(run.graph_folder)
    return ClaimTable(len(prompts), CONTINUATION_WORDS, counts, graph, run.config.sample)


def _prompts(records: Iterable[Record]) -> Iterator[FactPrompt]:
    """A prompt is a text up to the end of its first name, and one word more."""
    for record in records:
        name = next((each for each in record.annotations if kind_of(each.id) == "entity"), None)
        if name and record.tokens[0] == START and name.span[1] <= _LONGEST_PROMPT:
            start, end = name.span
            if END not in (prefix := record.tokens[1 : end + 1]):
                yield FactPrompt(prefix, name.id, (start - 1, end - 1))


def _verdicts(checker: Checker, prompt: FactPrompt, words: Iterable[str]) -> Iterator[Verdict]:
    text = join_tokens([*prompt.prefix, *words])
    given = len(join_tokens(prompt.prefix))
    for claim in checker.check(text_document(text, id=prompt.entity_id)).result.claims:
        if max(claim.subject_offsets, claim.object_offsets)[1] > given:
            yield claim.verdict
