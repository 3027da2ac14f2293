"""The paths through a graph that a question asks for, each with its probability."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE, is_qualifier, kind_of
from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates, Edge, Slot
from linked_wikitext.kglm.pretrained.cues import name_words
from linked_wikitext.kglm.pretrained.questions.encoder import (
    HOPS,
    MOST_NAMES,
    Encoded,
    QuestionEncoder,
    Wording,
    relation_keys,
    relation_scores,
)
from linked_wikitext.kglm.pretrained.questions.finding import Question
from linked_wikitext.lang.names import names_of

_NEGLIGIBLE = 0.01
_MOST_ANSWERS, _MOST_BRANCHES = 4, 4
_REMEMBERED = 1 << 13


class Answer(NamedTuple):
    slot: Slot
    """This is the path's last relation. Its `via` has the edges before."""
    probability: float


class Reading(NamedTuple):
    """A reading is a question about one entity."""

    question: Question
    subject: str
    asks: float
    """This is the probability that it asks for a fact at all."""
    answers: list[Answer]
    """What their probabilities leave is the chance that the graph lacks the fact."""


class QuestionReader:
    """It remembers what the encoder said of each text, which holds for any graph."""

    def __init__(self, encoder: QuestionEncoder) -> None:
        self._encoder = encoder
        self._questions: dict[Wording, Encoded] = {}
        self._names: dict[tuple[str, ...], Tensor] = {}
        self._keys: dict[tuple[tuple[str, ...], str, bool], Tensor] = {}

    @torch.no_grad()
    def prefetch(self, questions: Iterable[Question]) -> None:
        """Encode these together, which is several times as fast as one by one."""
        if len(self._questions) > _REMEMBERED:
            self._questions.clear()
        wordings = dict.fromkeys(each.wording for each in questions)
        if new := [each for each in wordings if each not in self._questions]:
            parts = (part.cpu() for part in self._encoder.questions(new))
            self._questions.update(zip(new, map(Encoded, *parts), strict=True))

    def readings(
        self, question: Question, sentence: str, candidates: CopyCandidates
    ) -> list[Reading]:
        if question.wording not in self._questions:
            self.prefetch([question])
        encoded = self._questions[question.wording]
        nothing, *lengths = encoded.lengths.softmax(0).tolist()
        if (asks := 1 - nothing) < _NEGLIGIBLE:
            return []
        readings = []
        for subject in question.subjects:
            answers = [
                answer
                for length, chance in enumerate(lengths, 1)
                for answer in self._walk(
                    encoded, subject, length, chance / asks, sentence, candidates
                )
            ]
            answers.sort(key=lambda each: -each.probability)
            readings.append(Reading(question, subject, asks, answers[:_MOST_ANSWERS]))
        return readings

    def _walk(
        self,
        encoded: Encoded,
        subject: str,
        length: int,
        chance: float,
        sentence: str,
        candidates: CopyCandidates,
    ) -> Iterator[Answer]:
        reached: list[tuple[str, tuple[Edge, ...], float]] = [(subject, (), chance)]
        for hop in range(length):
            steps = [
                (slot, via, so_far * share)
                for entity, via, so_far in reached
                if so_far >= _NEGLIGIBLE
                for slot, share in self._choices(encoded, (length, hop), entity, candidates)
                if so_far * share >= _NEGLIGIBLE
            ]
            reached = []
            for slot, via, so_far in steps:
                if hop == length - 1:
                    yield Answer(replace(slot, via=via), so_far)
                    continue
                tails = slot.leading_tails(sentence)[:_MOST_BRANCHES]
                for tail in tails:
                    edge = Edge(slot.parent, slot.relation, tail)
                    reached.append((tail, (*via, edge), so_far / len(tails)))

    def _choices(
        self, encoded: Encoded, hop: tuple[int, int], entity: str, candidates: CopyCandidates
    ) -> Iterable[tuple[Slot, float]]:
        """Return the probability that each of an entity's relations is the one meant."""
        slots = [
            slot
            for slot in candidates.slots(entity)
            if not is_qualifier(slot.relation.removeprefix(REVERSE))
        ]
        if not slots:
            return ()
        place = HOPS.index(hop)
        scores = relation_scores(encoded.hops[place], self._keys_of(slots, candidates))
        shares = torch.cat([scores, encoded.thresholds[place, None]]).softmax(0)
        return zip(slots, shares[:-1].tolist(), strict=True)

    @torch.no_grad()
    def _keys_of(self, slots: list[Slot], candidates: CopyCandidates) -> list[Tensor]:
        wanted = [
            (
                _spelt(candidates.world.graph, slot.relation.removeprefix(REVERSE)),
                kind_of(slot.tails[0]),
                slot.relation.startswith(REVERSE),
            )
            for slot in slots
        ]
        if new := list(dict.fromkeys(names for names, *_ in wanted if names not in self._names)):
            self._names.update(zip(new, (e.cpu() for e in self._encoder.names(new)), strict=True))
        for names, kind, is_reverse in wanted:
            if (names, kind, is_reverse) not in self._keys:
                keys = relation_keys(self._names[names], kind, is_reverse)
                self._keys[names, kind, is_reverse] = keys
        return [self._keys[each] for each in wanted]


@memoised
def _spelt(graph: Graph, relation: str) -> tuple[str, ...]:
    """Return a relation's names in plain words. One that has none is read from its id."""
    names = (" ".join(name_words(name)) for name in names_of(graph.kb, relation) or (relation,))
    return tuple(dict.fromkeys(names))[:MOST_NAMES]
