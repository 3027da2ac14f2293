"""All that is trained: the word head, and the heads that choose a fact and a name to copy.

At each row the model writes the backbone's next piece, reweighed, or else takes a parent, one of
its relations and a name of a tail, and writes that whole name. Which relation it takes never
depends on who the tail is, so an edited fact is followed as readily as a true one.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, one_hot, pad

from linked_wikitext.kglm.models.ragged import IMPOSSIBLE, group_logsumexp
from linked_wikitext.kglm.presets import Preset
from linked_wikitext.kglm.pretrained import version_2
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States
from linked_wikitext.kglm.pretrained.copy_candidates import LABEL
from linked_wikitext.kglm.pretrained.cues import (
    COVERED,
    CUE_FEATURES,
    MEANING_WIDTH,
    WORD_WIDTH,
)
from linked_wikitext.kglm.pretrained.features import NAME_FEATURES, TRAITS, FactFeatures, Window
from linked_wikitext.kglm.pretrained.parents import PARENT_FEATURES
from linked_wikitext.kglm.pretrained.prefix import Row
from linked_wikitext.kglm.pretrained.questions.head import QuestionHead
from linked_wikitext.kglm.pretrained.word_head import WordHead, zeroed
from linked_wikitext.lang.en.word_lists import FUNCTION_WORDS

_CAPITAL, _DIGIT, _CONTENT, _FUNCTION, _OTHER = range(5)
_CLASSES, _SMALL, _HISTORY, _WORD_TRAITS = 5, 32, 5, 4
_CONTEXT = _CLASSES + 1 + _WORD_TRAITS
_RELATION_DROPOUT, _CUED = 0.4, 0.5
_USUAL_LOG_ODDS, _ARTICLE_LOG_ODDS = -4, -2
"""Training starts from these odds of taking a relation, and of beginning with an article."""


class Choices(NamedTuple):
    plain: Tensor
    """This is each row's log probability of beginning no copy."""
    copies: Tensor
    """This is each copy's log probability of being begun."""


