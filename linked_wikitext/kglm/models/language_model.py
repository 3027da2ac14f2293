"""A backbone with the word head alone, which is the LSTM baseline. The other models extend it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from linked_wikitext.core.corpus import Record
from linked_wikitext.kglm.data.batches import NONE, EntitySpan, Example, Floats, Window, windows
from linked_wikitext.kglm.data.examples import make_examples
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.data.vocabulary import UNKNOWN_ID, Vocabulary
from linked_wikitext.kglm.models.lstm import Encoded, LSTMBackbone, State
from linked_wikitext.kglm.models.ragged import indices, probabilities
from linked_wikitext.kglm.presets import Shape

UPP, PPL = range(2)
"""The columns of a score. They differ at a word outside the vocabulary: UPP's event is that very
word, and PPL's is "some unknown word", whether it is generated or copied."""

_TOKENS_AT_ONCE = 1024


class Scored(NamedTuple):
    scores: Tensor
    """For each token, the log probability of its word and its annotation, for UPP and for PPL."""
    penalty: Tensor
    state: State


class Choice(NamedTuple):
    """A way to label the next token."""

    kind: int
    entity: str = ""
    explanation: tuple[str, str] | None = None
    """A related mention has its likeliest (relation, parent) here."""


@dataclass(frozen=True)
class Prediction:
    choices: list[Choice]
    joint: Floats
    """P(choice, word), with a column for each word id. Only the likeliest choices have a row."""

    def known_words(self, passing_over: int = 0) -> Floats:
        """Each word id's probability, with none for that many of the likeliest.

        The unknown word stands for many words, so it has none either.
        """
        totals: Floats = self.joint.sum(0)
        totals[UNKNOWN_ID] = 0
        totals[np.argsort(-totals, kind="stable")[:passing_over]] = 0
        return totals

    def best(self, count: int) -> list[tuple[int, float]]:
        totals = self.known_words()
        ranked = np.argsort(-totals, kind="stable")[:count]
        return [(int(word), float(totals[word])) for word in ranked if totals[word]]

    def choice_for(self, word: int) -> Choice:
        return self.choices[int(self.joint[:, word].argmax())]


class LanguageModel(nn.Module):
    is_latent = False
    """Whether P(x) is a sum over annotations, and so can only be bounded or estimated."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        backbone: LSTMBackbone,
        shape: Shape,
        *,
        proposal: bool = False,
    ) -> None:
        """A `proposal` labels the token that it has just read, and scores the labels alone."""
        super().__init__()
        self.vocabulary, self.backbone, self.shape = vocabulary, backbone, shape
        self.proposal = proposal

    def examples(self, records: Sequence[Record], origin: Path) -> list[Example]:
        return make_examples(records, self.vocabulary, self.mentions, origin)

    def mentions(self, record: Record, misfits: Counter[str]) -> Iterable[EntitySpan]:
        """The annotations that this model can produce. Those that its graph lacks are misfits."""
        return ()

    def bound(self, tokens: Sequence[str], lexicon: Lexicon, width: int) -> Floats:
        """One document's lower bounds on log P(x), for UPP and for PPL, from a beam this wide."""
        words = self.vocabulary.ids(tokens)
        hx = self.cut(self.read(words))[0]
        return np.asarray(self.text_scores(hx, indices(words, hx))[1:].double().sum(0).cpu())

    def sample(
        self, tokens: Sequence[str], lexicon: Lexicon, count: int, generator: np.random.Generator
    ) -> tuple[list[list[EntitySpan]], Floats]:
        """Annotations drawn from a proposal, and their log probabilities under it."""
        return [[] for _ in range(count)], np.zeros(count)

    @torch.no_grad()
    def predict(self, tokens: Sequence[str], mentions: Sequence[EntitySpan]) -> Prediction:
        hx = self.cut(self.read([*self.vocabulary.ids(tokens), UNKNOWN_ID])[-1:])[0]
        return Prediction([Choice(NONE)], probabilities(self.backbone.distribution(hx)[0]))

    def forward(self, window: Window, state: State) -> Scored:
        hidden, penalty, state = self.encode(window, state)
        words = indices(window.column("words"), hidden)
        return Scored(self.word_scores(self.cut(hidden)[0], words)[0], penalty, state)

    def encode(self, window: Window, state: State) -> Encoded:
        return self.backbone.read(window, state, shift=0 if self.proposal else -1)

    def read(self, words: Sequence[int]) -> Tensor:
        """The hidden state for each position of one document. Row 0 is zero, and is never used."""
        state: State = {}
        parts = []
        for window in windows([Example(words)], 1, _TOKENS_AT_ONCE):
            hidden, _, state = self.encode(window, state)
            parts.append(hidden)
        return nn.functional.pad(torch.cat(parts), (0, 0, 1, 0))

    def cut(self, hidden: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The paper's hx, hp and hr."""
        widths = [self.backbone.width, self.shape.entity_width, self.shape.entity_width]
        hx, hp, hr = hidden.split(widths, -1)
        return hx, hp, hr

    def word_scores(self, queries: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's two scores under the vocabulary's softmax, and that softmax's normaliser."""
        known = self.vocabulary.known(words)
        log_probs, normaliser = self.backbone.log_probs(queries, known)
        share = (known != words) * math.log(self.vocabulary.unknown_types)
        return torch.stack([log_probs - share, log_probs], 1), normaliser

    def text_scores(self, queries: Tensor, words: Tensor) -> Tensor:
        """Compute `word_scores` for a whole document, in parts that bound the softmax's memory."""
        parts = zip(queries.split(_TOKENS_AT_ONCE), words.split(_TOKENS_AT_ONCE), strict=True)
        return torch.cat([self.word_scores(*part)[0] for part in parts])
