"""The distribution over texts. `evaluate` runs a `ForwardPass`, and `complete` grows a `Draft`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from linked_wikitext.kglm.pretrained.backbone import (
    FrozenBackbone,
    Readout,
    States,
    join_states,
)
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates
from linked_wikitext.kglm.pretrained.features import (
    ROWS_AT_ONCE,
    Readings,
    answer_slots,
    copies_of,
    make_window,
    read_questions,
)
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.prefix import Copy, Prefix
from linked_wikitext.kglm.pretrained.questions.paths import QuestionReader
from linked_wikitext.kglm.pretrained.word_head import columns_of


@dataclass(frozen=True)
class PretrainedKGLM:
    backbone: FrozenBackbone
    heads: Heads
    candidates: CopyCandidates
    reader: QuestionReader | None
    """The control has none, and nor has a run of version 2."""


class Transitions(NamedTuple):
    """These are the ways to write a piece from outside any copy."""

    plain: float
    """This is the probability of writing the piece with no copy."""
    after_name: float
    """That probability is multiplied by this where a copy has just ended."""
    begun: list[tuple[Copy, float]]


class Offer(NamedTuple):
    """These are the transitions for every piece that could come next."""

    plain: Tensor
    after_name: Tensor
    begun: list[tuple[Copy, float]]


class ForwardPass:
    """This is the forward algorithm. Its hidden state is the copy that a piece lies in, if any."""

    @torch.no_grad()
    def __init__(
        self, model: PretrainedKGLM, prefix: Prefix, states: States, first: int = 0
    ) -> None:
        """It begins at the row `first`, which no earlier copy may reach."""
        self.model, self.prefix, self.pieces, self._states = model, prefix, prefix.pieces, states
        self.probabilities: list[float] = []
        """From `first` on, this has each piece's probability, given the pieces before it."""
        self.copied: list[tuple[Copy, float]] = []
        """Each whole name has its chance of being a copy, given that no copy runs past it."""
        self._first, self._unnamed, self._named = first, 1.0, 0.0
        """These are the chances that the last piece lay in no copy, and that it ended one."""
        self._inside: list[tuple[Copy, float]] = []
        self._hidden = model.heads.words.hidden(states)
        for step in self._steps():
            self._advance(step)

    @property
    def _outside(self) -> float:
        return self._unnamed + self._named

    def _steps(self) -> Iterable[Transitions]:
        size = len(self.pieces)
        matching: dict[int, list[Copy]] = {}
        for copy in self.prefix.copies:
            matching.setdefault((copy.start - self._first) // ROWS_AT_ONCE, []).append(copy)
        for number, first in enumerate(range(self._first, size, ROWS_AT_ONCE)):
            here = slice(first, min(first + ROWS_AT_ONCE, size))
            rows, states = range(first, here.stop), self._states.rows(here)
            own = columns_of(torch.tensor(self.pieces[here], device=self._hidden.device), states)
            shifts, after_name = self._shifts(here)
            words = (states.log_probs[:, -1] + shifts[own]).double().cpu().exp()
            readings = read_questions(self.model.reader, self.prefix, rows)
            answers = copies_of(self.prefix, answer_slots(readings))
            copies = matching.get(number, [])
            copies += [copy for copy in answers if copy.pieces[0] == self.pieces[copy.start]]
            plain, begun = self._choices(rows, readings, copies)
            pairs = zip((words * plain).tolist(), after_name[own].exp().tolist(), strict=True)
            steps = [Transitions(*pair, []) for pair in pairs]
            for copy, mass in begun:
                steps[copy.start - first].begun.append((copy, mass))
            yield from steps

    def _shifts(self, rows: slice) -> tuple[Tensor, Tensor]:
        """Return the word head's log shifts, and those that are added to them after a name."""
        heads, states = self.model.heads, self._states.rows(rows)
        reweighs = list(map(heads.reweighs, self.prefix.rows[rows]))
        shifts = heads.words.forward(self._hidden[rows], states)
        shifts = shifts * shifts.new_tensor(reweighs)[:, None]
        return shifts, heads.facts.after_name(shifts, states) if heads.facts else 0 * shifts

    def _choices(
        self, rows: range, readings: Readings, copies: list[Copy]
    ) -> tuple[Tensor, list[tuple[Copy, float]]]:
        """Return each row's probability of beginning no copy, and each copy's of being begun."""
        facts, backbone = self.model.heads.facts, self.model.backbone
        window = facts and make_window(self.prefix, rows, readings, copies, backbone, self._states)
        if not (facts and window):
            return torch.ones(len(rows), dtype=torch.float64), []
        plain, begun = (
            each.double().cpu().exp() for each in facts.forward(self._hidden, self._states, window)
        )
        return plain, list(zip(copies, begun.tolist(), strict=True))

    def _advance(self, step: Transitions) -> None:
        row = self._first + len(self.probabilities)
        ways = [(copy, mass * self._outside) for copy, mass in step.begun]
        ways += [
            each for each in self._inside if each[0].pieces[row - each[0].start] == self.pieces[row]
        ]
        plain = step.plain * (self._unnamed + self._named * step.after_name)
        total = plain + sum(mass for _, mass in ways)
        ended = [(copy, mass) for copy, mass in ways if copy.end == row + 1]
        named = sum(mass for _, mass in ended)
        self.copied += [(copy, mass / (plain + named)) for copy, mass in ended]
        self._unnamed, self._named = plain / total, named / total
        self._inside = [(copy, mass / total) for copy, mass in ways if copy.end > row + 1]
        self.probabilities.append(total)


def settled_row(model: PretrainedKGLM, prefix: Prefix) -> int:
    """Return the last row that no earlier copy reaches. No earlier score changes what follows."""
    first, pieces = len(prefix.pieces), tuple(prefix.pieces)
    answers = answer_slots(read_questions(model.reader, prefix, range(first)))
    for copy in sorted(prefix.copies + copies_of(prefix, answers), key=lambda each: -each.start):
        written = pieces[copy.start : copy.end]
        if copy.start < first <= copy.end and written == copy.pieces[: len(written)]:
            first = copy.start
    return first


class Draft(ForwardPass):
    """A draft is a forward pass over a text that grows a piece at a time. `growing` runs it."""

    def __init__(
        self, model: PretrainedKGLM, prefix: Prefix, readout: Readout, first: int = 0
    ) -> None:
        super().__init__(model, prefix, readout.states, first)
        self._following = readout.following
        self._next: Offer | None = None

    @property
    def copying(self) -> float:
        """The probability that the text ends inside a name that is being copied."""
        return 1 - self._outside

    def next_piece(self) -> Tensor:
        """Return the probability that each piece of the vocabulary comes next."""
        (plain, after_name, begun), row = self._next_step(), len(self.pieces)
        ways = [(copy, mass * self._outside) for copy, mass in begun] + self._inside
        pieces = torch.tensor([copy.pieces[row - copy.start] for copy, _ in ways], dtype=torch.long)
        masses = torch.tensor([mass for _, mass in ways], dtype=torch.float64)
        outside = self._unnamed + self._named * after_name if self._named else self._unnamed
        return (plain * outside).index_add(0, pieces, masses)

    def add(self, piece: int) -> None:
        plain, after_name, begun = self._next_step()
        self.prefix.add(piece)
        fitting = [way for way in begun if way[0].pieces[0] == piece]
        self._advance(Transitions(float(plain[piece]), float(after_name[piece]), fitting))
        self._next = None

    @torch.no_grad()
    def take(self, readout: Readout) -> None:
        """Take the backbone's row for the piece that was last added."""
        self._states, self._following = (
            join_states([self._states, readout.states]),
            readout.following,
        )
        self._hidden = torch.cat([self._hidden, self.model.heads.words.hidden(readout.states)])

    @torch.no_grad()
    def _next_step(self) -> Offer:
        if self._next is None:
            row, prefix = len(self.pieces), self.prefix
            shifts, after_name = (each[0] for each in self._shifts(slice(row, row + 1)))
            words = self._following + self._for_every_piece(shifts)
            readings = read_questions(self.model.reader, prefix, range(row, row + 1))
            slots = [
                (row, slot)
                for parent in prefix.rows[row].parents
                for slot in prefix.candidates.slots(parent.entity)
            ]
            copies = copies_of(prefix, slots + answer_slots(readings))
            plain, begun = self._choices(range(row, row + 1), readings, copies)
            factors = self._for_every_piece(after_name.double().exp()).cpu()
            self._next = Offer(words.double().cpu().exp() * plain, factors, begun)
        return self._next

    def _for_every_piece(self, values: Tensor) -> Tensor:
        """`values` has one for each likeliest piece, and a last one for any other."""
        others = values[-1].expand(len(self._following))
        return others.scatter(0, self._states.likeliest[-1].long(), values[:-1])