class FactHeads(nn.Module):
    """The constant factors here only set how fast each part learns."""

    def __init__(
        self, backbone: FrozenBackbone, width: int, key_width: int, is_version_2: bool
    ) -> None:
        super().__init__()
        texts = [backbone.tokenizer.text((piece,)) for piece in range(len(backbone.piece_vectors))]
        lengthens_word = [text[:1].isalnum() and not is_version_2 for text in texts]
        self.is_barred_after_name = nn.Buffer(torch.tensor(lengthens_word), persistent=False)
        self.piece_classes = nn.Buffer(torch.tensor(list(map(_class_of, texts))), persistent=False)
        self.parent_key = nn.Linear(2 * width, key_width)
        self.parent_query = zeroed(nn.Linear(width, key_width + _SMALL))
        self.parent_features = nn.Linear(PARENT_FEATURES + 1, _SMALL)
        self.parent_trust = nn.Linear(_SMALL, 2)
        self.relation_key = _network(MEANING_WIDTH + TRAITS, width, key_width + 1)
        self.relation_query = nn.Linear(width, key_width)
        self.last_word = nn.Linear(WORD_WIDTH, _WORD_TRAITS)
        self.by_cues = _network(CUE_FEATURES + TRAITS + _CONTEXT, _SMALL, 2)
        self.history = zeroed(nn.Linear(width, _HISTORY))
        self.history_weights = nn.Parameter(torch.zeros(_HISTORY))
        self.name_query = zeroed(nn.Linear(width + WORD_WIDTH, NAME_FEATURES))
        self.name_weights = nn.Parameter(torch.zeros(NAME_FEATURES))
        self.is_version_2 = is_version_2
        if not is_version_2:
            self.article_query = zeroed(nn.Linear(width + WORD_WIDTH, 1))
            self.questions = QuestionHead(width, _CONTEXT)

    def forward(self, hidden: Tensor, states: States, window: Window) -> Choices:
        """`hidden` and `states` have every row of the text so far."""
        here, context = hidden[window.rows], self._context(states, window)
        scores = bonus = here.new_zeros(len(here), 0)
        if window.facts:
            scores, bonus = self._slots(hidden, context, window, window.facts)
        plain = logsigmoid(-scores.logsumexp(1))
        cells = (scores + plain[:, None]).flatten()
        if window.readings:
            # A question that the graph cannot answer must not get another fact in its place.
            unasked, unanswered, answers = self.questions.forward(here, context, window.readings)
            cells = torch.cat([(scores + (plain + unasked)[:, None]).flatten(), answers])
            plain = torch.logaddexp(plain + unasked, unanswered)
        taken = cells[window.names.cells[window.names.query_of]]
        return Choices(plain, (taken + self._names(here, window, bonus))[window.copies])

    def after_name(self, shifts: Tensor, states: States) -> Tensor:
        """Return the further log shifts that hold right after a copy, whose last word is whole."""
        barred = pad(IMPOSSIBLE * self.is_barred_after_name[states.likeliest], (0, 1))
        words = (shifts + states.log_probs[:, :-1]).log_softmax(1)
        return barred - (barred + words).logsumexp(1, keepdim=True)

    def _context(self, states: States, window: Window) -> Tensor:
        """Say what kind of word the backbone expects, and what kind it has just read."""
        shares = states.log_probs[window.rows, :-1].exp()
        classes = one_hot(self.piece_classes[states.likeliest[window.rows]], _CLASSES)
        expected = torch.cat([(shares[:, :-1, None] * classes).sum(1), shares[:, -1:]], 1)
        last_words = self.last_word(4 * window.last_words.float())
        return torch.cat([(expected + 1e-4).log() / 3 + 1, last_words], 1)

    def _slots(
        self, hidden: Tensor, context: Tensor, window: Window, features: FactFeatures
    ) -> tuple[Tensor, Tensor]:
        """Return each slot's log odds against a plain piece, and any bonus that is in them."""
        here, (parents, relations, _) = hidden[window.rows], features.slots.T
        history, all_named = self._history(here, window.rows, features)
        by_wording, by_state = (
            route.index_select(1, relations) for route in self._relations(here, context, features)
        )
        bonus = torch.zeros_like(by_wording)
        if self.is_version_2 and not self.training:
            bonus = version_2.relation_bonus(features, window.last_words)[:, relations]
            bonus = bonus.masked_fill(all_named, 0)
        scores = self._parents(hidden, window.rows, features).index_select(1, parents)
        scores = scores + torch.logaddexp(by_wording + bonus, by_state) + history
        return scores.masked_fill(features.is_closed, IMPOSSIBLE), bonus

    def _names(self, here: Tensor, window: Window, bonus: Tensor) -> Tensor:
        """Score the tails and their spellings, given that their slot is taken."""
        rows, cells, query_of, features, has_article, is_open = window.names
        before = torch.cat([here[rows], 24 * window.last_words[rows].float()], 1)
        weights = self.name_query(before) / 4 + 3 * self.name_weights
        logits: Tensor = (weights[query_of] * features).sum(1)
        if self.is_version_2:
            logits += version_2.LABEL_SHARE * bonus.flatten()[cells[query_of]] * features[:, LABEL]
        else:
            logits += (self.article_query(before)[query_of, 0] + _ARTICLE_LOG_ODDS) * has_article
        logits = logits.masked_fill(~is_open, IMPOSSIBLE)
        return logits - group_logsumexp(logits, query_of, len(rows))[query_of]

    def _parents(self, hidden: Tensor, rows: Tensor, features: FactFeatures) -> Tensor:
        """Score how likely each parent is to be the topic, and to be rightly linked."""
        at = features.appearance_at.clamp(min=0)
        keys = self.parent_key(hidden[features.appearance_rows].flatten(1))
        query, sought = self.parent_query(hidden[rows]).split([keys.shape[1], _SMALL], 1)
        distance = (rows[:, None] - features.appearance_rows[at, 1]).clamp(1, 1000).log() / 3
        inputs = torch.cat([features.appearance_features[at], distance[..., None]], 2)
        found = self.parent_features(inputs).relu()
        prior, is_right = self.parent_trust(found).unbind(2)
        matches = (query @ keys.T).gather(1, at) + (found * sought[:, None]).sum(2)
        logits: Tensor = 2 * prior + matches / 8
        absent = IMPOSSIBLE * (features.appearance_at < 0)
        return (logits + absent).log_softmax(1) + logsigmoid(2 * is_right) + absent

    def _relations(
        self, here: Tensor, context: Tensor, features: FactFeatures
    ) -> tuple[Tensor, Tensor]:
        """Score each relation by two routes whose odds add, so that neither overrules the other.

        One is learned from the state. The other sees only how the last words match the names, and
        what kind of word the backbone expects. Where the names match, training often leaves that
        one to work alone.
        """
        size = *features.cues.shape[:2], -1
        seen = [
            features.cues.float() * 2,
            features.traits.expand(size),
            context[:, None].expand(size),
        ]
        by_wording, support = (3 * self.by_cues(torch.cat(seen, 2))).unbind(2)
        keys = self.relation_key(torch.cat([features.meanings * 8, features.traits], 1))
        by_state = self.relation_query(here) @ keys[:, 1:].T / 4 + keys[:, 0] + support
        if self.training:
            is_dropped = torch.rand_like(keys[:, 0]) < _RELATION_DROPOUT
            is_cued = features.cues[..., COVERED] > _CUED
            by_state = by_state.masked_fill(is_dropped & is_cued, IMPOSSIBLE)
        return by_wording + _USUAL_LOG_ODDS, by_state + _USUAL_LOG_ODDS

    def _history(self, here: Tensor, rows: Tensor, features: FactFeatures) -> tuple[Tensor, Tensor]:
        """Score each slot by how many tails were named and how lately, and say if all were."""
        slots, named_at = features.namings.T
        cells = (named_at - rows[0]).clamp(min=0) * len(features.slots) + slots
        blank = here.new_zeros(len(here) * len(features.slots))
        named = blank.index_add(0, cells, here.new_ones(len(cells))).view(len(here), -1).cumsum(0)
        marked = blank.scatter_reduce(0, cells, named_at.float(), "amax").view(len(here), -1)
        since, tails = rows[:, None] - marked.cummax(0)[0], features.slots[:, 2]
        some, every = named > 0, named == tails
        inputs = some, every, some & (since < 4), some & (since < 16), tails.log() / 2
        weights = (self.history(here) / 4 + 3 * self.history_weights).T[..., None]
        return sum(map(torch.mul, weights, inputs), blank[0]), every


class Heads(nn.Module):
    def __init__(
        self,
        backbone: FrozenBackbone,
        preset: Preset,
        *,
        follows_edges: bool,
        is_version_2: bool = False,
    ) -> None:
        """Without `follows_edges` this is the baseline, whose word head widens to match in size."""
        super().__init__()
        width = preset.shape.hidden_width
        facts = FactHeads(backbone, width, preset.shape.entity_width, is_version_2)
        if not follows_edges:
            a_unit = sum(backbone.widths) + preset.shape.word_width + 3
            width += round(sum(each.numel() for each in facts.parameters()) / a_unit)
        self.words = WordHead(backbone, preset, width)
        self.facts = facts if follows_edges else None
        self._waits_for_parent = follows_edges and not is_version_2

    def reweighs(self, row: Row) -> bool:
        """A text that names no entity of the graph is left to the backbone as it is."""
        return bool(row.parents) or not self._waits_for_parent


def _network(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def _class_of(piece: str) -> int:
    word = piece.strip()
    if piece == " " or word[:1].isdigit():
        return _DIGIT
    if word[:1].isupper():
        return _CAPITAL
    if word.isalpha() and piece[0] == " ":
        return _FUNCTION if word in FUNCTION_WORDS else _CONTENT
    return _OTHER
