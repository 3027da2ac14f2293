"""All that is trained: the word head, and the heads that choose a fact and a name to copy.

At each row the model writes the backbone's next piece, reweighed, or else takes a parent, one of
its relations and a name of a tail, and writes that whole name. Which relation it takes never
depends on who the tail is, so an edited fact is followed as readily as a true one.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, logsigmoid, one_hot

from linked_wikitext.kglm.models.ragged import IMPOSSIBLE, group_logsumexp
from linked_wikitext.kglm.presets import Preset
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States
from linked_wikitext.kglm.pretrained.copy_candidates import LABEL
from linked_wikitext.kglm.pretrained.cues import (
    COVERED,
    CUE_FEATURES,
    MEANING_WIDTH,
    TELLING,
    WORD_WIDTH,
)
from linked_wikitext.kglm.pretrained.features import NAME_FEATURES, TRAITS, Features
from linked_wikitext.kglm.pretrained.parents import PARENT_FEATURES
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS

_CAPITAL, _DIGIT, _CONTENT, _FUNCTION, _OTHER = range(5)
_CLASSES, _SMALL, _HISTORY, _WORD_TRAITS = 5, 32, 5, 4
_RELATION_DROPOUT, _CUED, _USUAL_LOG_ODDS = 0.4, 0.5, -4
_TRUST, _TRUST_IN_LABEL = (2.0, 3.0), 0.6
"""After training, a relation gains these nats where the last four words cover one of its names, and
where that name is rare. Its tails' labels gain this share of them. A corpus often words a fact that
its graph lacks, which teaches more doubt than a graph's owner wants."""


class Choices(NamedTuple):
    plain: Tensor
    """This is each row's log probability of beginning no copy."""
    names: Tensor
    """This is each queried name's log probability of being begun as a copy."""


class WordHead(nn.Module):
    """It reweighs the likeliest pieces, and all others as one, so it needs no whole softmax."""

    def __init__(self, backbone: FrozenBackbone, preset: Preset, width: int) -> None:
        super().__init__()
        inputs, rank = sum(backbone.widths), preset.shape.word_width
        self._dropout, self._vectors = preset.regularisation.outputs, backbone.piece_vectors
        self.mean, self.scale = nn.Buffer(torch.zeros(inputs)), nn.Buffer(torch.ones(inputs))
        self.directions = nn.Buffer(torch.zeros(backbone.widths[1], rank))
        self.trunk = nn.Linear(inputs, width)
        self.reweigh = _zeroed(nn.Linear(width, rank + 2))

    @torch.no_grad()
    def calibrate(self, states: States) -> None:
        """A few of a backbone's numbers dwarf the rest, so each is brought to one scale."""
        inputs = torch.cat([states.middle, states.last], 1).float()
        self.mean.copy_(inputs.mean(0))
        self.scale.copy_(1 / (inputs.std(0, correction=0) + 1e-2))
        vectors = self._vectors[states.likeliest.unique()].float()
        variances, axes = torch.linalg.eigh(vectors.T.cov())
        rank = min(self.directions.shape[1], len(axes))
        self.directions[:, :rank] = (
            axes[:, -rank:] * (variances[-rank:].clamp(min=1e-3 * variances[-1]) * rank).rsqrt()
        )

    def hidden(self, states: States) -> Tensor:
        inputs = (torch.cat([states.middle, states.last], 1).float() - self.mean) * self.scale
        hidden = gelu(self.trunk(dropout(inputs, self._dropout, self.training)))
        return dropout(hidden, self._dropout, self.training)

    def forward(self, hidden: Tensor, states: States) -> Tensor:
        """Return the log shift of each likeliest piece, and last that of any other."""
        distinct, numbers = states.likeliest.unique(return_inverse=True)
        keys = self._vectors[distinct].float() @ self.directions
        query, sharpen, others = self.reweigh(hidden).split([keys.shape[1], 1, 1], 1)
        shifts: Tensor = (query @ keys.T).gather(1, numbers) + sharpen * states.log_probs[
            :, :-2
        ] / 8
        shifts = torch.cat([shifts, others], 1)
        return shifts - (shifts + states.log_probs[:, :-1]).logsumexp(1, keepdim=True)

    def log_probs(self, hidden: Tensor, states: States, pieces: Tensor) -> Tensor:
        """Return the log probability of each piece of the text that these states were read from."""
        is_own = states.likeliest == pieces[:, None]
        is_own = torch.cat([is_own, ~is_own.any(1, keepdim=True)], 1)
        return states.log_probs[:, -1] + self.forward(hidden, states)[is_own]


