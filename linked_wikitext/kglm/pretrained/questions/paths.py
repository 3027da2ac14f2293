"""The paths through a graph that a question asks for, each with its probability."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
from torch import Tensor

from linked_wikitext.core.facts import REVERSE, is_qualifier, kind_of
from linked_wikitext.core.graph import Graph
from linked_wikitext.kglm.pretrained.copy_candidates import (
    DATE,
    QUANTITY,
    CopyCandidates,
    Edge,
    Slot,
)
from linked_wikitext.kglm.pretrained.questions.encoder import (
    HOPS,
    Encoded,
    QuestionEncoder,
    Wording,
    relation_keys,
    relation_scores,
)
from linked_wikitext.kglm.pretrained.questions.finding import Question
from linked_wikitext.kglm.pretrained.questions.places import container_of, leads_to_place
from linked_wikitext.kglm.pretrained.questions.relation_names import plain_names

_NEGLIGIBLE = 0.01
_MOST_ANSWERS, _MOST_BRANCHES = 4, 4
_YEAR_BESIDE_PLACE = 0.1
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
        readings, walk = [], _Walk(self._keys_of, encoded, question.wording, sentence, candidates)
        for subject in question.subjects:
            answers = [
                answer
                for length, chance in enumerate(lengths, 1)
                for answer in walk.answers(subject, (), chance / asks, (length, 0))
            ]
            answers = [each for each in answers if _fits_question_word(each.slot, question)]
            if question.wording[1].endswith(" in"):
                answers = _place_first(answers, candidates.world.graph)
            answers.sort(key=lambda each: -each.probability)
            readings.append(Reading(question, subject, asks, answers[:_MOST_ANSWERS]))
        return readings

    @torch.no_grad()
    def _keys_of(self, slots: list[Slot], candidates: CopyCandidates) -> list[Tensor]:
        wanted = [
            (
                plain_names(candidates.world.graph, slot.relation),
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


@dataclass(frozen=True)
class _Walk:
    """This follows one question through the graph. A hop is a path's length and a place in it."""

    keys_of: Callable[[list[Slot], CopyCandidates], list[Tensor]]
    encoded: Encoded
    wording: Wording
    sentence: str
    candidates: CopyCandidates

    def answers(
        self, entity: str, via: tuple[Edge, ...], chance: float, hop: tuple[int, int]
    ) -> Iterator[Answer]:
        if chance < _NEGLIGIBLE:
            return
        length, place = hop
        for slot, share in self._choices(entity, hop).items():
            if chance * share < _NEGLIGIBLE:
                continue
            if place == length - 1:
                yield from self._last_hop(slot, via, chance * share)
                continue
            following = length, place + 1
            paths = [
                end for path in self._paths(slot, via) for end in self._widened(path, following)
            ]
            for path in paths:
                yield from self.answers(path[-1].tail, path, chance * share / len(paths), following)

    def _last_hop(self, slot: Slot, via: tuple[Edge, ...], chance: float) -> list[Answer]:
        wider = [
            replace(container, via=path)
            for path in self._paths(slot, via)
            if (container := container_of(path, self.wording, self.candidates, is_last_hop=True))
        ]
        slots = wider or [replace(slot, via=via)]
        return [Answer(each, chance / len(slots)) for each in slots]

    def _widened(self, path: tuple[Edge, ...], hop: tuple[int, int]) -> list[tuple[Edge, ...]]:
        """Go on to the larger place that the question names, unless this hop will."""
        container = container_of(path, self.wording, self.candidates, is_last_hop=False)
        if container is None or self._choices(path[-1].tail, hop).get(container, 0) > 0.5:
            return [path]
        return self._paths(container, path)

    def _paths(self, slot: Slot, via: tuple[Edge, ...]) -> list[tuple[Edge, ...]]:
        tails = slot.leading_tails(self.sentence, is_last_hop=False)[:_MOST_BRANCHES]
        return [(*via, Edge(slot.parent, slot.relation, tail)) for tail in tails]

    def _choices(self, entity: str, hop: tuple[int, int]) -> dict[Slot, float]:
        """Return the probability that each of an entity's relations is the one meant."""
        slots = [
            slot
            for slot in self.candidates.slots(entity)
            if not is_qualifier(slot.relation.removeprefix(REVERSE))
        ]
        if not slots:
            return {}
        place, keys = HOPS.index(hop), self.keys_of(slots, self.candidates)
        scores = relation_scores(self.encoded.hops[place], keys)
        shares = torch.cat([scores, self.encoded.thresholds[place, None]]).softmax(0)
        return dict(zip(slots, shares[:-1].tolist(), strict=True))


def _fits_question_word(slot: Slot, question: Question) -> bool:
    """A question that asks where Ada was born must not get her date of birth."""
    word = question.wording[0].partition(" ")[0].lower() if question.is_direct else ""
    if word == "when":
        return slot.kind in (DATE, QUANTITY)
    return word not in ("where", "who") or slot.kind not in (DATE, QUANTITY)


def _place_first(answers: list[Answer], graph: Graph) -> list[Answer]:
    """Where a place could follow "in" too, a year counts for less. The total stays."""
    if not any(leads_to_place(graph, each.slot.relation) for each in answers):
        return answers
    weights = [
        each.probability * (_YEAR_BESIDE_PLACE if each.slot.kind == DATE else 1) for each in answers
    ]
    scale = sum(each.probability for each in answers) / sum(weights)
    return [
        Answer(each.slot, scale * weight) for each, weight in zip(answers, weights, strict=True)
    ]
