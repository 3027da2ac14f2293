"""The entailment model's layers with low-rank adapters, and the layer that reads a score off."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence

from linked_wikitext.stated.neural.question import Question

FROZEN_LAYERS = 4
RANK = 16
PIECES_IN_BATCH = {"cpu": 768, "cuda": 16384}


class Adapted(nn.Module):
    """A frozen linear map, plus a fitted one of low rank."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.zeros(frozen.in_features, RANK))
        self.up = nn.Parameter(torch.zeros(RANK, frozen.out_features))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2)
        mapped = torch.addmm(self.frozen(rows), rows @ self.down, self.up)
        return mapped.view(*states.shape[:-1], -1)


class Entailer(nn.Module):
    """Takes over a DeBERTa classifier. The parameters that can be fitted are the head."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model = model.requires_grad_(False)
        for layer in model.deberta.encoder.layer[FROZEN_LAYERS:]:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, Adapted(module))
        self.readout = nn.Linear(4 * model.config.hidden_size, 1)
        self.split = lru_cache(1 << 12)(
            lambda text: tokenizer.encode(text, add_special_tokens=False, verbose=False)
        )
        self.eval()

    def head(self) -> dict[str, nn.Parameter]:
        return {name: each for name, each in self.named_parameters() if each.requires_grad}

    @torch.no_grad()
    def load_head(self, weights: Mapping[str, Tensor]) -> None:
        for name, each in self.head().items():
            each.copy_(weights[name])

    def forward(self, questions: Sequence[Question]) -> Tensor:
        """For each, the states of the whole, of the two marks and of the claim, side by side."""
        device, encoder = self.readout.weight.device, self.model.deberta.encoder
        pieces = pad_sequence([torch.tensor(each.pieces) for each in questions], True).to(device)
        places = [(len(each.pieces), *each[1:]) for each in questions]
        length, subject_at, object_at, claim_at = torch.tensor(places, device=device).T
        place = torch.arange(pieces.shape[1], device=device)
        is_piece = place < length[:, None]

        states = self.model.deberta.embeddings(pieces)
        distances = encoder.get_rel_embedding()
        distance = encoder.get_rel_pos(states)[0] + len(distances) // 2
        used, distance = distance.unique(return_inverse=True)
        for layer in encoder.layer:
            heard = _attend(layer.attention.self, states, is_piece, distances[used], distance)
            states = layer.attention.output(heard, states)
            states = layer.output(layer.intermediate(states), states)

        row, in_claim = torch.arange(len(states)), is_piece & (place >= claim_at[:, None])
        claim = (states * in_claim[..., None]).sum(1) / in_claim.sum(1, keepdim=True)
        marks = states[row, subject_at], states[row, object_at]
        return torch.cat([self.model.pooler(states), *marks, claim], 1)

    @torch.no_grad()
    def features(self, questions: Sequence[Question]) -> Tensor:
        """What `forward` gives, for any number of questions."""
        budget = PIECES_IN_BATCH[self.readout.weight.device.type]
        found: dict[Question, Tensor] = {}
        for batch in _batches(questions, budget):
            found.update(zip(batch, self(batch), strict=True))
        return torch.stack([found[question] for question in questions])

    @torch.no_grad()
    def probabilities(self, questions: Sequence[Question]) -> list[float]:
        scores: list[float] = self.readout(self.features(questions)).sigmoid().flatten().tolist()
        return scores


def _batches(questions: Sequence[Question], budget: int) -> Iterator[list[Question]]:
    """Each distinct question once, with others of its length."""
    waiting = sorted(set(questions), key=lambda each: (-len(each.pieces), each))
    start = 0
    while start < len(waiting):
        size = budget // len(waiting[start].pieces)
        yield waiting[start : start + size]
        start += size


def _attend(
    attention: Any, states: Tensor, is_piece: Tensor, distances: Tensor, distance: Tensor
) -> Tensor:
    """DeBERTa's attention over the distances that occur. transformers computes all 512."""

    def by_head(project: nn.Module, vectors: Tensor) -> Tensor:
        heads: Tensor = project(vectors).unflatten(-1, (attention.num_attention_heads, -1))
        return heads.transpose(-2, -3)

    query, key = by_head(attention.query_proj, states), by_head(attention.key_proj, states)
    shape, scale = (*query.shape[:2], -1, -1), (3 * query.shape[-1]) ** -0.5
    from_query = query @ by_head(attention.key_proj, distances).mT
    from_key = key @ by_head(attention.query_proj, distances).mT
    bias = from_query.gather(-1, distance.expand(shape))
    bias = bias + from_key.gather(-1, distance.T.expand(shape)).mT
    bias = (bias * scale).masked_fill(~is_piece[:, None, None], -torch.inf)
    value = by_head(attention.value_proj, states)
    heard = scaled_dot_product_attention(query, key, value, bias, scale=scale)
    return heard.transpose(1, 2).flatten(2)
