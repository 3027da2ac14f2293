"""KGLM's distribution of the word after a prompt whose mentions are known."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from torch import Tensor

from linked_wikitext.kglm.data.batches import CONTINUE, NEW, NONE, RELATED, Floats, Mention
from linked_wikitext.kglm.data.vocabulary import UNKNOWN_ID
from linked_wikitext.kglm.models.kglm.lattice import type_table
from linked_wikitext.kglm.models.kglm.network import GraphNetwork
from linked_wikitext.kglm.models.prediction import Choice, Prediction
from linked_wikitext.kglm.models.ragged import group_logsumexp, probabilities

MAX_CHOICES = 200


def next_word(model: GraphNetwork, words: Sequence[int], mentions: Sequence[Mention]) -> Prediction:
    hx, hp, hr = model.cut(model.read([*words, UNKNOWN_ID])[-1:])
    plain = probabilities(model.backbone.distribution(hx)[0])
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


def _related(model: GraphNetwork, hp: Tensor, hr: Tensor, cast: list[str]) -> dict[Choice, float]:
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


def _mention_words(model: GraphNetwork, hx: Tensor, entities: Sequence[str]) -> Floats:
    """A row for each entity: the probability of every word id, generated or copied."""
    queries, copies = model.mention_queries(hx.expand(len(entities), -1), entities)
    generated, normaliser = model.backbone.distribution(queries)
    total = normaliser.logaddexp(group_logsumexp(copies.logits, copies.rows, len(entities)))
    table = generated.new_zeros(len(entities), len(model.vocabulary.words))
    table[:, : generated.shape[1]] = (generated + (normaliser - total)[:, None]).exp()
    copied = (copies.logits - total[copies.rows]).exp()
    table.index_put_((copies.rows, copies.words), copied, accumulate=True)
    return np.asarray(table.double().cpu())
