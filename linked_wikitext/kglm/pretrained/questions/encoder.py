"""The question encoder: a small transformer that matches a question with relations' names.

It sees neither the subject's name nor any id, so it works for a graph that it never saw.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from msgspec import Struct
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor, nn
from torch.nn.functional import normalize, one_hot, pad
from torch.nn.utils.rnn import pad_sequence

from linked_wikitext.core.formats import QUESTION_ENCODER
from linked_wikitext.kglm.pretrained.backbone import in_batches
from linked_wikitext.transe.tensor_files import load_tensors, save_tensors

MOST_HOPS = 4
HOPS = [(length, hop) for length in range(1, MOST_HOPS + 1) for hop in range(length)]
"""A question has a vector for each hop of a path of each length. Hop 0 leaves the subject."""
VALUE_KINDS = ("entity", "date", "quantity")
LONGEST_TEXT, MOST_NAMES = 64, 24
WORD_VECTORS = "bert.embeddings.word_embeddings.weight"

_WIDTH, _DIRECTION_WIDTH = 384, 16
_TOKENS_A_BATCH = 256
_SHARPNESS, _USUAL_COSINE = 20.0, 0.45

Wording = tuple[str, str]
"""A wording is a question's text before its subject, and after it."""


class Encoded(NamedTuple):
    lengths: Tensor
    """These are the logits of asking for nothing, and for a path of each length."""
    hops: Tensor
    thresholds: Tensor
    """A relation whose score for a hop is under this is likelier not the one asked for."""


class _Header(Struct):
    vocabulary: list[str]
    version: int = QUESTION_ENCODER.version


