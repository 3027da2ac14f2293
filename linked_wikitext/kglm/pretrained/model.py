"""The distribution over texts. `evaluate` runs a `ForwardPass`, and `complete` grows a `Draft`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from linked_wikitext.core.document import Link
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States, join_states
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates
from linked_wikitext.kglm.pretrained.features import (
    ROWS_AT_ONCE,
    make_features,
    queries_for,
    slots_at,
)
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.prefix import Copy, Prefix
from linked_wikitext.kglm.pretrained.tokenizer import Pieces


@dataclass(frozen=True)
class PretrainedKGLM:
    backbone: FrozenBackbone
    heads: Heads
    candidates: CopyCandidates


class Transitions(NamedTuple):
    """These are the ways to write a piece from outside any copy."""

    plain: float
    """This is the probability of writing the piece with no copy."""
    begun: list[tuple[Copy, float]]


class ForwardPass:
    """This is the forward algorithm. Its hidden state is the copy that a piece lies in, if any."""

    @torch.no_grad()
    def __init__(
        self, model: PretrainedKGLM, pieces: Pieces, states: States, given: Link | None = None
    ) -> None:
        self._model, self._states, self.pieces = model, states, list(pieces)
        self.prefix = Prefix(model.candidates, model.backbone.tokenizer, given)
        self.probabilities: list[float] = []
        """This has each piece's probability, given the pieces before it."""
        self.copied: list[tuple[Copy, float]] = []
        """Each whole name has its chance of being a copy, given that no copy runs past it."""
        self._outside = 1.0
        self._inside: list[tuple[Copy, float]] = []
        self._hidden = model.heads.words.hidden(states)
        for piece in pieces:
            self.prefix.add(piece)
        for step in self._steps():
            self._advance(step)

    def _steps(self) -> Iterable[Transitions]:
        heads, size = self._model.heads, len(self.pieces)
        copies: dict[int, list[Copy]] = {}
        for copy in self.prefix.copies:
            copies.setdefault(copy.start // ROWS_AT_ONCE, []).append(copy)
        for number, first in enumerate(range(0, size, ROWS_AT_ONCE)):
            here = slice(first, min(first + ROWS_AT_ONCE, size))
            pieces = torch.tensor(self.pieces[here], device=self._hidden.device)
            words = heads.words.log_probs(self._hidden[here], self._states.rows(here), pieces)
            plain, begun = self._choices(range(first, here.stop), copies.get(number, []))
            steps = [
                Transitions(each, []) for each in (words.double().cpu().exp() * plain).tolist()
            ]
            for copy, mass in begun:
                steps[copy.start - first].begun.append((copy, mass))
            yield from steps

    def _choices(self, rows: range, copies: list[Copy]) -> tuple[Tensor, list[tuple[Copy, float]]]:
        """Return each row's probability of beginning no copy, and each copy's of being begun."""
        facts, (queries, places) = self._model.heads.facts, queries_for(copies)
        features = facts and make_features(
            self.prefix, rows, queries, self._model.backbone, self._states
        )
        if not (facts and features):
            return torch.ones(len(rows), dtype=torch.float64), []
        plain, names = (
            each.double().cpu().exp()
            for each in facts.forward(self._hidden, self._states, features)
        )
        return plain, list(zip(copies, names[places].tolist(), strict=True))

    def _advance(self, step: Transitions) -> None:
        row = len(self.probabilities)
        ways = [(copy, mass * self._outside) for copy, mass in step.begun]
        ways += [
            each for each in self._inside if each[0].pieces[row - each[0].start] == self.pieces[row]
        ]
        plain = self._outside * step.plain
        total = plain + sum(mass for _, mass in ways)
        ended = [(copy, mass) for copy, mass in ways if copy.end == row + 1]
        between = plain + sum(mass for _, mass in ended)
        self.copied += [(copy, mass / between) for copy, mass in ended]
        self._outside = between / total
        self._inside = [(copy, mass / total) for copy, mass in ways if copy.end > row + 1]
        self.probabilities.append(total)


class Draft(ForwardPass):
    """A draft is a forward pass over a text that grows a piece at a time."""

    def __init__(self, model: PretrainedKGLM, pieces: Pieces, given: Link | None = None) -> None:
        self._readout = model.backbone.read(pieces)
        super().__init__(model, pieces, self._readout.states, given)
        self._next: tuple[Tensor, list[tuple[Copy, float]]] | None = None

    @property
    def copying(self) -> float:
        """The probability that the text ends inside a name that is being copied."""
        return 1 - self._outside

    def next_piece(self) -> Tensor:
        """Return the probability that each piece of the vocabulary comes next."""
        (plain, begun), row = self._next_step(), len(self.pieces)
        ways = [(copy, mass * self._outside) for copy, mass in begun] + self._inside
        pieces = torch.tensor([copy.pieces[row - copy.start] for copy, _ in ways], dtype=torch.long)
        masses = torch.tensor([mass for _, mass in ways], dtype=torch.float64)
        return (plain * self._outside).index_add(0, pieces, masses)

    def add(self, piece: int) -> None:
        plain, begun = self._next_step()
        self.pieces.append(piece)
        self.prefix.add(piece)
        self._advance(
            Transitions(float(plain[piece]), [way for way in begun if way[0].pieces[0] == piece])
        )
        self._next = None

    @torch.no_grad()
    def _next_step(self) -> tuple[Tensor, list[tuple[Copy, float]]]:
        """Outside any copy, return the probability of each piece and of each new copy."""
        if self._next is None:
            row, words = len(self.pieces), self._model.heads.words
            if len(self._hidden) == row:
                self._readout = self._model.backbone.read_on(self.pieces, self._readout.memory)
                self._states = join_states([self._states, self._readout.states])
                self._hidden = torch.cat([self._hidden, words.hidden(self._readout.states)])
            last = self._states.rows(slice(row, None))
            shifts = words.forward(self._hidden[row:], last)[0]
            shifted = self._readout.following + shifts[-1]
            shifted[last.likeliest[0]] += shifts[:-1] - shifts[-1]
            copies = [
                Copy(slot, number, pieces, row)
                for slot in slots_at(self.prefix, row)
                for number, pieces in enumerate(
                    self.prefix.candidates.pieces(slot, self.prefix.rows[row].spaced)
                )
            ]
            plain, begun = self._choices(range(row, row + 1), copies)
            self._next = shifted.double().cpu().exp() * plain, begun
        return self._next
