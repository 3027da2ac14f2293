"""A prompt's likeliest next words, and a continuation with the fact behind each mention."""

import re
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from linked_wikitext.core.corpus import END
from linked_wikitext.core.facts import NEW as NEW_RELATION
from linked_wikitext.core.facts import REFLEXIVE, REVERSE
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.kglm.data.batches import CONTINUE, NONE, EntitySpan
from linked_wikitext.kglm.data.vocabulary import UNKNOWN_ID
from linked_wikitext.kglm.generation.prompts import Prompt
from linked_wikitext.kglm.generation.sampling import Sampling
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.lang.names import label_of, relation_label

TOP_TOKENS = 10
MAX_CONTINUATION = 20
GREEDY = Sampling()

_NEEDLESS_SPACE = re.compile(r" (?=[,.;:!?)\]%]|['’]s\b)|(?<=[(\[]) ")


class NextToken(Struct, frozen=True):
    token: str
    probability: float


class Step(Struct, frozen=True):
    parent_id: str
    relation: str
    id: str
    fact: str


class NamedMention(Struct, frozen=True, omit_defaults=True):
    text: str
    id: str
    label: str
    relation: str | None = None
    parent_id: str | None = None
    fact: str | None = None
    """This says in words why the model chose the mention."""
    path: tuple[Step, ...] = ()
    """On a pretrained backbone, this has each edge that led to the mention, in order."""


class Completion(Struct, frozen=True, kw_only=True):
    text: str
    """The prompt and its continuation."""
    prompt_mentions: list[NamedMention]
    tokens: list[NextToken]
    unknown_probability: float
    """All words that can be neither generated nor copied share this probability."""
    covered_probability: float
    """What is not covered belongs to unlikely entities, whose words are not summed."""
    continuation: str
    mentions: list[NamedMention]


def join_tokens(tokens: Sequence[str]) -> str:
    return _NEEDLESS_SPACE.sub("", " ".join(token for token in tokens if token != END))


def fact_text(kb: KnowledgeBase, parent: str, relation: str, tail: str) -> str:
    if relation in (NEW_RELATION, REFLEXIVE):
        return relation_label(kb, relation)
    if relation.startswith(REVERSE):
        parent, relation, tail = tail, relation.removeprefix(REVERSE), parent
    label = relation_label(kb, relation)
    named = relation if label == relation else f"{label} ({relation})"
    return f"{label_of(kb, parent)}, {named}: {label_of(kb, tail)}"


def continue_prompt(
    model: LanguageModel, prompt: Prompt, length: int, rank: int = 0, sampling: Sampling = GREEDY
) -> Prompt:
    """Add words, each with a label. The `rank` likeliest first words are passed over."""
    tokens, mentions = list(prompt.tokens), list(prompt.mentions)
    generator = np.random.default_rng(sampling.seed)
    for position in range(len(tokens), len(tokens) + length):
        prediction = model.predict(tokens, mentions)
        totals, rank = prediction.known_words(passing_over=rank), 0
        if not totals.any():
            break
        word = sampling.choose(totals, generator)
        ends = model.vocabulary.words[word] == END and position > len(prompt.tokens)
        if ends and sampling.max_tokens is None:
            break
        tokens.append(model.vocabulary.words[word])
        kind, entity, explanation = prediction.choice_for(word)
        if kind == CONTINUE:
            mentions[-1] = mentions[-1]._replace(end=position + 1)
        elif kind != NONE:
            explanations = (explanation or (NEW_RELATION, entity),)
            mentions.append(EntitySpan(position, position + 1, entity, explanations))
    return Prompt(tuple(tokens), tuple(mentions))


def complete_prompt(
    model: LanguageModel, kb: KnowledgeBase, text: str, prompt: Prompt, sampling: Sampling
) -> Completion:
    prediction = model.predict(*prompt)
    continued = continue_prompt(model, prompt, sampling.max_tokens or MAX_CONTINUATION, 0, sampling)
    continuation = join_tokens(continued.tokens[len(prompt.tokens) :])
    gap = "" if continuation.startswith(tuple(",.;:!?)")) else " "

    def named(mention: EntitySpan) -> NamedMention:
        start, end, entity, explanations = mention
        text, label = join_tokens(continued.tokens[start:end]), label_of(kb, entity)
        if not explanations:
            return NamedMention(text, entity, label)
        relation, parent = explanations[0]
        return NamedMention(
            text, entity, label, relation, parent, fact_text(kb, parent, relation, entity)
        )

    return Completion(
        text=f"{text.strip()}{gap}{continuation}",
        prompt_mentions=list(map(named, prompt.mentions)),
        tokens=[
            NextToken(model.vocabulary.words[word], probability)
            for word, probability in prediction.best(TOP_TOKENS)
        ],
        unknown_probability=float(prediction.joint[:, UNKNOWN_ID].sum()),
        covered_probability=min(float(prediction.joint.sum()), 1.0),
        continuation=continuation,
        mentions=list(map(named, continued.mentions[len(prompt.mentions) :])),
    )