class QuestionEncoder(nn.Module):
    def __init__(self, vocabulary: list[str]) -> None:
        from transformers import BertConfig, BertModel

        super().__init__()
        self.vocabulary, numbers = vocabulary, {token: n for n, token in enumerate(vocabulary)}
        self._start, self._subject, self._end = (numbers[f"[{n}]"] for n in ("CLS", "MASK", "SEP"))
        self._tokenizer = Tokenizer(models.WordPiece(numbers, unk_token="[UNK]"))
        self._tokenizer.normalizer = normalizers.BertNormalizer()
        self._tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        config = BertConfig(
            vocab_size=len(vocabulary),
            hidden_size=_WIDTH,
            num_hidden_layers=6,
            num_attention_heads=12,
            intermediate_size=4 * _WIDTH,
            max_position_embeddings=LONGEST_TEXT,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.bert = BertModel(config, add_pooling_layer=False)
        self.length = nn.Linear(_WIDTH, MOST_HOPS + 1)
        self.attention = nn.Linear(_WIDTH, 2 * MOST_HOPS)
        self.hop_traits = nn.Linear(_WIDTH, _DIRECTION_WIDTH + len(VALUE_KINDS))
        self.name_direction = nn.Linear(_WIDTH, _DIRECTION_WIDTH)
        self.thresholds = nn.Parameter(torch.zeros(len(HOPS)))

    def questions(self, wordings: Sequence[Wording]) -> Encoded:
        room = LONGEST_TEXT - 3
        texts = []
        for before, after in wordings:
            following = self._tokens(after)[-room:]
            preceding = self._tokens(before)[::-1][: room - len(following)][::-1]
            texts.append([*preceding, self._subject, *following])
        states, mask = self._read(texts)
        # A hop attends by its place from the subject, and by its place from the answer.
        from_subject, from_answer = self.attention(states).chunk(2, 2)
        logits = from_subject[..., [hop for _, hop in HOPS]]
        logits = logits + from_answer[..., [length - hop - 1 for length, hop in HOPS]]
        pooled = logits.masked_fill(~mask[..., None], -torch.inf).softmax(1).mT @ states
        hops = torch.cat([_SHARPNESS * normalize(pooled, dim=2), self.hop_traits(pooled)], 2)
        thresholds = (_SHARPNESS * _USUAL_COSINE + self.thresholds).expand(len(texts), -1)
        return Encoded(self.length(_mean(states, mask)), hops, thresholds)

    def names(self, relations: Sequence[Sequence[str]]) -> list[Tensor]:
        """Return for each relation a row that sums up its names, and then a row for each."""
        texts = [self._tokens(name)[: LONGEST_TEXT - 2] for names in relations for name in names]
        pooled = _mean(*self._read(texts))
        vectors = torch.cat([normalize(pooled), self.name_direction(pooled)], 1)
        found = []
        for own in vectors.split([len(names) for names in relations]):
            mean = (own[:1] + own.mean(0)) / 2  # The label counts as much as all the rest.
            found.append(torch.cat([_with_unit_meaning(mean), own]))
        return found

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def _read(self, texts: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
        """Return each text's padded states, and where they are no padding."""
        device = self.thresholds.device
        tokens = [torch.tensor([self._start, *text, self._end], device=device) for text in texts]
        sizes = list(map(len, tokens))
        mask = torch.arange(max(sizes), device=device) < torch.tensor(sizes, device=device)[:, None]
        parts, order = [], list[int]()
        for places in in_batches(sizes, _TOKENS_A_BATCH):
            inputs = pad_sequence([tokens[place] for place in places], batch_first=True)
            states = self.bert(inputs, attention_mask=mask[places, : inputs.shape[1]])[0]
            parts.append(pad(states, (0, 0, 0, max(sizes) - inputs.shape[1])))
            order += places
        return torch.cat(parts)[torch.tensor(order, device=device).argsort()], mask


def relation_keys(names: Tensor, kind: str, is_reverse: bool) -> Tensor:
    """Add to a relation's name vectors which way it is followed, and what kind its values are."""
    meanings, directions = names.split([_WIDTH, _DIRECTION_WIDTH], 1)
    kinds = one_hot(torch.tensor(VALUE_KINDS.index(kind)), len(VALUE_KINDS)).to(names)
    signed = -directions if is_reverse else directions
    return torch.cat([meanings, signed, kinds.expand(len(names), -1)], 1)


def relation_scores(hops: Tensor, keys: Sequence[Tensor]) -> Tensor:
    """Score each relation for each hop, half by all its names and half by the nearest."""
    summaries, names = torch.stack([each[0] for each in keys]), [each[1:] for each in keys]
    owners = torch.tensor([number for number, own in enumerate(names) for _ in range(len(own))])
    by_all, by_each = hops @ summaries.T, hops @ torch.cat(names).T
    nearest = by_all.scatter_reduce(
        -1, owners.expand_as(by_each), by_each, "amax", include_self=False
    )
    return (by_all + nearest) / 2


def save_encoder(path: Path, encoder: QuestionEncoder) -> None:
    """A large matrix is rounded to 8 bits a number, and that of the words to 4."""
    tensors = {}
    for name, weights in encoder.state_dict().items():
        tensors[name] = weights
        if name.startswith("bert.") and weights.dim() == 2 and len(weights) >= _WIDTH:
            scales = weights.abs().amax(1, keepdim=True) / (7 if name == WORD_VECTORS else 127)
            tensors[name], tensors[f"{name}/scales"] = (weights / scales).round().char(), scales
    high, low = (tensors[WORD_VECTORS] + 8).byte().chunk(2, 1)
    tensors[WORD_VECTORS] = high << 4 | low
    save_tensors(path, tensors, _Header(encoder.vocabulary))


def load_encoder(path: Path) -> QuestionEncoder:
    tensors, header = load_tensors(path, _Header, QUESTION_ENCODER)
    packed = tensors[WORD_VECTORS]
    tensors[WORD_VECTORS] = torch.cat([packed >> 4, packed & 15], 1).float() - 8
    with torch.random.fork_rng([]):  # Opening it must not change what a seed draws next.
        encoder = QuestionEncoder(header.vocabulary)
    encoder.load_state_dict(
        {name: tensors[name] * tensors.get(f"{name}/scales", 1) for name in encoder.state_dict()}
    )
    return encoder.eval().requires_grad_(False)


def _mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def _with_unit_meaning(vectors: Tensor) -> Tensor:
    return torch.cat([normalize(vectors[:, :_WIDTH]), vectors[:, _WIDTH:]], 1)