class FactHeads(nn.Module):
    """The constant factors here only set how fast each part learns."""

    def __init__(self, backbone: FrozenBackbone, width: int, key_width: int) -> None:
        super().__init__()
        texts = (backbone.tokenizer.text((piece,)) for piece in range(len(backbone.piece_vectors)))
        self.piece_classes = nn.Buffer(torch.tensor(list(map(_class_of, texts))), persistent=False)
        self.parent_key = nn.Linear(2 * width, key_width)
        self.parent_query = _zeroed(nn.Linear(width, key_width + _SMALL))
        self.parent_features = nn.Linear(PARENT_FEATURES + 1, _SMALL)
        self.parent_trust = nn.Linear(_SMALL, 2)
        self.relation_key = _network(MEANING_WIDTH + TRAITS, width, key_width + 1)
        self.relation_query = nn.Linear(width, key_width)
        self.last_word = nn.Linear(WORD_WIDTH, _WORD_TRAITS)
        self.by_cues = _network(CUE_FEATURES + TRAITS + _CLASSES + 1 + _WORD_TRAITS, _SMALL, 2)
        self.history = _zeroed(nn.Linear(width, _HISTORY))
        self.history_weights = nn.Parameter(torch.zeros(_HISTORY))
        self.name_query = _zeroed(nn.Linear(width + WORD_WIDTH, NAME_FEATURES))
        self.name_weights = nn.Parameter(torch.zeros(NAME_FEATURES))

    def forward(self, hidden: Tensor, states: States, features: Features) -> Choices:
        """`hidden` and `states` have every row of the text so far."""
        here, (parents, relations, _) = hidden[features.rows], features.slots.T
        history, all_named = self._history(here, features)
        by_wording, by_state = self._relations(here, states, features)
        trust = _trust(features)[:, relations].masked_fill(all_named | self.training, 0)
        by_wording, by_state = (
            route.index_select(1, relations) for route in (by_wording, by_state)
        )
        scores = self._parents(hidden, here, features).index_select(1, parents)
        scores = scores + torch.logaddexp(by_wording + trust, by_state) + history
        scores = scores.masked_fill(features.is_closed, IMPOSSIBLE)
        plain, (rows, slots) = logsigmoid(-scores.logsumexp(1)), features.queries.T
        taken = (scores[rows, slots] + plain[rows])[features.query_of]
        return Choices(plain, taken + self._names(here, features, trust[rows, slots]))

    def _names(self, here: Tensor, features: Features, trust: Tensor) -> Tensor:
        """Score the tails and their spellings, given that their slot is taken."""
        rows = features.queries[:, 0]
        before = torch.cat([here[rows], 24 * features.last_words[rows].float()], 1)
        weights = (self.name_query(before) / 4 + 3 * self.name_weights)[features.query_of]
        for_label = _TRUST_IN_LABEL * trust[features.query_of] * features.name_features[:, LABEL]
        logits: Tensor = (weights * features.name_features).sum(1) + for_label
        logits = logits.masked_fill(~features.is_fresh, IMPOSSIBLE)
        return logits - group_logsumexp(logits, features.query_of, len(rows))[features.query_of]

    def _parents(self, hidden: Tensor, here: Tensor, features: Features) -> Tensor:
        """Score how likely each parent is to be the topic, and to be rightly linked."""
        at = features.appearance_at.clamp(min=0)
        keys = self.parent_key(hidden[features.appearance_rows].flatten(1))
        query, sought = self.parent_query(here).split([keys.shape[1], _SMALL], 1)
        distance = (features.rows[:, None] - features.appearance_rows[at, 1]).clamp(
            1, 1000
        ).log() / 3
        inputs = torch.cat([features.appearance_features[at], distance[..., None]], 2)
        found = self.parent_features(inputs).relu()
        prior, is_right = self.parent_trust(found).unbind(2)
        matches = (query @ keys.T).gather(1, at) + (found * sought[:, None]).sum(2)
        logits: Tensor = 2 * prior + matches / 8
        absent = IMPOSSIBLE * (features.appearance_at < 0)
        return (logits + absent).log_softmax(1) + logsigmoid(2 * is_right) + absent

    def _relations(self, here: Tensor, states: States, features: Features) -> tuple[Tensor, Tensor]:
        """Score each relation by two routes whose odds add, so that neither overrules the other.

        One is learned from the state. The other sees only how the last words match the names, and
        what kind of word the backbone expects. Where the names match, training often leaves that
        one to work alone.
        """
        shares = states.log_probs[features.rows, :-1].exp()
        classes = one_hot(self.piece_classes[states.likeliest[features.rows]], _CLASSES)
        expected = torch.cat([(shares[:, :-1, None] * classes).sum(1), shares[:, -1:]], 1)
        size = *features.cues.shape[:2], -1
        seen = [
            features.cues.float() * 2,
            features.traits.expand(size),
            ((expected + 1e-4).log() / 3 + 1)[:, None].expand(size),
            self.last_word(4 * features.last_words.float())[:, None].expand(size),
        ]
        by_wording, support = (3 * self.by_cues(torch.cat(seen, 2))).unbind(2)
        keys = self.relation_key(torch.cat([features.meanings * 8, features.traits], 1))
        by_state = self.relation_query(here) @ keys[:, 1:].T / 4 + keys[:, 0] + support
        if self.training:
            is_dropped = torch.rand_like(keys[:, 0]) < _RELATION_DROPOUT
            is_cued = features.cues[..., COVERED] > _CUED
            by_state = by_state.masked_fill(is_dropped & is_cued, IMPOSSIBLE)
        return by_wording + _USUAL_LOG_ODDS, by_state + _USUAL_LOG_ODDS

    def _history(self, here: Tensor, features: Features) -> tuple[Tensor, Tensor]:
        """Score each slot by how many tails were named and how lately, and say if all were."""
        slots, rows = features.namings.T
        cells = (rows - features.rows[0]).clamp(min=0) * len(features.slots) + slots
        blank = here.new_zeros(len(here) * len(features.slots))
        named = blank.index_add(0, cells, here.new_ones(len(cells))).view(len(here), -1).cumsum(0)
        marked = blank.scatter_reduce(0, cells, rows.float(), "amax").view(len(here), -1)
        since, tails = features.rows[:, None] - marked.cummax(0)[0], features.slots[:, 2]
        some, every = named > 0, named == tails
        inputs = some, every, some & (since < 4), some & (since < 16), tails.log() / 2
        weights = (self.history(here) / 4 + 3 * self.history_weights).T[..., None]
        return sum(map(torch.mul, weights, inputs), blank[0]), every


