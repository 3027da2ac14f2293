"""The distribution of the word after a prompt whose mentions are known."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.kglm.data.batches import CONTINUE, NEW, NONE, RELATED, Mention
from linked_wikitext.kglm.data.vocabulary import UNKNOWN_ID
from linked_wikitext.kglm.evaluation.lattice import probabilities, type_table
from linked_wikitext.kglm.models.awd_lstm import LanguageModel
from linked_wikitext.kglm.models.entity_nlm import EntityNLM
from linked_wikitext.kglm.models.entity_nlm_search import entity_nlm_next_words
from linked_wikitext.kglm.models.joint import Floats
from linked_wikitext.kglm.models.kglm import KGLM
from linked_wikitext.kglm.models.ragged import group_logsumexp
from linked_wikitext.kglm.presets import DEFAULT_BEAM

MAX_CHOICES = 200


class Choice(NamedTuple):
    """A way to label the next token."""

    kind: int
    entity: str = ""
    explanation: tuple[str, str] | None = None
    """The likeliest (relation, parent) of a related mention."""


@dataclass(frozen=True)
class Prediction:
    choices: list[Choice]
    joint: Floats
    """P(choice, word), with a column for each word id. Only the likeliest choices have a row."""

    def best(self, count: int) -> list[tuple[int, float]]:
        """The likeliest word ids. The unknown word stands for many words, so it is not ranked."""
        totals = self.joint.sum(0)
        totals[UNKNOWN_ID] = 0
        ranked = np.argsort(-totals, kind="stable")[:count]
        return [(int(word), float(totals[word])) for word in ranked if totals[word]]

    def choice_for(self, word: int) -> Choice:
        return self.choices[int(self.joint[:, word].argmax())]


@torch.no_grad()
def predict(model: LanguageModel, tokens: Sequence[str], mentions: Sequence[Mention]) -> Prediction:
    words = [model.vocabulary.id(token) for token in tokens]
    if isinstance(model, EntityNLM):
        return Prediction([Choice(NONE)], entity_nlm_next_words(model, words, DEFAULT_BEAM)[None])
    hx, hp, hr = model.cut(model.read([*words, UNKNOWN_ID])[-1:])
    plain = probabilities(model.softmax.distribution(model.encoder.embedding, hx)[0])
    if not isinstance(model, KGLM):
        return Prediction([Choice(NONE)], plain)

    in_mention = bool(mentions) and mentions[-1].end == len(words)
    types = type_table(model, hx)[0, int(bool(mentions)), int(in_mention)]
    new = probabilities(model.new_log_probs(hp, hr)[0, :-1])
    priors = {
        Choice(NEW, model.entities.new[column]): types[NEW] * new[column]
        for column in np.argsort(-new, kind="stable")[:MAX_CHOICES]
    }
    if in_mention:
        priors[Choice(CONTINUE, mentions[-1].entity)] = types[CONTINUE]
    if types[RELATED]:
        cast = list(dict.fromkeys(mention.entity for mention in mentions))
        priors |= {
            choice: types[RELATED] * p for choice, p in _related(model, hp, hr, cast).items()
        }
    choices = sorted(priors, key=lambda choice: -priors[choice])[:MAX_CHOICES]
    inside = _mention_words(model, hx, [choice.entity for choice in choices])
    outside = np.pad(plain, ((0, 0), (0, inside.shape[1] - plain.shape[1])))
    weights = np.array([types[NONE], *(priors[choice] for choice in choices)])
    return Prediction([Choice(NONE), *choices], weights[:, None] * np.vstack([outside, inside]))


def _related(model: KGLM, hp: Tensor, hr: Tensor, cast: list[str]) -> dict[Choice, float]:
    parents = probabilities(model.parent_logits(hp, cast)[0].log_softmax(0))
    weight_of = dict(zip(cast, parents, strict=True))
    edges = [(relation, parent) for parent in cast for relation in model.world.tails(parent)]
    shares = probabilities(model.edge_log_probs(hr, np.zeros(len(edges), dtype=np.int64), edges))
    ways: defaultdict[str, dict[tuple[str, str], float]] = defaultdict(dict)
    for (relation, parent), share in zip(edges, shares, strict=True):
        for tail in model.world.tails(parent)[relation]:
            ways[tail][relation, parent] = weight_of[parent] * share
    return {
        Choice(RELATED, tail, max(way, key=way.__getitem__)): sum(way.values())
        for tail, way in ways.items()
    }


def _mention_words(model: KGLM, hx: Tensor, entities: Sequence[str]) -> Floats:
    """A row for each entity: the probability of every word id, generated or copied."""
    queries, copies = model.mention_queries(hx.expand(len(entities), -1), entities)
    generated, normaliser = model.softmax.distribution(model.encoder.embedding, queries)
    total = normaliser.logaddexp(group_logsumexp(copies.logits, copies.rows, len(entities)))
    table = generated.new_zeros(len(entities), len(model.vocabulary.words))
    table[:, : generated.shape[1]] = (generated + (normaliser - total)[:, None]).exp()
    copied = (copies.logits - total[copies.rows]).exp()
    table.index_put_((copies.rows, copies.words), copied, accumulate=True)
    return np.asarray(table.double().cpu())
