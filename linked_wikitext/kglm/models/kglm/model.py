"""What KGLM makes of a text: its mentions, its bound, its samples and its next word."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.facts import NEW as NEW_RELATION
from linked_wikitext.kglm.data.batches import CONTINUE, NEW, NONE, RELATED, EntitySpan, Floats
from linked_wikitext.kglm.data.examples import mention_spans
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.data.vocabulary import UNKNOWN_ID
from linked_wikitext.kglm.models.kglm.bound import Beam
from linked_wikitext.kglm.models.kglm.lattice import Lattice, type_table
from linked_wikitext.kglm.models.kglm.network import GraphNetwork
from linked_wikitext.kglm.models.kglm.sampler import Sampler
from linked_wikitext.kglm.models.language_model import PPL, UPP, Choice, Prediction
from linked_wikitext.kglm.models.ragged import group_logsumexp, probabilities

MAX_CHOICES = 200


class KGLM(GraphNetwork):
    def mentions(self, record: Record, misfits: Counter[str]) -> Iterator[EntitySpan]:
        world = self.world
        mentioned: set[str] = set()
        for start, end, annotation in mention_spans(record):
            entity = annotation.id
            pairs = (p for p in dict.fromkeys(annotation.explanations) if p[0] != NEW_RELATION)
            cited = [pair for pair in pairs if not world.withholds(pair[0], entity)]
            true = [pair for pair in cited if entity in world.tails(pair[1]).get(pair[0], ())]
            if cited and not true:
                misfits[f"{cited[0][1]} {cited[0][0]} {entity} in {record.title!r}"] += 1
            elif world.is_item(entity) and not world.has_item(entity):
                misfits[f"{entity} in {record.title!r}"] += 1
            explanations = tuple(
                pair for pair in true if pair[1] in mentioned and self.follows_edges
            )
            words = record.tokens[slice(*annotation.span)]
            if explanations or self._can_be_new(entity, words):
                mentioned.add(entity)
                yield EntitySpan(start, end, entity, explanations)

    def _can_be_new(self, entity: str, words: Sequence[str]) -> bool:
        """An outsider must share a word with its names, as nothing else tells it from the rest."""
        column = self.entities.new_column(entity)
        if column < len(self.entities.new):
            return column >= 0
        return not self.world.name_words(entity).isdisjoint(words)

    def bound(self, tokens: Sequence[str], lexicon: Lexicon, width: int) -> Floats:
        """UPP and PPL each have a beam of their own."""
        lattice = Lattice(self, lexicon, tokens, width)
        beams = [Beam(width, score, self.follows_edges) for score in (UPP, PPL)]
        familiar: dict[str, None] = {}
        for span in lattice.spans():
            segment = lattice.segment(span, familiar, [e for beam in beams for e in beam.needed()])
            for beam in beams:
                familiar.update(dict.fromkeys(beam.cross(segment)))
        return np.array([beam.log_total for beam in beams])

    def sample(
        self, tokens: Sequence[str], lexicon: Lexicon, count: int, generator: np.random.Generator
    ) -> tuple[list[list[EntitySpan]], Floats]:
        sampler = Sampler(self, lexicon, tokens, generator)
        drawn = [sampler.sample() for _ in range(count)]
        return [mentions for mentions, _ in drawn], np.array([log_prob for _, log_prob in drawn])

    @torch.no_grad()
    def predict(self, tokens: Sequence[str], mentions: Sequence[EntitySpan]) -> Prediction:
        words = self.vocabulary.ids(tokens)
        hx, hp, hr = self.cut(self.read([*words, UNKNOWN_ID])[-1:])
        plain = probabilities(self.backbone.distribution(hx)[0])
        in_mention = bool(mentions) and mentions[-1].end == len(words)
        types = type_table(self, hx)[0, int(bool(mentions)), int(in_mention)]
        new = probabilities(self.new_log_probs(hp, hr)[0, :-1])
        priors = {
            Choice(NEW, self.entities.new[column]): types[NEW] * new[column]
            for column in np.argsort(-new, kind="stable")[:MAX_CHOICES]
        }
        if in_mention:
            priors[Choice(CONTINUE, mentions[-1].entity)] = types[CONTINUE]
        if types[RELATED]:
            mentioned = list(dict.fromkeys(mention.entity for mention in mentions))
            related = self._related_choices(hp, hr, mentioned)
            priors |= {choice: types[RELATED] * p for choice, p in related.items()}
        choices = sorted(priors, key=lambda choice: -priors[choice])[:MAX_CHOICES]
        inside = self._mention_words(hx, [choice.entity for choice in choices])
        outside = np.pad(plain, ((0, 0), (0, inside.shape[1] - plain.shape[1])))
        weights = np.array([types[NONE], *(priors[choice] for choice in choices)])
        return Prediction([Choice(NONE), *choices], weights[:, None] * np.vstack([outside, inside]))

    def _related_choices(self, hp: Tensor, hr: Tensor, mentioned: list[str]) -> dict[Choice, float]:
        parents = probabilities(self.parent_logits(hp, mentioned)[0].log_softmax(0))
        weight_of = dict(zip(mentioned, parents, strict=True))
        edges = [
            (relation, parent) for parent in mentioned for relation in self.world.tails(parent)
        ]
        shares = probabilities(self.edge_log_probs(hr, np.zeros(len(edges), dtype=np.int64), edges))
        ways: defaultdict[str, dict[tuple[str, str], float]] = defaultdict(dict)
        for (relation, parent), share in zip(edges, shares, strict=True):
            for tail in self.world.tails(parent)[relation]:
                ways[tail][relation, parent] = weight_of[parent] * share
        return {
            Choice(RELATED, tail, max(way, key=way.__getitem__)): sum(way.values())
            for tail, way in ways.items()
        }

    def _mention_words(self, hx: Tensor, entities: Sequence[str]) -> Floats:
        """A row for each entity: the probability of every word id, generated or copied."""
        queries, copies = self.mention_queries(hx.expand(len(entities), -1), entities)
        generated, normaliser = self.backbone.distribution(queries)
        total = normaliser.logaddexp(group_logsumexp(copies.logits, copies.rows, len(entities)))
        table = generated.new_zeros(len(entities), len(self.vocabulary.words))
        table[:, : generated.shape[1]] = (generated + (normaliser - total)[:, None]).exp()
        copied = (copies.logits - total[copies.rows]).exp()
        table.index_put_((copies.rows, copies.words), copied, accumulate=True)
        return np.asarray(table.double().cpu())