class Heads(nn.Module):
    def __init__(self, backbone: FrozenBackbone, preset: Preset, *, follows_edges: bool) -> None:
        """Without `follows_edges` this is the baseline, whose word head widens to match in size."""
        super().__init__()
        width = preset.shape.hidden_width
        facts = FactHeads(backbone, width, preset.shape.entity_width)
        if not follows_edges:
            a_unit = sum(backbone.widths) + preset.shape.word_width + 3
            width += round(sum(each.numel() for each in facts.parameters()) / a_unit)
        self.words = WordHead(backbone, preset, width)
        self.facts = facts if follows_edges else None


def _trust(features: Features) -> Tensor:
    """Return each relation's fixed bonus. A name or a number has used the cue up, and zeroes it."""
    cues = features.cues.float() * features.last_words.any(1)[:, None, None]
    return _TRUST[0] * cues[..., COVERED] + _TRUST[1] * cues[..., TELLING].clamp(max=1)


def _network(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def _zeroed(layer: nn.Linear) -> nn.Linear:
    for weights in layer.parameters():
        nn.init.zeros_(weights)
    return layer


def _class_of(piece: str) -> int:
    word = piece.strip()
    if piece == " " or word[:1].isdigit():
        return _DIGIT
    if word[:1].isupper():
        return _CAPITAL
    if word.isalpha() and piece[0] == " ":
        return _FUNCTION if word in FUNCTION_WORDS else _CONTENT
    return _OTHER
